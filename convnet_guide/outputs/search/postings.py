"""Where each word and phrase is used, packed for a phone. See scripts/search/corpus.js.

A section's text is one bag of words. Its title and each of its searches are lines, which are kept
apart, since a query that is like one whole line is the best sign of all.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from os.path import commonprefix

from convnet_guide.outputs.search.words import (
    COMPOUND,
    GRAMMAR,
    STOP_WORDS,
    fold,
    phrase_of,
    spellings_in,
    words_of,
)

# Of one occurrence. Stressed words are counted as text too.
WORTH = {"line": 2, "stressed": 2, "text": 1, "hidden": 0.4}
# Over the whole guide, a pair of words must be worth this much to be kept as a phrase. So must a
# compound, though less, since its parts alone would mislead.
LEAST = {"pair": 24, "compound": 2, "name": 0}
# A word in more sections than this isn't kept for those that use it only once.
RARE = 20
# In listings and maths, a search for these would mean nothing: single letters and decimals.
INCIDENTAL = re.compile(r"\w|[\d. ]*\.[\d. ]*")
# Numbers are written in this base, as letters counted from FIRST_LETTER.
BASE, FIRST_LETTER = 64, ord("#")


@dataclass
class Entry:
    """What is indexed of one section."""

    lines: list[str]
    """Its title, and then its searches."""
    texts: list[tuple[str, str]]
    """Each with its kind, as WORTH names them."""


def postings(entries: list[Entry], names: frozenset[str]) -> dict[str, str]:
    """`names` are the glossary's, each of which is one term however many words it has."""
    terms_of = finder(names)
    in_text: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    in_lines: dict[str, set[int]] = defaultdict(set)
    kinds: dict[str, set[str]] = defaultdict(set)
    for at, entry in enumerate(entries):
        for field, text in entry.texts + [("line", line) for line in entry.lines]:
            for kind, term in terms_of(text):
                if field == "hidden" and (kind == "pair" or INCIDENTAL.fullmatch(term)):
                    continue
                kinds[kind].add(term)
                if term not in STOP_WORDS and (field != "line" or kind == "pair"):
                    in_text[term][at] += WORTH[field]
    for at, line in enumerate(line for entry in entries for line in entry.lines):
        for kind, term in terms_of(line):
            if kind != "pair":
                in_lines[term].add(at)
    words = sorted(x for x in kinds["word"] if in_text[x] or in_lines[x])
    worth = {
        term: sum(in_text[term].values()) + WORTH["line"] * len(in_lines[term])
        for term in in_text | in_lines
    }
    kept = {term for kind in LEAST for term in kinds[kind] if worth[term] >= LEAST[kind]}
    phrases = sorted(kept - kinds["word"])
    section_of = [at for at, entry in enumerate(entries) for _ in entry.lines]
    lines, sections, counts = [], [], []
    for term in words + phrases:
        # The sections of a term's lines are known already, so only its others are listed.
        known = {section_of[line] for line in in_lines[term]}
        others = telling(in_text[term]) - known
        lines.append(gaps(in_lines[term]))
        sections.append(gaps(others))
        counts += [power(in_text[term][at]) for at in sorted(known) + sorted(others)]
    return {
        "words": without_repeated_starts(words),
        "phrases": without_repeated_starts(phrases),
        "lineCounts": letters(len(entry.lines) for entry in entries),
        "lines": " ".join(lines),
        "sections": " ".join(sections),
        "counts": letters(counts),
    }


def telling(counts: dict[int, float]) -> set[int]:
    """The commoner a term, the more a section must use it."""
    return {at for at, count in counts.items() if count >= math.sqrt(len(counts) / RARE)}


def power(count: float) -> int:
    """The nearest power of three ranks as well as a count, and downloads sooner."""
    return max(0, round(math.log(count, 3))) + 1 if count else 0


@lru_cache(maxsize=1)
def finder(names: frozenset[str]) -> Callable[[str], list[tuple[str, str]]]:
    """It remembers each text, so that live reload indexes only what was edited."""
    starts = {start for name in names for start in accumulate(name[:-1])}
    return cache(lambda text: list(terms_in(text, names, starts)))


def terms_in(text: str, names: frozenset[str], starts: set[str]) -> Iterator[tuple[str, str]]:
    """Each word, pair of words, glossary name and compound, with which of these it is."""
    words = [word for run in spellings_in(text) for word in words_of(run)]
    compounds = [fold(each) for each in re.findall(COMPOUND, text, re.ASCII | re.IGNORECASE)]
    for at, word in enumerate(words):
        if word not in GRAMMAR:
            yield "word", word
        for end in range(at + 2, len(words) + 1):
            phrase = phrase_of(words[at:end])
            if phrase in names:
                yield "name", phrase
            elif end == at + 2 and STOP_WORDS.isdisjoint(words[at:end]) and phrase not in compounds:
                yield "pair", phrase
            if phrase not in starts:
                break
    for compound in compounds:
        if compound not in names and 1 <= compound.count(" ") <= 3:
            yield "compound", compound


def without_repeated_starts(terms: list[str]) -> str:
    """Each term is how many letters it shares with the one before, and then the rest."""
    shared = [len(commonprefix(pair)) for pair in pairwise(["", *terms])]  # noqa: RUF071
    return "|".join(chr(FIRST_LETTER + n) + term[n:] for n, term in zip(shared, terms, strict=True))


def gaps(places: Iterable[int]) -> str:
    return letters(b - a for a, b in pairwise([0, *sorted(places)]))


def letters(numbers: Iterable[int]) -> str:
    """A number is one letter if it is below BASE. If not, a later letter before it has the rest."""

    def digits(number: int) -> tuple[int, ...]:
        high, low = divmod(number, BASE)
        return (BASE + high, low) if high else (low,)

    return "".join(chr(FIRST_LETTER + digit) for number in numbers for digit in digits(number))

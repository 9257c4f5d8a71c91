"""Where each word and phrase is used, packed for a phone. See scripts/search/corpus.js.

A section's text is one bag of words. Its title and each of its searches are lines, which are kept
apart, since a query that is like one whole line is a strong sign.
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
WORTH = {"stressed": 2, "text": 1, "hidden": 0.4}
# A compound that no line has must be worth this much over the whole guide. Its parts are kept.
LEAST_COMPOUND = 2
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


def postings(entries: list[Entry], names: tuple[str, ...]) -> dict[str, str]:
    """`names` are the glossary's, folded. Each is one term however many words it has."""
    terms_of = finder(names)
    in_text: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    in_lines: dict[str, set[int]] = defaultdict(set)
    kinds: dict[str, set[str]] = defaultdict(set)
    section_of: list[int] = []
    for at, entry in enumerate(entries):
        for line in entry.lines:
            for kind, term in terms_of(line):
                kinds[kind].add(term)
                in_lines[term].add(len(section_of))
            section_of.append(at)
        for field, text in entry.texts:
            for kind, term in terms_of(text):
                if term not in STOP_WORDS and not (
                    field == "hidden" and INCIDENTAL.fullmatch(term)
                ):
                    kinds[kind].add(term)
                    in_text[term][at] += WORTH[field]
    words = sorted(kinds["word"])
    compounds = sorted(
        x for x in kinds["compound"] if in_lines[x] or sum(in_text[x].values()) >= LEAST_COMPOUND
    )
    lines, sections, counts = [], [], []
    for term in dict.fromkeys([*words, *compounds, *names]):
        # The sections of a term's lines are known already, so only its others are listed.
        known = {section_of[line] for line in in_lines[term]}
        others = telling(in_text[term]) - known
        lines.append(gaps(in_lines[term]))
        sections.append(gaps(others))
        counts += [power(in_text[term][at]) for at in sorted(known) + sorted(others)]
    return {
        "words": without_repeated_starts(words),
        "compounds": without_repeated_starts(compounds),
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
def finder(names: tuple[str, ...]) -> Callable[[str], list[tuple[str, str]]]:
    """It remembers each text, so that live reload indexes only what was edited."""
    starts = {start for name in names for start in accumulate(name[:-1])}
    whole = frozenset(names)
    return cache(lambda text: list(terms_in(text, whole, starts)))


def terms_in(text: str, names: frozenset[str], starts: set[str]) -> Iterator[tuple[str, str]]:
    """Each word, glossary name and compound, with which of these it is."""
    words = [word for run in spellings_in(text) for word in words_of(run)]
    for at, word in enumerate(words):
        if word not in GRAMMAR:
            yield "word", word
        for end in range(at + 2, len(words) + 1):
            phrase = phrase_of(words[at:end])
            if phrase in names:
                yield "name", phrase
            if phrase not in starts:
                break
    for compound in map(fold, re.findall(COMPOUND, text, re.ASCII | re.IGNORECASE)):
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

"""Which sections hold each word and phrase, and how much of it."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any

from convnet_guide.render.context import Context
from convnet_guide.render.pages import RenderedPage
from convnet_guide.render.search.sections import Section, sections_of
from convnet_guide.render.search.words import (
    COMPOUND,
    STOP_WORDS,
    fold,
    phrase_of,
    rules,
    spellings_in,
    stem,
    words_of,
)
from convnet_guide.source.project import PageName
from convnet_guide.source.settings import read_toml

# What one occurrence is worth. Stressed words are counted as text too, and a link's words count
# for the heading that it leads to.
TITLE, KEYWORDS, STRESSED, LINK, TEXT, HIDDEN = 4, 4, 2, 1, 1, 0.4
# Two words are kept as a phrase if together they are worth this much, over the whole guide.
LEAST_PAIR = 5
# In listings and maths, a search for these would mean nothing: single letters and decimals.
INCIDENTAL = re.compile(r"\w|[\d. ]*\.[\d. ]*")
FIRST_LETTER = ord("#")  # a small number is written as one letter, counted from here
HELP = "help.md"
QUOTED = r'"(.+?)"'  # an entry's heading quotes its error, as older versions word it too
KEYWORDS_FILE = "docs/search.toml"

Field = tuple[str, float]


def search_files(pages: list[RenderedPage]) -> tuple[dict[str, Any], dict[str, str]]:
    """The index, and the text for excerpts, which the first result doesn't wait for."""
    context = pages[0].context
    read = [(page, found) for page in pages if (found := sections_of(page))]
    sections = {f"{page.context.address}#{s.id}": s for page, found in read for s in found}
    for page, found in read:
        found[0].text += page.context.document.front.description
    names = frozenset(phrase_of([fold(name)]) for term in context.glossary for name in term.names)
    index = {
        "rules": rules(),
        "pages": [described(page, found) for page, found in read],
        "glossary": [
            {"names": term.names, "taught": heading_address(term.taught, context)}
            for term in context.glossary
        ],
        "errors": [
            [f"{page.context.address}#{section.id}", " ".join(message.split())]
            for page, found in read
            if page.context.page.path == HELP
            for section in found
            for message in section.outputs
            + re.findall(QUOTED, section.title) * bool(section.outputs)
        ],
        "spellings": spellings(list(sections.values())),
        **postings(fields_of(sections, context), names),
    }
    return index, {address: " ".join(each.text.split()) for address, each in sections.items()}


def kind_of(page: PageName) -> str:
    if page.is_taught:
        return "lesson" if page.lesson else page.path.split("/")[0]
    return "help" if page.path == HELP else "other"


def described(page: RenderedPage, sections: list[Section]) -> dict[str, Any]:
    return {
        "url": page.context.address,
        "title": page.title,
        "kind": kind_of(page.context.page),
        "sections": [
            [s.id, s.title, len(s.text) // 100, int(s.is_deeper)]
            + [int(slide) for slide in re.findall(r"\d+", s.slides)]
            for s in sections
        ],
    }


def spellings(sections: list[Section]) -> list[str]:
    """A slip in an ending stops a word being stemmed, so typos are held against whole words."""
    used = re.findall("[a-z]{5,}", " ".join(f"{s.title} {s.text}" for s in sections).lower())
    return sorted(word for word in set(used) if word != stem(word))


def fields_of(sections: dict[str, Section], context: Context) -> list[list[Field]]:
    """Each section's pieces of text with their worth, the title first."""
    fields: dict[str, list[Field]] = {
        address: [(s.title, TITLE), (s.text, TEXT), (s.hidden, HIDDEN)]
        + [(words, STRESSED) for words in s.stressed]
        for address, s in sections.items()
    }
    for address, words in sorted({link for each in sections.values() for link in each.links}):
        fields.get(address, []).append((words, LINK))
    for term in context.glossary:
        said = f"{term.english} {term.thai} {term.meanings[context.language]}"
        fields.get(heading_address(term.taught, context), []).append((said, TEXT))
    for heading, words in read_toml(context.project, KEYWORDS_FILE).items():
        said = " ".join(words.get(language, "") for language in sorted({context.language, "en"}))
        fields.get(heading_address(heading, context), []).append((said, KEYWORDS))
    return list(fields.values())


def heading_address(heading: str, context: Context) -> str:
    return context.home + heading.replace(".md", "/")


@lru_cache(maxsize=1)
def finder(names: frozenset[str]) -> Callable[[str], list[tuple[str, str]]]:
    """It remembers each text, so that live reload indexes only what was edited."""
    starts = {start for name in names for start in accumulate(name[:-1])}
    return cache(lambda text: list(terms_in(text, names, starts)))


def terms_in(text: str, names: frozenset[str], starts: set[str]) -> Iterator[tuple[str, str]]:
    """Each word, pair of words, and phrase that is one thing, with which of these it is."""
    words = [word for run in spellings_in(text) for word in words_of(run)]
    compounds = [fold(each) for each in re.findall(COMPOUND, text, re.ASCII | re.IGNORECASE)]
    for at, word in enumerate(words):
        if word not in STOP_WORDS:
            yield "word", word
        for end in range(at + 2, len(words) + 1):
            phrase = phrase_of(words[at:end])
            if phrase in names:
                yield "thing", phrase
            elif end == at + 2 and STOP_WORDS.isdisjoint(words[at:end]) and phrase not in compounds:
                yield "pair", phrase
            if phrase not in starts:
                break
    for compound in compounds:
        if compound not in names and 1 <= compound.count(" ") <= 3:
            yield "thing", compound


def postings(sections: list[list[Field]], names: frozenset[str]) -> dict[str, Any]:
    terms_of = finder(names)
    worths: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    kinds: dict[str, set[str]] = defaultdict(set)
    in_title = set()
    for at, fields in enumerate(sections):
        for place, (text, worth) in enumerate(fields):
            for kind, term in terms_of(text):
                if worth == HIDDEN and (kind == "pair" or INCIDENTAL.fullmatch(term)):
                    continue
                kinds[kind].add(term)
                worths[term][at] += worth
                if not place:
                    in_title.add((term, at))
    pairs = {pair for pair in kinds["pair"] if sum(worths[pair].values()) >= LEAST_PAIR}
    words, phrases = sorted(kinds["word"]), sorted((kinds["thing"] | pairs) - kinds["word"])
    return {
        "words": words,
        "phrases": phrases,
        "gaps": [
            letters(after - before for before, after in pairwise([0, *worths[term]]))
            for term in words + phrases
        ],
        "levels": [
            letters(
                2 * level(worth) + ((term, at) in in_title) for at, worth in worths[term].items()
            )
            for term in words + phrases
        ],
    }


def level(worth: float) -> int:
    """Rounded to a power of two, which ranks as well and downloads sooner."""
    return round(math.log2(worth)) + 1


def letters(numbers: Iterator[int]) -> str:
    return "".join(chr(FIRST_LETTER + number) for number in numbers)

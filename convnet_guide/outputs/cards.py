"""Recall cards, made from the lessons' highlighted points and key boxes, and from the glossary."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.converter import to_html
from convnet_guide.source.blocks import without_markers
from convnet_guide.source.document import Document, read_document
from convnet_guide.source.project import PageName
from convnet_guide.source.results import Results
from convnet_guide.source.settings import known_cards

Kind = Literal["point", "key", "term"]
LEAST_LIKENESS = 0.3
GAP = "**[…]**"
# A gloss in brackets after a Thai term would give the term away.
BOLD = re.compile(r"\*\*.+?\*\*(?:(?<=[ก-๛]\*\*) \([a-zA-Z -]+\))?")
CODE = re.compile(r"`([^`=(]*(?:= ?|\((?!\))))?[^`]+`")
BOUND_NUMBER = re.compile(r"\d[\d,.×% ]*(?=<!--| (?:and|or|และ|หรือ|กับ) [\d,.%]+<!--)")


@dataclass(frozen=True)
class Card:
    id: str
    """The same in both languages."""
    language: str
    kind: Kind
    front: str
    back: str
    """Both sides are Markdown, whose links start from `page`."""
    page: PageName
    anchor: str


@dataclass(frozen=True)
class Passage:
    title: str
    text: str
    anchor: str

    @property
    def words(self) -> list[str]:
        prose = re.sub(r"\]\(.*?\)|\\[a-z]+", " ", without_markers(f"{self.title} {self.text}"))
        return list(dict.fromkeys(re.findall(r"[a-z][a-z\d_]{2,}", prose.lower())))


def recall_cards(context: Context) -> list[Card]:
    """Every card in the language of `context`, which may be any page's, in the lessons' order."""
    known = known_cards(context.project)
    cards = [card for lesson in context.lessons for card in lesson_cards(lesson, known, context)]
    cards += term_cards(context)
    return sorted(cards, key=lambda card: card.page.path)


def lesson_cards(lesson: Document, known: dict[str, str], context: Context) -> Iterator[Card]:
    words, page = context.words("cards"), lesson.name
    english = read_document(context.project, page, "en")
    kind: Kind
    for kind, read in (("point", points_of), ("key", key_boxes_of)):
        # A passage is paired with its English by its place, and takes its id from that.
        ids = ids_of(read(english), f"card-{page.key}-{kind}-", known)
        for id, passage in zip(ids, read(lesson), strict=False):
            cue = f"**{passage.title}**" if kind == "key" else with_gaps(passage.text)
            if cue != passage.text:
                front = f"{words[f'card_{kind}'].format(lesson=lesson.title)}\n\n{cue}"
                sides = without_markers(front), without_markers(passage.text).strip()
                yield Card(id, lesson.language, kind, *sides, page, passage.anchor)


def points_of(lesson: Document) -> list[Passage]:
    return [Passage("", text, "highlighted") for text in lesson.highlighted]


def key_boxes_of(lesson: Document) -> list[Passage]:
    return [
        Passage(box.title, lesson.excerpt(box.body), lesson.outline.section_at(box.first_line))
        for box in lesson.outline.key_boxes
    ]


def term_cards(context: Context) -> Iterator[Card]:
    for term in context.glossary:
        anchor = term.taught.partition("#")[2]
        front = context.words("cards")["card_term"].format(term=f"**{term.english}**")
        back = term.meanings[context.language]
        if context.language == "th":
            back = f"**{term.thai}**\n\n{back}"
        yield Card(f"card-{term.id}", context.language, "term", front, back, term.page, anchor)


def with_gaps(point: str) -> str:
    """A point without its bold terms, or failing those its later numbers, or else its code."""
    if terms := BOLD.findall(point):
        is_mostly_terms = len(terms) > 1 and 2 * len("".join(terms)) > len(point)
        return _hiding(BOLD, point, shown=int(is_mostly_terms))
    if numbers := BOUND_NUMBER.findall(CODE.sub("code", point)):
        return _hiding(BOUND_NUMBER, point, shown=len(numbers) // 2)
    return CODE.sub(lambda code: f"`{code[1]}`{GAP}" if code[1] else GAP, point)


def _hiding(pattern: re.Pattern[str], text: str, shown: int) -> str:
    start = [*pattern.finditer(text)][shown].start()
    return text[:start] + pattern.sub(GAP, text[start:])


def ids_of(passages: list[Passage], prefix: str, known: dict[str, str]) -> list[str]:
    """Each passage takes the known id whose words are most like its own, or else a new one."""
    pairs = [
        (likeness(set(passage.words), set(words.split())), at, id)
        for at, passage in enumerate(passages)
        for id, words in known.items()
        if id.startswith(prefix)
    ]
    ids: dict[int, str] = {}
    for alike, at, id in sorted(pairs, reverse=True):
        if alike >= LEAST_LIKENESS and at not in ids and id not in ids.values():
            ids[at] = id
    for at, passage in enumerate(passages):
        if at not in ids:
            name = passage.title or " ".join(BOLD.findall(passage.text)) or passage.text
            id = prefix + "-".join(Passage("", name, "").words[:4])
            while id in ids.values():
                id += "-again"
            ids[at] = id
    return [ids[at] for at in range(len(passages))]


def likeness(ours: set[str], theirs: set[str]) -> float:
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


def card_files(context: Context) -> dict[str, Any]:
    """What review loads, by its address."""
    cards = {card.id: card_entry(card, context.results) for card in recall_cards(context)}
    return {f"assets/cards/{context.language}.json": cards}


@lru_cache(maxsize=1024)  # so that live reload makes only the cards that were edited
def card_entry(card: Card, results: Results) -> dict[str, str]:
    own = Context(card.page, card.language, results, [])
    front, back = to_html(card.front, own), to_html(card.back, own)
    html = (
        f'<div class="question card" data-card="{card.id}">{front}'
        f'<div class="back" tabindex="-1" hidden>{back}</div></div>'
    )
    return {"url": own.address, "anchor": card.anchor, "html": html}

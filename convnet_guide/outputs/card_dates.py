"""When each card last changed. Anki replaces a note, and a student's edits to it, with a newer one.

A checkout resets every file's time, so `make sync` records each card's date beside a hash of its
text. A card that was changed since then is as old as the last change to the files that it is from.
"""

from functools import cache

from convnet_guide.markdown.context import Context
from convnet_guide.outputs.cards import Card, recall_cards
from convnet_guide.source import glossary
from convnet_guide.source.code import digest
from convnet_guide.source.project import LANGUAGES, PageName, Project
from convnet_guide.source.results import Results
from convnet_guide.source.settings import read_toml

FILE = "docs/card-dates.toml"
HEADER = """\
# Written by `make sync`: a hash of each recall card's text, and when that text last changed.
# After a conflict, take either side and sync again.
"""


def key_of(card: Card) -> str:
    return f"{card.id}-{card.language}"


def hash_of(card: Card) -> str:
    """Where a line is wrapped is no part of what a card says."""
    return digest(" ".join(f"{card.front} {card.back}".split()).encode())[:8]


def last_change(project: Project, *files: str) -> int:
    """Their last commit's time, which every checkout agrees on, or else their own."""
    is_committed = not project.git("status", "--porcelain", "--ignored", "--", *files)
    if is_committed and (seconds := project.git("log", "-1", "--format=%ct", "--", *files)):
        return int(seconds)
    return int(max((project.root / file).stat().st_mtime for file in files))


def card_dates(cards: list[Card], project: Project) -> dict[str, int]:
    """In seconds, by each card's key."""
    recorded, dates = read_toml(project, FILE), {}
    changed_at = cache(lambda *files: last_change(project, *files))
    wording = project.web / "interface/cards.toml"
    shared = [str(wording)] if wording.is_relative_to(project.root) else []
    for card in cards:
        text, date = recorded.get(key_of(card), ("", 0))
        if text != hash_of(card):
            source = glossary.FILE if card.kind == "term" else card.page.file(card.language)
            date = max(changed_at(source, *shared), date + 1)
        dates[key_of(card)] = date
    return dates


def record_card_dates(project: Project) -> None:
    results, terms = Results(project), glossary.read_glossary(project)
    contexts = (Context(PageName("index.md"), each, results, terms) for each in LANGUAGES)
    cards = [card for context in contexts for card in recall_cards(context)]
    dates = card_dates(cards, project)
    lines = sorted(f'"{key_of(x)}" = ["{hash_of(x)}", {dates[key_of(x)]}]\n' for x in cards)
    if lines and project.write(FILE, "".join([HEADER, *lines]).encode()):
        print(f"updated {FILE}")

"""The guide's TOML files: this lecture's settings, its cards' ids, and quoted figures."""

import re
import tomllib
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from convnet_guide.source.project import Fault, GuideError, Project, line_at

if TYPE_CHECKING:
    from snippets.record.format import Entry

LECTURE = "docs/lecture.toml"
CARDS = "docs/cards.toml"
CITED = "docs/cited.toml"
LENGTHS = ("marks", "check_minutes")
FIGURE = re.compile(r"(-?\d[\d,.]*%?(?:×\d[\d,.]*)*)(?: (thousand|million|billion|[KMG]B))?")


_parsed = lru_cache(maxsize=256)(tomllib.loads)


def read_toml(project: Project, file: str) -> dict[str, Any]:
    try:
        return _parsed(project.read(file)) if project.has(file) else {}
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        message = (
            f"{error}. Write it like its neighbours, with straight quotes and a name of its own"
        )
        raise GuideError(Fault(file, int(place[1]) if place else 1, message)) from None


def line_of(name: str, file: str, project: Project) -> int:
    """Where a table or a key of a TOML file starts."""
    text = project.read(file)
    found = re.search(rf'(?m)^[ \t]*\[?\s*"?{re.escape(name)}"?\s*[]=]', text)
    return line_at(text, found.end()) if found else 1


def names_of(project: Project) -> tuple[str, ...]:
    """This lecture's names that hold digits."""
    names = read_toml(project, LECTURE).get("names", [])
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        line = line_of("names", LECTURE, project)
        raise GuideError(Fault(LECTURE, line, 'list each name in quotes: names = ["top-5", "…"]'))
    return tuple(names)


def exam_length(project: Project) -> dict[str, int]:
    length = read_toml(project, LECTURE).get("exam", {})
    for name in LENGTHS if project.has(LECTURE) else ():
        if not (
            isinstance(length, dict) and isinstance(length.get(name), int) and length[name] > 0
        ):
            line = line_of(name, LECTURE, project)
            raise GuideError(Fault(LECTURE, line, f"[exam] needs {name} = a whole number above 0"))
    return length


def known_cards(project: Project) -> dict[str, str]:
    """Each recall card's id, with words from its text."""
    cards = read_toml(project, CARDS)
    for id in (id for id, words in cards.items() if not isinstance(words, str)):
        said = 'give each card its words in quotes: card-… = "…"'
        raise GuideError(Fault(CARDS, line_of(id, CARDS, project), said))
    return cards


def cited_entries(project: Project) -> dict[str, "Entry"]:
    """Figures that no script calculates with, so that citing one needs nothing to be run."""
    entries: dict[str, Entry] = {}
    for work, fields in read_toml(project, CITED).items():
        line = line_of(work, CITED, project)
        if not isinstance(fields, dict) or not isinstance(fields.get("source"), str):
            advice = f'start with [{work}], and give where it was read: source = "https://…"'
            raise GuideError(Fault(CITED, line, advice))
        for name in fields.keys() - {"source"}:
            if not (figure := FIGURE.fullmatch(str(fields[name]))):
                advice = f'write {work}.{name} as the page prints it: "1998", "5×5" or "60 million"'
                raise GuideError(Fault(CITED, line, advice))
            entry: Entry = {"numbers": figure[1].split("×"), "source": fields["source"]}
            entries[f"{work}.{name}"] = (entry | {"unit": figure[2]}) if figure[2] else entry
    return entries

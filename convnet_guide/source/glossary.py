"""The one list of terms behind search, the glossary page and the meanings inside lessons."""

import re
from dataclasses import dataclass

from convnet_guide.source.document import refuse_garbled
from convnet_guide.source.project import Fault, GuideError, PageName, Project, line_at
from convnet_guide.source.settings import read_toml

FILE = "docs/glossary.toml"
REQUIRED = ("thai", "taught", "th", "en")
LISTS = ("also", "not_in")
FIELDS = (*REQUIRED, *LISTS, "everyday")


@dataclass(frozen=True)
class Term:
    english: str
    thai: str
    also: list[str]
    """Other names that a reader may search for."""
    taught: str
    not_in: list[str]
    """Pages whose first use of the word is in another sense."""
    is_everyday: bool
    """A word on nearly every page, which no lesson underlines."""
    meanings: dict[str, str]
    line: int

    @property
    def id(self) -> str:
        return "term-" + re.sub(r"[^a-z\d]+", "-", self.english.lower())

    @property
    def page(self) -> PageName:
        return PageName(self.taught.partition("#")[0])

    @property
    def names(self) -> list[str]:
        return [self.english, self.thai, *self.also]


def read_glossary(project: Project) -> list[Term]:
    if not (tables := read_toml(project, FILE)):
        said = "the glossary has no terms, so search and the cards would lose theirs. Restore it"
        raise GuideError(Fault(FILE, 1, said))
    refuse_garbled(text := project.read(FILE), FILE)
    headers = re.finditer(r'(?m)^[ \t]*\[\s*"?(.+?)"?\s*\]', text)
    lines = {header[1]: line_at(text, header.start()) for header in headers}
    return [_term(name, fields, lines.get(name, 1)) for name, fields in tables.items()]


def _term(name: str, fields: object, line: int) -> Term:
    def refuse(advice: str) -> GuideError:
        return GuideError(Fault(FILE, line, f"'{name}' {advice}"))

    if not isinstance(fields, dict):
        raise refuse('stands outside any term. Start a term with a line like ["anchor box"]')
    for field in fields.keys() - {*FIELDS}:
        raise refuse(f"has an unknown field '{field}'. Use {', '.join(FIELDS)}")
    for field in REQUIRED:
        if not isinstance(fields.get(field), str) or not fields[field].strip():
            raise refuse(f'needs a line {field} = "…"')
    if not re.fullmatch(r"[\w/-]+\.md#[\w-]+", fields["taught"]):
        raise refuse('needs a page and its heading: taught = "03-shared-layers.md#shapes"')
    also, not_in = lists = [fields.get(field, []) for field in LISTS]
    for field, items in zip(LISTS, lists, strict=True):
        if not isinstance(items, list) or not all(isinstance(x, str) and x.strip() for x in items):
            raise refuse(f'needs a list here: {field} = ["…", "…"]')
    if not isinstance(everyday := fields.get("everyday", False), bool):
        raise refuse("needs everyday = true, or no such line")
    meanings = {language: fields[language] for language in ("th", "en")}
    return Term(name, fields["thai"], also, fields["taught"], not_in, everyday, meanings, line)

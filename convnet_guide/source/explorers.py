"""Which recorded problems a page's explorers open on, and which it links to."""

import re
from typing import NamedTuple

from convnet_guide.source.document import Document

EXAMPLE = re.compile(r' data-example="(\w+)"')


class Opening(NamedTuple):
    line: int
    name: str
    page_key: str
    """The page that recorded its problem: this one, unless `data-example` names another."""

    @property
    def key(self) -> str:
        return f"{self.name}-explorer"


def openings(document: Document) -> list[Opening]:
    def recorder(line: int) -> str:
        borrowed = EXAMPLE.search(document.lines[line - 1])
        return borrowed[1] if borrowed else document.name.key

    return [Opening(line, name, recorder(line)) for line, name in document.outline.explorers]


def solve_key(name: str) -> str:
    """Where the problem of a question, or of a `data-solve` line, is recorded."""
    return f"{name}.solve"

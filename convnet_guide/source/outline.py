"""A page's skeleton: its headings, links, listings and figures."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from convnet_guide.source.blocks import INLINE, blocks_of
from convnet_guide.source.listings import INCLUDE

HEADING = re.compile(r"(#{1,6}) +([^{]*)(?:\{#([a-z][a-z\d-]*)(?: data-slides=\"([\d ]+)\")?\})?")
EXPLORER = re.compile(r'<div data-explorer="([\w-]+)"')


@dataclass(frozen=True)
class Heading:
    line: int
    level: int
    title: str
    id: str
    slides: tuple[int, ...]


@dataclass
class Outline:
    headings: list[Heading] = field(default_factory=list)
    links: list[tuple[int, str]] = field(default_factory=list)
    listings: list[tuple[int, str]] = field(default_factory=list)
    """Each line inside a `python` fence."""
    explorers: list[tuple[int, str]] = field(default_factory=list)
    maths: list[tuple[int, str]] = field(default_factory=list)

    @property
    def figures(self) -> list[tuple[int, str]]:
        return [(line, target) for line, target in self.links if "assets/figures/" in target]

    @property
    def regions(self) -> list[tuple[int, str]]:
        return [(line, m[2]) for line, text in self.listings if (m := INCLUDE.fullmatch(text))]


@lru_cache(maxsize=256)
def outline_of(text: str) -> Outline:
    outline = Outline()
    for block in blocks_of(text):
        first = block.lines[0]
        if block.kind == "fence":
            if block.language == "python":
                outline.listings += [(line.number, line.body) for line in block.lines[1:-1]]
            elif block.language == "math":
                outline.maths.append((first.number, "\n".join(block.inside)))
            continue
        if heading := HEADING.match(first.prefix + first.body):
            slides = tuple(map(int, (heading[4] or "").split()))
            level, title = len(heading[1]), heading[2].strip()
            outline.headings.append(Heading(first.number, level, title, heading[3] or "", slides))
        if explorer := EXPLORER.match(first.body):
            outline.explorers.append((first.number, explorer[1]))
        for line in block.lines:
            for part in INLINE.finditer(line.body):
                if part.lastgroup == "target":
                    outline.links.append((line.number, part["target"]))
                elif part.lastgroup == "tex":
                    outline.maths.append((line.number, part[0][1:-1]))
    return outline


def sections_of(text: str) -> dict[str, str]:
    """The text under each heading, down to the next heading of any level."""
    lines = text.split("\n")
    headings = outline_of(text).headings
    ends = [heading.line - 1 for heading in headings[1:]] + [len(lines)]
    return {
        h.id: "\n".join(lines[h.line - 1 : end]) for h, end in zip(headings, ends, strict=False)
    }

"""A page's skeleton: its headings, links, listings and figures."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile, zip_longest

from convnet_guide.source.blocks import INLINE, Block, Line, blocks_of, inside, lines_of
from convnet_guide.source.listings import INCLUDE

HEADING = re.compile(
    r"(?P<marks>#{1,6}) +(?P<title>.*?)(?:\{:? *#(?P<id>[a-z][a-z\d-]*)(?P<more> [^{}]*)?\})?$"
)
SLIDES = re.compile(r'data-slides="([\d ]+)"')
DEFINITION = re.compile(r"(?m)^\[([^]^][^]]*)\]: +<?([^\s>]+)")
BY_REFERENCE = re.compile(r"`[^`]+`|\[([^][]+)\](?:\[([^][]*)\]|(?![(:]))")
WIDGET = re.compile(r'<div (?:class="[^"]*" )?data-([a-z]+)="([\w.-]+)"')
EXAMPLE = re.compile(r' data-example="(\w+)"')
CALLOUT = re.compile(r"\[!(?P<kind>[^\[\]]*)\](?P<fold>[-+]?) *(?P<title>.*)")
CALLOUT_KINDS = ["key", "slide", "slip", "note", "tip", "important", "warning", "caution"]
CALLOUT_KINDS += ["abstract", "info", "success", "question", "failure", "danger", "bug", "example"]
# What a `data-gather` may ask for. markdown/gathered.py makes each.
GATHERED = ("slides", "revision", "glossary", "sources", "labs")


@dataclass(frozen=True)
class Heading:
    line: int
    level: int
    title: str
    id: str
    slides: tuple[int, ...]


@dataclass(frozen=True)
class Listing:
    """A `python` fence that includes a region, down to the end of the output shown beneath it."""

    first_line: int
    last_line: int
    region: str
    options: str
    output: str


@dataclass(frozen=True)
class Callout:
    first_line: int
    last_line: int
    kind: str
    title: str
    body: str


@dataclass(frozen=True)
class Widget:
    """A line such as `<div data-explorer="iou" markdown>`: its kind is explorer, its name iou."""

    line: int
    kind: str
    name: str
    example: str
    """The page that recorded its data, if `data-example` names another than its own."""

    @property
    def key(self) -> str:
        """That of the result which an explorer or a figure opens on."""
        return f"{self.name}-{self.kind}"


@dataclass
class Outline:
    headings: list[Heading] = field(default_factory=list)
    links: list[tuple[int, str]] = field(default_factory=list)
    citations: list[tuple[str, str]] = field(default_factory=list)
    """The text and address of each link to an outside work."""
    pointers: list[tuple[int, str]] = field(default_factory=list)
    """The marks in figures that words point at, as in `[the cell](#grid "cell")`."""
    listings: list[Listing] = field(default_factory=list)
    callouts: list[Callout] = field(default_factory=list)
    widgets: list[Widget] = field(default_factory=list)
    maths: list[tuple[int, str]] = field(default_factory=list)
    addresses: dict[str, str] = field(default_factory=dict)
    """Those of links by reference, by their labels in lower case."""

    @property
    def figures(self) -> list[tuple[int, str]]:
        return [(line, target) for line, target in self.links if "assets/figures/" in target]

    @property
    def regions(self) -> list[tuple[int, str]]:
        return [(listing.first_line + 1, listing.region) for listing in self.listings]

    @property
    def interactives(self) -> list[Widget]:
        """The explorers, and the figures to touch."""
        return [widget for widget in self.widgets if widget.kind in ("explorer", "figure")]

    @property
    def key_boxes(self) -> list[Callout]:
        return [box for box in self.callouts if box.kind == "key"]

    def section_at(self, line: int) -> str:
        """The id of the heading that a line is under."""
        return next((each.id for each in reversed(self.headings) if each.line <= line), "")

    def named(self, kind: str) -> list[tuple[int, str]]:
        """The line and name of each widget of a kind."""
        return [(widget.line, widget.name) for widget in self.widgets if widget.kind == kind]


@lru_cache(maxsize=256)
def outline_of(text: str) -> Outline:
    outline = Outline(addresses={label.lower(): url for label, url in DEFINITION.findall(text)})
    blocks = blocks_of(text)
    for block, following in zip_longest(blocks, blocks[1:]):
        first = block.lines[0]
        if block.kind == "fence":
            if block.language == "python":
                outline.listings += _listings(block, following)
            elif block.language == "math":
                outline.maths.append((first.number, "\n".join(block.inside)))
            continue
        if heading := HEADING.match(first.body):
            slides = tuple(map(int, " ".join(SLIDES.findall(heading["more"] or "")).split()))
            level, title, id = len(heading["marks"]), heading["title"].strip(), heading["id"] or ""
            outline.headings.append(Heading(first.number, level, title, id, slides))
        elif widget := WIDGET.match(first.body):
            example = "".join(EXAMPLE.findall(first.body))
            outline.widgets.append(Widget(first.number, widget[1], widget[2], example))
        elif ">" in first.prefix and (opening := CALLOUT.match(first.body)):
            outline.callouts.append(_callout(opening, lines_of(text)[first.number - 1 :]))
        for line in block.lines:
            _read_inline(line, outline)
    return outline


def solve_key(name: str) -> str:
    """Where the problem of a question, or of a `data-solve` line, is recorded."""
    return f"{name}.solve"


def _listings(fence: Block, following: Block | None) -> list[Listing]:
    if not (include := INCLUDE.fullmatch("\n".join(fence.inside).strip())):
        return []
    last, output = fence, ""
    if following and following.keys == [f"{include[2]}.output"]:
        last, output = following, "\n".join(following.inside)
    return [
        Listing(fence.lines[0].number, last.lines[-1].number, include[2], fence.options, output)
    ]


def _callout(opening: re.Match[str], lines: list[Line]) -> Callout:
    quoted = list(takewhile(lambda line: ">" in line.prefix, lines))
    body = "\n".join(re.sub(r"^ *> ?", "", line.prefix) + line.body for line in quoted[1:])
    kind, title = opening["kind"].lower(), opening["title"]
    return Callout(quoted[0].number, quoted[-1].number, kind, title, body)


def with_links_in_place(markdown: str, addresses: dict[str, str]) -> str:
    def in_place(link: re.Match[str]) -> str:
        address = addresses.get((link[2] or link[1] or "").lower())
        return f"[{link[1]}]({address})" if address else link[0]

    return BY_REFERENCE.sub(in_place, markdown) if addresses else markdown


def _read_inline(line: Line, outline: Outline) -> None:
    body = with_links_in_place(line.body, outline.addresses)
    if "](" not in body and "$" not in body and "\\(" not in body:
        return
    for part in INLINE.finditer(body):
        if part.lastgroup == "target":
            outline.links.append((line.number, part["target"]))
            if part[0].endswith('")'):
                outline.pointers.append((line.number, part[0].split('"')[1]))
            elif part["target"].startswith("https://"):
                text = body[: part.start()].rpartition("[")[2]
                outline.citations.append((text, part["target"]))
        elif part.lastgroup == "tex":
            outline.maths.append((line.number, body[slice(*inside(part))]))


def sections_of(text: str) -> dict[str, str]:
    """The text under each heading, down to the next heading of any level."""
    lines = text.split("\n")
    headings = outline_of(text).headings
    ends = [heading.line - 1 for heading in headings[1:]] + [len(lines)]
    return {
        h.id: "\n".join(lines[h.line - 1 : end]) for h, end in zip(headings, ends, strict=False)
    }

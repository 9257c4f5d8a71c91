"""Cut a page's Markdown into lines, fences and tables, keeping every character's place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

LINE = re.compile(r"\ufeff?(?P<prefix>[ \t>]*)(?P<body>[^\r\n]*)(?P<ending>\r\n|\r|\n|\Z)")
FENCE = re.compile(r"(?P<marks>`{3,}|~{3,}) *(?:\{ *)?\.?(?P<language>[\w#.+-]*)(?P<options>[^`]*)")
DISPLAY_MATHS = {"$$": "$$", r"\[": r"\]"}  # lines that open and close it, like a `math` fence
LONE_MARKER = re.compile(r"<!--(?! ?note:)([^<>]*)-->")
QUESTION = re.compile(r'<div data-question="([^"]*)"')
LIST_NUMBER = re.compile(r"(\d{1,2})[.)] ")
CHOICE = re.compile(r"[-*] \[([ xX])\] ")
FOOTNOTE = re.compile(r"\[\^[^]\s]+\]")
TEX = r"\$\$[^$]{1,2000}\$\$|\$[^$\s][^$\n]{0,2000}\$|\\\((?:(?!\\[()]).){1,2000}\\\)"
# The parts of a line that aren't plain prose. The check proves that no `syntax` is shown.
INLINE = re.compile(
    r"(?=[-\\`$<\[\]{:+hmdw])(?:"  # how each starts, which makes the search far quicker
    r"(?P<escape>\\[$`\\])"
    r"|(?P<code>(?<!`)(?P<ticks>`{1,9})(?!`).{1,2000}?(?<!`)(?P=ticks)(?!`))"
    rf"|(?P<tex>{TEX})"
    r"|(?P<note><!-- ?note:[^<>]*-->)"
    r"|(?P<label><!-- ?@[\w.-]+ ?-->)"
    r"|<!--(?P<marker>[^<>]*)-->"
    r"|(?P<broken><!-|<![—–]|-->)"
    r"|\]\((?P<target>(?P<own>#)?(?:[^()\s]|\([^()\s]*\))*)"
    r"(?:\)|(?(own) \"[A-Za-z][\w.-]*\"\)|(?!))|(?= [\"']))"  # a title may name a mark
    r"|(?P<address>\b(?:https?://|mailto:|www\.)[^\s<>()]+)"
    r"|(?P<syntax>"
    rf"{FOOTNOTE.pattern}"
    r"|\]\[[^][]{1,99}\]|(?<![^\n])\[[^][]{1,99}\]: +\S+"  # a link by reference, and its address
    r"|\{:? *(?:[#.][A-Za-z]|[a-z-]+=)(?:(?!title=|alt=)[^{}]){0,200}"  # a list of attributes
    r"|</?[a-z][a-z\d]*(?: +(?!title=|alt=)[\w-]+(?:=\"[^\"]*\")?)*(?=[ />])"  # a tag
    r"|\b(?:data-[a-z]+|width|height)=(?:\"[^\"]*\"|\d+)"
    r"|(?<![\w:]):(?:[a-z][a-z\d_-]+|[-+]1):|\+\+[a-z][a-z\d+-]*\+\+"  # an emoji, and keys
    r"|(?<![^\n ])--8<-- \"[^\"]*\"))"
)


class Line(NamedTuple):
    number: int
    start: int
    prefix: str
    """Indentation and quote marks."""
    body: str
    ending: str

    @property
    def body_start(self) -> int:
        return self.start + len(self.prefix)

    @property
    def body_end(self) -> int:
        return self.body_start + len(self.body)


@dataclass
class Block:
    """A fence, a table or a single line, with the keys of the marker on the line above it."""

    kind: str
    lines: list[Line]
    keys: list[str] = field(default_factory=list)
    language: str = ""
    options: str = ""
    """What else a fence's first line says, such as `title="Model"`."""

    @property
    def inside(self) -> list[str]:
        """A fence's contents, without the indentation of the fence itself."""
        indent = len(self.lines[0].prefix)
        return [(line.prefix + line.body)[indent:].rstrip() for line in self.lines[1:-1]]


@lru_cache(maxsize=512)
def lines_of(text: str) -> list[Line]:
    return [
        Line(number, m.start("prefix"), m["prefix"], m["body"].rstrip(), m["ending"])
        for number, m in enumerate(LINE.finditer(text), 1)
    ]


@lru_cache(maxsize=512)
def blocks_of(text: str) -> list[Block]:
    """Kinds are `line`, `fence`, `table`, and the faults `open fence` and `stray marker`."""
    return list(_blocks(lines_of(text)))


def _blocks(lines: list[Line]) -> Iterator[Block]:
    at = 0
    waiting: Block | None = None
    while at < len(lines):
        if not lines[at].body:
            at += 1
            continue
        block = _block_at(lines, at)
        at += len(block.lines)
        if waiting and block.kind in ("fence", "table"):
            block.keys = waiting.keys
        elif waiting:
            yield waiting
        waiting = block if block.kind == "stray marker" else None
        if not waiting:
            yield block
    if waiting:
        yield waiting


def _block_at(lines: list[Line], at: int) -> Block:
    first = lines[at]
    fence = FENCE.fullmatch(first.body)
    if closing := fence["marks"] if fence else DISPLAY_MATHS.get(first.body):
        language, options = fence.group("language", "options") if fence else ("math", "")
        for end in range(at + 1, len(lines)):
            if lines[end].body == closing:
                return Block("fence", lines[at : end + 1], [], language, options.strip(" {}"))
        return Block("open fence", lines[at:])
    if first.body.startswith("|"):
        rest = range(at, len(lines))
        end = next((i for i in rest if not lines[i].body.startswith("|")), len(lines))
        return Block("table", lines[at:end])
    if marker := LONE_MARKER.fullmatch(first.body):
        return Block("stray marker", [first], marker[1].split())
    return Block("line", [first])


def prefix_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t>"))]


def inside(span: re.Match[str]) -> tuple[int, int]:
    """Where some code or maths starts and ends, without the marks round it."""
    text = span[0]
    marks = 2 if text.startswith("\\") else len(text) - len(text.lstrip(text[0]))
    return span.start() + marks, span.end() - marks


def cells_of(row: Line) -> list[tuple[int, int]]:
    """Where each cell's text starts and ends."""
    cells = []
    for cell in re.finditer(r"\|((?:\\\||[^|])+)", row.body):
        text = cell[1]
        padding = min(len(text) - len(text.lstrip()), len(text) - 1)
        start = row.body_start + cell.start(1) + padding
        cells.append((start, start + len(text.strip())))
    return cells


def without_markers(text: str) -> str:
    """The page as a reader should get it."""
    if "<!--" not in text:
        return text
    kept = []
    position = 0
    fenced = {line.number for b in blocks_of(text) if b.kind == "fence" for line in b.lines}
    for line in lines_of(text):
        if line.number not in fenced and "<!--" in line.body:
            for part in INLINE.finditer(text, line.body_start, line.body_end):
                if part.lastgroup in ("marker", "note", "label"):
                    kept.append(text[position : part.start()])
                    position = part.end()
    return "".join(kept) + text[position:]

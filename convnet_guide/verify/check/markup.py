"""Markdown that would not show as its author meant. Each form gets a line that says why."""

import re
from collections.abc import Iterator

from convnet_guide.source.blocks import INLINE, QUESTION, Block, blocks_of, cells_of
from convnet_guide.source.document import Document
from convnet_guide.source.outline import CALLOUT_KINDS, GATHERED
from convnet_guide.source.project import line_at
from convnet_guide.source.results import Entry
from convnet_guide.verify.check.questions import opening_faults

Found = Iterator[tuple[int, str]]
PICTURE = "save it in docs/assets/pictures, and write ![What it shows](../assets/pictures/NAME.png)"
REMARK = "a remark to editors is written on one line, as <!-- note: … -->"
AS_ON_GITHUB = "GitHub would show this as you meant, but the site would not"
TAGS = (
    "div|details|summary|section|nav|aside|p|blockquote|pre|ul|ol|li|dl|dt|dd|hr|br|figure|"
    "figcaption|table|caption|thead|tbody|tr|th|td|iframe|video|audio|source|a|span|b|i|u|s|em|"
    "strong|del|ins|mark|small|abbr|kbd|code|sub|sup|q|cite|var|samp|wbr"
)
# What a line must not hold outside code and maths. The first that fits is told.
FORMS = {
    r"\$\$|\\begin\{|^\\\[ ": "put $$ on a line of its own, above this maths and below it",
    r"\\\(|\$.*\$": "write maths in a line as $x$, with no space after the first $",
    r"\]\([^()]* [^()]*\)": "an address can't hold a space. Rename the file, or write %20",
    r"<img\b|!\[[^]]*\]\(https?:": f"to show a picture, {PICTURE}",
    r'<a\b[^>]*href="(?!https?:|#)': "write a link to a page as [text](address)",
    r"<h[1-6]\b|^#+[^\s#].*\{#": "write a heading as `## Title {#its-id}`",
    r"^(?:!!!|\?\?\?\+?) *key\b": "write this as `> [!key] Title`, so that it is revised",
    rf"<(?!(?i:{TAGS})\b|https?:|[\w.-]+@)[A-Za-z][^<>]*>": (
        "this would be taken for an HTML tag, which pages don't use. Put it in backticks"
    ),
}
PATTERNS = [(re.compile(pattern), advice) for pattern, advice in FORMS.items()]
# Few lines could hold any of them, and these are quick to find.
SUSPECT = re.compile(r"[\\<{]|\$\$|\$[ `]|!!!|\?\?\?|!\[")
SPACED_ADDRESS = re.compile(r"\]\([^()\s]* [^\"']")
CONFLICT = re.compile(r"\n(?:<{7}|>{7}) ")
ITEM = re.compile(r"(?:[-+*:]|\d+[.)]) ")
COMMENT = re.compile(r"<!--(?: +(?!note:|@)([^\s<>\[]+)[^<>]*-->|(?!.*-->)(?: |$))")
DIVIDER = re.compile(r"[|: ]*-[-|: ]*")
ASKS = re.compile(r"<[^<>]*data-question")
BOX = re.compile(r"<(/?)(div|details)\b")


def markup_faults(page: Document, entries: dict[str, Entry]) -> list[tuple[int, str]]:
    if conflict := CONFLICT.search(f"\n{page.text}"):
        said = "a merge conflict starts here. Keep one side, and delete the <<<, === and >>> lines"
        return [(line_at(page.text, conflict.start()), said)]
    blocks = [b for b in blocks_of(page.text) if b.lines[0].number > page.front.length]
    # What is indented under a form that we don't have is part of the same slip.
    found = [*_in_lines(blocks, entries)] or [*_in_blocks(blocks, page), *_in_outline(page)]
    first: dict[str, int] = {}
    for line, advice in found or _unpaired(blocks, page):
        first.setdefault(advice, line)
    return [(line, advice) for advice, line in first.items()]


def _in_lines(blocks: list[Block], entries: dict[str, Entry]) -> Found:
    for line in (line for block in blocks if "fence" not in block.kind for line in block.lines):
        if not SUSPECT.search(line.body) and not SPACED_ADDRESS.search(line.body):
            continue
        if (comment := COMMENT.search(line.body)) and not _is_key(comment[1] or "", entries):
            yield line.number, REMARK
            continue
        prose = INLINE.sub(_as_prose, line.body)
        if SUSPECT.search(prose) or SPACED_ADDRESS.search(prose):
            yield from [(line.number, said) for form, said in PATTERNS if form.search(prose)][:1]


def _as_prose(part: re.Match[str]) -> str:
    """Code, maths and markers may hold anything."""
    if part.lastgroup == "tex":
        return "$ $" if part[0].startswith("$`") else ""
    if part.lastgroup == "target":
        return "](https:)" if part["target"].startswith(("http", "data:")) else "]()"
    return {"code": "_", "marker": "", "note": "", "label": "", "escape": ""}.get(
        part.lastgroup or "", part[0]
    )


def _is_key(word: str, entries: dict[str, Entry]) -> bool:
    name = re.sub(r"\.(?:steps|formula)$", "", word)
    return name in entries or bool(re.match(r"\.\w|\w+:\w", word))


def _in_blocks(blocks: list[Block], page: Document) -> Found:
    lines = page.lines
    for block in blocks:
        line = block.lines[0]
        above = lines[line.number - 2].strip() if line.number > 1 else ""
        indent = len(re.sub(r".*> ?", "", line.prefix).expandtabs(4))
        starts_a_block = not above.strip("> ") or block.kind != "line" or ITEM.match(line.body)
        if ASKS.match(line.body) and not QUESTION.match(line.prefix + line.body):
            yield line.number, 'start this line with <div data-question="its-id", not indented'
        elif indent % 4 and starts_a_block and not line.body.startswith("<"):
            yield line.number, f"{AS_ON_GITHUB}. Indent each level by four spaces"
        elif re.match(r"\d+\) ", line.body):
            yield line.number, f"{AS_ON_GITHUB}. Number a list as 1. and not as 1)"
        elif line.prefix and re.match(r"<details|<div.* markdown", line.body):
            yield line.number, f'{AS_ON_GITHUB}. Start it in the first column, or use ??? note "…"'
        elif re.fullmatch(r"(?i)i?py.*", block.language) and block.language != "python":
            yield line.number, "open a listing with ```python, and take it from the page's script"
        elif block.kind == "table":
            yield from _in_table(block)
        elif line.body.startswith(("- [] ", "* [] ")):
            yield line.number, "put a space in a choice's brackets: `- [ ] …`"
        elif line.body.startswith("[!") and above.startswith(line.prefix.strip() or "\n"):
            yield line.number, "leave a blank line, with no >, between two boxes"


def _in_table(table: Block) -> Found:
    head, *rows = table.lines
    if not rows or not DIVIDER.fullmatch(rows[0].body):
        yield head.number, "a table needs a line like |---|---| below its headings"
        return
    width = len(cells_of(head))
    for row in (row for row in rows if len(cells_of(row)) != width):
        yield row.number, f"each row of this table needs {width} cells. In a cell, write | as \\|"


def _in_outline(page: Document) -> Found:
    for box in page.outline.callouts:
        if box.kind not in CALLOUT_KINDS:
            yield box.first_line, f"[!{box.kind}] is no kind of box. Use {', '.join(CALLOUT_KINDS)}"
    for box in page.outline.key_boxes:
        # Markdown would put it in the box, and the revision sheet and the cards would not.
        if re.match(r"\s*[^\s<#]", page.lines[box.last_line]):
            yield box.last_line + 1, "start this line with >, or leave a blank line after the box"
    for question in page.questions:
        yield from ((question.first_line, fault) for fault in opening_faults(question))
    for line, name in page.outline.named("gather"):
        if name not in GATHERED:
            yield line, f"nothing gathers '{name}'. Use one of {', '.join(GATHERED)}"
    for line, name in page.outline.named("download"):
        if name not in ("book", "deck"):
            yield line, f"there is no download called '{name}'. Use book or deck"


def _unpaired(blocks: list[Block], page: Document) -> Found:
    headings = page.outline.headings
    if not headings or [h for h in headings if h.level == 1] != headings[:1]:
        at = next((h.line for h in headings[1:] if h.level == 1), page.front.length + 1)
        yield at, "a page has one `# Title {#top}`, above its other headings, which start with ##"
    opened: list[tuple[int, str]] = []
    for line in (block.lines[0] for block in blocks if block.kind == "line"):
        for closes, tag in BOX.findall(line.body) if line.body.startswith("<") else []:
            if not closes:
                opened.append((line.number, tag))
            elif not opened:
                yield line.number, f"this </{tag}> closes nothing. Remove it"
            elif opened[-1][1] == tag:
                opened.pop()
            else:
                yield opened[-1][0], f"this is never closed. End it with </{opened[-1][1]}>"
                return
    for line_number, tag in opened[:1]:
        yield line_number, f"this is never closed. End it with </{tag}>"

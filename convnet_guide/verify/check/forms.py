"""Markdown that would not show as its author meant. Each form gets a line that names ours."""

import re
from collections.abc import Iterator

from convnet_guide.source.blocks import INLINE, QUESTION, Block, blocks_of, cells_of
from convnet_guide.source.document import Document
from convnet_guide.source.outline import CALLOUT_KINDS, GATHERED
from convnet_guide.source.questions import opening_faults
from convnet_guide.source.results import Entry

Found = Iterator[tuple[int, str]]
PICTURE = "save it in docs/assets/pictures, and write ![What it shows](../assets/pictures/NAME.png)"
REMARK = "a remark to editors is written on one line, as <!-- note: … -->"
TAGS = (
    "div|details|summary|section|nav|p|ul|ol|li|dl|dt|dd|table|thead|tbody|tr|th|td|hr|br|"
    "span|b|i|u|s|em|strong|del|ins|mark|small|abbr|kbd|code|sub|sup"
)
# What a line must not hold outside code and maths. The first that fits is told.
FORMS = {
    r"^(?:!!!|\?\?\?\+?|///|:::) *\w": "write a box as `> [!note] Title`, with > before each line",
    r'^===[!+]? "': "the guide has no tabs. Give each part a heading, or a <details markdown>",
    r"\[\^\w+\]": "the guide has no footnotes. Say it in brackets, or in a `> [!note]` box",
    r"\$\$|^\\\[$|^\\\[ |\\begin\{": "put maths on lines of its own in a ```math fence",
    r"\\\(|\$.*\$": "write maths in a line as $x$, with no space after the first $",
    r"^\*\[.*\]:": "explain an abbreviation in docs/glossary.toml",
    r"^\[[^]]+\]: |[^]\d]\]\[[^]\d]*\]|\[\[\w[^],]*\]\]": "write a link in place: [text](address)",
    r"\]\([^()]* [^()]*\)": "an address can't hold a space. Rename the file, or write %20",
    r"^\[TOC\]$": "remove this: every page has its contents beside it",
    r"--8<--": "only a ```python fence includes a file, and only a region of the page's script",
    r"<img\b|!\[[^]]*\]\(https?:": f"to show a picture, {PICTURE}",
    r"<a\b": "write a link as [text](address), and link to a heading by its {#id}",
    r"<h[1-6]\b|^#+[^\s#].*\{#": "write a heading as `## Title {#its-id}`",
    rf"<(?!(?i:{TAGS})\b|https?:|[\w.-]+@)[A-Za-z][^<>]*>": (
        "this would be taken for an HTML tag, which pages don't use. Put it in backticks"
    ),
    r"(?<![\w:]):(?:[a-z][a-z\d_-]+|\+1):(?![\w:])": "paste the emoji itself, not its :code:",
    r"(?<![=\w])==\w[^=]*==|\^\^\w.*\^\^|\+\+\w.*\w\+\+": "use **bold**, or <mark> or <kbd>",
    r"\{:|(?<!\))\{ ?\.[a-z]": 'only a picture takes settings, straight after it: {width="300"}',
}
PATTERNS = [(re.compile(pattern), advice) for pattern, advice in FORMS.items()]
# Few lines could hold any of them, and these are quick to find.
SUSPECT = re.compile(
    r"[\\<{]|\$\$|\$[ `]|==|\^|\+\+|:[a-z+]|!!!|\?\?\?|///|:::|!\[|\]:|\]\[|\[[\[T]"
)
SPACED_ADDRESS = re.compile(r"\]\([^()\s]* [^\"]")
CONFLICT = re.compile(r"\n(?:<{7}|>{7}) ")
ITEM = re.compile(r"(?:[-+*:]|\d+[.)]) ")
COMMENT = re.compile(r"<!--(?: +(?!note:|@)([^\s<>\[]+)[^<>]*-->|(?!.*-->)(?: |$))")
DIVIDER = re.compile(r"[|: ]*-[-|: ]*")
ASKS = re.compile(r"<[^<>]*data-question")
BOX = re.compile(r"<(/?)(div|details)\b")


def form_faults(page: Document, entries: dict[str, Entry]) -> list[tuple[int, str]]:
    if conflict := CONFLICT.search(f"\n{page.text}"):
        said = "a merge conflict starts here. Keep one side, and delete the <<<, === and >>> lines"
        return [(page.text.count("\n", 0, conflict.start()) + 1, said)]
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
    """Code, maths and markers may hold anything. `$$x$$` leaves its outer two marks."""
    if part.lastgroup == "tex":
        return "$ $" if part[0].startswith("$`") else ""
    if part.lastgroup == "target":
        return "](https:)" if part["target"].startswith("http") else "]()"
    return {"code": "_", "marker": "", "note": "", "label": "", "escape": ""}.get(
        part.lastgroup or "", part[0]
    )


def _is_key(word: str, entries: dict[str, Entry]) -> bool:
    name = re.sub(r"\.(?:steps|formula)$", "", word)
    return name in entries or bool(re.match(r"\.\w|\w+:\w", word))


def _in_blocks(blocks: list[Block], page: Document) -> Found:
    lines, is_in_list = page.lines, False
    for block in blocks:
        line = block.lines[0]
        above = lines[line.number - 2].strip() if line.number > 1 else ""
        if ITEM.match(line.body) or not (line.prefix or above):
            is_in_list = bool(ITEM.match(line.body))
        if block.kind == "fence":
            yield from _in_fence(block)
        elif block.kind == "table":
            yield from _in_table(block)
        elif above and not above.startswith(("#", "```")) and re.fullmatch("=+|--+", line.body):
            yield (
                line.number,
                "write a heading as `## Title {#its-id}`, or a rule after a blank line",
            )
        elif ASKS.match(line.body) and not QUESTION.match(line.prefix + line.body):
            yield line.number, 'start this line with <div data-question="its-id", not indented'
        elif line.body.startswith(("- [] ", "* [] ")):
            yield line.number, "put a space in a choice's brackets: `- [ ] …`"
        elif line.prefix.expandtabs(4).startswith("    ") and not (above or is_in_list):
            yield line.number, "put code in a ``` fence. If this is text, remove its indentation"
        elif line.body.startswith("[!") and above.startswith(line.prefix.strip() or "\n"):
            yield line.number, "leave a blank line, with no >, between two boxes"


def _in_fence(fence: Block) -> Found:
    line, language = fence.lines[0].number, fence.language
    if language == "mermaid":
        yield line, f"the guide draws no Mermaid. Draw it in the page's script, or {PICTURE}"
    elif language != "python" and re.match(r"(?i)[{. ]*i?py", language):
        yield line, "open a listing with ```python alone, and take it from the page's script"
    elif not re.fullmatch(r"[\w+#-]*", language):
        yield line, "a fence takes only the name of its language, as in ```bash"
    elif language != "python" and any("--8<--" in text for text in fence.inside):
        yield line, FORMS["--8<--"]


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

"""A page's prose, pictures and questions, in the Markdown that Jupyter and Colab read."""

import base64
import io
import mimetypes
import re
from functools import lru_cache
from urllib.parse import unquote, urljoin

from convnet_guide.markdown.context import Context, address_of
from convnet_guide.markdown.questions import GAP, question_text_of
from convnet_guide.source.blocks import FOOTNOTE, blocks_of, lines_of, without_markers
from convnet_guide.source.document import Document
from convnet_guide.source.listings import INCLUDE
from convnet_guide.source.outline import CALLOUT, HEADING, WIDGET, with_links_in_place
from convnet_guide.source.questions import Question

LINK = re.compile(r"`[^`]+`|(!?)\[([^][]*)\]\((?!\w+:)([^\s)#]*)(#[^\s)]*)?[^)]*\)(?:\{[^}]*\})?")
DRAWN_BY_A_LISTING = re.compile(r"\.figure\.\w+$")
INTERACTIVE = ("explorer", "exercise")
# An admonition, a fold or a tab, whose contents are indented beneath it.
CONTAINER = re.compile(r'(?:!!!|\?\?\?\+?|===[!+]*) ?(?P<kind>[\w -]*?) *(?:"(?P<title>.*)")?')
NOT_SHOWN = re.compile(r"(?:</?div\b[^>]*>)+|\*\[.*\]:.*|\{[: ]*[.#].*\}|\[TOC\]")


def picture(file: str, context: Context) -> tuple[str, bytes]:
    """Its media type and contents, as SVG, PNG or JPEG, since nbconvert drops other kinds."""
    if not context.project.has(file):
        return "image/png", b""  # the check reports it, with its line
    contents = (context.project.root / file).read_bytes()
    kind = mimetypes.guess_type(file)[0]
    return (kind, contents) if kind in ("image/svg+xml", "image/png") else converted(contents)


@lru_cache(maxsize=128)  # both languages have the same pictures
def converted(contents: bytes) -> tuple[str, bytes]:
    from PIL import Image, ImageOps

    file = io.BytesIO()
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(contents)))
    if upright.has_transparency_data:
        upright.convert("RGBA").save(file, "PNG")
        return "image/png", file.getvalue()
    upright.convert("RGB").save(file, "JPEG", quality=90, subsampling=0)  # keeps thin lines' colour
    return "image/jpeg", file.getvalue()


def flattened(document: Document) -> str:
    """A notebook has no admonitions or tabs, and would take their indented contents for code."""
    text = document.body
    fenced = {line.number for x in blocks_of(text) if x.kind == "fence" for line in x.lines[1:-1]}
    lines: list[str] = []
    containers: list[int] = []  # how far each open one is indented
    for line in lines_of(text):
        indent = len(line.prefix) - len(line.prefix.lstrip(" "))
        while containers and line.body and indent <= containers[-1]:
            containers.pop()
        prefix, body = line.prefix[4 * len(containers) :], line.body
        if line.number not in fenced:
            body = with_links_in_place(body, document.outline.addresses)
            if (opening := CONTAINER.fullmatch(body)) and (opening["title"] or opening["kind"]):
                containers.append(indent)
                body = f"**{opening['title'] or opening['kind'].capitalize()}**\n"
        lines.append(prefix + body)
    return "\n".join(lines)


def question_cell_text(question: Question, context: Context) -> str:
    """The choices in the page's order, and the answer folded beneath them."""
    tag, prompt, choices, _, answer = question_text_of(question, context)
    prompt = GAP.sub(r"___\1___", prompt)
    offered = "\n".join(f"- {choice.text}" for choice in choices if question.kind == "choice")
    text = f"**{tag}**\n\n{prompt}\n\n{offered}\n\n{answer}"
    return INCLUDE.sub(lambda found: context.code_of(found[2]), text)


def plain_markdown(markdown: str, context: Context, site: str) -> str:
    """`site` is where the guide is published, for links back to it. It is empty if unknown."""
    text = without_markers(markdown)
    lines = text.split("\n")
    for block in blocks_of(text):
        if block.language == "math":
            for edge in (block.lines[0], block.lines[-1]):
                lines[edge.number - 1] = f"{edge.prefix}$$"
        elif block.kind == "fence":
            opening = block.lines[0]
            lines[opening.number - 1] = opening.prefix + block.lines[-1].body + block.language
        else:
            for line in block.lines:
                body = plain_line(line.body, context).replace("\n", f"\n{line.prefix}")
                lines[line.number - 1] = line.prefix + with_addresses(body, context, site)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def plain_line(body: str, context: Context) -> str:
    if heading := HEADING.match(body):
        return f"{heading['marks']} {heading['title'].strip()}"
    if box := CALLOUT.match(body):
        return f"**{box['title'] or context.words('callouts').get(box['kind'].lower(), '')}**\n"
    if (widget := WIDGET.match(body)) and widget[1] in INTERACTIVE:
        return f"> [{context.words('notebook')['on_the_page']}](#top)\n"
    if NOT_SHOWN.fullmatch(body):
        return ""
    body = FOOTNOTE.sub(lambda note: f"<sup>{note[0][2:-1]}</sup>", body) if "[^" in body else body
    return body.replace(" markdown>", ">")


def with_addresses(body: str, context: Context, site: str) -> str:
    def resolved(link: re.Match[str]) -> str:
        if link[2] is None:
            return link[0]
        file = context.file_at(unquote(link[3]))
        if not link[1]:
            address = urljoin(site, address_of(file) + (link[4] or ""))
            return f"[{link[2]}]({address})" if site else link[2]
        if DRAWN_BY_A_LISTING.search(file):
            return ""  # it is that cell's output
        kind, contents = picture(file, context)
        return f"![{link[2]}](data:{kind};base64,{base64.b64encode(contents).decode()})\n"

    return LINK.sub(resolved, body) if "](" in body else body

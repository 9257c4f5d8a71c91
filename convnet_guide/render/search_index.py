"""What search knows of a page, taken from its finished HTML."""

import re
from dataclasses import dataclass
from html import unescape
from typing import Any

from convnet_guide.source.glossary import Term
from convnet_guide.source.project import PageName

# The lesson that teaches a thing should come before pages that use or mention it.
WEIGHTS = {"lesson": 1.0, "foundations": 0.56, "labs": 0.45, "other": 0.4}
# So should the teaching, before a lesson's summary of it and what it adds to the lecture.
ASIDE = 0.7
# Questions would give away answers, and gathered pages only repeat the lessons.
LEFT_OUT = {"question", "gathered", "meaning", "jp-InputPrompt"}
NOT_FOR_EXCERPTS = {"highlight", "maths", "side"}
VOID = {"br", "hr", "img", "input", "mspace"}
BREAKS = {"p", "li", "td", "th", "div", "figcaption", "summary", "mtd"}
# How the second part of a fraction or a power is written on one line.
JOINERS = {"mfrac": "/", "msup": "^"}
# The HTML is the build's own, so a pattern can read it, several times faster than html.parser.
PIECE = re.compile(r"<(/?)(\w+)([^>]*)>|([^<]+)")
CLASSES, ID = re.compile(r' class="([^"]*)"'), re.compile(r' id="([^"]*)"')


@dataclass
class _Open:
    tag: str
    part: list[str] | None
    """Where the text inside it goes, if anywhere."""
    children: int = 0


def sections_in(html: str) -> list[dict[str, str]]:
    sections: list[dict[str, list[str]]] = []
    section: dict[str, list[str]] = {"text": [], "hidden": []}
    stack = [_Open("", section["text"])]
    for is_closing, tag, attributes, text in PIECE.findall(html):
        parent = stack[-1]
        part = parent.part
        if tag in VOID:
            continue
        if part is not None:
            joiner = JOINERS.get(parent.tag, "") if parent.children else ""
            part.append(text or (" " * (tag in BREAKS) if is_closing else joiner))
        if is_closing and len(stack) > 1:
            stack.pop()
        if is_closing or text:
            continue
        parent.children += 1
        classes = {name for names in CLASSES.findall(attributes) for name in names.split()}
        if part is None or classes & LEFT_OUT or tag in ("script", "style"):
            part = None
        elif tag in ("h1", "h2", "h3"):
            section = {"id": ID.findall(attributes), "title": [], "text": [], "hidden": []}
            sections.append(section)
            part, parent.part = section["title"], section["text"]
        elif classes & NOT_FOR_EXCERPTS or tag == "mtable":
            part = section["hidden"]
        stack.append(_Open(tag, part))
    return [{k: " ".join(unescape("".join(v)).split()) for k, v in s.items()} for s in sections]


def indexed_page(page: PageName, url: str, description: str, html: str) -> dict[str, Any]:
    sections: list[dict[str, Any]] = sections_in(html)
    is_deeper = False
    for section in sections:
        is_deeper |= section["id"] == "deeper"
        section["weight"] = ASIDE if is_deeper or section["id"] == "highlighted" else 1
    kind = "lesson" if page.lesson else page.path.split("/")[0]
    return {
        "url": url,
        "title": sections[0]["title"] if sections else "",
        "about": description,
        "weight": WEIGHTS.get(kind, WEIGHTS["other"]),
        "sections": [s for s in sections if s["text"] or s["hidden"]],
    }


def search_index(pages: list[dict[str, Any]], glossary: list[Term], prefix: str) -> dict[str, Any]:
    concepts = [
        {"names": t.names, "taught": prefix + t.taught.replace(".md", "/")} for t in glossary
    ]
    return {"pages": [page for page in pages if page["sections"]], "glossary": concepts}

"""What search knows of a page. Questions would give away answers, so they are left out."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from markdown_it.token import Token

from convnet_guide.render.markup import text_of
from convnet_guide.render.maths import is_breakable, on_one_line
from convnet_guide.render.pages import RenderedPage
from convnet_guide.source.glossary import Term
from convnet_guide.source.tex import mathml_of, rows_of, tex_fault

# The lesson that teaches a thing should come before pages that use or mention it.
WEIGHTS = {"lesson": 1.0, "foundations": 0.56, "labs": 0.45, "other": 0.4}
# So should the teaching, before a lesson's summary of it and what it adds to the lecture.
ASIDE = 0.7


def pieces_of(token: Token) -> Iterator[tuple[str, str]]:
    """Its `text`, and what is `hidden`: found by search, but no good in an excerpt."""
    if token.type == "inline":
        for child in token.children or []:
            is_typeset = child.type == "maths" and not tex_fault(child.content)
            is_long = is_typeset and is_breakable(mathml_of(child.content))
            yield "hidden" if is_long else "text", text_of([child]) + " " * is_long
        yield "text", " "
    elif token.type == "fence" and token.info == "math" and not tex_fault(token.content):
        yield from (("hidden", on_one_line(mathml_of(row)) + " ") for row in rows_of(token.content))
    elif token.type in ("fence", "insert"):
        yield "hidden", token.content + " "


def sections_in(tokens: list[Token]) -> list[dict[str, Any]]:
    sections: list[dict[str, str]] = []
    for before, token in pairwise(tokens):
        if before.type == "heading_open" and before.tag in ("h1", "h2", "h3"):
            id, title = str(before.attrGet("id") or ""), text_of(token.children or [])
            sections.append({"id": id, "title": title, "text": "", "hidden": ""})
        elif sections:
            for part, text in pieces_of(token):
                sections[-1][part] += text
    return [{part: " ".join(text.split()) for part, text in each.items()} for each in sections]


def indexed_page(page: RenderedPage) -> dict[str, Any]:
    sections = sections_in(page.tokens)
    is_deeper = False
    for section in sections:
        is_deeper |= section["id"] == "deeper"
        section["weight"] = ASIDE if is_deeper or section["id"] == "highlighted" else 1
    name = page.context.page
    kind = "lesson" if name.lesson else name.path.split("/")[0]
    return {
        "url": page.context.address,
        "title": page.title,
        "about": page.context.document.front.description,
        "weight": WEIGHTS.get(kind, WEIGHTS["other"]),
        "sections": [s for s in sections if s["text"] or s["hidden"]],
    }


def search_index(pages: list[dict[str, Any]], glossary: list[Term], prefix: str) -> dict[str, Any]:
    concepts = [
        {"names": t.names, "taught": prefix + t.taught.replace(".md", "/")} for t in glossary
    ]
    return {"pages": [page for page in pages if page["sections"]], "glossary": concepts}

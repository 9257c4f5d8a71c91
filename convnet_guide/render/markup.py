"""A Markdown extension for the guide's own markup: maths, figures and scrolling tables."""

import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor

from convnet_guide.render.maths import block_html, inline_html, tex_fault


class InlineMaths(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> Any:
        if tex_fault(m[1]):
            return None, None, None  # the check reports it, with its line
        return self.md.htmlStash.store(inline_html(m[1])), m.start(), m.end()


def maths_fence(source: str, *_: Any, **__: Any) -> str:
    return block_html(source)


class Layout(Treeprocessor):
    def run(self, root: Element) -> None:
        for paragraph in list(root.iter("p")):
            if len(paragraph) and paragraph[0].tag == "img" and not paragraph.text:
                make_figure(paragraph)
        for table in list(root.iter("table")):
            make_scrollable(table)


def make_figure(paragraph: Element) -> None:
    """A paragraph that opens with an image is a figure, and the rest of it is the caption."""
    image, *rest = paragraph
    paragraph.tag = "figure"
    paragraph[:] = [image]
    caption = SubElement(paragraph, "figcaption")
    caption.text, image.tail = (image.tail or "").lstrip(), None
    caption.extend(rest)


def make_scrollable(table: Element) -> None:
    """Wrap the table, so that it scrolls by itself and the keyboard can reach it."""
    inner = Element("table", {"class": "data"})
    inner.extend(table)
    table.tag = "div"
    table.attrib = {"class": "scrolls", "tabindex": "0"}
    table[:] = [inner]
    for corner in inner.iter("th"):
        if not corner.text and not len(corner):
            corner.tag = "td"


class GuideMarkup(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        md.inlinePatterns.register(InlineMaths(r"(?<!\\)\$([^$\s][^$\n]*)\$", md), "maths", 185)
        md.treeprocessors.register(Layout(md), "layout", 6)


def makeExtension() -> Extension:
    return GuideMarkup()

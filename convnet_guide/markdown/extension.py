"""The Python-Markdown extension that mkdocs.yml lists. Its host tells it which page it reads."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from convnet_guide.markdown import syntax
from convnet_guide.markdown.context import Context
from convnet_guide.markdown.inserts import Part, with_inserts
from convnet_guide.markdown.tree import lay_out
from convnet_guide.source.project import tidy


@dataclass(frozen=True)
class Target:
    """What a page is made for: the site, the book, a card or the check."""

    parts: tuple[Part, ...] = ()
    finishes: tuple[Callable[[str, Context], str], ...] = ()
    """Each in turn alters the page's whole HTML."""
    typesets: bool = True
    """Whether maths becomes MathML and code is coloured. If not, maths is left as TeX."""
    has_tabs: bool = True
    """If not, each tab's label stands above its contents."""

    def finish(self, html: str, context: Context) -> str:
        """The host calls this, since Markdown runs its postprocessors on single headings too."""
        for finish in self.finishes:
            html = finish(html, context)
        return html


class GuideExtension(Extension):
    def __init__(self, target: Target | None = None, context: Context | None = None) -> None:
        self.target, self.context = target or Target(), context

    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        md.block_level_elements.append("link")
        # Before snippets (32), so that a part may include a listing.
        md.preprocessors.register(Parts(md, self), "guide-parts", 35)
        # After the stash is safe from normalize_whitespace (30), and before superfences (25).
        md.preprocessors.register(Lines(md, self), "guide-lines", 28)
        # After code spans (190), and before arithmatex and escapes.
        md.inlinePatterns.register(syntax.Maths(md, self.target.typesets), "guide-maths", 189.95)
        md.inlinePatterns.register(syntax.Tuples(), "guide-tuples", 5)
        # After attr_list (8), and before toc (5).
        md.treeprocessors.register(Layout(md, self), "guide-layout", 6)


class Processor:
    def __init__(self, md: Markdown, guide: GuideExtension) -> None:
        self.md, self.guide = md, guide


class Parts(Processor, Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        text = tidy("\n".join(lines))
        if not self.guide.context or not self.guide.target.parts:
            return text.split("\n")
        context = self.guide.context = self.guide.context.reading(text)
        inserts = (insert for part in self.guide.target.parts for insert in part(context))
        return with_inserts(text.split("\n"), inserts)


class Lines(Processor, Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        titles = self.guide.context.words("callouts") if self.guide.context else {}
        return syntax.prepared(lines, self.md, titles, self.guide.target.typesets)


class Layout(Processor, Treeprocessor):
    def run(self, root: Element) -> None:
        if self.guide.context:
            lay_out(root, self.guide.context)


def makeExtension(**settings: Any) -> GuideExtension:
    return GuideExtension(**settings)

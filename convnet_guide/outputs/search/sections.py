"""What search knows of a page. Questions would give away answers, so they are left out."""

from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import urljoin
from xml.etree.ElementTree import Element

from markdown.util import BLOCK_LEVEL_ELEMENTS

from convnet_guide.markdown.elements import ADDED, classes_of, text_of, tree_of
from convnet_guide.markdown.pages import RenderedPage
from convnet_guide.markdown.terms import without_meanings

# The interface's own words, and what other pages already say.
UNSEARCHED = {"aside", "action", "solve", "meaning", "gathered", "jp-InputPrompt", *ADDED}
LONG_MATHS = {"maths", "side"}


@dataclass
class Section:
    id: str
    title: str
    slides: str
    text: str = ""
    hidden: str = ""
    """Listings and long maths: found by search, but no good in an excerpt."""
    stressed: list[str] = field(default_factory=list)
    """Words in bold, which is how a term is introduced, and the titles of callouts."""
    links: list[tuple[str, str]] = field(default_factory=list)
    """The address and words of each link."""
    outputs: list[str] = field(default_factory=list)
    has_figure: bool = False
    """One that the reader can touch, or an explorer."""


@lru_cache(maxsize=256)  # so that live reload reads only the page that was saved
def sections_of(page: RenderedPage) -> list[Section]:
    html = page.html
    for question in page.questions.values():
        html = html.replace(question, "<div data-question></div>")
    sections = [Section("", "", "")]  # for whatever stands above the title
    read(tree_of(without_meanings(html)), sections, page.context.address)
    return [each for each in sections[1:] if each.text.strip() or each.hidden or each.slides]


def read(parent: Element, sections: list[Section], address: str) -> None:
    sections[-1].text += parent.text or ""
    for element in parent:
        section, classes = sections[-1], classes_of(element)
        section.has_figure |= not {"data-figure", "data-explorer"}.isdisjoint(element.attrib)
        if classes & UNSEARCHED or element.tag in ("script", "style"):
            pass
        elif element.tag in ("h1", "h2", "h3"):
            title = text_of(element).strip()
            sections.append(Section(element.get("id", ""), title, element.get("data-slides", "")))
        elif "data-question" in element.attrib:
            section.hidden += " "  # so that a section of nothing else is still found by its title
        elif "exercise" in classes:
            section.hidden += text_of(element[0]) + " "
        elif classes & LONG_MATHS or "highlight" in classes:
            section.hidden += text_of(element) + " "
            if "output" in classes:
                section.outputs += text_of(element).split("\n\n")
        elif element.tag == "math":
            section.text += text_of(element)
        else:
            if is_stressed(element, parent):
                section.stressed.append(text_of(element))
            if element.tag == "a" and "enlarge" not in classes:
                target = urljoin(f"/{address}", element.get("href", ""))[1:]
                section.links.append((target, text_of(element)))
            read(element, sections, address)
            sections[-1].text += " " * (element.tag in (*BLOCK_LEVEL_ELEMENTS, "br", "label"))
        sections[-1].text += element.tail or ""


def is_stressed(element: Element, parent: Element) -> bool:
    is_folded_title = element.tag == "summary" and "admonition" in classes_of(parent)
    return bool(
        element.tag == "strong" or "admonition-title" in classes_of(element) or is_folded_title
    )

"""Changes a page's element tree: numbered titles, figures, scrolling tables and folds."""

import re
from pathlib import PurePosixPath
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element, SubElement

from convnet_guide.markdown.context import Context, address_of
from convnet_guide.markdown.elements import HEADINGS, add_class, classes_of
from convnet_guide.source.results import Entry

FOLDED_SECTIONS = ("highlighted", "deeper")
WIDE_SCREEN = "(min-width: 45em) and (min-height: 30em)"  # as in guide.css; no phone, either way up
MARK = re.compile(r"[\w-]+", re.ASCII)  # as a link's title, it points at that part of a figure


def lay_out(root: Element, context: Context) -> None:
    for at, image in enumerate(root.iter("img")):
        # A lesson opens with its picture, which shouldn't wait for the page to be laid out.
        size_picture(image, context, "eager" if context.page.lesson and not at else "lazy")
    for link in root.iter("a"):
        if link.get("href", "").startswith("#") and MARK.fullmatch(link.get("title", "")):
            link.set("data-mark", link.attrib.pop("title"))
    for parent in list(root.iter()):
        for at, element in enumerate(parent):
            if element.tag in HEADINGS:
                label_heading(element, context)
            elif (
                element.tag == "p" and not element.text and len(element) and element[0].tag == "img"
            ):
                make_figure(element, context)
            elif element.tag == "p" and element.text and not len(element):
                element.text = element.text.rstrip()  # or a fence that ends a box stays in a <p>
            elif element.tag == "table":
                parent[at] = scrolling(element)
            elif element.tag == "th" and not element.text and not len(element):
                element.tag, element.attrib = "td", {}
            elif element.tag == "details" and "slip" in classes_of(element):
                add_class(element, "admonition")
        for name in FOLDED_SECTIONS:
            fold_section(parent, name)


def label_heading(heading: Element, context: Context) -> None:
    if slides := heading.get("data-slides", "").split():
        word = context.words("site")["slides" if len(slides) > 1 else "slide"]
        heading.set("data-slides", f"{word} {', '.join(slides)}")
    if heading.tag == "h1" and context.page.lesson:
        heading.text = f"{context.page.lesson}. {heading.text or ''}"


def recorded(image: Element, context: Context) -> Entry:
    file = PurePosixPath(urlsplit(image.get("src", "")).path)
    return context.results.entries(file.parent.name).get(file.stem, {})


def size_picture(image: Element, context: Context, loading: str) -> None:
    """A drawn figure's size is recorded, so its room is kept while it loads."""
    if width := image.get("width"):
        style = f"width: {width}{'px' * width.isdigit()}; {image.get('style', '')}"
        image.set("style", style.strip("; "))
    if size := recorded(image, context).get("size"):
        image.attrib |= {"width": str(size[0]), "height": str(size[1]), "loading": loading}
    elif not classes_of(image) & {"twemoji", "emojione", "gemoji"}:
        add_class(image, "own")


def make_figure(paragraph: Element, context: Context) -> None:
    """A paragraph that opens with an image is a figure, and the rest of it is the caption."""
    image, *rest = paragraph
    caption = Element("figcaption")
    caption.text, image.tail = (image.tail or "").lstrip(), None
    caption.extend(rest)
    paragraph.tag = "figure"
    paragraph[:] = [enlargeable(image, context), *([caption] if caption.text or rest else [])]


def enlargeable(image: Element, context: Context) -> Element:
    """The picture links to its largest file, so it can be enlarged with scripts off too."""
    entry, file = recorded(image, context), image.get("src", "")
    link = holder = Element("a", {"class": "enlarge", "title": context.words("site")["enlarge"]})
    if large := entry.get("large"):
        file = f"{file.rpartition('/')[0]}/{large}"
        holder = SubElement(link, "picture")
        address = context.url(address_of(context.file_at(file)))  # no host resolves a srcset
        SubElement(holder, "source", media=WIDE_SCREEN, srcset=address)
    if size := entry.get("size"):
        link.set("style", f"--shape:{size[0] / size[1]:.2f}")
    link.set("href", file)
    holder.append(image)
    return link


def scrolling(table: Element) -> Element:
    """A wide table scrolls by itself, and the keyboard can reach it."""
    add_class(table, "data")
    frame = Element("div", {"class": "scrolls", "tabindex": "0"})
    frame.append(table)
    return frame


def fold_section(parent: Element, name: str) -> None:
    """A section is folded to its heading, down to the next heading of its rank."""
    for start, heading in enumerate(parent):
        if heading.tag in HEADINGS and heading.get("id") == name:
            ranks = HEADINGS[: HEADINGS.index(heading.tag) + 1]
            ends = (
                at
                for at, later in enumerate(parent)
                if at > start and (later.tag in ranks or "footnote" in classes_of(later))
            )
            end = next(ends, len(parent))
            fold = Element("details", {"class": name})
            SubElement(fold, "summary").append(heading)
            fold.extend(parent[start + 1 : end])
            parent[start:end] = [fold]
            return

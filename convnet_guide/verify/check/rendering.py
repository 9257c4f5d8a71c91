"""A page as the Markdown pipeline shows it, against the same page as the scanner read it.

Binding and sync need positions, which only the scanner has. So a number, link, heading or fence
that one of the two sees and the other doesn't is a fault: it might be wrong with nobody told.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from html import unescape
from xml.etree.ElementTree import Element

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.converter import to_html
from convnet_guide.markdown.elements import ADDED, HEADINGS, classes_of, tree_of
from convnet_guide.markdown.extension import Target
from convnet_guide.source.blocks import INLINE, blocks_of
from convnet_guide.source.document import Document
from convnet_guide.source.project import GuideError, Project, line_at
from convnet_guide.source.results import Results
from convnet_guide.verify.binding.state import Binding

Found = Iterator[tuple[int, str]]
BARE = Target(typesets=False)  # without the parts, which are made from recorded results
DIGITS = re.compile(r"\d+")
MARK = re.compile(r"[A-Za-z][\w.-]*")  # the name of one in a figure, as a link's title
ENABLE = "Mend it, or list its extension under markdown_extensions in mkdocs.yml"
AS_TYPED = f"this would show as typed. {ENABLE}"
BLANK_LINE = "GitHub needs no blank line above a list or a table, but the site does. Add one"
# Markup that the pipeline left as text. A \0 opens each run of text.
UNREAD = {
    r"(?<=\n)(?:(?:[-*+]|\d+\.) |\|).*": BLANK_LINE,
    r"(?m)^\0?(?:!!!|\?\?\?\+?|///|:::) *\w.*": f"this would not show as a box. {ENABLE}",
    r'(?m)^\0?===[!+]* ".*': f"this would not show as a tab. {ENABLE}",
    r"\[\^[\w-]+\]": "this footnote has no text. Add it on a line of its own, as [^name]: …",
    r"[^]\d]\]\[[^]\d]*\]": "this link has no address. Add a line [name]: https://…",
    r"\]\(": "this would not show as a link. Write it as [text](address)",
    r"\[\[\w[^],]*\]\]|(?<![\w:]):(?:[a-z][a-z\d_-]+|\+1):(?![\w:])"  # a wiki link, an emoji
    r"|(?<![=\w])==\w[^=]*==|\^\^\w.*\^\^|\+\+\w.*\w\+\+|~~\S.*~~|\*\*"
    r"|\{:|\{ ?[.#][a-z]|\{(?:--|\+\+|>>)|(?m:^\0?\*\[.*\]:)": AS_TYPED,
    r"--8<--.*": "an include stands alone on its line, outside any quotation",
    r"\\\n(?!\0)": "a backslash breaks a line on GitHub, but not on the site. Write <br>",
}
PATTERNS = [(re.compile(pattern), advice) for pattern, advice in UNREAD.items()]
# What to say of one that only the scanner sees, and of one that only the pipeline does.
DISAGREEMENTS = {
    "heading": (
        "this would not show as a heading. Look above it for a tag or comment that is left open",
        "write a heading as `## Title {#its-id}`, or a rule after a blank line",
    ),
    "code": (
        "this would not show as code. Mend its first line, and indent all of it alike",
        "put code in a ``` fence. If this is text, remove its indentation",
    ),
    "maths": ("this would not show as maths. Give it lines of its own",) * 2,
    "table": ("this would not show as a table. Put a blank line above and below it", ""),
    "link": ("this would not show as a link. Write it as [text](address)", ""),
}


@dataclass
class Shown:
    """What a reader would get."""

    ids: set[str] = field(default_factory=set)
    prose: list[str] = field(default_factory=list)
    verbatim: list[str] = field(default_factory=list)
    """Code, maths, and what an attribute shows. Listings are left out, since they are run."""
    landmarks: list[tuple[str, str, str]] = field(default_factory=list)
    """Each heading, fence, table and link: its kind, what tells it from others, and its text."""
    failure: str = ""

    def read(self, element: Element) -> None:
        tag, classes, text = element.tag, classes_of(element), ""
        self.ids |= {element.get("id", ""), element.get("name", "")}
        if classes & {*ADDED, "toc", "keys"} or tag == "svg":
            return
        if tag in (*HEADINGS, "pre", "code", "a") or classes & {"maths", "tex"}:
            text = "".join(element.itertext())
        if tag in HEADINGS:
            self.landmarks.append(("heading", element.get("id", ""), text))
        elif tag == "table" and "data" in classes:
            self.landmarks.append(("table", str(len(element.findall(".//tr"))), ""))
        elif tag in ("a", "img") and (address := element.get("href") or element.get("src")):
            self.landmarks.append(("link", address, address))
            if text and address.endswith(text) and re.search(r"://|www\.|@", text):
                return
        said = [element.get("alt", ""), element.get("title", "")]
        is_pointer = element.get("href", "").startswith("#") and MARK.fullmatch(said[1])
        is_repeated = tag == "abbr" and said[1] in self.verbatim
        if not is_pointer and not is_repeated:
            self.verbatim += filter(None, said)
        if tag == "pre" or "maths" in classes:
            is_listing = any("language-python" in classes_of(each) for each in element)
            first = "" if is_listing or tag != "pre" else first_line(text)
            self.landmarks.append(("code" if tag == "pre" else "maths", first, first))
            self.verbatim += [] if is_listing else element.itertext()
        elif tag == "code" or "tex" in classes:
            self.verbatim.append(text)
        else:
            self.prose.append(element.text or "")
            for child in element:
                self.read(child)
                self.prose.append(child.tail or "")


def first_line(code: str) -> str:
    return " ".join(code.strip().partition("\n")[0].split())


def shown_by(page: Document, results: Results) -> Shown:
    shown, context = Shown(), Context(page.name, page.language, results, [])
    try:
        shown.read(tree_of(to_html(page.unmarked, context, BARE, keeps_files=True)))
    except GuideError:
        raise
    except Exception as error:  # an extension is anyone's code
        shown.failure = str(error) or repr(error)
    return shown


def shown_in_worker(page: Document, project: Project) -> Shown:
    """Results can't be sent to another process, so each reads its own."""
    return shown_by(page, _results_in_worker(project))


_results_in_worker = cache(Results)


def line_with(text: str, page: Document) -> int:
    """The tree keeps no positions, so the source is searched. It is 0 for text that isn't there."""
    before, found, _ = page.unmarked.partition(text.strip())
    return before.count("\n") + 1 if found else 0


def links_of(page: Document, shown: Shown) -> list[tuple[int, str]]:
    scanned = {unescape(target) for _, target in page.outline.links}
    others = {name for kind, name, _ in shown.landmarks if kind == "link"} - scanned
    return page.outline.links + [(line_with(target, page) or 1, target) for target in others]


def unread_markup(page: Document, shown: Shown) -> Found:
    prose = "\n\0".join(text for text in shown.prose if text.strip())
    for pattern, advice in PATTERNS:
        for found in pattern.finditer(prose):
            # What the source doesn't hold in this form was escaped there, and so is meant.
            if line := line_with(found[0].strip("\0"), page):
                yield line, advice
                return


def disagreements(page: Document, shown: Shown, binding: Binding) -> Found:
    if shown.failure:
        quoted = re.search(r"'(.+?)'", shown.failure)
        line = line_with(quoted[1], page) if quoted else 0
        yield line or 1, f"this page cannot be rendered: {shown.failure}"
    else:
        # The first is the cause, and the rest are its echoes.
        yield from (
            sorted(_landmarks(page, shown))[:1] or sorted(_numerals(page, shown, binding))[:1]
        )


def _scanned(page: Document) -> Iterator[tuple[int, str, str]]:
    yield from ((heading.line, "heading", heading.id) for heading in page.outline.headings)
    yield from ((line, "link", unescape(target)) for line, target in page.outline.links)
    for block in blocks_of(page.text):
        line = block.lines[0].number
        if block.kind == "table":
            yield line, "table", str(len(block.lines) - 1)
        elif block.kind == "fence" and block.language == "math":
            yield line, "maths", ""
        elif block.kind == "fence":
            code = "\n".join(block.inside)
            yield line, "code", "" if block.language == "python" else first_line(code)
        elif block.lines[0].body.count("$$") > 1:
            yield from [(line, "maths", "")] * displayed_in(block.lines[0].body)


def displayed_in(line: str) -> int:
    return sum(part[0].startswith("$$") for part in INLINE.finditer(line))


def _landmarks(page: Document, shown: Shown) -> Found:
    left = Counter((kind, name) for kind, name, _ in shown.landmarks)
    includes = 0  # fences whose first line is in another file
    for line, kind, name in _scanned(page):
        left[kind, name] -= 1
        if kind == "code" and name.startswith("--8<--"):
            includes += 1
        elif left[kind, name] < 0:
            yield line, DISAGREEMENTS[kind][0]
    for kind, name, text in shown.landmarks:
        if left[kind, name] > 0 and DISAGREEMENTS[kind][1]:
            line = line_with(text.removeprefix(f"{page.name.lesson}. "), page)
            if line or kind != "code" or not includes:
                yield line or 1, DISAGREEMENTS[kind][1]


def _numerals(page: Document, shown: Shown, binding: Binding) -> Found:
    left = Counter(DIGITS.findall(" ".join(shown.prose + shown.verbatim)))
    left[str(page.name.lesson)] -= 1  # which the title is given
    body = len("\n".join(page.text.split("\n")[: page.front.length]))
    bound: dict[str, list[int]] = {}
    for numeral, kind in binding.numerals:
        for digits in DIGITS.findall(numeral.digits) if numeral.start >= body else ():
            left[digits] -= 1
            bound.setdefault(digits, []).extend([numeral.start] * (kind != "name"))
    for digits in (digits for digits in -left if bound.get(digits)):
        lines = sorted({line_at(page.text, start) for start in bound[digits]})
        yield (
            next((line for line in lines if "{" in page.lines[line - 1]), lines[0]),
            f"a {digits} would not show, on one of the lines {lines}. An extension may have taken "
            "it for markup. To show a brace, write \\{",
        )
    listed = [line for line, _ in page.outline.regions]
    includes = [at for at, x in enumerate(page.lines, 1) if "--8<--" in x and at not in listed]
    for digits in +left:
        yield (
            includes[0] if includes else line_with(digits, page) or 1,
            f"the page would show a {digits} that nothing checks, from an included file or from "
            "markup that is not read as meant. Write it in the page, with its marker",
        )

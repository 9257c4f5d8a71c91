"""A slide, lesson, lab, question or step that a page mentions by number must be there."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from convnet_guide.source.blocks import LIST_NUMBER
from convnet_guide.source.numerals import REFERENCE
from convnet_guide.source.project import LANGUAGES, Fault, linked_file
from convnet_guide.verify.check.page import CheckedPage

LINK_END = re.compile(r"[^\[\]]*\]\(([^()\s#]*)")
# The others are numbered within a page, by a heading or a list.
THROUGHOUT = ("slide", "lesson", "lab", "question")
OR_BIND = "Mend the number, or bind it if it is a value"


@dataclass(frozen=True)
class Numbered:
    kind: str
    number: int
    line: int


def mentions_in(line: str, at: int) -> Iterator[tuple[Numbered, re.Match[str]]]:
    for found in REFERENCE.finditer(line):
        for number in re.findall(r"\d+", found[0]):
            yield Numbered(found.lastgroup or "", int(number), at), found


def numbered_in(page: CheckedPage) -> Iterator[Numbered]:
    if page.name.lesson:
        yield Numbered("lesson", page.name.lesson, 1)
    for heading in page.outline.headings:
        yield from (Numbered("slide", slide, heading.line) for slide in heading.slides)
        for each, found in mentions_in(heading.title, heading.line):
            is_title = each.kind == "lab" and heading.level == 1
            if not found.start() and (is_title or each.kind not in THROUGHOUT):
                yield each
    for question in page.questions:
        if question.attributes.get("lecture", "").isdigit():
            yield Numbered("question", int(question.attributes["lecture"]), question.first_line)


def numbering_faults(pages: dict[str, CheckedPage]) -> Iterator[Fault]:
    for language in LANGUAGES:
        own = [page for page in pages.values() if page.language == language]
        homes: dict[tuple[str, int], list[str]] = defaultdict(list)
        for page in own:
            for each in numbered_in(page):
                places = homes[each.kind, each.number]
                if places and each.kind in THROUGHOUT:
                    said = f"{each.kind} {each.number} is already in {places[0]}. Renumber one"
                    yield Fault(page.file, each.line, said)
                places.append(page.file)
        # With a page misread, what it numbers can't be told from what is not there.
        if not any(page.misread for page in own):
            yield from (fault for page in own for fault in unresolved(page, homes, pages))


def unresolved(
    page: CheckedPage, homes: dict[tuple[str, int], list[str]], pages: dict[str, CheckedPage]
) -> Iterator[Fault]:
    numerals = page.binding.numerals
    places = [each.start for each, kind in numerals if each.role == "reference" and kind == "name"]
    lines = page.text.split("\n")
    for at in {page.text.count("\n", 0, place) for place in places}:
        for each, found in mentions_in(lines[at], at + 1):
            if lines[at].startswith("<!--", found.end()):
                continue  # a value, after all
            link = LINK_END.match(lines[at], found.end())
            target = linked_file(link[1] if link else "", page.file)
            files = homes.get((each.kind, each.number), [])
            if each.kind == "step" and target in pages:
                files = files + [target] * has_item(pages[target], each.number)
            elif each.kind == "stage":  # Thai has one word for a stage and a step
                files = files + homes.get(("step", each.number), [])
            name = f"{each.kind} {each.number}"
            if each.kind not in THROUGHOUT and target not in files:
                yield Fault(page.file, each.line, f"{target} has no {name}. {OR_BIND}")
            elif not files:
                yield Fault(page.file, each.line, f"the guide has no {name}. {OR_BIND}")
            elif link and target in pages and not leads_to(each.kind, found[0], target, homes):
                yield Fault(page.file, each.line, f"{name} is in {files[0]}, not in {target}")


def leads_to(kind: str, text: str, target: str, homes: dict[tuple[str, int], list[str]]) -> bool:
    """A link over a range may lead to either end of it."""
    return kind not in THROUGHOUT or any(
        target in homes.get((kind, int(number)), []) for number in re.findall(r"\d+", text)
    )


def has_item(page: CheckedPage, number: int) -> bool:
    items = (LIST_NUMBER.match(line.lstrip(" >")) for line in page.text.split("\n"))
    return any(item and int(item[1]) == number for item in items)

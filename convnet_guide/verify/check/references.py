"""What one page says of another: links, anchors, question ids and the glossary."""

import difflib
import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from convnet_guide.source import glossary
from convnet_guide.source.exercises import Exercise
from convnet_guide.source.numerals import values_in
from convnet_guide.source.project import LANGUAGES, Fault, Project, linked_file
from convnet_guide.source.questions import Question
from convnet_guide.verify.check.page import CheckedPage

Pages = dict[str, CheckedPage]
LONGEST_PATH = 255
TASK = re.compile("[qx]-")  # starts the anchor of a question or an exercise
BRACKET = re.compile(r"https?://[^/?#]*[][]")  # in a host's name, where MkDocs would fail on it


def link_fault(target: str, source: str, pages: Pages, project: Project) -> str | None:
    if target.startswith(("https://", "http://", "mailto:", "tel:")):
        return f"the address {target} has a stray bracket" if BRACKET.match(target) else None
    file, anchor = file_of(target, source), target.partition("#")[2]
    if re.match(r"[A-Za-z]+:", target) or len(file) > LONGEST_PATH:
        return f"a link leads to a file of the guide or to an https address, not to {target[:20]}…"
    if file in pages:
        return missing(anchor, pages[file].anchors, pages[file]) if anchor else None
    if not project.has(file):
        return f"the link to {target} is dead: there is no {file}"
    if not file.startswith("docs/") or re.search(r"/\.|^docs/(?:search/.*|[^/]*)\.toml$", file):
        return f"{file} is not part of the site. Link to its address, or put it under docs/assets"
    return None


def heading_fault(heading: str, pages: Pages) -> str | None:
    """For one such as `10-iou-map.md#iou`. Search needs a heading there, and no other anchor."""
    path, _, id = heading.partition("#")
    if not (page := pages.get(f"docs/{LANGUAGES[0]}/{path}")):
        return f"there is no page {path}"
    return missing(id, [each.id for each in page.outline.headings], page)


def missing(anchor: str, anchors: list[str], page: CheckedPage) -> str | None:
    if anchor in anchors or not page.is_whole:
        return None
    alike = [each for each in anchors if bool(TASK.match(each)) == bool(TASK.match(anchor))]
    near = "".join(f" (did you mean #{x}?)" for x in difflib.get_close_matches(anchor, alike, n=1))
    return f"{page.file} has no heading #{anchor}{near}"


def file_of(target: str, source: str) -> str:
    return linked_file(unquote(target.partition("#")[0]), source)


def cause_of(target: str, source: str, project: Project) -> str:
    """A page, or a folder of figures, that has gone kills every link to it in both languages."""
    file = file_of(target, source)
    if len(file) > LONGEST_PATH:
        return ""
    if not file.endswith(".md"):
        file = posixpath.dirname(file)
    return "" if (project.root / file).exists() else file.split("/", 2)[-1]


def link_faults(page: CheckedPage, pages: Pages, project: Project) -> Iterator[Fault]:
    for line, target in page.links:
        if fault := link_fault(target, page.file, pages, project):
            yield Fault(page.file, line, fault, cause_of(target, page.file, project))


def glossary_faults(pages: Pages, project: Project, names: tuple[str, ...]) -> Iterator[Fault]:
    owners: dict[str, str] = {}
    for term in glossary.read_glossary(project):
        source, faults = f"docs/{LANGUAGES[0]}/glossary.md", []
        if dead := heading_fault(term.taught, pages):
            yield Fault(glossary.FILE, term.line, dead, cause_of(term.taught, source, project))
        if numerals := values_in(" ".join([*term.names, *term.meanings.values()]), "prose", names):
            faults.append(
                f"'{term.english}' holds the numeral {numerals[0]}. Leave it to the lesson"
            )
        for path in term.not_in:
            if not project.has(f"docs/{LANGUAGES[0]}/{path}"):
                said = f"not_in names {path}, which is no page. Mend or remove it"
                yield Fault(glossary.FILE, term.line, said, cause=path)
        for name in term.names:
            if (owner := owners.setdefault(name.lower(), term.english)) != term.english:
                faults.append(f"'{name}' is already a name of '{owner}'. Keep it in one term")
        yield from (Fault(glossary.FILE, term.line, fault) for fault in faults)


def repeated_questions(pages: list[CheckedPage]) -> Iterator[Fault]:
    """A reader's progress is kept by question id, so an id belongs to one question."""
    first: dict[tuple[str, str], str] = {}
    for page in pages:
        asked: list[Question | Exercise] = [*page.questions, *page.exercises]
        for question in asked:
            place = f"{page.file}:{question.first_line}"
            if (earlier := first.setdefault((page.language, question.id), place)) != place:
                message = f"the question id '{question.id}' is taken by {earlier}. Choose another"
                yield Fault(page.file, question.first_line, message, cause=question.id)

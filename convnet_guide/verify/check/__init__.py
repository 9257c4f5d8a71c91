"""Everything that `make check` finds. It reads pages and results, and runs no snippet."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import lru_cache

from convnet_guide.source.config import markdown_extensions
from convnet_guide.source.document import read_document
from convnet_guide.source.project import LANGUAGES, Fault, Project, collecting
from convnet_guide.source.results import Results
from convnet_guide.source.script import place_of
from convnet_guide.source.settings import cited_entries, exam_length, known_cards, names_of
from convnet_guide.verify.check.anchors import feedback_faults, released_faults, search_faults
from convnet_guide.verify.check.interface import interface_faults
from convnet_guide.verify.check.layout import layout_faults
from convnet_guide.verify.check.numbering import numbering_faults
from convnet_guide.verify.check.page import CheckedPage, checked_page, page_faults
from convnet_guide.verify.check.parity import parity_faults
from convnet_guide.verify.check.references import (
    Pages,
    glossary_faults,
    link_faults,
    repeated_questions,
)
from convnet_guide.verify.check.rendering import shown_in_worker
from convnet_guide.verify.check.scripts import orphans, script_faults

MOST_FILES = 4


def check(
    project: Project,
    only: list[str] | None = None,
    results: Results | None = None,
    pool: Executor | None = None,
) -> tuple[list[Fault], list[CheckedPage]]:
    """The faults of every page, or of those named, and the pages as they were read.

    With a `pool`, its processes render the pages while this one binds them.
    """
    results = results or Results(project)
    if faults := _settings_faults(results):
        return [*faults], []
    pages, faults = _read_pages(results, pool)
    with collecting(faults):
        faults += [] if faults else layout_faults(results)
    if faults:  # with a page out of place, most others would be its echoes
        return sorted(set(faults)), list(pages.values())
    with collecting(faults):
        faults += glossary_faults(pages, project, results.names)
    with collecting(faults):
        for faults_of in (search_faults, feedback_faults, released_faults):
            faults += faults_of(pages, project)
    faults += _faults_in(pages, results)
    if only:
        chosen = project.pages(only)
        files = {f for name in chosen for f in (place_of(name), *map(name.file, LANGUAGES))}
        faults = [fault for fault in faults if fault.file.startswith(tuple(files))]
    return _one_for_each_cause(sorted(set(faults))), list(pages.values())


@lru_cache(maxsize=1)  # live reload keeps its results while only pages are saved
def _settings_faults(results: Results) -> list[Fault]:
    """Many pages depend on these files, so their faults are told alone."""
    faults: list[Fault] = []
    with collecting(faults):
        for read in (markdown_extensions, names_of, exam_length, cited_entries, known_cards):
            read(results.project)
        faults += interface_faults(results.project, results.names)
    return faults


def _read_pages(results: Results, pool: Executor | None) -> tuple[Pages, list[Fault]]:
    project, documents, pages = results.project, [], {}
    faults: list[Fault] = []
    for name in results.pages.values():
        for language in project.languages_of(name):
            with collecting(faults):
                documents.append(read_document(project, name, language))
    renderings = [
        pool.submit(shown_in_worker, each, project) if pool else None for each in documents
    ]
    for document, rendering in zip(documents, renderings, strict=True):
        with collecting(faults):
            pages[document.file] = checked_page(document, results, rendering)
    return pages, faults


def _one_for_each_cause(faults: list[Fault]) -> list[Fault]:
    alike: dict[object, list[Fault]] = {}
    for fault in faults:
        alike.setdefault(fault.cause or fault, []).append(fault)
    told = []
    for first, *others in alike.values():
        files = list(dict.fromkeys(fault.file for fault in others))
        where = ", ".join(files[:MOST_FILES] + ["…"] * (len(files) > MOST_FILES))
        more = f" (and {len(others)} more like it, in {where})" if others else ""
        told.append(Fault(first.file, first.line, first.message + more))
    return told


def _faults_in(pages: Pages, results: Results) -> Iterator[Fault]:
    yield from orphans(results)
    yield from numbering_faults(pages)
    repeated = list(repeated_questions(list(pages.values())))
    used = {(key, name) for page in pages.values() for key, name in page.uses}
    for name in results.pages.values():
        pair = [pages[file] for file in map(name.file, LANGUAGES) if file in pages]
        if reason := results.why_stale(name):
            # Until the script is run, what its pages lack can't be told from what it will record.
            yield Fault(place_of(name), 1, f"{reason}. Run `make sync`", cause=reason)
            continue
        # A question with another's id is bound to the other's values.
        own = [fault for fault in repeated if fault.file in map(name.file, LANGUAGES)]
        own = own or [fault for page in pair for fault in page_faults(page, results)]
        yield from own
        for page in (page for page in pair if not page.misread):
            yield from link_faults(page, pages, results.project)
        # One slip should give one line, not also its echoes in the other language and the script.
        if len(pair) == len(LANGUAGES) and not own:
            yield from parity_faults(*pair) or script_faults(name, results, used)

"""The faults that one page can have by itself."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from pathlib import PurePosixPath

from convnet_guide.source.blocks import blocks_of
from convnet_guide.source.document import Document
from convnet_guide.source.listings import INCLUDE
from convnet_guide.source.outline import solve_key
from convnet_guide.source.project import Fault
from convnet_guide.source.questions import FRESH, PROGRAMS
from convnet_guide.source.results import Results
from convnet_guide.source.script import place_of
from convnet_guide.source.tex import tex_fault
from convnet_guide.verify.binding import bind
from convnet_guide.verify.binding.state import Binding
from convnet_guide.verify.check.key_formulas import typed_key_formulas
from convnet_guide.verify.check.markup import markup_faults
from convnet_guide.verify.check.questions import exercise_faults, question_faults
from convnet_guide.verify.check.rendering import (
    Shown,
    disagreements,
    links_of,
    shown_by,
    unread_markup,
)


@dataclass(frozen=True, eq=False)
class CheckedPage(Document):
    binding: Binding
    shown: Shown
    misread: list[tuple[int, str]]
    """Markup that the guide would not read as it was meant. It hides the page's other faults."""

    @cached_property
    def links(self) -> list[tuple[int, str]]:
        return links_of(self, self.shown)

    @property
    def is_whole(self) -> bool:
        """If not, an anchor that it lacks may only be the echo of another fault."""
        return not self.misread and all(heading.id for heading in self.outline.headings)

    @cached_property
    def anchors(self) -> list[str]:
        named = [f"q-{q.id}" for q in self.questions] + [f"x-{x.id}" for x in self.exercises]
        return [*(h.id for h in self.outline.headings), *named, *filter(None, self.shown.ids)]

    @property
    def uses(self) -> list[tuple[str, str]]:
        """The page key and the name of every result, listing and figure that it shows."""
        own = [region for _, region in self.outline.regions]
        own += [solve_key(name) for _, name in self.outline.named("solve")]
        own += [solve_key(question.id) for question in self.questions]
        own += [question.data_key for question in self.questions]
        own += [PROGRAMS] if any(question.kind == "open" for question in self.questions) else []
        own += [name for _, name in self.outline.named("app")]
        own += [exercise.id for exercise in self.exercises]
        figures = [PurePosixPath(target) for _, target in self.outline.figures]
        return [
            *((key, name) for _, key, name in self.binding.used),
            *((self.name.key, name) for name in own),
            *((each.example or self.name.key, each.key) for each in self.outline.interactives),
            *((figure.parent.name, figure.stem) for figure in figures),
        ]


@lru_cache(maxsize=256)  # so that live reload checks only the page that was saved
def checked_page(
    document: Document, results: Results, rendering: Future[Shown] | None = None
) -> CheckedPage:
    """The page is rendered here, unless another process is already `rendering` it."""
    key = document.name.key
    binding = bind(document.text, key, results.entries, results.names)
    shown = rendering.result() if rendering else shown_by(document, results)
    misread = markup_faults(document, results.entries(key)) or [*unread_markup(document, shown)]
    parsed = {field.name: getattr(document, field.name) for field in fields(document)}
    return CheckedPage(**parsed, binding=binding, shown=shown, misread=misread)


@lru_cache(maxsize=256)
def page_faults(page: CheckedPage, results: Results) -> list[Fault]:
    if page.misread:
        return [Fault(page.file, *fault) for fault in page.misread]
    findings = page.binding.findings
    faults = [Fault(page.file, each.line, each.message, each.cause) for each in findings]
    # A choice whose marker is wrong has no value either, and that needs no second line.
    told = {each.line for each in findings if not each.edits}
    faults += [Fault(page.file, *fault) for fault in _faults(page, results) if fault[0] not in told]
    faults += _listing_faults(page, results)
    return faults or [Fault(page.file, *x) for x in disagreements(page, page.shown, page.binding)]


def _faults(page: CheckedPage, results: Results) -> Iterator[tuple[int, str]]:
    entries = results.entries(page.name.key)
    if page.front.fault:
        yield page.front.fault
    ids = Counter(heading.id for heading in page.outline.headings)
    for heading in page.outline.headings:
        if not heading.id:
            yield heading.line, "this heading needs an id, the same in both languages: {#like-this}"
        elif ids[heading.id] > 1:
            yield heading.line, f"two headings have the id '{heading.id}'. Rename one"
    for line, tex in page.outline.maths:
        if fault := tex_fault(tex):
            yield line, f"this TeX cannot be typeset: {fault}"
    for each in page.outline.interactives:
        if "data" not in results.entries(each.example or page.name.key).get(each.key, {}):
            recorder = each.example or "its script"
            yield (
                each.line,
                f"this {each.kind} opens on '{each.key}', which {recorder} doesn't record",
            )
    for line, name in page.outline.named("solve"):
        if "data" not in entries.get(solve_key(name), {}):
            yield line, f"this links to '{solve_key(name)}', which its script doesn't record"
    for line, kind in page.outline.named("drill"):
        recorded = (key for page_key in results.pages for key in results.entries(page_key))
        if not any(key.startswith(f"{FRESH}{kind}.") for key in recorded):
            yield line, f"there is no drill '{FRESH}{kind}'. Name one from a page of practice"
    linked = {target for _, target in page.links}
    for line, key, name in page.binding.used:
        source = results.entries(key)[name].get("source", "")
        if source.startswith("http") and key in ("cited", page.name.key) and source not in linked:
            yield line, f"'{name}' is quoted, so link to its source on this page: {source}"
    yield from typed_key_formulas(page)
    for exercise in page.exercises:
        yield from exercise_faults(exercise, entries)
    for question in page.questions:
        yield from question_faults(question, entries)


def _listing_faults(page: CheckedPage, results: Results) -> Iterator[Fault]:
    found = results.script(page.name)
    script = found.include if found else f"{place_of(page.name)}.py".removeprefix("snippets/")
    for fence in (block for block in blocks_of(page.text) if block.language == "python"):
        line = fence.lines[0].number + 1
        include = INCLUDE.fullmatch("\n".join(fence.inside).strip())
        if not include or include[1] != script:
            said = f'listings come from the page\'s script: write --8<-- "{script}:region" alone'
            yield Fault(page.file, line, said, cause=include[1] if include else "")
        elif "listing" not in results.entries(page.name.key).get(include[2], {}):
            edges = f"# --8<-- [start:{include[2]}] and [end:{include[2]}]"
            yield Fault(
                page.file, line, f"{script} has no region '{include[2]}'. Mark it with {edges}"
            )

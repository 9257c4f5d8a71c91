"""The faults that one page can have by itself."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from convnet_guide.render.maths import tex_fault
from convnet_guide.source.listings import INCLUDE
from convnet_guide.source.outline import Outline, outline_of
from convnet_guide.source.project import Fault, GuideError, PageName
from convnet_guide.source.questions import Question, faults_of, questions_in
from convnet_guide.source.results import Results
from convnet_guide.source.script import place_of
from convnet_guide.verify.binding import Binding, bind

# Thai read as cp874 or as a Western code page, and then saved as UTF-8.
GARBLED = re.compile(r"(?:เ[ธน][^เ]?){5}|(?:à[¸¹].?){2}|[À-ÿ¡-¿]{6}|\ufffd")
DESCRIPTION = re.compile(r"---\n(?:.+\n)*?description: \S")


@dataclass(frozen=True)
class CheckedPage:
    name: PageName
    language: str
    text: str
    outline: Outline
    binding: Binding
    questions: list[Question]

    @property
    def file(self) -> str:
        return self.name.file(self.language)

    @property
    def uses(self) -> list[tuple[str, str]]:
        """The page key and the name of every result, listing and figure that it shows."""
        own = [region for _, region in self.outline.regions]
        own += [f"{name}-explorer" for _, name in self.outline.explorers]
        figures = [PurePosixPath(target) for _, target in self.outline.figures]
        return [
            *((key, name) for _, key, name in self.binding.used),
            *((self.name.key, name) for name in own),
            *((figure.parent.name, figure.stem) for figure in figures),
        ]


def refuse_garbled(text: str, file: str) -> None:
    if garbled := GARBLED.search(text):
        line = text.count("\n", 0, garbled.start()) + 1
        advice = "it was opened in the wrong encoding. Restore it from git, and open it as UTF-8"
        raise GuideError(Fault(file, line, f"the Thai is garbled ({garbled[0]!r}): {advice}"))


def read_page(name: PageName, language: str, results: Results) -> CheckedPage:
    text = results.project.read(name.file(language))
    refuse_garbled(text, name.file(language))
    binding = bind(text, name.key, results.entries)
    return CheckedPage(name, language, text, outline_of(text), binding, questions_in(text))


def page_faults(page: CheckedPage, results: Results) -> Iterator[Fault]:
    for line, message in _faults(page, results):
        yield Fault(page.file, line, message)


def _faults(page: CheckedPage, results: Results) -> Iterator[tuple[int, str]]:
    entries = results.entries(page.name.key)
    yield from ((finding.line, finding.message) for finding in page.binding.findings)
    if not DESCRIPTION.match(page.text):
        yield 1, "the page needs a `description:` between two --- lines at its top"
    ids = Counter(heading.id for heading in page.outline.headings)
    for heading in page.outline.headings:
        if not heading.id:
            yield heading.line, "this heading needs an id, the same in both languages: {#like-this}"
        elif ids[heading.id] > 1:
            yield heading.line, f"two headings have the id '{heading.id}'. Rename one"
    for line, tex in page.outline.maths:
        if fault := tex_fault(tex):
            yield line, f"this TeX cannot be typeset: {fault}"
    found = results.script(page.name)
    script = found.include if found else f"{place_of(page.name)}.py".removeprefix("snippets/")
    for line, text in page.outline.listings:
        include = INCLUDE.fullmatch(text)
        if not include or include[1] != script:
            yield line, f'listings come from the page\'s script: write --8<-- "{script}:region"'
        elif "listing" not in entries.get(include[2], {}):
            edges = f"# --8<-- [start:{include[2]}] and [end:{include[2]}]"
            yield line, f"{script} has no region '{include[2]}'. Mark it with {edges}"
    for line, name in page.outline.explorers:
        if "data" not in entries.get(f"{name}-explorer", {}):
            yield line, f"this explorer opens on '{name}-explorer', which {script} doesn't record"
    for question in page.questions:
        yield from faults_of(question, entries)

"""A page in one language, parsed once for everything that reads it."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import inf

from convnet_guide.source.blocks import FOOTNOTE, without_markers
from convnet_guide.source.exercises import Exercise, exercises_in
from convnet_guide.source.front_matter import FrontMatter, front_matter_of
from convnet_guide.source.outline import Outline, outline_of, sections_of, with_links_in_place
from convnet_guide.source.project import Fault, GuideError, PageName, Project, line_at
from convnet_guide.source.questions import Question, questions_in

# Thai read as cp874 or as a Western code page, and then saved as UTF-8.
GARBLED = re.compile(r"(?=[เ¡-ÿ\ufffd])(?:(?:เ[ธน][^เ]?){5}|(?:à[¸¹].?){2}|[À-ÿ¡-¿]{6}|\ufffd)")


@dataclass(frozen=True, eq=False)
class Document:
    name: PageName
    language: str
    text: str
    front: FrontMatter
    outline: Outline
    questions: list[Question]
    exercises: list[Exercise]

    @property
    def file(self) -> str:
        return self.name.file(self.language)

    @property
    def title(self) -> str:
        return next((heading.title for heading in self.outline.headings), self.name.path)

    @cached_property
    def highlighted(self) -> list[str]:
        """The points that the lecturer highlighted."""
        lines = sections_of(self.text).get("highlighted", "").splitlines()
        return [self.excerpt(line[2:]) for line in lines if line.startswith("- ")]

    @cached_property
    def lines(self) -> list[str]:
        """Line 1 is at 0. The front matter's are left blank."""
        return self.body.split("\n")

    @property
    def body(self) -> str:
        return self._without_front(self.text)

    @cached_property
    def unmarked(self) -> str:
        """The body without its markers."""
        return self._without_front(without_markers(self.text))

    def _without_front(self, text: str) -> str:
        return "\n" * self.front.length + text.split("\n", self.front.length)[-1]

    def is_in_question(self, line: int) -> bool:
        return any(each.first_line <= line <= each.last_line for each in self.questions)

    def excerpt(self, markdown: str) -> str:
        """A piece of this page for use on another, which has none of its footnotes or links."""
        return FOOTNOTE.sub("", with_links_in_place(markdown, self.outline.addresses))


def read_document(project: Project, name: PageName, language: str) -> Document:
    return parse_document(name, language, project.read(name.file(language)))


@lru_cache(maxsize=256)
def parse_document(name: PageName, language: str, text: str) -> Document:
    refuse_garbled(text, name.file(language))
    parts = front_matter_of(text), outline_of(text), questions_in(text), exercises_in(text)
    return Document(name, language, text, *parts)


def refuse_garbled(text: str, file: str) -> None:
    if garbled := GARBLED.search(text):
        line = line_at(text, garbled.start())
        advice = "it was opened in the wrong encoding. Restore it from git, and open it as UTF-8"
        raise GuideError(Fault(file, line, f"the Thai is garbled ({garbled[0]!r}): {advice}"))


def question_kinds(document: Document) -> dict[str, list[str]]:
    """Which of a page's questions go beyond the lecture, are written, or are quickest."""
    fold = next((each.line for each in document.outline.headings if each.id == "deeper"), inf)
    questions = document.questions
    deeper = [q for q in questions if q.attributes.get("scope") == "deeper" or q.first_line > fold]
    choices = [q for q in questions if q.kind == "choice" and q not in deeper]
    without_sums = [q for q in choices if not any("<!--" in line for line in q.prompt)]
    return {
        "deeper": [q.id for q in deeper],
        "written": [q.id for q in questions if q.form == "write"],
        "choices": [q.id for q in without_sums or choices],
    }

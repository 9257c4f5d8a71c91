"""Read the questions in a page's Markdown."""

import re
from dataclasses import dataclass, field

from convnet_guide.source.blocks import CHOICE, QUESTION, lines_of
from convnet_guide.source.forms import USUAL_FORMS
from convnet_guide.source.listings import INCLUDE
from convnet_guide.source.results import Entry

ATTRIBUTE = re.compile(r'data-([a-z]+)="([^"]*)"')
CHOICE_NAME = re.compile(r"<!-- ?\.([\w.-]+)(?:\[[\d:]+\])? ?-->[^<]*$")
DIV = re.compile(r"<div\b")
DEFAULT_PLACES = 2
FRESH = "problem-"  # starts the id of each kind of fresh problem
PROGRAMS = "programs"  # the result that a page's fresh problems about code are set on


@dataclass
class Choice:
    line: int
    name: str
    is_ticked: bool
    text: str
    feedback: list[str] = field(default_factory=list)


@dataclass
class Question:
    first_line: int
    attributes: dict[str, str]
    last_line: int = 0
    prompt: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    answer: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.attributes["question"]

    @property
    def kind(self) -> str:
        return self.attributes.get("kind", "choice")

    @property
    def form(self) -> str:
        return self.attributes.get("form") or USUAL_FORMS.get(self.kind, "")

    @property
    def data_key(self) -> str:
        """The result, if there is one, that its form's script reads from `data-given`."""
        return f"{self.id}.data"

    @property
    def listing(self) -> str:
        """The region that its prompt shows, if any."""
        found = INCLUDE.search("\n".join(self.prompt))
        return found[2] if found else ""

    def value(self, choice: Choice, entries: dict[str, Entry]) -> Entry:
        return entries.get(f"{self.id}.{choice.name}", {})


def questions_in(text: str) -> list[Question]:
    questions: list[Question] = []
    current: Question | None = None
    depth = 0
    for line in lines_of(text):
        whole = line.prefix + line.body
        depth += len(DIV.findall(whole)) - whole.count("</div>")
        if opening := QUESTION.match(whole):
            depth = 1
            current = Question(
                line.number, dict(ATTRIBUTE.findall(whole)) | {"question": opening[1]}
            )
            questions.append(current)
        elif not current:
            continue
        elif whole == "</div>" and depth < 1:
            current.last_line, current = line.number, None
        elif current.answer or whole.startswith("<details"):
            current.answer.append(whole)
        elif tick := CHOICE.match(whole):
            name = CHOICE_NAME.search(whole)
            choice = Choice(
                line.number, name[1] if name else "", tick[1] != " ", whole[tick.end() :]
            )
            current.choices.append(choice)
        elif not current.choices:
            current.prompt.append(whole)
        elif line.body:
            current.choices[-1].feedback.append(line.body)
    return questions

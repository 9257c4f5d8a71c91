"""A page as a chapter: its questions and exercises are numbered, and their answers set apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from convnet_guide.markdown.code import with_light_code
from convnet_guide.markdown.context import Context
from convnet_guide.markdown.converter import to_html
from convnet_guide.markdown.elements import whole_elements
from convnet_guide.markdown.exercises import task_of
from convnet_guide.markdown.extension import Target
from convnet_guide.markdown.gathered import gathered
from convnet_guide.markdown.inserts import Insert, blocks, fence, inline, raw
from convnet_guide.markdown.listings import plain_listings
from convnet_guide.markdown.pages import RenderedHeading, headings_of
from convnet_guide.markdown.questions import question_text_of, with_gaps
from convnet_guide.source.exercises import Exercise
from convnet_guide.source.questions import Question

FOLD = re.compile(r"(?s)<details.*?</summary>(.*)</details>")


@dataclass(frozen=True)
class Chapter:
    address: str
    headings: list[RenderedHeading]
    html: str
    answers: str


@dataclass(frozen=True)
class Task:
    """A question or an exercise, in Markdown."""

    anchor: str
    kind: str
    asked: str
    answer: str
    origin: str = ""


def page_number(anchor: str) -> str:
    """Room for the number of the page that an anchor falls on, which only printing can tell."""
    return f'<a class="page" href="#{anchor}"></a>'


def chapter(context: Context) -> Chapter:
    parts = (tasks, plain_listings, gathered)
    target = Target(parts, (with_light_code, with_gaps), has_tabs=False)
    html = to_html(context.document.body, context, target)
    answers = [answer for _, answer in whole_elements(html, "div", 'class="answer"')]
    for answer in answers:
        html = html.replace(answer, "")
    return Chapter(context.address, headings_of(html), html, "".join(answers))


def tasks(context: Context) -> Iterator[Insert]:
    """Each with its answer beneath it, from where `chapter` takes it."""
    document, words = context.document, context.words("downloads")
    set_here: list[Question | Exercise] = [*document.questions, *document.exercises]
    for count, each in enumerate(sorted(set_here, key=lambda each: each.first_line), 1):
        task = question(each, context) if isinstance(each, Question) else exercise(each, context)
        label = f"<b>{task.kind} {f'{context.page.lesson}.' * bool(context.page.lesson)}{count}</b>"
        onward = words["book_answer_page"].format(page=page_number(f"answer-{task.anchor}"))
        back = words["book_question_page"].format(page=page_number(task.anchor))
        both = blocks(
            raw(f'<div class="question" id="{task.anchor}">'),
            raw(f'<p class="tag">{label} {task.origin}<span class="turn">{onward}</span></p>'),
            task.asked,
            raw(f'</div><div class="answer" id="answer-{task.anchor}">'),
            raw(f'<p class="tag">{label}<span class="turn">{back}</span></p>'),
            task.answer,
            raw("</div>"),
        )
        yield Insert(each.first_line, each.last_line, both)


def question(source: Question, context: Context) -> Task:
    tag, asked, choices, right, answer = question_text_of(source, context)
    answer, words = FOLD.sub(r"\1", answer), context.words("site")
    if source.kind == "choice":
        items = (inline("li", choice.text) for choice in choices)
        asked = blocks(asked, raw('<ol type="A">'), *items, raw("</ol>"))
        letters = ", ".join(ascii_uppercase[choices.index(choice)] for choice in right)
        answer = answer.replace(f"**{words['answer']}**", f"**{words['answer']} {letters}.**", 1)
    origin = tag if "lecture" in source.attributes else ""
    return Task(f"q-{source.id}", words["question"], asked, answer, origin)


def exercise(source: Exercise, context: Context) -> Task:
    answer = blocks(
        "\n".join(f"- {hint}" for hint in source.hints),
        fence(context.entries[source.id]["data"]["solution"], "python"),
        source.solution,
    )
    kind = context.words("downloads")["book_exercise"]
    asked = blocks(f"**{source.title}**", task_of(source, context))
    return Task(f"x-{source.id}", kind, asked, answer)

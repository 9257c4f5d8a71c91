"""All that a paper can be set from: problems in parts, drills, and the lessons' own questions."""

from collections.abc import Iterator
from typing import Any

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.problems import all_problems, drills_of, printed_problems, stamp_of
from convnet_guide.outputs.syllabus import place_taught
from convnet_guide.source.document import Document, question_kinds
from convnet_guide.source.forms import FORMS
from convnet_guide.source.project import LANGUAGES
from convnet_guide.source.questions import Question
from convnet_guide.source.settings import exam_length


def stock_files(context: Context) -> dict[str, Any]:
    """By their addresses. They hold no words, so they come with the first language."""
    exam = context.results.entries("exam").get("exam")
    if context.language != LANGUAGES[0] or not exam:
        return {}
    singles = [*drill_entries(context), *question_entries(context)]
    used = {"calculate", *(single["form"] for single in singles)}
    forms = {name: form._asdict() for name, form in FORMS.items() if name in used}
    return {
        "assets/exam/stock.json": {"families": exam["data"], "singles": singles, "forms": forms},
        "assets/exam/length.json": exam_length(context.project),
    }


def entry(question: Question, document: Document, lesson: int | None) -> dict[str, Any]:
    is_deeper = question.id in question_kinds(document)["deeper"]
    return {"id": question.id, "form": question.form, "lesson": lesson, "isDeeper": is_deeper}


def drill_entries(context: Context) -> Iterator[dict[str, Any]]:
    for document, drill in drills_of(context).values():
        printed = printed_problems(context.results.entries(document.name.key)).get(drill.id)
        if printed and (place := place_taught(drill, document, context)):
            yield entry(drill, document, place[0].lesson) | {
                "stamps": [stamp_of(problem, drill) for problem in all_problems(printed)],
                "hasPicture": "picture" in drill.attributes,
            }


def question_entries(context: Context) -> Iterator[dict[str, Any]]:
    """A lesson's own sums are left out, since a reader may remember their answers."""
    for document in context.lessons:
        entries = context.results.entries(document.name.key)
        for question in document.questions:
            if "numbers" not in entries.get(f"{question.id}.right", {}):
                yield entry(question, document, document.name.lesson)

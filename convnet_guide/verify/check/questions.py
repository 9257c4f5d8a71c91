"""What can be wrong with a question or an exercise."""

import re
from collections.abc import Iterator

from convnet_guide.source.exercises import Exercise
from convnet_guide.source.forms import FORMS
from convnet_guide.source.questions import Choice, Question
from convnet_guide.source.results import Entry

# What each `data-…` on a question may hold, and that in words.
SETTINGS = {
    "question": (r"[a-z][a-z\d-]*", "an id of a-z, digits and hyphens"),
    "kind": ("choice|number|shape|blanks|open", "choice, number, shape, blanks or open"),
    "form": ("|".join(FORMS), f"one of {', '.join(FORMS)}"),
    "picture": ("boxes|curve|graph", "boxes, curve or graph"),
    "places": ("[0-6]", "the number of decimals wanted, from 0 to 6"),
    "unit": ("ms|s|min|h|fps", "the answer's unit: ms, s, min, h or fps"),
    "lecture": (r"\d+", "the number of the lecture's question"),
    "scope": ("deeper", "deeper, or leave it out"),
}
LINK = re.compile(r"\]\([^()\s]*#[\w-]+\)")
POINT = re.compile(r"\d+\. ")


def opening_faults(question: Question) -> Iterator[str]:
    for name, value in question.attributes.items():
        if name not in SETTINGS:
            yield f"a question has no data-{name}. Use data-{', data-'.join(SETTINGS)}"
        elif not re.fullmatch(SETTINGS[name][0], value):
            yield f"data-{name} cannot be '{value}'. Give it {SETTINGS[name][1]}"


def written_faults(question: Question) -> Iterator[str]:
    """The numbered list in its answer is what a reader ticks, and the bullets are its slips."""
    worth = FORMS["write"].worth
    points = [line for line in question.answer if POINT.match(line)]
    slips = [line for line in question.answer if line.startswith("- ")]
    if question.kind != "open" or question.choices:
        yield 'a written question has data-kind="open", and no choices'
    if len(points) != worth:
        yield f"list {worth} marking points in this answer, numbered 1. to {worth}., one for a mark"
    if not slips or not all(LINK.search(slip) for slip in slips):
        yield "list this answer's slips as bullets, each with a link to the heading to reread"


def question_faults(question: Question, entries: dict[str, Entry]) -> Iterator[tuple[int, str]]:
    line = question.first_line
    if not question.last_line:
        yield line, "this question is never closed. End it with </div>"
        return
    if "</details>" not in question.answer or not any("<summary>" in x for x in question.answer):
        yield line, "this question needs a worked answer in <details markdown>, with a <summary>"
    if question.form == "write":
        yield from ((line, fault) for fault in written_faults(question))
    if question.kind == "open":  # its form knows the answers
        if not question.form:
            yield line, f"an open question needs a data-form: one of {', '.join(FORMS)}"
        return
    if not any(choice.is_ticked or choice.name == "right" for choice in question.choices):
        yield line, "this question has no right answer. Add one as `- [x] …<!--.right-->`"
    seen: dict[str, Choice] = {}
    for choice in question.choices:
        value = question.value(choice, entries)
        is_right = "between" in value if question.kind == "blanks" else choice.name == "right"
        shown = str(value.get("numbers") or value.get("code") or choice.name)
        if not choice.name:
            yield choice.line, "this choice has no name. End it with a marker such as <!--.right-->"
        elif choice.is_ticked != is_right:
            which = "is a right answer, but isn't" if is_right else "is a wrong answer, but is"
            yield choice.line, f"'{choice.name}' {which} ticked. Move the tick"
        elif question.kind != "choice" and not value:
            key = f"{question.id}.{choice.name}"
            yield choice.line, f"a typed answer needs a recorded value '{key}'"
        elif question.kind == "number" and len(value.get("numbers", [])) != 1:
            yield choice.line, "a number question takes one number for each answer. Use `shape`"
        elif question.kind != "blanks" and seen.setdefault(shown, choice) is not choice:
            yield choice.line, f"'{choice.name}' is the same answer as '{seen[shown].name}'"
        elif choice.name != "right" and not LINK.search(" ".join(choice.feedback)):
            verb = "end this choice's feedback" if choice.feedback else "add feedback here,"
            yield choice.line, f"{verb} with a link to the heading to reread, as in [this](#its-id)"
        elif "between" in value:
            context = value["code"].join(value["between"])
            listing = entries.get(question.listing, {}).get("listing", "")
            if listing.count(context) != 1:
                yield choice.line, f"`{context}` must occur exactly once in the question's listing"


def exercise_faults(exercise: Exercise, entries: dict[str, Entry]) -> Iterator[tuple[int, str]]:
    line, recorded = exercise.first_line, entries.get(exercise.id, {}).get("data")
    if not exercise.last_line:
        yield line, "this exercise is never closed. End it with </details>"
        return
    if not isinstance(recorded, dict) or "starter" not in recorded:
        yield line, f"the page's exercises.py has no exercise '{exercise.id}'. Add it and sync"
        return
    if not (exercise.title and exercise.hints and exercise.solution):
        yield line, "an exercise needs a <summary>, a `- hint: …` and a `- solution: …`"
    for stray in exercise.strays:
        yield stray, "keep each `- hint: …`, `- slip NAME: …` and `- solution: …` on one line"
    for slip in recorded["slips"]:
        if slip not in exercise.slips:
            yield line, f"the slip '{slip}' has no message. Add `- slip {slip}: …`"
    for slip, (slip_line, text) in exercise.slips.items():
        if slip not in recorded["slips"]:
            yield slip_line, f"'{slip}' is none of this exercise's slips: {recorded['slips']}"
        elif not LINK.search(text):
            yield slip_line, "end this slip with a link to the heading to reread"

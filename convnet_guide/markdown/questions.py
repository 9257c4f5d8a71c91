"""A question that reads with scripts off, and that a script can mark."""

import json
import random
import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.elements import whole_elements
from convnet_guide.markdown.explorers import compact, solve_link
from convnet_guide.markdown.inserts import Insert, blocks, fence, inline, raw, with_inserts
from convnet_guide.source.blocks import blocks_of
from convnet_guide.source.equivalents import equivalents, gap_of, unimported
from convnet_guide.source.questions import DEFAULT_PLACES, Choice, Question
from convnet_guide.source.results import Entry

# Stands in a listing while it is highlighted, where it reads as one more name.
GAP = re.compile(r"_GAP(\d+)_")


class QuestionText(NamedTuple):
    """A question as a reader is asked it, in Markdown."""

    tag: str
    prompt: str
    choices: list[Choice]
    right: list[Choice]
    answer: str


def question_text_of(question: Question, context: Context) -> QuestionText:
    words = context.words("site")
    tag = words["written_question" if question.form == "write" else "question"]
    if lecture := question.attributes.get("lecture"):
        tag = words["lecture_question"].format(number=lecture)
    prompt, choices = "\n".join(question.prompt), list(question.choices)
    right = [choice for choice in choices if choice.is_ticked]
    if question.kind == "blanks":
        prompt, right = cut_gaps(question, context)
        key = "\n".join(f"{number}. {choice.text}" for number, choice in enumerate(right, 1))
    else:
        key = f"**{words['answer']}** {' '.join(x.text for x in right)}" if right else ""
    if question.kind == "choice":
        random.Random(question.id).shuffle(choices)
    answer = "\n".join(question.answer).replace("</summary>", f"</summary>\n\n{key}\n\n", 1)
    return QuestionText(tag, prompt, choices, right, answer)


def questions(context: Context) -> Iterator[Insert]:
    for question in (each for each in context.document.questions if each.last_line):
        yield Insert(question.first_line, question.last_line, question_markdown(question, context))


def questions_of(html: str) -> dict[str, str]:
    found = whole_elements(html, "div", 'class="question" id="q-([^"]*)"')
    return {opening[1]: whole for opening, whole in found}


def with_gaps(html: str, _: Context) -> str:
    return GAP.sub(r'<span class="gap" data-gap="\1">\1</span>', html)


def question_markdown(question: Question, context: Context) -> str:
    tag, prompt, choices, right, answer = question_text_of(question, context)
    attributes = question.attributes | {"kind": question.kind, "form": question.form}
    attributes["page"] = context.page.path[:-3]
    if given := context.entries.get(question.data_key):
        attributes["given"] = compact(given["data"])
    if question.kind in ("number", "shape") and right:
        attributes["places"] = str(places_wanted(question, right[0], context))
    data = " ".join(f'data-{name}="{escape(value)}"' for name, value in attributes.items())
    if link := solve_link(question.id, context):
        answer = f"\n{raw(link)}\n\n</details>".join(answer.rsplit("</details>", 1))
    return blocks(
        raw(f'<div class="question" id="q-{question.id}" {data}>'),
        raw(f'<p class="question-tag">{tag}</p><div class="prompt">'),
        prompt,
        raw(f'</div><ul class="choices"{"" if question.kind == "choice" else " hidden"}>'),
        *(render_choice(question, choice, right, context) for choice in choices),
        raw("</ul>"),
        answer,
        raw("</div>"),
    )


def render_choice(question: Question, choice: Choice, right: list[Choice], context: Context) -> str:
    value = question.value(choice, context.entries)
    data: dict[str, object] = {"choice": choice.name}
    if question.kind == "blanks":
        blank = choice.name.split(".")[0]
        gap = next((n for n, other in enumerate(right, 1) if other.name == blank), 0)
        data |= {"gap": gap, **answers_to(question, choice, context)}
    elif question.kind in ("number", "shape"):
        data["values"] = json.dumps(values_of(value))
    attributes = " ".join(f'data-{name}="{escape(str(text))}"' for name, text in data.items())
    return blocks(
        raw(f"<li {attributes}>"),
        inline("div", choice.text, 'class="choice"'),
        inline("div", " ".join(choice.feedback), 'class="feedback" hidden'),
        raw("</li>"),
    )


def answers_to(question: Question, choice: Choice, context: Context) -> dict[str, str]:
    """Every way to type a blank's answer or one of its slips, as JSON."""
    value = question.value(choice, context.entries)
    blank = context.entries.get(f"{question.id}.{choice.name.split('.')[0]}", {})
    answers = [value.get("code", ""), *value.get("also", [])]
    if "between" not in blank:  # the check reports it
        return {"texts": json.dumps(answers)}
    gap = gap_of(blank, question.listing, context.entries)
    lists = {"texts": equivalents(gap, *answers)}
    if value is blank and (others := unimported(gap, *answers)):
        lists["unimported"] = others
    return {name: json.dumps(texts) for name, texts in lists.items()}


def values_of(entry: Entry) -> list[float]:
    printed = [text.replace(",", "").replace("−", "-") for text in entry.get("numbers", [])]
    return entry.get("exact") or [float(x[:-1]) / 100 if "%" in x else float(x) for x in printed]


def places_wanted(question: Question, right: Choice, context: Context) -> int:
    values = values_of(question.value(right, context.entries))
    default = 0 if all(value == round(value) for value in values) else DEFAULT_PLACES
    return int(question.attributes.get("places", default))


def cut_gaps(question: Question, context: Context) -> tuple[str, list[Choice]]:
    """The prompt with its listing's blanks cut out, and their answers in reading order."""
    listing = context.code_of(question.listing)
    cuts = []
    for choice in question.choices:
        if "between" in (value := question.value(choice, context.entries)):
            start = len(gap_of(value, question.listing, context.entries).before)
            cuts.append((start, start + len(value["code"]), choice))
    cuts.sort(key=lambda cut: cut[0])
    for number, (start, end, _) in reversed(list(enumerate(cuts, 1))):
        listing = f"{listing[:start]}_GAP{number}_{listing[end:]}"
    prompt = "\n".join(question.prompt)
    inserts = (
        Insert(x.lines[0].number, x.lines[-1].number, fence(listing, "python", ".no-copy"))
        for x in blocks_of(prompt)
        if x.language == "python"
    )
    return "\n".join(with_inserts(question.prompt, inserts)), [choice for *_, choice in cuts]

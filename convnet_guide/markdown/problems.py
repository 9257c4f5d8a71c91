"""Fresh problems. A kind's printed question is its template, with a slot for each bound value.

The browser fills the slots, so Markdown renders a kind once however many problems it has.
"""

import json
import re
import zlib
from collections.abc import Callable, Iterator
from html import escape
from typing import Any

from convnet_guide.markdown.context import Context, address_of
from convnet_guide.markdown.explorers import solve_fragment
from convnet_guide.markdown.inserts import Insert, raw
from convnet_guide.markdown.maths import inline_html
from convnet_guide.markdown.questions import question_markdown, questions_of, values_of
from convnet_guide.source.document import Document
from convnet_guide.source.questions import FRESH, Question, questions_in
from convnet_guide.source.results import Entry
from convnet_guide.verify.binding import bind, mend

# A slot's number stands in the page between these brackets while Markdown renders it.
SLOT = re.compile(r"<p><math[^>]*><mtext>⟦(\d+)⟧</mtext></math></p>|⟦(\d+)⟧")
Values = dict[str, Entry]


def printed_problems(entries: Values) -> dict[str, Values]:
    """For each kind's question id, the values of the problem that the page prints."""
    problems: dict[str, Values] = {}
    for key, entry in entries.items():
        if "others" in entry:
            question, name = key.split(".", 1)
            problems.setdefault(question, {})[name] = entry
    return problems


def all_problems(printed: Values) -> list[Values]:
    """The printed problem and then the others, each without the slips and steps that it lacks."""
    others: dict[int, dict[str, Any]] = {}
    for name, entry in printed.items():
        for field, column in entry["others"].items():
            for at, value in enumerate(column):
                if value is not None:
                    others.setdefault(at, {}).setdefault(name, {})[field] = value
    return [printed, *(others[at] for at in sorted(others))]


def slotted(printed: Values) -> tuple[Values, list[Callable[[Values], str]]]:
    """The values with a slot's mark for each text, and how to get each slot's HTML."""
    fillers: list[Callable[[Values], str]] = []

    def slot(name: str, *path: Any, html: Callable[[str], str] = text_html) -> str:
        def fill(problem: Values) -> str:
            value: Any = problem.get(name)
            for part in path:
                value = value and value[part]
            return html(value) if value else ""

        fillers.append(fill)
        return f"⟦{len(fillers) - 1}⟧"

    marked = {name: entry.copy() for name, entry in printed.items()}
    for name, entry in printed.items():
        if "numbers" in entry:
            places = range(len(entry["numbers"]))
            marked[name]["numbers"] = [slot(name, "numbers", at) for at in places]
        if "steps" in entry:
            marked[name]["steps"] = rf"\text{{{slot(name, 'steps', html=steps_html)}}}"
        if "code" in entry:
            marked[name]["code"] = slot(name, "code")
        if "table" in entry:
            marked[name]["table"] = [
                [slot(name, "table", row, column) for column in range(len(cells))]
                for row, cells in enumerate(entry["table"])
            ]
    return marked, fillers


def text_html(text: str) -> str:
    return re.sub("`(.*)`", r"<code>\1</code>", escape(text))


def steps_html(tex: str) -> str:
    return inline_html(tex, True)


def problems(context: Context) -> Iterator[Insert]:
    """The page's printed problems, with a slot's mark in place of each value."""
    if not (problems := printed_problems(context.entries)):
        return
    # Binding the page to the slots' marks puts each mark where its value stood.
    entries = context.entries | {
        f"{id}.{name}": entry
        for id, printed in problems.items()
        for name, entry in slotted(printed)[0].items()
    }
    text = context.document.text
    marked = mend(text, bind(text, context.page.key, lambda _: entries, context.results.names))
    for question, template in zip(context.document.questions, questions_in(marked), strict=True):
        if question.id in problems and question.last_line:
            yield Insert(
                question.first_line, question.last_line, question_markdown(template, context)
            )


def with_slots_filled(html: str, context: Context) -> str:
    """Each value is in an element that the browser can refill."""
    problems = printed_problems(context.entries)
    for id, template in questions_of(html).items() if problems else ():
        if id in problems:
            html = html.replace(template, filled(template, problems[id]))
    return html


def filled(template: str, printed: Values) -> str:
    fillers = slotted(printed)[1]

    def element(mark: re.Match[str]) -> str:
        tag, at = "p" if mark[1] else "span", int(mark[1] or mark[2])
        return f'<{tag} data-slot="{at}">{fillers[at](printed)}</{tag}>'

    return SLOT.sub(element, template)


def problem_set(printed: Values, question: Question) -> list[dict[str, Any]]:
    """What the browser needs of each problem. It holds no words, so both languages share it."""
    fillers = slotted(printed)[1]
    choices = [choice.name for choice in question.choices]
    return [
        {
            "slots": [fill(problem) for fill in fillers],
            "stamp": stamp_of(problem, question),
            "given": problem.get("data", {}).get("data"),
            "answers": {name: values_of(problem[name]) for name in choices if name in problem},
            "solve": solve_fragment(problem["solve"]["data"]) if "solve" in problem else "",
        }
        for problem in all_problems(printed)
    ]


def stamp_of(problem: Values, question: Question) -> int:
    """Names a problem in a paper's link. It lasts while slips, working and order change."""
    prompt = " ".join(question.prompt)
    names = [name for name in sorted(problem) if re.search(rf"[ -]\.{re.escape(name)}\b", prompt)]
    if question.kind == "open" and "data" in problem:
        names.append("data")
    fields = ("numbers", "code", "table", "data")
    givens = [[problem[name].get(field) for field in fields] for name in names]
    return zlib.crc32(json.dumps(givens, sort_keys=True).encode())


def drills_of(context: Context) -> dict[str, tuple[Document, Question]]:
    """Every kind of fresh problem, with the page that prints it."""
    return {
        question.id.removeprefix(FRESH): (document, question)
        for document in context.documents.values()
        for question in document.questions
        if question.id.startswith(FRESH)
    }


def placed_drills(context: Context) -> Iterator[Insert]:
    """`<div data-drill="KIND">` is a link to the drill, until a script puts a problem there."""
    for line, kind in context.document.outline.named("drill"):
        if kind not in (drills := drills_of(context)):
            continue  # the check reports it
        document, question = drills[kind]
        heading = document.outline.section_at(question.first_line)
        address = f"{context.url(address_of(document.file))}#{heading}"
        link = f'<a href="{address}">{context.words("practice")["try_fresh"]}</a>'
        yield Insert(line, line, raw(f'<div data-drill="{kind}"><p>{link}</p></div>'))

"""A code exercise, folded to its title. Each hint holds the next, and the last the solution."""

from collections.abc import Iterator
from html import escape

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.inserts import Insert, blocks, fence, inline, raw
from convnet_guide.markdown.listings import can_run, exercise_module, tools_html
from convnet_guide.source.exercises import Exercise


def exercises(context: Context) -> Iterator[Insert]:
    for exercise in context.document.exercises:
        if exercise.last_line and "data" in context.entries.get(exercise.id, {}):
            yield Insert(exercise.first_line, exercise.last_line, folded(exercise, context))


def folded(exercise: Exercise, context: Context) -> str:
    words = context.words("python")
    attributes, tools = f'class="exercise" id="x-{exercise.id}" data-exercise="{exercise.id}"', []
    if can_run(context):
        module = exercise_module(context.results, context.page)
        attributes += f' data-code="exercise/{exercise.id}" data-task="mark" data-module="{module}"'
        tools = [raw(tools_html(words["py_check"], context))] + [
            inline("p", text, f'data-slip="{slip}" hidden')
            for slip, (_, text) in exercise.slips.items()
        ]
    return blocks(
        raw(f"<details {attributes}>"),
        inline("summary", f"{words['py_exercise']} {exercise.title}"),
        task_of(exercise, context),
        *tools,
        hints_of(exercise, context),
        raw("</details>"),
    )


def task_of(exercise: Exercise, context: Context) -> str:
    """The prompt, any example, and the code to start from."""
    recorded, shown = context.entries[exercise.id]["data"], ""
    if example := recorded.get("example"):
        label = context.words("python")["py_example"]
        text = escape(f"{example['given']}\n→ {example['expected']}", quote=False)
        shown = raw(f'<p class="aside">{label}</p><pre class="example">{text}</pre>')
    starter = fence(recorded["starter"], "python", ".no-copy")
    return blocks("\n".join(exercise.prompt), shown, starter)


def hints_of(exercise: Exercise, context: Context) -> str:
    words, pieces = context.words("python"), []
    for number, hint in enumerate(exercise.hints):
        summary = f"<summary>{words['py_next_hint' if number else 'py_hint']}</summary>"
        pieces += [raw(f'<details class="hint">{summary}'), inline("p", hint)]
    return blocks(
        *pieces,
        raw(f'<details class="hint solution"><summary>{words["py_solution"]}</summary>'),
        fence(context.entries[exercise.id]["data"]["solution"], "python"),
        inline("p", exercise.solution),
        raw("</details>" * (len(exercise.hints) + 1)),
    )

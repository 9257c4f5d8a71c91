"""Hands explorers and figures their data, and links problems to the page of explorers."""

import json
from collections.abc import Iterator
from html import escape
from math import ceil
from typing import Any

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.inserts import Insert, blocks, raw
from convnet_guide.source.outline import Widget, solve_key

LONGEST_INLINE = 1500  # characters. More is fetched when it comes near, to keep the page light.
PHONE_COLUMNS = 43  # of code, in a figure's panel


def given_to(widget: Widget, context: Context) -> dict[str, Any]:
    """The data that it opens on."""
    page_key = widget.example or context.page.key
    data: Any = context.results.entries(page_key).get(widget.key, {}).get("data", {})
    if widget.kind == "explorer" and page_key != context.page.key:
        # A lesson's photo and presets stay with it.
        data = {key: data[key] for key in ("problem", "scene", "detections") if key in data}
    return data


def given_file(widget: Widget, context: Context) -> str:
    return f"assets/given/{context.page.key}/{widget.key}.json"


def given_files(context: Context) -> dict[str, Any]:
    """What is too long for the page to hold, by the address that it is fetched from."""
    widgets = context.document.outline.interactives
    given = {given_file(each, context): given_to(each, context) for each in widgets}
    return {file: data for file, data in given.items() if len(compact(data)) > LONGEST_INLINE}


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def explorers(context: Context) -> Iterator[Insert]:
    """The first explorer also links their styles, so that no other page loads them."""
    styles = f'<link rel="stylesheet" href="{context.url("assets/styles/explorers.css")}">'
    fetched = given_files(context)
    for widget in context.document.outline.interactives:
        tag = context.document.lines[widget.line - 1].lstrip(" >").removeprefix("<div")
        link, data, file = "", given_to(widget, context), given_file(widget, context)
        if widget.kind == "explorer":
            link, styles = raw(styles), ""
            tag = solver_attributes(data) + tag
        elif widget.name.partition(".")[0] == "graph":
            tag = graph_attributes(data) + tag
        given = f'data-given="{escape(compact(data))}"'
        if file in fetched:
            given = f'data-given="" data-given-at="{file}"'
        yield Insert(widget.line, widget.line, blocks(link, f"<div {given}{tag}"))
    for line, name in context.document.outline.named("solve"):
        yield Insert(line, line, raw(solve_link(name, context)))


def solver_attributes(data: dict[str, Any]) -> str:
    """What the styles need to keep an explorer's room before any script runs."""
    if "problem" not in data:  # a live network
        return ""
    if "scene" not in data:
        return " data-solver"
    left, top, right, bottom = data["scene"]["frame"]
    return f' data-solver style="--scene-ratio: {(bottom - top) / (right - left):.3f}"'


def graph_attributes(data: dict[str, Any]) -> str:
    """How many lines the panel of a model's graph opens with, so that just that room is kept."""
    if "layers" not in data:  # not yet recorded
        return ""
    layer = next((x for x in data["layers"] if x["name"] == data["opens_on"]), data["layers"][1])
    remark = 1.3 if layer["parameters"] else 1  # with a bar for its share, or without
    lines = ceil(len(layer["code"]) / PHONE_COLUMNS) + len(layer["working"]) + remark
    return f' style="--lines: {lines}"'


def solve_fragment(data: dict[str, Any]) -> str:
    """A problem from snippets.explorers, as the fragment of the address that opens it."""
    pairs = []
    for name, rows in data["problem"].items():
        lines = (",".join("" if cell is None else str(cell) for cell in row) for row in rows)
        if text := ";".join(lines):
            pairs.append(f"{data['explorer']}.{name}={text}")
    return "#" + "&".join([data["explorer"], *pairs])


def solve_link(name: str, context: Context) -> str:
    """The link to the problem recorded as `name.solve`, or nothing if there is none."""
    data = context.entries.get(solve_key(name), {}).get("data")
    if not data:
        return ""
    address = escape(context.url(f"{context.home}solve/") + solve_fragment(data))
    words = context.words("explorers")["explorer_open"]
    return f'<p class="solve"><a href="{address}">{words}</a></p>'

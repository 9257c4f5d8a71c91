"""Hands each explorer the numbers that its lesson recorded."""

import json
from collections.abc import Iterator
from html import escape

from convnet_guide.render.context import Context
from convnet_guide.render.markup import Insert


def explorers(context: Context) -> Iterator[Insert]:
    """The first also links their styles, so that only a page with an explorer loads them."""
    styles = f'<link rel="stylesheet" href="{context.url("assets/styles/explorers.css")}">'
    for line, name in context.document.outline.explorers:
        data = context.entries.get(f"{name}-explorer", {}).get("data")
        given = escape(json.dumps(data, separators=(",", ":")))
        yield Insert(line, line, f'{styles}<div data-explorer="{name}" data-given="{given}">')
        styles = ""

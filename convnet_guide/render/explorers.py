"""Hands each explorer the numbers that its lesson recorded."""

import json
from html import escape

from convnet_guide.render.context import Context
from convnet_guide.source.outline import EXPLORER
from convnet_guide.source.project import LANGUAGES


def with_explorers(html: str, context: Context) -> str:
    """Also links their styles, so that only a page with an explorer loads them."""
    names = EXPLORER.findall(html)
    for name in names:
        data = context.entries.get(f"{name}-explorer", {}).get("data")
        given = escape(json.dumps(data, separators=(",", ":")))
        opening = f'<div data-explorer="{name}"'
        styles = _stylesheet(context) if name == names[0] else ""
        html = html.replace(opening, f'{styles}{opening} data-given="{given}"')
    return html


def _stylesheet(context: Context) -> str:
    depth = 1 + context.page.path.count("/") + (context.language != LANGUAGES[0])
    return f'<link rel="stylesheet" href="{"../" * depth}assets/styles/explorers.css">'

"""Every way to fill a blank that builds the same thing, derived from its listing by rule.

A rule rewrites one expression of the listing. A rewrite that changes nothing outside the gap is
another answer, and is rewritten in its turn. Spaces, quotes and redundant brackets are left to the
script that compares tokens. The tests run every answer against Keras.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from convnet_guide.source.equivalents.rules import rewrites
from convnet_guide.source.equivalents.scope import Scope, scope_of
from convnet_guide.source.results import Entry


@dataclass(frozen=True)
class Gap:
    before: str
    after: str
    earlier: str = ""
    """The page's listings above this one, whose imports and models it may use."""


def gap_of(blank: Entry, listing: str, entries: dict[str, Entry]) -> Gap:
    listings = {name: entry["listing"] for name, entry in entries.items() if "listing" in entry}
    text = listings.get(listing, "")
    before, after = blank["between"]
    start = text.find(before + blank["code"] + after) + len(before)
    above = list(listings.values())[: [*listings, listing].index(listing)]
    return Gap(text[:start], text[start + len(blank["code"]) :], "\n".join(above))


def equivalents(gap: Gap, *answers: str) -> list[str]:
    """The answers themselves come first."""
    return list(_closure(gap, answers, imports_every_layer=False))


def unimported(gap: Gap, *answers: str) -> list[str]:
    """Answers that would be right too, if the listing imported another name for a layer."""
    accepted = equivalents(gap, *answers)
    return [x for x in _closure(gap, answers, imports_every_layer=True) if x not in accepted]


@cache
def _closure(gap: Gap, answers: tuple[str, ...], imports_every_layer: bool) -> tuple[str, ...]:
    found = list(dict.fromkeys(answers))
    above = f"{gap.earlier}\n{gap.before}"
    try:
        scope = scope_of(above + answers[0] + gap.after, above.count("\n") + 1, imports_every_layer)
    except SyntaxError:  # a foreseen slip need not be Python
        return tuple(found)
    for answer in found:
        found += [x for x in dict.fromkeys(_rewritten(gap, answer, scope)) if x not in found]
    return tuple(found)


def _rewritten(gap: Gap, answer: str, scope: Scope) -> Iterator[str]:
    # The parser counts columns in bytes.
    before, after = gap.before.encode(), gap.after.encode()
    source = before + answer.encode() + after
    lines = [0, *(at + 1 for at, byte in enumerate(source) if byte == ord("\n"))]

    def span(node: ast.expr | ast.keyword | ast.stmt) -> slice:
        last = lines[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
        return slice(lines[node.lineno - 1] + node.col_offset, last)

    tree, end = ast.parse(source), len(source) - len(after)
    # Only a statement that holds some of the gap can give another answer.
    tree.body = [x for x in tree.body if span(x).start <= end and span(x).stop >= len(before)]
    for node, text in rewrites(tree, scope, lambda x: source[span(x)].decode()):
        changed = source[: span(node).start] + text.encode() + source[span(node).stop :]
        if changed.startswith(before) and changed[len(before) :].endswith(after):
            yield changed[len(before) : len(changed) - len(after)].decode()

"""TeX to MathML at build time, in pieces that a narrow screen can wrap."""

import re
from functools import cache
from html import unescape
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

_converter = LatexToMathML(fancy_error=False)
GATHERED = re.compile(r"\\begin\{gathered\}\n(.*)\n\\end\{gathered\}", re.DOTALL)
HTML_ENTITY = re.compile(r"&(?!amp;|lt;|gt;|quot;)\w+;")  # which an XML parser doesn't know
RELATIONS = {"=", "≈", "→", "⇒", "≥", "≤"}
OPERATORS = {"+", "−", "×"}
# Shorter maths fits any screen, and a screen reader does better with it in one piece.
UNBROKEN_LENGTH = 14


def tex_fault(tex: str) -> str | None:
    try:
        inline_html(tex)
    except LatexError as error:
        return " ".join(str(error).split())
    return None


@cache
def inline_html(tex: str, display: bool = False) -> str:
    """Browsers don't break MathML over lines, so each term is a <math> of its own.

    The sides of an equation are spans around those, so that lines break at = before + or ×.
    """
    mathml = _converter.convert_with_local_state(tex, displaystyle=display)
    whole = ElementTree.fromstring(HTML_ENTITY.sub(lambda name: unescape(name[0]), mathml))
    is_long = len("".join(whole.itertext())) > UNBROKEN_LENGTH
    sides: list[list[list[ElementTree.Element]]] = [[[]]]
    for child in whole:
        if is_long and can_break(sides[-1][-1], child):
            child.set("form", "infix")
            if child.text in RELATIONS:
                sides.append([])
            sides[-1].append([])
        sides[-1][-1].append(child)
    opening = '<math displaystyle="true">' if display else "<math>"
    html = [
        "".join(f"{opening}{''.join(map(_serialise, term))}</math>" for term in side)
        for side in sides
    ]
    if not is_long:
        return html[0]
    return "".join(f'<span class="side">{side}</span>' for side in html)


def can_break(term: list[ElementTree.Element], following: ElementTree.Element) -> bool:
    """Before an operator, unless it is a sign, or would leave a lone symbol on its line."""
    if (
        not term
        or following.tag != "mo"
        or (term[-1].tag == "mo" and term[-1].text not in (")", "]"))
    ):
        return False
    is_symbol = len(term) == 1 and term[0].tag in ("mi", "msub")
    return following.text in OPERATORS or (following.text in RELATIONS and not is_symbol)


def block_html(tex: str) -> str:
    gathered = GATHERED.fullmatch(tex.strip())
    rows = gathered[1].split("\\\\\n") if gathered else [tex]
    return (
        '<div class="maths">'
        + "".join(f"<p>{inline_html(row, True)}</p>" for row in rows)
        + "</div>"
    )


def _serialise(element: ElementTree.Element) -> str:
    return ElementTree.tostring(element, encoding="unicode")

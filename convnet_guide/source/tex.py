"""A page's TeX, read as MathML."""

import re
from functools import cache
from html import unescape
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

_converter = LatexToMathML(fancy_error=False)
ROWS = re.compile(r"\\begin\{gathered\}\n(.*)\n\\end\{gathered\}", re.DOTALL)
HTML_ENTITY = re.compile(r"&(?!amp;|lt;|gt;|quot;)\w+;")  # which an XML parser doesn't know


def rows_of(tex: str) -> list[str]:
    """The lines of a `math` fence, each of which is set by itself."""
    gathered = ROWS.fullmatch(tex.strip())
    return gathered[1].split("\\\\\n") if gathered else [tex.strip()]


def mathml_of(tex: str, display: bool = False) -> ElementTree.Element:
    mathml = _converter.convert_with_local_state(tex, displaystyle=display)
    return ElementTree.fromstring(HTML_ENTITY.sub(lambda name: unescape(name[0]), mathml))


@cache
def tex_fault(tex: str) -> str | None:
    try:
        for row in rows_of(tex):
            _converter.convert_with_local_state(row, displaystyle=False)
    except LatexError as error:
        return " ".join(str(error).split())
    return None

"""Key boxes feed the revision sheet and the cards, so their formulas must come from the code."""

import re
from collections.abc import Iterator

from convnet_guide.source.blocks import INLINE, Block, blocks_of, inside
from convnet_guide.source.document import Document

WRITTEN_BY_CODE = (".formula", ".steps")
CALCULATES = re.compile(
    r"[\w})\]|] *[-+−*/×÷≤≥<>]"  # a sign between two terms, and not the sign of −z
    r"|\\(?:[dt]?frac|sqrt|sum|times|cdot|div|max|min|ln|log|exp|operatorname|over|[lg]eq?)(?![a-z])"
    r"|= *[^\s\d]"  # a symbol may be given a number, which has a marker of its own
)
IN_WORDS = re.compile(r"[A-Za-zก-๛)][*_]* [×÷=+−/] [*_(]*[A-Za-zก-๛]")  # width × height
SUBSCRIPT = re.compile(r"_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\w)")
GREEK = (
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau"
    "|upsilon|phi|chi|psi|omega"
)
# Several letters that make one term.
NAME = re.compile(rf"\\(?:text|mathrm)\{{[^{{}}]*\}}|\\(?:var)?(?:{GREEK})(?![a-z])")
COMMAND = re.compile(r"\\[A-Za-z]+")
SPACING = re.compile(r"\\[ ,;:!]|[\s{}~]")
WITHOUT_A_SIGN = re.compile(r"[^\W_][^\W\d_]|[\d)]\(|\)\w|\^\d")  # wh, 2(a), (a)b, n^2
SIZE = re.compile(r"\w+ +\\times \w+ *")
TYPED = (
    "a key formula must come from the code. Record a Step whose numbers have symbols, "
    'such as n(64, "n"), and bind this to its <!--key.formula-->. '
    "If it is only a name of several letters, put it in \\text{}"
)


def typed_key_formulas(page: Document) -> Iterator[tuple[int, str]]:
    boxes = page.outline.key_boxes
    for block in blocks_of(page.text):
        line = block.lines[0].number
        if any(box.first_line <= line <= box.last_line for box in boxes) and is_typed(block):
            yield line, TYPED


def is_typed(block: Block) -> bool:
    if block.kind == "fence":
        return not is_from_code(block.keys) if block.language == "math" else is_unbound(block)
    text = "\n".join(line.body for line in block.lines)
    for part in INLINE.finditer(text):
        tex = SUBSCRIPT.sub(" ", text[slice(*inside(part))]) if part["tex"] else ""
        if calculates(tex):
            marker = INLINE.match(text, part.end())
            keys = ((marker and marker["marker"]) or "").split()
            if not is_from_code(keys):
                return True
    return bool(IN_WORDS.search(INLINE.sub("·", text)))


def calculates(tex: str) -> bool:
    if SIZE.fullmatch(tex):
        return False
    terms = SPACING.sub("", COMMAND.sub(",", NAME.sub(" x", tex)))
    return bool(CALCULATES.search(tex) or WITHOUT_A_SIGN.search(terms))


def is_unbound(fence: Block) -> bool:
    return fence.language != "python" and not fence.keys


def is_from_code(keys: list[str]) -> bool:
    return bool(keys) and all(key.endswith(WRITTEN_BY_CODE) for key in keys)

"""The right text for something that is bound, and the edit that puts it there."""

import re
from dataclasses import dataclass

from convnet_guide.source.numerals import Numeral, find_numerals


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    text: str


class Unbindable(Exception):
    """This marker cannot be compared with anything."""

    def __init__(self, message: str, cause: str = "") -> None:
        super().__init__(message)
        self.cause = cause


def tex_lines(steps: list[str]) -> list[str]:
    if len(steps) == 1:
        return steps
    return [
        r"\begin{gathered}",
        *(rf"{step} \\" for step in steps[:-1]),
        steps[-1],
        r"\end{gathered}",
    ]


def renumber(numeral: Numeral, right: str) -> list[Edit]:
    """Change the digits and the sign apart, since bold marks may stand between them."""
    digits = right.removeprefix("-")
    if digits != right and not numeral.sign:
        digits = ("−" if numeral.style == "prose" else "-") + digits
    edits = [Edit(numeral.start, numeral.end, digits)]
    if numeral.sign and not right.startswith("-"):
        edits.append(Edit(*numeral.sign, ""))
    return edits


def quotation(printed: str, listing: str, marker: str) -> str:
    """The one piece of the listing that reads like `printed`, whatever its numbers are now."""
    pieces, position = [], 0
    for numeral in find_numerals(printed, 0, len(printed), "code"):
        if numeral.role != "name":
            words = printed[position : numeral.sign[0] if numeral.sign else numeral.start]
            pieces += [re.escape(words), r"(?<![\w.])-?\d+(?:\.\d+)?(?:e-?\d+)?"]
            position = numeral.end
    found = set(re.findall("".join(pieces) + re.escape(printed[position:]), listing))
    if not found:
        raise Unbindable(f"`{printed}` is not in the listing '{marker}'. Quote it exactly")
    if len(found) > 1:
        raise Unbindable(
            f"`{printed}` could be any of {sorted(found)} in '{marker}'. Quote more of it"
        )
    return found.pop()

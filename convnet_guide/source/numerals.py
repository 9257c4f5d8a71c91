"""What counts as a numeral on a page, and which numerals are only part of a name."""

import re
from dataclasses import dataclass
from typing import Literal

Style = Literal["prose", "code", "tex"]

_SLIDE = r"(?:5[0-3]|[1-4]\d|[1-9])(?!\d|[.,]\d)"
_LESSON = r"(?:1[0-5]|[1-9])(?!\d|[.,]\d)"
_QUESTION = r"(?:1\d|[1-9])(?!\d|[.,]\d)"
_AND = r"(?:–| and | to | และ | ถึง )"

# The only numerals that need no value behind them. Keep each pattern narrow.
NAMES = (
    r"(?<![A-Za-z\d\\])(?![xX]\d{2})[A-Za-z][A-Za-z_]*\d[A-Za-z\d_]*(?!\.\d)",  # YOLOv3, conv1
    r"\b(?:ResNet|Darknet|DenseNet|LeNet|resnet|ILSVRC|top|Apache|UTF)-\d+(?:\.0)?",
    r"\b(?:Keras [23]|Python 3(?:\.\d\d)?|CC BY 4\.0|Lecture 9)(?!\d|\.\d)",
    r"(?<![\d.])[123]D\b",
    r"(?<!\d)(?:11|101)(?:-point| จุด)",  # forms of AP
    rf"(?:[Ss]lides?|สไลด์(?:ที่|หน้า)?) {_SLIDE}(?:{_AND}{_SLIDE})?",
    rf"(?:§|[Ll]essons? |บท(?:ที่)? ){_LESSON}(?:{_AND}{_LESSON})?",
    rf"(?:[Qq]uestion|คำถาม(?:ข้อ)?(?:ที่)?) {_QUESTION}",
    r"(?:[Ss]tep|[Ss]tage|[Pp]art|[Ll]ab|ขั้น(?:ที่)?|ส่วนที่|แล็บ(?:ที่)?) [1-9](?!\d|[.,]\d)",
    r"(?<=[A-Za-z}])_(?:\d(?!\d)|\{\d\d?\})|(?<=\bA)\^\d|(?<=[A-Za-z])\^\{\(\d\)\}",  # an index
)

_SEPARATORS = {"prose": ",", "tex": r"\{,\}", "code": "(?!)"}
_PATTERNS = {
    style: re.compile(
        rf"(?P<name>{'|'.join(NAMES)})"
        rf"|(?:\d+(?:{separator}\d{{3}}(?!\d))*(?:\.\d+)?|(?<![\w.)])\.\d+)(?:e[-+]?\d+)?(?:\\?%)?"
        r"|[²³¹⁰⁴-⁹₀-₉¼-¾⅐-⅞]+"
    )
    for style, separator in _SEPARATORS.items()
}
_ANY_DIGIT = re.compile(r"[\d²³¹⁰⁴-⁹₀-₉¼-¾⅐-⅞]")
# A minus sign counts even outside bold marks; a dash after a word or a number is no sign.
_SIGN = re.compile(r"(?<![A-Za-z\d)\]}%>*`$])[*`$]*(?P<sign>[-–−]|&minus;)[*_`$]*\Z")
_SPACED_SIGN = re.compile(r"[^\d)>*%\s] (?P<sign>− )[*_]*\Z")
_LOOK_BACK = 16


@dataclass(frozen=True)
class Numeral:
    start: int
    end: int
    digits: str
    style: Style
    is_name: bool
    sign: tuple[int, int] | None
    """Where its minus sign is, if it has one."""

    @property
    def printed(self) -> str:
        return ("-" if self.sign else "") + self.digits


def find_numerals(text: str, start: int, end: int, style: Style) -> list[Numeral]:
    """The numerals in text[start:end], with their places in `text`."""
    if not _ANY_DIGIT.search(text, start, end):
        return []
    found = []
    for match in _PATTERNS[style].finditer(text, start, end):
        before = (text, max(0, match.start() - _LOOK_BACK), match.start())
        sign = _SIGN.search(*before) or (style == "prose" and _SPACED_SIGN.search(*before))
        place = sign.span("sign") if sign and not match["name"] else None
        found.append(Numeral(*match.span(), match[0], style, bool(match["name"]), place))
    return found


def restyle(recorded: str, style: Style) -> str:
    """A recorded number as that style prints it, its sign as a hyphen."""
    text = recorded.replace("−", "-")
    if style == "tex":
        return text.replace(",", "{,}").replace("%", r"\%")
    return text.replace(",", "") if style == "code" else text

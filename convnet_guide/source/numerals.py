"""What counts as a numeral on a page, with its sign and unit, and which need no value."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from convnet_guide.source.number_words import large_numbers_in

Style = Literal["prose", "code", "tex"]
Role = Literal["value", "name", "constant", "reference"]

# The only numerals that are never bound, beside the names in docs/lecture.toml. Keep each narrow.
_START, _END = r"(?<![A-Za-z\d\\&#])", r"(?!\d|\.\d)"
_NAMES = (
    # YOLOv3, Conv2D and mAP50-95, but no plain word with a number after it, as in Dense512
    rf"{_START}(?!X\d|[A-Z][a-z]+\d(?!D))[a-z]?[A-Z][A-Za-z_]*\d[A-Za-z\d_]*(?:-\d+)?{_END}",
    rf"{_START}(?:[A-Z][a-z]*){{2,}}(?<!IoU)-\d+[A-Za-z]?{_END}",  # VGG-16, ResNet-18
    rf"{_START}[a-z]+\d+\.[a-z]{{2,}}\b",  # yolov3.cfg
    rf"{_START}[A-Z][A-Za-z]+[- ]v\d\d?{_END}",  # Inception-v3
    r"(?<![\d.])[1-5]-?D\b",
)
_NAMES_IN = {
    "prose": (),
    "code": (rf"{_START}(?![xX]\d\d)[a-z_][A-Za-z_]*\d[A-Za-z\d_]*{_END}",),  # conv1
    "tex": (r"(?<=[A-Za-z}])_(?:\d(?!\d)|\{\d\d?\})|(?<=\bA)\^\d|(?<=[A-Za-z])\^\{\(\d\)\}",),
}
_SEPARATORS = {"prose": ",", "tex": r"\{,\}", "code": "(?!)"}
_SMALL = "²³¹⁰⁴-⁹₀-₉¼-¾⅐-⅞①-⑳"
ANY_DIGIT = re.compile(rf"[\d{_SMALL}]|&half;")

# The 1 and the 2 of a formula in symbols, as in 1 - p, \frac{1}{n} and (y - p)^2.
_SYMBOL = r"(?:[A-Za-z](?![A-Za-z(])|\\(?:hat|alpha|beta|lambda|sigma|text|mathrm)\b|IoU)"
_CONSTANT = re.compile(
    rf"(?<![\d.])1(?= ?[-+/] ?{_SYMBOL})|(?<=\\frac\{{)1(?=\}}\{{(?:1 ?\+ ?)?{_SYMBOL})"
    r"|(?<=_\{[a-z][-+=])1(?=\})"
    r"|(?:(?<=[A-Za-z)|]\^)|(?<=[A-Za-z]\}\^)|(?<=[A-Za-z)]\^\{))2(?![\d.])"
)

# What the guide numbers, by the words that refer to one. A plural needs a range or a list.
_NUMBERED = {
    "slide": ("slide", "สไลด์(?:ที่|หน้า)?"),
    "lesson": ("lesson", "บท(?:เรียน)?ที่"),
    "lab": ("lab", "แล็บ(?:ที่)?"),
    "question": ("question", "คำถาม(?:ข้อ(?:ที่)?|ที่)"),
    "step": ("step", "ขั้น(?:ตอน)?ที่"),
    "stage": ("stage", "(?!)"),
    "part": ("part", "ส่วนที่"),
}
_ONE, _AND = r"\d+(?![\d%×]|[.,]\d)", r"(?:–|-| and | to | และ | ถึง )"
_MORE = rf"(?:, {_ONE})*{_AND}"
# Before these words or after those, the number counts something: "we slide 3 pixels".
_THINGS = (
    "pixel|cell|place|step|weight|time|row|column|boxe|anchor|object|image|photo|classe|filter|"
    "layer|unit|channel|parameter|value|feature|input|output|sample|epoch|detection|prediction|"
    "window|region|proposal|kernel|student|slide|lesson|second|minute|truth|error"
)
# Thai puts no mark between sentences, so "สไลด์ 44 ภาพ…" may well open one.
_CLASSIFIERS = "พิกเซล|ครั้ง|(?:กรอบ|กล่อง|ข้อ|บท|หน้า|แผ่น|ตัว|ชิ้น)(?![ก-๛])"
_NO_VERB = "(?! (?:the|its|on|out) )"  # as in "slide 44 filters on objectness"
_COUNTED = rf"(?! (?-i:(?:{_THINGS})s\b{_NO_VERB}|pixel|px|{_CLASSIFIERS}))"
_QUANTIFIERS = (
    *(rf"\b{word} " for word in ("each", "every", "per", "we", "can", "will", "this", "a", "the")),
    *(rf"\b{word} " for word in ("same", "last", "next", "previous", "first", "second", "another")),
    *(rf"\b{word} " for word in ("one", "any", "my", "your", "our", "their", "whose")),
    *(rf"\b{word} that " for word in ("in", "on", "for", "of", "at", "by", "after", "from")),
    "เลื่อน",
    "แต่ละ",
    "ทุก",
)
_COUNTING = "".join(f"(?<!{word})" for word in _QUANTIFIERS)
REFERENCE = re.compile(
    rf"(?=[§{''.join(word[0] for words in _NUMBERED.values() for word in words)}]){_COUNTING}(?:"
    + "|".join(
        rf"(?P<{kind}>(?:\b{english}s (?={_ONE}{_MORE}\d)|\b{english} |{thai} ?"
        rf"{'|§ ?' if kind == 'lesson' else ''}){_ONE}(?:{_MORE}{_ONE})?){_COUNTED}"
        for kind, (english, thai) in _NUMBERED.items()
    )
    + ")",
    re.IGNORECASE,
)

# A minus sign counts even outside bold marks; a dash after a word or a number is no sign.
_SIGNS = re.compile(
    r"(?<![A-Za-z\d)\]}%>*`$])[*`$]*(?P<attached>[-–−‑]|&minus;)[*_`$({]*\Z"
    r"|(?:[=≈≤≥(\[{$`,&×]|<(?!- )|(?<!--)>|\\(?:approx|times|[lg]eq?)) *"
    r"(?P<spaced>[-–−](?: |\\[,;!])+)[({]?\Z"
    r"|[^\d)}>*%\s] (?P<prose>− )[*_]*\Z"
    r"|(?P<word>(?<![Ff]alse )(?<![Tt]rue )\b[Nn]egative |\bMinus |(?<=เป็น)ลบ |ติดลบ "
    r"|(?:(?<=\bis )|(?<=\bof )|(?<=\bto )|(?<=\bbe ))minus )[*_$]*\Z"
)
_ANY_SIGN = re.compile(r"-(?![->])|[–−‑]|inus|egative|ลบ")
_LOOK_BACK = 20

UNITS = {
    "trillion": "trillions?",
    "billion": "billions?|พันล้าน|bn",
    "million": "[Mm]illions?|ล้าน|mn",
    "thousand": "thousands?|พัน(?!ธ)",
    "hundred": "hundreds?|dozen|ร้อย(?!ละ)|หมื่น|แสน",
    "percent": r"\\?%|[％‰]|per ?cent|เปอร์เซ็?นต์",
    "KB": "[Kk]i?B|kilobytes?|กิโลไบต์",
    "MB": "Mi?B|megabytes?|เมกะไบต์",
    "GB": "Gi?B|gigabytes?|กิกะไบต์",
    "TB": "Ti?B|terabytes?",
}
_LETTERS = {"K": "thousand", "k": "thousand", "M": "million", "B": "billion"}
UNIT = re.compile(
    r"(?:[ \u00a0*_`$}]|<!--[^<>]*-->|\\[,; ]|\\(?:text|mathrm)\{|&nbsp;){0,8}-?(?:"
    + "|".join(rf"(?P<{unit}>{words})" for unit, words in UNITS.items())
    + r"|(?<![$`])(?P<letter>[KkM]|(?<! )B)(?!-[a-z]))(?![A-Za-z\d])"
)


@dataclass(frozen=True)
class Numeral:
    start: int
    end: int
    digits: str
    style: Style
    role: Role
    """A constant or a reference is a value after all if a marker binds it."""
    sign: tuple[int, int] | None
    """Where its minus sign is, if it has one."""

    @property
    def printed(self) -> str:
        return ("-" if self.sign else "") + self.digits


@cache
def _pattern(style: Style, names: tuple[str, ...]) -> re.Pattern[str]:
    listed = (rf"(?<![\d.]){re.escape(name)}{_END}" for name in sorted(names, reverse=True))
    return re.compile(
        r"&(?:frac\d\d|half|sup\d|#\d+|#x[\dA-Fa-f]+);"
        rf"|(?P<name>{'|'.join((*listed, *_NAMES, *_NAMES_IN[style]))})"
        rf"|(?:\d+(?:{_SEPARATORS[style]}\d{{3}}(?!\d))*(?:\.\d+)?|(?<![\w.)])\.\d+)"
        rf"(?:e[-+]?\d+)?(?:\\?%)?|[{_SMALL}]+"
    )


def find_numerals(
    text: str, start: int, end: int, style: Style, names: tuple[str, ...] = ()
) -> list[Numeral]:
    """The numerals in text[start:end], with their places in `text`."""
    if not (digit := ANY_DIGIT.search(text, start, end)):
        return []
    # The patterns are slow, and no name or reference starts further before its first digit.
    start = max(start, text.rfind(" ", start, max(start, digit.start() - _LOOK_BACK)))
    pattern, role = (_CONSTANT, "constant") if style == "tex" else (REFERENCE, "reference")
    excused = {at for found in pattern.finditer(text, start, end) for at in range(*found.span())}
    found = []
    for match in _pattern(style, names).finditer(text, start, end):
        if match["name"]:
            found.append(Numeral(*match.span(), match[0], style, "name", None))
        else:
            own: Role = role if match.start() in excused else "value"  # type: ignore[assignment]
            sign = _sign_before(text, match.start(), style)
            found.append(Numeral(*match.span(), match[0], style, own, sign))
    return found


def _sign_before(text: str, at: int, style: Style) -> tuple[int, int] | None:
    start = max(0, at - _LOOK_BACK)
    sign = _ANY_SIGN.search(text, start, at) and _SIGNS.search(text, start, at)
    if not sign or not sign.lastgroup or (sign["prose"] and style != "prose"):
        return None
    return sign.span(sign.lastgroup)


def unit_at(text: str, at: int, style: Style) -> str:
    """The unit, such as "million", that a reader would take to follow the numeral ending here."""
    found = UNIT.match(text, at)
    if not found or not found.lastgroup:
        return ""
    if found["letter"]:  # in maths or code, a bare K is a symbol
        is_text = style == "prose" or "{" in found[0]
        return _LETTERS[found["letter"]] if is_text else ""
    return found.lastgroup


@lru_cache(maxsize=4096)  # the interface and the glossary are read again after each save
def values_in(text: str, style: Style, names: tuple[str, ...]) -> list[str]:
    """The numerals and numbers in words that would need a marker, for text that can have none."""
    found = find_numerals(text, 0, len(text), style, names)
    in_words = large_numbers_in(text, 0, len(text))
    return [each.printed for each in found if each.role == "value"] + [x[0] for x in in_words]


def restyle(recorded: str, style: Style) -> str:
    """A recorded number as that style prints it, its sign as a hyphen."""
    text = recorded.replace("−", "-")
    if style == "tex":
        return text.replace(",", "{,}").replace("%", r"\%")
    return text.replace(",", "") if style == "code" else text

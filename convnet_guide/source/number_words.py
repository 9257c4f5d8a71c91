"""Small whole numbers as words, in both languages, so that a marker can bind one."""

import re
from dataclasses import dataclass

_ENGLISH = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ENGLISH += [ten + ("-" + one) * (one != "zero") for ten in _TENS for one in _ENGLISH[:10]]
_THAI = ["ศูนย์", "หนึ่ง", "สอง", "สาม", "สี่", "ห้า", "หก", "เจ็ด", "แปด", "เก้า"]
_THAI += [f"{ten}สิบ{one}" for ten in ("", "ยี่", *_THAI[3:]) for one in ("", "เอ็ด", *_THAI[2:])]
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth"
FORMS = {
    "english": _ENGLISH,
    "thai": _THAI,
    "ordinal": _ORDINALS.split(),
    "times": ["never", "once", "twice", *(f"{word} times" for word in _ENGLISH[3:])],
}
_MEANINGS = {word: (form, at) for form, words in FORMS.items() for at, word in enumerate(words)}
# With one of these before or after it, a word is only the end or the start of its number.
_BEFORE = (
    rf"(?:hundred|thousand) (?:and )?|(?:{'|'.join(_TENS)})[- ]|(?:zero point|minus) |−"
    r"|\bone[- ](?=third|fourth|fifth|tenth)|ร้อย|พัน|หมื่น|แสน|ล้าน|สิบ |ศูนย์จุด|ติดลบ"
)
_AFTER = re.compile(r"[*_]*<!--[^<>]*-->(?:สิบ|[- ](?:quarters|thirds|fifths|and a half))")
_WORD = re.compile(
    rf"(?P<larger>{_BEFORE})??"
    rf"(?P<word>(?<![a-z])(?:{'|'.join(sorted(_MEANINGS, key=len, reverse=True))}))[*_]*\Z",
    re.IGNORECASE,
)
_LONGEST = 40
# Words up to twelve are mostly grammar ("the two branches"). A larger number is a fact to bind.
_SMALLEST_FACT = 13
_GAP = r"(?:[-*_ \xa0]|&nbsp;|\r?\n[ >]*)"  # what may stand inside a number, as in **four** million
_SMALL, _SMALL_THAI = "|".join(_ENGLISH[:_SMALLEST_FACT]), "|".join(_THAI[:11])
_SCALE_THAI = "ร้อย(?!ละ)|พัน(?!ธ)|หมื่น|แสน|ล้าน"
_FACTS = (
    rf"\b(?:{'|'.join(_ENGLISH[: _SMALLEST_FACT - 1 : -1])})(?:th|fold)?\b",
    r"\b[a-z]+tieth\b",
    rf"\b(?:a|half|{_SMALL}){_GAP}+(?:hundred|thousand|[mb]illion|trillion|dozen)(?:fold)?\b",
    rf"\b(?:{_SMALL}){_GAP}+(?:per ?cent|point (?:{_SMALL}))\b",
    "|".join(_THAI[: _SMALLEST_FACT - 1 : -1]),
    rf"(?:ครึ่ง|{_SMALL_THAI}){_GAP}*(?:{_SCALE_THAI}|โหล(?!ด)|เปอร์เซ็?นต์)",
    rf"(?:{_SCALE_THAI}|ร้อยละ ?|ศูนย์จุด)(?:{_SMALL_THAI})",
)
LARGE = re.compile("|".join(_FACTS), re.IGNORECASE)
# Far quicker to search for. It leaves out first letters, since ignoring case would slow it.
_COULD_BE_LARGE = re.compile(
    r"teen|t(?:y\b|yfold|ieth)|undred|housand|illion|ozen|cent\b|point [a-z]"
    r"|สิบ|ร้อย|พัน|หมื่น|แสน|ล้าน|โหล|เปอร์|ศูนย์จุด"
)


@dataclass(frozen=True)
class NumberWord:
    start: int
    end: int
    printed: str

    def rewritten(self, number: str) -> str | None:
        """Another number in the same form, or in digits if it is too large for a word."""
        form = _MEANINGS[self.printed.lower()][0]
        if number.isdigit() and int(number) < len(FORMS[form]):
            word = FORMS[form][int(number)]
            return word.capitalize() if self.printed[0].isupper() else word
        return {"english": number, "thai": f" {number} ", "times": f"{number} times"}.get(form)


def number_word_before(text: str, start: int, end: int) -> NumberWord | None:
    if text[start:end].rstrip("*_")[-1:] in "0123456789%)]$`":
        return None  # as for most markers, and the search is slow
    found = _WORD.search(text, max(start, end - _LONGEST), end)
    if not found or found["larger"] or found["word"].lower() not in _MEANINGS:
        return None
    if _AFTER.match(text, found.end("word")):
        return None
    return NumberWord(*found.span("word"), found["word"])


def large_numbers_in(text: str, start: int, end: int) -> list[re.Match[str]]:
    """Those in words, such as "four million" and ยี่สิบ. One may start on the line above."""
    if not _COULD_BE_LARGE.search(text, start, end):
        return []
    return [x for x in LARGE.finditer(text, max(0, start - _LONGEST), end) if x.end() > start]

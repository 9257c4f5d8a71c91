"""How text becomes words. The rules travel in the index, so a query is folded as a page is."""

import re
import unicodedata
from functools import cache

from icu4py.breakers import WordBreaker

# Patterns must mean the same to Python and to JavaScript, and old Safari has no lookbehind.
CLEANING = [
    (r"[\u200b-\u200d\ufeff\u00adๆ]|['’]s\b", ""),
    *((thai, str(digit)) for digit, thai in enumerate("๐๑๒๓๔๕๖๗๘๙")),
    ("ๅ", "า"),
    ("&", " and "),
    (r"\u0e4d([่-๋]?)า", r"\1ำ"),
    (r"ำ([่-๋])", r"\1ำ"),
    (r"([่-๋])([ัิ-ู])", r"\2\1"),
    (r"([ัิ-ู็-์])\1+", r"\1"),
    ("เเ", "แ"),
    (r"(^|[^\d,.])(\d{1,3}),(\d{3})(?:,(\d{3}))?(?:,(\d{3}))?(?!,?\d)", r"\1\2\3\4\5"),
    (r"(\d)(?: ?x ?(?=\d)|x\b)", r"\1 "),
    (r"(^|[^\w.])\.(?=\d)", r"\1 0."),
    (r"(\d\.\d*[1-9])0+(?!\d)", r"\1"),
]
# Enough to bring plurals and verb forms together; a stem need not be a word.
STEMMING = [
    (r"ies$", "y"),
    (r"(ss|x|ch|sh|bias)es$|([sui]s|bias)$|s$", r"\1\2"),
    (r"(...)iz(?=e|ing|ation)", r"\1is"),
    (r"(....)(?:ing|ed|e)$|(...at)ion$", r"\1\2"),
    (r"(.....)ity$", r"\1"),
    (r"(...)isat$", r"\1is"),
    (r"(..)([pdtgnl])\2$", r"\1\2"),
]
WORD = r"\d+\.\d+|[a-z\d]+|[ก-๎]+|[α-ω]"
STEMMED = r"^[a-z]{4,}$"
# An identifier, a shape or a fraction is one thing, and its parts alone would mislead.
COMPOUND = r"[a-z]\w*[._-]\w[\w.]*|[\d๐-๙.]+(?:(?: ?[x×*/] ?|, )[\d๐-๙.]+)+"
# Words that ask the question, and say nothing of its subject.
ASKING = """
    a about all an and are as at be between by can come comes define definition did difference
    different do does explain explained for from get go goes has have how i if in into is it its me
    mean meaning means much my need of on or should than that the their then there this to use used
    uses using versus vs was we what whats when where which who will with work works would you your
    but instead just please t tell
    กัน กับ การ กี่ ก็ ของ ครับ ควร ความ คะ คือ ค่ะ จะ จาก จึง ช่วย ซึ่ง ด้วย ตอน ต่าง ต่างกัน ต้อง ถึง ถ้า ทำ
    ทำงาน ที่ นั้น นี้ บ้าง มา มี มั้ย มัน ยัง ยังไง ระหว่าง วิธี ว่า หน่อย หมาย หมายความ หมายถึง หรือ
    อธิบาย อยาก อยู่ อย่าง อย่างไร อะไร เป็น เพราะ เพื่อ เมื่อ เรา เลย เท่า เท่าไร เท่าไหร่ เท่าใด เอา แตก
    แตกต่าง แบบ แล้ว และ ใช้ ใด ใน ให้ ไง ได้ ไป ไร ไว้ ไหน ไหม ไหร่ ไม่ แปลว่า นิยาม เหรอ หรอ อ่ะ
    ฉัน ผม หนู ไม่มี แต่ หน้าที่ เมื่อไหร่ เมื่อไร ตรงไหน นะ ล่ะ เปล่า
"""
# The same in speech and chat: particles, short question words, fillers and sighs.
SPOKEN = """
    abt actually again anyone basically bother bro bruh btw btwn confused confusing deal diff dont
    dude dummies dunno eli5 even exactly forgetting gimme gonna heck hell hey hmm hows huh idk im
    kinda lmao lol nutshell ok okay omg pls plz quick really recap simple simply so someone stuck
    stuff thanks thing thingy tho thx tldr u ugh uh um understand ur wait wanna wat wheres wht whys
    wtf wth wut yo ngl tbh fr rn rq smth sth lemme lost clue dumb damn shit halp cant doesnt
    isnt wont
    อะ อ่า อ้ะ ง่ะ วะ ว่ะ ว้า หว่า เว้ย คับ ค้าบ คร้าบ งับ ฮะ ค้ะ จ้า จ้ะ จ๊ะ น้า น่ะ เนี่ย เนี้ย
    เนอะ ดิ สิ ซิ เหอะ เถอะ แหละ ละ จัง ปะ ป่ะ ป่าว ปล่าว มะ มั๊ย มั้ง มั่ง ไม๊ รึ หรา รัย อะรัย
    อาราย งัย ยังงัย ไม ทำมัย เปน เท่ารัย กันแน่ แน่ ตกลง แบบว่า ขอ สอน งง งงมาก ไม่เข้าใจ ไม่เก็ต
    ไม่เก็ท ไม่รู้ อยากรู้ ลืมแล้ว พี่ ใครก็ได้ ช่วยที ซะที สักที แบบง่าย
    ทำไง มาไง พวก กะ แก ฟะ แว้ อ่าา แม่ง ชิบหาย เฮ้ย เอ่อ อืม งั้น งี้ ไอ้ ป้ะ ม้าย
"""
# Those of them that don't even say what kind of question it is, and are indexed nowhere.
JOINING = """
    a an and are as at be by i in is it its of on that the to with
    การ ความ ของ ที่ ใน และ ซึ่ง ว่า ให้ ไป มัน นี้ ก็ จะ
"""
STOP_WORDS = frozenset((ASKING + SPOKEN).split())
GRAMMAR = frozenset(JOINING.split())
THAI = re.compile("[ก-๎]")


def rules() -> dict[str, object]:
    """For scripts/search/text.js."""

    def in_javascript(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
        return [(pattern, new.replace("\\", "$")) for pattern, new in pairs]

    return {
        "cleaning": in_javascript(CLEANING),
        "stemming": in_javascript(STEMMING),
        "word": WORD,
        "stemmed": STEMMED,
        "compound": COMPOUND,
        "stopWords": sorted(STOP_WORDS),
    }


def rewritten(text: str, pairs: list[tuple[str, str]]) -> str:
    for pattern, new in pairs:
        text = re.sub(pattern, new, text, flags=re.ASCII)
    return text


def spellings_in(text: str) -> list[str]:
    """Lower-case words and runs of Thai."""
    cleaned = rewritten(unicodedata.normalize("NFKC", text).lower(), CLEANING)
    return re.findall(WORD, cleaned, re.ASCII)


@cache
def stem(word: str) -> str:
    return rewritten(word, STEMMING) if re.match(STEMMED, word) and word not in STOP_WORDS else word


def fold(text: str) -> str:
    return " ".join(map(stem, spellings_in(text)))


@cache
def words_of(run: str) -> list[str]:
    """Thai is cut by ICU's dictionary. The browser then cuts a query into the words found here."""
    return list(WordBreaker(run, "th")) if THAI.match(run) else [stem(run)]


def phrase_of(words: list[str]) -> str:
    return re.sub("([ก-๎]) (?=[ก-๎])", r"\1", " ".join(words))

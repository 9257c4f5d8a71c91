"""Whatever a page holds, its parsers finish, don't crash, and leave unbound text alone."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from convnet_guide.source.blocks import without_markers
from convnet_guide.source.outline import outline_of, sections_of
from convnet_guide.source.questions import questions_in
from convnet_guide.verify.binding import bind, mend
from convnet_guide.verify.check.questions import question_faults

ENTRIES = {
    "one": {"numbers": ["−1,500"], "steps": "1 - 1{,}501 = -1{,}500"},
    "pair": {"numbers": ["0.5", "12%"]},
    "call": {"code": "fit(x)"},
    "out": {"output": "a\n\nb"},
    "rows": {"table": [["7"], ["8"]], "columns": ["a"], "rows": ["b", "c"]},
    "full": {"table": [["7"], ["8"]], "columns": ["a"]},
    "so": {"claim": False},
    "list": {"listing": "Dense(3)"},
    "q.right": {"numbers": ["4"]},
}
SHAPES = [
    "\n",
    "\r\n",
    "\n\n",
    " ",
    "    ",
    "> ",
    "**",
    "`",
    "$",
    "|",
    "|---|",
    "-",
    "−",
    ".",
    ",",
    "%",
]
SHAPES += [
    "```",
    "```math\n",
    "```text\n",
    "```python\n",
    "<!--",
    "-->",
    "](",
    ")",
    "# ",
    "{#a}",
    "1. ",
]
SHAPES += [
    "7",
    "1,234",
    "๕",
    "กรอบ",
    "word",
    "slide 4",
    "=",
    "(",
    "^",
    "\\frac",
    " million",
    "`Dense(9)`",
    "\ufeff",
    "\\",
    "\u2028",
]
SHAPES += [
    '<div data-question="q">',
    "</div>",
    "- [x] ",
    "- [ ] ",
    "<details markdown>",
    "</details>",
]
MARKERS = [
    f"<!--{key}-->"
    for key in (
        *ENTRIES,
        "one.steps",
        "pair[1]",
        "pair[9:]",
        "@a",
        "@b",
        ".right",
        "one pair",
        "nothing",
        "",
    )
]
INLINE_NUMBERS = ["<!--one-->", "<!--pair-->", "<!--one pair-->"]
quick = settings(max_examples=300, deadline=None, derandomize=True, database=None)


def pages(pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=40).map("".join)


def synced(text):
    return mend(text, bind(text, "page", lambda _: ENTRIES))


@quick
@given(pages(SHAPES + MARKERS))
def test_no_page_crashes_a_parser(text):
    assert set(re.findall(r"<!--\w+-->", text)) >= set(re.findall(r"<!--\w+-->", synced(text)))
    assert len(without_markers(text)) <= len(text)
    assert len(sections_of(text)) <= len(outline_of(text).headings)
    for question in questions_in(text):
        assert all(line >= question.first_line for line, _ in question_faults(question, ENTRIES))


@quick
@given(pages(SHAPES))
def test_page_without_markers_is_never_altered(text):
    assert synced(text) == text


@quick
@given(pages([shape for shape in SHAPES if "```" not in shape] + INLINE_NUMBERS))
def test_binding_numbers_alters_nothing_but_numerals(text):
    def words(page):
        return re.sub(r"[\d.,{}\\%−–\- e²³¹⁰-₉¼-¾⅐-⅞]", "", page)

    assert words(synced(text)) == words(text)


def test_hostile_lines_finish():
    """Each is long enough that a pattern which backtracks would never return."""
    for piece in ("<!--", "$a", "`", "](", "1,", "-*", "a", "|", "```\n", "7 ", "> ", "<!--one-->"):
        text = piece * 20_000
        assert synced(text) == text
        assert questions_in(text) == []

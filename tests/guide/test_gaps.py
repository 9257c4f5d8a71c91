"""Edits that would leave a page wrong, or a link dead, with nobody told."""

import subprocess

import pytest

from convnet_guide.verify.binding import bind, mend

ENTRIES = {
    "sides": {"numbers": ["32", "16", "−8"]},
    "one": {"numbers": ["4"]},
    "big": {"numbers": ["4"], "unit": "million"},
    "score": {"numbers": ["20"]},
}
WORDED = """\
<div data-question="which">

Is 40<!--width--> or 1,200<!--area--> the side?

- [x] {}<!--.right-->
- [ ] {}<!--.other-->
    See [the working](#working).

<details markdown>
<summary>Worked answer</summary>
</details>
</div>
"""


def findings(text):
    return [each.message for each in bind(text, "page", lambda _: ENTRIES).findings]


@pytest.mark.parametrize("word", [" and ", ", and ", " or ", " และ ", " หรือ "])
def test_list_is_bound_across_its_last_word(word):
    stale = f"Sides of 1, 2{word}**3**<!--sides-->."
    assert mend(stale, bind(stale, "page", lambda _: ENTRIES)) == (
        f"Sides of 32, 16{word}**−8**<!--sides-->."
    )
    assert "another order" in findings(f"16, 32{word}−8<!--sides-->")[0]


@pytest.mark.parametrize(
    "text",
    ["32, 16 and then −8<!--sides-->", "32 and 16, −8<!--sides-->", "4 and 20<!--one score-->"],
)
def test_marker_reaches_across_no_other_words(text):
    assert "must not reach across words" in findings(text)[0]


@pytest.mark.parametrize(
    "text",
    [
        "Four million parameters.",
        "It has **four** million weights.",
        "It has four\nmillion weights.",
        "It has one and a half million weights.",
        "It has two dozen boxes.",
        "It is a hundredfold gain.",
        "It takes five percent.",
        "The IoU is zero point seven.",
        "It is the twentieth layer.",
        "In your question 12 remain.",
        "มี**สี่**ล้านตัว",
        "มีล้านห้าตัว",
        "ได้ร้อยละห้า",
        "ได้ศูนย์จุดเจ็ด",
        "ในคำถาม 12 กรอบยังเหลือ",
        "It has half a billion.",
        "Twenty-five boxes.",
        "มีสี่ล้านตัว",
        'See [the cell](#top "7").',
        "มีสามสิบกรอบ",
        "In that question 12 boxes remain.",
        "In this lesson 3 remain.",
        "After the last step 2 are left.",
        "มีคำถาม 12 ข้อ",
    ],
)
def test_number_in_disguise_needs_a_marker(text):
    assert "bound to nothing" in findings(text)[0]


@pytest.mark.parametrize(
    "text",
    [
        "Four<!--big--> million, สี่<!--big-->ล้าน and twenty<!--score-->.",
        "The two branches have millions of weights, and `twenty` is a name.",
        "The model that slide 7 shows, as question 12 asks. Slide 44 filters on objectness.",
        "สองสายพันธุ์ ในสไลด์ 45 กรอบที่พอดี",
    ],
)
def test_other_words_need_none(text):
    assert findings(text) == []


def ask(guide, file, right, other):
    guide.write(file, guide.read(file).partition('<div data-question="which">')[0])
    guide.write(file, guide.read(file) + WORDED.format(right, other))


def test_givens_swapped_with_their_markers_in_one_language(guide):
    for file in (guide.thai, guide.english):
        ask(guide, file, "The first", "The other")
    assert guide.problems() == []
    guide.change(
        guide.thai, "40<!--width--> or 1,200<!--area-->", "1,200<!--area--> or 40<!--width-->"
    )
    (problem,) = guide.problems()
    assert "given 'which: area' stands where" in problem


def test_choices_swapped_in_one_language_are_known_by_their_terms(guide):
    ask(guide, guide.english, "More filters", "A larger stride")
    ask(guide, guide.thai, "เพิ่ม filter", "เพิ่ม stride")
    assert guide.problems() == []
    ask(guide, guide.thai, "เพิ่ม stride", "เพิ่ม filter")
    (problem,) = guide.problems()
    assert "'right' and 'other' seem to have changed places" in problem


def test_choices_swapped_in_one_language_are_known_by_their_history(guide):
    ask(guide, guide.english, "Wider", "Taller")
    ask(guide, guide.thai, "กว้างขึ้น", "สูงขึ้น")
    for command in ("init -b main", "add docs", "-c user.name=a -c user.email=a@b.c commit -m a"):
        subprocess.run(["git", *command.split()], cwd=guide.root, check=True, capture_output=True)
    ask(guide, guide.thai, "สูงขึ้น", "กว้างขึ้น")
    run = guide.run("check")
    assert run.returncode == 1 and "were the choice 'other', and are now 'right'" in run.stdout
    ask(guide, guide.english, "Taller", "Wider")
    assert guide.run("check").returncode == 0


def test_renamed_heading_names_its_searches_and_its_released_links(guide):
    guide.write("docs/search/01-area.toml", '[working]\nen = ["how to multiply"]\n')
    guide.write("docs/released.toml", '"01-area.md" = ["working", "q-twice"]\n')
    assert guide.problems() == []
    for file in (guide.thai, guide.english, "docs/glossary.toml"):
        guide.write(file, guide.read(file).replace("#working", "#workings"))
    released, searches = guide.problems()
    assert released.startswith("docs/released.toml:1: ") and '<span id="working">' in released
    assert searches.startswith("docs/search/01-area.toml:1: ") and "mean #workings" in searches
    for file in (guide.thai, guide.english):
        guide.change(file, "1. Multiply", '<span id="working"></span>\n\n1. Multiply')
    assert guide.problems() == [searches]
    guide.change("docs/search/01-area.toml", "[working]", "[workings]")
    assert guide.problems() == []


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("docs/glossary.toml", "", "has no terms"),
        ("docs/search/01-area.toml", '[top]\nen = "a; b"', "list searches as"),
        ("docs/search/02-gone.toml", '[top]\nen = ["a"]', "no page 02-gone.md"),
        ("docs/released.toml", '"01-area.md" = ["q-gone"]', "#q-gone"),
        ("snippets/problems/skills.py", 'Skill("01-area/#workings")', "mean #working?"),
        ("snippets/problems/code/program.py", 'AT = "02-gone/#top"', "no page 02-gone.md"),
        ("convnet_guide/kernel/errors.py", 'AT = "01-area/#gone"', "no heading #gone"),
        ("docs/lecture.toml", "exam = 1", "[exam] needs marks"),
        ("docs/cards.toml", "card-area-key-side = 1", "words in quotes"),
        ("snippets/lessons/area.json", "{}", "make sync"),
    ],
)
def test_damaged_file_gets_one_line(guide, file, text, said):
    guide.write(file, text)
    (problem,) = guide.problems()
    assert problem.startswith(f"{file}:1: ") and said in problem


def test_link_that_is_no_file_gets_one_line(guide):
    guide.change(guide.english, "(#top)", f"(data:text/plain,{'a' * 5000})")
    (problem,) = guide.problems()
    assert "not to data:text/plain" in problem


def test_thai_reaches_a_pipe_that_has_another_encoding(guide, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    guide.change(guide.thai, "Double it.", "สี่ล้าน")
    run = guide.run("check")
    assert (run.returncode, run.stderr) == (1, "") and "'สี่ล้าน' is a number" in run.stdout


def test_glossary_holds_no_number_in_words(guide):
    guide.change("docs/glossary.toml", "Size.", "Four million cells.")
    (problem,) = guide.problems()
    assert "Four million" in problem

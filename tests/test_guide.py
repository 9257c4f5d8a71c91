"""The guide as a whole: it agrees with its code, covers the lecture, and lets no number slip."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

from convnet_guide.source.blocks import QUESTION, blocks_of
from convnet_guide.source.project import LANGUAGES, Project
from convnet_guide.verify.binding import bind
from convnet_guide.verify.check import check

PROJECT = Project(Path(__file__).parent.parent)
FILES = [name.file(language) for name in PROJECT.pages() for language in LANGUAGES]
LESSON_FILES = [name.file("en") for name in PROJECT.pages() if name.lesson]


@pytest.fixture(scope="module")
def checked():
    return check(PROJECT)


@pytest.fixture
def pages(checked):
    return checked[1]


@pytest.fixture
def lessons(pages):
    return [page for page in pages if page.file in LESSON_FILES]


@pytest.fixture
def page(request, pages):
    (page,) = (each for each in pages if each.file == request.param)
    return page


def test_pages_agree_with_recorded_results(checked):
    assert [str(problem) for problem in checked[0]] == []


def test_every_slide_has_one_heading(lessons):
    slides = [slide for page in lessons for h in page.outline.headings for slide in h.slides]
    assert sorted(slides) == list(range(1, 54))


def test_the_lectures_questions_are_in_their_lessons(lessons):
    homes = {
        int(question.attributes["lecture"]): page.name.lesson
        for page in lessons
        for question in page.questions
        if "lecture" in question.attributes
    }
    expected = [2, 3, 3, 4, 4, 5, 7, 7, 10, 10, 11, 12, 13, 13, 13, 14, 14, 15, 15]
    assert homes == dict(enumerate(expected, 1))


@pytest.mark.parametrize("page", LESSON_FILES, indirect=True)
def test_lesson_has_every_part(page):
    ids = [heading.id for heading in page.outline.headings if heading.level == 2]
    assert ids[0] == "highlighted"
    assert ids[-3:] == ["slips", "questions", "deeper"]
    assert len(page.questions) >= 4
    assert page.outline.figures
    assert "> [!key]" in page.text


@pytest.mark.parametrize(
    ("language", "lead"), [("th", "**ในห้องสอบ:**"), ("en", "**In the exam:**")]
)
def test_slide_box_ends_with_what_to_write_in_the_exam(pages, language, lead):
    endings = {
        f"{page.file}:{box.last_line}": box.body.strip().splitlines()[-1]
        for page in pages
        for box in page.outline.callouts
        if page.name.lesson and page.language == language and box.kind == "slide"
    }
    assert len(endings) > 20
    assert [place for place, ending in endings.items() if not ending.startswith(lead)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_length_does_not_give_the_right_choice_away(pages, language):
    """Picking the longest choice should do little better than guessing."""
    worded = []
    for page in pages:
        for question in page.questions if page.language == language else []:
            lengths = {c.name: len(re.sub("<!--.*?-->", "", c.text)) for c in question.choices}
            if question.kind == "choice" and min(lengths.values()) > 15:
                worded.append(lengths.pop("right") > max(lengths.values()))
    assert len(worded) > 15
    assert sum(worded) / len(worded) < 0.35


def paragraphs_of(text):
    """Each can be bound by itself, so one in a question starts with that question's tag."""
    start, tag = 0, ""
    for block, following in pairwise([*blocks_of(text), None]):
        first, last = block.lines[0], block.lines[-1]
        tag = f"{first.body}\n\n" if QUESTION.match(first.body) else tag
        tag = "" if first.body == "</div>" else tag
        if not following or following.lines[0].number > last.number + 1:
            yield tag + text[start : last.body_end]
            start = last.body_end


@pytest.mark.parametrize("page", FILES, indirect=True)
def test_changing_any_digit_run_is_caught_unless_it_is_a_name(page, results):
    """Finds numerals with a pattern of its own, so one that the binder overlooks is a failure."""
    addresses = re.compile(
        r"<!--.*?-->|\]\([^()\s]*\)|\]\(#[\w-]+ \"[a-z][\w.-]*\"\)"
        r"|\{#[^}]*\}|<div[^>]*>|--8<--.*|(?m:^[ >]*\d+\. )"
    )
    escaped, tried = [], 0
    for part in paragraphs_of(page.text):
        binding = bind(part, page.name.key, results.entries, results.names)
        assert not binding.findings
        names = [numeral for numeral, kind in binding.numerals if kind == "name"]
        visible = addresses.sub(lambda hidden: " " * len(hidden[0]), part)
        for digits in re.finditer(r"\d+", visible):
            at = digits.end() - 1
            if any(name.start <= at < name.end for name in names):
                continue
            changed = part[:at] + str((int(part[at]) + 1) % 10) + part[at + 1 :]
            tried += 1
            if not bind(changed, page.name.key, results.entries, results.names).findings:
                escaped.append(part[max(0, at - 30) : at + 10])
    assert escaped == []
    assert tried >= sum(kind != "name" for _, kind in page.binding.numerals)


@pytest.mark.parametrize("page", LESSON_FILES, indirect=True)
def test_lesson_has_written_questions_whose_points_name_an_english_term(page, pages):
    written = [question for question in page.questions if question.form == "write"]
    assert len(written) >= 2
    twins = [each for each in pages if each.name == page.name]
    lines = [x for each in twins for q in each.questions if q.form == "write" for x in q.answer]
    points = [line for line in lines if re.match(r"\d\. ", line)]
    assert [point for point in points if not re.search(r"\*\*[A-Za-z`]", point)] == []

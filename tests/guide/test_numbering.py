"""A slide, lesson, lab, question or step that is mentioned by number must be there."""

import pytest


def add_page(guide, path, title):
    for language in ("th", "en"):
        guide.write(
            f"docs/{language}/{path}", f"---\ndescription: More.\n---\n\n# {title} {{#top}}\n"
        )
    guide.change("mkdocs.yml", "nav:\n", f"nav:\n  - {path}\n")


@pytest.fixture
def guide(guide):
    add_page(guide, "02-more.md", "More")
    add_page(guide, "labs/try.md", "Lab 1: try")
    return guide


@pytest.mark.parametrize(
    "words",
    ["§1", "[§2](02-more.md)", "[lessons 1–2](02-more.md)", "บทที่ 2", "lab 1", "step 1", "สไลด์ 35"],
)
def test_reference_that_resolves_passes(guide, words):
    guide.change(guide.english, "Double it.", f"See {words}.")
    assert guide.problems() == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("lab 7", "the guide has no lab 7"),
        ("แล็บ 7", "the guide has no lab 7"),
        ("§16", "the guide has no lesson 16"),
        ("slides 35–36", "the guide has no slide 36"),
        ("question 3", "the guide has no question 3"),
        ("step 2", "has no step 2"),
        ("stage 1", "has no stage 1"),
        ("[§1](02-more.md)", "lesson 1 is in docs/en/01-area.md, not in docs/en/02-more.md"),
        ("[slide 35](02-more.md#top)", "slide 35 is in docs/en/01-area.md"),
        ("[lab 1](02-more.md)", "lab 1 is in docs/en/labs/try.md"),
    ],
)
def test_reference_that_does_not_gets_one_line(guide, words, cause):
    guide.change(guide.english, "Double it.", f"See {words}.")
    (problem,) = guide.problems()
    assert problem.startswith(f"{guide.english}:36: ")
    assert cause in problem


def test_new_lesson_can_be_referred_to(guide):
    add_page(guide, "16-last.md", "Last")
    guide.change(guide.english, "Double it.", "See [§16](16-last.md).")
    assert guide.problems() == []


def test_lectures_question_number_is_used_once(guide):
    page = guide.read(guide.english).replace('"twice">', '"twice" data-lecture="3">')
    page += '\n<div data-question="again" data-lecture="3">\n</div>\n'
    guide.write(guide.english, page)
    assert any("question 3 is already in docs/en/01-area.md" in line for line in guide.problems())

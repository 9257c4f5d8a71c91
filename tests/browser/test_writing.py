"""Written answers: marked by their writer, counted apart, and never lost."""

import re

from playwright.sync_api import expect

from tests.browser.test_exam import hand_in, questions

LESSON, QUESTION = "03-shared-layers/", "[data-question=explain-two-branches]"
ANSWER = 'สองกิ่งรับ tensor เดียวกัน\n<b>flatten</b> & "concatenate"'
STORED = "Object.keys(localStorage).filter((key) => key.includes('record:written:'))"


def opened(page, language="en/"):
    page.goto(language + LESSON)
    question = page.locator(QUESTION)
    question.scroll_into_view_if_needed()
    expect(question.locator(".afterwards")).to_be_attached()
    return question


def give(question, *points):
    for point in points:
        question.get_by_role("checkbox").nth(point).tap()
    question.locator(".give").tap()


def ticks(question):
    expect(question.get_by_role("checkbox")).to_have_count(3)
    return [tick.is_checked() for tick in question.get_by_role("checkbox").all()]


def answer(question, text, *points):
    question.get_by_role("textbox").fill(text)
    question.locator(".check").tap()
    give(question, *points)


def test_an_answer_is_kept_marked_and_asked_afresh_in_review(page, violations):
    question = opened(page)
    question.locator(".check").tap()
    expect(question.locator(".verdict")).to_have_text("Give an answer first.")
    expect(question.locator("ol")).to_be_hidden()
    question.get_by_role("textbox").fill(ANSWER)

    question = opened(page, language="")
    expect(question.get_by_role("textbox")).to_have_value(ANSWER)
    question.locator(".check").tap()
    expect(question.get_by_role("textbox")).not_to_be_editable()
    question.get_by_role("checkbox").first.tap()
    assert ticks(opened(page, language="")) == [True, False, False]
    expect(question.locator(".self-given")).to_be_empty()
    give(question, 2)
    assert violations(page, QUESTION) == []
    expect(opened(page).locator(".self-given")).to_have_text("Self-marked: 2 out of 3.")

    page.goto("en/review/")
    expect(question.get_by_role("textbox")).to_have_value("")
    answer(question, "A better answer", 0, 1, 2)
    expect(page.locator("[data-app]")).to_contain_text("Nothing is due now")
    question.get_by_text("Your earlier answers").tap()
    assert question.locator("blockquote").all_inner_texts() == [ANSWER]


def test_too_long_an_answer_is_refused_aloud(page):
    question = opened(page)
    question.get_by_role("textbox").fill("ก" * 4001)
    expect(question.locator(".typing-hint")).to_contain_text("Only the first 4000")
    question.locator(".check").tap()
    expect(question.locator("ol")).to_be_hidden()
    expect(opened(page).get_by_role("textbox")).to_have_value("ก" * 4000)


def test_an_import_keeps_what_was_written_on_both_devices(phone):
    first, second = phone(), phone()
    answer(opened(first), ANSWER, 0)
    opened(second).get_by_role("textbox").fill("A draft")
    first.goto("en/review/")
    with first.expect_download() as download:
        first.get_by_role("button", name="Export").first.tap()
    second.goto("en/review/")
    second.locator("input[type=file]").set_input_files(download.value.path())
    second.wait_for_function(f"{STORED}.length === 2")
    question = opened(second)
    expect(question.get_by_role("textbox")).to_have_value("A draft")
    question.get_by_text("Your earlier answers").tap()
    assert question.locator("blockquote").all_inner_texts() == [ANSWER]


def test_a_paper_counts_self_given_marks_apart_and_keeps_them(page):
    page.goto("en/exam/?set=1&marks=6&forms=write&lessons=3")
    assert len(questions(page)) == 2
    question, blank = page.locator(QUESTION), page.locator(f".question:not({QUESTION})")
    question.get_by_role("textbox").fill(ANSWER)
    expect(question.locator("summary")).to_be_hidden()
    hand_in(page)
    expect(blank).to_contain_text("You left this blank.")
    expect(blank.get_by_role("checkbox")).to_have_count(0)
    question.get_by_role("checkbox").nth(1).tap()
    page.reload()
    assert ticks(question) == [False, True, False]
    expect(page.locator(".self-score")).to_contain_text("0 out of 6")
    give(question, 2)
    page.reload()
    expect(page.locator(".self-score")).to_contain_text("2 out of 6")
    expect(page.locator(".exam-report h2")).not_to_contain_text(re.compile(r"\d"))
    expect(question.get_by_role("textbox")).to_have_value(ANSWER)
    assert ticks(question) == [False, True, True]
    question.get_by_role("checkbox").nth(1).tap()
    page.reload()
    assert ticks(question) == [False, False, True]
    expect(page.locator(".self-score")).to_contain_text("2 out of 6")
    assert page.evaluate(STORED) == []


def test_without_scripts_the_model_answer_opens(phone):
    page = phone(java_script_enabled=False)
    page.goto(LESSON)
    page.locator(f"{QUESTION} summary").tap()
    expect(page.locator(f"{QUESTION} ol > li:visible")).to_have_count(3)


def test_the_drill_sets_what_is_least_practised_and_resumes_a_draft(page):
    page.goto("en/practice-writing/")
    question = page.locator("[data-app] .question")
    expect(question).to_have_attribute("data-question", "compare-the-two-apis")
    answer(question, "A stack", 0, 1, 2)
    page.reload()
    expect(question).to_have_attribute("data-question", "compare-inception-and-residual")
    page.get_by_role("combobox", name="Lesson").select_option("en/13-yolo/")
    expect(question).to_have_attribute("data-question", "explain-yolo-output")
    page.get_by_role("button", name="Next question").tap()
    expect(question).to_have_attribute("data-question", "explain-anchors")
    question.get_by_role("textbox").fill("Half a")
    page.reload()
    expect(question.get_by_role("textbox")).to_have_value("Half a")

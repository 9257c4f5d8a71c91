"""A lesson on a phone asks early, in cards that are compact and still easy to tap."""

from playwright.sync_api import expect

from tests.browser.screens import LESSONS, open_lesson, screens_to_first_question


def test_first_question_is_within_five_screens(page):
    depths = {}
    for address in (folder + lesson for folder in ("", "en/") for lesson in LESSONS):
        open_lesson(page, address)
        depths[address] = screens_to_first_question(page)
    assert len(depths) >= 30
    assert {address: depth for address, depth in depths.items() if depth > 5} == {}


def test_short_choices_and_buttons_share_rows_and_stay_large_enough_to_tap(page):
    open_lesson(page, "03-shared-layers/")
    question = page.locator("#q-flatten-length")
    for pair in (".options label", ".check, summary"):
        left, right = (question.locator(pair).nth(at).bounding_box() for at in (0, 1))
        assert left["y"] == right["y"]
        assert left["x"] + left["width"] < right["x"]
        assert min(left["height"], right["height"]) >= 44
    question.locator("summary").tap()
    answer = question.locator("details > p").first
    expect(answer).to_be_visible()
    assert answer.bounding_box()["x"] == left["x"]

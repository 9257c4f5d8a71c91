"""Going deeper and the slips are folded, and open whenever a reader is sent inside them."""

import pytest
from playwright.sync_api import expect

from convnet_guide.source.document import read_document

LESSON = "en/03-shared-layers/"
INNER = "#shared-weights"


def is_near_the_top(page, selector):
    page.wait_for_function(
        "s => Math.abs(document.querySelector(s).getBoundingClientRect().top - 80) < 45",
        arg=selector,
    )
    return page.locator(selector).is_visible()


def test_lesson_opens_folded_and_a_tap_unfolds_with_scripts_off(phone, results):
    page = phone(java_script_enabled=False)
    page.goto(LESSON)
    boxes = read_document(results.project, results.pages["shared_layers"], "en").outline.callouts
    expect(page.locator(".slip > summary")).to_have_count(sum(b.kind == "slip" for b in boxes))
    for title, inside in ((".slip > summary", ".slip > p"), ("#deeper", INNER)):
        expect(page.locator(inside).first).to_be_hidden()
        page.locator(title).first.tap()
        expect(page.locator(inside).first).to_be_visible()


@pytest.mark.parametrize("anchor", ["#deeper", INNER])
def test_address_opens_the_fold(page, anchor):
    page.goto(LESSON + anchor, wait_until="networkidle")
    expect(page.locator(INNER)).to_be_visible()
    assert is_near_the_top(page, anchor)


def test_link_opens_the_fold_even_a_second_time(page):
    page.goto(LESSON, wait_until="networkidle")
    for _ in range(2):
        page.locator(f"article a[href$='{INNER}']").first.tap()
        assert is_near_the_top(page, INNER)
        page.tap("#deeper")
        expect(page.locator(INNER)).to_be_hidden()


def test_search_result_opens_the_fold(page):
    page.goto("en/", wait_until="networkidle")
    page.tap(".md-header__button[for=__search]")
    page.locator(".md-search__input").press_sequentially("shared weights layer used twice")
    page.locator(f".md-search-result a[href$='{INNER}']:visible").first.tap()
    page.wait_for_url(f"**/{LESSON}*")
    assert is_near_the_top(page, INNER)


def test_finding_text_opens_a_slip(page, base):
    """A text fragment reveals its match just as find-in-page does, which no test can drive."""
    page.goto(f"{LESSON}#:~:text=close%20enough%20to%20look%20right")
    expect(page.get_by_text("close enough to look right")).to_be_visible()


def test_back_returns_to_the_same_open_fold(page):
    page.goto(LESSON, wait_until="networkidle")
    page.tap("#deeper")
    page.locator(INNER).evaluate("heading => { heading.scrollIntoView(); scrollBy(0, -80); }")
    page.wait_for_function("Object.values(sessionStorage).some((kept) => /^0*1$/.test(kept))")
    page.goto("en/")
    page.go_back(wait_until="networkidle")
    assert is_near_the_top(page, INNER)


def test_printing_opens_every_fold_and_then_shuts_them(page):
    page.goto(LESSON, wait_until="networkidle")
    shut = page.locator(":is(.slip, .deeper):not([open])")
    count = shut.count()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(shut).to_have_count(0)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(shut).to_have_count(count)
    assert count > 1

"""Keeping one's place on a phone, and what a page does when its browser or network falls short."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE, launch

LESSON = "en/03-shared-layers/"
GO_BACK = "setTimeout(() => history.back())"  # later, so that the page is still there to answer
NOTE_RESTORING = "addEventListener('pageshow', (event) => { window.wasKept = event.persisted; })"


@pytest.fixture(scope="module", params=["kept", "dropped"])
def going_back(request, playwright, base):
    """Playwright turns the back/forward cache off, and phones mostly have it on."""
    is_kept = request.param == "kept"
    ignored = ["--disable-back-forward-cache"] * is_kept
    switches = ["--enable-bfcache"] * is_kept  # which the headless shell needs as well
    with launch(playwright, *switches, ignore_default_args=ignored) as browser:
        page = browser.new_page(
            **PHONE | {"viewport": {"width": 390, "height": 800}}, base_url=base
        )
        page.add_init_script(NOTE_RESTORING)
        yield page, is_kept


def holds(page, condition):
    """Asks through the debugger, since Playwright loses track of a page that the cache restores."""
    session = page.context.new_cdp_session(page)
    for _ in range(200):
        if session.send("Runtime.evaluate", {"expression": condition})["result"].get("value"):
            return True
        page.wait_for_timeout(100)
    return False


def top_of(selector):
    return f"document.querySelector('{selector}').getBoundingClientRect().top"


def search_from_the_questions(page, query):
    page.goto(LESSON, wait_until="networkidle")
    page.evaluate("document.getElementById('questions').scrollIntoView()")
    page.wait_for_selector("[data-explorer=model] input", state="attached")  # it grows when near
    before = page.evaluate(top_of("#questions"))
    page.tap("header .md-header__button[for=__search]")
    page.locator(".md-search__input").fill(query)
    expect(page.locator("body")).to_have_attribute("data-md-scrolllock", "")
    result = page.locator(".md-search-result__link").first
    address = result.get_attribute("href")
    result.tap()
    page.wait_for_url(address)
    return f"Math.abs({top_of('#questions')} - {before}) < 30"


def test_result_on_this_page_goes_to_its_heading_and_back_returns(going_back):
    page, _ = going_back
    is_in_place = search_from_the_questions(page, "415,045")
    assert holds(page, f"Math.abs({top_of(':target')} - 84) < 36")
    page.wait_for_timeout(600)  # Material would have scrolled back by now
    assert 48 < page.evaluate(top_of(":target")) < 120
    page.evaluate(GO_BACK)
    assert holds(page, is_in_place)


def test_back_from_another_page_keeps_the_place_and_takes_the_new_theme(going_back):
    page, is_kept = going_back
    is_in_place = search_from_the_questions(page, "heatmap")
    page.get_by_role("button", name="Switch to the dark theme").tap()
    page.evaluate(GO_BACK)
    assert holds(
        page, f"location.href.includes('03-') && window.wasKept === {str(is_kept).lower()}"
    )
    assert holds(page, f"document.querySelector('[data-question] input') && {is_in_place}")
    assert holds(page, "document.body.dataset.mdColorScheme === 'slate'")


@pytest.mark.parametrize(("address", "entries"), [("glossary/", "dt"), ("slides/", "tbody tr")])
def test_language_switch_keeps_the_place_in_a_long_list(page, address, entries):
    page.goto(address, wait_until="networkidle")
    page.locator(entries).nth(40).evaluate("x => scrollBy(0, x.getBoundingClientRect().top - 60)")
    page.tap(".language-switch")
    page.wait_for_url("**/en/**", wait_until="networkidle")
    assert 0 < page.locator(entries).nth(40).bounding_box()["y"] < 120


def test_slide_map_keeps_a_lessons_number_on_one_line(page):
    page.goto("slides/")
    assert set(
        page.locator("td:nth-child(2) a").evaluate_all(
            "all => all.map((x) => x.getClientRects().length)"
        )
    ) == {1}


def test_meaning_opens_and_closes_without_popovers(page):
    def without_popovers(route):
        html = route.fetch().text().replace(" popover>", ">")
        hidden = "<style>.meaning { display: none }</style>"  # as @supports gives there
        route.fulfill(body=html.replace("<head>", f"<head>{hidden}"), content_type="text/html")

    page.route(f"**/{LESSON}", without_popovers)
    page.goto(LESSON, wait_until="networkidle")
    term, shown = page.locator(".term", has_text="tensor").first, page.locator(".meaning:visible")
    for close in (term.tap, lambda: page.keyboard.press("Escape"), page.locator("h1").tap):
        term.tap()
        expect(shown).to_be_in_viewport(ratio=1)
        close()
        expect(shown).to_have_count(0)
    term.tap()
    shown.get_by_role("link").tap()
    expect(shown).to_have_count(0)


def test_dark_theme_prints_choices_as_on_white_paper(phone):
    page = phone(color_scheme="dark")
    page.goto(LESSON)
    page.emulate_media(media="print")
    expect(page.locator("input[type=radio]").first).to_have_css("color-scheme", "light")


@pytest.mark.parametrize(
    ("script", "fault", "place", "said"),
    [
        ("*/question", "network", ".question", "Check your connection"),
        ("*/question", "browser", ".question", "could not start in this browser"),
        ("*/question", "guide", ".question", "Something went wrong"),
        ("page", "network", "#no-scripts", "Check your connection"),
        ("page", "browser", "#no-scripts", "can't run this page's scripts"),
        ("page", "guide", "#no-scripts", "Something went wrong"),
        ("chunks/engine", "network", ".search-note", "Check your connection"),
        ("chunks/engine", "browser", ".search-note", "could not start in this browser"),
        ("chunks/engine", "guide", ".search-note", "Something went wrong"),
    ],
)
def test_script_that_fails_says_why(browser, base, script, fault, place, said):
    with browser.new_context(**PHONE, base_url=base) as context:
        broken = {"body": "/(?", "content_type": "text/javascript"}
        context.route(
            f"**/{script}.*.js", lambda r: r.abort() if fault == "network" else r.fulfill(**broken)
        )
        if fault == "browser":
            context.add_init_script("delete Array.prototype.findLast")
        page = context.new_page()
        page.goto(LESSON, wait_until="networkidle")
        if place == ".search-note":
            page.tap("header .md-header__button[for=__search]")
            page.locator(".md-search__input").fill("anchor")
        expect(page.locator(place).first).to_contain_text(said)

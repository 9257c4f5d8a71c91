"""The search box. What it ranks first is in test_ranking.py."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server
from tests.browser.hosting import first_result
from tests.browser.searching import ASK, FOLDERS, in_traceback, open_search


@pytest.mark.parametrize("language", FOLDERS)
def test_results_stay_in_the_readers_language_with_readable_excerpts(page, base, language):
    open_search(page, base + FOLDERS[language])
    expect(page.locator(".md-search-result__article mark").first).to_be_attached()
    for query in ("iou", "กรอบ", "parameter", "13x13x255"):
        links = page.evaluate(ASK, query)[1]
        assert links
        assert all(("/en/" in link) == (language == "en") and "#" in link for link in links)
        for excerpt in page.locator(".md-search-result__article p").all_text_contents():
            assert not re.search(r"\\[a-z]|\$|\{,\}|(^|[… ])[ะ-ฺ็-๎]|[เ-ไ] …$", excerpt), excerpt


def test_pasted_query_is_found_by_touch_and_opened_by_keyboard(page, base, violations):
    page.goto("en/")
    page.tap(".md-header__button[for=__search]")
    page.keyboard.insert_text("intersection over union")
    expect(page.locator(".md-search-result__item mark").first).to_be_visible()
    page.wait_for_function("!document.getAnimations().length")  # results come as the box fades in
    assert violations(page) == []
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{base}en/10-iou-map/#iou")


def test_pasted_traceback_opens_its_help_entry(page, base):
    page.goto("./")
    page.tap(".md-header__button[for=__search]")
    page.keyboard.insert_text(in_traceback("ValueError: No such layer: top_conv. Existing layers"))
    page.locator(".md-search-result__link").first.tap()
    expect(page).to_have_url(f"{base}help/#no-layer")


def test_an_unknown_error_is_said_to_be_one_until_the_query_changes(page):
    page.goto("en/")
    page.tap(".md-header__button[for=__search]")
    page.keyboard.insert_text(in_traceback("AttributeError: 'list' object has no attribute 'T'"))
    expect(page.locator(".search-note")).to_contain_text("doesn't recognise this error")
    page.fill(".md-search__input", "iou")
    expect(page.locator(".md-search-result__item").first).to_be_visible()


def test_results_come_without_excerpts_and_gain_them_later(page, base):
    page.context.route("**/*-text.*.json", lambda route: route.fulfill(body='{"cut off'))
    open_search(page, base + "en/")
    assert page.evaluate(ASK, "iou")[1][0].endswith("#iou")
    expect(page.locator(".md-search-result__item mark")).to_have_count(0)
    page.context.unroute("**/*-text.*.json")
    page.evaluate(ASK, "anchor")
    expect(page.locator(".md-search-result__item mark").first).to_be_attached()


@pytest.mark.parametrize("query", ["pizza dough recipe", "สูตรต้มยำกุ้งน้ำข้น", "zzqqxx", "(.*)+["])
def test_no_match_says_so(page, query):
    page.goto("./")
    page.tap(".md-header__button[for=__search]")
    page.keyboard.insert_text(query)
    expect(page.locator(".md-search-result__meta")).to_have_text("ไม่พบหน้าที่ตรงกับคำค้น")


def test_query_is_only_text(page, base):
    open_search(page, base)
    assert page.evaluate(ASK, '<img src=x id=typed> iou nms "')[1]
    assert page.locator("#typed").count() == 0


def test_long_query_is_refused(page):
    page.goto("en/")
    page.tap(".md-header__button[for=__search]")
    page.keyboard.insert_text("iou " * 6000)
    expect(page.locator(".search-note")).to_contain_text("at most 20,000 characters")
    expect(page.locator(".md-search-result__item")).to_have_count(0)


def test_lost_connection_is_not_mistaken_for_no_match(page, site):
    with Server(site) as server:
        page.goto(server.url + "en/", wait_until="networkidle")
        expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
        server.is_down = True
        page.tap(".md-header__button[for=__search]")
        page.keyboard.insert_text("iou")
        expect(page.locator(".search-note")).to_contain_text("could not be loaded")


def test_a_query_waits_for_the_index_and_figures_wait_for_the_search(page):
    held, figures = [], []
    page.context.route("**/search/en.*.json", lambda route: held.append(route))
    page.context.route("**/questions/question.*.js", lambda route: held.append(route))
    page.on("request", lambda x: "scripts/figures/" in x.url and figures.append(x))
    page.goto("en/10-iou-map/")
    first = first_result(page, "415 045")
    expect(page.locator(".search-note")).not_to_be_empty()
    expect(first).to_be_hidden()
    page.context.unroute_all()  # which lets the held requests go
    expect(first).to_have_attribute("href", re.compile("03-shared-layers/#parameters"))
    expect(page.locator(".question input").first).to_be_attached()
    assert figures == []
    with page.expect_request("**/scripts/figures/*"):
        page.keyboard.press("Escape")


def test_back_from_a_result_keeps_the_query(page, base):
    page.goto("en/")
    first_result(page, "anker box").tap()
    expect(page).to_have_url(f"{base}en/13-yolo/#anchors")
    page.go_back()
    expect(page.locator(".md-search__input")).to_have_value("anker box")
    page.tap(".md-header__button[for=__search]")
    expect(page.locator(".md-search-result__link").first).to_be_visible()

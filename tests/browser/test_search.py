import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server
from tests.browser.searching import ASK, FOLDERS, QUERIES, ask_all, open_search, share_within


@pytest.mark.parametrize("language", FOLDERS)
def test_revision_queries_find_the_lesson_that_teaches_them(page, base, language):
    answers = ask_all(page, base, language)
    missed = [(query, rank) for query, _, rank in answers if rank != 1]
    assert share_within(answers, 1) >= 0.90, missed
    assert share_within(answers, 3) >= 0.97, missed


def test_thai_is_found_in_a_browser_with_no_dictionary_for_it(page, base):
    def without_segmenter(route):
        script = "delete Intl.Segmenter;" + route.fetch().text()
        route.fulfill(body=script, content_type="text/javascript")

    page.context.route("**/search/thai.js", without_segmenter)
    answers = ask_all(page, base, "th", QUERIES[::3])
    assert page.workers[0].evaluate("typeof Intl.Segmenter") == "undefined"
    assert share_within(answers, 1) >= 0.80
    assert share_within(answers, 3) >= 0.92


@pytest.mark.parametrize(
    ("forms", "place"),
    [
        (["415045", "415,045", "๔๑๕๐๔๕"], "03-shared-layers/#"),
        (["4/28", "๔/๒๘"], "10-iou-map/#"),
        (["gradcam", "Grad-CAM", "grad cam", "แกรดแคม"], "07-grad-cam/#"),
        (["แองเคอร์", "แองเคอ", "แอนเคอร์", "แองเกอร์บ็อกซ์คืออะไร"], "13-yolo/#anchors"),
        (["backpropagation", "แบ็คพรอพ"], "foundations/learning/#"),
    ],
)
def test_every_way_of_typing_a_thing_lands_on_its_heading(page, base, forms, place):
    open_search(page, base)
    for form in forms:
        assert page.evaluate(ASK, form)[1][0].startswith(base + place), form


@pytest.mark.parametrize("language", FOLDERS)
def test_results_stay_in_the_readers_language_with_readable_excerpts(page, base, language):
    open_search(page, base + FOLDERS[language])
    for query in ("iou", "กรอบ", "parameter", "13x13x255"):
        links = page.evaluate(ASK, query)[1]
        assert links
        assert all(("/en/" in link) == (language == "en") and "#" in link for link in links)
        for excerpt in page.locator(".md-search-result__article p").all_text_contents():
            assert not re.search(r"\\[a-z]|\$|\{,\}|(^|[… ])[ะ-ฺ็-๎]|[เ-ไ] …$", excerpt), excerpt


def test_index_holds_no_answers(site):
    index = json.dumps(json.loads((site / "assets/search/en.json").read_text("utf-8")))
    assert "41,344" in index
    assert "1,568" not in index
    assert "You left out the biases" not in index


def test_pasted_query_is_found_by_touch_and_opened_by_keyboard(page, base, violations):
    page.goto("en/")
    page.tap(".md-header__button[for=__search]")
    page.keyboard.insert_text("intersection over union")
    expect(page.locator(".md-search-result__item mark").first).to_be_visible()
    assert violations(page) == []
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{base}en/10-iou-map/#iou")


@pytest.mark.parametrize("query", ["pizza dough recipe", "สูตรต้มยำกุ้งน้ำข้น", "zzqqxx", "(.*)+["])
def test_no_match_says_so(page, query):
    page.goto("./")
    page.tap(".md-header__button[for=__search]")
    page.keyboard.insert_text(query)
    expect(page.locator(".md-search-result__meta")).to_have_text("ไม่พบเอกสารที่ตรงกัน")


def test_query_is_only_text(page, base):
    open_search(page, base)
    assert page.evaluate(ASK, '<img src=x id=typed> iou nms "')[1]
    assert page.locator("#typed").count() == 0


def test_long_query_is_refused(page):
    page.goto("en/")
    page.tap(".md-header__button[for=__search]")
    page.keyboard.insert_text("iou " * 5000)
    expect(page.locator(".search-note")).to_contain_text("at most 200 characters")
    expect(page.locator(".md-search-result__item")).to_have_count(0)


def test_lost_connection_is_not_mistaken_for_no_match(page, site):
    with Server(site) as server:
        page.goto(server.url + "en/", wait_until="networkidle")
        expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
        server.is_down = True
        page.tap(".md-header__button[for=__search]")
        page.keyboard.insert_text("iou")
        expect(page.locator(".search-note")).to_contain_text("could not be loaded")

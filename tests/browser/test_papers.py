"""Papers in every form, working backwards, pictures, and what a teacher can do."""

import json
import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from convnet_guide.source.forms import FORMS
from tests.browser.harness import published
from tests.browser.test_exam import hand_in, questions, start_paper

REPOSITORY = "https://example.org/course/guide"


def check(question, typed):
    question.locator(".typed input").fill(typed)
    question.locator(".check").tap()
    return question.locator(".verdict")


def forms_on(page):
    questions(page)
    return set(page.eval_on_selector_all(".question", "all => all.map((x) => x.dataset.form)"))


def test_a_lesson_sets_a_backwards_problem_and_accepts_either_shift(page):
    page.goto("en/10-iou-map/")
    page.locator("[data-drill=find-shift]").scroll_into_view_if_needed()
    question = page.locator("[data-question=problem-find-shift]")
    width, _, iou = map(
        float, re.findall(r"\d+(?:\.\d+)?", question.locator(".prompt").inner_text())
    )
    shift = round(width * (1 - iou) / (1 + iou))
    expect(check(question, "500")).to_contain_text(re.compile(rf"should be {iou},.*=\s0$"))
    expect(check(question, f"-{shift}")).to_contain_text("More than one answer")
    expect(question).to_have_attribute("data-result", "right")
    page.goto("en/review/")
    expect(page.locator("[data-form=backwards] input")).to_be_visible()


def test_a_kernel_is_whole(page):
    page.goto("en/practice/")
    question = page.locator("[data-question=problem-find-kernel]")
    height, width = json.loads(question.locator("[data-choice=right]").get_attribute("data-values"))
    expect(check(question, f"{height - 0.5}, {width}")).to_contain_text("a whole number")


def test_a_paper_has_the_chosen_forms_a_picture_and_a_link_that_lists_it(page, site, violations):
    page.goto("en/exam/")
    link = start_paper(page)
    listed = json.loads(published(site, "assets/exam/stock.json").read_text())["forms"]
    assert forms_on(page) == set(listed) <= set(FORMS)
    expect(page.locator("[data-app]")).to_contain_text("· 40 marks")
    expect(
        page.locator(".picture").first.get_by_role("img", name=re.compile(r"\d"))
    ).to_be_visible()
    assert violations(page) == []
    asked = questions(page)
    page.evaluate("localStorage.clear()")
    page.goto(link.replace("/en/", "/"))
    assert questions(page) == asked
    page.goto(link[:-20])
    expect(page.get_by_role("alert")).to_contain_text("link can't be used")
    page.get_by_role("combobox", name="Length").select_option("10")
    for box in page.get_by_role("group", name="Question types").get_by_role("checkbox").all():
        box.set_checked(box.get_attribute("value") == "backwards")
    assert "marks=10&forms=backwards" in start_paper(page)
    assert forms_on(page) == {"backwards"}


def test_no_two_questions_or_problems_share_a_code(page, base):
    page.goto("en/exam/")
    codes = page.evaluate(
        """async (base) => {
      const { codeOf } = await import(`${base}source/exam/stock.js`);
      const { fetchJson } = await import(`${base}source/shared/site.js`);
      const { families, singles } = await fetchJson("assets/exam/stock.json");
      const hasTwins = ({ stamps = [] }) => new Set(stamps).size < stamps.length;
      if (singles.some(hasTwins)) throw new Error(singles.find(hasTwins).id);
      return [...Object.keys(families), ...singles.map(({ id }) => id)].map(codeOf);
    }""",
        base,
    )
    assert len(set(codes)) == len(codes) > 50


def test_a_class_gets_its_key_only_after_hand_in_and_can_copy_the_result(page):
    page.goto("en/exam/")
    page.get_by_text("For a teacher").last.tap()
    expect(page.get_by_text("can't keep the answers secret")).to_be_visible()
    page.get_by_role("button", name="Make a link for a class").tap()
    link = page.get_by_role("link", name="The class's link").get_attribute("href")
    page.goto(page.get_by_role("link", name="Print the paper").get_attribute("href"))
    printed = questions(page)
    expect(page.locator(".name-line")).to_contain_text("Name")
    expect(page.locator("[data-app]")).not_to_contain_text(re.compile("Give a whole|with x or"))
    page.goto(f"{link}&print=key")
    expect(page.get_by_role("alert")).to_contain_text("once you have handed it in")
    page.goto(link)
    assert questions(page) == printed
    key = page.get_by_role("link", name="Print the answers")
    expect(key).to_have_count(0)
    drill = page.locator("[data-form=backwards]").first
    drill.locator("input").fill(drill.locator("[data-choice=right] .choice").text_content())
    hand_in(page)
    expect(key).to_be_visible()
    page.get_by_role("button", name="Copy the result").tap()
    text = page.locator(".copier textarea").input_value()
    assert "You scored 1 out of" in text
    assert "may still rise" not in text
    assert text.endswith(link)


def test_a_question_can_be_reported_where_there_is_a_repository(phone):
    page = phone(service_workers="block")
    page.goto("en/exam/?set=1&marks=10")
    questions(page)
    expect(page.locator(".report-link")).to_have_count(0)

    def with_repository(route):
        meta = f'<head><meta name="repository" content="{REPOSITORY}">'
        route.fulfill(body=route.fetch().text().replace("<head>", meta), content_type="text/html")

    page.route(re.compile(r"/en/(exam|practice)/"), with_repository)
    page.reload()
    questions(page)
    expect(page.locator(".report-link")).to_have_count(page.locator(".question").count())
    page.goto("en/practice/")
    link = page.locator("[data-question=problem-iou] .report-link a").get_attribute("href")
    assert link.startswith(f"{REPOSITORY}/issues/new?")
    assert parse_qs(urlsplit(link).query)["question"] == ["problem-iou"]

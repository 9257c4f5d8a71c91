"""Taking papers, as a student does on a phone."""

import json
import re
from datetime import datetime, timedelta
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_practice import BLOCK_STORAGE, fill_gaps

RELEASED = Path(__file__).parents[2] / "convnet_guide/web/tests/released-sittings.json"
NOON = datetime(2030, 1, 1, 12)


def questions(page):
    expect(page.locator("[data-question]").first).to_be_visible()
    return page.eval_on_selector_all("[data-question]", "all => all.map((x) => x.dataset.question)")


def hand_in(page, name="Hand in"):
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name=name).tap()


def store(page, key, value):
    page.goto("404.html")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(value)])


def start_paper(page):
    page.get_by_role("button", name="Start a new paper").tap()
    expect(page.locator(".exam-bar")).to_be_visible()
    return page.url


def test_a_slip_is_named_and_carried_and_the_paper_is_listed(phone, violations):
    page = phone(viewport={"width": 320, "height": 568})
    page.goto("en/exam/")
    expect(page.get_by_role("combobox", name="Lessons")).to_be_visible()
    expect(page.locator("[data-app] [aria-label=Lessons].options")).to_be_hidden()
    page.get_by_role("combobox", name="Lessons").select_option("some")
    page.get_by_role("button", name="Start a new paper").tap()
    expect(page.locator("[data-app]")).to_contain_text("Tick at least one")
    page.get_by_role("checkbox", name=re.compile(r"^11\.")).check()
    assert "lessons=11" in start_paper(page)
    page.goto("en/exam/")
    page.goto(first := "en/exam/?paper=7&lessons=11")
    problem = page.locator("[data-family=windows]").first
    text = problem.inner_text()
    width, height, window, time = (
        int(re.search(pattern, text)[1])
        for pattern in (r"(\d+) pixels wide", r"(\d+) high", r"shape=\((\d+)", r"(\d+) ms")
    )
    rows, columns = (height - window) // 2, (width - window) // 2
    problem.locator("input").last.fill("many")
    problem.locator("input").first.fill(f"{rows} x {columns}")
    expect(problem).to_contain_text("can't be read")
    problem.locator("input").last.fill(f"{rows * columns * time:,}")

    page.go_back()
    expect(page.get_by_role("link", name="Resume your paper (2 of")).to_be_visible()
    page.goto(first)
    hand_in(page)
    score = page.locator(".exam-report h2")
    expect(score).to_have_text("You scored 1 out of 8")
    assert 48 <= score.bounding_box()["y"] < 300
    expect(problem).to_contain_text(re.compile("left out the first window.*earns its mark", re.S))
    assert violations(page) == []
    page.get_by_role("button", name="Take this paper again").tap()
    expect(page.locator(".exam-bar")).to_contain_text("0 of 8 parts answered")
    assert problem.inner_text() == text
    page.goto("en/exam/")
    expect(page.locator(".past-papers li")).to_have_count(3)
    expect(page.locator(".past-papers li").nth(1)).to_contain_text("1/8")
    page.goto("en/review/")
    expect(page.locator("[data-app]")).to_contain_text("Due for review: 3")


def test_two_tabs_share_a_paper_and_a_reload_keeps_the_place(page):
    page.goto("en/exam/?paper=5")
    other = page.context.new_page()
    other.goto("exam/?paper=5")
    assert questions(other) == questions(page)
    assert not re.search("undefined|NaN|[{}]", other.locator(".problem").first.text_content())
    page.locator(".part input").nth(20).fill("12?")
    expect(other.locator(".part input").nth(20)).to_have_value("12?")
    other.locator(".part input").first.fill("๓")
    expect(page.locator(".exam-bar")).to_contain_text("2 of")
    field = page.locator(".part input").nth(20)
    before = field.bounding_box()["y"]
    page.reload()
    expect(field).to_be_in_viewport()
    expect(page.locator(".part").nth(20)).to_have_attribute("data-result", "unread")
    assert abs(field.bounding_box()["y"] - before) < 30
    hand_in(other, "ส่งข้อสอบ")
    expect(page.locator(".exam-report")).to_be_attached()
    expect(field).to_be_disabled()


def test_timer_runs_through_a_reload_with_storage_blocked(page):
    page.add_init_script(BLOCK_STORAGE)
    page.clock.set_fixed_time(NOON)
    page.goto("en/exam/?paper=1&minutes=20&lessons=3")
    expect(page.get_by_role("timer")).to_have_text("20:00")
    page.locator(".part input").first.fill("12")
    page.clock.set_fixed_time(NOON + timedelta(minutes=19))
    page.reload()
    expect(page.get_by_role("timer")).to_have_text("1:00")
    expect(page.locator(".part input").first).to_have_value("12")
    page.clock.set_fixed_time(NOON + timedelta(minutes=20))
    expect(page.locator(".exam-report")).to_contain_text("won't store anything")


def test_released_sitting_reopens_with_its_questions_answers_and_score(page):
    old = json.loads(RELEASED.read_text())[1]
    store(page, f"convnet-guide:exam:{old['seed']}", old["stored"])
    page.goto(f"en/exam/?seed={old['seed']}&minutes=0")
    assert questions(page) == old["questions"]
    expect(page.locator(".exam-report h2")).to_have_text(old["said"])
    shown = page.eval_on_selector_all(
        "[data-question]",
        """all => all.map((x) => [x.dataset.question, x.dataset.result,
          [...x.querySelectorAll("[type=text], :checked")]
            .map((y) => y.value).filter(Boolean)])""",
    )
    assert [id for id, result, _ in shown if result == "right"] == old["right"]
    assert {id: typed for id, _, typed in shown if typed} == old["stored"]["answers"]


def test_gaps_earn_part_marks_and_get_no_hint_that_depends_on_the_key(page):
    asked = [{"id": id, "lesson": 3} for id in ("two-branch-code", "branch-params", "since-gone")]
    sitting = {"version": 2, "address": "exam/?paper=1", "began": 1, "answers": {}}
    record = {"at": 1, "value": sitting | {"problems": [], "questions": asked}}
    store(page, "convnet-guide:record:sitting:paper/1/1", record)
    page.goto("en/exam/?paper=1")
    code = page.locator("[data-question=two-branch-code]")
    fill_gaps(
        code,
        [
            "",
            "Image",
            "conv1",
            "16",
            "8",
            "image",
            "conv2",
            "Dense",
            "merged",
            "activation",
            "image",
            "output",
        ],
    )
    expect(code.locator(".verdict")).to_be_empty()
    hand_in(page)
    expect(page.locator(".exam-report h2")).to_have_text("You scored 0.83 out of 3")
    expect(code.locator(".verdict")).to_contain_text(re.compile("Gap 1: You left.*Gap 2: "))


def test_a_paper_prints_without_answers_and_its_key_with_them(page):
    page.emulate_media(media="print")
    page.goto("en/exam/?paper=2&lessons=10&print=paper")
    asked = questions(page)
    expect(page.locator("[data-question] details")).to_have_count(0)
    expect(page.locator(".typed").first).to_be_visible()
    page.goto("en/exam/?paper=2&lessons=10&print=key")
    expect(page.locator("[data-question] > details[open]:visible")).to_have_count(len(asked))
    page.goto("en/exam/?paper=2&lessons=99")
    expect(page.get_by_role("alert")).to_contain_text("link can't be used")
    expect(page.locator(".past-papers li")).to_have_count(0)

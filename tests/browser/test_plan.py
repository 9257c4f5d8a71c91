"""The plan and recall cards, as a student uses them on a phone."""

import json
import re
from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.harness import published
from tests.browser.test_exam import NOON, hand_in, store
from tests.browser.test_practice import answer


def take_check(page, missed):
    page.get_by_role("link", name=re.compile("(-minute|another) starting test")).tap()
    expect(page.get_by_role("timer")).to_have_text("10:00")
    for lesson, choice in enumerate(page.locator("input[value=right]").all(), 1):
        if lesson not in missed:
            choice.evaluate("(input) => input.click()")
    hand_in(page)
    page.get_by_role("link", name="See your plan").tap()


def test_the_route_and_every_drill_come_from_the_pages(site):
    def load(name):
        return json.loads(published(site, f"assets/{name}.json").read_text(encoding="utf-8"))

    english, thai = load("plan/en"), load("plan/th")
    assert english["goals"] == thai["goals"]
    assert [goal["lessons"] for goal in english["goals"]] == [
        [1, 2, 3, 4], [5, 7], [8, 10], [9, 13], [11], [11, 12], [13, 14], [15],
    ]  # fmt: skip
    assert "two-branch-code" in english["goals"][0]["questions"]
    steps = [step for lesson in english["lessons"] for step in lesson["steps"]]
    for step in steps:
        path, anchor = step["url"].split("#")
        assert f'id="{anchor}"' in (site / path / "index.html").read_text(encoding="utf-8")
    chapters = [each for each in load("questions/en-contents") if each["lesson"]]
    optional = [id for each in chapters for id in each["deeper"] + each["written"]]
    counted = [id for each in chapters for id in each["questions"] if id not in optional]
    practice = "".join(x.read_text(encoding="utf-8") for x in site.glob("en/practice*/index.html"))
    drills = re.findall(r'data-question="(problem-[\w-]+)"(?![^>]*data-scope="deeper")', practice)
    assert sorted(id for step in steps for id in step["questions"]) == sorted(counted + drills)


def test_a_beginner_short_of_time_is_told_what_to_skip(page, violations):
    page.clock.set_fixed_time(NOON)
    page.goto("en/plan/")
    status = page.locator(".plan [role=status]")
    page.get_by_label("Exam date").fill("2573-01-04")
    expect(status).to_contain_text("Check the year")
    page.get_by_label("Exam date").fill("2030-01-04")
    page.get_by_label("Time each day").select_option(label="1 h")
    expect(status).to_contain_text(
        re.compile("There isn't time.*would fit if you studied .* a day")
    )
    take_check(page, missed=range(2, 16))
    first = page.locator(".today details").first
    expect(first).to_contain_text(re.compile("§1 .*0 of.*Read, and answer"))
    page.locator(".skipped summary").tap()
    expect(page.locator(".skipped").get_by_role("link", name="DETR")).to_be_visible()
    expect(page.locator(".today details").nth(2).locator(".foundations a")).to_have_attribute(
        "href", re.compile("foundations/convolution/")
    )
    assert violations(page) == []


def test_a_good_check_leaves_only_the_missed_lessons_to_read(page):
    page.clock.set_fixed_time(NOON)
    page.goto("en/plan/")
    status = page.locator(".plan [role=status]")
    page.get_by_label("Exam date").fill("2030-01-04")
    page.get_by_label("Time each day").select_option(label="1 h")
    take_check(page, missed=(10, 13))
    expect(status).to_contain_text("There is time for the whole main route")
    read = page.locator(".plan .task a", has_text="Read, and answer")
    lessons = read.evaluate_all("all => all.map((x) => x.pathname.match(/\\d\\d/)[0])")
    assert set(lessons) == {"10", "13"}
    page.clock.set_fixed_time(NOON + timedelta(days=1))
    page.goto("plan/")
    expect(status).to_contain_text("อีก 2 วัน")
    expect(page.get_by_label("อ่านได้วันละ")).to_have_value("60")


def test_a_lesson_says_what_counts_and_the_plan_ticks_it_off(page):
    store(page, "convnet-guide:record:exam-date", {"value": "2030-01-03", "at": 1})
    page.clock.set_fixed_time(NOON)
    page.goto("en/01-functional-api/")
    answer(page, "dense-batch-shape", "8, 12")
    question = answer(page, "dense-batch-shape", "8, 5")
    expect(question).to_contain_text("Only your first try counts")
    page.reload()
    expect(question).to_contain_text("Missed last time")
    answer(page, "dense-batch-shape", "8, 5")
    page.reload()
    expect(question).to_contain_text("Right last time")
    page.goto("en/plan/")
    expect(page.locator(".task.is-done").last).to_contain_text("A Dense layer")
    expect(page.locator(".readiness")).to_have_count(8)
    expect(page.locator(".readiness").first).to_contain_text("1 of")


def test_a_known_card_comes_back_before_the_exam(page):
    page.clock.set_fixed_time(NOON)
    store(page, "convnet-guide:record:exam-date", {"value": "2030-01-03", "at": 1})
    page.goto("en/review/")
    page.get_by_role("button", name="Show new cards").tap()
    id = page.locator("[data-card]").get_attribute("data-card")
    expect(page.locator(".back")).to_be_hidden()
    page.get_by_role("button", name="Turn the card").tap()
    page.get_by_role("button", name="I knew it").tap()
    expect(page.locator("[data-card]")).not_to_have_attribute("data-card", id)
    expect(page.locator("[data-app]")).to_contain_text("comes back on January 2")
    page.clock.set_fixed_time(NOON + timedelta(days=1))
    page.goto("review/")
    expect(page.locator("[data-app] [data-card]")).to_have_attribute("data-card", id)

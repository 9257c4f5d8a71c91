"""Homework typed key by key on the page of explorers, and the links that lead there."""

import re

from playwright.sync_api import expect

from snippets import explorers
from snippets.record import rounded
from snippets.record.values import numbers_in
from tests.browser.exploring import LESSONS, Explorer
from tests.explorers.solving import drawn, solved

LAPTOP = {"viewport": {"width": 1280, "height": 800}, "is_mobile": False, "has_touch": False}


def add_rows(explorer, button, name, rows):
    """Types the first row into `name`, and adds each later one."""
    explorer.type_on(name, *rows[0])
    for row in rows[1:]:
        explorer.press(button)
        explorer.page.keyboard.type("\n".join(map(str, row)))


def type_model(model, given):
    model.type("Input shape", "x".join(map(str, given["input"][0])))
    for at, (kind, *numbers) in enumerate(given["branch1"], 1):
        model.press("Add a layer")
        model.choose(f"layer {at}, Layer", explorers.LAYERS[kind])
        if explorers.LAYERS[kind] == "Conv2D":
            model.type_on(f"layer {at}, filters", *numbers)


def type_grad_cam(cam, given):
    cells = [
        x for name in ("map1", "gradient1", "map2", "gradient2") for row in given[name] for x in row
    ]
    cam.type_on("Feature map 1, row 0, column 0", *cells)


def type_iou(iou, given):
    first, second, third = given["boxes"]
    add_rows(iou, "Add a box", "B₁, x₁", [first + second, third])


def type_nms(nms, given):
    nms.type_on("Confidence threshold", *given["thresholds"][0])
    rows = [
        [explorers.NAMED_CLASSES[label - explorers.FIRST_NAMED_CLASS], *rest]
        for label, *rest in given["boxes"]
    ]
    add_rows(nms, "Add a box", "A, class", rows)


def type_ap(ap, given):
    marks = " ".join("tp" if hit else "fp" for hit in given["marks1"][0])
    ap.type_on("Real objects,", *given["objects1"][0], marks)


def type_windows(windows, given):
    [[side, _, stride]] = given["windows"]
    windows.type_on("Image, in pixels, width", *given["image"][0], side, side, stride)


def type_target(target, given):
    target.type_on("Image, in pixels, width", *given["image"][0], "", *given["grids"][0], "", 1)
    for anchor in given["anchors"]:
        target.press("Add an anchor: Anchor")
        target.page.keyboard.type("\n".join(map(str, anchor)))
    target.choose("Boxes are written as", "Centre and size (x, y, w, h)")
    target.press("Add an object: Object")
    target.page.keyboard.type("\n".join(map(str, given["objects"][0])))


def numbers(right):
    return [number.text for number in numbers_in(right)]


def kept(right):
    return ", ".join(name for name, is_kept in zip("ABCDEF", right, strict=True) if is_kept)


# For a kind of problem: how to type it, and how the result gives Python's answer.
TYPISTS = {
    "shapes": (type_model, lambda right: "×".join(numbers(right))),
    "grad-cam": (type_grad_cam, lambda right: "[{}, {}] [{}, {}]".format(*numbers(right))),
    "iou": (type_iou, lambda right: rounded(right[0]).text.rstrip("0")),
    "nms": (type_nms, lambda right: f"{kept(right)}."),
    "ap": (type_ap, lambda right: rounded(right[0]).text.rstrip("0")),
    "windows": (type_windows, lambda right: f"= {numbers(right)[0]}."),
    "cell-and-anchor": (
        type_target,
        lambda right: "Row {}, column {}, anchor {}".format(*numbers(right)),
    ),
}


def test_seeded_problems_typed_key_by_key_give_pythons_answer_and_the_checked_steps(page):
    page.goto("en/solve/")
    for kind, (type_in, answer_of) in TYPISTS.items():
        problems = drawn(kind, 1)
        for problem, checked in zip(problems, solved(x.solve for x in problems), strict=True):
            explorer = Explorer(page, problem.solve.value["explorer"], "")
            explorer.unfold()
            explorer.press("Clear")
            explorer.says("No answer yet")
            type_in(explorer, problem.solve.value["problem"])
            explorer.says(answer_of(*problem.keys().values()))
            printed = explorer.panel.locator(".working .sum").all_text_contents()
            assert printed == [line.replace("_", "") for line in checked["sums"]]


def test_what_is_typed_stays_and_lives_in_the_address(phone):
    page = phone()
    boxes = Explorer(page, "iou", "en/solve/#iou")
    boxes.unfold()
    boxes.type_on("B₁, x₁", 5, 5, 9, 9, 7, 7)
    boxes.refuses("B₂, x₂", "can't be less than x₁, which is 7")
    boxes.type_on("B₂, x₂", 10, 10)
    boxes.says("4 / 21 ≈ 0.190")
    boxes.type_on("B₁, x₁", "12 30 80 95", "")
    boxes.apply()
    boxes.paste("B₂, x₁", "(๔๐, 50, 120, 110)")
    boxes.apply()
    boxes.says("1,800 / 7,420 ≈ 0.243")
    boxes.type("B₂, y₂", "1100000")
    page.reload()
    boxes.refuses("B₂, y₂", "to 100,000")
    boxes.type("B₂, y₂", "220/2")
    assert "?" not in page.url
    page.reload()
    expect(boxes.control("B₂, y₂")).to_have_value("220/2")

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    boxes.press("Copy link")
    Explorer(phone(), "iou", page.evaluate("navigator.clipboard.readText()")).says("0.243")
    page.locator(".language-switch").tap()
    expect(page.locator("html")).to_have_attribute("lang", "th")
    Explorer(page, "iou", "").says("0.243")


def test_a_pasted_table_waits_for_its_answer_and_can_be_undone(phone):
    page = phone(viewport={"width": 320, "height": 640})
    nms = Explorer(page, "nms", "en/solve/#nms")
    nms.unfold()
    before = nms.panel.locator(".result").inner_text()
    nms.paste("A, class", "มะม่วง 0.9 10 10 216.125 50\nมะม่วง 0.8 12 12 216.125 52")
    expect(nms.panel.locator("[data-action=apply]")).to_be_disabled()
    nms.choose("Column 5 holds", "x₂ right")
    nms.says(before)
    nms.apply()
    nms.says("Left at the end: A.")
    assert nms.control("A, x₂").evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")
    link = page.url
    nms.type("B, class", "apple")
    nms.says("A, B.")
    nms.press("Undo")
    nms.says("Left at the end: A.")
    nms.press("Undo")
    nms.says(before)

    page.goto(link)  # only the fragment differs, so the page isn't loaded again
    nms.says("Left at the end: A.")
    page.locator(".language-switch").tap()
    expect(page.locator("html")).to_have_attribute("lang", "th")
    expect(Explorer(page, "nms", "").control("B, class")).to_have_value("มะม่วง")


def test_one_solver_shows_at_a_time_and_released_addresses_choose_it(page):
    shown = page.locator("article h2:visible")
    page.goto("en/solve/")
    expect(shown).to_have_id("model")
    Explorer(page, "model", "")
    assert page.evaluate("document.documentElement.scrollHeight / innerHeight") < 3
    for name in (*LESSONS, "explain"):
        page.goto(f"en/solve/#{name}")
        expect(shown).to_have_id(name)
        expect(shown).to_be_in_viewport()

    page.goto("en/solve/?ap.given=2&ap.aps=1,0.5")
    expect(shown).to_have_id("ap")
    Explorer(page, "ap", "").says("mAP = 0.75")
    Explorer(page, "iou", "")
    assert page.url.endswith("solve/#iou&ap.given=2&ap.aps=1,0.5")
    page.locator(".language-switch").tap()
    expect(page.locator("html")).to_have_attribute("lang", "th")
    expect(shown).to_have_id("iou")
    Explorer(page, "ap", "").says("0.75")


def test_the_contents_mark_only_the_solver_that_shows(phone):
    page = phone(viewport={"width": 1366, "height": 768}, is_mobile=False)
    Explorer(page, "nms", "en/solve/#nms")
    page.locator(".solver-menu").get_by_role("link", name="IoU").click()
    contents = page.locator(".md-sidebar--primary .md-nav--secondary a")
    shown = contents.filter(has_text="IoU")
    expect(shown).to_have_attribute("aria-current", "true")
    plain = contents.first.evaluate("(link) => getComputedStyle(link).color")
    expect(shown).not_to_have_css("color", plain)
    for link in contents.filter(has_not_text="IoU").all():
        expect(link).to_have_css("color", plain)


def test_an_address_that_is_not_numbers_is_refused_aloud(page):
    boxes = Explorer(page, "iou", "en/solve/?iou.boxes=0,0,1,<b>x</b>&ap.given=2&ap.aps=1,0.5#iou")
    expect(boxes.panel.get_by_role("alert")).to_contain_text("can't be read")
    Explorer(page, "ap", "").says("mAP = 0.75")


def test_the_result_stays_in_sight_on_a_phone_with_its_keyboard_up(phone):
    nms = Explorer(phone(viewport={"width": 360, "height": 400}), "nms", "en/solve/#nms")
    nms.unfold()
    nms.type("F, Score", "0.95")
    nms.says("B, D, E, F")
    result, field = (
        nms.panel.locator(".result").bounding_box(),
        nms.control("F, Score").bounding_box(),
    )
    assert result["y"] >= 48 and result["y"] + result["height"] <= field["y"] < 400


def test_a_laptop_has_the_picture_beside_the_controls_and_stray_input_does_nothing(phone):
    page = phone(**LAPTOP)
    target = Explorer(page, "nms", "en/13-yolo/")
    picture, field = target.panel.locator(".stage"), target.control("NMS threshold")
    assert picture.bounding_box()["x"] + picture.bounding_box()["width"] < field.bounding_box()["x"]
    field.click()
    page.mouse.wheel(0, 40)
    expect(field).to_have_value("0.5")
    for part in (
        picture.locator(".handle").last,
        target.panel.get_by_text("Next", exact=True),
        page.locator(".prompt").first,
    ):
        part.click()
        page.keyboard.type("n.p,")
    assert "13-yolo" in page.url
    page.locator("h1").click()
    page.keyboard.press("n")
    page.wait_for_url("**/14-yolov3/")


def test_a_fresh_problem_opens_in_its_explorer_with_one_tap(page, kind="branches"):
    page.goto("en/practice/")
    question = page.locator(f"[data-question=problem-{kind}]")
    link = question.locator(".solve a")
    printed = link.get_attribute("href").partition("#")[2]
    question.locator("xpath=following-sibling::p[1]").get_by_role("button").tap()
    page.wait_for_function(
        "([a, old]) => !document.querySelector(a).href.endsWith(old)",
        arg=[f"[data-question=problem-{kind}] .solve a", printed],
    )
    answer = question.locator("[data-choice=right] .choice").text_content()
    link.tap()
    page.wait_for_url("**/solve/#*")
    expect(
        page.locator(f"[data-explorer={re.split('[#&]', page.url)[1]}] .result")
    ).to_contain_text(answer)

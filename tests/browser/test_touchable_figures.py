"""What every figure that can be touched must do, and what those of lessons 3 and 13 teach."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.running import write

DOCS = Path(__file__).parents[2] / "docs/en"
WITH_FIGURES = sorted(
    re.sub(r"(index)?\.md$", "/", file.relative_to(DOCS).as_posix()).lstrip("/")
    for file in DOCS.rglob("*.md")
    if "data-figure=" in file.read_text("utf-8")
)
LAPTOP = {"viewport": {"width": 1366, "height": 768}, "is_mobile": False, "has_touch": False}
HEIGHTS = """() => Object.fromEntries([...document.querySelectorAll("[data-figure]")].map(
  (figure) => [figure.dataset.figure, Math.round(figure.getBoundingClientRect().height)]))"""
OPEN_FOLDS = "for (const fold of document.querySelectorAll('details.deeper')) fold.open = true"


def started(page, name):
    figure = page.locator(f'[data-figure="{name}"]')
    figure.scroll_into_view_if_needed()
    expect(figure).to_have_class(re.compile("live"))
    return figure


def drag(page, handle, across, down):
    handle.hover()
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.down()
    page.mouse.move(x + across, y + down, steps=3)
    page.mouse.up()


@pytest.mark.parametrize(("folder", "screen"), [("", {}), ("en/", {}), ("en/", LAPTOP)])
@pytest.mark.parametrize("address", WITH_FIGURES)
def test_figures_start_in_the_room_kept_for_them(phone, violations, address, folder, screen):
    page, held = phone(**screen, reduced_motion="reduce"), []
    page.route("**/assets/words/figures-*", lambda route: held.append(route))
    page.goto(folder + address or "./")
    page.evaluate(OPEN_FOLDS)
    before = page.evaluate(HEIGHTS)
    assert page.locator("[data-figure].live").count() == 0
    page.unroute("**/assets/words/figures-*")  # which lets the held requests go
    for name in before:
        figure = started(page, name)
        assert figure.locator(":is(.picture, .panel) :is(button, input)").count(), name
    assert page.evaluate(HEIGHTS) == pytest.approx(before, abs=1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("a[data-mark]:not(.points)").all_inner_texts() == []
    if not folder:
        assert violations(page, "[data-figure]") == []
        page.emulate_media(media="print")
        expect(page.locator("[data-figure] > figure img:visible")).to_have_count(len(before))
        expect(page.locator("[data-figure] .panel:visible")).to_have_count(0)


@pytest.mark.parametrize(
    "lesson", ["01-functional-api", "02-multi-input", "03-shared-layers", "04-multi-output"]
)
def test_graph_keeps_no_more_room_than_it_opens_with(page, lesson):
    page.goto(f"{lesson}/")
    figure = started(page, "graph")
    readout, caption = (figure.locator(x).bounding_box() for x in (".readout", "figcaption"))
    assert caption["y"] - readout["y"] - readout["height"] < 20


def test_line_of_code_lights_its_block_and_the_reverse(page):
    page.goto("en/03-shared-layers/")
    figure = started(page, "listing")
    figure.locator(".line", has_text="hidden = Dense").tap()
    expect(figure.locator("[aria-pressed=true]")).to_contain_text("hidden")
    expect(figure.get_by_role("status").first).to_contain_text("41,344 × 10 + 10 = 413,450")
    figure.get_by_role("button", name="pool1").press("Enter")
    expect(figure.locator(".lit")).to_have_text("pool1 = MaxPooling2D(pool_size=2)(conv1)")
    expect(figure.get_by_role("status").first).to_contain_text("⌊61 / 2⌋ = 30")


def test_graph_does_not_cover_an_edit_that_is_brought_back(page):
    page.goto("en/03-shared-layers/")
    write(started(page, "listing"), "print(1)\n" * 80)
    page.reload()
    figure = started(page, "listing")
    figure.locator(".cm-content").hover(position={"x": 20, "y": 700})
    expect(figure.locator("figure")).not_to_be_in_viewport()


def test_word_points_at_its_mark(page):
    page.goto("en/03-shared-layers/")
    figure = started(page, "graph")
    page.get_by_role("link", name="one with the small kernel").tap()
    expect(figure.get_by_role("status")).to_contain_text("(4 × 4 × 1 + 1) × 32 = 544")
    expect(figure.locator("[aria-pressed=true]")).to_be_in_viewport()


def test_street_goes_from_grid_to_nms(phone):
    page = phone(**LAPTOP)
    page.goto("en/13-yolo/")
    figure = started(page, "yolo")
    said = figure.get_by_role("status")
    figure.get_by_role("button", name="Row 3, column 4").click()
    expect(said.locator("b")).to_have_text(["1", "0.85", "0.70", "0.40", "0.13", "0", "0", "1"])

    figure.get_by_role("button", name="Cell", exact=True).click()
    expect(said).to_contain_text("column = ⌊84 / 224 × 5⌋ = 1")
    figure.get_by_role("button", name="Move car").press("ArrowRight")
    figure.get_by_role("button", name="Move car").press("ArrowRight")
    expect(said).to_contain_text("column = ⌊92 / 224 × 5⌋ = 2")
    drag(page, figure.get_by_role("button", name="Move car"), -2000, -2000)
    expect(said).to_contain_text("(x, y) = (60, 30)")

    figure.get_by_role("button", name="Anchor", exact=True).click()
    expect(said).to_contain_text("takes the wide anchor")
    drag(page, figure.get_by_role("button", name="Resize car"), -200, 80)
    expect(said).to_contain_text("takes the tall anchor")

    figure.get_by_role("button", name="Scores").click()
    figure.get_by_role("slider").fill("0.5")
    expect(said).to_contain_text("car = 0.5 × 0.8 = 0.4")

    figure.get_by_role("button", name="NMS").click()
    kept = figure.locator(".tag", has_text="✓")
    expect(kept).to_have_text(["✓ B 0.9", "✓ D 0.8", "✓ E 0.9"])
    figure.get_by_role("slider", name="NMS threshold").fill("0.55")
    expect(kept).to_have_text(["✓ A 0.7", "✓ B 0.9", "✓ D 0.8", "✓ E 0.9"])
    figure.get_by_role("button", name="Box F").click()
    expect(said).to_contain_text("F is discarded")


def test_figure_fills_the_screen_and_returns(phone):
    page = phone(**LAPTOP)
    page.goto("en/13-yolo/")
    figure = started(page, "yolo.cell")
    before = figure.locator(".stage").bounding_box()["width"]
    figure.get_by_role("button", name="Fill the screen").click()
    assert figure.bounding_box()["width"] == 1366
    assert figure.locator(".stage").bounding_box()["width"] > before
    page.keyboard.press("Escape")
    expect(figure.get_by_role("button", name="Fill the screen")).to_be_in_viewport()


def test_long_line_wraps_and_is_copied_as_it_was_written(phone, results):
    page = phone(permissions=["clipboard-read", "clipboard-write"])
    page.goto("en/03-shared-layers/", wait_until="networkidle")
    too_wide = "all => all.filter((code) => code.scrollWidth > code.clientWidth).length"
    assert page.locator("pre, pre > code").evaluate_all(too_wide) == 0
    started(page, "listing").locator(".copy").click()
    written = results.entries("shared_layers")["model"]["listing"]
    assert page.evaluate("navigator.clipboard.readText()").strip() == written.strip()


def test_revision_sheet_can_show_its_formulas_alone(page):
    page.goto("en/revision/")
    sheet = page.locator("[data-gather=revision]")
    formulas = sheet.locator("> div > .maths:visible").count()
    page.get_by_label("Formulas only").check()
    expect(sheet.get_by_text("Number of values that YOLO predicts")).to_be_visible()
    assert sheet.locator("> div > .maths:visible").count() == formulas > 15
    expect(sheet.locator("li:visible")).to_have_count(0)

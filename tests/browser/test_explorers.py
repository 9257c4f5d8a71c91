"""Each explorer, used as a student would use it. The suggestions on the pages are tried here."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.exploring import LESSONS, Explorer

SMALL_TARGETS = """(root) => [...root.querySelectorAll("button, input, select, summary")]
  .filter((control) => !control.matches(".handle.area"))
  .filter((control) => control.checkVisibility())
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 40)
  .map((control) => control.outerHTML)"""
SCROLL_TRAPS = """(root) => [...root.querySelectorAll(":not(.handle, [hidden])")]
  .filter((part) => getComputedStyle(part).touchAction === "none").length"""
UNMARKED_FOCUS = """(root) => [...root.querySelectorAll("a, input, select, summary, button")]
  .filter((control) => control.checkVisibility())
  .filter((control) => !control.disabled)
  .filter((control) => (control.focus(), getComputedStyle(control).outlineStyle === "none"))
  .map((control) => control.outerHTML)"""


def test_model_recounts_and_explains_the_impossible(page):
    model = Explorer(page, "model")
    model.says("415,045")
    model.panel.get_by_role("button", name="Conv2D · 544").tap()
    expect(model.panel.locator(".readout")).to_contain_text("(4 × 4 × 1 + 1) × 32 = 544")
    model.panel.get_by_label("Side of the image").fill("128")
    model.says("1,807,685")
    model.shows("544 + 1,040 + ")
    model.press("Reset")
    model.unfold()
    model.type("Branch 1, layer 1, kernel", 16)
    model.says("319,045")
    model.type("Branch 2, layer 1, kernel", 64)
    model.refuses("Branch 2, layer 2, pool size", "2×2 is too large for this layer's input of 1×1")
    model.press("Remove Branch 2")
    model.type("After the join, layer 1, units", 4096)
    model.shows("18,432 × 4,096 + 4,096 = 75,501,568")
    model.press("Add a branch")
    model.refuses("Join the branches with", "18,432, 64×64×1 can't be concatenated")


def test_grad_cam_follows_edits_and_switches_class(page):
    cam = Explorer(page, "grad-cam")
    opening = "α: 0.2, −0.3. Heatmap: [0, 0.4] [0, 0]"
    first, last = (f"Gradients of map 1, row {i}, column {i}" for i in (0, 1))
    cam.says(opening)
    gradient = cam.panel.locator(".handle").first
    cam.swipe(gradient, 4 * 12 * cam.panel.locator(".stage").first.bounding_box()["width"] / 304, 0)
    cam.says("α: 0.3, −0.3.")
    for _ in range(4):
        gradient.press("ArrowLeft")
    cam.says(opening)
    assert cam.swipe(gradient, 0, -120) > 50
    cam.unfold()
    cam.type(first, 0)
    cam.type(last, "๐.๔")
    cam.says(opening)
    cam.shows("0.2 × 1 + (−0.3) × 2 = −0.4")
    cam.press("Reset")
    cam.type(first, "−0.4")
    cam.says("α: 0, −0.3. No cell's sum is positive")
    expect(cam.control(first)).to_have_attribute("inputmode", "text")


def test_iou_presets_keys_and_fingers(page):
    boxes = Explorer(page, "iou")
    boxes.says("4 / 28 ≈ 0.143")
    presets = {"Apart": "0 / 32 = 0", "Touching": "0 / 32 = 0", "Inside": "4 / 16 = 0.25"}
    for preset, result in (presets | {"Equal": "16 / 16 = 1"}).items():
        boxes.press(preset)
        boxes.says(result)
    for key in ("ArrowRight", "ArrowDown"):
        boxes.control("Move B₂").press(key)
    boxes.says("9 / 23 ≈ 0.391")
    first, second = (boxes.control(f"Move {name}").bounding_box() for name in ("B₁", "B₂"))
    square = second["x"] - first["x"]
    assert boxes.swipe(boxes.control("Resize B₂"), square, 0) == 0
    boxes.says("9 / 27")
    assert "iou.boxes=0,0,4,4;1,1,6,5" in page.url
    assert boxes.swipe(boxes.panel.locator(".aside").first, 0, -120) > 50
    boxes.says("9 / 27")
    boxes.unfold()
    boxes.press("Add a box")
    cell = boxes.control("B₃, x₁")
    expect(cell).to_have_css("border-top-style", "dashed")
    cell.fill("-0.125")
    assert cell.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")


def test_ap_grows_and_depends_on_threshold_and_form(page):
    curve = Explorer(page, "ap")
    curve.shows("0.25 × 1 + 0.25 × 0.6 + 0.25 × 0.6 = 0.55")
    curve.choose("Form of AP", "11-point")
    curve.shows("(3 × 1 + 5 × 0.6 + 3 × 0) / 11 = 6/11 ≈ 0.545")
    curve.press("Reset", "Start", "Next", "Next")
    curve.says("A has claimed its object. AP = 0.25")
    curve.press("Next")
    curve.says("C is an FP: IoU 0.23 < 0.5. AP = 0.25")
    curve.type("Matching threshold", 0.75)
    curve.says("AP = 0.25")
    curve.shows("B is a TP")
    curve.press("Reset")
    for key in ["ArrowLeft"] * 4 + ["ArrowDown"] * 2:
        curve.control("Move C").press(key)
    curve.shows("C is a TP")
    curve.says("AP = 0.85")
    curve.press(*["Undo"] * 6)
    curve.says("AP = 0.55")


def test_windows_of_both_networks(page):
    windows = Explorer(page, "windows")
    windows.says("13 down = 169. Row 3, column 7 sees 8×8 pixels: rows 6–13, columns 14–21")
    page.touchscreen.tap(*windows.centre_of(windows.panel.locator(".rules").last))
    windows.says("Row 6, column 6")
    side = windows.panel.get_by_label("Side of the image")
    side.fill("48")
    windows.says("21 across × 21 down = 441. Row 6, column 6 sees 8×8")
    windows.press("Slide 38's network")
    windows.says("Row 2, column 2 sees 32×32")
    side.fill("128")
    windows.control("Choose a cell").press("ArrowRight")
    windows.says("Row 6, column 7 sees 32×32 pixels: rows 48–79, columns 56–87")
    windows.swipe(windows.control("Move the window"), -200, 0)
    windows.says("Row 6, column 0")


def test_nms_walks_through_the_slide_and_loses_a_real_box(page):
    nms = Explorer(page, "nms")
    for decision in ("Discard F: its score is 0.2 < 0.7", "Keep B", "IoU(B, C) ≈ 0.579 ≥ 0.5"):
        nms.press("Next")
        nms.says(decision)
    nms.shows("5,500 / (7,200 + 7,800 − 5,500) ≈ 0.579")
    nms.press("Back")
    nms.says("Step 2 of 7. Keep B")
    nms.press("End")
    nms.says("Left at the end: B, D, E.")
    nms.control("Slider for NMS threshold").press("ArrowRight")
    nms.says("Left at the end: A, B, D, E.")
    nms.type("Confidence threshold", 1)
    nms.says("No box is left.")

    nms.press("A real detector")
    expect(nms.panel.get_by_text("Photo: NASA")).to_be_visible()
    nms.type("NMS threshold", 0.25)
    motorcycle = nms.panel.locator("tr", has_text="motorcycle").first
    expect(motorcycle).to_contain_text("keep")
    nms.choose("Classes", "Run all classes together")
    person = nms.panel.locator("td", has_text="person").first.text_content()[0]
    expect(motorcycle).to_contain_text(f"suppress ({person})")


def test_boxes_are_drawn_with_a_finger(page):
    nms = Explorer(page, "nms", "en/09-detection-pipeline/")
    nms.press("End")
    nms.says("Left at the end: A, C, E.")
    assert nms.swipe(nms.control("Move B"), 0, -60) == 0
    nms.says("Left at the end: A, B, C, E.")
    expect(nms.panel.locator(".on-scene")).to_be_visible()
    nms.press("Draw a box")
    nms.swipe(nms.panel.locator(".drawing"), 60, 40)
    page.wait_for_timeout(50)  # the form unfolds
    page.keyboard.type("0.99")
    expect(nms.panel.locator("input:focus")).to_have_value("0.99")
    nms.press("Clear")
    for score in (0.6, 0.9):
        nms.press("Draw a box")
        assert nms.swipe(nms.panel.locator(".drawing"), 60, 40) == 0
        page.keyboard.type(str(score))
    nms.says("Left at the end: B.")
    nms.shows("Suppress A")


def test_yolo_target_follows_the_object(page):
    target = Explorer(page, "yolo-target")
    target.says("Row 4, column 6, anchor 1 (116×90) at IoU 0.766. [1, 0.75, 0.375, −0.148, −0.118,")
    for _ in range(2):
        target.control("Move Object 1").press("ArrowRight")
    target.shows("⌊224 / 416 × 13⌋ = 7", "224 / 416 × 13 − 7 = 0", "ln(100 / 116)")
    target.unfold()
    target.type("Object, 1, w", 50)
    target.says("Row 4, column 7, anchor 6 (59×119)")
    target.swipe(target.control("Move Object 1"), 160, 0)
    target.shows("far border", "416 / 416 × 13 − 12 = 1")


@pytest.mark.parametrize("name", LESSONS)
def test_thai_explorer_in_use_fits_a_phone_resets_and_prints(phone, violations, name):
    explorer = Explorer(phone(color_scheme="dark"), name, LESSONS[name])
    page, panel = explorer.page, explorer.panel
    expect(explorer.root.locator("figure:visible")).to_have_count(0)
    expect(explorer.root.locator(".try")).to_be_visible()
    expect(panel.locator("details[open]")).to_have_count(0)
    assert panel.locator(".stage").first.bounding_box()["width"] >= 328
    opening = panel.locator(".result").inner_text()
    explorer.unfold()
    panel.locator("details [type=text]").first.fill("?")
    expect(panel.locator(".result")).to_contain_text("ยังไม่มีคำตอบ")
    panel.get_by_role("button", name="คืนค่าเดิม").tap()
    assert panel.locator(".result").inner_text() == opening and "=" not in page.url
    assert not re.search(r"NaN|undefined|Infinity|[{}]", panel.inner_text())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert panel.evaluate(SMALL_TARGETS) == []
    assert panel.evaluate(SCROLL_TRAPS) == 0
    page.keyboard.press("Tab")
    assert panel.evaluate(UNMARKED_FOCUS) == []
    assert violations(page, f"[data-explorer={name}]") == []

    page.emulate_media(media="print")
    expect_only_the_static_figure(explorer.root)


ROOM_TAKEN = """() => [...document.querySelectorAll("[data-solver]")].map((root) => {
  root.closest("details")?.setAttribute("open", "");
  const live = root.offsetHeight;
  root.classList.remove("live");
  return Math.abs(live - root.offsetHeight);
})"""


@pytest.mark.parametrize(("width", "language"), [(360, ""), (390, "en/"), (1366, "en/")])
def test_an_explorer_takes_the_room_of_its_still_and_fills_the_screen(phone, width, language):
    page = phone(viewport={"width": width, "height": 768})
    for lesson in sorted(set(LESSONS.values())):
        page.goto(language + lesson)
        for name in (name for name in LESSONS if LESSONS[name] == lesson):
            panel = Explorer(page, name, "").panel
            panel.locator(".fill-screen").click()
            assert panel.bounding_box()["width"] == page.evaluate("innerWidth")
            expect(panel.locator(".stage").first).to_be_in_viewport(ratio=0.99)
            panel.locator(".fill-screen").click()
            page.wait_for_function("() => !document.fullscreenElement")
        assert max(page.evaluate(ROOM_TAKEN)) <= 1, lesson


def test_static_figures_stand_in_with_scripts_off(phone):
    page = phone(java_script_enabled=False)
    for name, lesson in LESSONS.items():
        page.goto(lesson)
        if page.locator(f".deeper [data-explorer={name}]").count():
            page.locator(".deeper > summary").tap()
        expect_only_the_static_figure(page.locator(f"[data-explorer={name}]"))


def expect_only_the_static_figure(root):
    expect(root.locator("img:visible")).to_have_count(1)
    expect(root.locator(".solver:visible, .try:visible")).to_have_count(0)


def test_a_page_loads_only_its_own_explorers(page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("en/02-multi-input/", wait_until="networkidle")
    assert not [url for url in requested if "explorer" in url]
    Explorer(page, "model")
    assert [url for url in requested if re.search(r"explorers\.\w+\.css", url)]
    assert not [url for url in requested if "nms" in url]

"""The digit detector in the page, held against Keras and snippets.core."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from snippets import core
from snippets.live.digits import candidates, pasted, survivors
from tests.browser.live import FINGER_DIGITS, Live

SCALE = 304 / 48
ARE_IN_THE_PICTURE = """(names) => names.map((name) =>
  name.getBoundingClientRect().bottom > name.closest("svg").getBoundingClientRect().top + 10)"""
BOXES = """(rectangles) => rectangles.map((each) =>
  ["x", "y", "width", "height"].map((name) => Number(each.getAttribute(name))))"""


@pytest.fixture(scope="module")
def detector():
    from snippets.models.digits.network import digit_detector

    return digit_detector()


def boxes(live, style):
    found = np.reshape(live.panel.locator(f"rect.{style}").evaluate_all(BOXES), (-1, 4)) / SCALE
    return np.hstack([found[:, :2], found[:, :2] + found[:, 2:]])


def started(page, folder="en/"):
    live = Live(page, "digits", folder)
    live.panel.locator(".launcher .primary").click()
    live.reaches("live")
    return live


def test_recorded_output_can_be_stepped_through_before_any_download(page, violations):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    live = Live(page, "digits")
    expect(live.result).to_contain_text("NMS kept 4 of 5")
    assert live.panel.locator(".pad text").evaluate_all(ARE_IN_THE_PICTURE) == [True] * 5
    live.panel.get_by_label("NMS threshold").fill("1")
    expect(live.result).to_contain_text("NMS kept 5 of 5")
    live.tick("AP")
    expect(live.result).to_contain_text("TP: 4, FP: 1, FN: 0")
    assert len(live.sums()) == 4
    live.tick("Confidence")
    live.panel.get_by_label("Confidence threshold").fill("0")
    expect(live.result).to_contain_text("108 of 108")
    assert len(live.sums()) == 12
    live.tick("Grid")
    expect(live.panel.locator(".working")).to_contain_text("6 × 6 × (5 + 10) × 3 = 1,620")

    live.tick("One cell")
    assert len(live.sums()) == 7
    page.mouse.click(**live.place(live.panel.locator(".pad"))(0.75, 0.1))
    expect(live.result).to_contain_text("row 0, column 4")
    row = live.panel.get_by_label("Row", exact=True)
    row.fill("6")
    expect(live.result).to_have_text("Row: type a whole number from 0 to 5.")
    row.fill("๒")
    expect(live.result).to_contain_text("row 2, column 4")
    for number in range(6):
        row.fill(str(number))
        expect(live.result).to_contain_text(f"row {number}, column 4")
        assert len(live.sums()) == 7
    assert not [url for url in requests if url.endswith((".onnx", ".wasm"))]
    assert not violations(page)


def test_dragged_digits_give_pythons_boxes_and_map(page, detector):
    live = started(page)
    given = json.loads(live.root.get_attribute("data-given"))
    scans = [
        (scan["label"], np.array([[int(level, 16) for level in row] for row in scan["rows"]]))
        for scan in given["scans"]
    ]
    live.tick("Drag held-out digits")
    live.tick("AP")
    live.panel.get_by_label("Confidence threshold").fill("0.05")
    live.panel.get_by_label("Matching threshold").fill("0.8")
    rng, maps = np.random.default_rng(0), set()
    for turn in range(6):
        shown = [scans[(4 * turn + at) % len(scans)] for at in range(4)]
        before = boxes(live, "blue.dashed")
        start = (before[turn % 4, :2] + before[turn % 4, 2:]) / 96
        live.stroke([start, (start + 0.5) / 2, rng.uniform(0, 1, 2)], on=".pad")
        live.panel.locator(".handle").first.press("ArrowDown")
        live.reaches("live")
        true = boxes(live, "blue.dashed").round().astype(int)
        assert not np.array_equal(true, before.round())

        ink = pasted(shown, true[:, :2])
        kept = survivors(candidates(np.array(detector(ink[None, ..., None]))[0], 0.05))
        np.testing.assert_allclose(boxes(live, "thick"), [k.box for k in kept], atol=0.01)
        truths = [core.Truth(0, c, core.Box(*box)) for (c, _), box in zip(shown, true, strict=True)]
        expected = core.mean_average_precision(core.average_precision_per_class(kept, truths, 0.8))
        said = float(re.search(r"mAP is ([\d.]*\d)", live.result.inner_text())[1])
        assert said == pytest.approx(expected, abs=0.001)
        maps.add(said)
        live.press("Other digits")
        live.reaches("live")
    assert len(maps) > 1


def test_it_reads_what_a_finger_or_the_keyboard_draws(page, violations):
    live = started(page)
    scrolled = live.place(live.panel.locator(".pad")) and page.evaluate("scrollY")
    for digit, strokes in FINGER_DIGITS.items():
        for stroke in strokes:
            live.stroke([(0.1 + 0.04 * x, 0.2 + 0.05 * y) for x, y in stroke])
        for stroke in FINGER_DIGITS[7]:
            live.stroke([(0.65 + 0.025 * x, 0.55 + 0.03 * y) for x, y in stroke])
        live.reaches("live")
        expect(live.result).to_contain_text(f"the digits are {digit}, 7.")
        assert page.evaluate("scrollY") == scrolled
        live.press("Clear")
    expect(live.result).to_contain_text("No box")

    sheet = live.panel.get_by_role("application")
    for key in [*["ArrowUp"] * 14, *["ArrowLeft"] * 4, "ArrowDown", "Space", *["ArrowDown"] * 6]:
        sheet.press(key)
    expect(live.result).to_contain_text("the digits are 1.")
    live.tick("AP")
    expect(live.result).to_contain_text("no true boxes")
    live.tick("NMS")
    assert not violations(page)
    live.press("Undo")
    expect(live.result).to_contain_text("No box")

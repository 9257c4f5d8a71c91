"""The live networks, driven as a reader drives them. Shared by the tests and the benchmark."""

import re
from pathlib import Path

import numpy as np
import skimage.data
from playwright.sync_api import expect

from snippets.core import sigmoid

LESSONS = {
    "maps": "05-feature-maps/",
    "filters": "06-filters/",
    "heatmap": "07-grad-cam/",
    "detect": "08-object-detection/",
    "digits": "13-yolo/",
}
SHIPPED = Path(skimage.data.data_dir)
PHOTOS = sorted(file for file in SHIPPED.iterdir() if file.suffix in (".png", ".jpg"))
# Rough paths of a finger, in a square of side ten. None is among the forms that training bends.
PATHS = {
    0: "5,0 2,1 1,4 1,8 4,10 7,9 9,6 8,2 6,0 4,0",
    2: "1,2 3,0 6,0 8,2 7,5 4,8 1,10 5,10 9,9",
    3: "2,1 5,0 8,1 7,4 4,5 8,6 8,9 5,10 1,9",
    4: "6,0 3,4 1,7 9,7 / 7,2 7,10",
    5: "8,0 2,0 2,4 6,4 8,6 8,8 5,10 1,9",
    6: "7,0 4,2 2,5 2,9 5,10 8,8 7,6 4,5 2,7",
    7: "1,0 9,0 6,5 4,10",
    8: "7,1 4,0 2,2 5,5 8,7 7,10 3,10 2,7 5,5 8,2 7,1",
    9: "8,1 4,0 1,2 3,5 7,4 8,1 8,6 7,10",
}
FINGER_DIGITS = {
    digit: [[tuple(map(int, at.split(","))) for at in part.split()] for part in path.split("/")]
    for digit, path in PATHS.items()
}
AS_PYTHON = str.maketrans("×−", "*-")
FUNCTIONS = {"σ": sigmoid, "exp": np.exp, "ReLU": lambda z: max(z, 0)}
# Both answer with text, since Playwright carries a long list very slowly.
PIXELS = """(canvas) => {
  const { width, height } = canvas;
  return [width, canvas.getContext("2d").getImageData(0, 0, width, height).data.join()];
}"""
# A canvas rounds colours that are nearly clear, so take the nearest of the palette's.
HEAT = """async (canvas, base) => {
  const { GLOW } = await import(`${base}source/live/paint.js`);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const glow = new Uint8Array(GLOW.buffer);
  const shown = (bytes, at) => [0, 1, 2].map((k) => (bytes[4 * at + k] * bytes[4 * at + 3]) / 255);
  const levels = Array.from(GLOW, (_, level) => shown(glow, level));
  return Array.from({ length: data.length / 4 }, (_, at) => {
    const seen = shown(data, at);
    const gaps = levels.map((level) => Math.hypot(...level.map((part, k) => part - seen[k])));
    return gaps.indexOf(Math.min(...gaps));
  }).join();
}"""


class Live:
    def __init__(self, page, view, folder="en/"):
        page.goto(folder + LESSONS[view])
        self.page = page
        self.base = page.url.removesuffix(folder + LESSONS[view])
        name = view if view in ("detect", "digits") else "photo"
        self.root = page.locator(f"[data-explorer={name}]")
        self.root.evaluate("(root) => root.scrollIntoView()")
        self.panel = self.root.locator(".network")
        self.result = self.panel.locator(".result")
        self.note = self.panel.locator(".launcher .note")
        expect(self.result).not_to_be_empty()

    def reaches(self, state):
        expect(self.root).to_have_attribute("data-state", state, timeout=60_000)

    def press(self, name):
        self.panel.get_by_role("button", name=name, exact=True).click()

    def tick(self, name):
        tab = self.panel.locator(".tabs").get_by_role("button", name=name, exact=True)
        tab.or_(self.panel.get_by_label(name, exact=True)).click()

    def give(self, file, state="live"):
        with self.page.expect_file_chooser() as chooser:
            self.panel.locator(".launcher .primary:visible").click()
        chooser.value.set_files(file)
        self.reaches(state)

    def sums(self):
        """Every line of arithmetic on show, each of which must add up as it is printed."""
        texts = self.panel.locator(".sum, td:has-text('×')").all_inner_texts()
        for text in texts:
            *_, written, sign, result = re.split(r" ([=≈])\s", text.translate(AS_PYTHON))
            slack = 0.5 * 10 ** -len(result.partition(".")[2]) if sign == "≈" else 0
            code = re.sub(r"(?<=\d),(?=\d)", "", f"({written}) - ({result})")
            assert abs(eval(code, dict(FUNCTIONS))) <= slack + 1e-12, text
        return texts

    def photo(self):
        side, bytes_ = self.panel.locator("canvas.smooth").first.evaluate(PIXELS)
        return np.fromstring(bytes_, sep=",").reshape(side, side, 4)[..., :3]

    def heatmap(self):
        """Read back from the colours on screen, in levels from 0 to 255."""
        return np.fromstring(self.panel.locator(".heat").evaluate(HEAT, self.base), sep=",")

    def place(self, part):
        """Turns shares of a square part's side into points on the screen."""
        part.evaluate("(part) => part.scrollIntoView({ block: 'center' })")
        box = part.bounding_box()
        return lambda x, y: {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["width"]}

    def stroke(self, points, on=".brush"):
        """A finger's path, through shares of the picture's side."""
        at = self.place(self.panel.locator(on))
        screen = self.page.context.new_cdp_session(self.page)
        for index, point in enumerate(points):
            touch = {"type": "touchMove" if index else "touchStart", "touchPoints": [at(*point)]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

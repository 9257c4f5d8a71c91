"""The digit detector's opening picture, the digits to drag about, and its raw output."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from matplotlib.figure import Figure

from snippets import core
from snippets.drawing.style import GREEN, RULE, WIDTH, canvas, frame, picture
from snippets.models.digits import ANCHORS, GRID, SIZE, STRIDE
from snippets.models.digits.ink import HELD_OUT, SCANS, scanned
from snippets.models.digits.network import digit_detector
from snippets.record import Claim, Data, Values

LEVELS = 15
PEN = 2.2
CONFIDENCE, OVERLAP, MATCHING = 0.2, 0.5, 0.5


def held_out(labels: Sequence[int], heights: Sequence[int]) -> list[tuple[int, np.ndarray]]:
    """For each label the next unused test digit, with its ink in whole levels."""
    unused = {label: iter(HELD_OUT[SCANS.target[HELD_OUT] == label]) for label in labels}
    inks = (scanned(next(unused[c]), h, h) for c, h in zip(labels, cycle(heights)))
    return [(c, np.round(ink * LEVELS).astype(int)) for c, ink in zip(labels, inks, strict=True)]


def pasted(scans: Sequence[tuple[int, np.ndarray]], places: Sequence[Sequence[int]]) -> np.ndarray:
    ink = np.zeros((SIZE, SIZE), np.float32)
    for (_, levels), (x, y) in zip(scans, places, strict=False):
        under = ink[y : y + levels.shape[0], x : x + levels.shape[1]]
        under[:] = np.maximum(under, levels / LEVELS)
    return ink


def candidates(raw: np.ndarray, threshold: float = CONFIDENCE) -> list[core.Detection]:
    """The predictions that reach the confidence threshold, best first."""
    found = []
    for row, column, anchor in np.ndindex(raw.shape[:3]):
        t = raw[row, column, anchor]
        score = core.sigmoid(t[0]) / np.exp(t[5:] - t[5:].max()).sum()
        if score >= threshold:
            box = core.decode_box(t[1:5], (row, column), ANCHORS[anchor], stride=STRIDE)
            found.append(core.Detection(0, int(t[5:].argmax()), box, float(score)))
    return core.rank_detections(found)


def survivors(found: Sequence[core.Detection], overlap: float = OVERLAP) -> list[core.Detection]:
    boxes, scores, labels = ([getattr(f, key) for f in found] for key in ("box", "score", "label"))
    kept = core.nms(boxes, scores, labels, score_threshold=0, iou_threshold=overlap)
    return [found[k] for k in kept]


def given(
    scans: Sequence[tuple[int, np.ndarray]], places: Sequence[Sequence[int]], raw: np.ndarray
) -> dict[str, object]:
    return {
        "grid": GRID,
        "stride": STRIDE,
        "anchors": ANCHORS,
        "pen": PEN,
        "confidence": CONFIDENCE,
        "overlap": OVERLAP,
        "matching": MATCHING,
        "scans": [
            {"label": label, "rows": ["".join(f"{level:x}" for level in row) for row in levels]}
            for label, levels in scans
        ],
        "places": places,
        "raw": raw.astype(float).round(3).ravel().tolist(),
    }


def detections_on(ink: np.ndarray, kept: Sequence[core.Detection], side: float = 240) -> Figure:
    figure, axes = canvas(side)
    left, scale = (WIDTH - side) / 2, side / SIZE
    picture(axes, ink, (left, 0, left + side, side), cmap="gray_r", interpolation="nearest")
    lines = np.linspace(0, side, GRID + 1)
    axes.vlines(left + lines, 0, side, RULE, lw=0.6)
    axes.hlines(lines, left, left + side, RULE, lw=0.6)
    for each in kept:
        box = np.multiply(each.box, scale) + np.array([left, 0, left, 0])
        frame(axes, box.tolist(), GREEN, str(each.label))
    return figure


def opening(
    labels: Sequence[int], heights: Sequence[int], places: Sequence[Sequence[int]]
) -> Values:
    """The first digits are pasted at these places. The others wait their turn."""
    scans = held_out(labels, heights)
    ink = pasted(scans, places)
    raw = np.array(digit_detector()(ink[None, ..., None]))[0]
    found = candidates(raw)
    kept = survivors(found)
    truths = [
        core.Truth(0, label, core.Box(x, y, x + levels.shape[1], y + levels.shape[0]))
        for (label, levels), (x, y) in zip(scans, places, strict=False)
    ]
    with_nms, without = (core.average_precision_per_class(each, truths) for each in (kept, found))
    return {
        "digits-explorer": Data(given(scans, places, raw)),
        "live_digits": detections_on(ink, kept),
        "duplicate_is_free": Claim(len(found) == len(kept) + 1 and with_nms == without),
    }

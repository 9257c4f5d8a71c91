"""The worked examples and slips, each held against the core and the listings."""

from collections.abc import Sequence

import numpy as np
from pycocotools.cocoeval import Params
from sklearn.metrics import average_precision_score

from snippets import core, explorers
from snippets.core import Detection, Truth
from snippets.core.precision import RECALL_LEVELS
from snippets.drawing.backdrop import backdrop
from snippets.record import (
    Claim,
    Code,
    Page,
    Step,
    Table,
    Values,
    n,
    percent,
    rounded,
    total,
)
from snippets.working.detection import ap_working, iou_working, map_working

from .listings import guess, hits, iou, objects, precision, recall, smooth, truth, widths

page = Page()

Corners = Sequence[float]
Scored = Sequence[tuple[Corners, float]]


def one_class(boxes: Sequence[Corners], scored: Scored) -> tuple[list[Detection], list[Truth]]:
    return (
        [Detection("street", "car", box, score) for box, score in scored],
        [Truth("street", "car", box) for box in boxes],
    )


MATCHING = 0.5
END_PIXEL = 1
CARS = ((2, 4, 14, 12), (20, 4, 32, 12), (38, 4, 50, 12), (56, 4, 68, 12))
NAMES = "ABCDE"
DETECTIONS, TRUTHS = one_class(
    CARS,
    [
        ((3, 5, 15, 13), 0.9),
        ((1, 3, 14, 12), 0.8),
        ((62, 1, 70, 9), 0.7),
        ((21, 4, 33, 13), 0.6),
        ((37, 3, 49, 11), 0.5),
    ],
)
MARKS = core.match_detections(DETECTIONS, TRUTHS, MATCHING)

page.cite(
    "https://github.com/cocodataset/cocoapi/blob/master/PythonAPI/pycocotools/cocoeval.py",
    coco_lowest=0.5,
    coco_highest=0.95,
    coco_step=0.05,
)


def iou_steps(a: Corners, b: Corners) -> dict[str, Step]:
    width, height, shared, _, _, union, whole = iou_working(a, b)
    ratio = Step(shared / union, name=whole.name)
    assert ratio.value == whole.value == iou(tuple(a), tuple(b))
    return {"width": width, "height": height, "shared": shared, "union": union, "iou": ratio}


def inclusive_iou(a: Corners, b: Corners) -> Step:
    """Counting both end pixels is the same as moving each far corner out by one."""
    a, b = ((x1, y1, x2 + END_PIXEL, y2 + END_PIXEL) for x1, y1, x2, y2 in (a, b))
    working = iou_working(a, b)
    return Step(working.shared / working.union, places=3)


def unclamped_iou(a: Corners, b: Corners) -> float:
    shared = (min(a[2], b[2]) - max(a[0], b[0])) * (min(a[3], b[3]) - max(a[1], b[1]))
    return shared / (core.area(a) + core.area(b) - shared)


def verdicts(marks: Sequence[bool]) -> Code:
    return Code(", ".join("TP" if mark else "FP" for mark in marks))


def precision_step(right: int, wrong: int) -> Step:
    tp, fp = n(right, r"\text{TP}"), n(wrong, r"\text{FP}")
    return Step(tp / (tp + fp), name=r"\text{precision}")


def recall_step(right: int, missed: int) -> Step:
    tp, fn = n(right, r"\text{TP}"), n(missed, r"\text{FN}")
    return Step(tp / (tp + fn), name=r"\text{recall}")


@page.example
def two_boxes(a: Corners = truth, b: Corners = guess) -> Values:
    working = iou_working(a, b)
    return {
        "matching": MATCHING,
        "pair": {
            "truth": a,
            "guess": b,
            "first": working.first,
            "second": working.second,
            **iou_steps(a, b),
            "rule": working.iou,
            "share": percent(core.intersection(a, b) / core.area(a)),
            "equal_areas": Claim(working.first.value == working.second.value),
            "too_low": Claim(core.iou(a, b) < MATCHING),
        },
    }


@page.example
def iou_explorer(
    apart: Corners = (6, 5, 10, 9), touching: Corners = (4, 0, 8, 4), inside: Corners = (1, 1, 3, 3)
) -> Values:
    presets = {"apart": apart, "touching": touching, "inside": inside, "equal": truth}
    others = {name: explorers.iou(truth, box) for name, box in presets.items()}
    nudged = core.iou(truth, [corner + 1 for corner in truth])
    assert core.iou(truth, apart) == core.iou(truth, touching)
    return {
        "iou-explorer": explorers.opening(explorers.iou(truth, guess), others),
        "separate": core.iou(truth, apart),
        "identical": iou(truth, truth),
        "try.nudged": nudged,
        "try.falls_short": Claim(nudged < MATCHING),
        "try.touching": core.iou(truth, touching),
    }


@page.example
def negative_sides(near: Corners = (0, 0, 2, 2), diagonal: Corners = (4, 4, 6, 6)) -> Values:
    return {
        "apart": {
            "near": near,
            "diagonal": diagonal,
            "iou": core.iou(near, diagonal),
            "diagonal_unclamped": unclamped_iou(near, diagonal),
        }
    }


@page.example
def counting_end_pixels() -> Values:
    return {"inclusive": {"added": END_PIXEL, "iou": inclusive_iou(truth, guess)}}


@page.example
def marked_street() -> Values:
    best = [max(core.iou(each.box, car) for car in CARS) for each in DETECTIONS]
    rows = [
        [name, each.score, rounded(overlap, 2), verdicts([mark]).text]
        for name, each, overlap, mark in zip(NAMES, DETECTIONS, best, MARKS, strict=True)
    ]
    return {
        "cars": len(CARS),
        "detections": len(DETECTIONS),
        "marks": Table(rows, columns=("box", "score", "iou", "mark")),
        "why_wrong": Claim(not MARKS[1] and best[1] >= MATCHING > best[2]),
        "b_fits_better": Claim(best[1] > best[0] and MARKS[:2] == [True, False]),
        "precision": precision_step(sum(MARKS), MARKS.count(False)),
        "recall": recall_step(sum(MARKS), len(CARS) - sum(MARKS)),
        "missed": len(CARS) - sum(MARKS),
    }


@page.example
def average_precision() -> Values:
    assert (hits.tolist(), objects) == (MARKS, len(CARS))
    assert np.allclose((precision, recall), core.precision_recall(MARKS, objects))
    rows = [
        [each.score, name, rounded(p, 2), rounded(r, 2)]
        for name, each, p, r in zip(NAMES, DETECTIONS, precision, recall, strict=True)
    ]
    right, wrong = MARKS[:2].count(True), MARKS[:2].count(False)
    return {
        "so_far.precision": precision_step(right, wrong),
        "so_far.recall": recall_step(right, objects - right),
        "sweep": Table(rows, columns=("threshold", "box", "precision", "recall")),
        "strip": Step(n(1) / objects),
        "strips": Claim([name for name, hit in zip(NAMES, hits, strict=True) if hit] == [*"ADE"]),
        "at_hits": precision[hits],
        "d_is_beaten": Claim(precision[NAMES.index("E")] > precision[NAMES.index("D")]),
        "smoothed": smooth[hits],
        "all_point": ap_working(MARKS, objects),
    }


@page.example
def ap_in_symbols() -> Values:
    heights = total((n(height, "h_k") for height in smooth[hits]), "k")
    rule = Step(heights / n(objects, "N"), name=r"\text{AP}")
    assert np.isclose(rule.value, core.average_precision(MARKS, objects))
    return {"all_point_rule": rule}


@page.example
def other_forms_of_ap() -> Values:
    return {
        "eleven": ap_working(MARKS, objects, "11-point", name="", places=4),
        "hundred_and_one": ap_working(MARKS, objects, "101-point", name="", places=4),
        "levels.eleven": RECALL_LEVELS["11-point"][[0, 1, -1]],
        "levels.hundred_and_one": RECALL_LEVELS["101-point"][[0, 1, -1]],
        "unsmoothed": np.sum(widths * precision),
        "sklearn": rounded(average_precision_score(MARKS, [d.score for d in DETECTIONS]), 2),
        "eleven.solve": explorers.ap((MARKS, objects), form="11-point"),
    }


@page.example
def recall_on_a_level(found: int = 7, objects: int = 10) -> Values:
    """pycocotools makes its levels with linspace, whose 0.7 is just above 7/10."""
    marks, levels = [True] * found, Params("bbox").recThrs
    return {
        "on_level": {
            "found": found,
            "objects": objects,
            "recall": found / objects,
            "ours": ap_working(marks, objects, "101-point", name=""),
            "theirs": Step(n(np.sum(levels <= found / objects)) / len(levels)),
        }
    }


@page.example
def filtering_first(confidence: float = 0.6) -> Values:
    kept = [each for each in DETECTIONS if each.score >= confidence]
    ap = ap_working(core.match_detections(kept, TRUTHS, MATCHING), len(CARS))
    return {
        "filtered": {
            "confidence": confidence,
            "ap": ap,
            "loses_e": Claim(kept == DETECTIONS[:-1] and precision[-2] < smooth[-2]),
        }
    }


@page.example
def ap_explorer(strict: float = 0.75) -> Values:
    overlaps = [[core.iou(each.box, car) for car in CARS] for each in DETECTIONS]
    matches = [
        (each.score, row.index(max(row)) + 1, round(max(row), 2))
        for each, row in zip(DETECTIONS, overlaps, strict=True)
    ]
    scene = backdrop((0, -6, 72, 18), [("car", car) for car in CARS])
    [after_misses] = {core.average_precision(MARKS[:rank], objects) for rank in (1, 2, 3)}
    marks = core.match_detections(DETECTIONS, TRUTHS, strict)
    return {
        "ap-explorer": explorers.opening(
            explorers.ap_of_matches(matches, len(CARS), MATCHING),
            scene=scene,
            detections=[list(each.box) for each in DETECTIONS],
        ),
        "after_misses": after_misses,
        "strict.threshold": strict,
        "strict.ap": core.average_precision(marks, objects),
        "strict.b_takes_over": Claim(marks == [False, True, False, True, False]),
    }


@page.example
def mean_and_speed(aps: Sequence[float] = (0.8, 0.6, 0.7), seconds: float = 0.04) -> Values:
    worst, best = (percent(core.average_precision([hit], 1)) for hit in (False, True))
    return {
        "mean": {
            "classes": len(aps),
            "aps": [rounded(each, 2) for each in aps],
            "map": map_working(aps, places=2),
            "percent": percent(core.mean_average_precision(aps)),
            "worst": worst,
            "best": best,
        },
        "speed": {"seconds": seconds, "fps": Step(1 / n(seconds))},
        "mean.solve": explorers.mean_ap(aps),
    }

"""The worked examples and slips, each held against the core and the listings."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from snippets import core, explorers
from snippets.models import detr
from snippets.models.photos import photo
from snippets.models.yolov3 import ANCHORS
from snippets.drawing.backdrop import backdrop
from snippets.record import (
    Claim,
    Code,
    Page,
    Step,
    Table,
    Values,
    sigmoid,
    exp,
    floor,
    ln,
    n,
    rounded,
)
from snippets.record.common import raised_by
from snippets.working.detection import shape_iou_working

from . import listings
from .listings import B, K, answer

page = Page()

Shapes = Mapping[str, tuple[int, int]]

# Slide 40's image and grid, over a street of our own.
STREET_SIZE, STREET_GRID = 224, 5
CLASSES = ("car", "sign", "pedestrian")
CAR, PEDESTRIAN = (24, 124, 144, 184), (176, 112, 206, 202)
LEFT_SIGN, RIGHT_SIGN = (14, 50, 44, 80), (146, 44, 176, 74)
STREET = [("sign", LEFT_SIGN), ("sign", RIGHT_SIGN), ("car", CAR), ("pedestrian", PEDESTRIAN)]
SHAPES = {"car": (120, 60), "pedestrian": (30, 90)}
assert all(core.to_centre(dict(STREET)[name])[2:] == shape for name, shape in SHAPES.items())
PRIORS = {"wide": (100, 50), "tall": (40, 100)}
OBJECTNESS, DOUBTFUL = 0.9, 0.1
CLASS_SCORES = {"car": 0.8, "sign": 0.1, "pedestrian": 0.1}

# Slide 44's classes, scores and thresholds, on the same street.
NAMES = "ABCDEF"
LABELS = ["car", "car", "car", "sign", "sign", "pedestrian"]
SCORES = [0.7, 0.9, 0.8, 0.8, 0.9, 0.2]
BOXES: list[Sequence[float]] = [
    (4, 114, 124, 174),
    CAR,
    (34, 134, 164, 194),
    LEFT_SIGN,
    RIGHT_SIGN,
    (172, 116, 210, 200),
]
CONFIDENCE, OVERLAP = 0.7, 0.5

S, SIZE = answer.shape[0], listings.image.shape[1]
STRIDE = SIZE // S
ALL_ANCHORS = [anchor for scale in ANCHORS for anchor in scale]
OBJECT = (216, 140, 100, 80)
"""Centre, width and height."""


def per_box(classes: int) -> Step:
    return Step(5 + n(classes, "K"))


def values(side: int, boxes: int, classes: int) -> Step:
    s = n(side, "S")
    step = Step(s * s * (5 + n(classes, "K")) * n(boxes, "B"))
    assert step.value == core.output_values(side, boxes, classes)
    return step


def shared_classes(side: int, boxes: int, classes: int) -> Step:
    """YOLOv1's count, with one set of class scores to a cell."""
    s = n(side, "S")
    return Step(s * s * (5 * n(boxes, "B") + n(classes, "K")))


def overlap(shape: Sequence[int], anchor: Sequence[int], places: int | None = None) -> Values:
    working = shape_iou_working(shape, anchor, places=places)
    return {"shared": working.shared, "iou": working.iou}


def locate(x: float, y: float, side: int, size: int) -> dict[str, Step]:
    row = Step(floor(n(y) / size * side), name=r"\text{row}")
    column = Step(floor(n(x) / size * side), name=r"\text{column}")
    assert (row.value, column.value) == core.responsible_cell((x, y), side, size)
    return {"row": row, "column": column}


def encoded(centred: Sequence[float]) -> core.Encoding:
    return core.encode_box(core.to_corners(centred), ALL_ANCHORS, grid=S, stride=STRIDE)


def survivors(least_overlap: float = OVERLAP) -> list[int]:
    return core.nms(BOXES, SCORES, LABELS, score_threshold=CONFIDENCE, iou_threshold=least_overlap)


def reason(step: core.Decision) -> object:
    if step.action == "discard":
        return f"{SCORES[step.index]} < {CONFIDENCE}"
    if step.kept is None or step.iou is None:
        return ...
    sign = "≥" if step.action == "suppress" else "<"
    pair = f"{NAMES[step.kept]}, {NAMES[step.index]}"
    return f"IoU({pair}) = {rounded(step.iou).text} {sign} {OVERLAP}"


@page.example
def small_grid(size: int = STREET_SIZE, side: int = STREET_GRID) -> Values:
    x, y, *_ = core.to_centre(CAR)
    length = per_box(len(CLASSES))
    return {
        "small": {
            "image": (size, size),
            "grid": (side, side),
            "length": length,
            "shape": (side, side, length),
            "values": Step(n(side) * side * length),
        },
        "car": {"centre": (x, y), **locate(x, y, side, size)},
        "car.solve": explorers.yolo_target(
            [size], [side], classes=len(CLASSES), objects=[(1, *CAR)]
        ),
    }


@page.example
def output_size() -> Values:
    channels = Step(per_box(K) * B)
    everything, boxes = Step(n(S) * S * channels), Step(n(S) * S * B)
    assert (everything.value, boxes.value) == (answer.size, len(answer.reshape(-1, 5 + K)))
    return {
        "big": {
            "side": S,
            "per_cell": B,
            "classes": K,
            "rule": values(S, B, K),
            "per_box": per_box(K),
            "channels": channels,
            "values": everything,
            "boxes": boxes,
            "shape": answer.shape,
            "input": SIZE,
        },
        "big.solve": explorers.yolo_target([SIZE], [S], classes=K, boxes=B),
    }


@page.example
def two_anchors(shapes: Shapes = SHAPES, priors: Shapes = PRIORS, side: int = 19) -> Values:
    length = per_box(len(CLASSES))
    rows = {
        name: [rounded(core.shape_iou(shape, prior), 3) for prior in priors.values()]
        for name, shape in shapes.items()
    }
    chosen = [core.best_anchor(shape, list(priors.values())) for shape in shapes.values()]
    return {
        "anchors": {
            **shapes,
            **priors,
            **overlap(shapes["car"], priors["wide"]),
            "table": Table(rows, columns=tuple(priors)),
            "one_each": Claim(chosen == [0, 1]),
            "grid": (side, side),
            "count": len(priors),
            "classes": len(CLASSES),
            "apart": (side, side, len(priors), length),
            "joined": (side, side, len(priors) * length.value),
            "values": values(side, len(priors), len(CLASSES)),
        },
        "anchors.solve": explorers.yolo_target(
            [side * STRIDE],
            [side],
            classes=len(CLASSES),
            anchors=priors.values(),
            objects=[
                (CLASSES.index(name) + 1, *[side * STRIDE / 2] * 2, *shape)
                for name, shape in shapes.items()
            ],
            form="centre",
        ),
    }


@page.example
def confidence(
    objectness: float = OBJECTNESS,
    car: float = CLASS_SCORES["car"],
    pedestrian: float = CLASS_SCORES["pedestrian"],
    doubtful: float = DOUBTFUL,
) -> Values:
    rule = Step(n(objectness, "p_c") * n(car, r"\text{class score}"), name=r"\text{confidence}")
    assert rule.value == core.class_confidence(objectness, car)
    return {
        "score": {
            "rule": rule,
            "objectness": objectness,
            "class": {"car": car, "pedestrian": pedestrian},
            "car": Step(n(objectness) * car, name=r"\text{car}"),
            "pedestrian": Step(n(objectness) * pedestrian, name=r"\text{pedestrian}"),
            "is_car": Claim(car > pedestrian),
            "doubtful": {"objectness": doubtful, "car": core.class_confidence(doubtful, car)},
        }
    }


@page.example
def nms_walkthrough() -> Values:
    trace = core.nms_trace(BOXES, SCORES, LABELS, score_threshold=CONFIDENCE, iou_threshold=OVERLAP)
    kept, score = survivors(), dict(zip(NAMES, SCORES, strict=True))
    candidates = {name: [score[name], box] for name, box in zip(NAMES, BOXES, strict=True)}
    decisions = {f"{s.action}-{NAMES[s.index]}": [Code(s.action), reason(s)] for s in trace}
    return {
        "nms": {
            "score_threshold": CONFIDENCE,
            "iou_threshold": OVERLAP,
            "count": len(BOXES),
            "candidates": Table(candidates, columns=("score", "corners")),
            "trace": Table(decisions, columns=("decision", "why")),
            "filtered": len(BOXES) - sum(step.action == "discard" for step in trace),
            "kept": len(kept),
            "score": score,
            "outcome": Claim([NAMES[i] for i in kept] == [*"BED"] and score["F"] < CONFIDENCE),
            "c_equals_d": Claim(score["C"] == score["D"]),
            "a_on_threshold": Claim(score["A"] == CONFIDENCE),
        }
    }


@page.example
def nms_explorer(
    lowest: float = 0.07, opening: float = 0.1, lenient: float = 0.55, harsh: float = 0.25
) -> Values:
    """A real detector's boxes, far below any score that one would trust, beside the slide's."""
    astronaut = photo("astronaut")
    found = detr.detect(astronaut)
    listed = found.scores >= lowest
    boxes = found.boxes[listed].astype(float).round()
    scores = found.scores[listed].astype(float).round(4)
    labels = [detr.class_names()[label] for label in found.labels[listed]]
    by_class, as_one_class = (
        core.nms(boxes, scores, each, score_threshold=opening, iou_threshold=harsh)
        for each in (labels, [""] * len(labels))
    )
    slide = explorers.nms(BOXES, SCORES, LABELS, score_threshold=CONFIDENCE, iou_threshold=OVERLAP)
    real = explorers.nms(boxes, scores, labels, score_threshold=opening, iou_threshold=OVERLAP)
    presets = {"slide": slide, "detector": real}
    lost = [labels[i] for i in by_class if i not in as_one_class]
    return {
        "nms-explorer": explorers.opening(
            slide,
            presets,
            photo_size=len(astronaut),
            scene=backdrop((0, 0, STREET_SIZE, STREET_SIZE), STREET),
        ),
        "try_nms": {
            "lowest": lowest,
            "lenient": lenient,
            "a_returns": Claim(set(survivors(lenient)) - set(survivors()) == {NAMES.index("A")}),
            "harsh": harsh,
            "motorcycle_lost": Claim(lost == ["motorcycle"]),
        },
    }


@page.example
def centre_on_the_border(x: float = 1.0, y: float = 0.5) -> Values:
    beyond = math.floor(x * S)
    row, column = core.responsible_cell((x, y), S)
    return {
        "border": {
            "side": S,
            "beyond": beyond,
            "error": Code(raised_by(lambda: answer[row, beyond])),
            "column": column,
        }
    }


@page.example
def centre_on_an_inner_line(x: int = 64) -> Values:
    assert x % STRIDE == 0
    _, column = core.responsible_cell((x, 0), S, SIZE)
    return {"line": {"x": x, "column": column}}


@page.example
def one_object_encoded(centred: Sequence[int] = OBJECT) -> Values:
    x, y, w, h = centred
    code = encoded(centred)
    first = max(ALL_ANCHORS, key=lambda anchor: core.shape_iou((w, h), anchor))
    stride = n(STRIDE, r"\text{stride}")
    working = {
        "offset_x": Step(n(x, "x") / stride - n(code.column, r"\text{column}"), name="o_x"),
        "offset_y": Step(n(y, "y") / stride - n(code.row, r"\text{row}"), name="o_y"),
        "t_w": Step(ln(n(w, "w") / n(first[0], "a_w")), name="t_w"),
        "t_h": Step(ln(n(h, "h") / n(first[1], "a_h")), name="t_h"),
    }
    assert np.allclose([step.value for step in working.values()], code[3:])
    assert ALL_ANCHORS[code.anchor] == first
    return {
        "object": {
            "centre": (x, y),
            "size": (w, h),
            "stride": STRIDE,
            "across": Step(n(x) / STRIDE),
            "down": Step(n(y) / STRIDE),
            "row": code.row,
            "column": code.column,
            "anchor": first,
            "iou": core.shape_iou((w, h), first),
            **working,
        }
    }


@page.example
def target_explorer(centred: Sequence[int] = OBJECT) -> Values:
    x, y, w, h = centred
    code = encoded(centred)
    on_line = (code.column + 1) * STRIDE
    moved, narrowed = encoded((on_line, y, w, h)), encoded((x, y, w // 2, h))
    problem = explorers.yolo_target(
        [SIZE],
        [S],
        classes=len(CLASSES),
        anchors=ALL_ANCHORS,
        objects=[(1, *centred)],
        form="centre",
    )
    return {
        "yolo-target-explorer": explorers.opening(
            problem, scene=backdrop((0, 0, SIZE, SIZE), [("balloon", core.to_corners(centred))])
        ),
        "try_target": {
            "x": on_line,
            "column": moved.column,
            "offset": moved.offset_x,
            "width": w // 2,
            "anchor": ALL_ANCHORS[narrowed.anchor],
            "anchor_changes": Claim(narrowed.anchor != code.anchor and narrowed.th != code.th),
        },
    }


@page.example
def one_prediction_decoded() -> Values:
    raw, cell, anchor, stride = listings.raw, listings.cell, listings.anchor, listings.stride
    code = encoded(OBJECT)
    assert (*cell, *anchor, stride) == (code.column, code.row, *ALL_ANCHORS[code.anchor], STRIDE)
    working = {}
    for axis, t, index, symbol in zip("xy", raw[:2], cell, ("column", "row"), strict=True):
        offset = sigmoid(n(t, f"t_{axis}"))
        position = (n(index, rf"\text{{{symbol}}}") + offset) * n(stride, r"\text{stride}")
        working[axis] = Step(position, name=axis, places=1 if t else None)
    for axis, t, side in zip("wh", raw[2:], anchor, strict=True):
        stretched = n(side, f"a_{axis}") * exp(n(t, f"t_{axis}"))
        working[axis] = Step(stretched, name=axis, places=1 if t else None)
    x, y, _, h = box = core.to_centre(core.decode_box(raw, cell[::-1], anchor, stride=stride))
    assert np.allclose([step.value for step in working.values()], box)
    assert np.allclose((*listings.middle, *listings.extent), box)
    return {
        "decoded": {
            "raw": raw,
            "offset": Step(sigmoid(n(raw[0], "t_x")), name="o_x"),
            **working,
            "too_tall": Claim(math.dist((x, y), OBJECT[:2]) < stride and h > 1.5 * OBJECT[3]),
        }
    }


@page.example
def first_yolo(side: int = 7, boxes: int = 2, classes: int = 20) -> Values:
    return {
        "v1": {
            "grid": (side, side),
            "per_cell": boxes,
            "classes": classes,
            "values": shared_classes(side, boxes, classes),
        }
    }

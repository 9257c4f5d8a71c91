"""Lesson 13: YOLO's grid, anchors and scores, slide 44's NMS, and one object encoded."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

import tensorflow as tf

from snippets import core
from snippets.figures import yolo as figures
from snippets.drawing.plain_photo import plain_photo
from snippets.models import detr
from snippets.models.photos import photo
from snippets.models.yolov3 import ANCHORS
from snippets.record import Code, Data, Page, Step, Table, call, exp, floor, ln, minimum, n, rounded
from snippets.record.common import raised_by

page = Page()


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


def overlap(shape: Sequence[int], anchor: Sequence[int]) -> dict[str, Step]:
    shared = Step(minimum(shape[0], anchor[0]) * minimum(shape[1], anchor[1]))
    ratio = Step(shared / (n(math.prod(shape)) + math.prod(anchor) - shared), name=r"\text{IoU}")
    assert math.isclose(ratio.value, core.shape_iou(shape, anchor))
    return {"shared": shared, "iou": ratio}


def locate(x: int, y: int, side: int, size: int) -> dict[str, Step]:
    row = Step(floor(n(y) / size * side), name=r"\text{row}")
    column = Step(floor(n(x) / size * side), name=r"\text{column}")
    assert (row.value, column.value) == core.responsible_cell((x, y), side, size)
    return {"row": row, "column": column}


# Slide 40's grid, over a street of our own.
size, side = 224, 5
street: dict[str, Sequence[float]] = {
    "car": (8, 124, 128, 184),
    "sign": (184, 52, 216, 82),
    "pedestrian": (142, 106, 174, 204),
}
car_x, car_y = map(int, core.to_centre(street["car"])[:2])
page["small"] = {
    "image": (size, size),
    "grid": (side, side),
    "length": per_box(len(street)),
    "shape": (side, side, per_box(len(street))),
    "values": Step(n(side) * side * per_box(len(street))),
}
page["car"] = {"centre": (car_x, car_y), **locate(car_x, car_y, side, size)}
page["grid"] = figures.grid_and_vector(street, size, side)

# --8<-- [start:model]
import numpy as np
from keras import Input, Model
from keras.layers import Conv2D

B, K = 3, 80

x = image = Input(shape=(416, 416, 3))
for filters in (8, 16, 32, 64, 128):
    x = Conv2D(
        filters,
        kernel_size=3,
        strides=2,
        padding="same",
        activation="relu",
    )(x)
output = Conv2D(B * (5 + K), kernel_size=1)(x)
model = Model(image, output)

photos = np.random.rand(1, 416, 416, 3)
answer = model.predict(photos, verbose=0)[0]
print("output:", answer.shape)
print("one box a row:", answer.reshape(-1, 5 + K).shape)
# --8<-- [end:model]

S = answer.shape[0]
channels = Step(per_box(K) * B)
everything, box_count = Step(n(S) * S * channels), Step(n(S) * S * B)
assert (everything.value, box_count.value) == (answer.size, len(answer.reshape(-1, 5 + K)))
page["big"] = {
    "given": (S, B, K),
    "rule": values(S, B, K),
    "per_box": per_box(K),
    "channels": channels,
    "values": everything,
    "boxes": box_count,
    "shape": answer.shape,
    "input": image.shape[1],
    "side": S,
}

# Slide 42, with shapes of our own.
shapes = {"car": (100, 50), "pedestrian": (30, 90)}
priors = {"wide": (120, 60), "tall": (40, 100)}
side, length = 19, per_box(len(street))
page["anchors"] = {
    **shapes,
    **priors,
    **overlap(shapes["car"], priors["wide"]),
    "table": Table(
        [
            [..., *(rounded(core.shape_iou(shape, prior), 3) for prior in priors.values())]
            for shape in shapes.values()
        ]
    ),
    "given": (side, side, len(priors), len(street)),
    "apart": (side, side, len(priors), length),
    "joined": (side, side, len(priors) * length.value),
    "values": values(side, len(priors), len(street)),
    "picture": figures.two_anchors({**shapes}, {**priors}, len(street)),
}
assert [core.best_anchor(shape, list(priors.values())) for shape in shapes.values()] == [0, 1]

objectness, car, pedestrian, doubtful = 0.9, 0.8, 0.1, 0.1
page["score"] = {
    "given": (objectness, car, pedestrian),
    "car": Step(n(objectness) * car, name=r"\text{car}"),
    "pedestrian": Step(n(objectness) * pedestrian, name=r"\text{pedestrian}"),
    "doubtful": (doubtful, core.class_confidence(doubtful, car)),
}

# Slide 44's classes, scores and thresholds, on coordinates of our own.
names = "ABCDEF"
labels = ["car", "car", "car", "sign", "sign", "pedestrian"]
scores = [0.7, 0.9, 0.8, 0.8, 0.9, 0.2]
boxes: list[Sequence[float]] = [
    (10, 60, 130, 120),
    (30, 70, 150, 130),
    (40, 80, 170, 140),
    (190, 20, 220, 50),
    (270, 20, 300, 50),
    (240, 80, 270, 150),
]
limits = {"score_threshold": 0.7, "iou_threshold": 0.5}
trace = core.nms_trace(boxes, scores, labels, **limits)
kept = core.nms(boxes, scores, labels, **limits)


def reason(step: core.Step) -> object:
    if step.action == "discard":
        return f"{scores[step.index]} < {limits['score_threshold']}"
    if step.kept is None or step.iou is None:
        return ...
    sign = "≥" if step.action == "suppress" else "<"
    pair = f"{names[step.kept]}, {names[step.index]}"
    return f"IoU({pair}) = {rounded(step.iou).text} {sign} {limits['iou_threshold']}"


def kept_by_tensorflow(indices: list[int], iou_threshold: float) -> list[int]:
    chosen = tf.image.non_max_suppression(
        np.array(boxes, dtype="float32")[indices],
        [scores[i] for i in indices],
        len(indices),
        iou_threshold,
        limits["score_threshold"],
    )
    return [indices[i] for i in chosen.numpy()]


by_class = [[i for i, own in enumerate(labels) if own == label] for label in set(labels)]
theirs = [i for group in by_class for i in kept_by_tensorflow(group, limits["iou_threshold"])]
assert sorted(theirs) == sorted(kept)
tags = [f"{name} {score}" for name, score in zip(names, scores, strict=True)]
page["nms"] = {
    **limits,
    "count": len(boxes),
    "candidates": Table([[names[i], ..., scores[i], boxes[i]] for i in range(len(boxes))]),
    "trace": Table([[names[step.index], Code(step.action), reason(step)] for step in trace]),
    "filtered": len(boxes) - sum(step.action == "discard" for step in trace),
    "filtered_by_tensorflow": len(kept_by_tensorflow(list(range(len(boxes))), 1.0)),
    "kept": len(kept),
    "kept_scores": [scores[i] for i in kept],
    "duplicates": [scores[step.index] for step in trace if step.action == "suppress"],
    "discarded": [scores[step.index] for step in trace if step.action == "discard"],
    "equal_score": scores[names.index("C")],
    "picture": figures.before_and_after([(labels[i], boxes[i]) for i in kept], boxes, tags, kept),
}
assert scores[names.index("C")] == scores[names.index("D")]

# A real detector's boxes, far below any score that one would trust, as fractions of the photo.
astronaut = photo("astronaut")
raw_output, lowest, opening = detr.detect(astronaut), 0.07, 0.1
listed = raw_output.scores >= lowest
real_boxes = (raw_output.boxes[listed] / len(astronaut)).astype(float).round(4)
real_scores = raw_output.scores[listed].astype(float).round(4)
real_labels = [detr.class_names()[label] for label in raw_output.labels[listed]]
page["astronaut"] = plain_photo(astronaut)
page["nms-explorer"] = Data(
    {
        "slide": {
            "names": names,
            "labels": labels,
            "scores": scores,
            "boxes": [list(box) for box in boxes],
            "size": [max(box[far] for box in boxes) + 10 for far in (2, 3)],
            "score_threshold": limits["score_threshold"],
        },
        "detector": {
            "names": ascii_uppercase[: len(real_labels)],
            "labels": real_labels,
            "scores": real_scores.tolist(),
            "boxes": real_boxes.tolist(),
            "size": [len(astronaut)] * 2,
            "score_threshold": opening,
        },
        "iou_threshold": limits["iou_threshold"],
    }
)
lenient, harsh = 0.55, 0.25
returning = set(core.nms(boxes, scores, labels, **limits | {"iou_threshold": lenient})) - set(kept)
assert returning == {names.index("A")}
apart_by_class, as_one_class = (
    core.nms(real_boxes, real_scores, each, score_threshold=opening, iou_threshold=harsh)
    for each in (real_labels, [""] * len(real_labels))
)
assert [real_labels[i] for i in apart_by_class if i not in as_one_class] == ["motorcycle"]
page["try_nms"] = {"lowest": lowest, "lenient": lenient, "harsh": harsh}

# The slips, each made for real.
edge = (1.0, 0.5)
beyond = math.floor(edge[0] * S)
row, column = core.responsible_cell(edge, S)
page["border"] = {
    "centre": [rounded(each, 1) for each in edge],
    "beyond": beyond,
    "error": Code(raised_by(lambda: answer[row, beyond])),
    "cell": (row, column),
    "offsets": [rounded(each, 1) for each in (edge[0] * S - column, edge[1] * S - row)],
}
stride = image.shape[1] // S
on_line = (64, 100)
row, column = core.responsible_cell(on_line, S, image.shape[1])
page["line"] = {
    "centre": on_line,
    "cell": (row, column),
    "offsets": (on_line[0] / stride - column, on_line[1] / stride - row),
}
nine = [anchor for scale in ANCHORS for anchor in scale]
page["all_anchors"] = {"count": len(nine), "channels": len(nine) * per_box(K).value, "own": B}
slide_38 = [(3, 1), (2, 2), (5, 2), (2, 2), (3, 1)]
window, apart = core.receptive_field(slide_38)
page["sight"] = {"apart": apart, "window": window}

side, per_cell, classes = 7, 2, 20
page["yolo-output-values"] = {
    "given": (side, side, per_cell, classes),
    "right": values(side, per_cell, classes),
    "shared_classes": shared_classes(side, per_cell, classes),
    "one_box": core.output_values(side, 1, classes),
    "no_objectness": side**2 * (4 + classes) * per_cell,
    "boxes": side**2 * per_cell,
}

dogs = [(0, 0, 100, 100), (20, 0, 90, 100), (82, 0, 180, 100), (0, 0, 60, 100)]
dog_scores, limit = [0.95, 0.9, 0.85, 0.6], 0.5
survivors = core.nms(dogs, dog_scores, ["dog"] * len(dogs), score_threshold=0, iou_threshold=limit)


def letters(indices: Sequence[int]) -> Code:
    return Code(", ".join(names[i] for i in indices))


rivals = range(1, len(dogs))
page["yolo-nms-dogs"] = {
    "scores": [rounded(score, 2) for score in dog_scores],
    "limit": limit,
    "overlaps": Table(
        [
            [f"{names[a]}, {names[b]}", core.iou(dogs[a], dogs[b])]
            for a, b in ((0, 1), (0, 2), (0, 3), (1, 2), (2, 3))
        ]
    ),
    "right": letters(survivors),
    "one_pick": letters(survivors[:1]),
    "last_only": letters(survivors + [3] * (core.iou(dogs[survivors[-1]], dogs[3]) < limit)),
    "backwards": letters([0, *(i for i in rivals if core.iou(dogs[0], dogs[i]) >= limit)]),
    "by_score": letters([i for i, s in enumerate(dog_scores) if s >= limits["score_threshold"]]),
}

objectness, chances = 0.8, {"car": 0.5, "bus": 0.4, "person": 0.1}
products = {k: Step(n(objectness) * p, name=rf"\text{{{k}}}") for k, p in chances.items()}
best = max(products, key=lambda name: products[name].value)
page["yolo-top-confidence"] = {
    "given": (objectness, *chances.values()),
    **products,
    "right": Code(f"{best} {products[best].value:g}"),
    "class_only": Code(f"{best} {chances[best]:g}"),
    "objectness_only": Code(f"{best} {objectness:g}"),
    "added": Code(f"{best} {objectness + chances[best]:g}"),
    "raw_match": Code(f"bus {chances['bus']:g}"),
}

size, side, centre = 320, 10, (250, 90)
found = locate(*centre, side, size)
page["yolo-responsible-cell"] = {
    "given": (size, size, side, side, *centre),
    **found,
    "right": (found["row"], found["column"]),
    "swapped": (found["column"], found["row"]),
    "rounded": [round(each / size * side) for each in centre[::-1]],
}

side, per_cell, classes = 10, 4, 6
depth = Step(per_box(classes) * per_cell)
page["yolo-anchor-channels"] = {
    "given": (side, side, per_cell, classes),
    "per_box": per_box(classes),
    "depth": depth,
    "right": (side, side, depth),
    "one_anchor": (side, side, per_box(classes)),
    "shared_classes": (side, side, 5 * per_cell + classes),
    "no_objectness": (side, side, (4 + classes) * per_cell),
}

shape, prior = (40, 70), (50, 30)
match = overlap(shape, prior)
page["yolo-anchor-iou"] = {
    "given": (*shape, *prior),
    "shared": match["shared"],
    "right": Step(
        match["shared"] / (n(math.prod(shape)) + math.prod(prior) - match["shared"]), places=2
    ),
    "areas": rounded(math.prod(prior) / math.prod(shape), 2),
    "counted_twice": rounded(match["shared"].value / (math.prod(shape) + math.prod(prior)), 2),
}

# One object encoded.
cx, cy, w, h = 216, 140, 100, 80
corners = core.to_corners((cx, cy, w, h))
code = core.encode_box(corners, nine, grid=S, stride=stride)
first, second = sorted(nine, key=lambda anchor: -core.shape_iou((w, h), anchor))[:2]
across, down = Step(n(cx) / stride), Step(n(cy) / stride)
t_w, t_h = Step(ln(n(w) / first[0]), name="t_w"), Step(ln(n(h) / first[1]), name="t_h")
assert np.allclose((t_w.value, t_h.value), (code.tw, code.th)) and nine[code.anchor] == first
page["object"] = {
    "centre": (cx, cy),
    "size": (w, h),
    "stride": stride,
    "across": across,
    "down": down,
    "cell": (code.row, code.column),
    "offsets": (code.offset_x, code.offset_y),
    "anchor": first,
    "iou": core.shape_iou((w, h), first),
    "next": (*second, core.shape_iou((w, h), second)),
    "t_w": t_w,
    "t_h": t_h,
    "cells_wide": rounded(first[0] / stride, 1),
    "anchor_width": first[0],
    "picture": figures.encoded_object(corners, first, code, stride),
}
page["yolo-target-explorer"] = Data(
    {
        "object": [cx, cy, w, h],
        "anchors": [list(each) for each in nine],
        "grid": S,
        "stride": stride,
        "classes": list(street),
    }
)
line_x, half_w = (code.column + 1) * stride, w // 2
moved = core.encode_box(core.to_corners((line_x, cy, w, h)), nine, grid=S, stride=stride)
page["try_target"] = {
    "x": line_x,
    "moved": (moved.column, moved.offset_x),
    "width": half_w,
    "anchor": nine[core.best_anchor((half_w, h), nine)],
}

# --8<-- [start:decode]
raw = np.array([0, 1, 0, 0.5])  # tx, ty, tw, th
cell = np.array([6, 4])  # column, row
anchor = np.array([116, 90])
stride = 32

offsets = 1 / (1 + np.exp(-raw[:2]))
middle = (cell + offsets) * stride
extent = anchor * np.exp(raw[2:])
print("centre:", middle.round(1))
print("size:", extent.round(1))
# --8<-- [end:decode]

assert (*cell, *anchor) == (code.column, code.row, *first)
decoded = core.decode_box(raw, cell[::-1], anchor, stride=stride)
assert np.allclose(core.to_centre(decoded), (*middle, *extent))
working = {}
for i, (axis, index) in enumerate((("x", r"\text{column}"), ("y", r"\text{row}"))):
    offset = call(r"\sigma", core.sigmoid, n(raw[i], f"t_{axis}"))
    position = (n(cell[i], index) + offset) * n(stride, r"\text{stride}")
    working[axis] = Step(position, name=axis, places=1 if raw[i] else None)
for i, axis in enumerate("wh"):
    stretched = n(anchor[i], f"a_{axis}") * exp(n(raw[2 + i], f"t_{axis}"))
    working[axis] = Step(stretched, name=axis, places=1 if raw[2 + i] else None)
assert np.allclose([step.value for step in working.values()], (*middle, *extent))
page["decoded"] = {"raw": raw, **working}

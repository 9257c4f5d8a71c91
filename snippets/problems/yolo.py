"""YOLO's bookkeeping: the size of its output, which prediction is responsible, and scores."""

from math import prod
from random import Random

from snippets import core, explorers
from snippets.problems.sets import Problem
from snippets.record import Step, floor, maximum, n, total

PER_BOX = 5
STRIDES = (32, 16, 8)


def output_size(random: Random) -> Problem:
    grid, stride = random.choice([3, 4, 5, 7, 8, 10, 13]), random.choice([16, 32])
    boxes, classes = random.randint(2, 5), random.choice([2, 3, 4, 5, 10, 15, 20, 80])
    side = Step(n(grid * stride) / stride, name="S")
    channels = Step((PER_BOX + n(classes)) * boxes)
    right = Step(side * side * channels)
    assert right.value == core.output_values(grid, boxes, classes)
    return Problem(
        given={"image": (grid * stride,) * 2, "stride": stride, "boxes": boxes, "classes": classes},
        solve=explorers.yolo_target([grid * stride], [grid], classes=classes, boxes=boxes),
        working={"side": side, "channels": channels},
        right=right,
        slips={
            "shared_classes": grid**2 * (PER_BOX * boxes + classes),
            "no_objectness": grid**2 * (PER_BOX - 1 + classes) * boxes,
            "one_box": core.output_values(grid, 1, classes),
            "one_cell": channels.value,
        },
    )


def scales(random: Random) -> Problem:
    width, height = (STRIDES[0] * cells for cells in random.choices(range(3, 14), k=2))
    anchors = random.choice([2, 3, 3, 4])
    grids = [
        Step(n(width) / stride * (n(height) / stride), n(width // stride) * (height // stride))
        for stride in STRIDES
    ]
    right = Step(total(grids) * anchors)
    return Problem(
        given={"image": (width, height), "strides": STRIDES, "anchors": anchors * len(STRIDES)},
        working={
            **dict(zip(["coarse", "medium", "fine"], grids, strict=True)),
            "each": Step(n(anchors * len(STRIDES)) / len(STRIDES)),
        },
        right=right,
        solve=explorers.yolo_target(
            (width, height),
            *((width // stride, height // stride) for stride in STRIDES),
            classes=1,
            boxes=anchors,
        ),
        slips={
            "all_anchors": right.value * len(STRIDES),
            "cells": total(grids).value,
            "one_scale": grids[0].value * anchors,
        },
    )


def shape_iou_step(shape: tuple[int, int], anchor: tuple[int, int], number: int) -> Step:
    across, down = map(min, shape, anchor)
    covered = n(prod(shape)) + prod(anchor) - across * down
    step = Step(n(across) * down / covered, name=rf"\text{{IoU}}_{number}")
    assert step.value == core.shape_iou(shape, anchor)
    return step


def cell_and_anchor(random: Random) -> Problem | None:
    grid, stride = random.choice([5, 7, 8, 10, 13]), random.choice([20, 32, 40])
    size = grid * stride
    sides = range(20, 101, 10)
    shape, *anchors = random.sample([(w, h) for w in sides for h in sides], 4)
    x, y = (random.randrange(side // 2, size - side // 2 + 1, 5) for side in shape)
    overlaps = [shape_iou_step(shape, anchor, at) for at, anchor in enumerate(anchors, 1)]
    *_, second, best = sorted(step.value for step in overlaps)
    differences = [abs(prod(anchor) - prod(shape)) for anchor in anchors]
    if best < 0.5 or best - second < 0.05 or len(set(differences)) < len(anchors):
        return None
    column = Step(floor(n(x) / size * grid), name=r"\text{column}")
    row = Step(floor(n(y) / size * grid), name=r"\text{row}")
    # On a grid line, floating point can fall short of the cell that exact arithmetic gives.
    if (row.value, column.value) != core.responsible_cell((x, y), grid, size):
        return None
    anchor = core.best_anchor(shape, anchors) + 1
    return Problem(
        given={
            "image": (size, size),
            "grid": (grid, grid),
            "centre": (x, y),
            "shape": shape,
            "anchors": anchors,
        },
        working={
            "row": row,
            "column": column,
            **{f"iou{at}": step for at, step in enumerate(overlaps, 1)},
        },
        solve=explorers.yolo_target(
            [size], [grid], classes=1, anchors=anchors, objects=[(1, x, y, *shape)], form="centre"
        ),
        right=(row, column, anchor),
        slips={
            "swapped": (column, row, anchor),
            "rounded": (int(y / stride + 0.5), int(x / stride + 0.5), anchor),
            "from_one": (row.value + 1, column.value + 1, anchor),
            "by_area": (row, column, differences.index(min(differences)) + 1),
        },
    )


def confidence(random: Random) -> Problem:
    objectness = random.randint(3, 9) / 10
    best = random.randint(5, 8)
    second = random.randint(1, 9 - best)
    scores = random.sample([best / 10, second / 10, (10 - best - second) / 10], 3)
    right = Step(n(objectness) * maximum(*scores), n(objectness) * max(scores))
    assert right.value == core.class_confidence(objectness, max(scores))
    return Problem(
        given={"objectness": objectness, "scores": scores},
        working={},
        right=right,
        slips={
            "class_only": max(scores),
            "objectness_only": objectness,
            "added": objectness + max(scores),
        },
    )

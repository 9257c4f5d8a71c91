"""The worked examples, each held against the listings or the core."""

import numpy as np
from keras.layers import Conv2D

from snippets import core, explorers
from snippets.record import Claim, Page, Step, Table, Values, n, total

from .listings import (
    B,
    K,
    S,
    anchors,
    answer,
    car,
    classifier,
    crop,
    empty,
    guess,
    loss,
    photo,
    target,
    whole,
)

page = Page()

IMAGE_SIDE = 448
CAR_IN_PIXELS = (96, 248, 320, 360)
WINDOW, STRIDE = core.receptive_field(
    (layer.kernel_size[0] if isinstance(layer, Conv2D) else layer.pool_size[0], layer.strides[0])
    for layer in classifier.layers[1:]
)


def corners_of(vector: np.ndarray) -> tuple[float, float, float, float]:
    _, x, y, h, w = vector[:5]
    return core.to_corners((x, y, w, h))


@page.example
def one_box() -> Values:
    classes = len(car) - 5
    assert np.allclose(car, core.target_vector(corners_of(car), 0, classes))
    errors = [Step((n(wanted) - given) ** 2) for wanted, given in zip(car, guess, strict=True)]
    with_car, without = Step(total(errors)), Step((n(empty[0]) - guess[0]) ** 2)
    assert np.allclose((with_car.value, without.value), (loss(car, guess), loss(empty, guess)))
    names = ["pc", "bx", "by", "bh", "bw", *(f"c{i + 1}" for i in range(classes))]
    rows = {name: (car[i], guess[i], errors[i].value) for i, name in enumerate(names)}
    image = core.to_corners((0.5, 0.5, 1, 1))
    return {
        "single": {
            "classes": classes,
            "length": len(car),
            "top_left": image[:2],
            "bottom_right": image[2:],
            "present": car[0],
            "absent": empty[0],
            "table": Table(rows, columns=("target", "guess", "error")),
            "car": with_car,
            "empty": without,
        }
    }


@page.example
def landmarks(points: int = 64) -> Values:
    return {"face": {"points": points, "outputs": Step(1 + n(points) * 2)}}


def positions(size: int, window: int, stride: int) -> Step:
    step = Step((n(size) - window) / stride + 1)
    assert step.value == core.conv_output_size(size, window, stride)
    return step


@page.example
def windows_in_one_pass() -> Values:
    for row, column in np.ndindex(whole.shape[1:3]):
        part = photo[:, row * STRIDE :, column * STRIDE :][:, :WINDOW, :WINDOW]
        assert np.allclose(classifier(part)[0, 0, 0], whole[0, row, column], atol=1e-5)
    return {
        "slide": {
            "trained": (WINDOW, WINDOW, photo.shape[-1]),
            "classes": crop.shape[-1],
            "one": crop.shape[1:],
            "larger": photo.shape[1:],
            "four": whole.shape[1:],
            "windows": whole[..., 0].size,
            "stride": STRIDE,
            "positions": positions(photo.shape[1], WINDOW, STRIDE),
            "kernel": classifier.layers[-2].kernel_size,
        }
    }


@page.example
def grid_of_targets() -> Values:
    slots = np.argwhere(target[..., 0]).tolist()
    row, column, anchor = slots[0]
    box = _, _, height, width = target[row, column, anchor, 1:5]
    assert core.best_anchor((width, height), anchors) == anchor
    return {
        "cells": {
            "grid": target.shape[:2],
            "plain": target[:, :, 0].shape,
            "anchors": len(anchors),
            "anchored": target.shape,
            "car": box,
            "crowded": Claim(len(target) == 3 and slots == [[2, 1, 0], [2, 1, 1]]),
        }
    }


def depth_step(boxes: int, classes: int) -> Step:
    return Step(5 * n(boxes, "B") + n(classes, "K"))


@page.example
def first_yolo() -> Values:
    side = n(S, "S")
    cells, values = Step(side * side), Step(side * side * (5 * n(B, "B") + n(K, "K")))
    assert values.value == answer.size
    return {
        "first": {
            "image": (IMAGE_SIDE, IMAGE_SIDE),
            "grid": (S, S),
            "per_cell": B,
            "classes": K,
            "cell_side": Step(n(IMAGE_SIDE) / S),
            "cells": cells,
            "boxes": Step(cells * B),
            "depth": depth_step(B, K),
            "values": values,
            "shape": answer.shape[1:],
            "some_negative": Claim(answer[..., :K].min() < 0),
        }
    }


def encoded(box: tuple[int, int, int, int], size: int, side: int) -> Values:
    """The working for YOLOv1's target box, which must decode to the corners again."""
    x1, y1, x2, y2 = box
    cell = size / side
    middle = {"x": Step((n(x1) + x2) / 2), "y": Step((n(y1) + y2) / 2)}
    row, column = core.responsible_cell(core.to_centre(box)[:2], side, size)
    steps = {
        "x": Step(middle["x"] / cell - column, name="x"),
        "y": Step(middle["y"] / cell - row, name="y"),
        "w": Step((n(x2) - x1) / size, name="w"),
        "h": Step((n(y2) - y1) / size, name="h"),
    }
    x, y, w, h = (step.value for step in steps.values())
    decoded = ((column + x) * cell, (row + y) * cell, w * size, h * size)
    assert np.allclose(core.to_corners(decoded), box)
    corners = {"top_left": (x1, y1), "bottom_right": (x2, y2)}
    return {**corners, "middle": middle, "row": row, "column": column, **steps}


@page.example
def encoding_the_car() -> Values:
    problem = explorers.yolo_target(
        [IMAGE_SIDE], [S], classes=K, boxes=B, objects=[(1, *CAR_IN_PIXELS)]
    )
    return {"box": encoded(CAR_IN_PIXELS, IMAGE_SIDE, S), "box.solve": problem}


@page.example
def layouts() -> Values:
    rows = {
        "one": (Step(5 + n(K)), core.output_values(S, 1, K)),
        "yolov1": (depth_step(B, K), answer.size),
        "anchors": (Step((5 + n(K)) * B), core.output_values(S, B, K)),
    }
    return {"layouts": Table(rows, columns=("cell", "all"))}

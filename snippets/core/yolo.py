"""YOLO's bookkeeping: from an object to its place in the output, and back."""

import math
from typing import NamedTuple, overload

import numpy as np

from .boxes import Box, Numbers, as_box, shape_iou, to_centre, to_corners
from .checks import Floats, finite, fraction, numbers, whole
from .suppression import Boxes


class Encoding(NamedTuple):
    """Which prediction is responsible for an object, and what it should say."""

    row: int
    column: int
    anchor: int
    offset_x: float  # From 0 to 1 across the cell: the target for sigmoid(tx).
    offset_y: float
    tw: float  # log(object width / anchor width)
    th: float


@overload
def sigmoid(t: float) -> float: ...
@overload
def sigmoid(t: Numbers) -> Floats: ...
def sigmoid(t: float | Numbers) -> float | Floats:
    """1 / (1 + exp(-t)), in a form that cannot overflow."""
    result = np.exp(-np.logaddexp(0, -finite("t", t)))
    return result if result.ndim else float(result)


def target_vector(
    box: Numbers, label: int, classes: int, image_size: float | Numbers = 1
) -> list[float]:
    """The lecture's [pc, bx, by, bh, bw, one-hot], in fractions of the image.

    Height comes before width. `label` counts from 0. `image_size` is (width, height),
    or one number for a square.
    """
    width, height = as_size("image_size", image_size)
    x1, y1, x2, y2 = as_box(box)
    if x1 < 0 or y1 < 0 or x2 > width or y2 > height:
        raise ValueError(f"the box {box} is not inside a {width} × {height} image")
    if whole("label", label, minimum=0) >= whole("classes", classes):
        raise ValueError(f"label must be from 0 to {classes - 1}, not {label}")
    x, y, w, h = to_centre(box)
    one_hot = [int(c == label) for c in range(classes)]
    return [1, x / width, y / height, h / height, w / width, *one_hot]


def output_values(grid: int, boxes: int, classes: int) -> int:
    """S × S × B × (5 + K), as in YOLOv2 and v3. YOLOv1 has S × S × (5B + K)."""
    per_box = 5 + whole("classes", classes)
    return whole("grid", grid) ** 2 * whole("boxes", boxes) * per_box


def responsible_cell(
    centre: Numbers, grid: int, image_size: float | Numbers = 1
) -> tuple[int, int]:
    """The (row, column) of the cell that holds the point (x, y)."""
    x, y = in_cells(centre, grid, image_size)
    last = int(grid) - 1  # A centre on the far border has no cell beyond it.
    return min(math.floor(y), last), min(math.floor(x), last)


def best_anchor(shape: Numbers, anchors: Boxes) -> int:
    """The index of the (w, h) anchor with the highest IoU; of equals, the first."""
    if len(anchors) == 0:
        raise ValueError("there must be at least one anchor")
    return int(np.argmax([shape_iou(shape, anchor) for anchor in anchors]))


def encode_box(box: Numbers, anchors: Boxes, *, grid: int, stride: float) -> Encoding:
    """The training target for a box, in an image grid × stride pixels a side."""
    x, y, w, h = to_centre(box)
    w, h = as_size("the box's size", (w, h))
    image_size = whole("grid", grid) * as_size("stride", stride)[0]
    row, column = responsible_cell((x, y), grid, image_size)
    across, down = in_cells((x, y), grid, image_size)
    anchor = best_anchor((w, h), anchors)
    anchor_w, anchor_h = as_size("an anchor", anchors[anchor])
    tw, th = math.log(w / anchor_w), math.log(h / anchor_h)
    return Encoding(row, column, anchor, across - column, down - row, tw, th)


def decode_box(t: Numbers, cell: Numbers, anchor: Numbers, *, stride: float) -> Box:
    """Corners in pixels, from raw (tx, ty, tw, th), (row, column) and anchor (w, h)."""
    tx, ty, tw, th = numbers("t (tx, ty, tw, th)", t, 4)
    row, column = numbers("cell (row, column)", cell, 2)
    if row < 0 or column < 0:
        raise ValueError(f"row and column count from 0, but are {row} and {column}")
    anchor_w, anchor_h = as_size("an anchor", anchor)
    cell_w, cell_h = as_size("stride", stride)
    x, y = (column + sigmoid(tx)) * cell_w, (row + sigmoid(ty)) * cell_h
    w, h = anchor_w * np.exp(tw), anchor_h * np.exp(th)
    return to_corners((x, y, w, h))


def class_confidence(objectness: float, class_score: float) -> float:
    """P(the box holds an object) × P(that object is of this class)."""
    return fraction("objectness", objectness) * fraction("class_score", class_score)


def in_cells(point: Numbers, grid: int, image_size: float | Numbers) -> Numbers:
    """The point (x, y), measured in cells from the top-left corner."""
    x, y = numbers("a centre (x, y)", point, 2)
    width, height = as_size("image_size", image_size)
    if not (0 <= x <= width and 0 <= y <= height):
        raise ValueError(f"({x}, {y}) is outside a {width} × {height} image")
    grid = whole("grid", grid)
    # Rounding keeps a point on its grid line: 0.58 * 50 is 28.999999999999996.
    return round(x / width * grid, 12), round(y / height * grid, 12)


def as_size(name: str, size: float | Numbers) -> list[float]:
    """A positive (width, height). One number stands for a square."""
    sides = numbers(name, np.full(2, size) if np.ndim(size) == 0 else size, 2)
    if min(sides) <= 0:
        raise ValueError(f"{name} must be greater than 0, not {size}")
    return sides

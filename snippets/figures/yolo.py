"""Figures for lesson 13, and the street objects and grids that the other YOLO pages draw too."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse, Polygon, Rectangle

from snippets.core import Encoding, responsible_cell, to_centre, to_corners
from snippets.drawing.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    RULE,
    SMALL,
    Point,
    arrow,
    canvas,
    frame,
    label,
    tint,
)
from snippets.record import dims, rounded

Box = Sequence[float]

# Each object as outlines and discs (x, y, width, height), in hundredths of its box.
OUTLINES = {
    "car": [(0, 45), (18, 38), (30, 0), (66, 0), (80, 38), (100, 48), (100, 82), (0, 82)],
    "pedestrian": [
        *[(25, 21), (75, 21), (100, 56), (76, 56), (86, 100), (62, 100), (50, 64)],
        *[(38, 100), (14, 100), (24, 56), (0, 56)],
    ],
    "sign": [(50, 5), (95, 95), (5, 95)],
}
DISCS = {"car": [(22, 82, 18, 36), (78, 82, 18, 36)], "pedestrian": [(50, 10, 55, 19)]}
COLOURS = {"car": BLUE, "pedestrian": GREEN, "sign": ORANGE}


def sketch(axes: Axes, name: str, box: Box) -> None:
    corner = np.array(box[:2])
    unit = (np.array(box[2:]) - corner) / 100
    look: dict[str, Any] = {"fc": tint(GREY, 0.22), "ec": tint(GREY, 0.6), "zorder": 1.2}
    axes.add_patch(Polygon(corner + unit * OUTLINES[name], **look))
    for disc in DISCS.get(name, []):
        width, height = unit * disc[2:]
        axes.add_patch(Ellipse(corner + unit * disc[:2], width, height, **look))


def placed(box: Box, corner: Point, scale: float = 1) -> list[float]:
    """A box in an image, whose top-left corner is drawn at `corner`."""
    return list(np.multiply(box, scale) + np.tile(corner, 2))


def grid(
    axes: Axes, corner: Point, side: float, rows: int, columns: int, weight: float = 0.8
) -> None:
    x, y = corner
    look: dict[str, Any] = {"color": tint(GREY, 0.5), "lw": weight, "zorder": 1.4}
    for row in range(rows + 1):
        axes.plot([x, x + columns * side], [y + row * side] * 2, **look)
    for column in range(columns + 1):
        axes.plot([x + column * side] * 2, [y, y + rows * side], **look)


def number_cells(axes: Axes, corner: Point, side: float, rows: range, columns: range) -> None:
    x, y = corner
    for i, row in enumerate(rows):
        label(axes, (x - 9, y + (i + 0.5) * side), str(row), GREY, size=SMALL)
    for i, column in enumerate(columns):
        label(axes, (x + (i + 0.5) * side, y - 8), str(column), GREY, size=SMALL)


def mark_cell(axes: Axes, corner: Point, side: float, cell: Sequence[int]) -> None:
    at = (corner[0] + cell[1] * side, corner[1] + cell[0] * side)
    axes.add_patch(Rectangle(at, side, side, fc=PURPLE, alpha=0.2, zorder=1.3))
    axes.add_patch(Rectangle(at, side, side, fill=False, ec=PURPLE, lw=1.5, zorder=1.5))


def dot(axes: Axes, box: Box, colour: str = INK) -> None:
    axes.plot(*to_centre(box)[:2], "o", color=colour, ms=5, zorder=3)


def strip(axes: Axes, corner: Point, side: float, texts: Sequence[str], colour: str) -> None:
    """A vector, as a row of labelled squares."""
    for i, text in enumerate(texts):
        x = corner[0] + i * side
        axes.add_patch(Rectangle((x, corner[1]), side, 24, fc=tint(colour), ec=colour))
        label(axes, (x + side / 2, corner[1] + 12.5), text, size=SMALL)


def box_symbols(classes: int) -> list[str]:
    return ["pc", "bx", "by", "bh", "bw", *(f"c{k + 1}" for k in range(classes))]


def scene(
    axes: Axes, objects: dict[str, Box], size: int, cells: int, corner: Point, width: float
) -> None:
    """Objects under a numbered grid, with their centres and responsible cells."""
    side = width / cells
    grid(axes, corner, side, cells, cells)
    number_cells(axes, corner, side, range(cells), range(cells))
    for name, box in objects.items():
        drawn = placed(box, corner, width / size)
        sketch(axes, name, drawn)
        mark_cell(axes, corner, side, responsible_cell(to_centre(box)[:2], cells, size))
        frame(axes, drawn, COLOURS[name], name)
        dot(axes, drawn)


def grid_and_vector(objects: dict[str, Box], size: int, cells: int) -> Figure:
    figure, axes = canvas(322)
    corner, width = (46, 18), 240
    scene(axes, objects, size, cells, corner, width)
    row, column = responsible_cell(to_centre(objects["car"])[:2], cells, size)
    x, y = corner[0] + (column + 0.5) * width / cells, corner[1] + (row + 1) * width / cells
    arrow(axes, (x, y), (x, 276), colour=PURPLE)
    symbols = box_symbols(len(objects))
    strip(axes, (corner[0], 276), width / len(symbols), symbols, PURPLE)
    label(axes, (166, 312), f"output: {dims((cells, cells, len(symbols)))}", size=SMALL)
    return figure


def two_anchors(shapes: dict[str, Point], anchors: dict[str, Point], classes: int) -> Figure:
    """Two objects on one cell, the anchors on that cell, and the vector of each anchor."""
    figure, axes = canvas(246)
    for left, title in ((6, "objects"), (172, "anchors")):
        label(axes, (left + 75, 9), title, weight="bold")
        grid(axes, (left, 20), 50, 3, 3)
        mark_cell(axes, (left, 20), 50, (1, 1))
    for (name, shape), centre in zip(shapes.items(), ((75, 102), (94, 90)), strict=True):
        box = to_corners((*centre, *shape))
        sketch(axes, name, box)
        frame(axes, box, COLOURS[name], name)
        dot(axes, box, COLOURS[name])
    for i, ((name, shape), colour) in enumerate(zip(anchors.items(), (BLUE, GREEN), strict=True)):
        frame(axes, to_corners((247, 95, *shape)), colour, name, linestyle="--")
        label(axes, (50, 196 + 32 * i), name, colour, ha="right", weight="bold")
        strip(axes, (58, 184 + 32 * i), 33, box_symbols(classes), colour)
    return figure


def before_and_after(
    things: list[tuple[str, Box]], boxes: list[Box], tags: list[str], kept: list[int]
) -> Figure:
    """Slide 44's candidates in the slide's colours, and those that NMS keeps."""
    figure, axes = canvas(346)
    looks = [(RED, "--"), (GREEN, "-"), (BLUE, ":"), (ORANGE, "-"), (ORANGE, "-"), (GREY, "-")]
    for top, title, shown in ((1, "before NMS", range(len(boxes))), (177, "after NMS", kept)):
        axes.add_patch(Rectangle((1, top), 326, 168, fill=False, ec=RULE))
        label(axes, (10, top + 15), title, ha="left", weight="bold")
        for name, box in things:
            sketch(axes, name, placed(box, (4, top + 4)))
        for i in shown:
            (colour, line), box = looks[i], placed(boxes[i], (4, top + 4))
            frame(axes, box, colour, linestyle=line)
            # The car's three boxes nearly coincide, so each is tagged at another corner.
            x, y = {1: (box[2] - 30, box[1] - 8), 2: (box[2] - 30, box[3] + 9)}.get(
                i, (box[0] + 1, box[1] - 8)
            )
            backing = {"fc": colour, "ec": colour, "pad": 1.5}
            label(axes, (x, y), tags[i], "white", ha="left", size=SMALL, bbox=backing)
    return figure


def encoded_object(box: Box, anchor: Point, code: Encoding, stride: int) -> Figure:
    """The cells round an object, with its offsets and the anchor laid on its centre."""
    figure, axes = canvas(270)
    rows, columns = range(code.row - 2, code.row + 3), range(code.column - 2, code.column + 4)
    corner, side = (22, 18), 50
    scale = side / stride
    origin = (corner[0] - columns[0] * side, corner[1] - rows[0] * side)
    grid(axes, corner, side, len(rows), len(columns))
    number_cells(axes, corner, side, rows, columns)
    mark_cell(axes, origin, side, (code.row, code.column))
    drawn = placed(box, origin, scale)
    frame(axes, drawn, BLUE)
    label(
        axes,
        (drawn[0] + 5, drawn[3] - 11),
        f"object {dims(map(int, to_centre(box)[2:]))}",
        BLUE,
        ha="left",
    )
    prior = placed(to_corners((*to_centre(box)[:2], *anchor)), origin, scale)
    frame(axes, prior, ORANGE, f"anchor {dims(map(int, anchor))}", linestyle="--")
    x, y = to_centre(drawn)[:2]
    left, top = x - code.offset_x * side, y - code.offset_y * side
    axes.plot([left, x, x], [y, y, top], color=INK, lw=1.4)
    dot(axes, drawn)
    label(axes, ((left + x) / 2, y + 11), rounded(code.offset_x).text, size=SMALL)
    label(axes, (x + 17, (top + y) / 2), rounded(code.offset_y).text, ha="left", size=SMALL)
    return figure

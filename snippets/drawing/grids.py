"""What the YOLO pages draw: objects under a grid, and the vector of a cell."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Ellipse, Polygon, Rectangle

from snippets.core import responsible_cell, to_centre
from snippets.drawing.street import placed
from snippets.drawing.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    SMALL,
    Point,
    frame,
    label,
    tint,
)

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

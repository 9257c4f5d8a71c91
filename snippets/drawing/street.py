"""The drawn street of the detection lessons: its cars, people and bushes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon, Rectangle

from snippets.drawing.style import GREY, RULE, Point, tint

Corners = Sequence[float]
Street = Sequence[tuple[str, Corners]]


def oval(x: float, y: float, half_width: float, half_height: float) -> Any:
    turn = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    return np.column_stack([x + half_width * np.cos(turn), y + half_height * np.sin(turn)])


# Each thing is a few polygons that just fill the unit square.
SHAPES = {
    "car": [
        oval(0.22, 0.79, 0.1, 0.21),
        oval(0.78, 0.79, 0.1, 0.21),
        [(0, 0.8), (0, 0.46), (0.16, 0.38), (0.28, 0), (0.66, 0), (0.8, 0.38), (1, 0.5), (1, 0.8)],
    ],
    "person": [
        [(0.2, 0.5), (0.8, 0.5), (0.85, 1), (0.6, 1), (0.5, 0.7), (0.4, 1), (0.15, 1)],
        [(0.15, 0.23), (0.85, 0.23), (1, 0.6), (0, 0.6)],
        oval(0.5, 0.115, 0.3, 0.115),
    ],
    "bush": [oval(0.5, 0.4, 0.3, 0.4), oval(0.3, 0.7, 0.3, 0.3), oval(0.7, 0.7, 0.3, 0.3)],
}


def outlines(kind: str, box: Corners) -> list[Any]:
    x1, y1, x2, y2 = box
    return [np.asarray(part) * (x2 - x1, y2 - y1) + (x1, y1) for part in SHAPES[kind]]


def thing(axes: Axes, kind: str, box: Corners, **style: Any) -> None:
    """A car, person or bush that fills the box."""
    plain: dict[str, Any] = {"fc": tint(GREY, 0.25), "ec": tint(GREY, 0.7), "lw": 0.8}
    for outline in outlines(kind, box):
        axes.add_patch(Polygon(outline, **(plain | style)))


def placed(box: Corners, origin: Point, scale: float = 1) -> list[float]:
    """Where a box of the image lies on the sheet."""
    return [origin[i % 2] + scale * value for i, value in enumerate(box)]


def border(axes: Axes, box: Corners) -> None:
    x1, y1, x2, y2 = box
    axes.add_patch(Rectangle((x1, y1), x2 - x1, y2 - y1, fill=False, ec=RULE))

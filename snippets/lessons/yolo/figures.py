"""Figures for lesson 13."""

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from snippets.core import Encoding, responsible_cell, to_centre, to_corners
from snippets.drawing.grids import (
    COLOURS,
    Box,
    box_symbols,
    dot,
    grid,
    mark_cell,
    number_cells,
    scene,
    sketch,
    strip,
)
from snippets.drawing.street import placed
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
)
from snippets.record import dims, rounded
from snippets.record import Page
from snippets.drawing.plain_photo import plain_photo
from snippets.live.digits import opening
from snippets.models.photos import photo
from .examples import (
    ALL_ANCHORS,
    BOXES,
    LABELS,
    NAMES,
    OBJECT,
    PRIORS,
    SCORES,
    SHAPES,
    STREET,
    STREET_GRID,
    STREET_SIZE,
    STRIDE,
    encoded,
    survivors,
)

page = Page()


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


KEPT, CODE = survivors(), encoded(OBJECT)
TAGS = [f"{name} {score}" for name, score in zip(NAMES, SCORES, strict=True)]

page["grid"] = grid_and_vector(STREET, STREET_SIZE, STREET_GRID)
page["anchors.picture"] = two_anchors({**SHAPES}, {**PRIORS}, len(STREET))
page["nms.picture"] = before_and_after([(LABELS[i], BOXES[i]) for i in KEPT], BOXES, TAGS, KEPT)
page["astronaut"] = plain_photo(photo("astronaut"))
page["object.picture"] = encoded_object(to_corners(OBJECT), ALL_ANCHORS[CODE.anchor], CODE, STRIDE)


@page.example
def live_digits(
    labels: tuple[int, ...] = (4, 2, 7, 2, 3, 8, 3, 5, 1, 9, 0, 9, 6, 1, 6, 8),
    heights: tuple[int, ...] = (18, 14, 20, 16),
    places: tuple[tuple[int, int], ...] = ((5, 6), (28, 5), (29, 23), (5, 27)),
) -> dict[str, object]:
    return opening(labels, heights, places)

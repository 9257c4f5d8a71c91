"""Figures for lesson 9."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from snippets.drawing.style import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    SMALL,
    Point,
    arrow,
    canvas,
    frame,
    label,
    node,
)
from snippets.drawing.street import Corners, Street, border, placed, thing
from snippets.record import Page
from .examples import CONFIDENCE, OBJECTS, F, survivors
from .listings import found

page = Page()

SCENE = (0, -0.5, 31, 11.5)
COLOURS = {"car": BLUE, "person": ORANGE}


def scene(axes: Axes, street: Street, origin: Point, scale: float) -> None:
    border(axes, placed(SCENE, origin, scale))
    for kind, box in street:
        thing(axes, kind, placed(box, origin, scale))


def pipeline(
    street: Street, rejected: Sequence[Corners], found: Sequence[Any], kept: Sequence[str]
) -> Figure:
    """The three stages, each beside the boxes that leave it."""
    figure, axes = canvas(256)
    scale = 5.8
    stages = [
        (["1. Region proposal", "regions of interest", "objectness score"], GREEN),
        (["2. Prediction", "feature extraction", "box, class, score"], BLUE),
        (["3. NMS", "one box per object"], PURPLE),
    ]
    origins = [(145, 6 + 90 * row) for row in range(len(stages))]
    for (lines, colour), origin in zip(stages, origins, strict=True):
        node(axes, (70, origin[1] + 32), (134, 62), lines, colour)
        scene(axes, street, origin, scale)
    for _, top in origins[:-1]:
        arrow(axes, (70, top + 63), (70, top + 91))

    proposed, predicted, final = origins
    for box in rejected:
        frame(axes, placed(box, proposed, scale), GREY, lw=1, ls="--")
    for each in found:
        frame(axes, placed(each.box, proposed, scale), GREEN, lw=1.2)
        frame(axes, placed(each.box, predicted, scale), COLOURS[each.label], lw=1.2)
        if each.name in kept:
            frame(axes, placed(each.box, final, scale), COLOURS[each.label], lw=1.8)
    return figure


def before_and_after(street: Street, found: Sequence[Any], kept: Sequence[str]) -> Figure:
    """Every predicted box, and those that NMS keeps."""
    figure, axes = canvas(302)
    scale = 10.4
    survivors = [each for each in found if each.name in kept]
    for title, boxes, top in (("before NMS", found, 26), ("after NMS", survivors, 180)):
        origin = (3, top)
        label(axes, (164, top - 16), title, weight="bold")
        scene(axes, street, origin, scale)
        for each in boxes:
            x1, y1, x2, y2 = corners = placed(each.box, origin, scale)
            stays = each.name in kept
            colour = COLOURS[each.label] if stays else GREY
            frame(axes, corners, colour, lw=2 if stays else 1.3, ls="-" if stays else "--")
            # Kept boxes are named below and the others above, so that no two names meet.
            at, side = ((x2, y2 + 9), "right") if stays else ((x1, y1 - 7), "left")
            weight = "bold" if stays else "normal"
            label(axes, at, f"{each.name} {each.score}", colour, size=SMALL, ha=side, weight=weight)
    return figure


STREET = [*OBJECTS, ("bush", F.box)]
BACKGROUND = [(1, 0.2, 7, 2.2), (13, 9, 20, 10.8), (25, 0.4, 30, 3.6)]

page["stages"] = pipeline(STREET, BACKGROUND, found, survivors(found, CONFIDENCE))
page["before_after"] = before_and_after(STREET, found, survivors(found, CONFIDENCE))

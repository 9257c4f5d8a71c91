"""The models' graphs, and the features that each path takes."""

from typing import Any

from matplotlib.figure import Figure

from snippets.drawing.graph import model_graph
from snippets.drawing.style import BLUE, GREY, PURPLE, WIDTH, canvas, cells, label, node
from snippets.drawing.named_graph import named_graph
from snippets.record import Page

from . import listings
from .examples import DEEP_COLUMNS, WIDE_COLUMNS

page = Page()


LAYERS = ["hidden1", "hidden2", "concat", "output"]


def wide_and_deep_graph(model: Any) -> Figure:
    """The one-input model, with its two paths named in the margins."""
    figure = named_graph(model, ["features", *LAYERS])
    axes = figure.axes[0]
    label(axes, (26, 109), "wide path", PURPLE, rotation=90, weight="bold")
    label(axes, (WIDTH - 48, 109), "deep path", BLUE, rotation=90, weight="bold")
    return figure


def feature_split(wide: range, deep: range) -> Figure:
    """One row of features, with the run of columns that each input takes."""
    columns = sorted({*wide, *deep})
    side = 38
    left = (WIDTH - side * len(columns)) / 2
    figure, axes = canvas(108)
    cells(axes, (left, 35), [str(column) for column in columns], side, GREY)
    for taken, y, name, colour in (
        (wide, 16, "input_A: wide", PURPLE),
        (deep, 92, "input_B: deep", BLUE),
    ):
        middle = left + side * (taken.start + taken.stop) / 2
        node(axes, (middle, y), (side * len(taken), 26), [name], colour)
    return figure


page["sources_graph"] = model_graph(listings.pricer)
page["one_graph"] = wide_and_deep_graph(listings.housing)
page["split"] = feature_split(WIDE_COLUMNS, DEEP_COLUMNS)
page["two_graph"] = named_graph(listings.model, ["input_A", "input_B", *LAYERS])

"""The model's graph, and the two kinds of sharing."""

from typing import Any

from matplotlib.figure import Figure

from snippets.drawing.graph import model_graph
from snippets.drawing.style import BLUE, GREEN, ORANGE, PURPLE, RULE, arrow, canvas, label, node
from snippets.record import Page

from . import listings

page = Page()


def two_kinds_of_sharing(shared: Any) -> Figure:
    """One tensor into two layers, beside two tensors through one layer."""
    reader = next(layer for layer in shared.layers if layer.count_params())
    weights = f"{reader.count_params()} params"
    figure, axes = canvas(172)
    axes.plot([164, 164], [4, 168], color=RULE)

    label(axes, (80, 12), "shared tensor", weight="bold")
    node(axes, (80, 42), (56, 24), ["x"], GREEN)
    for x, name in ((40, "f"), (120, "g")):
        arrow(axes, (80 + (x - 80) / 4, 54), (x, 78))
        node(axes, (x, 98), (72, 40), [f"Dense {name}", weights], BLUE)
        arrow(axes, (x, 118), (x, 142))
        node(axes, (x, 154), (56, 24), [f"{name}(x)"], ORANGE)

    label(axes, (248, 12), "shared weights", weight="bold")
    node(axes, (248, 98), (140, 40), ["Dense f", weights], PURPLE)
    for x, name in ((210, "a"), (286, "b")):
        node(axes, (x, 42), (56, 24), [name], GREEN)
        arrow(axes, (x, 54), (x, 78))
        arrow(axes, (x, 118), (x, 142))
        node(axes, (x, 154), (56, 24), [f"f({name})"], ORANGE)
    return figure


page["graph"] = model_graph(listings.model)
page["kinds"] = two_kinds_of_sharing(listings.shared)

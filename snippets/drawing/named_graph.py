"""A model's graph, labelled with the variables of the listing that built it."""

from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure

from snippets.drawing.graph import calls_of, model_graph


def named_graph(model: Any, names: Sequence[str], lanes: dict[str, float] | None = None) -> Figure:
    """`names` are in the order of `calls_of`, and become the layers' names."""
    for call, name in zip(calls_of(model), names, strict=True):
        call.layer.name = name
    return model_graph(model, lanes)

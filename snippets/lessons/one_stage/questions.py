"""Each question's givens and right answer, and each wrong answer made by its slip."""

from snippets import explorers
from snippets.record import Blank, Page, Step, Values
from snippets.record.common import conv_step, dense_step, side_step

from .examples import COLOURS, SHORT, shapes_through
from .listings import grid

page = Page()


@page.question("two-head-code")
def fill_in_the_heads() -> Values:
    return {
        "top": Blank("include_top=«False»", kept="True"),
        "pooling": Blank("avg = «GlobalAveragePooling2D»", flatten="Flatten"),
        "maps": Blank("(base_model.«output»)", pixels="input"),
        "activation": Blank('activation="«softmax»"', sigmoid="sigmoid"),
        "box_units": Blank("loc_output = Dense(«4»", classes="n_classes"),
        "box_source": Blank('name="box")(«avg»)', chained="class_output"),
        "second_output": Blank("[class_output, «loc_output»]"),
        "box_loss": Blank('"«mse»"', also=["mean_squared_error", "MSE"]),
        "weights": Blank("«loss_weights»="),
    }


@page.question("replace-dense")
def replace_dense(side: int = 5, channels: int = 16, units: int = 100) -> Values:
    right = conv_step(side, channels, units)
    return {
        "map": (side, side, channels),
        "units": units,
        "output": (1, 1, units),
        "conv": right,
        "dense": dense_step(side * side * channels, units),
        "right": (side, side, right),
        "one_by_one": (1, 1, conv_step(1, channels, units)),
        "no_biases": (side, side, side * side * channels * units),
        "one_channel": (side, side, conv_step(side, 1, units)),
        "solve": explorers.model((side, side, channels), [explorers.conv(units, side)]),
    }


@page.question("last-layer-params")
def last_layer(side: int = 13, channels: int = 128, filters: int = 10, kernel: int = 1) -> Values:
    right = conv_step(kernel, channels, filters)
    return {
        "filters": filters,
        "kernel": (kernel, kernel),
        "map": (side, side, channels),
        "right": right,
        "no_biases": kernel**2 * channels * filters,
        "per_cell": right.value * side * side,
        "one_channel": conv_step(kernel, 1, filters).value,
        "solve": explorers.model((side, side, channels), [explorers.conv(filters, kernel)]),
    }


@page.question("grid-of-scores")
def grid_of_scores(size: int = 48) -> Values:
    first, pool, second, third, last = SHORT
    convolved = side_step(size, first.kernel_size[0])
    halved = Step(convolved / pool.strides[0])
    cells = side_step(int(halved.value), second.kernel_size[0])
    *_, hidden, right = shapes_through(SHORT, size)
    assert right[0] == cells.value
    convs = {"first": first, "second": second, "third": third, "last": last}
    return {
        "image": (size, size, COLOURS),
        **{name: {"filters": c.filters, "kernel": c.kernel_size} for name, c in convs.items()},
        "pool": pool.pool_size,
        "convolved": convolved,
        "halved": halved,
        "cells": cells,
        "right": right,
        "memorised": grid.shape[1:],
        "no_shrinking": (halved, halved, last.filters),
        "hidden": hidden,
        "solve": explorers.network_windows([size], explorers.layer_rows(SHORT)),
    }

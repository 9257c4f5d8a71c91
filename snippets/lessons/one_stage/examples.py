"""The worked examples and slips, each held against the networks that the listings built."""

from collections.abc import Sequence
from functools import reduce
from operator import mul
from typing import Any

import keras
import numpy as np
from keras.layers import Conv2D, Dense

from snippets import explorers
from snippets.core import receptive_field, target_vector
from snippets.drawing.backdrop import backdrop
from snippets.record import Claim, Code, Page, Step, Table, Values, dims, n, rounded
from snippets.record.common import conv_step, dense_step, raised_by, side_step

from . import listings
from .listings import agree, conv_net, dense_net, grid, image, model, short_net, trunk

page = Page()

COMPILED = model.get_compile_config()
_, SMALL_IMAGE, _, COLOURS = image.shape
MEDIUM_IMAGE = 48
CELL = (3, 7)
DENSE_HEAD, CONV_HEAD = dense_net.layers[-3:], conv_net.layers[-3:]
# Slide 38's network, and slide 39's.
FULL, SHORT = [*trunk.layers, *CONV_HEAD], short_net.layers[1:]

page.cite("lecture, slide 38", misprint=(15, 30, 10))


def shapes_through(layers: list[Any], side: int) -> list[tuple[int, ...]]:
    """The shape after each layer, without the batch axis, for a square colour image."""
    shapes = [(1, side, side, COLOURS)]
    for layer in layers:
        shapes.append(layer.compute_output_shape(shapes[-1]))
    return [shape[1:] for shape in shapes[1:]]


def kernels_and_strides(layers: list[Any]) -> list[tuple[int, int]]:
    sizes = (getattr(layer, "kernel_size", None) or layer.pool_size for layer in layers)
    return [(size[0], layer.strides[0]) for size, layer in zip(sizes, layers, strict=True)]


def window_and_stride(layers: list[Any]) -> tuple[int, int]:
    return receptive_field(kernels_and_strides(layers))


def multiplications(layers: list[Any], side: int) -> int:
    """Every weight of a convolution is used once at each position of its output."""
    return sum(
        int(np.prod(layer.kernel.shape)) * rows * columns
        for layer, (rows, columns, _) in zip(layers, shapes_through(layers, side), strict=True)
        if isinstance(layer, Conv2D)
    )


@page.example
def one_object(cat: Sequence[float] = (0.1, 0.4, 0.9, 0.8)) -> Values:
    vector = target_vector(cat, label=0, classes=listings.n_classes)
    symbols = ["pc", "bx", "by", "bh", "bw", *(f"c{k + 1}" for k in range(listings.n_classes))]
    rows = {s: [value, 0 if s == "pc" else ...] for s, value in zip(symbols, vector, strict=True)}
    class_weight, box_weight = COMPILED["loss_weights"]
    return {
        "target": {"length": len(vector), "table": Table(rows, columns=("cat", "nothing"))},
        "two": {
            "features": listings.avg.shape[1],
            "box_values": listings.loc_output.shape[1],
            "class_weight": class_weight,
            "box_weight": box_weight,
            "class_first": Claim(class_weight > box_weight),
        },
    }


@page.example
def through_the_trunk(size: int = SMALL_IMAGE) -> Values:
    first, first_pool, second, second_pool = trunk.layers
    shapes = shapes_through(trunk.layers, size)
    height, width, channels = shapes[-1]
    names = ("first", "first_pool", "second", "second_pool")
    rows = {name: [dims(shape)] for name, shape in zip(names, shapes, strict=True)}
    return {
        "image": (size, size, COLOURS),
        "trunk": {
            "table": Table(rows, columns=("output",)),
            "first": {"filters": first.filters, "kernel": first.kernel_size},
            "first_pool": first_pool.pool_size,
            "second": {
                "filters": second.filters,
                "kernel": second.kernel_size,
                "stride": second.strides[0],
            },
            "second_pool": second_pool.pool_size,
            "pooled": shapes[1],
            "map": shapes[-1],
            "flat": Step(n(height) * width * channels),
        },
    }


def both_counts(dense: Dense, conv: Conv2D) -> Values:
    as_dense = dense_step(dense.kernel.shape[0], dense.units)
    as_conv = conv_step(conv.kernel_size[0], conv.kernel.shape[2], conv.filters)
    assert as_dense.value == as_conv.value == dense.count_params() == conv.count_params()
    return {"units": dense.units, "kernel": conv.kernel_size, "dense": as_dense, "conv": as_conv}


@page.example
def dense_as_convolution(size: int = SMALL_IMAGE) -> Values:
    first, second, third = map(both_counts, DENSE_HEAD, CONV_HEAD)
    *_, last_map, hidden, _, scores = shapes_through(FULL, size)
    return {
        "first": first,
        "second": second,
        "third": third,
        "fits_once": side_step(last_map[0], CONV_HEAD[0].kernel_size[0]),
        "hidden": hidden,
        "scores": scores,
        # A later Dense layer reads one position, so its kernel is that position.
        "pointwise": hidden[:2],
        "third.solve": explorers.model((size, size, COLOURS), explorers.layer_rows(FULL)),
    }


@page.example
def copied_biases(spread: float = 0.1) -> Values:
    """The listing's biases are all zero, which would hide a fault in copying them."""
    rng = np.random.default_rng(0)
    for layer in DENSE_HEAD:
        layer.bias.assign(rng.normal(scale=spread, size=layer.units))
    assert not agree(conv_net(image), dense_net(image))
    for dense, conv in zip(DENSE_HEAD, CONV_HEAD, strict=True):
        listings.copy_weights(dense, conv)
    return {"same_scores": Claim(agree(conv_net(image), dense_net(image)))}


@page.example
def shortened_network(size: int = SMALL_IMAGE) -> Values:
    _, pool, first, second, _ = SHORT
    _, pooled, hidden, *_ = shapes_through(SHORT, size)
    cells = side_step(pooled[0], first.kernel_size[0])
    window, stride = window_and_stride(SHORT)
    assert (cells.value, window) == (grid.shape[1], listings.small_windows.shape[1])
    assert not agree(grid, short_net(listings.small_windows[::-1]))
    return {
        "cut": {
            "map": pooled,
            "kernel": first.kernel_size,
            "pointwise": second.kernel_size,
            "cells": cells,
            "hidden": hidden,
            "grid": grid.shape[1:],
            "windows": Step(cells * cells),
            "window": (window, window),
            "stride": stride,
            "halved": Claim(pool.strides[0] == stride == 2),
            "channels": pooled[-1],
        }
    }


@page.example
def full_network(cells: int = grid.shape[1], medium: int = MEDIUM_IMAGE) -> Values:
    window, stride = window_and_stride(FULL)
    large = Step(n(window) + (n(cells) - 1) * stride)
    shrinking = [step for _, step in kernels_and_strides(FULL) if step > 1]
    product = Step(reduce(mul, (n(step, f"s_{k}") for k, step in enumerate(shrinking, 1))))
    assert (product.value, window) == (stride, listings.big_windows.shape[1])
    assert listings.big.shape[1] == large.value
    blank = np.zeros((1, medium, medium, COLOURS))
    return {
        "full": {
            "window": (window, window),
            "stride": product,
            "mostly_overlap": Claim(stride < window / 2),
            "channels": CONV_HEAD[0].kernel.shape[2],
            "side": large,
            "large": (large, large),
            "medium": (medium, medium),
            "medium_map": shapes_through(trunk.layers, medium)[-1],
            "medium_grid": conv_net(blank).shape[1:3],
            "refused": Code(raised_by(lambda: dense_net(blank))),
        },
        "full.solve": explorers.network_windows([large.value], explorers.layer_rows(FULL)),
    }


@page.example
def window_of_a_cell(row: int = CELL[0], column: int = CELL[1]) -> Values:
    window, stride = window_and_stride(SHORT)
    top, left = Step(n(row) * stride, name="y"), Step(n(column) * stride, name="x")
    alone = short_net(image[:, top.value :, left.value :][:, :window, :window])
    before_pooling = Step(n(SHORT[2].kernel_size[0]) * stride)
    pixels = Step(before_pooling + SHORT[0].kernel_size[0] - 1)
    assert agree(grid[0, row, column], alone) and pixels.value == window
    return {
        "cell": {
            "row": row,
            "column": column,
            "top": top,
            "left": left,
            "before_pooling": before_pooling,
            "pixels": pixels,
        }
    }


@page.example
def explorer(medium: int = MEDIUM_IMAGE) -> Values:
    short, full = (
        explorers.network_windows([SMALL_IMAGE], explorers.layer_rows(layers), CELL)
        for layers in (SHORT, FULL)
    )
    scene = backdrop(
        (0, 0, 32, 32),
        [("sign", (15, 7, 21, 13)), ("car", (2, 20, 17, 27)), ("person", (25, 16, 29, 28))],
    )
    slides = {"39": short, "38": full}
    presets = {
        slide: explorers.part_of(each, "network", "layers") for slide, each in slides.items()
    }
    return {
        "windows-explorer": explorers.opening(short, presets, scene=scene),
        "medium_image": (medium, medium),
        "medium_grid": shapes_through(SHORT, medium)[-1][:2],
    }


@page.example
def shared_work(large: int = listings.big.shape[1]) -> Values:
    one, together = multiplications(FULL, window_and_stride(FULL)[0]), multiplications(FULL, large)
    apart = Step(n(len(listings.big_windows)) * one)
    saving = rounded(apart.value / together, 1)
    return {"work": {"window": one, "apart": apart, "together": together, "saving": saving}}


@page.example
def one_metric_for_two_outputs(classes: int = 2) -> Values:
    """The slide's compile call, and the mended one, on two small heads."""
    source, box_values = keras.Input(shape=(1,)), listings.loc_output.shape[1]
    heads = [Dense(classes, activation="softmax", name="cls"), Dense(box_values, name="box")]
    toy = keras.Model(source, [head(source) for head in heads])

    def evaluate(metrics: Any) -> dict[str, float]:
        toy.compile(loss=COMPILED["loss"], metrics=metrics, run_eagerly=True)
        targets = [np.arange(classes), np.zeros((classes, box_values))]
        return toy.evaluate(np.ones((classes, 1)), targets, verbose=0, return_dict=True)

    [reported] = [name for name in evaluate({"cls": "accuracy"}) if "accuracy" in name]
    return {
        "metric": {
            "error": Code(raised_by(lambda: evaluate(["accuracy"]))),
            "reported": Code(reported),
        }
    }

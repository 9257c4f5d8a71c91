"""The worked examples, each held against Keras."""

from math import prod
from typing import NamedTuple

import numpy as np
from keras import Input
from keras.layers import (
    Conv2D,
    Dense,
    Dropout,
    Flatten,
    GlobalAveragePooling2D,
    MaxPooling2D,
    ZeroPadding2D,
)

from snippets import explorers
from snippets.core import receptive_field
from snippets.record import (
    Claim,
    Page,
    Step,
    Table,
    Values,
    ceil,
    dims,
    maximum,
    mean,
    n,
    percent,
    total,
)
from snippets.record.common import conv_step, dense_step, side_step

from . import listings
from .listings import convolve, image, kernel, maps, model, point, values, wide

page = Page()
page.varies("train.output")


class Layer(NamedTuple):
    name: str
    kernel: int
    stride: int


PADDED = {"size": 5, "kernel": 3, "stride": 2, "padding": 1}
STACK = (Layer("Conv", 3, 1), Layer("MaxPool", 2, 2), Layer("Conv", 3, 1))
STACK_PIXELS = 12


def keras_side(
    size: int, kernel: int, stride: int = 1, padding: int = 0, mode: str = "valid"
) -> int:
    padded = ZeroPadding2D(padding)(Input((size, size, 1)))
    return Conv2D(1, kernel, stride, mode)(padded).shape[1]


def checked_side(size: int, kernel: int, stride: int = 1, padding: int = 0) -> Step:
    side = side_step(size, kernel, stride, padding)
    assert side.value == keras_side(size, kernel, stride, padding)
    return side


def field_steps(stack: tuple[Layer, ...]) -> list[Step]:
    """The receptive field's side after each layer."""
    steps: list[Step] = []
    field, jump = 1, 1
    for layer in stack:
        steps.append(Step(n(field, "r") + (n(layer.kernel, "k") - 1) * n(jump, "j")))
        field, jump = steps[-1].value, jump * layer.stride
    assert (field, jump) == receptive_field(layer[1:] for layer in stack)
    return steps


def pixels_that_reach_one_cell(stack: tuple[Layer, ...], side: int) -> int:
    """Found by lighting one pixel at a time."""
    lit = np.eye(side**2, dtype="float32").reshape(-1, side, side, 1)
    for name, k, stride in stack:
        conv = Conv2D(1, k, stride, kernel_initializer="ones")
        lit = (conv if name == "Conv" else MaxPooling2D(k, stride))(lit)
    return int(np.count_nonzero(np.asarray(lit)[:, 0, 0]))


@page.example
def first_convolution() -> Values:
    result = convolve(image, kernel)
    windows = np.lib.stride_tricks.sliding_window_view(image, kernel.shape)
    sums = [
        Step(total(n(pixel) * weight for pixel, weight in zip(window, kernel.flat, strict=True)))
        for window in windows.reshape(-1, kernel.size)
    ]
    by_keras = np.ravel(listings.conv(listings.batch))
    assert [step.value for step in sums] == list(result.flat) == list(by_keras)
    shapes = {"image": image.shape, "kernel": kernel.shape, "shape": result.shape}
    return {
        "example": shapes | {"positions": result.size},
        "sum": dict(zip("abcd", sums, strict=True)),
    }


@page.example
def padded_and_strided() -> Values:
    layer = explorers.conv(1, PADDED["kernel"], PADDED["stride"], PADDED["padding"])
    problem = explorers.model((PADDED["size"], PADDED["size"], 1), [layer])
    return {"drawn.given": PADDED, "drawn.side": checked_side(**PADDED), "drawn.solve": problem}


@page.example
def size_kept(size: int = 32, k: int = 5) -> Values:
    padding = k // 2
    side = checked_side(size, k, padding=padding)
    assert size == side.value == keras_side(size, k, mode="same")
    return {"kept": {"size": size, "kernel": (k, k), "padding": padding, "side": side}}


@page.example
def uneven_stride(size: int = 32, k: int = 3, stride: int = 2) -> Values:
    side, unfloored = checked_side(size, k, stride), (size - k) / stride + 1
    same = Step(ceil(n(size, "n") / n(stride, "s")))
    assert same.value == keras_side(size, k, stride, mode="same")
    return {
        "uneven": {"size": size, "kernel": (k, k), "stride": stride, "side": side},
        "unfloored": unfloored,
        "half_a_move": Claim(unfloored % 1 == 0.5),
        "same": same,
    }


def counted(layer: Conv2D) -> Values:
    params = conv_step(layer.kernel_size[0], maps.shape[-1], layer.filters)
    assert params.value == layer.count_params()
    return {"kernel": layer.kernel_size, "params": params}


@page.example
def parameters() -> Values:
    assert wide.output.shape == point.output.shape
    return {
        "maps": maps.shape,
        "filters": wide.filters,
        "mixed": wide.output.shape,
        "wide": counted(wide) | {"filter": wide.kernel.shape[:3]},
        "point": counted(point),
        "as_dense": Step((n(prod(maps.shape[1:])) + 1) * prod(wide.output.shape[1:])),
    }


@page.example
def pooling() -> Values:
    size = len(values) // len(listings.largest)
    corner = list(values[:size, :size].flat)
    steps = {
        "largest": Step(maximum(*corner)),
        "average": Step(mean(corner)),
        "overall": Step(n(values.sum()) / values.size),
    }
    by_keras = [each[0, 0] for each in (listings.largest, listings.average, listings.overall)]
    assert [step.value for step in steps.values()] == by_keras
    return {
        "pool": {"input": values.shape, "size": (size, size), **steps},
        "gap_length": GlobalAveragePooling2D()(maps).shape,
        "flat_length": Flatten()(maps).shape,
    }


@page.example
def growing_field() -> Values:
    steps = field_steps(STACK)
    side, jump = receptive_field(layer[1:] for layer in STACK)
    assert pixels_that_reach_one_cell(STACK, STACK_PIXELS) == side**2
    sizes = {"kernels": [layer.kernel for layer in STACK], "window": (side, side), "jump": jump}
    return {"field": dict(zip("abc", steps, strict=True)) | sizes}


@page.example
def small_cnn() -> Values:
    names = ("conv1", "norm1", "pool1", "conv2", "norm2", "pool2", "flat", "hidden", "output")
    layers = [layer for layer in model.layers[1:] if not isinstance(layer, Dropout)]
    rows = [(dims(layer.output.shape), layer.count_params()) for layer in layers]
    hidden = next(layer for layer in layers if isinstance(layer, Dense))
    assert dense_step(*hidden.kernel.shape).value == hidden.count_params()
    assert listings.accuracy > 0.8
    share = hidden.count_params() / model.count_params()
    return {
        "layers": Table(dict(zip(names, rows, strict=True)), columns=("output", "parameters")),
        "total": model.count_params(),
        "dense_share": percent(share),
        "dense_holds_most": Claim(share > 0.5),
        "untrained": sum(prod(weight.shape) for weight in model.non_trainable_weights),
        "held_out": len(listings.guesses),
        "total.solve": explorers.model(model.input.shape[1:], explorers.layer_rows(layers)),
    }

"""Code to write: each solution, the cases that mark it, and the slips that it recognises."""

from math import prod
from typing import Any

import numpy as np
from keras.layers import Conv2D, Dense
from numpy.random import Generator

from snippets.marking import Cases, exercise
from snippets.marking.values import plain
from snippets.record import Page

page = Page()


def dense_layers(rng: Generator) -> Cases:
    for shape, units, activation in [((2, 2, 3), 4, "relu"), ((3, 2, 4), 5, "softmax")]:
        dense = Dense(units, activation, name="dense")
        dense.build((None, prod(shape)))
        dense.set_weights([rng.normal(size=weight.shape) for weight in dense.weights])
        yield dense, shape


def on_a_larger_input(conv: Any) -> dict[str, Any] | None:
    if not isinstance(conv, Conv2D):
        return None
    height, width, channels, _ = conv.kernel.shape
    maps = np.random.default_rng(0).normal(size=(1, height + 1, width + 2, channels))
    scores = np.asarray(conv(maps))
    return {
        "kernel": plain(conv.kernel.shape),
        "outputs": plain(scores.shape),
        "values": plain(scores),
    }


@exercise(
    page,
    "write-dense-as-convolution",
    cases=dense_layers,
    observe=on_a_larger_input,
    slips={
        "no_activation": (", activation=dense.activation", ""),
        "padded": ("activation=dense", 'padding="same", activation=dense'),
        "transposed": ("kernel.reshape", "kernel.T.reshape"),
        "no_bias": ("), bias]", "), 0 * bias]"),
    },
)
def as_convolution(dense: Dense, shape: tuple) -> Conv2D:
    conv = Conv2D(dense.units, shape[:2], activation=dense.activation)
    conv.build((None, *shape))
    kernel, bias = dense.get_weights()
    conv.set_weights([kernel.reshape(*shape, dense.units), bias])
    return conv

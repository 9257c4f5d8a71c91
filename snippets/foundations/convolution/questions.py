"""Each question's givens and right answer, and each wrong answer made by its slip."""

from math import ceil

import numpy as np
from keras import Input
from keras.layers import Flatten, GlobalAveragePooling2D

from snippets import explorers
from snippets.core import receptive_field
from snippets.record import Page, Step, Values, floor, n, total
from snippets.record.common import conv_step, dense_step

from .examples import Layer, checked_side, field_steps, keras_side
from .listings import convolve

page = Page()


@page.question("one-window-sum")
def one_window(window: tuple = ((3, 1), (2, 5)), kernel: tuple = ((1, 2), (0, 3))) -> Values:
    pixels, weights = np.array(window), np.array(kernel)
    right = Step(total(n(x) * w for x, w in zip(pixels.flat, weights.flat, strict=True)))
    assert right.value == convolve(pixels, weights).item()
    return {
        "window": window,
        "kernel": kernel,
        "right": right,
        "flipped": (pixels * weights[::-1, ::-1]).sum(),
        "matrix_product": (pixels @ weights).sum(),
    }


@page.question("padded-strided-shape")
def padded_strided_shape(
    size: int = 28,
    channels: int = 3,
    filters: int = 16,
    k: int = 5,
    stride: int = 2,
    padding: int = 1,
) -> Values:
    def shape(side: int) -> tuple[int, int, int]:
        return side, side, filters

    side = checked_side(size, k, stride, padding)
    return {
        "image": (size, size, channels),
        "filters": filters,
        "kernel": (k, k),
        "stride": stride,
        "padding": padding,
        "side": side,
        "right": shape(side.value),
        "rounded_up": shape(ceil((size + 2 * padding - k) / stride) + 1),
        "no_padding": shape(keras_side(size, k, stride)),
        "no_stride": shape(keras_side(size, k, padding=padding)),
        "input_channels": (side, side, channels),
    }


@page.question("pointwise-params")
def pointwise_params(size: int = 14, channels: int = 256, filters: int = 32, k: int = 1) -> Values:
    right = conv_step(k, channels, filters)
    return {
        "maps": (size, size, channels),
        "filters": filters,
        "kernel": (k, k),
        "right": right,
        "no_biases": right.value - filters,
        "one_channel": conv_step(k, 1, filters).value,
        "every_position": right.value * size**2,
        "solve": explorers.model((size, size, channels), [explorers.conv(filters, k)]),
    }


@page.question("global-pooling-length")
def global_pooling_length(size: int = 7, channels: int = 512) -> Values:
    maps = Input(shape=(size, size, channels))
    return {
        "maps": maps.shape,
        "right": GlobalAveragePooling2D()(maps).shape,
        "flattened": Flatten()(maps).shape,
        "across_channels": size * size,
        "everything": np.zeros(maps.shape[1:]).mean().size,
    }


@page.question("stacked-field")
def stacked_field(k: int = 3, pool: int = 2, pool_stride: int = 2) -> Values:
    conv = Layer("Conv", k, 1)
    before = (conv, conv)
    stack = (*before, Layer("MaxPool", pool, pool_stride), conv)
    return {
        "convolutions": len(before),
        "kernel": (k, k),
        "pool": (pool, pool),
        "stride": pool_stride,
        **dict(zip(("a", "b", "c", "right"), field_steps(stack), strict=True)),
        "no_jump": receptive_field((layer.kernel, 1) for layer in stack)[0],
        "kernels_added": sum(layer.kernel for layer in stack),
        "last_kernel": k,
    }


@page.question("small-cnn-total")
def small_cnn_total(
    size: int = 12, channels: int = 3, filters: int = 4, k: int = 3, pool: int = 2, units: int = 10
) -> Values:
    side, conv = checked_side(size, k), conv_step(k, channels, filters)
    pooled = Step(floor(side / pool))
    length = Step(pooled * pooled * filters)
    dense = dense_step(length, units)
    return {
        "image": (size, size, channels),
        "filters": filters,
        "kernel": (k, k),
        "pool": (pool, pool),
        "units": units,
        "conv": conv,
        "side": side,
        "pooled": pooled,
        "length": length,
        "dense": dense,
        "right": Step(conv + dense),
        "no_pooling": conv.value + dense_step(side.value**2 * filters, units).value,
        "same_padding": conv.value + dense_step((size // pool) ** 2 * filters, units).value,
        "one_channel": conv_step(k, 1, filters).value + dense.value,
        "solve": explorers.model(
            (size, size, channels),
            [
                explorers.conv(filters, k),
                explorers.pool(pool),
                explorers.FLATTEN,
                explorers.dense(units),
            ],
        ),
    }

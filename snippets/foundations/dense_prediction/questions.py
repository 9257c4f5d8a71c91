"""Each question's givens and right answer, and each wrong answer made by its slip."""

import numpy as np
from keras import Input
from keras.layers import Conv2D, Conv2DTranspose

from snippets.core import conv_output_size
from snippets.record import Page, Values
from snippets.record.common import side_step

from .examples import centre_step, grown_step, pyramid_steps

page = Page()


@page.question("converted-head-shape")
def converted_head(k: int = 5, channels: int = 32, units: int = 6, size: int = 12) -> Values:
    def shape(side: int) -> tuple[int, int, int]:
        return side, side, units

    side = side_step(size, k)
    assert Conv2D(units, k)(Input((size, size, channels))).shape[1:] == shape(side.value)
    return {
        "trained": (k, k, channels),
        "units": units,
        "given": (size, size, channels),
        "kernel": (k, k),
        "side": side,
        "right": shape(side.value),
        "one_answer": shape(conv_output_size(k, k)),
        "padded": shape(size),
        "tiled": shape(conv_output_size(size, k, stride=k)),
    }


@page.question("transposed-side")
def transposed_side(size: int = 7, k: int = 3, stride: int = 2) -> Values:
    return {
        "map": (size, size),
        "kernel": (k, k),
        "stride": stride,
        "right": grown_step(size, k, stride),
        "same_padding": Conv2DTranspose(1, k, stride, "same")(Input((size, size, 1))).shape[1],
        "ordinary": conv_output_size(size, k, stride),
        "extra_move": size * stride + k,
    }


@page.question("transposed-centre")
def transposed_centre(values: tuple = ((1, 2), (3, 4)), stamp: tuple = ((2, 1), (0, 3))) -> Values:
    return {
        "values": values,
        "stamp": stamp,
        "right": centre_step(np.array(values), np.array(stamp)),
        "ordinary": np.multiply(values, stamp).sum(),
        "overwritten": values[-1][-1] * stamp[0][0],
    }


@page.question("pyramid-length")
def pyramid_length(
    sides: tuple[int, ...] = (1, 2, 3), size: int = 12, channels: int = 64
) -> Values:
    bins, length = pyramid_steps(sides, channels)
    return {
        "maps": (size, size, channels),
        "grids": [(side, side) for side in sides],
        "bins": bins,
        "right": length,
        "sides_added": sum(sides) * channels,
        "finest_only": sides[-1] ** 2 * channels,
        "flattened": size * size * channels,
    }


@page.question("down-and-up-side")
def down_and_up(size: int = 20, k: int = 3, stride: int = 2) -> Values:
    small = side_step(size, k, stride)
    return {
        "image": (size, size),
        "kernel": (k, k),
        "stride": stride,
        "small": small,
        "right": grown_step(small.value, k, stride),
        "restored": size,
        "same_padding": small.value * stride,
        "extra_move": small.value * stride + k,
    }

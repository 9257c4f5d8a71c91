"""Sliding windows, and the convolutions that stand in for them."""

from math import ceil
from random import Random

from snippets import explorers
from snippets.core import dense_params, receptive_field
from snippets.problems.networks import POOL
from snippets.problems.sets import Problem
from snippets.record import Step, floor
from snippets.record.common import conv_step, dense_step, side_step


def sliding(random: Random) -> Problem:
    width, height = random.choices([64, 80, 96, 100, 120, 128, 160, 200], k=2)
    window, stride = random.choice([16, 20, 32, 40]), random.choice([4, 5, 8, 10, 16])
    across, down = side_step(width, window, stride), side_step(height, window, stride)
    overhanging = [ceil((side - window) / stride) + 1 for side in (width, height)]
    return Problem(
        given={"image": (width, height), "window": (window, window), "stride": stride},
        working={"across": across, "down": down},
        solve=explorers.sliding_windows((width, height), (window, stride)),
        right=Step(across * down),
        slips={
            "one_short": (across.value - 1) * (down.value - 1),
            "rounded_up": overhanging[0] * overhanging[1],
            "no_window": (width // stride) * (height // stride),
            "one_row": across.value,
        },
    )


def dense_as_convolution(random: Random) -> Problem:
    side, channels = random.randint(2, 7), random.choice([4, 8, 10, 16, 20])
    units, classes = random.choice([10, 20, 50, 100, 200]), random.randint(2, 6)
    first, second = conv_step(side, channels, units), conv_step(1, units, classes)
    flat = side * side * channels
    right = Step(first + second)
    assert right.value == dense_params(flat, units) + dense_params(units, classes)
    return Problem(
        given={"input": (side, side, channels), "units": units, "classes": classes},
        working={
            "kernel": (side, side),
            "between": (1, 1, units),
            "first": first,
            "second": second,
            "dense": dense_step(flat, units),
        },
        solve=explorers.model(
            (side, side, channels), [explorers.conv(units, side), explorers.conv(classes, 1)]
        ),
        right=right,
        slips={
            "small_first": conv_step(1, channels, units).value + second.value,
            "large_second": first.value + conv_step(side, units, classes).value,
            "no_biases": right.value - units - classes,
        },
    )


def one_pass(random: Random) -> Problem:
    kernel, pool = random.choice([3, 5]), random.choice([POOL, POOL, 3, 4])
    last_kernel, classes = random.randint(3, 6), random.randint(2, 6)
    window, stride = receptive_field([(kernel, 1), (pool, pool), (last_kernel, 1)])
    size = window + stride * random.randint(2, 12)
    convolved = side_step(size, kernel)
    pooled = Step(floor(convolved / pool))
    side, positions = side_step(pooled, last_kernel), side_step(size, window, stride)
    assert side.value == positions.value
    return Problem(
        given={
            "window": (window, window),
            "kernel": (kernel, kernel),
            "pool": (pool, pool),
            "last": (classes, last_kernel, last_kernel),
            "image": (size, size),
        },
        working={"convolved": convolved, "pooled": pooled, "side": side, "positions": positions},
        solve=explorers.network_windows(
            [size],
            [explorers.conv(1, kernel), explorers.pool(pool), explorers.conv(classes, last_kernel)],
        ),
        right=(side, side, classes),
        slips={
            "every_pixel": (size - window + 1, size - window + 1, classes),
            "one_short": (side.value - 1, side.value - 1, classes),
            "tiled": (size // window, size // window, classes),
        },
    )

"""Shapes, parameters and losses of networks."""

from math import ceil
from random import Random

from snippets import explorers
from snippets.core import conv_output_size
from snippets.problems.sets import Problem
from snippets.record import Step, floor, n, total
from snippets.record.common import conv_step, dense_step, side_step

POOL = 2


def dense(random: Random) -> Problem:
    inputs = random.choice([4, 5, 6, 8, 10, 12, 20, 30, 50, 64, 100])
    hidden = random.choice([5, 8, 10, 16, 20, 30, 32, 40, 50])
    outputs = random.choice([1, 2, 3, 4, 5, 10])
    first, second = dense_step(inputs, hidden), dense_step(hidden, outputs)
    weights = inputs * hidden + hidden * outputs
    return Problem(
        given={"inputs": inputs, "hidden": hidden, "outputs": outputs},
        working={"first": first, "second": second},
        solve=explorers.model([inputs], map(explorers.dense, (hidden, outputs))),
        right=Step(first + second),
        slips={
            "no_biases": weights,
            "bias_per_layer": (inputs * hidden + 1) + (hidden * outputs + 1),
            "bias_per_input": weights + inputs + hidden,
            "first_only": first.value,
        },
    )


def convolution(random: Random) -> Problem:
    size, channels = random.choice([16, 28, 32, 64]), random.choice([1, 3, 3, 4, 8, 10, 16, 32])
    kernel, filters = random.choice([1, 2, 3, 3, 4, 5]), random.choice([4, 6, 8, 10, 16, 20, 32])
    stride = random.choice([1, 2])
    return Problem(
        given={
            "input": (size, size, channels),
            "layer": (filters, kernel, kernel),
            "stride": stride,
        },
        working={},
        solve=explorers.model((size, size, channels), [explorers.conv(filters, kernel, stride)]),
        right=conv_step(kernel, channels, filters),
        slips={
            "no_biases": kernel**2 * channels * filters,
            "one_channel": (kernel**2 + 1) * filters,
            "bias_per_channel": (kernel**2 + 1) * channels * filters,
            "one_side": (kernel * channels + 1) * filters,
        },
    )


def shapes(random: Random) -> Problem:
    size, channels = random.choice([28, 30, 32, 36, 40, 48, 50, 64]), random.choice([1, 3])
    kernel, stride = random.choice([3, 4, 5, 7]), random.choice([1, 1, 2])
    padding = random.randint(0, (kernel - 1) // 2)
    last_kernel = random.choice([2, 3, 5])
    filters, last_filters = random.choice([4, 8, 10]), random.choice([16, 20, 32])
    convolved = side_step(size, kernel, stride, padding)
    pooled = Step(floor(convolved / POOL))
    side = side_step(pooled, last_kernel)

    def shape_after(pooled_side: int) -> tuple[int, int, int]:
        last_side = conv_output_size(pooled_side, last_kernel)
        return last_side, last_side, last_filters

    layers = [
        explorers.conv(filters, kernel, stride, padding),
        explorers.pool(POOL),
        explorers.conv(last_filters, last_kernel),
    ]
    short = (convolved.value - 1) // POOL - last_kernel
    return Problem(
        given={
            "input": (size, size, channels),
            "first": (filters, kernel, kernel, stride, padding),
            "pool": (POOL, POOL),
            "second": (last_filters, last_kernel, last_kernel),
        },
        working={"convolved": convolved, "pooled": pooled, "side": side},
        solve=explorers.model((size, size, channels), layers),
        right=(side, side, last_filters),
        slips={
            "one_short": (short, short, last_filters),
            "rounded_up": shape_after(ceil(convolved.value / POOL)),
            "no_stride": shape_after(conv_output_size(size, kernel, 1, padding) // POOL),
            "input_channels": (side, side, channels),
        },
    )


def branches(random: Random) -> Problem:
    wide, deep = random.randint(2, 9), random.randint(3, 10)
    units = random.choice([10, 20, 30, 40]), random.choice([5, 8, 10, 20, 30])
    main, auxiliary = random.choice([1, 1, 2, 3]), random.choice([1, 1, 2])
    joined = Step(n(wide) + units[1])
    layers = {
        "first": dense_step(deep, units[0]),
        "second": dense_step(*units),
        "main_head": dense_step(joined, main),
        "auxiliary_head": dense_step(units[1], auxiliary),
    }
    right = Step(total(layers.values()))
    return Problem(
        given={"wide": wide, "deep": deep, "units": units, "main": main, "auxiliary": auxiliary},
        solve=explorers.model(
            [wide],
            [],
            map(explorers.dense, units),
            own_inputs={2: [deep]},
            tail=[explorers.dense(main)],
            outputs=[(2, [explorers.dense(auxiliary)])],
        ),
        working={"joined": joined, **layers},
        right=right,
        slips={
            "no_biases": right.value - sum(units) - main - auxiliary,
            "no_wide": right.value - wide * main,
            "no_auxiliary": right.value - layers["auxiliary_head"].value,
            "both_joined": right.value + wide * auxiliary,
        },
    )


def weighted_loss(random: Random) -> Problem:
    weights = random.choice([(0.9, 0.1), (0.8, 0.2), (0.7, 0.3), (0.6, 0.4), (1, 0.5), (2, 0.5)])
    main, auxiliary = (tenths / 10 for tenths in random.sample(range(1, 25), 2))
    parts = n(weights[0] * main) + weights[1] * auxiliary
    right = Step(n(weights[0]) * main + n(weights[1]) * auxiliary, parts)
    return Problem(
        given={"losses": (main, auxiliary), "weights": weights},
        working={},
        right=right,
        slips={
            "unweighted": main + auxiliary,
            "swapped": weights[1] * main + weights[0] * auxiliary,
            "averaged": right.value / len(weights),
            "main_only": weights[0] * main,
        },
    )

"""Parts that several families ask, each with the slips that it foresees."""

from collections.abc import Sequence

from snippets.problems.papers.family import Answer, Part
from snippets.problems.papers.rules import Operand, Rule, floor, largest, result, smallest

POOL = 2
Rules = Sequence[Rule]


def convolved(skill: str, shape: Rules, kernel: Rule, filters: Rule) -> Part:
    height, width, channels = shape
    sides = [height - kernel + 1, width - kernel + 1]
    slips = {
        "one_short": [height - kernel, width - kernel, filters],
        "padded": [height, width, filters],
        "input_channels": [*sides, channels],
        "width_first": [*reversed(sides), filters],
    }
    return Part(skill, [*sides, filters], slips)


def pooled(skill: str, shape: Rules) -> Part:
    *sides, channels = shape
    halves = [floor(side / POOL) for side in sides]
    slips = {
        "rounded_up": [*(floor((side + 1) / POOL) for side in sides), channels],
        "pooled_channels": [*halves, floor(channels / POOL)],
    }
    return Part(skill, [*halves, channels], slips)


def convolved_and_pooled(skill: str, shape: Rules, kernel: Rule, filters: Rule) -> Part:
    sides = [side - kernel + 1 for side in shape[:2]]
    part = pooled(skill, [*sides, filters])
    slips: dict[str, Answer] = {
        "no_pooling": [*sides, filters],
        "input_channels": [*part.right[:2], shape[2]],
    }
    return Part(skill, part.right, {**part.slips, **slips})


def conv_parameters(kernel: Rule, channels: Rule, filters: Rule) -> Part:
    cells = kernel * kernel
    slips = {
        "no_biases": [cells * channels * filters],
        "one_channel": [(cells + 1) * filters],
        "bias_per_channel": [(cells + 1) * channels * filters],
    }
    return Part("conv", [(cells * channels + 1) * filters], slips)


def dense_parameters(inputs: Rule, units: Operand) -> Rule:
    return inputs * units + units


def dense(inputs: Rule, units: Rule) -> Part:
    slips = {"no_biases": [inputs * units], "one_bias": [inputs * units + 1]}
    return Part("dense", [dense_parameters(inputs, units)], slips)


def corners(centred: Rules) -> Part:
    x, y, w, h = centred
    slips = {
        "from_corner": [x, y, x + w, y + h],
        "whole_side": [x - w, y - h, x + w, y + h],
        "sides_swapped": [x - h / 2, y - w / 2, x + h / 2, y + w / 2],
    }
    return Part("corners", [x - w / 2, y - h / 2, x + w / 2, y + h / 2], slips)


def overlap(skill: str, a: Rules, b: Rules) -> Part:
    across, down = (smallest(a[at + 2], b[at + 2]) - largest(a[at], b[at]) for at in (0, 1))
    shared = largest(result(across), 0) * largest(result(down), 0)
    areas = [(x2 - x1) * (y2 - y1) for x1, y1, x2, y2 in (a, b)]
    both, common = result(areas[0]) + result(areas[1]), result(shared)
    return Part(
        skill,
        [common / (both - common)],
        {"counted_twice": [common / both], "over_one_box": [common / areas[1]]},
        steps={"w": across, "h": down, "∩": shared, "area": areas},
        places=2,
    )

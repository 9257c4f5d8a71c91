"""From a ConvNet's layers to its feature maps, its filters and a heatmap."""

from random import Random

import numpy as np

from snippets import core
from snippets.problems.papers import parts
from snippets.problems.papers.family import Family, Givens, Part
from snippets.problems.papers.models import image_shape
from snippets.problems.papers.rules import (
    Rule,
    floor,
    items,
    largest,
    named,
    place_of_largest,
    result,
    total,
)

SIDE = 2
CELLS = SIDE * SIDE


def maps_and_filters() -> Family:
    def draw(random: Random) -> Givens:
        low, span = -random.randint(1, 7) / 10, random.choice([0.8, 1, 1.6, 2])
        return {
            "image": image_shape(random, range(30, 91)),
            "filters": sorted(random.sample([6, 8, 12, 16, 20, 24], 2)),
            "kernels": random.sample([2, 3, 4, 5], 2),
            "low": low,
            "high": round(low + span, 2),
            "weight": round(low + span * random.choice([0.25, 0.4, 0.6, 0.75, 0.9]), 2),
        }

    code = """\
image = Input(shape=({image}))
first = Conv2D({filters.0}, {kernels.0})
second = Conv2D({filters.1}, {kernels.1})
x = MaxPooling2D(2)(first(image))
maps = second(x)
model = Model(image, [x, maps])"""
    filters, kernels, x = items("filters", 2), items("kernels", 2), items("x", 3)
    low, high, weight = named("low high weight")
    kernel, (rows, columns, depth, count) = kernels[1], items("kernel", 4)
    channels = items("image", 3)[2]
    return Family(
        draw,
        {
            "x": parts.convolved_and_pooled("maps", items("image", 3), kernels[0], filters[0]),
            "maps": parts.convolved("maps", x, kernel, filters[1]),
            "kernel": Part(
                "weights",
                [kernel, kernel, x[2], filters[1]],
                {
                    "image_depth": [kernel, kernel, channels, filters[1]],
                    "filters_first": [filters[1], kernel, kernel, x[2]],
                },
            ),
            "count": Part(
                "conv",
                [(rows * columns * depth + 1) * count],
                {
                    "no_biases": [rows * columns * depth * count],
                    "one_channel": [(rows * columns + 1) * count],
                },
            ),
            "scaled": Part(
                "scaling",
                [(weight - low) / (high - low)],
                {"not_shifted": [weight / (high - low)], "over_largest": [(weight - low) / high]},
                places=2,
            ),
            "heatmap": Part("heatmap_size", items("maps", 2), {"image_size": items("image", 2)}),
        },
        code,
    )


def heatmap_to_box() -> Family:
    def draw(random: Random) -> Givens | None:
        maps = [random.choices(range(6), k=CELLS) for _ in range(2)]
        gradients = [random.choices(range(-3, 5), k=CELLS) for _ in range(2)]
        sums = [sum(each) for each in gradients]
        heat = core.grad_cam(
            *(np.reshape(np.transpose(x), (SIDE, SIDE, 2)) for x in (maps, gradients))
        )
        ranked = np.sort(heat, axis=None)
        if sums[0] * sums[1] >= 0 or any(x % 2 for x in sums) or ranked[0] > 0:
            return None
        if not 0 < ranked[-2] < ranked[-1]:
            return None
        width, height = random.sample([40, 60, 80, 100, 120], 2)
        row, column = divmod(int(heat.argmax()), SIDE)
        cell = np.array([column, row, column + 1, row + 1]) * ([width // SIDE, height // SIDE] * 2)
        moved = cell + random.choices([-10, -5, 0, 5, 10], k=4)
        truth = np.clip(moved, 0, [width, height] * 2).tolist()
        if truth[0] >= truth[2] or truth[1] >= truth[3] or not 0.2 < core.iou(truth, cell) < 0.9:
            return None

        def printed(values: list[int]) -> str:
            return "\n".join("  ".join(map(str, values[at : at + SIDE])) for at in (0, SIDE))

        return {
            **{"a": maps[0], "b": maps[1], "da": gradients[0], "db": gradients[1]},
            **{"width": width, "height": height, "truth": truth},
            "table": [[k, printed(maps[at]), printed(gradients[at])] for at, k in enumerate("AB")],
        }

    a, b, gradients = items("a", CELLS), items("b", CELLS), [items(x, CELLS) for x in ("da", "db")]
    alpha, heat, (width, height) = items("alpha", 2), items("heat", CELLS), named("width height")
    sums = [alpha[0] * x + alpha[1] * y for x, y in zip(a, b, strict=True)]
    hottest = place_of_largest(heat)
    row = result(floor(hottest / SIDE))
    column = result(hottest - row * SIDE)

    def patch(column: Rule, row: Rule) -> list[Rule]:
        sides = [width, height] * 2
        places = [column, row, column + 1, row + 1]
        return [place * side / SIDE for place, side in zip(places, sides, strict=True)]

    return Family(
        draw,
        {
            "alpha": Part(
                "alpha",
                [total(each) / CELLS for each in gradients],
                {"not_averaged": [total(each) for each in gradients]},
                places=2,
            ),
            "heat": Part(
                "heatmap",
                [largest(each, 0) for each in sums],
                {
                    "no_relu": sums,
                    "early_relu": [
                        largest(alpha[0] * x, 0) + largest(alpha[1] * y, 0)
                        for x, y in zip(a, b, strict=True)
                    ],
                },
                places=2,
            ),
            "scaled": Part(
                "heatmap",
                [each / result(largest(*heat)) for each in heat],
                {"over_sum": [each / total(heat) for each in heat]},
                places=2,
            ),
            "patch": Part(
                "hottest",
                patch(column, row),
                {"row_for_column": patch(row, column)},
                steps={"row": row, "column": column},
            ),
            "iou": parts.overlap("iou", items("patch", 4), items("truth", 4)),
        },
    )

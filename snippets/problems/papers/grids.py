"""From an image that isn't square to its windows, its grids and what each cell predicts."""

from random import Random

from snippets import core
from snippets.problems.papers import parts
from snippets.problems.papers.family import Family, Givens, Part
from snippets.problems.papers.rules import (
    Rule,
    answer,
    floor,
    items,
    named,
    place_of_largest,
    result,
    smallest,
    total,
)

BOX_AND_OBJECTNESS = 5
STRIDES = [32, 16, 8]


def windows_to_one_pass() -> Family:
    def draw(random: Random) -> Givens:
        kernel, side = random.choice([3, 5]), random.randint(3, 7)
        window = parts.POOL * side + kernel - 1
        height, width = (window + extra for extra in random.sample(range(6, 41), 2))
        return {
            **{"window": window, "kernel": kernel, "height": height, "width": width},
            "stride": parts.POOL,
            "filters": random.choice([8, 10, 12, 20]),
            "units": random.choice([30, 40, 50, 100]),
            "classes": random.randint(3, 6),
            "milliseconds": random.choice([2, 4, 5, 10, 20]),
        }

    code = """\
crop = Input(shape=({window}, {window}, 3))
x = Conv2D({filters}, {kernel})(crop)
small = MaxPooling2D(2)(x)
flat = Flatten()(small)
hidden = Dense({units}, "relu")(flat)
out = Dense({classes}, "softmax")(hidden)
model = Model(crop, out)"""
    window, kernel, filters, units, classes = named("window kernel filters units classes")
    stride, milliseconds, *sides = named("stride milliseconds height width")
    small, (rows, columns) = items("small", 3), items("positions", 2)
    high, wide, deep, count = items("replaced", 4)
    moves = [floor((side - window) / stride) for side in sides]
    return Family(
        draw,
        {
            "positions": Part(
                "windows",
                [move + 1 for move in moves],
                {
                    "first_window": moves,
                    "no_stride": [side - window + 1 for side in sides],
                    "row_for_column": [move + 1 for move in reversed(moves)],
                },
            ),
            "time": Part(
                "window_cost",
                [rows * columns * milliseconds],
                {
                    "squared": [rows * rows * milliseconds],
                    "added": [(rows + columns) * milliseconds],
                },
            ),
            "small": parts.convolved_and_pooled(
                "shape", [window, window, Rule(3)], kernel, filters
            ),
            "replaced": Part("as_conv", [*small, units], {"pointwise": [1, 1, small[2], units]}),
            "count": Part(
                "same_count",
                [(high * wide * deep + 1) * count],
                {
                    "no_biases": [high * wide * deep * count],
                    "one_channel": [(high * wide + 1) * count],
                },
            ),
            "output": Part(
                "one_pass",
                [rows, columns, classes],
                {"one_window": [1, 1, classes], "width_first": [columns, rows, classes]},
            ),
        },
        code,
    )


def object_to_output() -> Family:
    def draw(random: Random) -> Givens | None:
        stride = random.choice([16, 32, 32])
        width, height = (32 * cells for cells in random.sample(range(7, 16), 2))
        w, h = random.sample(range(40, 161, 20), 2)
        x1, y1 = random.randrange(0, width - w, 10), random.randrange(0, height - h, 10)
        anchors = [random.sample(range(20, 181, 20), 2) for _ in range(3)]
        second, best = sorted(core.shape_iou((w, h), anchor) for anchor in anchors)[1:]
        if best - second < 0.05 or not 0.5 < best < 1 or len(set(map(tuple, anchors))) < 3:
            return None
        return {
            **{"width": width, "height": height, "stride": stride},
            "corners": [x1, y1, x1 + w, y1 + h],
            "anchors": [side for anchor in anchors for side in anchor],
            "classes": random.choice([2, 4, 6, 7, 10, 12, 15]),
            "table": [[at, *anchor] for at, anchor in enumerate(anchors, 1)],
        }

    width, height, stride, classes = named("width height stride classes")
    (x1, y1, x2, y2), (x, y, w, h) = items("corners", 4), items("centred", 4)
    sides = items("anchors", 6)
    anchors = list(zip(sides[::2], sides[1::2], strict=True))
    shared = [smallest(w, across) * smallest(h, down) for across, down in anchors]
    both = [w * h + across * down for across, down in anchors]
    pairs = list(zip(map(result, shared), both, strict=True))
    cell, (row, column) = [floor(y / stride), floor(x / stride)], items("cell", 2)
    rows, columns = items("grid", 2)
    cells, each = rows * columns, BOX_AND_OBJECTNESS + classes
    return Family(
        draw,
        {
            "centred": Part(
                "centre",
                [(x1 + x2) / 2, (y1 + y2) / 2, x2 - x1, y2 - y1],
                {"not_centre": [x1, y1, x2 - x1, y2 - y1]},
            ),
            "cell": Part(
                "cell",
                cell,
                {"row_for_column": cell[::-1], "from_one": [place + 1 for place in cell]},
            ),
            "ious": Part(
                "anchor_iou",
                [common / (areas - common) for common, areas in pairs],
                {"counted_twice": [common / areas for common, areas in pairs]},
                steps={"∩": shared},
                places=2,
            ),
            "anchor": Part("anchor", [result(place_of_largest(items("ious", 3)) + 1)], {}),
            "offsets": Part(
                "offsets",
                [x / stride - column, y / stride - row],
                {"in_pixels": [x - column * stride, y - row * stride]},
                places=2,
            ),
            "grid": Part(
                "grid",
                [height / stride, width / stride],
                {"row_for_column": [width / stride, height / stride]},
            ),
            "values": Part(
                "output",
                [cells * len(anchors) * each],
                {
                    "one_anchor": [cells * each],
                    "classes_once": [cells * (len(anchors) * BOX_AND_OBJECTNESS + classes)],
                    "squared": [rows * rows * len(anchors) * each],
                },
            ),
        },
    )


def three_scales() -> Family:
    def draw(random: Random) -> Givens:
        height, width = (STRIDES[0] * cells for cells in random.sample(range(6, 21), 2))
        return {
            **{"height": height, "width": width, "strides": STRIDES},
            "anchors": random.choice([2, 3, 4]),
            "classes": random.choice([2, 4, 6, 7, 10, 12, 20]),
            "deep": random.choice([64, 128, 256]),
            "early": random.choice([96, 192, 384]),
        }

    height, width, anchors, classes, deep, early = named("height width anchors classes deep early")
    (coarse, medium, fine), (rows, columns) = items("strides", 3), items("grid", 2)
    each = BOX_AND_OBJECTNESS + classes
    finer = [result(coarse / medium), result(coarse / fine)]
    grids = [rows * columns, *(result(rows * k) * result(columns * k) for k in finer)]
    doubled, finest = ([rows * k, columns * k] for k in finer)
    return Family(
        draw,
        {
            "grid": Part(
                "grid",
                [height / coarse, width / coarse],
                {
                    "other_scale": [height / fine, width / fine],
                    "row_for_column": [width / coarse, height / coarse],
                },
            ),
            "encoding": Part(
                "encoding",
                [*finest, anchors * each],
                {"other_scale": [rows, columns, anchors * each], "one_anchor": [*finest, each]},
            ),
            "head": parts.conv_parameters(Rule(1), deep, items("encoding", 3)[2]),
            "boxes": Part(
                "boxes",
                [total(grids) * anchors],
                {"one_anchor": [total(grids)], "one_scale": [grids[0] * anchors]},
            ),
            "neck": Part(
                "neck",
                [*doubled, deep + early],
                {"not_upsampled": [rows, columns, deep + early], "one_branch": [*doubled, early]},
            ),
            "free": Part(
                "anchor_free", [answer("boxes") / anchors], {"kept_anchors": [answer("boxes")]}
            ),
        },
    )

"""The worked examples and slips, each held against the core and the listings."""

from collections.abc import Sequence

import numpy as np

from snippets import core, explorers
from snippets.record import Claim, Page, Step, Values, n, percent, plain, sqrt
from snippets.record.common import side_step

from . import listings
from .listings import bins, feature_map, map_stride, roi_pool, size, square, strip, sure, windows

page = Page()

PROPOSALS = 2000
SECONDS = {"slow": 50, "fast": 2, "faster": 0.2}
SLOW_MAP, FASTER_MAP = 0.66, 0.699
ANCHOR_SIDES, ANCHOR_RATIOS = (128, 256, 512), (0.5, 1, 2)
CONFIDENT = np.flatnonzero(listings.scores >= sure)

page.cite(
    "lecture, slide 35",
    proposals=PROPOSALS,
    slow_seconds=SECONDS["slow"],
    fast_seconds=SECONDS["fast"],
    faster_seconds=SECONDS["faster"],
    slow_map=percent(SLOW_MAP, 1),
    fast_map=percent(0.669, 1),
    faster_map_on_slide=percent(0.669, 1),
)
page.cite(
    "https://github.com/ShaoqingRen/faster_rcnn",
    faster_map=percent(FASTER_MAP, 1),
)
page.cite(
    "https://github.com/ShaoqingRen/faster_rcnn/blob/master/functions/rpn/proposal_generate_anchors.m",
    anchor_sides=[plain(length) for length in ANCHOR_SIDES],
    anchor_ratios=ANCHOR_RATIOS,
)


def windows_over(width: int, height: int, side: int, stride: int) -> Values:
    """The working for an image of any shape."""
    columns, rows = side_step(width, side, stride), side_step(height, side, stride)
    return {
        "width": width,
        "height": height,
        "window": (side, side),
        "stride": stride,
        "columns": columns,
        "rows": rows,
        "count": Step(columns * rows),
        "solve": explorers.sliding_windows((width, height), (side, stride)),
    }


def on_map(proposal: Sequence[int]) -> list[int]:
    return [corner // map_stride for corner in proposal]


@page.example
def square_image(side: int = listings.side, stride: int = listings.stride) -> Values:
    positions = side_step(size, side, stride)
    count, finer = Step(positions * positions), core.window_count(size, side, stride // 2)
    assert count.value == len(windows(size, side, stride))
    return {
        "given": {"image": (size, size), "window": (side, side), "stride": stride},
        "positions": positions,
        "count": count,
        "as_many_as_proposals": Claim(abs(count.value / PROPOSALS - 1) < 0.1),
        "one_short": {"side": positions.value - 1, "count": (positions.value - 1) ** 2},
        "finer": {
            "stride": stride // 2,
            "count": finer,
            "nearly_four_times": Claim(3.5 < finer / count.value < 4),
        },
        "count.solve": explorers.sliding_windows([size], (side, stride)),
    }


@page.example
def oblong_image(width: int = 500, height: int = 300, side: int = 64, stride: int = 32) -> Values:
    return {"oblong": windows_over(width, height, side, stride)}


@page.example
def real_photo() -> Values:
    return {
        "photo": {
            "windows": len(listings.boxes),
            "confident": len(CONFIDENT),
            "kept": len(listings.kept),
            "wanted": len(set(listings.labels[listings.wanted])),
            "threshold": sure,
            "classes": listings.logits.shape[1],
            "others": int((listings.best[~listings.wanted] >= sure).sum()),
        }
    }


@page.example
def speed() -> Values:
    return {
        "speed_up": {name: Step(n(SECONDS["slow"]) / time) for name, time in SECONDS.items()},
        "no_less_accurate": Claim(FASTER_MAP >= SLOW_MAP),
        "fps": Step(1 / n(SECONDS["faster"])),
    }


@page.example
def roi_pooling(proposal: tuple = square, other: tuple = strip) -> Values:
    def extent(box: Sequence[int]) -> tuple[int, int]:
        x1, y1, x2, y2 = on_map(box)
        return y2 - y1, x2 - x1

    for box in (proposal, other):
        assert (roi_pool(box) == core.roi_pool(feature_map, on_map(box), bins)).all()
    return {
        "roi": {
            "image": tuple(cells * map_stride for cells in feature_map.shape),
            "map": feature_map.shape,
            "stride": map_stride,
            "bins": (bins, bins),
            "box": proposal,
            "cells": on_map(proposal),
            "region": extent(proposal),
            "pooled": roi_pool(proposal),
            "strip": extent(other),
        }
    }


@page.example
def rpn_anchors(
    side: int = ANCHOR_SIDES[0], ratio: float = ANCHOR_RATIOS[-1], stride: int = 16
) -> Values:
    _, rows, columns, per_cell = listings.objectness.shape
    assert per_cell == len(ANCHOR_SIDES) * len(ANCHOR_RATIOS)
    return {
        "anchor": {
            "per_cell": per_cell,
            "side": side,
            "ratio": ratio,
            "width": Step(n(side) / sqrt(ratio), name="w", places=0),
            "height": Step(n(side) * sqrt(ratio), name="h", places=0),
            "stride": stride,
            "image": (rows * stride, columns * stride),
            "map": (rows, columns),
            "total": Step(n(rows) * columns * per_cell),
            "offsets": listings.offsets.shape[-1],
        }
    }

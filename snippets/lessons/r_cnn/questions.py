"""Each question's givens and right answer, and each wrong answer made by its slip."""

import numpy as np

from snippets import core, explorers
from snippets.record import Page, Step, Values, n
from snippets.record.common import side_step

from .examples import SECONDS, windows_over

page = Page()


@page.question("count-windows")
def count_windows(size: int = 224, side: int = 64, stride: int = 16) -> Values:
    positions = side_step(size, side, stride)
    return {
        "image": (size, size),
        "window": (side, side),
        "stride": stride,
        "positions": positions,
        "right": Step(positions * positions),
        "one_short": (positions.value - 1) ** 2,
        "one_row": positions.value,
        "no_window": (size // stride) ** 2,
        "solve": explorers.sliding_windows([size], (side, stride)),
    }


@page.question("faster-over-fast")
def faster_over_fast(
    slow: float = SECONDS["slow"], fast: float = SECONDS["fast"], faster: float = SECONDS["faster"]
) -> Values:
    return {
        "right": Step(n(fast) / faster),
        "from_slow": slow / faster,
        "wrong_pair": slow / fast,
        "subtracted": fast - faster,
    }


@page.question("windows-to-seconds")
def windows_to_seconds(
    width: int = 320, height: int = 200, side: int = 80, stride: int = 20, seconds: float = 0.02
) -> Values:
    working = windows_over(width, height, side, stride)
    columns, rows = working["columns"].value, working["rows"].value
    return {
        **working,
        "seconds": seconds,
        "right": Step(working["count"] * seconds),
        "squared": columns**2 * seconds,
        "one_short": (columns - 1) * (rows - 1) * seconds,
        "added": (columns + rows) * seconds,
    }


@page.question("roi-pooled-shape")
def pooled_shape(height: int = 14, width: int = 21, channels: int = 256, bins: int = 7) -> Values:
    region = np.zeros((height, width, channels))
    return {
        "region": region.shape,
        "bins": (bins, bins),
        "right": core.roi_pool(region, (0, 0, width, height), bins).shape,
        "bin_size": (height // bins, width // bins, channels),
        "halved": (height // 2, width // 2, channels),
        "one_channel": (bins, bins, 1),
        "bin": (height // bins, width // bins),
    }

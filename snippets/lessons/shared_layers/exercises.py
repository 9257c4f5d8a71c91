"""Code to write: each solution, the cases that mark it, and the slips that it recognises."""

from numpy.random import Generator

from snippets import core
from snippets.marking import Cases, exercise
from snippets.record import Page

page = Page()


def branches(rng: Generator) -> Cases:
    yield 64, 4, 32
    yield 6, 3, 2
    yield 7, 3, 2
    yield 3, 2, 1
    for _ in range(20):
        yield tuple(rng.integers((10, 1, 1), (200, 8, 64)).tolist())


def flattened(size: int, k: int, filters: int) -> int:
    pooled = core.conv_output_size(core.conv_output_size(size, k), 2, stride=2)
    return pooled * pooled * filters


@exercise(
    page,
    "write-branch-length",
    cases=branches,
    right=flattened,
    slips={
        "one_short": ("size - k + 1", "size - k"),
        "not_rounded": ("side // 2", "side / 2"),
        "no_pooling": ("side // 2", "side"),
        "no_channels": (" * filters", ""),
    },
)
def branch_length(size: int, k: int, filters: int) -> int:
    side = size - k + 1
    pooled = side // 2
    return pooled * pooled * filters

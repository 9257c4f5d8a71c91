"""Code to write: each solution, the cases that mark it, and the slips that it recognises."""

from numpy.random import Generator

from snippets import core
from snippets.marking import Cases, exercise
from snippets.record import Page

page = Page()


def searches(rng: Generator) -> Cases:
    yield 640, 480, 64, 16
    yield 4, 4, 4, 1
    yield 8, 4, 2, 2
    yield 7, 7, 2, 2
    for _ in range(20):
        yield tuple(rng.integers((100, 100, 8, 1), (900, 900, 99, 33)).tolist())


def positions(width: int, height: int, side: int, stride: int) -> int:
    across, down = (core.conv_output_size(size, side, stride) for size in (width, height))
    return across * down


@exercise(
    page,
    "write-count-windows",
    cases=searches,
    right=positions,
    slips={
        "one_short": (" + 1", ""),
        "not_rounded": ("//", "/"),
        "past_the_edge": (" - side) // stride + 1", ") // stride"),
        "one_row": ("across * down", "across"),
    },
)
def count_windows(width: int, height: int, side: int, stride: int) -> int:
    across = (width - side) // stride + 1
    down = (height - side) // stride + 1
    return across * down

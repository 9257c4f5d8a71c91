"""Seeded boxes with whole corners, which are easy to check by hand."""

from numpy.random import Generator


def box_within(rng: Generator, width: int, height: int) -> tuple[int, ...]:
    x1, x2 = sorted(rng.choice(width + 1, 2, replace=False).tolist())
    y1, y2 = sorted(rng.choice(height + 1, 2, replace=False).tolist())
    return x1, y1, x2, y2


def box_near(rng: Generator, box: tuple[int, ...], most: int) -> tuple[int, ...]:
    return tuple((box + rng.integers(-most, most + 1, 4)).tolist())

"""Code to write: each solution, the cases that mark it, and the slips that it recognises."""

import numpy as np
from numpy.random import Generator

from snippets import core
from snippets.marking import Cases, exercise
from snippets.record import Page

page = Page()


def weights(rng: Generator) -> Cases:
    yield (np.array([[-0.2, 0.0], [0.1, 0.6]]),)
    yield (np.array([[2.0, 4.0], [3.0, 6.0]]),)
    yield (np.array([[-3.0, -1.0], [-2.0, -5.0]]),)
    yield (np.full((2, 2), 0.5),)
    for _ in range(8):
        yield (rng.normal(size=(3, 3, 3)).round(1),)


@exercise(
    page,
    "write-scale-filter",
    cases=weights,
    right=core.scale_to_unit,
    slips={
        "no_shift": ("(w - w.min())", "w"),
        "by_maximum": ("/ spread", "/ w.max()"),
        "clipped": ("(w - w.min()) / spread", "np.clip(w, 0, 1)"),
        "constant": ("    if spread == 0:\n        return np.zeros_like(w)\n", ""),
    },
)
def scale_filter(w: np.ndarray) -> np.ndarray:
    spread = w.max() - w.min()
    if spread == 0:
        return np.zeros_like(w)
    return (w - w.min()) / spread

"""Single digits as patches of ink from 0 to 1: scanned ones, and ones drawn with a round pen."""

from collections.abc import Sequence

import numpy as np
from PIL import Image
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

SCANS = load_digits()
# The same split as lab 3's.
TRAINING, HELD_OUT = train_test_split(
    np.arange(len(SCANS.target)), test_size=0.25, stratify=SCANS.target, random_state=2
)


def trimmed(ink: np.ndarray) -> np.ndarray:
    ys, xs = np.nonzero(ink > 0.2)
    return ink[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]


def scanned(index: int, width: int, height: int, angle: float = 0) -> np.ndarray:
    smooth = Image.Resampling.BILINEAR
    scan = Image.fromarray((SCANS.images[index] / 16).astype(np.float32))
    return trimmed(np.asarray(scan.resize((width, height), smooth).rotate(angle, smooth, True)))


def drawn(strokes: Sequence[np.ndarray], pen: float) -> np.ndarray:
    """Each stroke is a line through (x, y) points, and `pen` is its width, all in pixels."""
    points = [stroke @ [1, 1j] for stroke in strokes]
    starts = np.concatenate([line[:-1] for line in points]).astype(np.complex64)
    moves = np.concatenate([np.diff(line) for line in points]).astype(np.complex64)
    every = np.concatenate(strokes)
    (left, top), (right, bottom) = every.min(0) - pen, every.max(0) + pen
    ys, xs = np.mgrid[int(top) - 1 : int(bottom) + 2, int(left) - 1 : int(right) + 2]
    offsets = (xs + 1j * ys).astype(np.complex64)[..., None] - starts
    along = ((offsets * moves.conj()).real / (np.abs(moves) ** 2 + 1e-9)).clip(0, 1)
    distance = np.abs(offsets - along * moves).min(axis=-1)
    return trimmed((pen / 2 + 0.5 - distance).clip(0, 1))

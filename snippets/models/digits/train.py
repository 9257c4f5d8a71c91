"""Trains the detector with lab 3's targets and loss, on scanned and on drawn digits."""

from collections.abc import Iterator
from typing import NamedTuple

import keras
import numpy as np
from keras import KerasTensor, ops

from snippets import core

from . import ANCHORS, CLASSES, GRID, SIZE, STRIDE
from .handwriting import written
from .ink import SCANS, TRAINING, drawn, scanned
from .network import save, untrained

SEED, PATCHES, STEPS, BATCH, WARM_UP = 0, 40_000, 12_000, 32, 200


class Patch(NamedTuple):
    ink: np.ndarray
    label: int
    anchor: int


def random_patch(rng: np.random.Generator) -> Patch:
    if rng.random() < 0.25:
        index, height = rng.choice(TRAINING), int(rng.integers(10, 23))
        width = round(height * rng.uniform(0.8, 1.25))
        ink, label = scanned(index, width, height, rng.uniform(-12, 12)), SCANS.target[index]
    else:
        label, tall = int(rng.integers(CLASSES)), np.exp(rng.uniform(np.log(8), np.log(43)))
        ink = drawn(written(label, tall, rng), pen=rng.uniform(1.1, min(1.2 + tall / 7, 3.8)))
    return Patch(ink, label, core.best_anchor(ink.shape[::-1], ANCHORS))


def fill(canvas: np.ndarray, target: np.ndarray, patches: list[Patch], places: np.ndarray) -> None:
    """Pastes each patch where it is told, unless an earlier one is there."""
    taken = np.zeros((SIZE, SIZE), bool)
    for (ink, label, anchor), (across, down) in zip(patches, places, strict=True):
        h, w = ink.shape
        x, y = int(across * (SIZE - w + 1)), int(down * (SIZE - h + 1))
        if taken[y : y + h, x : x + w].any():
            continue
        taken[y : y + h, x : x + w] = True
        canvas[y : y + h, x : x + w, 0] = ink
        column, offset_x = divmod((x + w / 2) / STRIDE, 1)
        row, offset_y = divmod((y + h / 2) / STRIDE, 1)
        slot = target[int(row), int(column), anchor]
        slot[:] = 0
        slot[:5] = 1, offset_x, offset_y, *np.log(np.divide((w, h), ANCHORS[anchor]))
        slot[5 + label] = 1


def batches(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    made = (random_patch(rng) for _ in range(PATCHES))
    patches = [patch for patch in made if max(patch.ink.shape) <= SIZE]
    while True:
        canvases = np.zeros((BATCH, SIZE, SIZE, 1), np.float32)
        targets = np.zeros((BATCH, GRID, GRID, len(ANCHORS), 5 + CLASSES), np.float32)
        for canvas, target in zip(canvases, targets, strict=True):
            chosen = [patches[i] for i in rng.integers(len(patches), size=rng.integers(1, 16))]
            fill(canvas, target, chosen, rng.random((len(chosen), 2)))
        yield canvases, targets


def yolo_loss(target: KerasTensor, raw: KerasTensor) -> KerasTensor:
    present = target[..., 0]
    objectness = ops.binary_crossentropy(present, raw[..., 0], from_logits=True)
    centre = (target[..., 1:3] - ops.sigmoid(raw[..., 1:3])) ** 2
    box = ops.sum(centre + (target[..., 3:5] - raw[..., 3:5]) ** 2, axis=-1)
    label = ops.categorical_crossentropy(target[..., 5:], raw[..., 5:], from_logits=True)
    return ops.sum(objectness + present * (5 * box + 2 * label), axis=(1, 2, 3))


def train() -> keras.Model:
    keras.utils.set_random_seed(SEED)
    model = untrained()
    rate = keras.optimizers.schedules.CosineDecay(
        0.0, STEPS - WARM_UP, warmup_target=0.008, warmup_steps=WARM_UP
    )
    model.compile(keras.optimizers.AdamW(rate, weight_decay=0.05), yolo_loss)
    pictures = batches(np.random.default_rng(SEED))
    model.fit(pictures, epochs=STEPS // 1000, steps_per_epoch=1000, shuffle=False, verbose=2)
    return model


if __name__ == "__main__":
    save(train())

"""Split photos for training, validation and test, so that near-duplicates stay together."""

from collections.abc import Callable

import numpy as np
from PIL import ImageOps
from scipy.sparse.csgraph import connected_components

from snippets.models.photos import open_photo

from .folder import to_stderr
from .photo import Photo

SHARES = {"train": 0.7, "val": 0.15, "test": 0.15}
THUMBNAIL = (16, 16)
# Under a fixed camera every photo looks like the next, so stricter likenesses are tried in turn.
LIKENESSES = (0.9, 0.95, 0.98, 0.995, 0.9999)


def lookalikes(photos: list[Photo]) -> list[list[Photo]]:
    """The photos in groups, where each looks nearly the same as another of its group."""
    thumbnails = np.array([thumbnail(photo) for photo in photos])
    correlations = thumbnails @ thumbnails.T
    for likeness in LIKENESSES:
        count, groups = connected_components(correlations >= likeness)
        if np.bincount(groups).max() <= max(2, len(photos) * SHARES["test"]):
            break
    return [[photos[at] for at in np.flatnonzero(groups == group)] for group in range(count)]


def thumbnail(photo: Photo) -> np.ndarray:
    with open_photo(photo.path) as image:
        image.draft("RGB", THUMBNAIL)
        small = ImageOps.exif_transpose(image).convert("RGB").resize(THUMBNAIL)
    pixels = np.asarray(small, float)
    pattern = np.ravel(pixels - pixels.mean(axis=(0, 1)))
    return pattern / max(np.linalg.norm(pattern).item(), 1e-9)


def split(
    photos: list[Photo], report: Callable[[str], object] = to_stderr
) -> tuple[list[Photo], list[Photo], list[Photo]]:
    """The folder's own parts where it has them. A part that it lacks is taken from training."""
    parts = {name: [photo for photo in photos if photo.part == name] for name in SHARES}
    spare = parts["train"] + [photo for photo in photos if not photo.part]
    groups = lookalikes(spare) if spare else []
    np.random.default_rng(0).shuffle(groups)
    for name in [name for name in ("test", "val") if not parts[name]]:
        while len(groups) > 1 and len(parts[name]) < SHARES[name] * len(photos):
            parts[name] += groups.pop()
    parts["train"] = [photo for group in groups for photo in group]
    for name, part in parts.items():
        if not any(photo.truths for photo in part):
            raise ValueError(f"No labelled photo is left for '{name}'. Label more varied photos.")
    training = set(parts["train"])
    for group in lookalikes(photos):
        if seen := [photo for photo in group if photo in training]:
            for photo in (photo for photo in group if photo not in training):
                report(f"{photo.path.name}: it looks like {seen[0].path.name}, a training photo")
    return parts["train"], parts["val"], parts["test"]

"""Put a label file's boxes on the upright photo, and report those that don't fit it."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PIL import ExifTags

from snippets.core import Box, Truth
from snippets.models.photos import open_photo

from .photo import Annotation, Report

ROUNDING = 1.0
"""A box may pass an edge by less than this many pixels without being reported."""


@dataclass(frozen=True)
class Frame:
    """A photo as it is stored. A phone stores it as the sensor lay, with a note to turn it."""

    stored: tuple[int, int]
    orientation: int

    @classmethod
    def of(cls, path: Path) -> "Frame":
        with open_photo(path) as image:
            frame = cls(image.size, image.getexif().get(ExifTags.Base.Orientation, 1))
            # Only decoding shows that a file is cut off. A JPEG decodes fastest at its smallest.
            image.draft(None, (1, 1))
            image.load()
        return frame

    @property
    def upright(self) -> tuple[int, int]:
        return self.stored[::-1] if self.orientation in (5, 6, 7, 8) else self.stored

    def turned(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the stored photo lies in the upright one."""
        if self.orientation in (2, 3, 7, 8):
            x = self.stored[0] - x
        if self.orientation in (3, 4, 6, 7):
            y = self.stored[1] - y
        return (y, x) if self.orientation in (5, 6, 7, 8) else (x, y)


def fits(annotation: Annotation, size: Sequence[float]) -> bool:
    return all(
        max(raw.corners[i::2]) < size[i] + ROUNDING for raw in annotation.boxes for i in (0, 1)
    )


def is_sideways(annotation: Annotation, frame: Frame) -> bool:
    """Whether the tool ignored the note to turn the photo. Some give that size all the same."""
    return annotation.size == frame.stored != frame.upright and fits(annotation, frame.stored)


def truths_of(
    annotation: Annotation, path: Path, frame: Frame, tool_ignores_turns: bool, report: Report
) -> list[Truth]:
    tell = partial(report, annotation.file)
    for fault in annotation.faults:
        tell(f"{fault}, and was left out")
    scale = scale_of(annotation, path, frame, report) if annotation.boxes else None
    if not scale:
        return []
    # A photo that is upside down has the same size either way, so the tool's habit decides.
    is_unturned = is_sideways(annotation, frame) or (
        tool_ignores_turns and frame.orientation != 1 and frame.stored == frame.upright
    )
    if is_unturned:
        tell(f"{path.name} was labelled unturned, so its boxes were turned upright")
    (width, height), (across, down) = frame.upright, scale
    truths = []
    for raw in annotation.boxes:
        label = unicodedata.normalize("NFC", raw.label.strip())
        if not label or not math.isfinite(sum(raw.corners) + raw.degrees):
            tell(f"{raw.place} lacks a class or a number, and was left out")
            continue
        x1, y1, x2, y2 = raw.enclosed()
        points = [(x1 * across, y1 * down), (x2 * across, y2 * down)]
        xs, ys = zip(*(frame.turned(*p) if is_unturned else p for p in points), strict=True)
        given = Box(min(xs), min(ys), max(xs), max(ys))
        box = Box(max(given.x1, 0), max(given.y1, 0), min(given.x2, width), min(given.y2, height))
        if x1 == x2 or y1 == y2:
            tell(f"{raw.place} is an empty box, and was left out")
        elif max(given) <= 1:
            tell(f"{raw.place} is in fractions, not pixels, and was left out")
        elif box.x1 >= box.x2 or box.y1 >= box.y2:
            tell(f"{raw.place} is outside its photo, and was left out")
        else:
            if raw.degrees % 90:
                tell(f"{raw.place} is rotated, so the level box round it was taken")
            if x1 > x2 or y1 > y2:
                tell(f"{raw.place} has its corners reversed, and was put right")
            if max(abs(a - b) for a, b in zip(box, given, strict=True)) >= ROUNDING:
                tell(f"{raw.place} is partly outside its photo, and was cut to it")
            truths.append(Truth(path, label, box))
    return truths


def scale_of(
    annotation: Annotation, path: Path, frame: Frame, report: Report
) -> tuple[float, float] | None:
    """What turns the annotation's numbers into pixels, if that can be known."""
    if annotation.format == "YOLO":
        return frame.upright
    if (
        not annotation.size
        or not all(annotation.size)
        or annotation.size in (frame.stored, frame.upright)
    ):
        return 1, 1
    across, down = (now / then for now, then in zip(frame.upright, annotation.size, strict=True))
    sizes = "{} was labelled as {:g}×{:g}, but is {}×{}".format(
        path.name, *annotation.size, *frame.upright
    )
    if math.isclose(across, down, rel_tol=0.02) and fits(annotation, annotation.size):
        report(annotation.file, f"{sizes}. Its boxes were scaled to match")
        return across, down
    report(
        annotation.file, f"{sizes}. It may have been cropped or stretched: use the original photo"
    )
    return None

"""A labelled photo, and what a label file says before it has been held against its photo."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from snippets.core import Truth

Report = Callable[[Path, str], None]
"""Told of each file that could not be taken at its word, and of what was done instead."""


@dataclass(eq=False)
class Photo:
    path: Path
    size: tuple[int, int]
    """Its width and height when upright."""
    truths: list[Truth]
    """Each has the class's name, and corners in pixels of the upright photo."""
    part: str = ""
    """Whether the folder puts it in "train", "val" or "test"."""
    format: str = ""
    """That of its label file, if it has one."""


@dataclass(frozen=True)
class RawBox:
    """A box as its file gives it."""

    place: str
    label: str
    corners: tuple[float, ...]
    degrees: float = 0
    """How far it is rotated about its centre."""

    def enclosed(self) -> tuple[float, ...]:
        """The corners of the smallest level box that holds it."""
        if not self.degrees:
            return self.corners
        x1, y1, x2, y2 = self.corners
        cos, sin = (abs(f(math.radians(self.degrees))) for f in (math.cos, math.sin))
        x, y, w, h = (x1 + x2) / 2, (y1 + y2) / 2, x2 - x1, y2 - y1
        across, down = (w * cos + h * sin) / 2, (w * sin + h * cos) / 2
        return x - across, y - down, x + across, y + down


@dataclass(eq=False)
class Annotation:
    """All that a label file says of one photo."""

    format: str
    file: Path
    names: list[str]
    """What the photo may be called, likeliest first. `a.*` is `a` with any extension."""
    size: tuple[float, ...] | None = None
    boxes: list[RawBox] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """Why each of its other boxes could not be read."""

    @property
    def is_empty(self) -> bool:
        return not self.boxes and not self.faults


def to_stderr(line: str) -> None:
    print(line, file=sys.stderr)


def text_of(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{file} is not UTF-8. Save it again with that encoding.") from None


def number(text: object) -> float:
    """A tool on a computer set to another language may write 0,5."""
    return float(str(text).replace(",", ".").replace("−", "-"))

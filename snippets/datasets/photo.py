"""A labelled photo, and what a label file says before it has been held against its photo."""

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


@dataclass(frozen=True)
class Mark:
    """A box as its file gives it."""

    place: str
    label: str
    corners: tuple[float, ...]


@dataclass
class Sheet:
    """All that a label file says of one photo."""

    file: Path
    names: list[str]
    """What the photo may be called, likeliest first."""
    marks: list[Mark] = field(default_factory=list)
    size: tuple[float, ...] | None = None
    is_in_fractions: bool = False


def text_of(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{file} is not UTF-8. Save it again with that encoding.") from None


def number(text: object) -> float:
    """A tool on a computer set to another language may write 0,5."""
    return float(str(text).replace(",", "."))

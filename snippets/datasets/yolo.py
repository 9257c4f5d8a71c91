"""YOLO's format: a text file for each photo, with `class x y w h` in fractions of the photo."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from .photo import Annotation, RawBox, Report, number, text_of

NAME_LISTS = re.compile(r"(classes|labels)\.txt|.*\.(names|labels|ya?ml)", re.IGNORECASE)
NOT_LABELS = re.compile(r"classes|labels|readme.*|(.*_)?(train|val|valid|test|trainval)", re.I)
LABEL_LINE = re.compile(rb"(?m)^\W*\d[\d.]*([ \t,;]+-?\d*[.,]\d+){4}")
LARGEST_FRACTION = 2
"""A box may pass the photo's edge, but a number beyond this is in pixels or per cent."""


@dataclass(frozen=True)
class Classes:
    file: Path
    names: dict[int, str]
    has_keypoints: bool = False


def annotations(files: list[Path], report: Report) -> list[Annotation]:
    labels = label_files(files)
    lists = [classes_in(file) for file in files if labels and NAME_LISTS.fullmatch(file.name)]
    lists = [each for each in lists if each.names]
    if labels and not lists:
        why = "no classes.txt or data.yaml names the classes, so they keep numbers"
        report(labels[0].parent, why)
    nearest = cache(lambda folder: nearest_of(lists, folder))
    named_by = defaultdict(list)
    for file in labels:
        named_by[nearest(file.parent).file].append(annotation_in(file, nearest(file.parent)))
    for classes in lists:
        name_classes(named_by[classes.file], classes, report)
    return [annotation for each in named_by.values() for annotation in each]


def label_files(files: list[Path]) -> list[Path]:
    """Other text files lie about too, so labels are told by their lines, or by their company."""
    texts = [file for file in files if file.suffix.lower() == ".txt"]
    stems = {file.stem.lower() for file in files if file.suffix.lower() != ".txt"}
    with_boxes = {file for file in texts if LABEL_LINE.search(file.read_bytes())}
    texts = [file for file in texts if file in with_boxes or not NOT_LABELS.fullmatch(file.stem)]
    folders = {file.parent for file in texts if file in with_boxes or file.stem.lower() in stems}
    return [file for file in texts if file.parent in folders]


def settings_in(file: Path) -> dict[str, Any]:
    try:
        # This loader leaves a class called "no" or "007" as it was typed.
        settings = yaml.load(text_of(file), yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise ValueError(f"{file} cannot be read: {error}") from None
    return settings if isinstance(settings, dict) else {}


def classes_in(file: Path) -> Classes:
    if file.suffix.lower() not in (".yaml", ".yml"):
        lines = filter(None, map(str.strip, text_of(file).splitlines()))
        return Classes(file, dict(enumerate(lines)))
    settings = settings_in(file)
    names = settings.get("names") or []
    pairs = list(names.items() if isinstance(names, dict) else enumerate(names))
    if isinstance(names, str) or not all(str(id).isdecimal() for id, _ in pairs):
        raise ValueError(f"{file} must list its classes as in `names: [cat, dog]`.")
    return Classes(file, {int(id): name for id, name in pairs}, "kpt_shape" in settings)


def nearest_of(lists: list[Classes], folder: Path) -> Classes:
    """Each export in a folder may number its classes in its own way."""

    def nearness(classes: Classes) -> tuple[int, bool]:
        shared = {*classes.file.parents} & {folder, *folder.parents}
        return len(shared), classes.file.parent in shared

    best = max(lists, key=nearness, default=Classes(folder, {}))
    for other in lists:
        if nearness(other) == nearness(best) and other.names != best.names:
            raise ValueError(
                f"{best.file} and {other.file} name the classes differently. "
                f"Put the right one, alone, in {folder}."
            )
    return best


def name_classes(numbered: list[Annotation], classes: Classes, report: Report) -> None:
    ids = {int(raw.label) for annotation in numbered for raw in annotation.boxes}
    if len(ids) > 1 and 0 not in ids and max(ids) == len(classes.names) not in classes.names:
        raise ValueError(
            f"The labels count their classes from 1, but {classes.file} counts from 0. "
            "Add a name at the top of that list if it is whole, or the missing one at its end."
        )
    for annotation in numbered:
        for at, raw in enumerate(annotation.boxes):
            if name := classes.names.get(int(raw.label)):
                annotation.boxes[at] = replace(raw, label=name)
            else:
                why = f"has class {raw.label}, which has no name, so it keeps its number"
                report(annotation.file, f"{raw.place} {why}")


def annotation_in(file: Path, classes: Classes) -> Annotation:
    annotation = Annotation("YOLO", file, [f"{file.stem}.*", file.stem])
    for place, fields in lines_in(file):
        try:
            id, *values = map(number, fields)
            corners = corners_of(values[:4] if classes.has_keypoints else values)
        except ValueError:
            annotation.faults.append(f"{place} is not `class x y w h`")
            continue
        if not id.is_integer() or id < 0:
            annotation.faults.append(f"{place} starts with {id:g}, which is no class")
        elif max(corners) > LARGEST_FRACTION:
            annotation.faults.append(f"{place} is not in fractions of the photo's width and height")
        else:
            annotation.boxes.append(RawBox(place, str(int(id)), corners))
    return annotation


def lines_in(file: Path) -> Iterator[tuple[str, list[str]]]:
    for at, line in enumerate(map(str.strip, text_of(file).splitlines()), 1):
        between = r"[,;]?\s+|;" if re.search(r"[\s;]", line) else ","
        if fields := list(filter(None, re.split(between, line))):
            yield f"line {at}", fields


def corners_of(values: list[float]) -> tuple[float, ...]:
    if len(values) >= 6 and len(values) % 2 == 0:  # an outline, or a rotated box's corners
        xs, ys = values[::2], values[1::2]
        return min(xs), min(ys), max(xs), max(ys)
    x, y, w, h = values[:4] if len(values) == 5 else values  # a fifth is a score or a track
    return x - w / 2, y - h / 2, x + w / 2, y + h / 2

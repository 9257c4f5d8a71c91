"""YOLO's format: a text file for each photo, with `class x y w h` in fractions of the photo."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from .photo import Mark, Report, Sheet, number, text_of

NAME_LISTS = re.compile(r"(classes|labels)\.txt|.*\.(names|labels|ya?ml)", re.IGNORECASE)
NOT_LABELS = re.compile(r"(classes|labels|train|val|valid|test|trainval|readme.*)\.txt", re.I)


def sheets(files: list[Path], report: Report) -> Iterator[Sheet]:
    texts = [f for f in files if f.suffix.lower() == ".txt" and not NOT_LABELS.fullmatch(f.name)]
    # Other text files lie about too, so labels are told by having a photo's name, or beside one.
    stems = {file.stem.lower() for file in files if file.suffix.lower() != ".txt"}
    folders = {f.parent for f in texts if f.stem.lower() in stems or "labels" in f.parts[-3:]}
    lists = {f: names for f in files if NAME_LISTS.fullmatch(f.name) and (names := names_in(f))}
    if folders and not lists:
        report(min(folders), "no classes.txt or data.yaml names the classes, so they keep numbers")
    for file in (file for file in texts if file.parent in folders):
        nearest = max(
            lists, key=lambda other: len({*other.parents} & {*file.parents}), default=None
        )
        marks = marks_in(file, lists[nearest] if nearest else {}, report)
        yield Sheet(file, [file.name], list(marks), is_in_fractions=True)


def names_in(file: Path) -> dict[int, str]:
    if file.suffix.lower() not in (".yaml", ".yml"):
        return dict(enumerate(filter(None, map(str.strip, text_of(file).splitlines()))))
    try:
        # This loader leaves a class called "no" or "007" as it was typed.
        settings = yaml.load(text_of(file), yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise ValueError(f"{file} cannot be read: {error}") from None
    names = settings.get("names", []) if isinstance(settings, dict) else []
    pairs = names.items() if isinstance(names, dict) else enumerate(names)
    return {int(id): name for id, name in pairs} if not isinstance(names, str) else {}


def marks_in(file: Path, names: dict[int, str], report: Report) -> Iterator[Mark]:
    for at, line in enumerate(text_of(file).splitlines(), 1):
        fields = re.split(r"[,;]?\s+|;" if re.search(r"[\s;]", line.strip()) else ",", line.strip())
        if not line.strip():
            continue
        try:
            id, *values = map(number, filter(None, fields))
            corners = corners_of(values)
        except ValueError:
            report(file, f"line {at} is not `class x y w h`, and was left out")
            continue
        if not id.is_integer() or id < 0:
            report(file, f"line {at} starts with {id:g}, which is no class, and was left out")
            continue
        if names and id not in names:
            report(file, f"line {at} has class {id:g}, which has no name, so it keeps its number")
        yield Mark(f"line {at}", names.get(int(id), f"{id:g}"), corners)


def corners_of(values: list[float]) -> tuple[float, ...]:
    if len(values) >= 6 and len(values) % 2 == 0:  # an outline, from a segmentation tool
        xs, ys = values[::2], values[1::2]
        return min(xs), min(ys), max(xs), max(ys)
    x, y, w, h = values[:4] if len(values) == 5 else values  # a fifth is a score or a track
    return x - w / 2, y - h / 2, x + w / 2, y + h / 2

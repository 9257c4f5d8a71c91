"""COCO's format: one JSON file for many photos, with each box as [left, top, width, height]."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .photo import Annotation, RawBox, Report, number, text_of


def annotations(files: list[Path], report: Report) -> Iterator[Annotation]:
    for file in (file for file in files if file.suffix.lower() == ".json"):
        try:
            contents = json.loads(text_of(file))
            if isinstance(contents, dict) and {"images", "categories"} <= contents.keys():
                yield from annotations_in(file, contents, report)
        except json.JSONDecodeError as error:
            raise ValueError(f"{file} is not whole JSON ({error}). Export it again.") from None
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError(
                f"{file} is not as COCO has it, at {error}. Export it again."
            ) from None


def annotations_in(file: Path, contents: dict[str, Any], report: Report) -> list[Annotation]:
    names = {id: str(each["name"] or "") for id, each in by_id(file, contents, "categories")}
    found = {
        id: Annotation("COCO", file, [str(each["file_name"])], size_of(each))
        for id, each in by_id(file, contents, "images")
    }
    for at, each in enumerate(contents.get("annotations") or [], 1):
        annotation, id = found.get(key(each["image_id"])), key(each["category_id"])
        place = f"annotation {each.get('id', at)}"
        if not annotation:
            report(file, f"{place} belongs to no listed photo, and was left out")
            continue
        place = f"{place}, on {annotation.names[0]},"
        try:
            x, y, w, h = map(number, each.get("bbox") or [])
            degrees = rotation_of(each)
        except ValueError:
            annotation.faults.append(f"{place} has no bbox of four numbers")
            continue
        if key(each.get("iscrowd")).lower() in ("1", "true"):
            annotation.faults.append(f"{place} marks a crowd, not one object")
            continue
        if id not in names:
            report(file, f"{place} has class {id}, which has no name, so it keeps its number")
        annotation.boxes.append(RawBox(place, names.get(id, id), (x, y, x + w, y + h), degrees))
    return list(found.values())


def by_id(file: Path, contents: dict[str, Any], kind: str) -> list[tuple[str, Any]]:
    found: dict[str, Any] = {}
    for each in contents[kind]:
        if found.setdefault(key(each["id"]), each) != each:
            raise ValueError(f"{file} gives the id {each['id']} to two {kind}. Export it again.")
    return list(found.items())


def size_of(image: dict[str, Any]) -> tuple[float, ...]:
    return tuple(number(image.get(side) or 0) for side in ("width", "height"))


def rotation_of(entry: dict[str, Any]) -> float:
    """CVAT gives a rotated box as it was before the rotation, with the angle beside it."""
    attributes = entry.get("attributes")
    said = entry | attributes if isinstance(attributes, dict) else entry
    return number(said.get("rotation") or 0)


def key(id: object) -> str:
    """One file may give the same id as 1, 1.0 and "1"."""
    return str(id).removesuffix(".0")

"""COCO's format: one JSON file for many photos, with each box as [left, top, width, height]."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .photo import Mark, Report, Sheet, number, text_of


def sheets(files: list[Path], report: Report) -> Iterator[Sheet]:
    for file in (file for file in files if file.suffix.lower() == ".json"):
        try:
            contents = json.loads(text_of(file))
            if isinstance(contents, dict) and {"images", "categories"} <= contents.keys():
                yield from sheets_in(file, contents, report)
        except json.JSONDecodeError as error:
            raise ValueError(f"{file} is not whole JSON ({error}). Export it again.") from None
        except (KeyError, TypeError) as error:
            raise ValueError(
                f"{file} is not as COCO has it, at {error}. Export it again."
            ) from None


def sheets_in(file: Path, contents: dict[str, Any], report: Report) -> list[Sheet]:
    names = {key(each["id"]): str(each["name"] or "") for each in contents["categories"]}
    found = {}
    for each in contents["images"]:
        if key(each["id"]) in found:
            raise ValueError(f"{file} gives the id {each['id']} to two photos. Export it again.")
        size = tuple(number(each.get(side) or 0) for side in ("width", "height"))
        found[key(each["id"])] = Sheet(file, [each["file_name"]], size=size)
    for at, each in enumerate(contents.get("annotations") or [], 1):
        sheet, id = found.get(key(each["image_id"])), key(each["category_id"])
        place = f"annotation {each.get('id', at)}"
        try:
            x, y, w, h = map(number, each.get("bbox") or [])
        except ValueError:
            report(file, f"{place} has no bbox of four numbers, and was left out")
            continue
        if not sheet or key(each.get("iscrowd")) in ("1", "True"):
            why = "marks a crowd, not one object" if sheet else "belongs to no listed photo"
            report(file, f"{place} {why}, and was left out")
            continue
        if id not in names:
            report(file, f"{place} has class {id}, which has no name, so it keeps its number")
        place = f"{place}, on {sheet.names[0]},"
        sheet.marks.append(Mark(place, names.get(id, id), (x, y, x + w, y + h)))
    return list(found.values())


def key(id: object) -> str:
    """One file may give the same id as 1, 1.0 and "1"."""
    return str(id).removesuffix(".0")

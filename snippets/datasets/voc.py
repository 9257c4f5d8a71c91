"""PASCAL VOC's format: an XML file for each photo, with corners in pixels."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from .photo import Annotation, RawBox, number

CORNERS = ("xmin", "ymin", "xmax", "ymax")
ROTATION = "attributes/attribute[name='rotation']/value"  # as CVAT writes it
BARE_AMPERSAND = re.compile(rb"&(?!#?\w+;)")  # Make Sense leaves one as it was typed


def annotations(files: list[Path]) -> Iterator[Annotation]:
    for file in (file for file in files if file.suffix.lower() == ".xml"):
        try:
            root = ElementTree.fromstring(BARE_AMPERSAND.sub(b"&amp;", file.read_bytes().lstrip()))
            sides = (root.findtext(f"size/{side}", "").strip() for side in ("width", "height"))
            size = tuple(number(side or 0) for side in sides)
        except (ElementTree.ParseError, ValueError) as error:
            raise ValueError(
                f"{file} is not whole XML in UTF-8 ({error}). Save it again."
            ) from None
        if root.tag != "annotation":
            continue
        # The file's own name comes first, since people rename both and leave <filename> behind.
        named = root.findtext("filename", "").strip()
        names = [named] * (Path(named).stem == file.stem) + [f"{file.stem}.*", file.stem, named]
        annotation = Annotation("VOC", file, names, size)
        for at, found in enumerate(root.findall("object"), 1):
            try:
                corners = tuple(number(found.findtext(f"bndbox/{tag}")) for tag in CORNERS)
                degrees = number(found.findtext(ROTATION) or 0)
            except ValueError:
                annotation.faults.append(f"object {at} has no four corners")
                continue
            annotation.boxes.append(
                RawBox(f"object {at}", found.findtext("name", ""), corners, degrees)
            )
        yield annotation

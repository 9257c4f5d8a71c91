"""PASCAL VOC's format: an XML file for each photo, with corners in pixels."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from .photo import Mark, Report, Sheet, number

CORNERS = ("xmin", "ymin", "xmax", "ymax")


def sheets(files: list[Path], report: Report) -> Iterator[Sheet]:
    for file in (file for file in files if file.suffix.lower() == ".xml"):
        try:
            root = ElementTree.fromstring(file.read_bytes().lstrip())
        except ElementTree.ParseError as error:
            raise ValueError(
                f"{file} is not whole XML in UTF-8 ({error}). Save it again."
            ) from None
        if root.tag != "annotation":
            continue
        # The file's own name comes first, since people rename both and leave <filename> behind.
        sheet = Sheet(file, [file.name, root.findtext("filename", "").strip()])
        sheet.size = tuple(number(root.findtext(f"size/{x}") or 0) for x in ("width", "height"))
        for at, found in enumerate(root.findall("object"), 1):
            try:
                corners = tuple(number(found.findtext(f"bndbox/{tag}")) for tag in CORNERS)
                sheet.marks.append(Mark(f"object {at}", found.findtext("name", ""), corners))
            except ValueError:
                report(file, f"object {at} has no four corners, and was left out")
        yield sheet

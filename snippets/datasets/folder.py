"""Find the labels in a folder, whatever their format, and pair them with their photos."""

import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from . import coco, voc, yolo
from .photo import Photo, Report, Sheet, text_of
from .placing import Frame, is_sideways, truths_of

FORMATS = {"COCO": coco.sheets, "VOC": voc.sheets, "YOLO": yolo.sheets}
PHOTO = re.compile(r"\.(jpe?g|jfif|png|webp|bmp|tiff?|gif|avif|heic)$", re.IGNORECASE)
PART = re.compile(r"(?<![a-z])(train|val|test)(?:ing|id|idation)?(?![a-z])", re.IGNORECASE)
UPLOAD = re.compile(r"^[\da-f]{8}(-|__)")  # Label Studio puts this before a photo's name


def to_stderr(line: str) -> None:
    print(line, file=sys.stderr)


def read(folder: str | Path, report: Callable[[str], object] = to_stderr) -> list[Photo]:
    """The photos of a YOLO, PASCAL VOC or COCO export, each with its true boxes.

    `report` gets a line for each label that was mended or left out, which names its file.
    """
    top = Path(folder).expanduser()
    if not top.is_dir():
        raise ValueError(f"{top} is not a folder. If it is a zip file, unpack it first.")

    def tell(file: Path, message: str) -> None:
        report(f"{file.relative_to(top).as_posix()}: {message}")

    files = sorted(file for file in top.rglob("*") if is_shown(file.relative_to(top)))
    files = [file for file in files if file.is_file()]
    images = [file for file in files if PHOTO.search(file.name)]
    sheets = paired(sheets_in(top, files, tell), images, tell)
    frames = frames_of(sheets, tell)
    if not frames:
        raise ValueError(f"No label in {top} has a photo. Put the photos in that folder too.")
    ignores_turns = any(is_sideways(sheets[path], frame) for path, frame in frames.items())
    listed, photos = parts_listed(files), []
    for path, frame in sorted(frames.items()):
        truths = truths_of(sheets[path], path, frame, ignores_turns, tell)
        places = [path.parent.relative_to(top), sheets[path].file.parent.relative_to(top)]
        shared_file = sheets[path].file.name if sheets[path].file.suffix == ".json" else ""
        part = listed.get(key_of(path.name)) or part_named([*places, shared_file])
        photos.append(Photo(path, frame.upright, truths, part))
    report_twin_classes(photos, report)
    return photos


def is_shown(file: Path) -> bool:
    return not any(part.startswith((".", "__MACOSX")) for part in file.parts)


def sheets_in(top: Path, files: list[Path], report: Report) -> list[Sheet]:
    found = {name: each for name, read in FORMATS.items() if (each := list(read(files, report)))}
    if not found:
        raise ValueError(f"{top} holds no labels. Export them as YOLO, PASCAL VOC or COCO.")
    fullest = max(found, key=lambda name: sum(len(sheet.marks) for sheet in found[name]))
    for name in found.keys() - {fullest}:
        report(found[name][0].file, f"{name} labels were passed over for those in {fullest}")
    return found[fullest]


def key_of(name: str) -> str:
    """A photo's name without its folders, extension or case, which tools all change."""
    base = PureWindowsPath(unquote(name.strip())).name
    stem = PHOTO.sub("", re.sub(r"(?i)\.(txt|xml)$", "", base))
    return unicodedata.normalize("NFC", stem).casefold()


def paired(sheets: list[Sheet], images: list[Path], report: Report) -> dict[Path, Sheet]:
    named = defaultdict(list)
    for image in images:
        named[key_of(image.name)].append(image)
    found: dict[Path, Sheet] = {}
    for sheet in sheets:
        keys = [key_of(name) for name in sheet.names]
        keys += [UPLOAD.sub("", key) for key in keys]
        candidates = next(filter(None, map(named.get, keys)), [])
        scores = {image: likeness(image, sheet) for image in candidates}
        best = [image for image in scores if scores[image] == max(scores.values())]
        if len(best) != 1:
            why = "more than one photo could be" if best else "no photo is called"
            report(sheet.file, f"{why} {keys[0]}, so its labels were left out")
        elif found.setdefault(best[0], sheet) is not sheet:
            report(sheet.file, f"{best[0].name} is labelled twice, so these labels were left out")
    folders = {image.parent for image in found}
    for image in (image for image in images if image not in found):
        if image.parent in folders:
            report(image, "it has no labels, so it counts as holding no object")
            found[image] = Sheet(image, [])
        elif key_of(image.name) not in {key_of(other.name) for other in found}:
            report(image, "no photo in its folder has labels, so it was left out")
    return found


def likeness(image: Path, sheet: Sheet) -> tuple[int, bool, bool]:
    """Tells apart photos of one name, as in train/1.jpg and test/1.jpg, or a photo and its mask."""
    hints = [*sheet.file.parent.parts, *PureWindowsPath(sheet.names[-1]).parts]
    is_same_part = part_named([image.parent.name]) == part_named([sheet.file.name]) != ""
    return len({*image.parts} & {*hints}), is_same_part, "images" in image.parent.name.lower()


def frames_of(paths: Iterable[Path], report: Report) -> dict[Path, Frame]:
    frames = {}
    for path in paths:
        try:
            frames[path] = Frame.of(path)
        except (OSError, ValueError):
            report(path, "it cannot be opened, and was left out. Save it as a smaller JPEG")
    return frames


def part_named(places: Iterable[object]) -> str:
    names = (name for place in places for name in PART.findall(str(place))[::-1])
    return next(names, "").lower()


def parts_listed(files: list[Path]) -> dict[str, str]:
    """VOC and Darknet list each part's photos in a file such as train.txt."""
    lists = [file for file in files if file.suffix == ".txt" and PART.fullmatch(file.stem)]
    # VOC has such lists for its other tasks too.
    lists = [file for file in lists if file.parent.name == "Main"] or lists
    lines = ((line, file) for file in lists for line in text_of(file).splitlines())
    return {key_of(line): part_named([file.stem]) for line, file in lines}


def report_twin_classes(photos: list[Photo], report: Callable[[str], object]) -> None:
    spellings: dict[str, str] = {}
    for label in sorted({str(truth.label) for photo in photos for truth in photo.truths}):
        if (other := spellings.setdefault(label.casefold(), label)) != label:
            report(f"'{other}' and '{label}' count as two classes. Rename one if they are the same")

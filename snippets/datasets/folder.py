"""Read a folder of labelled photos, whatever their format, and stop where it is ambiguous."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from snippets.core import Truth

from . import coco, voc, yolo
from .names import EXTENSIONS
from .pairing import Layout, paired
from .parts import with_lists
from .photo import Annotation, Photo, Report, to_stderr
from .placing import Frame, is_sideways, truths_of

WITHOUT_BOXES = (None, "background", "skip")
FEW_EMPTY, MOST_EMPTY_SHARE = 2, 0.2
"""People add a few photos of nothing on purpose. More may be work that is not yet done."""
FORMATS_DIFFER_BY = 1.5
"""In pixels. Some formats round to whole pixels, and some count them from 1."""


def read(
    folder: str | Path,
    report: Callable[[str], object] = to_stderr,
    without_boxes: str | None = None,
) -> list[Photo]:
    """The photos of YOLO, PASCAL VOC or COCO exports, each with its true boxes.

    `report` gets a line for all that was mended or left out, which names its file.

    A photo without boxes may show nothing, or may not be labelled yet. Say which with
    `without_boxes="background"` or `"skip"`. Otherwise a photo that no label file mentions is
    left out, a few that are labelled as empty are background, and many of those are an error.
    """
    top = Path(folder).expanduser()
    if not top.is_dir():
        raise ValueError(f"{top} is not a folder. If it is a zip file, unpack it first.")
    if without_boxes not in WITHOUT_BOXES:
        raise ValueError(f"`without_boxes` must be one of {WITHOUT_BOXES}.")
    said = []

    def tell(file: Path, message: str) -> None:
        said.append(f"{file.relative_to(top).as_posix()}: {message}")
        report(said[-1])

    files = sorted(x for x in top.rglob("*") if is_shown(x.relative_to(top)) and x.is_file())
    images = [file for file in files if EXTENSIONS.search(file.name)]
    annotations = annotations_in(top, files, tell)
    layout = Layout(top, images, annotations)
    labelled = paired(annotations, layout, tell)
    if not labelled:
        raise ValueError(
            f"No label in {top} has a photo. Put the photos in that folder too, "
            "under the names that they had when they were labelled."
        )
    chosen = settle_empty(labelled, without_boxes, top, tell)
    chosen |= settle_unlabelled(images, labelled, without_boxes, tell)
    parts = {path: layout.part_of(path, next(iter(each), None)) for path, each in chosen.items()}
    photos = photos_of(chosen, with_lists(parts, files), tell)
    if not any(photo.truths for photo in photos):
        raise ValueError("\n".join([f"No box in {top} can be used.", *said[:3]]))
    report_twin_classes(photos, report)
    return photos


def is_shown(file: Path) -> bool:
    return not any(part.startswith((".", "__MACOSX")) for part in file.parts)


def annotations_in(top: Path, files: list[Path], report: Report) -> list[Annotation]:
    annotations = [
        *coco.annotations(files, report),
        *voc.annotations(files),
        *yolo.annotations(files, report),
    ]
    if not annotations:
        raise ValueError(f"{top} holds no labels. Export them as YOLO, PASCAL VOC or COCO.")
    if all(annotation.is_empty for annotation in annotations):
        raise ValueError(
            f"Every label file in {top} is empty of boxes. Some tools export only rectangles: "
            "if you drew polygons, export them as COCO. Otherwise save your work and export again."
        )
    return annotations


def settle_empty(
    labelled: dict[Path, list[Annotation]], without_boxes: str | None, top: Path, report: Report
) -> dict[Path, list[Annotation]]:
    """Some tools write an empty label for every photo that nobody has opened yet."""
    empty = {path for path, annotations in labelled.items() if all(x.is_empty for x in annotations)}
    if without_boxes is None and len(empty) > max(FEW_EMPTY, MOST_EMPTY_SHARE * len(labelled)):
        raise ValueError(
            f"{len(empty)} of the {len(labelled)} photos in {top} have no box, such as "
            f'{min(empty).name}. If they are not labelled yet, pass without_boxes="skip". '
            'If they show none of your classes, pass without_boxes="background".'
        )
    if without_boxes != "skip":
        return dict(labelled)
    report_left_out(sorted(empty), "no box", report)
    return {path: annotations for path, annotations in labelled.items() if path not in empty}


def settle_unlabelled(
    images: list[Path],
    labelled: dict[Path, list[Annotation]],
    without_boxes: str | None,
    report: Report,
) -> dict[Path, list[Annotation]]:
    """Those that count as background. One in a folder with no labelled photo never does."""
    folders = {path.parent for path in labelled}
    unlabelled = [image for image in images if image not in labelled]
    background = {x for x in unlabelled if x.parent in folders and without_boxes == "background"}
    report_left_out([x for x in unlabelled if x not in background], "no labels", report)
    return {image: [] for image in background}


def report_left_out(images: list[Path], lack: str, report: Report) -> None:
    """One line for each folder, since there may be thousands."""
    by_folder = defaultdict(list)
    for image in images:
        by_folder[image.parent].append(image)
    for first, *others in by_folder.values():
        if others:
            report(first, f"it and {len(others)} more beside it have {lack}, and were left out")
        else:
            report(first, f"it has {lack}, and was left out")


def photos_of(
    labelled: dict[Path, list[Annotation]], parts: dict[Path, str], report: Report
) -> list[Photo]:
    frames = {}
    for path in sorted(labelled):
        try:
            frames[path] = Frame.of(path)
        except (OSError, ValueError, SyntaxError) as error:
            report(path, f"it cannot be opened, and was left out ({error})")
    # Each export may come from another tool, and so each has its own habit.
    ignoring_turns = {
        annotation.file.parent
        for path, frame in frames.items()
        for annotation in labelled[path]
        if is_sideways(annotation, frame)
    }
    photos = []
    for path, frame in frames.items():
        annotations = labelled[path]
        readings = [
            truths_of(annotation, path, frame, annotation.file.parent in ignoring_turns, report)
            for annotation in annotations
        ]
        for annotation, other in zip(annotations[1:], readings[1:], strict=True):
            if not agree(readings[0], other):
                raise ValueError(
                    f"{annotations[0].file} and {annotation.file} give {path.name} different "
                    "labels. Keep one export of each photo, and move the other out of the folder."
                )
        if not annotations:
            photos.append(Photo(path, frame.upright, [], parts[path]))
        elif readings[0] or annotations[0].is_empty:
            photos.append(
                Photo(path, frame.upright, readings[0], parts[path], annotations[0].format)
            )
        else:
            report(path, "none of its boxes can be used, so it was left out")
    return photos


def agree(some: list[Truth], others: list[Truth]) -> bool:
    def is_among(truth: Truth, truths: list[Truth]) -> bool:
        boxes = (each.box for each in truths if each.label == truth.label)
        return any(np.allclose(truth.box, box, atol=FORMATS_DIFFER_BY) for box in boxes)

    return all(is_among(x, others) for x in some) and all(is_among(x, some) for x in others)


def report_twin_classes(photos: list[Photo], report: Callable[[str], object]) -> None:
    spellings: dict[str, str] = {}
    for label in sorted({str(truth.label) for photo in photos for truth in photo.truths}):
        if (other := spellings.setdefault(label.casefold(), label)) != label:
            report(f"'{other}' and '{label}' count as two classes. Rename one if they are the same")

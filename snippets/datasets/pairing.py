"""Find the photo that each annotation belongs to. Where two could be meant, stop."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from .names import keys_of_label, keys_of_photo, steps_of
from .parts import PartNames, Place
from .photo import Annotation, Report


@dataclass(frozen=True)
class Match:
    annotation: Annotation
    looseness: int
    """How many surer forms of the name were tried in vain."""


class Layout:
    """Where the photos and the labels lie. Videos number their frames alike, so names repeat."""

    def __init__(self, top: Path, images: list[Path], annotations: list[Annotation]) -> None:
        self.named = defaultdict(list)
        for image in images:
            for key in keys_of_photo(image):
                self.named[key].append(image)
        self.places: dict[Path, Place] = {x: steps_of(x.parent.relative_to(top)) for x in images}
        for annotation in annotations:
            # A file for many photos is like a folder of them: annotations/val.json.
            file = annotation.file
            home = file.with_suffix("") if annotation.format == "COCO" else file.parent
            self.places[file] = steps_of(home.relative_to(top))
        self.keys = {annotation: keys_of_label(annotation.names) for annotation in annotations}
        asked = {key for keys in self.keys.values() for key in keys}
        photo_places = {self.places[image] for key in asked for image in self.named[key]}
        self.photo_folders = {name for place in photo_places for name in place}
        self.photo_parts = PartNames(photo_places)
        self.label_parts = PartNames({self.places[annotation.file] for annotation in annotations})

    def part_of(self, image: Path, annotation: Annotation | None) -> str:
        own = self.photo_parts.part_of(self.places[image])
        return own or (self.label_parts.part_of(self.places[annotation.file]) if annotation else "")

    def photos_for(self, annotation: Annotation) -> tuple[list[Path], int]:
        """The photos that the annotation could mean, and how loosely their name had to be taken."""
        place = self.places[annotation.file]
        part = self.label_parts.part_of(place)
        # Labels under day1/ are for photos under day1/, if there is such a folder of photos.
        folders = {*place, *steps_of(annotation.names[0])[:-1]} & self.photo_folders
        folders -= self.label_parts.parts.keys() if part else set()
        for looseness, key in enumerate(self.keys[annotation]):
            found = [
                image
                for image in self.named[key]
                if folders <= {*self.places[image]}
                and (not part or self.part_of(image, annotation) == part)
            ]
            if found:
                # A mask or a preview may have its photo's name.
                beside = [image for image in found if image.parent == annotation.file.parent]
                proper = [x for x in found if any("images" in name for name in self.places[x])]
                return beside or proper or found, looseness
        return [], 0


def paired(
    annotations: list[Annotation], layout: Layout, report: Report
) -> dict[Path, list[Annotation]]:
    """Each labelled photo's annotations. It has several if it was exported more than once."""
    matches = defaultdict(list)
    for annotation in annotations:
        images, looseness = layout.photos_for(annotation)
        if len(images) > 1:
            raise ValueError(
                f"The labels in {annotation.file} could be for {images[0]} or for {images[1]}. "
                "Put each export in one folder with its own photos, and give those different names."
            )
        if images:
            matches[images[0]].append(Match(annotation, looseness))
    found = {}
    for image, claims in matches.items():
        # An annotation whose own photo is gone must not take that of another with a similar name.
        claims.sort(key=lambda claim: -claim.looseness)
        surest = {claim.annotation.format: claim.looseness for claim in claims}
        found[image] = [x.annotation for x in claims if x.looseness == surest[x.annotation.format]]
    used = {annotation for each in found.values() for annotation in each}
    for annotation in (annotation for annotation in annotations if annotation not in used):
        name = annotation.names[0].removesuffix(".*")
        report(annotation.file, f"no photo is called {name}, so its labels were left out")
    return found

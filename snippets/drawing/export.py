"""Turn a figure into a file, and into the few numbers by which tests tell that it changed."""

import io
import zlib

import matplotlib
import numpy as np
from matplotlib.collections import Collection
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from PIL import Image

from snippets.drawing.style import WIDTH
from snippets.record.format import Entry

PHOTO_BYTES = 60_000
PHOTO_WIDTH = 2 * WIDTH
SUMMARY_LENGTH = 6


def export(figure: Figure) -> tuple[str, bytes]:
    """The file's suffix and contents: WebP if the figure holds pixels, and otherwise SVG."""
    file = io.BytesIO()
    if not figure.findobj(AxesImage):
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "guide"}):
            unstamped = dict.fromkeys(["Date", "Creator", "Format", "Type"])
            figure.savefig(file, format="svg", metadata=unstamped, transparent=True)
        return ".svg", file.getvalue()
    figure.savefig(file, format="png", dpi=PHOTO_WIDTH / figure.get_figwidth(), facecolor="white")
    pixels = Image.open(file).convert("RGB")
    for quality in range(85, 0, -10):
        file = io.BytesIO()
        pixels.save(file, "webp", quality=quality)
        if file.tell() <= PHOTO_BYTES:
            break
    return ".webp", file.getvalue()


def fingerprint(figure: Figure) -> Entry:
    """What the figure says and where its marks lie. Pixels differ between machines; these don't."""
    words = [text.get_text() for axes in figure.axes for text in (*axes.texts, axes.title)]
    marks, images = [], []
    for axes in figure.axes:
        for artist in (*axes.lines, *axes.patches, *axes.collections, *axes.images):
            if isinstance(artist, Line2D):
                marks.append(np.ravel(artist.get_xydata()))
            elif isinstance(artist, Patch):
                outline = artist.get_patch_transform().transform(artist.get_path().vertices)
                marks.append(np.append(outline, artist.get_facecolor()))
            elif isinstance(artist, Collection):
                marks.append(np.ravel(artist.get_offsets()))
            elif isinstance(artist, AxesImage):
                image = np.asarray(artist.get_array(), dtype=float)
                images.append(np.ravel(image / max(np.abs(image).max(), 1e-9)))
    return {
        "words": f"{zlib.crc32('|'.join(words).encode()):08x}",
        "marks": summary(marks),
        "pixels": summary(images),
    }


def summary(arrays: list[np.ndarray]) -> list[float]:
    if not arrays:
        return []
    numbers = np.nan_to_num(np.concatenate(arrays), posinf=0, neginf=0)
    parts = np.array_split(numbers, min(SUMMARY_LENGTH, len(numbers)))
    return [round(float(part.mean()), 3) for part in parts]

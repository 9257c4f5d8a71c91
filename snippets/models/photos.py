"""Photos as uint8 arrays of shape (height, width, 3), in RGB order.

The three examples ship with scikit-image:

- chelsea, a cat: Stefan van der Walt, CC0
- coffee: Rachel Michetti, CC0
- astronaut: NASA, public domain
"""

from pathlib import Path
from unittest.mock import patch

import numpy as np
import skimage.data
from PIL import Image, ImageFile, ImageOps, UnidentifiedImageError

PHOTOS = ("chelsea", "coffee", "astronaut")
FULL_SIZE_PIXELS, MOST_PIXELS = 64_000_000, 256_000_000


def photo(name: str) -> np.ndarray:
    """One of the example photos, at its own size."""
    if name not in PHOTOS:
        raise ValueError(f"No photo is called {name!r}. Choose from {PHOTOS}.")
    return getattr(skimage.data, name)()


def read_photo(path: str | Path) -> np.ndarray:
    """Your own JPEG or PNG, turned upright, with white behind transparent parts.

    A photo of over 64 megapixels comes back at half its width and height.
    """
    with open_photo(path) as file:
        is_huge = file.width * file.height > FULL_SIZE_PIXELS
        # A JPEG can be decoded at half size, in a quarter of the memory.
        is_halved = is_huge and file.draft(None, (file.width // 2, file.height // 2))
        image = ImageOps.exif_transpose(file)
    if image.mode == "I;16":
        # Pillow would clip 16-bit grey at 255, and nearly all of it would be white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if is_huge and not is_halved:
        image = image.reduce(2)
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    return np.array(image)


def open_photo(path: str | Path) -> ImageFile.ImageFile:
    """The file, not yet decoded. Pillow's own limit on size would refuse a phone's largest."""
    try:
        with patch.object(Image, "MAX_IMAGE_PIXELS", None):
            file = Image.open(Path(path).expanduser())
    except UnidentifiedImageError as error:
        advice = "Save it as JPEG or PNG first, as an iPhone's HEIC file must be."
        raise OSError(f"{path} is not a picture that can be read. {advice}") from error
    if file.width * file.height > MOST_PIXELS:
        file.close()
        raise ValueError(
            f"{path} is {file.width}×{file.height}, which is over {MOST_PIXELS // 10**6} "
            "megapixels. Save a smaller copy, or take a screenshot of it, and use that."
        )
    return file


def resize(rgb: np.ndarray, short_side: int) -> np.ndarray:
    """The whole photo, scaled so that its shorter side has this many pixels."""
    height, width = rgb.shape[:2]
    scale = short_side / min(height, width)
    size = (round(width * scale), round(height * scale))
    return np.array(Image.fromarray(rgb).resize(size, Image.Resampling.BICUBIC))


def square(rgb: np.ndarray, side: int) -> np.ndarray:
    """The largest square in the middle of the photo, scaled to side × side."""
    return np.array(ImageOps.fit(Image.fromarray(rgb), (side, side)))

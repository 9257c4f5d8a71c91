"""A square photo with nothing on it, for an explorer to draw over."""

import numpy as np
from matplotlib.figure import Figure

from snippets.drawing.style import WIDTH, canvas, picture


def plain_photo(rgb: np.ndarray) -> Figure:
    figure, axes = canvas(WIDTH)
    picture(axes, rgb, (0, 0, WIDTH, WIDTH))
    return figure

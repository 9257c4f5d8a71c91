"""Each question's givens and right answer, and each wrong answer made by its slip."""

import numpy as np

from snippets import core
from snippets.record import Page, Step, Values, n

from .examples import STRIDE, WINDOW, encoded, positions
from .listings import crop, empty, loss, photo

page = Page()


@page.question("localization-empty-loss")
def empty_loss(guess: tuple[float, ...] = (0.4, 0.5, 0.5, 0.2, 0.4, 0.1, 0.7, 0.2)) -> Values:
    right = Step((n(empty[0]) - guess[0]) ** 2)
    assert np.isclose(right.value, loss(empty, np.array(guess)))
    return {
        "guess": guess,
        "right": right,
        "everything": np.square(guess).sum(),
        "unsquared": abs(empty[0] - guess[0]),
        "as_object": (1 - guess[0]) ** 2,
    }


@page.question("convolutional-window-output")
def window_output(
    size: int = 28, window: int = WINDOW, stride: int = STRIDE, classes: int = crop.shape[-1]
) -> Values:
    def shape(side: int) -> tuple[int, int, int]:
        return side, side, classes

    across = positions(size, window, stride)
    return {
        "trained": (window, window, photo.shape[-1]),
        "one": shape(1),
        "stride": stride,
        "larger": (size, size),
        "across": across,
        "right": shape(across.value),
        "every_pixel": shape(core.conv_output_size(size, window)),
        "tiles": shape(size // window),
        "one_short": shape((size - window) // stride),
    }


@page.question("yolov1-output-shape")
def output_shape(side: int = 5, boxes: int = 3, classes: int = 10) -> Values:
    depth = Step(5 * n(boxes) + classes)
    return {
        "grid": (side, side),
        "boxes": boxes,
        "classes": classes,
        "depth": depth,
        "right": (side, side, depth),
        "per_box": (side, side, core.output_values(1, boxes, classes)),
        "no_confidence": (side, side, 4 * boxes + classes),
    }


@page.question("yolov1-centre-in-cell")
def centre_in_cell(
    box: tuple[int, int, int, int] = (100, 40, 220, 120), size: int = 400, side: int = 4
) -> Values:
    working, cell = encoded(box, size, side), Step(n(size) / side)
    centre = working["middle"]["x"]
    return {
        "image": (size, size),
        "grid": (side, side),
        "top_left": working["top_left"],
        "bottom_right": working["bottom_right"],
        "cell": cell,
        "centre": centre,
        "right": working["x"],
        "whole_image": centre.value / size,
        "with_column": centre.value / cell.value,
        "corner": box[0] / cell.value % 1,
    }

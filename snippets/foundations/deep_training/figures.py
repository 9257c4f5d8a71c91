"""Figures for the page on training deep networks."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from snippets.drawing.style import GREY, SMALL, WIDTH, canvas, chart, label, picture
from snippets.record import Page

from . import listings

page = Page()


def gradient_profiles(profiles: dict[str, list[float]]) -> Figure:
    """Each gradient's size on its way back, in powers of ten, named at the end of its line."""
    figure, axes = chart(220)
    for name, sizes in profiles.items():
        powers = np.log10(sizes)
        (line,) = axes.plot(powers)
        at = (len(sizes) - 0.5, powers[-1])
        label(axes, at, name, line.get_color(), ha="left", size=SMALL)
    ticks = range(-12, 7, 6)
    axes.set_yticks(ticks, [f"1e{power:+03}" if power else "1" for power in ticks])
    axes.set(xlabel="layers back from the output", ylabel="gradient size")
    axes.set(xticks=range(0, len(sizes), 5), xlim=(0, len(sizes) - 1))
    return figure


def variations(photo: np.ndarray, copies: np.ndarray) -> Figure:
    gap = 4
    width = (WIDTH - gap) / 2
    height = width * photo.shape[0] / photo.shape[1]
    figure, axes = canvas(2 * height + gap)
    for index, image in enumerate([photo, *copies]):
        x, y = index % 2 * (width + gap), index // 2 * (height + gap)
        picture(axes, image.clip(0, 1), (x, y, x + width, y + height))
    return figure


def overfitting(training: Sequence[float], validation: Sequence[float]) -> Figure:
    figure, axes = chart(190)
    epochs = np.arange(1, len(training) + 1)
    axes.plot(epochs, training, label="training")
    axes.plot(epochs, validation, "--", label="validation")
    axes.axvline(epochs[np.argmin(validation)], color=GREY, ls=":", label="best epoch")
    axes.set(xlabel="epoch", ylabel="loss")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    figure.legend(loc="outside upper center", ncols=3, columnspacing=1)
    return figure


page["profiles"] = gradient_profiles(
    {
        "ReLU, large": listings.exploding,
        "ReLU, He": listings.he,
        "ReLU, Xavier": listings.xavier,
        "sigmoid": listings.vanishing,
    }
)
page["variations"] = variations(listings.photo, np.asarray(listings.copies))
page["overfitting"] = overfitting(listings.history["loss"], listings.history["val_loss"])
page.varies("overfitting")

"""What the page says of the coffee photo, and each of its exercises tried."""

from pathlib import Path

import numpy as np

from snippets.core import scale_to_unit
from snippets.models.hub import download
from snippets.models.photos import MOST_PIXELS
from snippets.models.resnet import MODEL
from snippets.record import Claim, Code, Page, Values, percent, rounded, scaled

from . import listings
from .listings import best, chances, classify, depths, heat, heatmap, maps, names, rgb, weights

page = Page()

COFFEE, SPOON = (0.48, 0.35), (0.6, 0.7)


def peak(cells: np.ndarray) -> tuple[float, float]:
    """The middle of the hottest cell, as fractions of the photo's width and height."""
    row, column = divmod(int(cells.argmax()), cells.shape[1])
    return (column + 0.5) / cells.shape[1], (row + 0.5) / cells.shape[0]


def lands_on(place: tuple[float, float], cells: np.ndarray, within: float = 0.12) -> bool:
    return np.allclose(peak(cells), place, atol=within)


@page.example
def model_and_photo() -> Values:
    return {
        "megabytes": scaled(Path(download(MODEL, "model.safetensors")).stat().st_size, "MB"),
        "short_side": min(rgb.shape[:2]),
        "class_count": len(names),
        "megapixels": MOST_PIXELS // 10**6,
        "chance": rounded(chances[best[0]], 2),
        "sure": Claim(chances[best[0]] > 0.95),
    }


@page.example
def feature_maps() -> Values:
    shares = [np.mean(maps[depth] == 0) for depth in depths]
    return {
        "depth_count": len(depths),
        "filter_count": len(listings.chosen),
        "zeros": {"first": percent(shares[0]), "last": percent(shares[-1])},
        "zeros.rise": Claim(shares == sorted(shares)),
    }


@page.example
def heatmaps() -> Values:
    moves = lands_on(COFFEE, heat) and lands_on(SPOON, heatmap(names.index(listings.other)))
    return {"cells": heat.shape, "light_moves": Claim(moves)}


@page.example
def covering() -> Values:
    hot, cold = (classify(image)[best[0]] for image in listings.covered.values())
    return {
        "share": percent(listings.share),
        "covered": {"hot": rounded(hot, 2), "cold": rounded(cold, 2)},
        "relied_on": Claim(hot < chances[best[0]] / 2 and abs(cold - chances[best[0]]) < 0.02),
    }


@page.example
def absent_class(name: str = "wooden spoon") -> Values:
    return {"on_the_table": Claim(peak(heatmap(names.index(name)))[0] < 0.2)}


@page.example
def earlier_layer(depth: str = "stage3_relu") -> Values:
    earlier = heatmap(best[0], depth)
    return {"earlier": earlier.shape, "strays": Claim(not lands_on(peak(heat), earlier, 0.25))}


@page.example
def dead_filter() -> Values:
    dead = int(np.flatnonzero(np.abs(weights).max(axis=(0, 1, 2)) < 1e-9)[0])
    assert np.ptp(maps[depths[0]][:, :, dead]) == 0
    assert np.ptp(scale_to_unit(weights[:, :, :, dead])) == 1
    return {"dead": dead}


@page.example
def upside_down() -> Values:
    flipped = classify(np.flipud(rgb))
    return {
        "upside_down.name": Code(names[flipped.argmax()]),
        "upside_down.chance": rounded(flipped.max(), 2),
        "upside_down.less_sure": Claim(
            flipped.argmax() == best[0] and flipped.max() < chances.max()
        ),
    }

"""The cats-and-dogs model counted by hand, and what the trained network's maps show."""

import numpy as np
from keras.layers import Conv2D, Dense, MaxPooling2D

from snippets import explorers
from snippets.core import scale_to_unit
from snippets.live.photo import SIDE, activations, maps_view
from snippets.models.photos import PHOTOS, photo, square
from snippets.record import Claim, Code, Page, Step, Values, floor, percent, total
from snippets.record.common import conv_step, dense_step, raised_by, side_step

from . import listings
from .listings import depths, model, on_cat, on_coffee, pixels, resnet, viewer

page = Page()

CONVS, POOLS, DENSES = (
    [layer for layer in model.layers if isinstance(layer, kind)]
    for kind in (Conv2D, MaxPooling2D, Dense)
)
KERNEL, POOL = CONVS[0].kernel_size[0], POOLS[0].pool_size[0]
BY_DEPTH = {depth: on_cat[depth][0] for depth in depths}
FIRST, DEEPEST = BY_DEPTH["stem"], BY_DEPTH["stage4"]


def block(size: int, channels: int, filters: int, kernel: int, pool: int) -> dict[str, Step]:
    """The working for a convolution and the pooling after it."""
    side = side_step(size, kernel)
    params = conv_step(kernel, channels, filters)
    return {"side": side, "halved": Step(floor(side / pool)), "params": params}


def blanks(maps: np.ndarray) -> np.ndarray:
    return maps.max(axis=(0, 1)) == 0


@page.example
def layout() -> Values:
    return {
        "image": model.inputs[0].shape,
        "kernel": (KERNEL, KERNEL),
        "pool": (POOL, POOL),
        "halves": Claim(POOL == 2),
        "conv_count": len(CONVS),
        "dense_count": len(DENSES),
        "filters": [conv.filters for conv in CONVS],
        "sides": [conv.output.shape[1] for conv in CONVS],
    }


@page.example
def counted() -> Values:
    blocks = [block(c.input.shape[1], c.input.shape[-1], c.filters, KERNEL, POOL) for c in CONVS]
    assert [each["halved"].value for each in blocks] == [pool.output.shape[1] for pool in POOLS]
    side = blocks[-1]["halved"]
    flat = Step(side * side * CONVS[-1].filters)
    hidden, output = dense_step(flat, DENSES[0].units), dense_step(*DENSES[1].kernel.shape)
    everything = Step(total([*(each["params"] for each in blocks), hidden, output]))
    assert everything.value == model.count_params()
    return {
        **{f"block{number}": each for number, each in enumerate(blocks, start=1)},
        "flat": flat,
        "hidden": hidden,
        "output": output,
        "total": everything,
        "dense_share": percent(hidden.value / everything.value),
        "total.solve": explorers.model(
            CONVS[0].input.shape[1:], explorers.layer_rows(model.layers)
        ),
    }


@page.example
def recipe() -> Values:
    assert viewer.layers[1] is model.layers[0]
    unit, byte = scale_to_unit(pixels), np.iinfo(pixels.dtype)
    return {
        "tapped": len(listings.tapped),
        "taps_every_map": Claim(set(listings.tapped) == {*CONVS, *POOLS}),
        "unit": {"low": unit.min(), "high": unit.max()},
        "byte": {"low": byte.min, "high": byte.max},
    }


@page.example
def with_depth() -> Values:
    shares = [np.mean(maps == 0) for maps in BY_DEPTH.values()]
    *earlier, last = (blanks(maps).mean() for maps in BY_DEPTH.values())
    return {
        "stage_count": len(depths) - 1,
        "zeros": {"first": percent(shares[0]), "last": percent(shares[-1])},
        "zeros.rise": Claim(shares == sorted(shares)),
        "deepest": DEEPEST.shape[:2],
        "blank.first": blanks(FIRST).sum(),
        "blank.first_of": FIRST.shape[-1],
        "blank.deepest": blanks(DEEPEST).sum(),
        "blank.mostly_last": Claim(last > 2 * max(earlier)),
    }


@page.example
def slips() -> Values:
    """Each is made for real."""
    assert raised_by(lambda: model.input) == raised_by(lambda: model.output)
    return {
        "never_called": Code(raised_by(lambda: model.input)),
        "no_batch": Code(raised_by(lambda: viewer(pixels / 255))),
        "always_rgb": conv_step(KERNEL, pixels.shape[-1], CONVS[1].filters),
        "second_reads": CONVS[1].input.shape[-1],
    }


@page.example
def blank_or_dead() -> Values:
    weights = resnet.get_layer("stem_conv").get_weights()[0]
    dead = np.abs(weights).max(axis=(0, 1, 2)) < 1e-6
    assert blanks(FIRST)[dead].all() and blanks(on_coffee["stem"][0])[dead].all()
    return {
        "woken": listings.woken.sum(),
        "dead": dead.sum(),
        "mostly_dead": Claim(dead.sum() > blanks(FIRST).sum() / 2),
    }


@page.example
def live_photo(name: str = "chelsea", channel: int = 2) -> Values:
    def is_sparsest_last(name: str) -> bool:
        depths = activations(resnet, square(photo(name), SIDE))
        *earlier, last = (np.mean(maps == 0) for maps in depths)
        return last > max(earlier)

    sparsest_last = Claim(all(map(is_sparsest_last, PHOTOS)))
    return maps_view(resnet, name, channel) | {"sparsest_last": sparsest_last}

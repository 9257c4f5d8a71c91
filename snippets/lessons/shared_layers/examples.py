"""The worked examples, each held against the model that the listings built."""

import numpy as np
from keras import Input, Model
from keras.layers import Conv2D, Dense, Flatten, MaxPooling2D, concatenate

from snippets import explorers
from snippets.record import Claim, Code, Page, Step, Values, floor, n, percent, total
from snippets.record.common import conv_step, dense_step, raised_by, side_step

from . import listings
from .listings import hidden, image, model, output, pool1, pool2

page = Page()

_, SIZE, _, CHANNELS = image.shape
FIRST, SECOND = (layer for layer in model.layers if isinstance(layer, Conv2D))
POOL = next(layer for layer in model.layers if isinstance(layer, MaxPooling2D)).pool_size[0]


def branch(size: int, channels: int, kernel: int, filters: int, pool: int = POOL) -> Values:
    """The working for a convolution, a max pooling and a Flatten."""
    side = side_step(size, kernel)
    halved = Step(floor(side / pool))
    area = n(halved, r"\text{height}") * n(halved, r"\text{width}")
    return {
        "filters": filters,
        "kernel": (kernel, kernel),
        "side": side,
        "conv": (side, side, filters),
        "halved": halved,
        "pooled": (halved, halved, filters),
        "length": Step(area * n(filters, r"\text{channels}")),
        "params": conv_step(kernel, channels, filters),
    }


def counted(size: int = SIZE, first_kernel: int = FIRST.kernel_size[0]) -> Values:
    """The working for the whole model, which Keras builds again to confirm it."""
    convs = [Conv2D(FIRST.filters, first_kernel), Conv2D(SECOND.filters, SECOND.kernel_size)]
    first, second = (branch(size, CHANNELS, conv.kernel_size[0], conv.filters) for conv in convs)
    merged = Step(first["length"] + second["length"])
    wide = dense_step(merged, hidden.shape[1])
    last = dense_step(hidden.shape[1], output.shape[1])
    everything = Step(total([first["params"], second["params"], wide, last]))

    source = Input(shape=(size, size, CHANNELS))
    joined = concatenate([Flatten()(MaxPooling2D(POOL)(conv(source))) for conv in convs])
    rebuilt = Model(source, Dense(output.shape[1])(Dense(hidden.shape[1])(joined)))
    assert (merged.value, everything.value) == (joined.shape[1], rebuilt.count_params())
    return {
        "first": first,
        "second": second,
        "merged": merged,
        "hidden": {"units": hidden.shape[1], "params": wide},
        "output": {"params": last},
        "total": everything,
    }


@page.example
def two_branches() -> Values:
    working = counted()
    assert working["total"].value == model.count_params()
    share = working["hidden"]["params"].value / working["total"].value
    return {
        **working,
        "image": image.shape,
        "channels": CHANNELS,
        "grey": Claim(CHANNELS == 1),
        "pool": (POOL, POOL),
        "slide_pool": Code(f"pool_size={(POOL, POOL)}"),
        "halves": Claim(POOL == 2),
        "row_dropped": Claim(working["first"]["side"].value % POOL == 1),
        "right_is_larger": Claim(SECOND.kernel_size > FIRST.kernel_size),
        "dense_share": percent(share, 1),
        "dense_holds_most": Claim(share > 0.5),
    }


@page.example
def explorer() -> Values:
    branches = (
        [*explorers.layer_rows([conv]), explorers.pool(POOL), explorers.FLATTEN]
        for conv in (FIRST, SECOND)
    )
    tail = [explorers.dense(each.shape[1]) for each in (hidden, output)]
    return {
        "model-explorer": explorers.opening(explorers.model(image.shape[1:], *branches, tail=tail))
    }


@page.example
def predict_then_try(size: int = 2 * SIZE, kernel: int = 16) -> Values:
    larger, wider = counted(size=size)["total"].value, counted(first_kernel=kernel)["total"].value
    return {
        "try.size": size,
        "try.size_total": larger,
        "try.kernel": kernel,
        "try.kernel_total": wider,
        "try.shrinks": Claim(wider < model.count_params()),
    }


@page.example
def slips() -> Values:
    """Each is made for real."""
    return {
        "chained": Conv2D(SECOND.filters, SECOND.kernel_size)(pool1).shape,
        "unflattened": Code(raised_by(lambda: concatenate([pool1, pool2]))),
        "weights_only": sum(w.numpy().size for w in model.weights if w.name != "bias"),
    }


@page.example
def shared_weights() -> Values:
    shared, width, units = listings.shared, listings.left.shape[1], listings.reader.units
    reader = dense_step(width, units)
    scorer = dense_step(units * len(shared.inputs), 1)
    assert shared.count_params() == reader.value + scorer.value
    assert shared.predict([np.ones((2, width))] * 2, verbose=0).shape == (2, 1)
    return {
        "twins.width": width,
        "twins.units": units,
        "twins.reader": reader,
        "twins.scorer": scorer,
        "twins.shared": Step(reader + scorer),
        "twins.separate": Step(reader + reader + scorer),
    }

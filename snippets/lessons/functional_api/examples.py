"""The worked examples, each held against the model that the listings built."""

import warnings

from keras import Input
from keras.layers import Conv2D, Dense, add, concatenate

from snippets import explorers
from snippets.record import Claim, Code, Page, Step, Values, n, total
from snippets.record.common import conv_step, dense_step, raised_by, side_step

from . import listings
from .listings import block, inception, layer, maps, model, residual, samples, stack

page = Page()

FIRST, SECOND, LAST = DENSES = model.layers[1:]
FEATURES = model.input.shape[1]


@page.example
def houses() -> Values:
    count, features = samples.shape
    return {
        "example.houses": count,
        "example.features": features,
        "example.vector": Code(str((features,))),
        "example.batch": Code(str(samples.shape)),
        "example.open": Code(str(Input(shape=(features,)).shape)),
    }


@page.example
def small_layer() -> Values:
    inputs, units = layer.kernel.shape
    params = dense_step(inputs, units)
    assert params.value == layer.count_params()
    return {"small": {"inputs": inputs, "units": units, "params": params}}


@page.example
def classifier() -> Values:
    counts = [dense_step(*dense.kernel.shape) for dense in DENSES]
    everything = Step(total(counts))
    assert everything.value == model.count_params() == stack.count_params()
    assert FIRST.units == SECOND.units
    return {
        "features": FEATURES,
        "hidden": FIRST.units,
        "hidden_layers": len(DENSES) - 1,
        "dense_layers": len(DENSES),
        "classes": LAST.units,
        "params": dict(zip(("first", "second", "last"), counts, strict=True)),
        "second_reads_fewer": Claim(FIRST.units < FEATURES),
        "total": everything,
        "classifier.solve": explorers.model([FEATURES], explorers.layer_rows(DENSES)),
    }


@page.example
def two_joins() -> Values:
    u, v = listings.u, listings.v
    added, concatenated = (join([u, v]).numpy()[0] for join in (add, concatenate))
    return {"joined": {"u": u[0], "v": v[0], "added": added, "concatenated": concatenated}}


@page.example
def dense_residual_block() -> Values:
    start, inner = listings.start, listings.inner
    width, units = start.shape[1], inner.shape[1]
    first, second = dense_step(width, units), dense_step(units, width)
    everything = Step(first + second)
    assert (everything.value, block.output.shape) == (block.count_params(), start.shape)
    return {
        "skip.width": width,
        "skip.units": units,
        "skip.first": first,
        "skip.second": second,
        "skip.total": everything,
        "skip.error": Code(raised_by(lambda: add([start, inner]))),
        "skip.solve": explorers.model(
            [width], [], map(explorers.dense, (units, width)), join="add"
        ),
    }


@page.example
def slips() -> Values:
    """Each is made for real."""
    with warnings.catch_warnings(action="error", category=UserWarning):
        old_style = raised_by(lambda: Dense(FIRST.units, input_shape=(FEATURES,)))
    shape = listings.batch.shape
    return {
        "old_style": Code(old_style),
        "uncalled": Code(raised_by(lambda: Dense(SECOND.units)(Dense(FIRST.units)))),
        "batch_in_shape": {
            "samples": shape[0],
            "features": shape[1],
            "written": Code(f"shape={shape}"),
            "result": Code(str(Dense(FIRST.units)(Input(shape=shape)).shape)),
            "meant": Code(str(FIRST.output.shape)),
        },
        "weights_only": sum(dense.get_weights()[0].size for dense in DENSES),
    }


@page.example
def image_blocks() -> Values:
    channels = Step(total(branch.shape[-1] for branch in listings.branches))
    assert channels.value == inception.output.shape[-1]
    assert residual.output.shape == maps.shape
    return {
        "branch_count": len(listings.branches),
        "channels": channels,
        "bottleneck": min(each.kernel_size for each in inception.layers if type(each) is Conv2D),
        "unequal.input": maps.shape,
        "unequal.other": inception.output.shape,
        "unequal.error": Code(raised_by(lambda: add([maps, inception.output]))),
    }


@page.example
def block_that_changes_shape() -> Values:
    before, after = listings.before, listings.after
    first, second, shortcut = convolutions = [
        tensor._keras_history.operation
        for tensor in (listings.conv1, listings.conv2, listings.shortcut)
    ]
    counts = [conv_step(each.kernel_size[0], *each.kernel.shape[2:]) for each in convolutions]
    everything, stride = Step(total(counts)), first.strides[0]
    halved = Step(n(before.shape[1]) / stride)
    skipped = side_step(before.shape[1], shortcut.kernel_size[0], stride)
    assert everything.value == listings.shrinking.count_params()
    assert halved.value == skipped.value == after.shape[1]
    return {
        "reshaping": {
            "before": before.shape,
            "after": after.shape,
            "stride": stride,
            "filters": first.filters,
            "kernel": second.kernel_size,
            "point": shortcut.kernel_size,
            "error": Code(raised_by(lambda: add([listings.conv2, before]))),
            "halved": halved,
            "skipped": skipped,
            **dict(zip(("first", "second", "shortcut"), counts, strict=True)),
            "total": everything,
            "is_cheap": Claim(counts[-1].value < everything.value / 10),
        }
    }

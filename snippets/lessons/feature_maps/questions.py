"""Each question's givens and right answer, and each wrong answer made by its slip."""

from keras import Input, Sequential
from keras.layers import Conv2D, Dense, Flatten, MaxPooling2D

from snippets import explorers
from snippets.record import Blank, Page, Step, Values
from snippets.record.common import conv_step, dense_step, side_step

from .examples import block

page = Page()

RGB = 3


@page.question("second-conv-maps")
def second_conv_maps(
    size: int = 100, early: int = 16, late: int = 24, kernel: int = 3, pool: int = 2
) -> Values:
    first = block(size, RGB, early, kernel, pool)
    after = side_step(first["halved"], kernel)
    return {
        "image": (size, size, RGB),
        "early": early,
        "late": late,
        "kernel": (kernel, kernel),
        "pool": (pool, pool),
        "before": first["side"],
        "halved": first["halved"],
        "after": after,
        "right": (after, after, late),
        "no_pooling": (side_step(first["side"], kernel),) * 2 + (late,),
        "same_padding": (size // pool,) * 2 + (late,),
        "multiplied": (after, after, early * late),
        "solve": explorers.model(
            (size, size, RGB),
            [explorers.conv(early, kernel), explorers.pool(pool), explorers.conv(late, kernel)],
        ),
    }


@page.question("inner-conv-params")
def inner_conv_params(
    size: int = 20, channels: int = 16, filters: int = 48, kernel: int = 3
) -> Values:
    return {
        "maps": (size, size, channels),
        "filters": filters,
        "kernel": (kernel, kernel),
        "right": conv_step(kernel, channels, filters),
        "rgb": conv_step(kernel, RGB, filters),
        "no_biases": kernel**2 * channels * filters,
        "solve": explorers.model((size, size, channels), [explorers.conv(filters, kernel)]),
    }


@page.question("cats-dogs-code")
def fill_in_the_model() -> Values:
    return {
        "channels": Blank("150, «3»)", grey="1"),
        "kernel": Blank("filters, «3»,"),
        "pooling": Blank("add(«MaxPooling2D»("),
        "flatten": Blank("add(«Flatten»("),
        "squash": Blank('activation=«"sigmoid"»', softmax='"softmax"'),
    }


@page.question("activation-model-code")
def fill_in_the_viewer() -> Values:
    return {
        "layers": Blank("model.«layers»["),
        "inputs": Blank("model.«inputs[0]»", singular="input"),
        "output": Blank("layer.«output» for", weights="weights"),
        "scale": Blank("pixels / «255»"),
        "runner": Blank("«viewer».predict", original="model"),
    }


@page.question("maps-to-dense")
def maps_to_dense(
    size: int = 28, early: int = 8, late: int = 12, kernel: int = 3, pool: int = 2, units: int = 10
) -> Values:
    first = block(size, RGB, early, kernel, pool)
    second = block(first["halved"].value, early, late, kernel, pool)
    flat = Step(second["halved"] * second["halved"] * late)
    right = dense_step(flat, units)

    blocks = [[Conv2D(filters, kernel), MaxPooling2D(pool)] for filters in (early, late)]
    built = Sequential([Input((size, size, RGB)), *blocks[0], *blocks[1], Flatten(), Dense(units)])
    assert right.value == built.layers[-1].count_params()

    def reading(side: int, maps: int = late) -> int:
        return dense_step(side * side * maps, units).value

    return {
        "image": (size, size, RGB),
        "early": early,
        "late": late,
        "kernel": (kernel, kernel),
        "pool": (pool, pool),
        "units": units,
        "first": {"side": first["side"], "halved": first["halved"]},
        "second": {"side": second["side"], "halved": second["halved"]},
        "flat": flat,
        "right": right,
        "rounded_up": reading(-(-second["side"].value // pool)),
        "same_padding": reading(size // pool // pool),
        "one_map": reading(second["halved"].value, maps=1),
        "solve": explorers.model((size, size, RGB), explorers.layer_rows(built.layers)),
    }

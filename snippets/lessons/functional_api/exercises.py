"""Code to write: each solution, the cases that mark it, and the slips that it recognises."""

from keras import Input, Model
from keras.layers import Conv2D, ReLU, add
from numpy.random import Generator

from snippets.marking import Cases, exercise
from snippets.marking.models import structure
from snippets.record import Page

page = Page()


def blocks(rng: Generator) -> Cases:
    yield 4, 2, 3
    yield 5, 3, 1
    yield int(rng.integers(6, 9)), int(rng.integers(4, 7)), 5


@exercise(
    page,
    "write-residual-block",
    cases=blocks,
    observe=structure,
    slips={
        "no_shortcut": ("add([maps, x])", "x"),
        "early_relu": ('padding="same")(x)', 'padding="same", activation="relu")(x)'),
        "no_last_relu": ("ReLU()(add([maps, x]))", "add([maps, x])"),
        "no_first_relu": ("ReLU()(x)", "x"),
        "no_padding": (', padding="same"', ""),
    },
)
def residual_block(size: int, channels: int, k: int) -> Model:
    maps = Input(shape=(size, size, channels))
    x = Conv2D(channels, k, padding="same")(maps)
    x = ReLU()(x)
    x = Conv2D(channels, k, padding="same")(x)
    return Model(maps, ReLU()(add([maps, x])))

"""Code to write: each solution, the cases that mark it, and the slips that it recognises."""

from keras import Input, Model
from keras.layers import Dense, concatenate
from numpy.random import Generator

from snippets.marking import Cases, exercise
from snippets.marking.models import structure
from snippets.record import Page

page = Page()


def sizes(rng: Generator) -> Cases:
    yield 2, 3, 4
    yield 5, 6, 30
    yield 4, 4, 7
    yield tuple(rng.integers(8, 20, 3).tolist())


@exercise(
    page,
    "write-two-inputs",
    cases=sizes,
    observe=structure,
    slips={
        "swapped": ("Model([a, b]", "Model([b, a]"),
        "wrong_path": (
            '(b)\n    x = Dense(units, activation="relu")(x)\n    x = concatenate([a,',
            '(a)\n    x = Dense(units, activation="relu")(x)\n    x = concatenate([b,',
        ),
        "no_relu": (', activation="relu"', ""),
        "clipped_output": ("Dense(1)", 'Dense(1, activation="relu")'),
    },
)
def wide_and_deep(wide: int, deep: int, units: int) -> Model:
    a = Input(shape=(wide,))
    b = Input(shape=(deep,))
    x = Dense(units, activation="relu")(b)
    x = Dense(units, activation="relu")(x)
    x = concatenate([a, x])
    return Model([a, b], Dense(1)(x))

"""Code to write: each solution, the cases that mark it, and the slips that it recognises."""

from keras import Input, Model
from keras.layers import Dense
from numpy.random import Generator

from snippets.marking import Cases, exercise
from snippets.marking.models import structure
from snippets.record import Page

page = Page()


def sizes(rng: Generator) -> Cases:
    yield 2, 4, 3
    yield 8, 30, 5
    yield tuple(rng.integers(9, 20, 3).tolist())


@exercise(
    page,
    "write-two-outputs",
    cases=sizes,
    observe=structure,
    slips={
        "swapped": ("[price, kind]", "[kind, price]"),
        "one_output": ("[price, kind]", "kind"),
        "chained": ('"softmax")(shared)', '"softmax")(price)'),
        "no_softmax": (', activation="softmax"', ""),
    },
)
def two_heads(features: int, units: int, classes: int) -> Model:
    house = Input(shape=(features,))
    shared = Dense(units, activation="relu")(house)
    price = Dense(1)(shared)
    kind = Dense(classes, activation="softmax")(shared)
    return Model(house, [price, kind])

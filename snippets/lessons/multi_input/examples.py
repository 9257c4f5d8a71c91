"""The worked examples, each held against the model that the listings built."""

import warnings

import numpy as np
from keras import Input, Model
from keras.layers import Dense, concatenate

from snippets import explorers
from snippets.record import Data
from snippets.record import Claim, Code, Page, Step, Values, n, total
from snippets.record.common import dense_step, raised_by

from . import listings
from .listings import X_A, X_B, X, hidden2, housing, input_A, input_B, model, output

page = Page()

FEATURES, WIDE, DEEP, UNITS = (t.shape[1] for t in (housing.input, input_A, input_B, hidden2))
WIDE_COLUMNS, DEEP_COLUMNS = range(WIDE), range(FEATURES - DEEP, FEATURES)


def counted(wide: int, deep: int, units: int) -> dict[str, Step]:
    """Wide & Deep by hand, from the widths of its two paths."""
    first, second = dense_step(deep, units), dense_step(units, units)
    joined = Step(n(wide, r"\text{length}_{\text{a}}") + n(units, r"\text{length}_{\text{b}}"))
    last = dense_step(joined, 1)
    everything = Step(first + second + last)
    return {"first": first, "second": second, "joined": joined, "last": last, "total": everything}


def to_solve(wide: int, deep: int, units: int) -> Data:
    path = [explorers.dense(units)] * 2
    return explorers.model([wide], [], path, own_inputs={2: [deep]}, tail=[explorers.dense(1)])


def built(wide: int, deep: int, units: int) -> Model:
    a, b = Input(shape=(wide,)), Input(shape=(deep,))
    return Model([a, b], Dense(1)(concatenate([a, Dense(units)(Dense(units)(b))])))


@page.example
def jacket() -> Values:
    branches = (listings.facts, listings.words, listings.looks)
    length = Step(total(branch.shape[1] for branch in branches))
    assert length.value == listings.merged.shape[1]
    return {"merged": length, "source_count": len(listings.pricer.inputs)}


@page.example
def one_input() -> Values:
    working = counted(FEATURES, FEATURES, UNITS)
    assert working["total"].value == housing.count_params()
    assert housing.predict(X, verbose=0).shape == (len(X), 1)
    denses = sum(isinstance(layer, Dense) for layer in housing.layers)
    with warnings.catch_warnings(action="error", category=UserWarning):
        bracketed = raised_by(lambda: Model(housing.inputs, housing.outputs)(X))
    return {
        "features": FEATURES,
        "units": UNITS,
        "one.solve": to_solve(FEATURES, FEATURES, UNITS),
        "hidden_layers": denses - 1,
        "one": working,
        "bracketed": Code(bracketed),
    }


@page.example
def two_inputs() -> Values:
    before, after = counted(FEATURES, FEATURES, UNITS), counted(WIDE, DEEP, UNITS)
    assert after["total"].value == model.count_params()
    assert np.array_equal(X[:, WIDE_COLUMNS], X_A) and np.array_equal(X[:, DEEP_COLUMNS], X_B)
    return {
        "wide": {"width": WIDE, "first": WIDE_COLUMNS[0], "last": WIDE_COLUMNS[-1]},
        "deep": {"width": DEEP, "first": DEEP_COLUMNS[0], "last": DEEP_COLUMNS[-1]},
        "overlap": Claim(DEEP_COLUMNS[0] in WIDE_COLUMNS),
        "two": after,
        "two.solve": to_solve(WIDE, DEEP, UNITS),
        "saving.total": Step(before["total"] - after["total"]),
        "saving.first": before["first"].value - after["first"].value,
        "saving.last": before["last"].value - after["last"].value,
        "saving.in_both": Claim(max(WIDE, DEEP) < FEATURES),
    }


@page.example
def slips() -> Values:
    """Each is made for real."""
    misrouted = Dense(1)(concatenate([input_A, Dense(UNITS)(Dense(UNITS)(input_A))]))
    return {
        "misrouted": Model([input_A, input_B], misrouted).count_params(),
        "no_list": Code(raised_by(lambda: concatenate(input_A, hidden2))),
        "unlisted": Code(raised_by(lambda: Model(input_B, output))),
    }


@page.example
def swapped_data() -> Values:
    return {
        "widths_differ": Claim(WIDE != DEEP),
        "profit_turns_to_loss": Claim((listings.earned > listings.spent).all()),
    }

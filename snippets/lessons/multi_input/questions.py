"""Each question's givens and right answer, and each wrong answer made by its slip."""

import numpy as np

from snippets.record import Blank, Code, Page, Step, Values, n
from snippets.record.common import raised_by

from .examples import to_solve
from .examples import DEEP, WIDE, built, counted
from .listings import X_A, X_B, model, y

page = Page()


@page.question("wide-deep-params")
def wide_deep_params(wide: int = 4, deep: int = 10, units: int = 20) -> Values:
    working, by_keras = counted(wide, deep, units), built(wide, deep, units)
    assert working["total"].value == by_keras.count_params()
    return {
        "wide": wide,
        "deep": deep,
        "units": units,
        "right": working.pop("total"),
        **working,
        "no_biases": sum(array.size for array in by_keras.get_weights() if array.ndim > 1),
        "no_wide": counted(0, deep, units)["total"].value,
        "swapped": counted(deep, wide, units)["total"].value,
        "one_hidden": working["first"].value + working["last"].value,
        "solve": to_solve(wide, deep, units),
    }


@page.question("concat-length")
def concat_length(wide: int = 7, deep: int = 12, first: int = 40, second: int = 16) -> Values:
    return {
        "wide": wide,
        "deep": deep,
        "first": first,
        "second": second,
        "right": Step(n(wide) + second),
        "raw_inputs": wide + deep,
        "all_hidden": wide + first + second,
        "multiplied": wide * second,
    }


@page.question("wide-deep-code")
def fill_in_one_input() -> Values:
    return {
        "shape": Blank("shape=(«8»,)"),
        "deep_source": Blank('"relu")(«features»)'),
        "join": Blank("concat = «concatenate»", added="add"),
        "deep_end": Blank("[features, «hidden2»]", too_early="hidden1"),
        "units": Blank("Dense(«1»)"),
        "joined": Blank("(«concat»)", deep_only="hidden2"),
    }


@page.question("two-input-code")
def fill_in_two_inputs() -> Values:
    return {
        "deep_source": Blank('"relu")(«input_B»)', wide="input_A"),
        "second_source": Blank("(«hidden1»)"),
        "wide_source": Blank("[«input_A», hidden2]", deep="input_B"),
        "inputs": Blank(
            "inputs=«[input_A, input_B]»",
            one="input_B",
            swapped="[input_B, input_A]",
        ),
        "outputs": Blank("outputs=«output»", too_early="concat"),
    }


@page.question("two-input-fit")
def two_input_fit() -> Values:
    raised_by(lambda: model.fit([X_B, X_A], y, verbose=0))
    raised_by(lambda: model.fit(X_A, X_B, y, verbose=0))
    raised_by(lambda: model.fit(X_A + X_B, y, verbose=0))
    return {
        "wide": WIDE,
        "deep": DEEP,
        "right": Code("model.fit([X_A, X_B], y)"),
        "swapped": Code("model.fit([X_B, X_A], y)"),
        "no_list": Code("model.fit(X_A, X_B, y)"),
        "one_array": Code("model.fit(X_A + X_B, y)"),
    }


@page.question("slices-to-params")
def slices_to_params(features: int = 9, stop: int = 3, start: int = 2, units: int = 10) -> Values:
    row = np.ones(features)
    wide, deep = len(row[:stop]), len(row[start:])
    working = counted(wide, deep, units)
    assert working["total"].value == built(wide, deep, units).count_params()
    return {
        "features": features,
        "wide_slice": Code(f"X[:, :{stop}]"),
        "deep_slice": Code(f"X[:, {start}:]"),
        "units": units,
        "wide": wide,
        "deep": Step(n(features) - start),
        "right": working.pop("total"),
        **working,
        "all_features": counted(features, features, units)["total"].value,
        "no_overlap": counted(wide, features - wide, units)["total"].value,
        "stop_included": counted(wide + 1, deep, units)["total"].value,
        "solve": to_solve(wide, deep, units),
    }

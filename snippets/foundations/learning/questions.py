"""Each question's givens and right answer, and each wrong answer made by its slip."""

import numpy as np

from snippets.record import Blank, Claim, Page, Step, Values, ceil, n, rounded

from .examples import binary_step, by

page = Page()


@page.question("confident-mistake-loss")
def confident_mistake(label: int = 0, guess: float = 0.9) -> Values:
    return {
        "label": label,
        "guess": guess,
        "answer_is_no": Claim(label == 0),
        "right": binary_step(label, guess, 2),
        "other_label": binary_step(1 - label, guess, 2),
        "base_ten": rounded(binary_step(label, guess).value / np.log(10), 2),
        "squared": (label - guess) ** 2,
    }


@page.question("one-weight-update")
def one_update(
    weight: float = 0.4, x: float = 2, signal: float = -0.3, rate: float = 0.1
) -> Values:
    slope = Step(n(signal) * x, name=by("w"))
    return {
        "weight": weight,
        "input": x,
        "signal": signal,
        "rate": rate,
        "slope": slope,
        "rises": Claim(slope.value < 0),
        "right": Step(weight - n(rate) * slope, name="w"),
        "uphill": weight + rate * slope.value,
        "no_input": weight - rate * signal,
        "no_rate": weight - slope.value,
    }


@page.question("gradient-tape-code")
def fill_in_the_tape() -> Values:
    return {
        "recorder": Blank("tf.«GradientTape»()"),
        "target": Blank("tape.gradient(«loss»", prediction="y_hat"),
        "update": Blank("param.«assign_sub»", uphill="assign_add"),
    }


@page.question("updates-in-training")
def updates_in_training(examples: int = 1000, batch: int = 64, epochs: int = 10) -> Values:
    return {
        "examples": examples,
        "batch": batch,
        "epochs": epochs,
        "right": Step(ceil(n(examples) / batch) * epochs),
        "rounded_down": examples // batch * epochs,
        "one_epoch": ceil(n(examples) / batch).value,
        "each_example": examples * epochs,
    }


@page.question("predict-and-update")
def predict_and_update(
    weight: float = 0.5, bias: float = 1, x: float = 2, label: float = 5, rate: float = 0.1
) -> Values:
    guess = Step(n(weight) * x + bias, name=r"\hat{y}")
    signal = Step(guess - label, name=r"\delta")
    slope = Step(signal * x, name=by("w"))
    return {
        "weight": weight,
        "bias": bias,
        "input": x,
        "label": label,
        "rate": rate,
        "guess": guess,
        "signal": signal,
        "slope": slope,
        "right": Step(weight - n(rate) * slope, name="w"),
        "unhalved": weight - rate * 2 * slope.value,
        "uphill": weight + rate * slope.value,
        "no_input": weight - rate * signal.value,
    }

"""Each question's givens and right answer, and each wrong answer made by its slip."""

import numpy as np
from keras.layers import BatchNormalization, Dropout

from snippets.record import Page, Step, Values, mean, n, rounded, sqrt

from .examples import he_step, scores, xavier_step

page = Page()


@page.question("he-spread")
def he_spread(inputs: int = 50, units: int = 200) -> Values:
    return {
        "inputs": inputs,
        "units": units,
        "right": he_step(inputs, 2),
        "variance": he_step(inputs).value ** 2,
        "xavier": xavier_step(inputs, units, 2),
        "outputs": he_step(units, 2),
    }


@page.question("dropout-survivor")
def dropout_survivor(activation: float = 1.2, rate: float = 0.25) -> Values:
    right = Step(activation / (1 - n(rate)))
    layer, many = Dropout(rate, seed=0), np.full(20, activation)
    assert np.isclose(np.max(layer(many, training=True)), right.value)
    return {
        "activation": activation,
        "rate": rate,
        "right": right,
        "unscaled": float(layer(many, training=False)[0]),
        "shrunk": activation * (1 - rate),
        "by_rate": activation / rate,
    }


@page.question("faulty-parts-recall")
def faulty_parts(parts: int = 200, faulty: int = 15, flagged: int = 20, found: int = 12) -> Values:
    false_alarms = flagged - found
    measured = scores(found, false_alarms, faulty - found, parts - faulty - false_alarms)
    return {
        "parts": parts,
        "faulty": faulty,
        "flagged": flagged,
        "found": found,
        "right": measured["recall"],
        "precision": measured["precision"],
        "accuracy": measured["accuracy"],
    }


@page.question("batch-norm-output")
def batch_norm_output(
    batch: tuple[float, ...] = (2, 6), gamma: float = 3, beta: float = 0.5
) -> Values:
    value = batch[-1]
    mu = Step(mean(batch), name=r"\mu")
    variance = Step(mean([(n(each) - mu) ** 2 for each in batch]), name=r"\sigma^2")
    normalised = Step((value - mu) / sqrt(variance), name=r"\hat{x}")
    right = Step(gamma * normalised + beta)

    layer, column = BatchNormalization(epsilon=1e-9), np.array(batch, "float32")[:, None]
    layer.build(column.shape)
    layer.gamma.assign([gamma])
    layer.beta.assign([beta])
    assert np.isclose(layer(column, training=True)[-1, 0], right.value)
    return {
        "batch": batch,
        "value": value,
        "gamma": gamma,
        "beta": beta,
        "mean": mu,
        "variance": variance,
        "normalised": normalised,
        "right": right,
        "unscaled": normalised.value,
        "no_root": gamma * (value - mu.value) / variance.value + beta,
        "sample_variance": rounded(gamma * (value - mu.value) / np.std(batch, ddof=1) + beta, 2),
    }

"""The worked examples, each held against Keras or TensorFlow."""

from collections.abc import Callable

import keras
import numpy as np
import tensorflow as tf
from numpy.typing import ArrayLike

from snippets.record import Claim, Page, Step, Table, Values, exp, maximum, n, rounded, total

from .listings import W1, W2, b1, b2, hidden, inner, model, pairs, points, relu, x, y

page = Page()

FAR_FROM_ZERO = (-50.0, 50.0)
WAVE_X = np.linspace(-np.pi, np.pi, 200)
WAVE = np.sin(WAVE_X)
WIDTHS = (3, 8, 32)


def weighted_sum(weights: ArrayLike, inputs: ArrayLike, bias: float, name: str) -> Step:
    terms = zip(np.ravel(weights), np.ravel(inputs), strict=True)
    return Step(total(n(weight) * value for weight, value in terms) + bias, name=name)


def curve(name: str, at: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """An activation's values and slopes, as Keras and TensorFlow compute them."""
    inputs = tf.Variable(at, dtype="float32")
    with tf.GradientTape() as tape:
        outputs = keras.activations.get(name)(inputs)
    return outputs.numpy(), tape.gradient(outputs, inputs).numpy()


def fit_wave(activation: Callable[[np.ndarray], np.ndarray], units: int) -> np.ndarray:
    """The wave from evenly shifted hidden units, with the output weights by least squares."""
    shifted = WAVE_X[:, None] - np.linspace(-np.pi, np.pi, units, endpoint=False)
    features = np.c_[activation(shifted), np.ones_like(WAVE_X)]
    return features @ np.linalg.lstsq(features, WAVE)[0]


def worst_error(activation: Callable[[np.ndarray], np.ndarray], units: int) -> float:
    return np.abs(fit_wave(activation, units) - WAVE).max()


@page.example
def by_hand() -> Values:
    sums = [weighted_sum(W1[i], x, b1[i], f"z_{i + 1}") for i in range(len(W1))]
    first, second = (Step(maximum(0, z), name=f"a_{i + 1}") for i, z in enumerate(sums))
    logit = weighted_sum(W2[0], hidden, b2[0], "z")
    denominator = 1 + exp(-logit)
    answer = Step(1 / denominator, 1 / n(denominator.value, places=4), name=r"\hat{y}")
    assert np.allclose([first.value, second.value], hidden)
    assert np.allclose([y[0], model(x[None])[0, 0]], answer.value)
    return {
        "sizes": {"input": len(x), "hidden": len(hidden), "output": len(y)},
        "x": x,
        "first": {"sum": sums[0], "activation": first},
        "second": {"sum": sums[1], "activation": second},
        "sums_are_positive": Claim(all(z.value > 0 for z in sums)),
        "logit": logit,
        "prediction": answer,
    }


@page.example
def whole_layer() -> Values:
    z = Step(n(W1, "W") @ n(x, "x") + n(b1, "b"), name="z")
    a = Step(n(relu(z.value), "f(z)"), name="a")
    assert np.allclose(a.value, hidden)
    return {"layer": {"z": z, "a": a}}


def squashing(name: str, z: float, value: Step, slope: Step) -> Values:
    assert np.allclose(curve(name, z), (value.value, slope.value), atol=1e-6)
    low, high = curve(name, FAR_FROM_ZERO)[0]
    steepest = curve(name, 0.0)[1]
    return {"value": value, "slope": slope, "low": low, "high": high, "steepest": steepest}


@page.example
def sigmoid_and_tanh(at: float = 1.47) -> Values:
    z = n(at, "z")
    sigmoid = Step(1 / (1 + exp(-z)), name=r"\sigma(z)")
    tanh = Step((exp(z) - exp(-z)) / (exp(z) + exp(-z)), name=r"\tanh(z)")
    sigmoid_slope = Step(sigmoid * (1 - sigmoid), name=r"\sigma'(z)")
    return {
        "sigmoid": squashing("sigmoid", at, sigmoid, sigmoid_slope),
        "tanh": squashing("tanh", at, tanh, Step(1 - tanh**2, name=r"\tanh'(z)")),
    }


@page.example
def relu_and_its_leak(at: float = 1.47) -> Values:
    value = Step(maximum(0, n(at, "z")), name=r"\operatorname{ReLU}(z)")
    negative, positive = curve("relu", FAR_FROM_ZERO)[1]
    leak, kept = curve("leaky_relu", FAR_FROM_ZERO)[1]
    layer = keras.layers.LeakyReLU()
    return {
        "relu": {"value": value, "negative": negative, "positive": positive},
        "leaky": {"positive": kept, "function": leak, "layer": layer.negative_slope},
    }


@page.example
def measured_slopes() -> Values:
    ends = [curve(name, points[[0, -1]])[1] for name in ("sigmoid", "tanh")]
    return {"points": points, "slopes_fade": Claim(np.max(ends) < 0.05)}


@page.example
def softmax(scores: tuple[float, ...] = (2.0, 1.0, 0.0)) -> Values:
    every_power = total((exp(n(z, "z_j")) for z in scores), "j")
    powers, rule = Step(every_power), Step(exp(n(scores[0], "z_i")) / every_power, name="p_i")
    first, *others = (Step(exp(z) / powers, name=f"p_{i}") for i, z in enumerate(scores, 1))
    p = n(first, "p_i")
    slope = Step(p * (1 - p))

    logits = tf.Variable(scores)
    with tf.GradientTape() as tape:
        top = (probabilities := tf.nn.softmax(logits))[0]
    shares = np.array([share.value for share in (first, *others)])
    assert np.allclose(probabilities, shares) and np.isclose(top, rule.value)
    assert np.allclose(tape.gradient(top, logits), [slope.value, *(-p.value * shares[1:])])
    working = {"scores": scores, "powers": powers, "first": first, "others": others}
    return {"softmax": working | {"rule": rule, "sum": shares.sum(), "slope": slope}}


@page.example
def without_activations() -> Values:
    weights, bias = W2 @ W1, W2 @ b1 + b2
    assert np.allclose(weights @ x + bias, W2 @ (W1 @ x + b1) + b2)
    xor, output = pairs[:, 0] ^ pairs[:, 1], [1, -2]
    cases = np.c_[pairs, relu(inner), relu(inner) @ output]
    wrong_without = np.flatnonzero(inner @ output != xor).tolist()
    return {
        "merged": {"weights": weights, "bias": bias},
        "xor_cases": Table(cases.tolist(), columns=("x1", "x2", "a1", "a2", "output")),
        "xor_needs_relu": Claim(np.array_equal(cases[:, -1], xor) and wrong_without == [0]),
    }


@page.example
def approximation() -> Values:
    errors = [rounded(worst_error(relu, units), 3) for units in WIDTHS]
    narrow, wide = WIDTHS[0], WIDTHS[-1]
    squared = [worst_error(np.square, units) for units in (narrow, wide)]
    return {
        "wave": {"units": WIDTHS, "errors": errors},
        "squared.narrow.units": narrow,
        "squared.wide.units": wide,
        "squared.no_gain": Claim(np.isclose(squared[0], squared[1]) and squared[1] > 0.5),
    }


@page.example
def slips(places: int = 3) -> Values:
    """Each is made for real."""
    denominator = 1 / y[0]
    cut = np.floor(denominator * 10**places) / 10**places
    careless = keras.models.clone_model(model)
    careless.set_weights([W1, b1, W2.T, b2])
    return {
        "cut_short": {"whole": rounded(denominator, places + 1), "cut": cut, "result": 1 / cut},
        "untransposed": float(careless(x[None])[0, 0]),
    }

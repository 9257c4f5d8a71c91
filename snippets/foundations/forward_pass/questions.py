"""Each question's givens and right answer, and each wrong answer made by its slip."""

import numpy as np
from keras.layers import LeakyReLU

from snippets.record import Claim, Page, Step, Values, exp, maximum, n, rounded, total

from .examples import weighted_sum
from .listings import W1, W2, b1, b2, model, relu, sigmoid

page = Page()


@page.question("forward-pass-again")
def forward_pass_again(x: tuple[float, float] = (2, -3)) -> Values:
    first, second = (weighted_sum(W1[i], x, b1[i], f"z_{i + 1}") for i in range(len(W1)))
    sums = np.array([first.value, second.value])
    logit = weighted_sum(W2, relu(sums), b2[0], "z")
    right = Step(1 / (1 + exp(-logit)), name=r"\hat{y}", places=2)
    assert np.isclose(model(np.array([x]))[0, 0], right.value)
    return {
        "x": x,
        "units.first": {"weights": W1[0], "bias": b1[0]},
        "units.second": {"weights": W1[1], "bias": b1[1]},
        "units.output": {"weights": W2[0], "bias": b2[0]},
        "first": first,
        "second": second,
        "one_is_cut": Claim(second.value < 0 < first.value),
        "logit": logit,
        "right": right,
        "no_relu": rounded(sigmoid(W2 @ sums + b2)[0], 2),
        "no_sigmoid": logit.value,
    }


@page.question("neuron-with-leak")
def neuron_with_leak(
    inputs: tuple[float, ...] = (2, 3),
    weights: tuple[float, ...] = (0.5, -1),
    bias: float = 0.5,
    leak: float = 0.1,
) -> Values:
    z = weighted_sum(weights, inputs, bias, "z")
    right = Step(maximum(n(leak) * z, z), name="a")
    assert np.isclose(LeakyReLU(leak)(np.array([z.value]))[0], right.value)
    return {
        "inputs": inputs,
        "weights": weights,
        "bias": bias,
        "leak": leak,
        "sum": z,
        "is_negative": Claim(z.value < 0),
        "right": right,
        "no_activation": z.value,
        "plain_relu": relu(z.value),
        "no_bias": leak * np.dot(weights, inputs),
    }


@page.question("softmax-of-three")
def softmax_of_three(scores: tuple[float, ...] = (3, 1, 1)) -> Values:
    return {
        "scores": scores,
        "right": Step(exp(scores[0]) / total(map(exp, scores)), name="p_1", places=2),
        "no_powers": rounded(scores[0] / sum(scores), 2),
        "sigmoid": rounded(sigmoid(np.array(scores))[0], 2),
    }

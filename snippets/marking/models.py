"""What is compared of a model that a reader built."""

import math
from typing import Any

import numpy as np
from keras import Model, tree

from snippets.marking.values import plain


def structure(model: Any) -> dict[str, Any] | None:
    """Its ends, its size, and what it computes with weights of ours.

    So names don't matter, nor whether an activation is a layer or an argument. A unit weighs all
    its inputs alike, so neither does the order in which tensors are concatenated.
    """
    if not isinstance(model, Model):
        return None
    ends = {
        "inputs": [plain(tensor.shape) for tensor in model.inputs],
        "outputs": [plain(tensor.shape) for tensor in model.outputs],
        "parameters": model.count_params(),
    }
    return ends | {"values": [_values(model, sign) for sign in (1, -1)]}


def _values(model: Model, sign: int) -> list[float]:
    for weight in model.weights:
        *inputs, units = weight.shape
        each = np.cos(2.4 * np.arange(units) + len(inputs) - 1) / math.sqrt(math.prod(inputs))
        weight.assign(np.broadcast_to(sign * each, weight.shape).astype(weight.dtype))
    batch = [_made_up(tensor.shape, index) for index, tensor in enumerate(model.inputs)]
    outputs = model(tree.pack_sequence_as(model.input if len(batch) > 1 else 0, batch))
    arrays = [np.asarray(output, float) for output in tree.flatten(outputs)]
    return [float(summary) for array in arrays for summary in (array.mean(), array.min())]


def _made_up(shape: tuple[int | None, ...], seed: int) -> np.ndarray:
    sides = [side or 4 for side in shape]
    return np.random.default_rng(seed).normal(size=sides).astype("float32")

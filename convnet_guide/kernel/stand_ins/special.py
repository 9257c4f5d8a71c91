"""The functions of `scipy.special` that Keras's activations and losses call."""

import math
from typing import Any

import numpy as np

__all__ = ["erf", "erfc", "logsumexp"]

erf = np.vectorize(math.erf, otypes=[float])
erfc = np.vectorize(math.erfc, otypes=[float])


def logsumexp(x: Any, axis: Any = None, keepdims: Any = False) -> Any:
    return np.logaddexp.reduce(np.asarray(x, float), axis, keepdims=keepdims)

"""Prints what seeded layers compute. It runs on TensorFlow, and on the browser's stand-ins."""

import json
import random

import numpy as np
from keras import layers, losses

choose = random.Random(0).choice


def window(rank):
    sides = [tuple(choose(options) for _ in range(rank)) for options in ((1, 2, 3, 4), (1, 2, 3))]
    return *sides, choose(["valid", "same"])


def seeded_layers():
    for _ in range(10):
        size, strides, padding = window(2)
        square = (strides[0],) * 2
        yield layers.Conv2D(3, size, strides, padding), (2, 9, 10, 2)
        yield layers.Conv2D(3, size, 1, padding, dilation_rate=choose([2, (1, 2)])), (1, 9, 8, 2)
        yield layers.Conv2DTranspose(3, size, strides, padding), (2, 3, 4, 2)
        yield layers.DepthwiseConv2D(size, square, padding, choose([1, 2])), (1, 7, 8, 3)
        yield layers.SeparableConv2D(2, size, square, padding), (1, 7, 8, 3)
        yield layers.MaxPooling2D(size, strides, padding), (2, 9, 10, 2)
        yield layers.AveragePooling2D(size, strides, padding), (2, 9, 10, 2)
        yield layers.Conv1D(2, *window(1)), (2, 9, 3)
        yield layers.Conv3D(2, *window(3)), (1, 5, 6, 4, 2)
        yield layers.MaxPooling1D(*window(1)), (2, 9, 3)
    yield layers.Conv2D(6, 3, groups=2), (1, 5, 5, 4)
    yield layers.Conv1D(2, 3, padding="causal"), (1, 6, 2)
    yield layers.Conv2DTranspose(2, 3, 2, output_padding=1), (1, 3, 3, 2)
    yield layers.UpSampling2D(interpolation="bilinear"), (1, 3, 3, 2)
    yield layers.LSTM(3), (2, 4, 3)
    yield layers.Bidirectional(layers.GRU(3)), (2, 4, 3)
    yield layers.LayerNormalization(), (2, 5)
    for activation in ("gelu", "softmax", "log_softmax", "sigmoid", "elu"):
        yield layers.Dense(4, activation), (2, 3)
    yield layers.Lambda(lambda x: losses.binary_crossentropy(x * 0 + 1, x, True)), (2, 3)


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    for layer, shape in seeded_layers():
        layer.build(shape)
        layer.set_weights([rng.normal(size=weight.shape) for weight in layer.weights])
        output = np.asarray(layer(rng.normal(size=shape).astype("float32")))
        # Weighted sums, so that a value in the wrong place shows.
        sums = rng.normal(size=(2, output.size)) @ output.ravel()
        print(json.dumps([type(layer).__name__, output.shape, sums.round(4).tolist()]))

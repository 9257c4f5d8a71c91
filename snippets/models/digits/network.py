"""The detector in Keras, and its weights on disk."""

import keras
import numpy as np
from keras import layers
from safetensors.numpy import load_file, save_file

from . import ANCHORS, BATCH_NORM_EPSILON, CLASSES, GRID, LAYERS, SIZE, WEIGHTS


def untrained() -> keras.Model:
    image = x = keras.Input((SIZE, SIZE, 1))
    for index, (filters, stride) in enumerate(LAYERS):
        x = layers.Conv2D(filters, 3, stride, "same", use_bias=False, name=f"conv{index}")(x)
        x = layers.BatchNormalization(epsilon=BATCH_NORM_EPSILON, name=f"bn{index}")(x)
        x = layers.ReLU()(x)
    start = [-4.0] + [0.0] * (4 + CLASSES)
    bias = keras.initializers.Constant(start * len(ANCHORS))
    x = layers.Conv2D(len(ANCHORS) * len(start), 1, bias_initializer=bias, name="head")(x)
    return keras.Model(image, layers.Reshape((GRID, GRID, len(ANCHORS), len(start)))(x))


def by_name(model: keras.Model) -> dict[str, keras.Variable]:
    return {f"{layer.name}.{w.name}": w for layer in model.layers for w in layer.weights}


def save(model: keras.Model) -> None:
    save_file({name: w.numpy().astype(np.float16) for name, w in by_name(model).items()}, WEIGHTS)


def digit_detector() -> keras.Model:
    """The trained model: ink from 0 to 1 in, raw predictions out."""
    model, saved = untrained(), load_file(WEIGHTS)
    for name, weight in by_name(model).items():
        weight.assign(saved[name].astype(np.float32))
    return model

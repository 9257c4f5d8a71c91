"""The working against Keras's own shapes and counts."""

import math
import random

import keras
import pytest
from keras import layers

from convnet_guide.kernel.explain.graph import explained


def evaluated(steps):
    """Read as a student would, apart from the code that wrote it."""
    text, _, result = steps.replace(",", "").rpartition(" = ")
    for sign, python in zip("×−⌊⌋⌈⌉", ["*", "-", "floor(", ")", "ceil(", ")"], strict=True):
        text = text.replace(sign, python)
    assert not text or eval(text, vars(math).copy()) == int(result)
    return int(result)


def random_layer(choose, x):
    size = choose([1, 2, 3, (1, 3), (3, 2)])
    window = {"strides": choose([1, 1, 2, 3]), "padding": choose(["valid", "same"])}
    bias = {"use_bias": choose([True, True, False])}
    shrinking = [
        lambda: layers.Conv2D(choose([2, 4, 6]), size, **window, **bias),
        lambda: layers.Conv2D(4, size, padding=window["padding"], dilation_rate=2),
        lambda: layers.Conv2D(2 * x.shape[-1], size, groups=x.shape[-1], **window),
        lambda: layers.DepthwiseConv2D(size, depth_multiplier=choose([1, 2]), **window, **bias),
        lambda: layers.SeparableConv2D(3, size, depth_multiplier=choose([1, 2]), **window, **bias),
        lambda: choose([layers.MaxPooling2D, layers.AveragePooling2D])(size, **window),
        lambda: layers.MaxPooling2D(choose([2, 3])),
    ]
    others = [
        lambda: layers.Conv2DTranspose(3, size, **window, **bias),
        lambda: layers.UpSampling2D(choose([2, (1, 2)])),
        lambda: layers.ZeroPadding2D(choose([1, ((0, 1), (2, 1))])),
        lambda: layers.BatchNormalization(scale=choose([True, False])),
        lambda: layers.Dense(5, **bias),
    ]
    return choose(others + shrinking * (min(x.shape[1:3]) > 5))()


def random_model(seed):
    choose = random.Random(seed).choice
    image = keras.Input((choose(range(12, 40)), choose(range(12, 40)), choose([1, 3])))
    words = keras.Input((choose([4, 7]),), dtype="int32")
    ends = [layers.LSTM(choose([2, 5]))(layers.Embedding(choose([9, 30]), 3)(words))]
    for end in (layers.Flatten, layers.GlobalAveragePooling2D):
        x = image
        for _ in range(3):
            x = random_layer(choose, x)(x)
        ends.append(end()(x))
    x, shared = layers.Dense(3)(layers.concatenate(ends)), layers.Dense(3)
    return keras.Model([image, words], shared(shared(x)))


@pytest.mark.parametrize("seed", range(40))
def test_every_layer_has_working_that_comes_to_what_keras_says(seed):
    model = random_model(seed)
    found, seen = explained("model", model), set()
    assert evaluated(found["sum"]) == found["total"] == model.count_params()
    for row in (row for row in found["rows"] if row["type"] != "Input"):
        layer, (shape,) = model.get_layer(row["name"]), row["shapes"]
        count = 0 if layer in seen else layer.count_params()
        assert [evaluated(step["steps"]) for step in row["working"]] == [count] * bool(count)
        seen.add(layer)
        sides = {step["of"]: evaluated(step["steps"]) for step in row["sides"]}
        if len(shape) == 2:
            assert list(sides.values()) == [shape[1]]
        elif row["type"] not in ("Dense", "BatchNormalization", "Embedding"):
            assert tuple(sides.get(s) or sides["side"] for s in ("height", "width")) == shape[1:3]


def test_the_first_branch_is_worked_as_in_the_lesson():
    branch = [layers.Conv2D(32, 4), layers.MaxPooling2D(2), layers.Flatten(), layers.Dense(10)]
    rows = explained("m", keras.Sequential([keras.Input((64, 64, 1)), *branch]))["rows"]
    assert [step["steps"] for row in rows for step in row["sides"][:1] + row["working"]] == [
        "64 − 4 + 1 = 61",
        "(4 × 4 × 1 + 1) × 32 = 544",
        "⌊61 / 2⌋ = 30",
        "30 × 30 × 32 = 28,800",
        "10",
        "28,800 × 10 + 10 = 288,010",
    ]


class Scaled(keras.Model):
    def __init__(self):
        super().__init__()
        self.dense, self.scale = layers.Dense(2), self.add_weight(shape=(2,))

    def call(self, x):
        return self.dense(x) * self.scale


def test_other_layers_get_a_count_and_no_working_and_sharing_reaches_into_inner_models():
    x, dense = keras.Input((4, 3)), layers.Dense(3)
    inner = keras.Sequential([keras.Input((4, 3)), dense, layers.GRU(2)])
    model = keras.Model(x, Scaled()(inner(dense(x) + x)))
    found = explained("model", model)
    assert [row["counted"] for row in found["rows"]] == [0, 12, 0, 42, 8]
    assert found["total"] == model.count_params()
    gru = found["rows"][3]["inside"]["rows"][-1]
    assert (gru["parameters"], gru["working"]) == (42, [])

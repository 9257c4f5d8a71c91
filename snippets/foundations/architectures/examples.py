"""The worked examples, each held against a model that Keras built."""

from typing import Any

import keras
import numpy as np
from keras import Input, Model
from keras.layers import Conv2D, Dense, Flatten, GlobalAveragePooling2D, MaxPooling2D

from snippets.core import receptive_field
from snippets.drawing.graph import Call, calls_of
from snippets.record import Claim, Page, Step, Values, n, percent, rounded, total
from snippets.record.common import conv_step, dense_step

from . import listings
from .listings import backbone, block, bottleneck, conv, inception, lenet, model, widths

page = Page()

GOOGLENET_STAGES = [
    [[64, 96, 128, 16, 32, 32], [128, 128, 192, 32, 96, 64]],
    [
        [192, 96, 208, 16, 48, 64],
        [160, 112, 224, 24, 64, 64],
        [128, 128, 256, 24, 64, 64],
        [112, 144, 288, 32, 64, 64],
        [256, 160, 320, 32, 128, 128],
    ],
    [[256, 160, 320, 32, 128, 128], [384, 192, 384, 48, 128, 128]],
]


def completed(base: Model, units: tuple[int, ...] = (4096, 4096, 1000)) -> Model:
    """With the Dense layers that the listing only counts. Zeros are quick to build."""
    x = Flatten()(base.output)
    for width in units:
        x = Dense(width, kernel_initializer="zeros")(x)
    whole = Model(base.input, x)
    assert whole.count_params() == listings.with_dense_layers(base)
    return whole


def googlenet() -> Model:
    """Without its auxiliary outputs."""
    image = Input(shape=(224, 224, 3))
    x = Conv2D(64, 7, strides=2, padding="same", activation="relu")(image)
    x = conv(conv(MaxPooling2D(3, 2, "same")(x), 64, 1), 192, 3)
    for stage in GOOGLENET_STAGES:
        x = MaxPooling2D(3, 2, "same")(x)
        for filters in stage:
            x = inception(x, filters)
    return Model(image, Dense(1000, "softmax")(GlobalAveragePooling2D()(x)))


NETWORKS = {
    "LeNet": lenet,
    "AlexNet": completed(listings.alexnet_base),
    "VGG16": completed(listings.vgg16_base),
    "GoogLeNet": googlenet(),
    "ResNet-50": keras.applications.ResNet50(weights=None),
}


def layers_of(model: Model, kind: Any = Conv2D) -> list[Any]:
    return [layer for layer in model.layers if isinstance(layer, kind)]


def counts(model: Model, kind: Any = Conv2D) -> list[int]:
    return [layer.count_params() for layer in layers_of(model, kind)]


def conv_steps(model: Model) -> list[Step]:
    """Each convolution's count, by hand and held against Keras."""
    steps = [conv_step(c.kernel_size[0], c.input.shape[-1], c.filters) for c in layers_of(model)]
    assert [step.value for step in steps] == counts(model)
    return steps


def chain(channels: int, *layers: tuple[int, int]) -> list[Step]:
    """The counts of convolutions of (filters, kernel), one after another."""
    x = start = Input(shape=(8, 8, channels))
    for filters, k in layers:
        x = conv(x, filters, k)
    return conv_steps(Model(start, x))


def depth(model: Model) -> int:
    """The most convolutions and Dense layers on any one path from input to output."""
    deepest: dict[Call, int] = {}
    for call in calls_of(model):
        before = max((deepest[source] for source in call.sources), default=0)
        deepest[call] = before + isinstance(call.layer, Conv2D | Dense)
    return max(deepest.values())


@page.example
def lenet_and_alexnet() -> Values:
    alexnet, parts = NETWORKS["AlexNet"], Step(total(counts(lenet, Conv2D | Dense)))
    assert parts.value == lenet.count_params()
    return {
        "lenet_layers": {"conv": len(counts(lenet)), "dense": len(counts(lenet, Dense))},
        "lenet_total": lenet.count_params(),
        "lenet_parts": parts,
        "alexnet_total": alexnet.count_params(),
        "alexnet_dense": percent(sum(counts(alexnet, Dense)) / alexnet.count_params()),
    }


@page.example
def stacking() -> Values:
    first = layers_of(listings.vgg16_base)[0]
    channels, k = first.filters, first.kernel_size[0]
    wide = receptive_field([(k, 1)] * 2)[0]
    (large,), small = chain(channels, (channels, wide)), chain(channels, *[(channels, k)] * 2)
    return {
        "stacking": {
            "channels": channels,
            "small": (k, k),
            "large": (wide, wide),
            "one_large": large,
            "one_small": small[0],
            "two_small": Step(total(small)),
            "is_cheaper": Claim(total(small).value < large.value),
        }
    }


@page.example
def vgg() -> Values:
    vgg16 = NETWORKS["VGG16"]
    first_dense = dense_step(*layers_of(vgg16, Dense)[0].kernel.shape)
    assert first_dense.value == counts(vgg16, Dense)[0]
    return {
        "vgg16": {
            "convolutions": len(counts(vgg16)),
            "dense": len(counts(vgg16, Dense)),
            "trunk": sum(counts(vgg16)),
            "maps": listings.vgg16_base.output.shape,
            "first_dense": first_dense,
            "total": vgg16.count_params(),
            "mostly_dense": Claim(first_dense.value > vgg16.count_params() / 2),
        }
    }


@page.example
def narrowing_a_branch(branch: int = 3) -> Values:
    last = calls_of(block)[-1].sources[branch - 1]
    reader, narrower = last.layer, last.sources[0].layer
    channels, read = block.input.shape[-1], (reader.filters, reader.kernel_size[0])
    (direct,) = chain(channels, read)
    narrowing, reading = chain(channels, (narrower.filters, narrower.kernel_size[0]), read)
    both = Step(narrowing + reading)
    return {
        "point": narrower.kernel_size,
        "saving": {
            "branch": branch,
            "channels": channels,
            "filters": reader.filters,
            "kernel": reader.kernel_size,
            "narrow": narrower.filters,
            "direct": direct,
            "narrowing": narrowing,
            "reading": reading,
            "both": both,
            "times": rounded(direct.value / both.value, 1),
        },
    }


@page.example
def bottleneck_block() -> Values:
    middle, steps = layers_of(bottleneck)[1], conv_steps(bottleneck)
    channels, k = bottleneck.input.shape[-1], middle.kernel_size[0]
    return {
        "bottleneck": {
            **dict(zip("abc", steps, strict=True)),
            "channels": channels,
            "narrow": middle.filters,
            "kernel": middle.kernel_size,
            "total": Step(total(steps)),
            "plain": total(chain(channels, (channels, k), (channels, k))).value,
        }
    }


def grown(start: int, layers: int, growth: int) -> Step:
    return Step(n(start) + n(layers) * growth)


@page.example
def dense_block() -> Values:
    growth, layers = listings.new.shape[-1], len(widths) - 1
    last = grown(widths[0], layers, growth)
    assert last.value == widths[-1]
    return {
        "growth": {
            "rate": growth,
            "last": last,
            "doubled": widths[0] * 2**layers,
            "params": listings.dense_block.count_params(),
        },
    }


@page.example
def comparison() -> Values:
    size = {name: network.count_params() for name, network in NETWORKS.items()}
    return {
        "googlenet": {"blocks": sum(map(len, GOOGLENET_STAGES)), "total": size["GoogLeNet"]},
        "resnet50": size["ResNet-50"],
        "resnet_is_smaller": Claim(size["ResNet-50"] < size["VGG16"] / 3),
        "depths": {"alexnet": depth(NETWORKS["AlexNet"]), "vgg16": depth(NETWORKS["VGG16"])},
        "vgg_is_larger": Claim(size["AlexNet"] < size["VGG16"]),
    }


@page.example
def frozen_backbone() -> Values:
    head = layers_of(model, Dense)
    hidden, scores = (dense_step(*layer.kernel.shape) for layer in head)
    assert hidden.value + scores.value == listings.trainable
    assert all(map(np.array_equal, listings.before, backbone.get_weights()))
    assert np.any(head[-1].bias), "the head's biases start at zero, and training moves them"
    return {
        "tuned": {
            "features": backbone.output.shape[-1],
            "hidden": hidden,
            "scores": scores,
            "trainable": Step(hidden + scores),
            "total": model.count_params(),
        }
    }

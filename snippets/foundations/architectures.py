"""Foundations: the classic ConvNets, each one's idea built and counted, and transfer learning."""

from typing import Any

import keras

from snippets.core import receptive_field
from snippets.figures.architectures import growing_stack, inception_block, parameter_bars
from snippets.drawing.graph import Call, calls_of, model_graph
from snippets.record import Blank, Page, Step, n, percent, plain, rounded, total
from snippets.record.common import conv_step, dense_step

page = Page()

page.cite(
    "https://www.tensorflow.org/datasets/catalog/imagenet2012", classes=1000, images=1_281_167
)
page.cite(
    "https://github.com/fanyix/STMN/blob/master/external/VID_devkit/readme.txt",
    detection_images=456_567,
)
page.cite(
    "https://cs231n.github.io/convolutional-networks/",
    lenet_year=plain(1998),
    alexnet_year=plain(2012),
    alexnet_errors=(percent(0.16), percent(0.26)),
    vgg_year=plain(2014),
    googlenet_year=plain(2014),
    resnet_year=plain(2015),
)
page.cite(
    "https://github.com/KaimingHe/deep-residual-networks",
    resnet_errors=(percent(0.078, 1), percent(0.099, 1)),
)

# --8<-- [start:lenet]
import numpy as np
from keras import Input, Model
from keras.layers import AveragePooling2D, Conv2D
from keras.layers import Dense, Flatten

x = digit = Input(shape=(32, 32, 1))
for filters in (6, 16):
    x = Conv2D(filters, 5, activation="tanh")(x)
    x = AveragePooling2D(2)(x)
x = Flatten()(x)
for units in (120, 84):
    x = Dense(units, activation="tanh")(x)
lenet = Model(digit, Dense(10, activation="softmax")(x))
print(lenet.count_params())
# --8<-- [end:lenet]

# --8<-- [start:alexnet]
from keras import KerasTensor as Tensor
from keras.layers import Dropout, MaxPooling2D


def conv(x: Tensor, filters: int, k: int) -> Tensor:
    return Conv2D(filters, k, padding="same", activation="relu")(x)


def dense_head(x: Tensor) -> Tensor:
    x = Flatten()(x)
    for _ in range(2):
        # Zeros are quick to build. Never train from them.
        x = Dense(4096, "relu", kernel_initializer="zeros")(x)
        x = Dropout(0.5)(x)
    return Dense(1000, "softmax")(x)


image = Input(shape=(227, 227, 3))
x = Conv2D(96, 11, strides=4, activation="relu")(image)
x = MaxPooling2D(3, strides=2)(x)
x = MaxPooling2D(3, strides=2)(conv(x, 256, 5))
for filters in (384, 384, 256):
    x = conv(x, filters, 3)
x = MaxPooling2D(3, strides=2)(x)
alexnet = Model(image, dense_head(x))
print(x.shape, alexnet.count_params())
# --8<-- [end:alexnet]

# --8<-- [start:vgg]
stages = [[64] * 2, [128] * 2, [256] * 3, [512] * 3, [512] * 3]

x = image = Input(shape=(224, 224, 3))
for stage in stages:
    for filters in stage:
        x = conv(x, filters, 3)
    x = MaxPooling2D(2)(x)
vgg16 = Model(image, dense_head(x))
print(x.shape, vgg16.count_params())
# --8<-- [end:vgg]


def counts(model: Model, kind: Any = Conv2D) -> list[int]:
    return [each.count_params() for each in model.layers if isinstance(each, kind)]


def conv_steps(model: Model) -> list[Step]:
    """Each convolution's count, by hand and held against Keras."""
    convs = [each for each in model.layers if isinstance(each, Conv2D)]
    steps = [conv_step(c.kernel_size[0], c.input.shape[-1], c.filters) for c in convs]
    assert [step.value for step in steps] == counts(model)
    return steps


def chain(channels: int, *layers: tuple[int, int]) -> Model:
    """Convolutions of (filters, kernel), one after another."""
    y = start = Input(shape=(8, 8, channels))
    for width, k in layers:
        y = conv(y, width, k)
    return Model(start, y)


page["lenet_total"] = lenet.count_params()
page["lenet_parts"] = Step(total(counts(lenet, Conv2D | Dense)))
assert sum(counts(lenet, Conv2D | Dense)) == lenet.count_params()
page["alexnet_total"] = alexnet.count_params()
page["alexnet_dense"] = percent(sum(counts(alexnet, Dense)) / alexnet.count_params())

channels, k = stages[0][0], vgg16.layers[1].kernel_size[0]
wide = receptive_field([(k, 1)] * 2)[0]
small = conv_steps(chain(channels, (channels, k), (channels, k)))
page["stacking"] = {
    "channels": channels,
    "small": (k, k),
    "large": (wide, wide),
    "one_large": conv_steps(chain(channels, (channels, wide)))[0],
    "one_small": small[0],
    "two_small": Step(total(small)),
}
first_dense = dense_step(int(np.prod(x.shape[1:])), vgg16.layers[-3].units)
assert first_dense.value == counts(vgg16, Dense)[0]
page["vgg16"] = {
    "layers": (len(counts(vgg16)), len(counts(vgg16, Dense))),
    "trunk": sum(counts(vgg16)),
    "maps": x.shape,
    "first_dense": first_dense,
    "total": vgg16.count_params(),
}

# --8<-- [start:inception]
from keras.layers import concatenate


def inception(x: Tensor, widths: list[int]) -> Tensor:
    a, b_narrow, b, c_narrow, c, d = widths
    pooled = MaxPooling2D(3, strides=1, padding="same")(x)
    branches = [
        conv(x, a, 1),
        conv(conv(x, b_narrow, 1), b, 3),
        conv(conv(x, c_narrow, 1), c, 5),
        conv(pooled, d, 1),
    ]
    return concatenate(branches)


maps = Input(shape=(28, 28, 192))
block = Model(maps, inception(maps, [64, 96, 128, 16, 32, 32]))
print(block.output.shape, block.count_params())
# --8<-- [end:inception]

page["block"] = inception_block(block)
widest = calls_of(block)[-1].sources[2].layer
channels, narrow, k = maps.shape[-1], widest.input.shape[-1], widest.kernel_size[0]
direct = conv_steps(chain(channels, (widest.filters, k)))[0]
narrowing, reading = conv_steps(chain(channels, (narrow, 1), (widest.filters, k)))
page["point"] = block.layers[-2].kernel_size
page["saving"] = {
    "channels": channels,
    "layer": (widest.filters, k, k),
    "narrow": narrow,
    "direct": direct,
    "narrowing": narrowing,
    "reading": reading,
    "both": (both := Step(narrowing + reading)),
    "times": rounded(direct.value / both.value, 1),
}

# The whole of GoogLeNet, without its auxiliary outputs, for the comparison.
googlenet_stages = [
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
x = Conv2D(64, 7, strides=2, padding="same", activation="relu")(image)
x = conv(conv(MaxPooling2D(3, 2, "same")(x), 64, 1), 192, 3)
for blocks in googlenet_stages:
    x = MaxPooling2D(3, 2, "same")(x)
    for block_widths in blocks:
        x = inception(x, block_widths)
googlenet = Model(image, Dense(1000, "softmax")(keras.layers.GlobalAveragePooling2D()(x)))
page["googlenet"] = {"blocks": sum(map(len, googlenet_stages)), "total": googlenet.count_params()}

# --8<-- [start:resnet]
from keras.layers import ReLU, add

maps = Input(shape=(56, 56, 256))
x = conv(maps, 64, 1)
x = conv(x, 64, 3)
x = Conv2D(256, 1)(x)
bottleneck = Model(maps, ReLU()(add([maps, x])))
print(bottleneck.count_params())
# --8<-- [end:resnet]

channels, k = maps.shape[-1], bottleneck.layers[2].kernel_size[0]
steps = conv_steps(bottleneck)
page["bottleneck"] = dict(zip("abc", steps, strict=True)) | {
    "channels": channels,
    "narrow": bottleneck.layers[1].filters,
    "total": Step(total(steps)),
    "plain": chain(channels, (channels, k), (channels, k)).count_params(),
}
page["bottleneck_graph"] = model_graph(bottleneck)
resnet50 = keras.applications.ResNet50(weights=None)
page["resnet50"] = resnet50.count_params()

# --8<-- [start:densenet]
x = maps = Input(shape=(56, 56, 64))
widths = [x.shape[-1]]
for _ in range(6):
    new = conv(conv(x, 128, 1), 32, 3)
    x = concatenate([x, new])
    widths.append(x.shape[-1])
dense_block = Model(maps, x)
print(widths)
print(dense_block.count_params())
# --8<-- [end:densenet]


def grown(start: int, layers: int, growth: int) -> Step:
    return Step(n(start) + n(layers) * growth)


growth, layers = new.shape[-1], len(widths) - 1
assert grown(widths[0], layers, growth).value == widths[-1]
page["growth"] = {
    "rate": growth,
    "last": grown(widths[0], layers, growth),
    "doubled": widths[0] * 2**layers,
    "params": dense_block.count_params(),
}
page["stack"] = growing_stack(widths)


def depth(model: Model) -> int:
    """The most convolutions and Dense layers on any one path from input to output."""
    deepest: dict[Call, int] = {}
    for call in calls_of(model):
        before = max((deepest[source] for source in call.sources), default=0)
        deepest[call] = before + isinstance(call.layer, Conv2D | Dense)
    return max(deepest.values())


networks = {
    "LeNet": lenet,
    "AlexNet": alexnet,
    "VGG16": vgg16,
    "GoogLeNet": googlenet,
    "ResNet-50": resnet50,
}
page["sizes"] = parameter_bars(
    {name: (depth(m), m.count_params(), sum(counts(m, Dense))) for name, m in networks.items()}
)
page["depths"] = [depth(alexnet), depth(vgg16)]
for each in (lenet, alexnet, vgg16, block, bottleneck, dense_block):
    assert each(np.ones((1, *each.input.shape[1:]))).shape[1:] == each.output.shape[1:]

# --8<-- [start:transfer]
from keras.applications import MobileNetV2
from keras.layers import GlobalAveragePooling2D

shape = (96, 96, 3)
backbone = MobileNetV2(shape, include_top=False, weights=None)
backbone.trainable = False

image = Input(shape)
x = GlobalAveragePooling2D()(backbone(image))
x = Dropout(0.5)(Dense(256, activation="relu")(x))
model = Model(image, Dense(10, activation="softmax")(x))
model.compile("adam", "sparse_categorical_crossentropy")
# --8<-- [end:transfer]

head_before = model.layers[-1].get_weights()

# --8<-- [start:frozen]
before = backbone.get_weights()
photos = np.random.uniform(-1, 1, (8, *shape))
model.fit(photos, np.arange(8), verbose=0)
same = map(np.array_equal, before, backbone.get_weights())

trainable = sum(w.numpy().size for w in model.trainable_weights)
print("trainable:", trainable, "of", model.count_params())
print("backbone unchanged:", all(same))
# --8<-- [end:frozen]

assert all(map(np.array_equal, before, backbone.get_weights()))
assert not all(map(np.array_equal, head_before, model.layers[-1].get_weights()))
head = [dense_step(each.input.shape[-1], each.units) for each in model.layers[-3::2]]
assert total(head).value == trainable
page["tuned"] = {
    "features": backbone.output.shape[-1],
    "hidden": head[0],
    "scores": head[1],
    "trainable": Step(total(head)),
    "total": model.count_params(),
}

channels, narrow, filters, k = 128, 32, 64, 3
steps = conv_steps(chain(channels, (narrow, 1), (filters, k)))
unreduced = conv_step(k, channels, filters).value
page["narrowed-branch-params"] = {
    "channels": channels,
    "first": (narrow, 1, 1),
    "second": (filters, k, k),
    "a": steps[0],
    "b": steps[1],
    "direct": unreduced,
    "right": Step(total(steps)),
    "still_wide": steps[0].value + unreduced,
    "second_only": steps[1].value,
    "no_biases": total(steps).value - narrow - filters,
}

channels, layers, growth = 48, 4, 12
page["dense-block-channels"] = {
    "givens": (channels, layers, growth),
    "right": grown(channels, layers, growth),
    "doubling": channels * 2**layers,
    "input_dropped": layers * growth,
    "one_layer": grown(channels, 1, growth).value,
}

page["frozen-backbone-code"] = {
    "top": Blank("include_top=«False»", kept="True"),
    "attribute": Blank("backbone.«trainable» =", mode="training"),
    "source": Blank("(«backbone»(image))"),
}

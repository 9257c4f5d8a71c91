"""What students see."""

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
from itertools import pairwise

from keras import KerasTensor as Tensor
from keras.layers import MaxPooling2D


def conv(x: Tensor, filters: int, k: int) -> Tensor:
    return Conv2D(filters, k, padding="same", activation="relu")(x)


def with_dense_layers(base: Model) -> int:
    flat = int(np.prod(base.output.shape[1:]))
    sizes = [flat, 4096, 4096, 1000]
    dense = sum(a * b + b for a, b in pairwise(sizes))
    return base.count_params() + dense


image = Input(shape=(227, 227, 3))
x = Conv2D(96, 11, strides=4, activation="relu")(image)
x = MaxPooling2D(3, strides=2)(x)
x = MaxPooling2D(3, strides=2)(conv(x, 256, 5))
for filters in (384, 384, 256):
    x = conv(x, filters, 3)
x = MaxPooling2D(3, strides=2)(x)
alexnet_base = Model(image, x)
print(x.shape, with_dense_layers(alexnet_base))
# --8<-- [end:alexnet]

# --8<-- [start:vgg]
stages = [[64] * 2, [128] * 2, [256] * 3, [512] * 3, [512] * 3]

x = image = Input(shape=(224, 224, 3))
for stage in stages:
    for filters in stage:
        x = conv(x, filters, 3)
    x = MaxPooling2D(2)(x)
vgg16_base = Model(image, x)
print(x.shape, with_dense_layers(vgg16_base))
# --8<-- [end:vgg]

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

# --8<-- [start:resnet]
from keras.layers import ReLU, add

maps = Input(shape=(56, 56, 256))
x = conv(maps, 64, 1)
x = conv(x, 64, 3)
x = Conv2D(256, 1)(x)
bottleneck = Model(maps, ReLU()(add([maps, x])))
print(bottleneck.count_params())
# --8<-- [end:resnet]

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

# --8<-- [start:transfer]
from keras.applications import MobileNetV2
from keras.layers import Dropout, GlobalAveragePooling2D

shape = (96, 96, 3)
backbone = MobileNetV2(shape, include_top=False, weights=None)
backbone.trainable = False

image = Input(shape)
x = GlobalAveragePooling2D()(backbone(image))
x = Dropout(0.5)(Dense(256, activation="relu")(x))
model = Model(image, Dense(10, activation="softmax")(x))
model.compile("adam", "sparse_categorical_crossentropy")
# --8<-- [end:transfer]

# --8<-- [start:frozen]
before = backbone.get_weights()
photos = np.random.uniform(-1, 1, (8, *shape))
model.fit(photos, np.arange(8), verbose=0)
same = map(np.array_equal, before, backbone.get_weights())

trainable = sum(w.numpy().size for w in model.trainable_weights)
print("trainable:", trainable, "of", model.count_params())
print("backbone unchanged:", all(same))
# --8<-- [end:frozen]

"""Foundations: fully convolutional networks, transposed convolution and pyramid pooling."""

from snippets.core import conv_output_size, roi_pool, transposed_output_size
from snippets.figures.dense_prediction import pyramid_of_bins, score_maps, stamps_added
from snippets.drawing.graph import model_graph
from snippets.record import Code, Page, Step, n, total
from snippets.record.common import conv_step, dense_step, raised_by, side_step

page = Page()

# --8<-- [start:convert]
import numpy as np
from keras import Input, Model
from keras.layers import Conv2D, Dense, Flatten

fixed = Input(shape=(4, 4, 16))
dense = Dense(10)
classifier = Model(fixed, dense(Flatten()(fixed)))

free = Input(shape=(None, None, 16))
conv = Conv2D(10, kernel_size=4)
converted = Model(free, conv(free))

weights, biases = dense.get_weights()
conv.set_weights([weights.reshape(4, 4, 16, 10), biases])

large = np.random.rand(1, 6, 9, 16)
scores = converted.predict(large, verbose=0)
corner = classifier.predict(large[:, :4, :4], verbose=0)
print(dense.count_params(), conv.count_params())
print(scores.shape)
print(np.allclose(scores[:, 0, 0], corner, atol=1e-5))
# --8<-- [end:convert]

k, channels = conv.kernel_size[0], fixed.shape[-1]
as_dense = dense_step(int(np.prod(fixed.shape[1:])), dense.units)
as_conv = conv_step(k, channels, conv.filters)
assert (as_dense.value, as_conv.value) == (dense.count_params(), conv.count_params())
assert np.allclose(scores[:, -1, -1], classifier(large[:, -k:, -k:]), atol=1e-5)
page["head"] = {
    "maps": fixed.shape,
    "flat": len(weights),
    "classes": dense.units,
    "kernel": conv.kernel_size,
    "dense": as_dense,
    "conv": as_conv,
    "weights": weights.size,
    "large": large.shape[1:],
    "scores": scores.shape[1:],
    "refused": Code(raised_by(lambda: classifier(large))),
}

# --8<-- [start:heatmap]
from snippets.models.photos import photo, square
from snippets.models.resnet import preprocess, resnet18

resnet = resnet18()
weights, biases = resnet.get_layer("logits").get_weights()
scorer = Conv2D(1000, kernel_size=1)
features = resnet.get_layer("stage4_relu").output
mapper = Model(resnet.input, scorer(features))
scorer.set_weights([weights[np.newaxis, np.newaxis], biases])

rgb = square(photo("astronaut"), 320)
heat = mapper.predict(preprocess(rgb), verbose=0)[0]
print(heat.shape)
# --8<-- [end:heatmap]

from snippets.models.resnet import class_names

assert np.allclose(heat.mean(axis=(0, 1)), resnet(preprocess(rgb))[0], atol=1e-3)
names = class_names()
page["real"] = {
    "kernel": scorer.kernel_size,
    "photo": rgb.shape[:2],
    "map": heat.shape[:2],
    "stride": len(rgb) // len(heat),
}
page["scores"] = score_maps(
    rgb, {name: heat[..., names.index(name)] for name in ("flagpole", "space shuttle")}
)

# --8<-- [start:transposed]
from keras.layers import Conv2DTranspose

small = np.array([[6, 8], [12, 14]], "float32")
kernel = np.array([[1, 0], [0, 1]], "float32")

batch = small.reshape(1, 2, 2, 1)
for stride in (1, 2):
    up = Conv2DTranspose(1, 2, strides=stride, use_bias=False)
    up.build(batch.shape)
    up.set_weights([kernel.reshape(2, 2, 1, 1)])
    print(up(batch).numpy().squeeze())
# --8<-- [end:transposed]


def stamped(values: np.ndarray, stamp: np.ndarray, stride: int = 1) -> np.ndarray:
    k = len(stamp)
    result = np.zeros((transposed_output_size(len(values), k, stride),) * 2)
    for (row, column), value in np.ndenumerate(values):
        result[row * stride :, column * stride :][:k, :k] += value * stamp
    return result


def centre_step(values: np.ndarray, stamp: np.ndarray) -> Step:
    """Where all four stamps overlap, each lays down its opposite corner."""
    pairs = zip(values.flat, stamp[::-1, ::-1].flat, strict=True)
    step = Step(total(n(value) * weight for value, weight in pairs))
    layer = Conv2DTranspose(1, len(stamp), use_bias=False)
    layer.build(batch.shape)
    layer.set_weights([stamp.reshape(*stamp.shape, 1, 1)])
    by_keras = layer(values.reshape(batch.shape).astype("float32")).numpy().squeeze()
    assert np.array_equal(by_keras, stamped(values, stamp)) and step.value == by_keras[1, 1]
    return step


def grown_step(size: int, k: int, stride: int) -> Step:
    step = Step((n(size, "n") - 1) * n(stride, "s") + n(k, "k"))
    assert step.value == Conv2DTranspose(1, k, stride)(Input((size, size, 1))).shape[1]
    return step


assert np.array_equal(up(batch).numpy().squeeze(), stamped(small, kernel, stride))
original = np.arange(1, 10, dtype="float32").reshape(3, 3)
windows = np.lib.stride_tricks.sliding_window_view(original, kernel.shape)
assert np.array_equal((windows * kernel).sum(axis=(2, 3)), small)
page["up"] = {
    "input": small.shape,
    "output": stamped(small, kernel).shape,
    "centre": centre_step(small, kernel),
    "original_centre": original[1, 1],
    "stride": stride,
    "touching": grown_step(len(small), len(kernel), 1),
    "apart": grown_step(len(small), len(kernel), stride),
}
page["stamps"] = stamps_added(small, kernel, stamped(small, kernel))
first, last = np.diag(windows[0, 0])
page["ambiguous"] = {"real": Step(n(first) + last), "other": Step(n(first + 1) + (last - 1))}

# --8<-- [start:segmenter]
image = Input(shape=(32, 32, 3))
x = Conv2D(8, 3, 2, "same", activation="relu")(image)
x = Conv2D(16, 3, 2, "same", activation="relu")(x)
x = Conv2D(5, kernel_size=1)(x)
x = Conv2DTranspose(5, 8, 4, "same", activation="softmax")(x)
fcn = Model(image, x)

images = np.random.rand(2, 32, 32, 3)
masks = np.random.randint(5, size=(2, 32, 32))
fcn.compile("adam", "sparse_categorical_crossentropy")
fcn.fit(images, masks, verbose=0)
print(fcn.predict(images, verbose=0).argmax(axis=-1).shape)
# --8<-- [end:segmenter]

fcn.layers[-1].name = "up"
page["fcn"] = {"classes": x.shape[-1], "factor": fcn.layers[-1].strides[0]}
page["fcn_graph"] = model_graph(fcn)

# --8<-- [start:pyramid]
levels = (1, 2, 4)


def pyramid_pool(maps: np.ndarray) -> np.ndarray:
    maxima = [
        part.max(axis=(0, 1))
        for bins in levels
        for band in np.array_split(maps, bins, axis=0)
        for part in np.array_split(band, bins, axis=1)
    ]
    return np.concatenate(maxima)


shapes = [(8, 8, 256), (12, 16, 256)]
for shape in shapes:
    print(shape, pyramid_pool(np.random.rand(*shape)).shape)
# --8<-- [end:pyramid]


def pyramid_steps(sides: tuple[int, ...], channels: int) -> dict[str, Step]:
    bins = Step(total(n(side) * side for side in sides))
    return {"bins": bins, "length": Step(bins * channels)}


maps = np.random.rand(*shapes[-1])
whole = (0, 0, maps.shape[1], maps.shape[0])
by_regions = np.concatenate([roi_pool(maps, whole, bins).ravel() for bins in levels])
assert np.array_equal(pyramid_pool(maps), by_regions)
steps = pyramid_steps(levels, maps.shape[-1])
assert steps["length"].value == len(by_regions)
page["spp"] = {"grids": [(side, side) for side in levels], "channels": maps.shape[-1], **steps}
page["bins"] = pyramid_of_bins(shapes, levels)

k, channels, classes, size = 5, 32, 6, 12
side = side_step(size, k)
assert Conv2D(classes, k)(Input((size, size, channels))).shape[1] == side.value
page["converted-head-shape"] = {
    "trained": (k, k, channels),
    "units": classes,
    "given": (size, size, channels),
    "kernel": (k, k),
    "side": side,
    "right": (side, side, classes),
    "one_answer": (conv_output_size(k, k),) * 2 + (classes,),
    "padded": (size, size, classes),
    "tiled": (conv_output_size(size, k, stride=k),) * 2 + (classes,),
}

size, k, stride = 7, 3, 2
page["transposed-side"] = {
    "givens": (size, size, k, k, stride),
    "right": grown_step(size, k, stride),
    "same_padding": Conv2DTranspose(1, k, stride, "same")(Input((size, size, 1))).shape[1],
    "ordinary": conv_output_size(size, k, stride),
    "extra_move": size * stride + k,
}

values, stamp = np.array([[1, 2], [3, 4]]), np.array([[2, 1], [0, 3]])
page["transposed-centre"] = {
    "values": values,
    "stamp": stamp,
    "right": centre_step(values, stamp),
    "ordinary": (values * stamp).sum(),
    "overwritten": values[-1, -1] * stamp[0, 0],
}

sides, size, channels = (1, 2, 3), 12, 64
steps = pyramid_steps(sides, channels)
page["pyramid-length"] = {
    "maps": (size, size, channels),
    "grids": [(side, side) for side in sides],
    "bins": steps["bins"],
    "right": steps["length"],
    "sides_added": sum(sides) * channels,
    "finest_only": sides[-1] ** 2 * channels,
    "flattened": size * size * channels,
}

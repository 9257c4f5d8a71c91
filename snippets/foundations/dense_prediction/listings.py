"""What students see."""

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

rng = np.random.default_rng(0)
large = rng.random((1, 6, 9, 16))
scores = converted.predict(large, verbose=0)
corner = classifier.predict(large[:, :4, :4], verbose=0)
print(dense.count_params(), conv.count_params())
print(scores.shape)
print(np.allclose(scores[:, 0, 0], corner, atol=1e-5))
# --8<-- [end:convert]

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

# --8<-- [start:transposed]
from keras.layers import Conv2DTranspose

small = np.array([[6, 8], [12, 14]], "float32")
kernel = np.array([[1, 0], [0, 1]], "float32")

batch = small.reshape(1, 2, 2, 1)
for stride in (1, 2):
    up = Conv2DTranspose(1, 2, strides=stride, use_bias=False)
    up.build(batch.shape)
    up.set_weights([kernel.reshape(2, 2, 1, 1)])
    print(np.asarray(up(batch)).squeeze())
# --8<-- [end:transposed]

# --8<-- [start:segmenter]
image = Input(shape=(32, 32, 3))
x = Conv2D(8, 3, 2, "same", activation="relu")(image)
x = Conv2D(16, 3, 2, "same", activation="relu")(x)
x = Conv2D(5, kernel_size=1)(x)
x = Conv2DTranspose(5, 8, 4, "same", activation="softmax")(x)
fcn = Model(image, x)

images = rng.random((2, 32, 32, 3))
print(fcn.predict(images, verbose=0).argmax(axis=-1).shape)
# --8<-- [end:segmenter]

# --8<-- [start:masks]
masks = rng.integers(5, size=(2, 32, 32))
fcn.compile("adam", "sparse_categorical_crossentropy")
history = fcn.fit(images, masks, verbose=0)
# --8<-- [end:masks]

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
    print(shape, pyramid_pool(rng.random(shape)).shape)
# --8<-- [end:pyramid]

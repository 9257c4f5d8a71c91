"""What students see."""

# --8<-- [start:weights]
from keras import Input, Sequential
from keras.layers import Conv2D, MaxPooling2D

model = Sequential([Input(shape=(150, 150, 3))])
model.add(Conv2D(32, 3, activation="relu"))
model.add(MaxPooling2D(2))
model.add(Conv2D(64, 3, activation="relu"))

for layer in model.layers:
    if isinstance(layer, Conv2D):
        weights, biases = layer.get_weights()
        print(weights.shape, biases.shape)
# --8<-- [end:weights]

# --8<-- [start:plot]
import matplotlib.pyplot as plt
import numpy as np
from snippets.models.resnet import resnet18

resnet = resnet18()
stem = resnet.get_layer("stem_conv").get_weights()[0]
print(stem.shape)

figure, grid = plt.subplots(8, 8, figsize=(5, 5))
figure.subplots_adjust(0.01, 0.01, 0.99, 0.99, 0.1, 0.1)
for index, axes in enumerate(grid.flat):
    w = stem[:, :, :, index]
    spread = w.max() - w.min()
    axes.imshow((w - w.min()) / (spread + 1e-8))
    axes.axis("off")
plt.show()
# --8<-- [end:plot]

# --8<-- [start:ascent]
import tensorflow as tf
from keras import Model


def patterns(name: str, filters: list[int]) -> np.ndarray:
    output = resnet.get_layer(name).output
    probe = Model(resnet.inputs[0], output)
    shape = (len(filters), 64, 64, 3)
    noise = np.random.default_rng(0).normal(0, 0.1, shape)
    images = tf.Variable(noise.astype("float32"))

    @tf.function
    def climb() -> None:
        with tf.GradientTape() as tape:
            maps = probe(images)
            # Each image is scored by its own filter.
            own = tf.gather(maps, filters, axis=3, batch_dims=1)
            score = tf.reduce_mean(own)
        slope = tape.gradient(score, images)
        size = tf.math.reduce_std(slope, (1, 2, 3), True)
        images.assign_add(0.06 * slope / (size + 1e-12))

    for _ in range(30):
        climb()
    return images.numpy()


found = patterns("stage2_block2_2_conv", [2, 3, 5, 7])
print(found.shape)
# --8<-- [end:ascent]

"""What students see."""

# --8<-- [start:by_hand]
import numpy as np


def convolve(image: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    k = len(kernel)
    rows, columns = np.array(image.shape) - k + 1
    result = np.zeros((rows, columns))
    for r, c in np.ndindex(rows, columns):
        window = image[r : r + k, c : c + k]
        result[r, c] = np.sum(window * kernel)
    return result


image = np.array([[1, 2, 3], [4, 5, 6], [7, 8, 9]], "float32")
kernel = np.array([[1, 0], [0, 1]], "float32")
print(convolve(image, kernel))
# --8<-- [end:by_hand]

# --8<-- [start:in_keras]
from keras.layers import Conv2D

batch = image.reshape(1, 3, 3, 1)
conv = Conv2D(1, kernel_size=2, use_bias=False)
conv.build(batch.shape)
conv.set_weights([kernel.reshape(2, 2, 1, 1)])
print(np.asarray(conv(batch)).squeeze())
# --8<-- [end:in_keras]

# --8<-- [start:counts]
from keras import Input

maps = Input(shape=(28, 28, 128))
wide = Conv2D(64, 3, padding="same")
point = Conv2D(64, 1)
for layer in (wide, point):
    k, shape = layer.kernel_size[0], layer(maps).shape
    print(f"{k}x{k}:", shape, layer.count_params())
# --8<-- [end:counts]

# --8<-- [start:pooling]
from keras.layers import AveragePooling2D, MaxPooling2D
from keras.layers import GlobalAveragePooling2D

values = np.array(
    [[1, 3, 2, 4], [5, 2, 1, 6], [7, 8, 3, 2], [4, 5, 9, 1]],
    "float32",
)
grid = values.reshape(1, 4, 4, 1)
largest = np.asarray(MaxPooling2D(2)(grid)).squeeze()
average = np.asarray(AveragePooling2D(2)(grid)).squeeze()
overall = np.asarray(GlobalAveragePooling2D()(grid))
print(largest, average, overall, sep="\n")
# --8<-- [end:pooling]

# --8<-- [start:cnn]
from keras import Model
from keras.layers import BatchNormalization, Dense
from keras.layers import Dropout, Flatten

x = digit = Input(shape=(28, 28, 1))
for filters in (32, 64):
    x = Conv2D(filters, 3, padding="same", activation="relu")(x)
    x = BatchNormalization(momentum=0.9)(x)
    x = MaxPooling2D(2)(x)
x = Flatten()(x)
x = Dropout(0.5)(Dense(128, activation="relu")(x))
model = Model(digit, Dense(10, activation="softmax")(x))
print("parameters:", model.count_params())
# --8<-- [end:cnn]

# --8<-- [start:train]
from keras import ops
from sklearn.datasets import load_digits

digits = load_digits()
scans = digits.images[..., np.newaxis] / digits.images.max()
scans = ops.image.resize(scans, (28, 28)).numpy()
labels = digits.target

model.compile("adam", "sparse_categorical_crossentropy")
model.fit(scans[300:], labels[300:], epochs=2, verbose=0)
guesses = model.predict(scans[:300], verbose=0).argmax(axis=1)
accuracy = np.mean(guesses == labels[:300])
print(f"accuracy: {accuracy:.2f}")
# --8<-- [end:train]

"""What students see."""

# --8<-- [start:loss]
import numpy as np


def loss(target: np.ndarray, guess: np.ndarray) -> float:
    errors = (target - guess) ** 2
    return errors.sum() if target[0] else errors[0]


car = np.array([1, 0.5, 0.6, 0.3, 0.6, 1, 0, 0])
empty = np.zeros(8)
guess = np.array([0.9, 0.4, 0.6, 0.4, 0.6, 0.8, 0.1, 0.1])

print("car:", round(loss(car, guess), 2))
print("empty:", round(loss(empty, guess), 2))
# --8<-- [end:loss]

# --8<-- [start:windows]
from keras import Input, Model
from keras.layers import Conv2D, MaxPooling2D

image = Input(shape=(None, None, 3))
x = Conv2D(8, kernel_size=5, activation="relu")(image)
x = MaxPooling2D(pool_size=2)(x)
x = Conv2D(32, kernel_size=5, activation="relu")(x)
scores = Conv2D(4, kernel_size=1, activation="softmax")(x)
classifier = Model(image, scores)

rng = np.random.default_rng(0)
photo = rng.random((1, 16, 16, 3))
whole = classifier.predict(photo, verbose=0)
crop = classifier.predict(photo[:, 2:, 2:], verbose=0)

print("crop:", crop.shape)
print("whole:", whole.shape)
gap = np.abs(crop[0, 0, 0] - whole[0, 1, 1]).max()
print("same:", gap < 1e-5)
# --8<-- [end:windows]

# --8<-- [start:grid]
cells, classes = 3, 3
anchors = np.array([[1.5, 0.7], [0.5, 1.2]])  # wide, tall
target = np.zeros((cells, cells, len(anchors), 5 + classes))


def add(centre: list, size: list, label: int) -> None:
    x, y = np.multiply(centre, cells)
    w, h = np.multiply(size, cells)
    shared = np.minimum(anchors, [w, h]).prod(axis=1)
    ious = shared / (anchors.prod(axis=1) + w * h - shared)
    slot = (int(y), int(x), int(ious.argmax()))
    print(slot, "taken" if target[slot][0] else "free")
    one_hot = np.eye(classes)[label]
    target[slot] = [1, x % 1, y % 1, h, w, *one_hot]


add([0.5, 0.8], [0.6, 0.3], label=0)  # a car
add([0.4, 0.7], [0.1, 0.4], label=2)  # a pedestrian
add([0.6, 0.7], [0.1, 0.4], label=2)  # and another
print("objects stored:", int(target[..., 0].sum()))
# --8<-- [end:grid]

# --8<-- [start:head]
from keras.layers import Dense, Reshape

S, B, K = 7, 2, 20

features = Input(shape=(256,))
flat = Dense(S * S * (5 * B + K))(features)
output = Reshape((S, S, 5 * B + K))(flat)
head = Model(features, output)

answer = head.predict(rng.random((1, 256)), verbose=0)
print("Dense:", flat.shape)
print("output:", answer.shape)
print("some are negative:", answer[..., :K].min() < 0)
# --8<-- [end:head]

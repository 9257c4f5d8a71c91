"""What students see."""

# --8<-- [start:heads]
import keras
from keras.layers import Dense, GlobalAveragePooling2D

n_classes = 3
base_model = keras.applications.Xception(
    weights=None,
    include_top=False,
)
base_model.trainable = False

avg = GlobalAveragePooling2D()(base_model.output)
class_output = Dense(n_classes, activation="softmax", name="cls")(avg)
loc_output = Dense(4, name="box")(avg)

model = keras.Model(
    inputs=base_model.input,
    outputs=[class_output, loc_output],
)
model.compile(
    loss=["sparse_categorical_crossentropy", "mse"],
    loss_weights=[0.8, 0.2],
    optimizer="adam",
    metrics={"cls": "accuracy"},
)
print(avg.shape)
# --8<-- [end:heads]

# --8<-- [start:dense]
import keras
import numpy as np
from keras.layers import Conv2D, Dense, Flatten, MaxPooling2D

trunk = keras.Sequential(
    [
        keras.Input(shape=(None, None, 3)),
        Conv2D(10, 3, activation="relu"),
        MaxPooling2D(2),
        Conv2D(20, 5, strides=2, activation="relu"),
        MaxPooling2D(2),
    ]
)

fixed_size = keras.Input(shape=(32, 32, 3))
x = Flatten()(trunk(fixed_size))
x = Dense(200, activation="relu")(x)
x = Dense(200, activation="relu")(x)
x = Dense(4, activation="softmax")(x)
dense_net = keras.Model(fixed_size, x)

any_size = keras.Input(shape=(None, None, 3))
x = Conv2D(200, 3, activation="relu")(trunk(any_size))
x = Conv2D(200, 1, activation="relu")(x)
x = Conv2D(4, 1, activation="softmax")(x)
conv_net = keras.Model(any_size, x)

image = np.random.rand(1, 32, 32, 3)
for net in (dense_net, conv_net):
    print([layer.count_params() for layer in net.layers[-3:]])
    print(net(image).shape)
# --8<-- [end:dense]

# --8<-- [start:short]
x = Conv2D(10, 3, activation="relu")(any_size)
x = MaxPooling2D(2)(x)
x = Conv2D(200, 3, activation="relu")(x)
x = Conv2D(200, 1, activation="relu")(x)
x = Conv2D(4, 1, activation="softmax")(x)
short_net = keras.Model(any_size, x)

grid = np.asarray(short_net(image))
print([layer.count_params() for layer in short_net.layers[-3:]])
print(grid.shape)
# --8<-- [end:short]

# --8<-- [start:fit]
import numpy as np

images = np.random.uniform(-1, 1, size=(2, 71, 71, 3))
classes = np.array([0, 2])
boxes = np.array([[0.5, 0.6, 0.4, 0.8], [0.3, 0.3, 0.2, 0.2]])

history = model.fit(images, [classes, boxes], verbose=0)
print(*sorted(history.history), sep="\n")

scores, places = model.predict(images, verbose=0)
print(scores.shape, places.shape)
# --8<-- [end:fit]


# --8<-- [start:copy]
def copy_weights(dense: Dense, conv: Conv2D) -> None:
    kernel, bias = dense.get_weights()
    conv.set_weights([kernel.reshape(conv.kernel.shape), bias])


pairs = zip(dense_net.layers[-3:], conv_net.layers[-3:], strict=True)
for dense, conv in pairs:
    copy_weights(dense, conv)
    print(dense.kernel.shape, "->", conv.kernel.shape)

gap = np.abs(dense_net(image) - conv_net(image)[:, 0, 0]).max()
print("same scores:", gap < 1e-5)
# --8<-- [end:copy]


# --8<-- [start:crops]
def crops(picture: np.ndarray, side: int, step: int) -> np.ndarray:
    starts = range(0, len(picture) - side + 1, step)
    corners = [(y, x) for y in starts for x in starts]
    parts = [picture[y : y + side, x : x + side] for y, x in corners]
    return np.stack(parts)


def agree(one_pass: np.ndarray, by_window: np.ndarray) -> bool:
    gaps = np.ravel(one_pass) - np.ravel(by_window)
    return np.abs(gaps).max() < 1e-5


small_windows = crops(image[0], side=8, step=2)
print(len(small_windows), agree(grid, short_net(small_windows)))

big = np.random.rand(1, 128, 128, 3)
big_windows = crops(big[0], side=32, step=8)
print(len(big_windows), agree(conv_net(big), dense_net(big_windows)))
# --8<-- [end:crops]

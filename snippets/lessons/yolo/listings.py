"""What students see."""

# --8<-- [start:model]
import numpy as np
from keras import Input, Model
from keras.layers import Conv2D

B, K = 3, 80

x = image = Input(shape=(416, 416, 3))
for filters in (8, 16, 32, 64, 128):
    x = Conv2D(
        filters,
        kernel_size=3,
        strides=2,
        padding="same",
        activation="relu",
    )(x)
output = Conv2D(B * (5 + K), kernel_size=1)(x)
model = Model(image, output)

photos = np.random.rand(1, 416, 416, 3)
answer = model.predict(photos, verbose=0)[0]
print("output:", answer.shape)
print("one box a row:", answer.reshape(-1, 5 + K).shape)
# --8<-- [end:model]

# --8<-- [start:decode]
import numpy as np

raw = np.array([0, 1, 0, 0.5])  # tx, ty, tw, th
cell = np.array([6, 4])  # column, row
anchor = np.array([116, 90])
stride = 32

offsets = 1 / (1 + np.exp(-raw[:2]))
middle = (cell + offsets) * stride
extent = anchor * np.exp(raw[2:])
print("centre:", middle.round(1))
print("size:", extent.round(1))
# --8<-- [end:decode]

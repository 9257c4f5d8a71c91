"""What students see."""

# --8<-- [start:model]
from keras import Input, Model
from keras.layers import Conv2D, Dense, Flatten
from keras.layers import MaxPooling2D, concatenate

image = Input(shape=(64, 64, 1))

conv1 = Conv2D(32, kernel_size=4, activation="relu")(image)
pool1 = MaxPooling2D(pool_size=2)(conv1)
flat1 = Flatten()(pool1)

conv2 = Conv2D(16, kernel_size=8, activation="relu")(image)
pool2 = MaxPooling2D(pool_size=2)(conv2)
flat2 = Flatten()(pool2)

merged = concatenate([flat1, flat2])
hidden = Dense(10, activation="relu")(merged)
output = Dense(1, activation="sigmoid")(hidden)

model = Model(inputs=image, outputs=output)
print("merged:", merged.shape)
print("parameters:", model.count_params())
# --8<-- [end:model]

# --8<-- [start:predict]
import numpy as np

batch = np.random.rand(5, 64, 64, 1)
print(model.predict(batch, verbose=0).shape)
# --8<-- [end:predict]

# --8<-- [start:sharing]
left = Input(shape=(6,))
right = Input(shape=(6,))


def compare(read_left: Dense, read_right: Dense) -> Model:
    both = concatenate([read_left(left), read_right(right)])
    return Model([left, right], Dense(1)(both))


reader = Dense(8)
shared = compare(reader, reader)
separate = compare(Dense(8), Dense(8))

print("one layer, called twice:", shared.count_params())
print("two layers:", separate.count_params())
# --8<-- [end:sharing]

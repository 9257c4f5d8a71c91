"""The model that Explain my model opens on."""

# --8<-- [start:own-model]
from keras import Input, Model
from keras.layers import Conv2D, Dense, Flatten
from keras.layers import MaxPooling2D, add

image = Input(shape=(28, 28, 3))
x = Conv2D(8, 5, strides=2)(image)
change = Conv2D(8, 3, padding="same")(x)
x = MaxPooling2D(2)(add([x, change]))
scores = Dense(10)(Flatten()(x))
model = Model(image, scores)
# --8<-- [end:own-model]

"""What students see."""

# --8<-- [start:novel]
from keras import Input, Model
from keras.layers import LSTM, Dense, Embedding

novel = Input(shape=(200,), dtype="int32")
words = Embedding(1000, 8)(novel)
shared = LSTM(16)(words)
genre = Dense(5, activation="softmax")(shared)
date = Dense(1)(shared)

critic = Model(inputs=novel, outputs=[genre, date])
# --8<-- [end:novel]

# --8<-- [start:model]
from keras import Input, Model
from keras.layers import Dense, concatenate

input_A = Input(shape=(5,))
input_B = Input(shape=(6,))
hidden1 = Dense(30, activation="relu", name="hidden1")(input_B)
hidden2 = Dense(30, activation="relu", name="hidden2")(hidden1)
concat = concatenate([input_A, hidden2])
output = Dense(1, name="main")(concat)
aux_output = Dense(1, name="aux")(hidden2)

model = Model(
    inputs=[input_A, input_B],
    outputs=[output, aux_output],
)
print("parameters:", model.count_params())
# --8<-- [end:model]

# --8<-- [start:data]
import numpy as np

rng = np.random.default_rng(0)


def made_up(count: int) -> list[np.ndarray]:
    X = rng.normal(size=(count, 8))
    y = X[:, 0] + X[:, 5] * X[:, 6]
    return [X[:, :5], X[:, 2:], y]


X_train_A, X_train_B, y_train = made_up(640)
X_valid_A, X_valid_B, y_valid = made_up(128)
X_test_A, X_test_B, y_test = made_up(128)
# --8<-- [end:data]

# --8<-- [start:train]
model.compile(
    loss=["mse", "mse"],
    loss_weights=[0.9, 0.1],
    optimizer="sgd",
)
history = model.fit(
    [X_train_A, X_train_B],
    [y_train, y_train],
    validation_data=([X_valid_A, X_valid_B], [y_valid, y_valid]),
    epochs=5,
    verbose=0,
)

X_test = [X_test_A, X_test_B]
losses = model.evaluate(X_test, [y_test, y_test], verbose=0)
total_loss, main_loss, aux_loss = losses
y_main, y_aux = model.predict(X_test, verbose=0)
# --8<-- [end:train]

# --8<-- [start:inspect]
weighted = 0.9 * main_loss + 0.1 * aux_loss
print(f"total loss:   {total_loss:.3f}")
print(f"weighted sum: {weighted:.3f}")
print("predictions:", y_main.shape, y_aux.shape)
# --8<-- [end:inspect]

# --8<-- [start:housing]
import numpy as np
from keras.layers import Conv2D, Flatten, MaxPooling2D

photos = Input(shape=(64, 64, 3), name="photos")
x = photos
for filters in (8, 16, 32, 32):
    x = Conv2D(filters, 3, padding="same", activation="relu")(x)
    x = MaxPooling2D(2)(x)
looks = Dense(16, activation="relu")(Flatten()(x))

table = Input(shape=(10,), name="table")
facts = Dense(8, activation="relu")(table)

price = Dense(1, name="price")(concatenate([looks, facts]))
pricer = Model([photos, table], price)
pricer.compile(loss="mse", metrics=["mape"], optimizer="adam")

houses = [np.ones((8, 64, 64, 3)), np.ones((8, 10))]
print(pricer.predict(houses, verbose=0).shape)
# --8<-- [end:housing]

# --8<-- [start:gradients]
import tensorflow as tf

names = ["hidden1", "hidden2", "main", "aux"]
kernels = {name: model.get_layer(name).kernel for name in names}

for index, head in enumerate(["main", "aux"]):
    with tf.GradientTape() as tape:
        guess = model(X_test)[index][:, 0]
        loss = tf.reduce_mean((guess - y_test) ** 2)
    found = tape.gradient(loss, kernels)
    reached = [name for name in names if found[name] is not None]
    print(head, "loss reaches:", *reached)
# --8<-- [end:gradients]

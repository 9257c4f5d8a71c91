"""Lesson 4: two outputs, their weighted loss, and a house priced from photos and a table."""

import warnings
from collections.abc import Sequence
from typing import Any

import keras

from snippets.drawing.graph import model_graph
from snippets.figures.multi_input import named_graph
from snippets.figures.multi_output import housing_graph
from snippets.record import Blank, Code, Page, Step, mean, n, percent, rounded, total
from snippets.record.common import dense_step, raised_by

page = Page()

text = keras.Input(shape=(200,), dtype="int32", name="novel")
summary = keras.layers.LSTM(16)(keras.layers.Embedding(1000, 8)(text))
genre = keras.layers.Dense(5, activation="softmax", name="genre")(summary)
date = keras.layers.Dense(1, name="date")(summary)
page["novel_graph"] = model_graph(keras.Model(text, [genre, date]))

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

page["graph"] = named_graph(
    model, {"concat": 0, "main": 0, "aux": 1}, input_A=input_A, input_B=input_B, concat=concat
)
page["widths"] = (input_A.shape, input_B.shape, hidden2.shape)
page["params"] = counts = {
    name: dense_step(*model.get_layer(name).kernel.shape)
    for name in ("hidden1", "hidden2", "main", "aux")
}
page["total"] = everything = Step(total(counts.values()))
assert everything.value == model.count_params()

# --8<-- [start:data]
import numpy as np


def made_up(count: int) -> list[np.ndarray]:
    X = np.random.randn(count, 8)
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
print("weighted sum:", np.isclose(total_loss, weighted))
print("predictions:", y_main.shape, y_aux.shape)
# --8<-- [end:inspect]

assert history.history["loss"][-1] < history.history["loss"][0]
weights = model.get_compile_config()["loss_weights"]
page["weights"] = weights

# With a short last batch, Keras averages the total by sample but each output's loss by batch.
full = len(y_test) - 1
uneven = model.evaluate(X_test, [y_test, y_test], batch_size=full, verbose=0)
by_batch = [part.mean() for part in np.split((y_main[:, 0] - y_test) ** 2, [full])]
assert np.allclose(uneven[:2], [total_loss, np.mean(by_batch)], rtol=1e-4)

page["returns"] = {"evaluate": len(losses), "predict": len(model.outputs)}


def evaluated(targets: Sequence[float], **settings: Any) -> Any:
    """What `evaluate` returns when both outputs predict zero, so each loss is a target squared."""
    x = Input(shape=(1,))
    silent = Model(x, [Dense(1, kernel_initializer="zeros")(x) for _ in targets])
    silent.compile(run_eagerly=True, **settings)
    return silent.evaluate(np.ones((1, 1)), [np.array([each]) for each in targets], verbose=0)


def weighted_loss(weights: Sequence[float], losses: Sequence[float]) -> Step:
    terms = [
        n(weight, rf"w_\text{{{head}}}") * n(loss, rf"L_\text{{{head}}}", places=2)
        for weight, loss, head in zip(weights, losses, ("main", "aux"), strict=True)
    ]
    step = Step(total(terms), total(n(term.value, places=2) for term in terms), name="L", places=2)
    by_keras = evaluated(np.sqrt(losses).tolist(), loss=["mse", "mse"], loss_weights=weights)
    assert np.isclose(step.value, by_keras[0])
    return step


given = [0.4, 0.5]
page["given"] = [rounded(loss, 2) for loss in given]
page["loss"] = weighted_loss(weights, given)

# The slips and the slide's pitfalls, each made for real.
targets = [1.0, 2.0]
both: dict[str, Any] = {"loss": ["mse", "mse"], "loss_weights": weights}
listed = evaluated(targets, **both)
page["rigged"] = {
    "targets": targets,
    "returned": [rounded(loss, 1) for loss in listed],
    "total": Step(total(n(w) * loss for w, loss in zip(weights, listed[1:], strict=True))),
    "one_loss": [rounded(loss, 1) for loss in evaluated(targets, loss="mse")],
    "one_loss_weighted": Code(
        raised_by(lambda: evaluated(targets, loss="mse", loss_weights=weights))
    ),
    "with_metrics": len(evaluated(targets, metrics=["mae", "mae"], **both)),
}


def trained_copy(inputs: list[np.ndarray], **settings: Any) -> tuple[float, bool]:
    """A fresh copy's loss over one epoch, and whether its auxiliary output learned anything."""
    copy = keras.models.clone_model(model)
    before = copy.get_layer("aux").kernel.numpy()
    copy.compile(optimizer="sgd", **settings)
    loss = copy.fit(inputs, [y_train, y_train], verbose=0).history["loss"][0]
    return loss, not np.array_equal(before, copy.get_layer("aux").kernel.numpy())


with warnings.catch_warnings(record=True, action="always") as caught:
    _, aux_learned = trained_copy([X_train_A, X_train_B], loss=["mse"])
assert not aux_learned
page["short_list"] = Code(
    next(each.category.__name__ for each in caught if "Gradients" in str(each.message))
)
page["raw_loss"] = Code(str(trained_copy([X_train_A * 1000, X_train_B * 1000], **both)[0]))

X_A, X_B, y = X_train_A, X_train_B, y_train
page["two-output-fit"] = {
    "right": Code("model.fit([X_A, X_B], [y, y])"),
    "one_label": Code("model.fit([X_A, X_B], y)"),
    "one_input": Code("model.fit(X_A, [y, y])"),
    "paired": Code("model.fit([X_A, y], [X_B, y])"),
    "no_lists": Code("model.fit(X_A, X_B, y, y)"),
}
page["refused"] = {
    "one_label": Code(raised_by(lambda: model.fit([X_A, X_B], y, verbose=0))),
    "one_input": Code(raised_by(lambda: model.fit(X_A, [y, y], verbose=0))),
    "paired": Code(raised_by(lambda: model.fit([X_A, y], [X_B, y], verbose=0))),
    "no_lists": Code(raised_by(lambda: model.fit(X_A, X_B, y, y, verbose=0))),
}

# --8<-- [start:housing]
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

houses = [np.random.rand(8, 64, 64, 3), np.random.rand(8, 10)]
pricer.fit(houses, np.random.rand(8), verbose=0)
print(pricer.predict(houses, verbose=0).shape)
# --8<-- [end:housing]

page.cite("https://github.com/emanhamed/Houses-dataset", houses=535)
page["mosaic"] = photos.shape[1:3]
page["housing_graph"] = housing_graph(pricer)

prices, guesses = [200, 500], [220, 400]
misses = [
    Step((n(max(true, guess)) - min(true, guess)) / true)
    for true, guess in zip(prices, guesses, strict=True)
]
average = Step(mean(misses))
by_keras = keras.metrics.mean_absolute_percentage_error(*np.array([prices, guesses], float))
assert np.isclose(by_keras, 100 * average.value)
page["error"] = {
    "prices": prices,
    "guesses": guesses,
    "first": misses[0],
    "second": misses[1],
    "mean": average,
    "percent": percent(average.value),
}

asked_weights, asked_losses = [0.8, 0.2], [0.5, 1.0]
right = weighted_loss(asked_weights, asked_losses)
page["weighted-total"] = {
    "weights": asked_weights,
    "losses": [rounded(loss, 2) for loss in asked_losses],
    "right": right,
    "unweighted": rounded(sum(asked_losses), 2),
    "mean": rounded(np.mean(asked_losses), 2),
    "swapped": rounded(np.dot(asked_weights[::-1], asked_losses), 2),
    "halved": rounded(right.value / len(asked_losses), 2),
}

wide, units = 4, 24
page["aux-params"] = {
    "sizes": (wide, units),
    "right": dense_step(units, 1),
    "no_bias": units,
    "from_join": dense_step(wide + units, 1).value,
}

page["aux-model-code"] = {
    "deep_source": Blank('"hidden1")(«input_B»)', wide="input_A"),
    "main_source": Blank('"main")(«concat»)', deep_only="hidden2"),
    "aux_source": Blank('"aux")(«hidden2»)', joined="concat", chained="output"),
    "outputs": Blank(
        "outputs=«[output, aux_output]»",
        also=["(output, aux_output)"],
        one="output",
        swapped="[aux_output, output]",
    ),
}
page["aux-training-code"] = {
    "losses": Blank(
        'loss=«["mse", "mse"]»',
        also=['("mse", "mse")', '["mean_squared_error", "mean_squared_error"]'],
        single='"mse"',
    ),
    "argument": Blank("«loss_weights»=["),
    "labels": Blank("«[y_train, y_train]»", also=["(y_train, y_train)"], one="y_train"),
    "scoring": Blank("losses = model.«evaluate»", predictions="predict"),
    "predicting": Blank("y_aux = model.«predict»"),
}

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

# The hidden layers get the weighted sum of the two gradients.
with tf.GradientTape(persistent=True) as tape:
    outputs = model(X_test)
    parts = [tf.reduce_mean((each[:, 0] - y_test) ** 2) for each in outputs]
    whole = model.compute_loss(X_test, [y_test[:, None]] * len(outputs), outputs)
pulls = [tape.gradient(part, kernels["hidden1"]) for part in parts]
summed = np.tensordot(weights, pulls, axes=1)
assert np.allclose(tape.gradient(whole, kernels["hidden1"]), summed, atol=1e-5)

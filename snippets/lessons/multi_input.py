"""Lesson 2: a model with three kinds of input, and Wide & Deep with one input and with two."""

import warnings

import keras

from snippets.drawing.graph import model_graph
from snippets.figures.multi_input import feature_split, named_graph, wide_and_deep_graph
from snippets.record import Blank, Code, Page, Step, n, total
from snippets.record.common import dense_step, raised_by

page = Page()

# --8<-- [start:sources]
import numpy as np
from keras import Input, Model
from keras.layers import LSTM, Conv2D, Dense, Embedding
from keras.layers import GlobalAveragePooling2D, concatenate

metadata = Input(shape=(10,), name="metadata")
text = Input(shape=(20,), dtype="int32", name="text")
picture = Input(shape=(32, 32, 3), name="picture")

facts = Dense(8, activation="relu")(metadata)
words = LSTM(16)(Embedding(1000, 8)(text))
maps = Conv2D(12, 3, activation="relu")(picture)
looks = GlobalAveragePooling2D()(maps)

merged = concatenate([facts, words, looks])
mixed = Dense(16, activation="relu")(merged)
price = Dense(1, name="price")(mixed)
pricer = Model([metadata, text, picture], price)

items = [
    np.random.rand(5, 10),
    np.random.randint(1000, size=(5, 20)),
    np.random.rand(5, 32, 32, 3),
]
print(pricer.predict(items, verbose=0).shape)
# --8<-- [end:sources]

page["sources_graph"] = model_graph(pricer)
page["merged"] = length = Step(total(branch.shape[1] for branch in (facts, words, looks)))
assert length.value == merged.shape[1]


def count(wide: int, deep: int, units: int) -> dict[str, Step]:
    """Wide & Deep by hand, from the widths of its two paths."""
    first, second = dense_step(deep, units), dense_step(units, units)
    joined = Step(n(wide) + units)
    last = dense_step(joined, 1)
    everything = Step(first + second + last)
    return {"first": first, "second": second, "joined": joined, "last": last, "total": everything}


def build(wide: int, deep: int, units: int) -> keras.Model:
    a, b = Input(shape=(wide,)), Input(shape=(deep,))
    return Model([a, b], Dense(1)(concatenate([a, Dense(units)(Dense(units)(b))])))


# --8<-- [start:one-input]
from keras import Input, Model
from keras.layers import Dense, concatenate

features = Input(shape=(8,))
hidden1 = Dense(30, activation="relu")(features)
hidden2 = Dense(30, activation="relu")(hidden1)
concat = concatenate([features, hidden2])
output = Dense(1)(concat)

model = Model(inputs=features, outputs=output)
print("parameters:", model.count_params())
# --8<-- [end:one-input]

width, units = features.shape[1], hidden1.shape[1]
page["features"], page["units"] = width, units
page["one"] = one = count(width, width, units)
assert (one["joined"].value, one["total"].value) == (concat.shape[1], model.count_params())
assert model.predict(np.ones((2, width)), verbose=0).shape == (2, 1)
page["one_graph"] = wide_and_deep_graph(
    model, features=features, hidden1=hidden1, hidden2=hidden2, concat=concat, output=output
)
with warnings.catch_warnings(action="error", category=UserWarning):
    page["bracketed"] = Code(raised_by(lambda: Model([features], [output])(np.ones((2, width)))))

# --8<-- [start:two-inputs]
from keras import Input, Model
from keras.layers import Dense, concatenate

input_A = Input(shape=(5,))
input_B = Input(shape=(6,))
hidden1 = Dense(30, activation="relu")(input_B)
hidden2 = Dense(30, activation="relu")(hidden1)
concat = concatenate([input_A, hidden2])
output = Dense(1)(concat)

model = Model(inputs=[input_A, input_B], outputs=output)
print("parameters:", model.count_params())
# --8<-- [end:two-inputs]

# --8<-- [start:fit]
X = np.random.randn(200, 8)
y = X.sum(axis=1)
X_A, X_B = X[:, :5], X[:, 2:]

model.compile(loss="mse", optimizer="sgd")
model.fit([X_A, X_B], y, epochs=2, verbose=0)
print(model.predict([X_A, X_B], verbose=0).shape)
# --8<-- [end:fit]

wide, deep = input_A.shape[1], input_B.shape[1]
wide_columns, deep_columns = range(wide), range(width - deep, width)
assert np.array_equal(X[:, wide_columns], X_A) and np.array_equal(X[:, deep_columns], X_B)
page["wide"] = {"width": wide, "columns": (wide_columns[0], wide_columns[-1])}
page["deep"] = {"width": deep, "columns": (deep_columns[0], deep_columns[-1])}
page["split"] = feature_split(wide_columns, deep_columns)
page["two"] = two = count(wide, deep, units)
assert (two["joined"].value, two["total"].value) == (concat.shape[1], model.count_params())
page["saving"] = {
    "total": Step(one["total"] - two["total"]),
    "first": one["first"].value - two["first"].value,
    "last": one["last"].value - two["last"].value,
}
page["two_graph"] = named_graph(
    model,
    input_A=input_A,
    input_B=input_B,
    hidden1=hidden1,
    hidden2=hidden2,
    concat=concat,
    output=output,
)

# The slips, each made for real.
misrouted = Dense(units)(Dense(units)(input_A))
page["misrouted"] = Model(
    [input_A, input_B], Dense(1)(concatenate([input_A, misrouted]))
).count_params()
page["no_list"] = Code(raised_by(lambda: concatenate(input_A, hidden2)))
page["unlisted"] = Code(raised_by(lambda: Model(input_B, output)))

page["two-input-fit"] = {
    "widths": (wide, deep),
    "right": Code("model.fit([X_A, X_B], y)"),
    "swapped": Code("model.fit([X_B, X_A], y)"),
    "no_list": Code("model.fit(X_A, X_B, y)"),
    "one_array": Code("model.fit(X_A + X_B, y)"),
}
raised_by(lambda: model.fit([X_B, X_A], y, verbose=0))
raised_by(lambda: model.fit(X_A, X_B, y, verbose=0))
raised_by(lambda: model.fit(X_A + X_B, y, verbose=0))

wide, deep, units = 4, 10, 20
asked, built = count(wide, deep, units), build(wide, deep, units)
assert asked["total"].value == built.count_params()
page["wide-deep-params"] = {
    "sizes": (wide, deep, units),
    "right": asked.pop("total"),
    **asked,
    "no_biases": sum(w.numpy().size for w in built.weights if w.name != "bias"),
    "no_wide": count(0, deep, units)["total"].value,
    "swapped": count(deep, wide, units)["total"].value,
    "one_hidden": asked["first"].value + asked["last"].value,
}

wide, deep, first, second = 7, 12, 40, 16
page["concat-length"] = {
    "sizes": (wide, deep, first, second),
    "right": Step(n(wide) + second),
    "raw_inputs": wide + deep,
    "all_hidden": wide + first + second,
    "multiplied": wide * second,
}

page["wide-deep-code"] = {
    "shape": Blank("shape=(«8»,)"),
    "deep_source": Blank('"relu")(«features»)'),
    "join": Blank("concat = «concatenate»", added="add"),
    "deep_end": Blank("[features, «hidden2»]", too_early="hidden1"),
    "units": Blank("Dense(«1»)"),
    "joined": Blank("(«concat»)", deep_only="hidden2"),
}
page["two-input-code"] = {
    "deep_source": Blank('"relu")(«input_B»)', wide="input_A"),
    "second_source": Blank("(«hidden1»)"),
    "wide_source": Blank("[«input_A», hidden2]", deep="input_B"),
    "inputs": Blank(
        "inputs=«[input_A, input_B]»",
        also=["(input_A, input_B)"],
        one="input_B",
        swapped="[input_B, input_A]",
    ),
    "outputs": Blank("outputs=«output»", also=["[output]"], too_early="concat"),
}

# --8<-- [start:order]
from keras.layers import subtract

income = Input(shape=(1,), name="income")
cost = Input(shape=(1,), name="cost")
profit = subtract([income, cost])
earned, spent = np.array([[10.0]]), np.array([[7.0]])

by_order = Model([income, cost], profit)
print("in order:", by_order([earned, spent]).numpy())
print("swapped:", by_order([spent, earned]).numpy())

by_name = Model({"income": income, "cost": cost}, profit)
data = {"cost": spent, "income": earned}
print("by name:", by_name(data).numpy())
# --8<-- [end:order]

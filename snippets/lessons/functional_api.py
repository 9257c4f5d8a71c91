"""Lesson 1: tensors, Dense layers, and one model written with both of Keras's APIs."""

import warnings

import keras

from snippets.figures.functional_api import dense_wiring, inception_graph, tensor_kinds
from snippets.drawing.graph import model_graph
from snippets.record import Blank, Code, Page, Step, total
from snippets.record.common import dense_step, raised_by

page = Page()

vector, rows, side, colours = 4, 3, 5, 3
page["tensors"] = tensor_kinds((vector,), (rows, vector), (side, side, colours))
page["example"] = {
    "vector": Code(str((vector,))),
    "batch": Code(str((rows, vector))),
    "sizes": (rows, vector),
    "open": Code(str(keras.Input(shape=(vector,)).shape)),
}

# --8<-- [start:dense]
import numpy as np
from keras.layers import Dense

samples = np.random.rand(3, 4)

layer = Dense(2)
result = layer(samples)

print("result:", result.shape)
print("weights:", layer.kernel.shape)
print("biases:", layer.bias.shape)
# --8<-- [end:dense]

assert samples.shape == (rows, vector)
page["wiring"] = dense_wiring(layer)
page["small"] = {
    "sizes": tuple(layer.kernel.shape),
    "params": (small := dense_step(*layer.kernel.shape)),
}
assert small.value == layer.count_params()

# --8<-- [start:sequential]
from keras import Input, Sequential
from keras.layers import Dense

stack = Sequential()
stack.add(Input(shape=(64,)))
stack.add(Dense(32, activation="relu"))
stack.add(Dense(32, activation="relu"))
stack.add(Dense(10, activation="softmax"))
# --8<-- [end:sequential]

# --8<-- [start:functional]
from keras import Input, Model
from keras.layers import Dense

features = Input(shape=(64,))
x = Dense(32, activation="relu")(features)
x = Dense(32, activation="relu")(x)
scores = Dense(10, activation="softmax")(x)

model = Model(inputs=features, outputs=scores)
# --8<-- [end:functional]

# --8<-- [start:compare]
print("Sequential:", stack.count_params())
print("Functional:", model.count_params())

model.set_weights(stack.get_weights())
batch = np.random.rand(5, 64)
a = stack.predict(batch, verbose=0)
b = model.predict(batch, verbose=0)
print("same predictions:", np.allclose(a, b))
# --8<-- [end:compare]

page["graph"] = model_graph(model)
page["features"] = features.shape
page["hidden"] = x.shape
page["classes"] = scores.shape
denses = model.layers[1:]
counts = [dense_step(*each.kernel.shape) for each in denses]
page["params"] = dict(zip(("first", "second", "last"), counts, strict=True))
page["total"] = everything = Step(total(counts))
assert everything.value == model.count_params() == stack.count_params()

# The slips, each made for real.
width, hidden = denses[0].kernel.shape
with warnings.catch_warnings(action="error", category=UserWarning):
    page["old_style"] = Code(raised_by(lambda: Dense(hidden, input_shape=(width,))))
page["uncalled"] = Code(raised_by(lambda: Dense(hidden)(Dense(hidden))))
with_batch = Input(shape=batch.shape)
page["batch_in_shape"] = {
    "given": batch.shape,
    "written": Code(f"shape={batch.shape}"),
    "result": Code(str(Dense(hidden)(with_batch).shape)),
    "meant": Code(str(denses[0].output.shape)),
}
page["weights_only"] = sum(each.kernel.numpy().size for each in denses)

sizes = inputs, middle, classes = 20, 16, 4
first, last = dense_step(inputs, middle), dense_step(middle, classes)
page["dense-stack-params"] = {
    "sizes": sizes,
    "first": first,
    "last": last,
    "right": Step(first + last),
    "no_biases": inputs * middle + middle * classes,
    "one_bias": (inputs * middle + 1) + (middle * classes + 1),
    "from_input": first.value + dense_step(inputs, classes).value,
}

count, inputs, units = 8, 12, 5
asked = Dense(units)
page["dense-batch-shape"] = {
    "batch": (count, inputs),
    "units": units,
    "right": tuple(asked(np.ones((count, inputs))).shape),
    "unchanged": (count, inputs),
    "kernel": tuple(asked.kernel.shape),
    "wrong_axis": (units, inputs),
}

page["sequential-code"] = {
    "kind": Blank("stack = «Sequential»()", functional="Model"),
    "shape": Blank("shape=«(64,)»", also=["[64]"], no_comma="(64)"),
    "method": Blank("stack.«add»(Dense(10"),
    "classes": Blank('Dense(«10», activation="softmax"', incoming="32"),
}
page["functional-code"] = {
    "start": Blank("features = «Input»"),
    "first_source": Blank('"relu")(«features»)', unmade="x"),
    "second_source": Blank('"relu")(«x»)', skipped="features"),
    "last_source": Blank('"softmax")(«x»)', skipped="features"),
    "kind": Blank("model = «Model»", stack="Sequential"),
    "inputs": Blank("inputs=«features»"),
    "outputs": Blank("outputs=«scores»", too_early="x"),
}
raised_by(lambda: Input(shape=width))  # what `shape=(64)` comes to

# --8<-- [start:joins]
from keras.layers import add, concatenate

u = np.array([[1, 2, 3]])
v = np.array([[10, 20, 30]])
print("add:", add([u, v]).numpy())
print("concatenate:", concatenate([u, v]).numpy())
# --8<-- [end:joins]

# --8<-- [start:inception]
from keras.layers import Conv2D, MaxPooling2D


def conv(filters: int, kernel: int) -> Conv2D:
    return Conv2D(
        filters,
        kernel,
        padding="same",
        activation="relu",
    )


maps = Input(shape=(28, 28, 16))
pooled = MaxPooling2D(3, strides=1, padding="same")(maps)
branches = [
    conv(8, 1)(maps),
    conv(16, 3)(conv(4, 1)(maps)),
    conv(4, 5)(conv(2, 1)(maps)),
    conv(4, 1)(pooled),
]
inception = Model(maps, concatenate(branches))

batch = np.random.rand(5, 28, 28, 16)
print(inception.predict(batch, verbose=0).shape)
# --8<-- [end:inception]

# --8<-- [start:residual]
from keras.layers import ReLU

change = conv(16, 3)(maps)
change = Conv2D(16, 3, padding="same")(change)
residual = Model(maps, ReLU()(add([maps, change])))

print(residual.predict(batch, verbose=0).shape)
# --8<-- [end:residual]

page["inception_graph"] = inception_graph(inception)
page["residual_graph"] = model_graph(residual)
page["channels"] = channels = Step(total(branch.shape[-1] for branch in branches))
assert channels.value == inception.output.shape[-1]
page["bottleneck"] = min(each.kernel_size for each in inception.layers if isinstance(each, Conv2D))
page["unequal"] = {
    "shapes": (maps.shape, inception.output.shape),
    "error": Code(raised_by(lambda: add([maps, inception.output]))),
}

side, depth = 14, 32
twins = [Input(shape=(side, side, depth)) for _ in range(2)]
page["residual-join"] = {
    "given": twins[0].shape,
    "right": add(twins).shape,
    "concatenated": concatenate(twins).shape,
    "sides_added": (2 * side, 2 * side, depth),
    "all_added": (2 * side, 2 * side, 2 * depth),
}

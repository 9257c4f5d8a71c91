"""What students see."""

# --8<-- [start:detect]
import numpy as np
from snippets.models.detr import class_names, detect
from snippets.models.photos import photo

coffee = photo("coffee")
found = detect(coffee)
print("boxes:", found.boxes.shape)

names, threshold = class_names(), 0.9
sure = np.flatnonzero(found.scores >= threshold)
for slot in sure:
    name, score = names[found.labels[slot]], found.scores[slot]
    print(f"query {slot}: {name} {score:.2f}")
# --8<-- [end:detect]

# --8<-- [start:attend]
import numpy as np

query = np.array([2, 1])
keys = np.array([[1, 0], [0, 1], [0, 0]])
values = np.array([8, 4, 1])

scores = keys @ query
weights = np.exp(scores) / np.exp(scores).sum()
print("weights:", weights.round(3))
print(f"output: {weights @ values:.1f}")
# --8<-- [end:attend]

# --8<-- [start:neck]
import numpy as np
from keras import Input, KerasTensor, Model
from keras.layers import Conv2D, UpSampling2D, concatenate


def conv(x: KerasTensor, filters: int, step: int) -> KerasTensor:
    layer = Conv2D(filters, 3, step, "same", activation="relu")
    return layer(x)


def fuse(a: KerasTensor, b: KerasTensor) -> KerasTensor:
    return conv(concatenate([a, b]), 32, step=1)


# Backbone
image = Input(shape=(320, 320, 3))
stem = conv(conv(image, 8, step=2), 16, step=2)
fine = conv(stem, 32, step=2)
middle = conv(fine, 64, step=2)
deep = conv(middle, 128, step=2)

# Neck: FPN, from deep to fine
fpn_middle = fuse(UpSampling2D()(deep), middle)
fpn_fine = fuse(UpSampling2D()(fpn_middle), fine)

# Neck: PAN, from fine to deep
pan_middle = fuse(conv(fpn_fine, 32, step=2), fpn_middle)
pan_deep = fuse(conv(pan_middle, 32, step=2), deep)

# Head: a box and the class scores for each cell
classes = 3
scales = [fpn_fine, pan_middle, pan_deep]
detector = Model(image, [Conv2D(4 + classes, 1)(x) for x in scales])

for grid in detector(np.zeros((1, 320, 320, 3))):
    print(grid.shape)
# --8<-- [end:neck]

# --8<-- [start:matching]
from itertools import permutations

# A row for each query; columns for the cup and the spoon.
cost = {"A": (0.2, 0.3), "B": (0.4, 0.9), "C": (0.8, 0.7)}
totals = {
    (for_cup, for_spoon): cost[for_cup][0] + cost[for_spoon][1]
    for for_cup, for_spoon in permutations(cost, 2)
}
for pair in sorted(totals, key=lambda pair: totals[pair]):
    print(pair, round(totals[pair], 1))
# --8<-- [end:matching]

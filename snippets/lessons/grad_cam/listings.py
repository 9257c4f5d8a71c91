"""What students see."""

# --8<-- [start:arithmetic]
import numpy as np

A1, A2 = [[1, 2], [0, 1]], [[2, 0], [1, 3]]
G1, G2 = [[0.4, 0.2], [0.2, 0]], [[-0.2, -0.6], [0, -0.4]]
A, G = np.dstack([A1, A2]), np.dstack([G1, G2])

alphas = G.mean(axis=(0, 1))
cam = np.maximum(A @ alphas, 0)
print("alpha:", alphas.round(2))
print(cam.round(2))
# --8<-- [end:arithmetic]

# --8<-- [start:espresso]
import tensorflow as tf
from keras import Model
from snippets.models.photos import photo, square
from snippets.models.resnet import class_names
from snippets.models.resnet import preprocess, resnet18

resnet, names = resnet18(), class_names()
coffee = square(photo("coffee"), 320)
img_array = preprocess(coffee)
# --8<-- [end:espresso]

# --8<-- [start:tape]
cut = resnet.get_layer("stage4_relu").output
body = Model(resnet.inputs[0], cut)
head = Model(cut, resnet.outputs[0])

maps = body(img_array)
with tf.GradientTape() as tape:
    tape.watch(maps)
    logits = head(maps)[0]
    score = logits[np.argmax(logits)]
gradients = tape.gradient(score, maps)

alpha = np.mean(gradients[0], axis=(0, 1))
heatmap = np.maximum(maps[0].numpy() @ alpha, 0)
print(names[np.argmax(logits)], heatmap.shape)
# --8<-- [end:tape]

# --8<-- [start:upsample]
import matplotlib.pyplot as plt

large = tf.image.resize(heatmap[..., None], coffee.shape[:2])

figure, (left, right) = plt.subplots(1, 2, figsize=(6, 3))
figure.subplots_adjust(0.01, 0.01, 0.99, 0.99, 0.03)
left.imshow(large, cmap="inferno")
right.imshow(coffee)
right.imshow(large, cmap="inferno", alpha=0.6)
left.axis("off")
right.axis("off")
plt.show()
# --8<-- [end:upsample]

# --8<-- [start:function]
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

import numpy as np
import tensorflow as tf
from keras import Layer, Model, layers, tree


def make_gradcam_heatmap(
    img_array: np.ndarray,
    model: Model,
    last_conv_layer_name: str,
    target: int | None = None,
) -> np.ndarray:
    with tf.GradientTape() as tape:
        logits, kept = run(model, img_array, tape)
        if len(logits) == 1:  # one unit for two classes
            logits = tf.concat([-logits, logits], axis=0)
        if target is None:
            target = int(np.argmax(logits))
        score = logits[target]
    if last_conv_layer_name not in kept:
        raise ValueError(f"Name a layer with maps: {list(kept)}")
    maps = kept[last_conv_layer_name]

    gradients = tape.gradient(score, maps)
    alpha = np.mean(gradients[0], axis=(0, 1))
    heatmap = np.maximum(maps[0].numpy() @ alpha, 0)
    peak = heatmap.max()
    return heatmap / peak if peak > 0 else heatmap


# Helpers: copy them too, but you needn't read them.
def run(model: Model, batch: Any, tape: Any) -> tuple:
    """The logits, and every layer's feature maps by name."""
    kept = {}

    def tap(layer: Layer) -> None:
        call = layer.call

        def keep(*args: Any, **kwargs: Any) -> Any:
            result = call(*args, **kwargs)
            if tf.is_tensor(result) and result.ndim == 4:
                tape.watch(result)
                kept[layer.name] = result
            return result

        undo.enter_context(patch.object(layer, "call", keep))
        for inner in getattr(layer, "layers", []):
            tap(inner)

    last = last_of(model)
    off = patch.object(last, "activation", tf.identity, create=True)
    with off, ExitStack() as undo:
        tap(model)
        output = tree.flatten(model(batch, training=False))[0]
    # If a softmax or sigmoid is left, Keras kept its input.
    logits = getattr(output, "_keras_logits", output)
    return tf.reshape(logits[0], [-1]), kept


def last_of(model: Model) -> Layer:
    """The layer that gives the scores, before any reshaping."""
    shapers = (layers.Flatten, layers.Reshape)
    last = [x for x in model.layers if not isinstance(x, shapers)][-1]
    return last_of(last) if isinstance(last, Model) else last


# --8<-- [end:function]

"""Lesson 7: Grad-CAM by hand, by GradientTape, and on a trained network."""

from keras import Input, Sequential
from keras.applications import VGG16, Xception
from keras.layers import Conv2D, Dense, GlobalAveragePooling2D, Identity

from snippets.core import channel_weights, grad_cam
from snippets.figures import grad_cam as draw
from snippets.drawing.plain_photo import plain_photo
from snippets.record.common import raised_by
from snippets.record import Blank, Code, Data, Page, Step, mean, n, percent, relu, total

page = Page()

# --8<-- [start:tape]
import numpy as np
import tensorflow as tf

A1, A2 = [[1.0, 2.0], [0.0, 1.0]], [[2.0, 0.0], [1.0, 3.0]]
W1, W2 = [[0.4, 0.2], [0.2, 0.0]], [[-0.2, -0.6], [0.0, -0.4]]
maps = tf.stack([A1, A2], axis=-1)
weights = tf.stack([W1, W2], axis=-1)

with tf.GradientTape() as tape:
    tape.watch(maps)
    score = tf.reduce_sum(weights * maps)
gradients = tape.gradient(score, maps)

alpha = np.mean(gradients, axis=(0, 1))
heatmap = np.maximum(maps.numpy() @ alpha, 0)
print("alpha:", alpha.round(2))
print(heatmap.round(2))
# --8<-- [end:tape]

assert np.allclose(gradients, weights)
given = [Step(n(A1), name="A^1"), Step(n(A2), name="A^2")]
slopes = [
    Step(n(values), name=rf"\frac{{\partial y}}{{\partial A^{k}}}")
    for k, values in enumerate((W1, W2), start=1)
]
alphas = [
    Step(mean(list(slope.value.ravel())), name=rf"\alpha_{k}")
    for k, slope in enumerate(slopes, start=1)
]
terms = [weight * values for weight, values in zip(alphas, given, strict=True)]
summed = Step(total(terms))
clipped = Step(relu(summed))
assert np.allclose([step.value for step in alphas], alpha)
assert np.allclose(clipped.value, heatmap) and np.allclose(heatmap, grad_cam(maps, gradients))
for k in range(len(given)):
    page[f"channel{k + 1}"] = {"map": given[k], "gradient": slopes[k], "alpha": alphas[k]}
page["size"] = heatmap.shape
page["sum"] = summed
page["heatmap"] = clipped
page["peak"] = clipped.value.max()
page["top_left"] = Step(total(a * m.value[0, 0] for a, m in zip(alphas, given, strict=True)))
page["early_relu"] = Step(n(sum(np.maximum(term.value, 0) for term in terms)))
page["summed_alpha"] = [slope.value.sum() for slope in slopes]
page["steps_diagram"] = draw.five_steps()
page["by_hand"] = draw.worked_example(np.dstack([A1, A2]), np.dstack([W1, W2]))

# --8<-- [start:function]
from keras import Model


def make_gradcam_heatmap(
    img_array: np.ndarray,
    model: Model,
    last_conv_layer_name: str,
    target: int | None = None,
) -> np.ndarray:
    cut = model.get_layer(last_conv_layer_name).output
    body = Model(model.inputs[0], cut)
    head = Model(cut, model.outputs[0])

    maps = body(img_array)
    with tf.GradientTape() as tape:
        tape.watch(maps)
        logits = head(maps)[0]
        if target is None:
            target = int(np.argmax(logits))
        score = logits[target]
    gradients = tape.gradient(score, maps)

    alpha = np.mean(gradients[0], axis=(0, 1))
    heatmap = np.maximum(maps[0].numpy() @ alpha, 0)
    peak = heatmap.max()
    return heatmap / peak if peak > 0 else heatmap


# --8<-- [end:function]

# --8<-- [start:espresso]
from snippets.models.photos import photo, square
from snippets.models.resnet import class_names
from snippets.models.resnet import preprocess, resnet18

resnet, names = resnet18(), class_names()
coffee = square(photo("coffee"), 320)
batch = preprocess(coffee)

logits = resnet.predict(batch, verbose=0)[0]
heatmap = make_gradcam_heatmap(batch, resnet, "stage4_relu")
print(names[logits.argmax()], heatmap.shape)
# --8<-- [end:espresso]

# --8<-- [start:upsample]
import matplotlib.pyplot as plt

large = tf.image.resize(heatmap[..., None], coffee.shape[:2])
print(large.shape)

figure, (left, right) = plt.subplots(1, 2, figsize=(6, 3))
figure.subplots_adjust(0.01, 0.01, 0.99, 0.99, 0.03)
left.imshow(large, cmap="inferno")
right.imshow(coffee)
right.imshow(large, cmap="inferno", alpha=0.6)
left.axis("off")
right.axis("off")
plt.show()
# --8<-- [end:upsample]

assert names[logits.argmax()] == "espresso"
page["espresso_share"] = percent(np.max(tf.nn.softmax(logits)))
page["opening"] = draw.photo_heatmap_overlay(coffee, heatmap)
page["photo"] = coffee.shape[:2]
page["grid"] = heatmap.shape
page["cell"] = Step(n(coffee.shape[0]) / heatmap.shape[0])

astronaut = square(photo("astronaut"), coffee.shape[0])
portrait = preprocess(astronaut)
chances = np.array(tf.nn.softmax(resnet(portrait)[0]))
asked = ["football helmet", "space shuttle", "flagpole"]
assert names[chances.argmax()] == asked[0] and "astronaut" not in names
page["helmet_share"] = percent(chances.max())
by_class = {c: make_gradcam_heatmap(portrait, resnet, "stage4_relu", names.index(c)) for c in asked}
page["classes"] = draw.class_by_class(astronaut, by_class)

page["astronaut"] = plain_photo(astronaut)
page["grad-cam-explorer"] = Data(
    {
        "maps": [np.ravel(each).tolist() for each in (A1, A2)],
        "gradients": [np.ravel(each).tolist() for each in (W1, W2)],
        "classes": [
            {"name": name, "heatmap": [round(float(heat), 4) for heat in found.ravel()]}
            for name, found in by_class.items()
        ],
    }
)
flipped = np.dstack([W1, W2])
flipped[0, 0, 0] *= -1
assert np.allclose(grad_cam(maps, flipped), 0)
page["try"] = {"gradient": flipped[0, 0, 0], "alpha": round(channel_weights(flipped)[0], 9)}

for key, build, side, layer in (
    ("vgg", VGG16, 224, "block5_conv3"),
    ("xception", Xception, 299, "block14_sepconv2_act"),
):
    network = build(weights=None, include_top=False, input_shape=(side, side, 3))
    grid = network.get_layer(layer).output.shape[1:3]
    page[key] = {"image": network.input.shape[1:3], "grid": grid}

# With average pooling and one Dense layer for a head, Grad-CAM is CAM followed by ReLU.
last_maps = np.array(Model(resnet.input, resnet.get_layer("stage4_relu").output)(batch))[0]
cam = np.maximum(last_maps @ resnet.get_layer("logits").get_weights()[0][:, logits.argmax()], 0)
assert np.allclose(cam / cam.max(), heatmap, atol=1e-4)

backbone = Sequential([Input((8, 8, 1)), Conv2D(2, 3, name="last_conv")])
nested = Sequential([Input((8, 8, 1)), backbone, GlobalAveragePooling2D(), Dense(2)])
page["nested"] = Code(
    raised_by(lambda: make_gradcam_heatmap(np.ones((1, 8, 8, 1)), nested, "last_conv"))
)

two_spots = np.dstack([[[4, 0], [0, 0]], [[0, 0], [0, 2]]]).astype("float32")


def toy(class_weights: np.ndarray, activation: str | None = None) -> Model:
    """Average pooling, then one Dense layer with a row of weights for each class."""
    dense = Dense(len(class_weights), activation, use_bias=False)
    model = Sequential(
        [Input(two_spots.shape), Identity(name="maps"), GlobalAveragePooling2D(), dense]
    )
    dense.set_weights([class_weights.T])
    return model


def first_class_gradients(model: Model) -> np.ndarray:
    spots = tf.constant(two_spots[None])
    with tf.GradientTape() as tape:
        tape.watch(spots)
        score = model(spots)[0, 0]
    return tape.gradient(score, spots)[0].numpy()


mild = np.array([[2, 1], [0, 3]])
sure = np.array([[200, 100], [0, 0]])
against = np.array([[-2, -1]])
page["spots"] = {
    "first": Step(n(two_spots[..., 0]), name="A^1"),
    "second": Step(n(two_spots[..., 1]), name="A^2"),
}
page["mild"] = {"own": mild[0], "rival": mild[1]}
page["sure"] = {"own": sure[0], "rival": sure[1]}
page["against"] = against[0]
for key, activation in (("logit", None), ("softmax", "softmax")):
    found = first_class_gradients(toy(mild, activation))
    page[key] = {"alpha": channel_weights(found), "map": Step(n(grad_cam(two_spots, found)))}

saturated = first_class_gradients(toy(sure, "softmax"))
erased = grad_cam(two_spots, saturated)
with np.errstate(invalid="ignore"):
    page["saturated"] = {
        "alpha": channel_weights(saturated),
        "scaled": Code(str((erased / erased.max())[0, 0])),
    }
model = toy(sure, "softmax")
model.layers[-1].activation = None
rescued = make_gradcam_heatmap(two_spots[None], model, "maps", 0)
page["rescued"] = Step(n(rescued))
page["unit_range"] = (rescued.min(), rescued.max())
page["all_zero"] = Step(n(make_gradcam_heatmap(two_spots[None], toy(against), "maps", 0)))

slope = np.array([[0.6, 0.2], [0, -0.4]])
page["alpha-of-a-channel"] = {
    "given": Step(n(slope)),
    "right": Step(mean(list(slope.ravel()))),
    "summed": slope.sum(),
    "relu_first": np.maximum(slope, 0).mean(),
    "magnitudes": np.abs(slope).mean(),
    "largest": slope.max(),
}

cell_alphas, cell_values = np.array([0.5, -0.4, 0.2]), np.array([4, 3, 2])
products = cell_alphas * cell_values
page["one-heatmap-cell"] = {
    "alphas": cell_alphas,
    "values": cell_values,
    "right": Step(relu(total(n(a) * v for a, v in zip(cell_alphas, cell_values, strict=True)))),
    "early_relu": np.maximum(products, 0).sum(),
    "no_sign": np.abs(products).sum(),
    "averaged": products.mean(),
}

image_shape, last_shape = (256, 256, 3), (8, 8, 64)
page["heatmap-shape"] = {
    "image": image_shape,
    "maps": last_shape,
    "right": grad_cam(np.ones(last_shape), np.ones(last_shape)).shape,
    "upsampled": image_shape[:2],
    "unsummed": last_shape,
    "alphas": np.ones(last_shape).mean(axis=(0, 1), keepdims=True).shape,
}

page["gradcam-code"] = {
    "head_input": Blank("head = Model(«cut»,"),
    "score": Blank("tape.gradient(«score»,", every_class="logits"),
    "source": Blank(", «maps»)", image="img_array"),
    "average": Blank("np.«mean»(", also=["average"], summed="sum"),
    "relu": Blank("np.«maximum»(", reduced="max"),
}

"""Grad-CAM by hand, on a trained network, and on toy models whose gradients can be followed."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow as tf
from keras import Input, Model, Sequential
from keras.applications import VGG16, Xception
from keras.layers import Dense, GlobalAveragePooling2D, Identity

from snippets import explorers
from snippets.core import channel_weights, grad_cam
from snippets.models.photos import photo, square
from snippets.models.resnet import preprocess
from snippets.record import Claim, Code, Page, Step, Values, apply, mean, n, percent, relu, total

from . import listings
from .listings import A, G, coffee, heatmap, img_array, make_gradcam_heatmap, names, resnet

page = Page()

LAST = "stage4_relu"
ASTRONAUT = square(photo("astronaut"), len(coffee))
# Where each thing is in the photo, as shares of its side.
OBJECTS = {
    "football helmet": (0.55, 0.65, 1, 1),
    "space shuttle": (0.68, 0, 0.92, 0.5),
    "flagpole": (0, 0, 0.2, 0.6),
}
BY_CLASS = {
    name: make_gradcam_heatmap(preprocess(ASTRONAUT), resnet, LAST, names.index(name))
    for name in OBJECTS
}
SPOTS = np.dstack([[[4, 0], [0, 0]], [[0, 0], [0, 2]]]).astype("float32")


def channels(array: np.ndarray) -> list[np.ndarray]:
    return list(np.moveaxis(array, -1, 0))


def peaks_in(found: np.ndarray, box: Sequence[float]) -> bool:
    """Whether the centre of the hottest cell is in the box."""
    y, x = (np.array(np.unravel_index(found.argmax(), found.shape)) + 0.5) / len(found)
    return bool(box[0] <= x <= box[2] and box[1] <= y <= box[3])


def worked(maps: np.ndarray, gradients: np.ndarray) -> Values:
    """Each channel's map, gradients and alpha, then their weighted sum and its ReLU."""
    working = {
        f"channel{k}": {
            "map": Step(n(values), name=f"A^{k}"),
            "gradient": Step(n(slopes), name=rf"\frac{{\partial y}}{{\partial A^{k}}}"),
            "alpha": Step(mean(list(slopes.ravel())), name=rf"\alpha_{k}"),
        }
        for k, (values, slopes) in enumerate(
            zip(channels(maps), channels(gradients), strict=True), 1
        )
    }
    summed = Step(total(each["alpha"] * each["map"] for each in working.values()))
    clipped = Step(relu(summed))
    assert np.allclose(clipped.value, grad_cam(maps, gradients))
    return {**working, "sum": summed, "heatmap": clipped}


def pair(values: Any) -> Values:
    """A value for each of two channels."""
    return dict(zip(("first", "second"), values, strict=True))


def toy(weights: Sequence[Sequence[int]], activation: str | None = None) -> Model:
    """Average pooling, then one Dense layer with a row of weights for each unit."""
    dense = Dense(len(weights), activation, use_bias=False)
    model = Sequential([Input(SPOTS.shape), Identity(name="maps"), GlobalAveragePooling2D(), dense])
    dense.set_weights([np.transpose(weights)])
    return model


def first_output_gradients(model: Model) -> np.ndarray:
    spots = tf.constant(SPOTS[None])
    with tf.GradientTape() as tape:
        tape.watch(spots)
        score = model(spots)[0, 0]
    return tape.gradient(score, spots)[0].numpy()


def toy_heatmap(model: Model, pred_index: int | None = None) -> Step:
    return Step(n(make_gradcam_heatmap(SPOTS[None], model, "maps", pred_index)))


@page.example
def by_hand() -> Values:
    working, alphas = worked(A, G), channel_weights(G)
    assert np.allclose(working["heatmap"].value, listings.cam)
    return {
        **working,
        "channel_count": len(alphas),
        "size": listings.cam.shape,
        "peak": listings.cam.max(),
        "top_left": Step(total(n(a) * value for a, value in zip(alphas, A[0, 0], strict=True))),
        "only_top_right": Claim(np.argwhere(listings.cam).tolist() == [[0, 1]]),
        "first_alone_there": Claim(A[0, 1, 1] == 0 and alphas[0] > 0 > alphas[1]),
        "largest_is_against": Claim(A[1, 1, 1] == A.max() and alphas[1] < 0),
        "early_relu": Step(n(np.maximum(A * alphas, 0).sum(axis=-1))),
        "summed_alpha": pair(G.sum(axis=(0, 1))),
    }


@page.example
def in_symbols() -> Values:
    slopes = (n(each, r"\frac{\partial y^c}{\partial A^k}") for each in channels(G))
    alphas = [Step(apply("average", each), name=r"\alpha_k^c") for each in slopes]
    weighted = (alpha * n(each, "A^k") for alpha, each in zip(alphas, channels(A), strict=True))
    cam = Step(relu(total(weighted, "k")), name=r"\text{heatmap}")
    assert np.allclose(cam.value, grad_cam(A, G))
    return {"rule": {"alpha": alphas[0], "heatmap": cam}}


@page.example
def espresso() -> Values:
    logits = np.asarray(listings.logits)
    assert names[logits.argmax()] == "espresso"
    scaled = heatmap / heatmap.max()
    assert np.allclose(make_gradcam_heatmap(img_array, resnet, LAST), scaled, atol=1e-4)
    weights = resnet.get_layer("logits").get_weights()[0][:, logits.argmax()]
    cam = np.maximum(np.asarray(listings.maps)[0] @ weights, 0)
    return {
        "espresso_share": percent(np.max(tf.nn.softmax(logits))),
        "on_the_cup": Claim(peaks_in(heatmap, (0.2, 0.1, 0.75, 0.55))),
        "photo": coffee.shape[:2],
        "grid": heatmap.shape,
        "cell": Step(n(len(coffee)) / len(heatmap)),
        "same_as_cam": Claim(np.allclose(cam / cam.max(), scaled, atol=1e-4)),
    }


@page.example
def astronaut() -> Values:
    chances = np.array(tf.nn.softmax(resnet(preprocess(ASTRONAUT))[0]))
    assert "astronaut" not in names
    return {
        "helmet_share": percent(chances.max()),
        "helmet_wins": Claim(names[chances.argmax()] == "football helmet"),
        "class_count": len(BY_CLASS),
        "on_their_objects": Claim(
            all(peaks_in(BY_CLASS[name], box) for name, box in OBJECTS.items())
        ),
    }


@page.example
def explorer() -> Values:
    flipped = G.copy()
    flipped[0, 0, 0] *= -1
    return {
        "grad-cam-explorer": explorers.opening(explorers.grad_cam(A, G)),
        "try.gradient": flipped[0, 0, 0],
        "try.alpha": round(channel_weights(flipped)[0], 9),
        "try.empty": Claim(np.allclose(grad_cam(A, flipped), 0)),
    }


@page.example
def other_networks() -> Values:
    def sizes(build: Any, side: int, layer: str) -> Values:
        network = build(weights=None, include_top=False, input_shape=(side, side, 3))
        return {"image": (side, side), "grid": network.get_layer(layer).output.shape[1:3]}

    return {
        "vgg": sizes(VGG16, 224, "block5_conv3"),
        "xception": sizes(Xception, 299, "block14_sepconv2_act"),
    }


@page.example
def one_sigmoid(weights: Sequence[int] = (-5, 1)) -> Values:
    model, means = toy([weights], "sigmoid"), SPOTS.mean(axis=(0, 1))
    logit = Step(total(n(w) * m for w, m in zip(weights, means, strict=True)), name="z")
    assert np.isclose(model(SPOTS[None])[0, 0], tf.sigmoid(logit.value))
    return {
        "spots": pair(Step(n(each), name=f"A^{k}") for k, each in enumerate(channels(SPOTS), 1)),
        "single.weights": pair(weights),
        "single.logit": logit,
        "single.negative": Claim(logit.value < 0),
        "single.winner": toy_heatmap(model),
        "single.loser": toy_heatmap(model, pred_index=1),
        "single.ask": Code("pred_index=1"),
    }


@page.example
def logit_or_softmax(own: Sequence[int] = (2, 1), rival: Sequence[int] = (0, 3)) -> Values:
    def explained(activation: str | None) -> Values:
        found = first_output_gradients(toy([own, rival], activation))
        return {"alpha": pair(channel_weights(found)), "map": Step(n(grad_cam(SPOTS, found)))}

    logit, softmax = explained(None), explained("softmax")
    return {
        "mild": {"own": pair(own), "rival": pair(rival)},
        "logit": logit,
        "softmax": softmax,
        "logit.shows_both": Claim(np.count_nonzero(logit["map"].value) == 2),
        "softmax.loses_second": Claim(softmax["map"].value[1, 1] == 0 and rival[1] > own[1]),
    }


@page.example
def sure_softmax(own: Sequence[int] = (200, 100)) -> Values:
    model = toy([own, [0, 0]], "softmax")
    gradients = first_output_gradients(model)
    erased, rescued = grad_cam(SPOTS, gradients), toy_heatmap(model)
    with np.errstate(invalid="ignore"):
        scaled = erased / erased.max()
    return {
        "sure.own": pair(own),
        "saturated": {"no_gradient": Claim(not gradients.any()), "scaled": Code(str(scaled[0, 0]))},
        "rescued": rescued,
        "unit": {"low": rescued.value.min(), "high": rescued.value.max()},
    }


@page.example
def no_support(own: Sequence[int] = (-2, -1)) -> Values:
    empty = toy_heatmap(toy([own, [0, 0]]), pred_index=0)
    return {"against": pair(own), "all_zero": empty, "against.both": Claim(max(own) < 0)}


@page.example
def three_methods(round_the_shuttle: Sequence[float] = (0.57, 0, 1, 0.58)) -> Values:
    def stands_out(found: np.ndarray) -> bool:
        x1, y1, x2, y2 = (round(share * len(found)) for share in round_the_shuttle)
        return found[y1:y2, x1:x2].mean() > 1.5 * found.mean()

    covered = listings.by_method["occlusion"]
    return {
        "methods_agree": Claim(all(map(stands_out, listings.by_method.values()))),
        "patches": covered.size,
    }


@page.example
def cheating(floor: float = 0.9, stamp: Sequence[float] = (0, 0, 0.27, 0.27)) -> Values:
    ring = listings.ring
    rows, columns = np.nonzero((ring[..., 0] > 0.5) & (ring[..., 0] < 1))
    corners = np.array([columns.min() - 2, rows.min() - 2, columns.max() + 3, rows.max() + 3])

    def sees_a_ring_in(box: Any, model: Model) -> Claim:
        found = make_gradcam_heatmap(ring[None], model, "last_conv")
        return Claim(np.argmax(model(ring[None])) == 1 and peaks_in(found, box))

    cheat, honest, accuracy = listings.cheat, listings.honest, listings.accuracy
    tests = (listings.usual, listings.swapped)
    return {
        "floor": percent(floor),
        "cheat_passes": Claim(accuracy(cheat, listings.usual) > floor),
        "cheat_fails": Claim(accuracy(cheat, listings.swapped) < 0.5),
        "honest_passes": Claim(all(accuracy(honest, images) > floor for images in tests)),
        "heat_on_stamp": sees_a_ring_in(stamp, cheat),
        "heat_on_ring": sees_a_ring_in(corners / len(ring), honest),
    }


page.varies("cheat.output", "remedy.output", "remedy.figure")

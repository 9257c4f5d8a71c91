"""The worked examples, each held against Keras or scikit-learn."""

import keras
import numpy as np
import tensorflow as tf
from sklearn.metrics import accuracy_score, precision_score, recall_score

from snippets.record import (
    Claim,
    Page,
    Step,
    Table,
    constant,
    Values,
    mean,
    n,
    percent,
    sqrt,
    total,
)

from . import listings
from .listings import DEPTH, WIDTH, batch, dropout, history, norm, stopper

page = Page()
page.varies("stop.output")


@page.example
def vanishing_and_exploding(layers: int = 4) -> Values:
    with tf.GradientTape() as tape:
        middle = tf.sigmoid(origin := tf.Variable(0.0))
    steepest = float(tape.gradient(middle, origin))
    return {
        "network": {"depth": DEPTH, "width": WIDTH},
        "steepest": steepest,
        "chained": layers,
        "shrunk": Step(n(steepest) ** layers, places=4),
        "both_go_wrong": Claim(listings.vanishing[-1] < 1e-6 and listings.exploding[-1] > 1e3),
    }


@page.example
def clipping(gradient: tuple[float, float] = (30.0, 40.0), limit: float = 5) -> Values:
    moved = tf.Variable([0.0, 0.0])
    keras.optimizers.SGD(1.0, clipnorm=limit).apply([tf.constant(gradient)], [moved])
    given = {"limit": limit, "before": gradient, "length": np.hypot(*gradient)}
    return {"clipping": given | {"after": -moved.numpy()}}


def xavier_step(inputs: int, outputs: int, places: int | None = None) -> Step:
    fans = n(inputs, r"n_{\text{in}}") + n(outputs, r"n_{\text{out}}")
    return Step(sqrt(2 / fans), name=r"s_{\text{Xavier}}", places=places)


def he_step(inputs: int, places: int | None = None) -> Step:
    return Step(sqrt(2 / n(inputs, r"n_{\text{in}}")), name=r"s_{\text{He}}", places=places)


@page.example
def initialisation() -> Values:
    xavier, he = xavier_step(WIDTH, WIDTH), he_step(WIDTH)
    starts = (keras.initializers.GlorotUniform(seed=0), keras.initializers.HeNormal(seed=0))
    spreads = [np.std(start((WIDTH, WIDTH))) for start in starts]
    assert np.allclose(spreads, [xavier.value, he.value], rtol=0.03)
    default = keras.layers.Dense(1).kernel_initializer
    return {
        "xavier": xavier,
        "he": he,
        "he_keeps_the_size": Claim(0.5 < listings.he[-1] < 2),
        "xavier_is_default": Claim(isinstance(default, keras.initializers.GlorotUniform)),
    }


@page.example
def normalisation() -> Values:
    column = batch.ravel()
    mu = Step(mean(list(column)), name=r"\mu")
    variance = Step(mean([(n(value) - mu) ** 2 for value in column]), name=r"\sigma^2")
    epsilon = constant(norm.epsilon, r"\epsilon")
    last = Step((n(column[-1], "x") - mu) / sqrt(variance + epsilon), name=r"\hat{x}", places=2)
    assert np.isclose(norm(batch, training=True)[-1, 0], last.value)
    working = {"batch": column, "mean": mu, "variance": variance, "last": last}
    return {"norm": working, "norm.is_above": Claim(last.value > 0)}


@page.example
def normalisation_parameters(channels: int = 32) -> Values:
    layer = keras.layers.BatchNormalization()
    layer.build((None, channels))
    trained = sum(weight.numpy().size for weight in layer.trainable_weights)
    return {"norm_params": {"channels": channels, "all": layer.count_params(), "trained": trained}}


@page.example
def penalties(weights: tuple[float, ...] = (0.5, -2.0, 1.0), strength: float = 0.01) -> Values:
    magnitudes = (abs(n(w)) for w in weights)
    l1 = Step(n(strength) * total(magnitudes), name=r"\text{L1}")
    l2 = Step(n(strength) * total(n(w) ** 2 for w in weights), name=r"\text{L2}")
    assert np.isclose(keras.regularizers.L1(strength)(np.array(weights)), l1.value)
    assert np.isclose(keras.regularizers.L2(strength)(np.array(weights)), l2.value)
    return {"penalty": {"weights": weights, "strength": strength, "l1": l1, "l2": l2}}


@page.example
def dropping() -> Values:
    boost = Step(1 / (1 - n(dropout.rate)))
    assert np.isclose(np.max(dropout(listings.ones, training=True)), boost.value)
    return {"dropout": {"rate": dropout.rate, "boost": boost}}


@page.example
def early_stopping() -> Values:
    best, half = int(np.argmin(history["val_loss"])), len(listings.X) // 2
    guesses = listings.model(listings.X[half:])[:, 0]
    restored = keras.losses.binary_crossentropy(listings.y[half:], guesses)
    assert np.isclose(restored, history["val_loss"][best], atol=1e-4)
    assert len(history["loss"]) == best + 1 + stopper.patience
    assert history["loss"][-1] < history["loss"][best] < history["loss"][0]
    assert not keras.callbacks.EarlyStopping().restore_best_weights
    return {"patience": stopper.patience}


def scores(tp: int, fp: int, fn: int, tn: int) -> dict[str, Step]:
    """The three measures by hand, each held against scikit-learn's."""
    hit, alarm, missed = n(tp, "TP"), n(fp, "FP"), n(fn, "FN")
    steps = {
        "precision": Step(hit / (hit + alarm), name=r"\text{precision}"),
        "recall": Step(hit / (hit + missed), name=r"\text{recall}"),
        "accuracy": Step((hit + tn) / (tp + fp + fn + tn), name=r"\text{accuracy}"),
    }
    truth, said = np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [tp, fp, fn, tn], axis=1)
    oracles = (precision_score, recall_score, accuracy_score)
    assert np.allclose([score(truth, said) for score in oracles], [s.value for s in steps.values()])
    return steps


@page.example
def finding_cats(tp: int = 6, fp: int = 2, fn: int = 4, tn: int = 88) -> Values:
    is_cat = np.repeat([1, 0], [tp + fn, fp + tn])
    never, measured = np.zeros_like(is_cat), scores(tp, fp, fn, tn)
    return {
        "cats": measured | {"photos": len(is_cat), "real": is_cat.sum()},
        "cats.table": Table({"cat": (tp, fn), "other": (fp, tn)}, columns=("yes", "no")),
        "accuracy_flatters": Claim(measured["recall"].value < 0.8 < measured["accuracy"].value),
        "never.accuracy": percent(accuracy_score(is_cat, never)),
        "never.recall": recall_score(is_cat, never),
    }

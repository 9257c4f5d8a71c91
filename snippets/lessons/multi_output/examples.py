"""The worked examples, each held against what Keras gives."""

import warnings
from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from keras import Input, Model
from keras.layers import Dense, MaxPooling2D

from snippets import explorers
from snippets.record import Claim, Code, Page, Step, Values, mean, n, percent, rounded, total
from snippets.record.common import dense_step, raised_by

from . import listings
from .listings import X_test, X_train_A, X_train_B, model, pricer, y_test, y_train

page = Page()
page.cite("https://github.com/emanhamed/Houses-dataset", houses=535)

WEIGHTS = model.get_compile_config()["loss_weights"]
LOSSES = (0.4, 0.5)
AS_COMPILED: dict[str, Any] = {"loss": ["mse", "mse"], "loss_weights": WEIGHTS}


def by_head(values: Sequence[Any], places: int | None = None) -> Values:
    main, aux = values
    return {"main": rounded(main, places), "aux": rounded(aux, places)}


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
    by_keras = evaluated(np.sqrt(losses).tolist(), loss=["mse", "mse"], loss_weights=list(weights))
    assert np.isclose(step.value, by_keras[0])
    return step


def trained_copy(inputs: list[np.ndarray], **settings: Any) -> tuple[float, bool]:
    """A fresh copy's loss over one epoch, and whether its auxiliary output learned anything."""
    copy = keras.models.clone_model(model)
    before = copy.get_layer("aux").kernel.numpy()
    copy.compile(optimizer="sgd", **settings)
    loss = copy.fit(inputs, [y_train, y_train], verbose=0).history["loss"][0]
    return loss, not np.array_equal(before, copy.get_layer("aux").kernel.numpy())


@page.example
def parameters() -> Values:
    counts = {name: dense_step(*model.get_layer(name).kernel.shape) for name in listings.names}
    *deep, main, aux = explorers.layer_rows(map(model.get_layer, listings.names))
    everything = Step(total(counts.values()))
    assert everything.value == model.count_params()
    return {
        "wide": listings.input_A.shape,
        "deep": listings.input_B.shape,
        "units": listings.hidden2.shape,
        "params": counts,
        "total": everything,
        "params.solve": explorers.model(
            listings.input_A.shape[1:],
            [],
            deep,
            own_inputs={2: listings.input_B.shape[1:]},
            tail=[main],
            outputs=[(2, [aux])],
        ),
    }


@page.example
def total_loss(losses: Sequence[float] = LOSSES) -> Values:
    return {
        "weights": by_head(WEIGHTS),
        "main_weighs_more": Claim(WEIGHTS[0] > WEIGHTS[1]),
        "given": by_head(losses, places=2),
        "loss": weighted_loss(WEIGHTS, losses),
    }


@page.example
def four_calls() -> Values:
    history = listings.history.history["loss"]
    assert history[-1] < history[0]
    assert np.isclose(listings.total_loss, listings.weighted)
    return {"returns": {"evaluate": len(listings.losses), "predict": len(model.outputs)}}


@page.example
def short_last_batch() -> Values:
    """Keras averages the total by sample, but each output's loss by batch."""
    full = len(y_test) - 1
    uneven = model.evaluate(X_test, [y_test, y_test], batch_size=full, verbose=0)
    by_batch = [part.mean() for part in np.split((listings.y_main[:, 0] - y_test) ** 2, [full])]
    expected = [listings.total_loss, np.mean(by_batch)]
    return {"averaged_differently": Claim(np.allclose(uneven[:2], expected, rtol=1e-4))}


@page.example
def heads_that_predict_zero(targets: Sequence[float] = (1.0, 2.0)) -> Values:
    weighted, plain = evaluated(targets, **AS_COMPILED), evaluated(targets, loss="mse")
    assert weighted[1:] == plain[1:]
    summed = Step(total(n(w) * loss for w, loss in zip(WEIGHTS, weighted[1:], strict=True)))
    assert np.isclose(summed.value, weighted[0])
    refusal = raised_by(lambda: evaluated(targets, loss="mse", loss_weights=WEIGHTS))
    return {
        "rigged.losses": by_head(weighted[1:]),
        "rigged.total": summed,
        "rigged.unweighted": plain[0],
        "rigged.one_loss_weighted": Code(refusal),
        "rigged.with_metrics": len(evaluated(targets, metrics=["mae", "mae"], **AS_COMPILED)),
    }


@page.example
def training_slips(raw_scale: int = 1000) -> Values:
    """Each is made for real."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        _, aux_learned = trained_copy([X_train_A, X_train_B], loss=["mse"])
    warning = next(each for each in caught if "Gradients" in str(each.message))
    raw_loss, _ = trained_copy([X_train_A * raw_scale, X_train_B * raw_scale], **AS_COMPILED)

    X_A, X_B, y = X_train_A, X_train_B, y_train
    return {
        "short_list": Code(warning.category.__name__),
        "second_head_idle": Claim(not aux_learned),
        "raw_scale": raw_scale,
        "raw_loss": Code(str(raw_loss)),
        "refused": {
            "one_label": Code(raised_by(lambda: model.fit([X_A, X_B], y, verbose=0))),
            "one_input": Code(raised_by(lambda: model.fit(X_A, [y, y], verbose=0))),
            "paired": Code(raised_by(lambda: model.fit([X_A, y], [X_B, y], verbose=0))),
            "no_lists": Code(raised_by(lambda: model.fit(X_A, X_B, y, y, verbose=0))),
        },
    }


@page.example
def housing_model() -> Values:
    assert np.isfinite(pricer.train_on_batch(listings.houses, np.ones(len(listings.houses[0])))[0])
    pools = [layer for layer in pricer.layers if isinstance(layer, MaxPooling2D)]
    return {"mosaic": listings.photos.shape[1:3], "rounds": len(pools)}


@page.example
def percentage_error(
    prices: Sequence[int] = (200, 500), guesses: Sequence[int] = (220, 400)
) -> Values:
    houses = [
        {
            "price": true,
            "guess": guess,
            "miss": Step((n(max(true, guess)) - min(true, guess)) / true),
        }
        for true, guess in zip(prices, guesses, strict=True)
    ]
    average = Step(mean([house["miss"] for house in houses]))
    by_keras = keras.metrics.mean_absolute_percentage_error(*np.array([prices, guesses], float))
    assert np.isclose(by_keras, 100 * average.value)
    return {
        "error": dict(zip(("first", "second"), houses, strict=True)),
        "error.mean": average,
        "error.percent": percent(average.value),
    }


def gradients_of_each_loss() -> list[dict[str, Any]]:
    """For each output's own loss, the gradient of every kernel that it reaches, by layer."""
    with tf.GradientTape(persistent=True) as tape:
        parts = [tf.reduce_mean((each[:, 0] - y_test) ** 2) for each in model(X_test)]
    found = [tape.gradient(part, listings.kernels) for part in parts]
    return [{name: each[name] for name in each if each[name] is not None} for each in found]


def gradients_add_up(weights: Sequence[float]) -> bool:
    """Whether Keras's total gives each layer the weighted sum of the gradients that reach it."""
    twin = Model(model.inputs, model.outputs)
    twin.compile(loss=["mse", "mse"], loss_weights=list(weights))
    with tf.GradientTape() as tape:
        whole = twin.compute_loss(X_test, [y_test[:, None]] * len(weights), twin(X_test))
    pulls = list(zip(weights, gradients_of_each_loss(), strict=True))
    return all(
        np.allclose(gradient, sum(w * pull.get(name, 0) for w, pull in pulls), atol=1e-5)
        for name, gradient in tape.gradient(whole, listings.kernels).items()
    )


@page.example
def weighted_gradients() -> Values:
    """For the lesson's loss weights, and for others that the figure's sliders can reach."""
    return {
        "pulls_add": Claim(gradients_add_up(WEIGHTS)),
        "zero_stops_a_head": Claim(all(map(gradients_add_up, [(1.0, 0.0), (0.0, 0.7)]))),
    }


page.varies("inspect.output")

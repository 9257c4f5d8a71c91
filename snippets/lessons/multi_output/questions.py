"""Each question's givens and right answer, and each wrong answer made by its slip."""

from collections.abc import Sequence

import numpy as np

from snippets import explorers
from snippets.record import Blank, Code, Page, Step, Values, mean, n, rounded
from snippets.record.common import dense_step

from .examples import by_head, weighted_loss

page = Page()


@page.question("weighted-total")
def weighted_total(
    weights: Sequence[float] = (0.8, 0.2), losses: Sequence[float] = (0.5, 1.0)
) -> Values:
    right = weighted_loss(weights, losses)
    return {
        "weights": by_head(weights),
        "losses": by_head(losses, places=2),
        "right": right,
        "unweighted": rounded(sum(losses), 2),
        "mean": rounded(np.mean(losses), 2),
        "swapped": rounded(np.dot(weights[::-1], losses), 2),
        "halved": rounded(right.value / len(losses), 2),
    }


@page.question("two-output-fit")
def two_output_fit() -> Values:
    return {
        "right": Code("model.fit([X_A, X_B], [y, y])"),
        "one_label": Code("model.fit([X_A, X_B], y)"),
        "one_input": Code("model.fit(X_A, [y, y])"),
        "paired": Code("model.fit([X_A, y], [X_B, y])"),
        "no_lists": Code("model.fit(X_A, X_B, y, y)"),
    }


@page.question("aux-params")
def aux_params(wide: int = 4, units: int = 24) -> Values:
    return {
        "wide": wide,
        "units": units,
        "right": dense_step(units, 1),
        "no_bias": units,
        "from_join": dense_step(wide + units, 1).value,
        "solve": explorers.model([units], [explorers.dense(1)]),
    }


@page.question("aux-model-code")
def fill_in_the_model() -> Values:
    return {
        "deep_source": Blank('"hidden1")(«input_B»)', wide="input_A"),
        "main_source": Blank('"main")(«concat»)', deep_only="hidden2"),
        "aux_source": Blank('"aux")(«hidden2»)', joined="concat", chained="output"),
        "outputs": Blank(
            "outputs=«[output, aux_output]»",
            one="output",
            swapped="[aux_output, output]",
        ),
    }


@page.question("aux-training-code")
def fill_in_the_training() -> Values:
    return {
        "losses": Blank(
            'loss=«["mse", "mse"]»',
            single='"mse"',
        ),
        "argument": Blank("«loss_weights»=["),
        "labels": Blank("«[y_train, y_train]»", one="y_train"),
        "scoring": Blank("losses = model.«evaluate»", predictions="predict"),
        "predicting": Blank("y_aux = model.«predict»"),
    }


@page.question("predictions-to-loss")
def predictions_to_loss(
    labels: Sequence[int] = (3, 5),
    main: Sequence[int] = (4, 5),
    aux: Sequence[int] = (1, 9),
    weights: Sequence[float] = (0.7, 0.3),
) -> Values:
    def mse(guesses: Sequence[int]) -> Step:
        return Step(mean([(n(g) - y) ** 2 for g, y in zip(guesses, labels, strict=True)]))

    losses = [mse(main).value, mse(aux).value]
    misses = np.abs(np.subtract([main, aux], labels))
    return {
        "labels": labels,
        "main": main,
        "aux": aux,
        "weights": by_head(weights),
        "main_loss": mse(main),
        "aux_loss": mse(aux),
        "right": weighted_loss(weights, losses),
        "unweighted": rounded(sum(losses), 2),
        "unsquared": rounded(np.dot(weights, misses.mean(axis=1)), 2),
        "no_mean": rounded(np.dot(weights, losses) * len(labels), 2),
        "swapped": rounded(np.dot(weights[::-1], losses), 2),
    }

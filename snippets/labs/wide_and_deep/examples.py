"""The numbers that the lab's text gives, and the floors that its training must reach."""

import numpy as np
from keras.layers import Dense

from snippets.record import Claim, Page, Step, Values, rounded, total
from snippets.record.common import dense_step

from . import listings
from .listings import DEEP, WIDE, both, digits, error, gaps, history, line, model, plain

page = Page()
page.varies("fit.figure", "verdict.output", "logistic.output", "reader.output", "shuffle.output")


@page.example
def patients() -> Values:
    rows, features = listings.patients.data.shape
    return {
        "table": {"patients": rows, "features": features},
        "training_rows": len(listings.train),
        "line_params": line.coef_.size + line.intercept_.size,
    }


@page.example
def network() -> Values:
    counts = [dense_step(*layer.kernel.shape) for layer in model.layers if isinstance(layer, Dense)]
    everything = Step(total(counts))
    assert everything.value == model.count_params()
    names = listings.patients.feature_names
    shared = set(names[: WIDE.shape[1]]) & set(names[-DEEP.shape[1] :])
    return {
        "widths": {"wide": WIDE.shape[1], "deep": DEEP.shape[1]},
        "two_are_shared": Claim(shared == {"bmi", "bp"}),
        "dense_layers": len(counts),
        "total": everything,
    }


@page.example
def training() -> Values:
    main, aux = model.get_compile_config()["loss_weights"]
    last = {name: losses[-1] for name, losses in history.items()}
    assert all(last[name] < history[name][0] for name in listings.styles)
    return {
        "weights": {"main": main, "aux": aux, "favour_main": Claim(main > aux)},
        "aux_lags": Claim(last["main_loss"] < last["aux_loss"]),
        "validation_is_worse": Claim(last["main_loss"] < last["val_main_loss"]),
    }


@page.example
def verdict(ceiling: float = 0.65) -> Values:
    worst = max(error(listings.main), error(listings.aux))
    return {
        "beats_the_mean": Claim(worst < ceiling < listings.mean_error),
        "line_is_ahead": Claim(gaps.mean() > 0),
        "gap_is_noise": Claim(abs(gaps.mean()) < 2 * listings.noise),
    }


@page.example
def halves() -> Values:
    by_strip = listings.by_strip
    assert np.array_equal(by_strip[:, 1], listings.bottoms[:, :, 2:4].sum(axis=(1, 2)))
    return {
        "scans": {"count": len(digits.images), "size": digits.images.shape[1:]},
        "columns": {"rows": listings.by_row.shape[1], "strips": by_strip.shape[1]},
    }


@page.example
def two_sources(floor: float = 0.92, margin: float = 0.04) -> Values:
    whole = listings.baseline(digits.data / 16)
    assert min(both, plain["both"], whole) > floor
    return {
        "little_lost": Claim(abs(whole - plain["both"]) < margin),
        "together_is_better": Claim(floor > max(plain["image only"], plain["table only"])),
        "no_clear_lead": Claim(abs(both - plain["both"]) < margin),
        "exam": {"size": len(listings.exam), "one_digit": rounded(1 / len(listings.exam), 3)},
    }


@page.example
def shuffled(harm: float = 0.2) -> Values:
    return {
        "both_are_used": Claim(max(listings.wrong_image, listings.wrong_table) < both - harm),
        "table_is_trusted": Claim(listings.wrong_table < plain["image only"]),
    }


@page.example
def made_to_overfit(units: int = 300) -> Values:
    return {"large": {"units": units, "params": listings.wide_and_deep(units).count_params()}}

"""What the lab's text says of each run, and its exercises, each tried."""

from pathlib import Path

import numpy as np

from snippets.core import iou, nms
from snippets.models.detr import MODEL, Detections, detect
from snippets.models.hub import download
from snippets.record import Claim, Code, Page, Values, rounded, scaled

from . import listings
from .listings import above, after_nms, coffee, found, harder, larger, lenient, names, side, strict

page = Page()


def classes_of(result: Detections, queries: list[int]) -> list[str]:
    return sorted(names[result.labels[query]] for query in queries)


def classes_above(result: Detections, threshold: float) -> list[str]:
    return classes_of(result, above(result, threshold))


def suppressed(result: Detections, threshold: float) -> list[int]:
    kept = after_nms(result, threshold)
    return [query for query in above(result, threshold) if query not in kept]


@page.example
def settings() -> Values:
    weights = Path(download(MODEL, "model.safetensors"))
    return {
        "megabytes": scaled(weights.stat().st_size, "MB"),
        "side": side,
        "strict": strict,
        "lenient": lenient,
        "iou_threshold": listings.iou_threshold,
    }


@page.example
def coffee_photo() -> Values:
    assert np.allclose(found.attention.sum(axis=(1, 2)), 1, atol=1e-4)
    queries, columns = found.probabilities.shape
    sure = len(above(found, strict))
    rest = listings.ranking[sure : sure + 2].tolist()
    are_unsure = (found.probabilities[rest, -1] > found.scores[rest]).all()
    return {
        "query_count": queries,
        "columns": columns,
        "empty": listings.empty,
        "sure": sure,
        "runner_up": rounded(found.scores[rest[0]], 2),
        "rest_are_spoons": Claim(classes_of(found, rest) == ["spoon", "spoon"] and are_unsure),
        "one_box_each": Claim(classes_above(found, strict) == ["cup", "dining table", "spoon"]),
        "cells": found.attention.shape[1:],
    }


@page.example
def mistakes() -> Values:
    assert not {"helmet", "space shuttle"} & set(names)
    answers = ["motorcycle", "motorcycle", "person", "truck"]
    return {
        "truck_and_motorcycles": Claim(classes_above(harder, lenient) == answers),
        "strict_drops_them": Claim(classes_above(harder, strict) == ["person"]),
        "nms_keeps_them": Claim(set(above(harder, lenient)) <= set(listings.kept)),
    }


@page.example
def sweep() -> Values:
    unchanged = [each for each in listings.thresholds if not suppressed(harder, each)]
    assert unchanged == listings.thresholds[:-1]
    counts = {"before": len(listings.every), "after": len(listings.kept)}
    return {
        "unchanged": min(unchanged),
        "low": {"threshold": listings.low, **counts},
        "best_removed": rounded(harder.scores[listings.removed].max(), 2),
    }


@page.example
def standard_size() -> Values:
    said = classes_above(larger, listings.doubtful)
    repeats = suppressed(larger, listings.doubtful)
    is_surer = larger.scores[repeats].max() > harder.scores[listings.removed].max()
    return {
        "full": {
            "side": listings.standard,
            "threshold": listings.doubtful,
            "other_mistakes": Claim(said == ["cell phone", "person", "person", "wine glass"]),
            "repeats_the_person": Claim(classes_of(larger, repeats) == ["person"] and is_surer),
            "strict_still_works": Claim(classes_above(larger, strict) == ["person"]),
        }
    }


@page.example
def a_lower_threshold(threshold: float = 0.3) -> Values:
    (extra,) = set(above(found, threshold)) - set(above(found, strict))
    return {
        "lower": {
            "threshold": threshold,
            "name": Code(names[found.labels[extra]]),
            "is_kept": Claim(not suppressed(found, threshold)),
        }
    }


@page.example
def a_stricter_nms(threshold: float = 0.3) -> Values:
    before = above(harder, lenient)
    after = nms(
        harder.boxes, harder.scores, harder.labels, score_threshold=lenient, iou_threshold=threshold
    )
    overlap = iou(*harder.boxes[[q for q in before if names[harder.labels[q]] == "motorcycle"]])
    return {
        "tighter": {
            "threshold": threshold,
            "before": len(before),
            "after": len(after),
            "iou": rounded(overlap, 2),
            "is_between": Claim(threshold <= overlap < listings.iou_threshold),
        }
    }


@page.example
def two_of_everything(threshold: float = 0.7) -> Values:
    result = detect(np.hstack([coffee, coffee]), side)
    objects = [name for name in classes_above(result, threshold) if name != "dining table"]
    repeats = classes_of(result, suppressed(result, threshold))
    return {
        "twice": {
            "threshold": threshold,
            "before": len(above(result, threshold)),
            "after": len(after_nms(result, threshold)),
            "one_query_each": Claim(objects == ["cup", "cup", "spoon", "spoon"]),
            "only_tables": Claim(set(repeats) == {"dining table"}),
        }
    }


@page.example
def upside_down() -> Values:
    said = classes_above(detect(np.flipud(coffee), side), strict)
    return {"cup_becomes_bowl": Claim(said == ["bowl", "dining table", "spoon"])}

"""Average precision, and its mean over classes."""

from random import Random

import numpy as np

from snippets import core, explorers
from snippets.problems.sets import Problem
from snippets.record import Code, Step, Table, mean, n, total

DETECTIONS = 6
CLASSES = 4


def average_precision(random: Random) -> Problem | None:
    hits = [random.random() < 0.55 for _ in range(DETECTIONS)]
    objects = sum(hits) + random.randint(0, 2)
    if not 2 <= sum(hits) <= 4:
        return None
    precision, _ = core.precision_recall(hits, objects)
    found = np.cumsum(hits)
    # The rank at which each rank's interpolated precision is reached.
    best = [at + int(np.argmax(precision[at:])) for at in range(DETECTIONS)]
    heights = [n(found[best[at]]) / (best[at] + 1) for at in range(DETECTIONS) if hits[at]]
    right = Step(n(1) / objects * total(heights), name=r"\text{AP}")
    assert np.isclose(right.value, core.average_precision(hits, objects))
    verdicts = ["TP" if hit else "FP" for hit in hits]
    fractions = [f"{found[at]}/{at + 1}" for at in range(DETECTIONS)]
    rows = [(verdicts[at], fractions[at], fractions[best[at]]) for at in range(DETECTIONS)]
    return Problem(
        given={"objects": objects, "ranking": Code(" ".join(verdicts))},
        solve=explorers.ap((hits, objects)),
        working={"ranks": Table(rows, columns=("result", "precision", "interpolated"))},
        right=right,
        slips={
            "uninterpolated": precision[hits].sum() / objects,
            "found_only": core.average_precision(hits, sum(hits)),
            "last_precision": precision[-1],
            "every_rank": core.interpolated_precision(precision).mean(),
        },
    )


def mean_average_precision(random: Random) -> Problem:
    aps = [each / 100 for each in random.sample([0, *range(35, 100, 5)], CLASSES)]
    objects = random.choices([20, 40, 60, 100], k=CLASSES)
    right = Step(mean(aps), n(sum(aps)) / CLASSES, name=r"\text{mAP}")
    assert np.isclose(right.value, core.mean_average_precision(aps))
    rows = list(zip("ABCD", objects, aps, strict=True))
    return Problem(
        given={"classes": Table(rows, columns=("class", "objects", "ap"))},
        solve=explorers.mean_ap(aps),
        working={},
        right=right,
        slips={
            "summed": sum(aps),
            "weighted": np.average(aps, weights=objects),
            "no_zero": core.mean_average_precision(filter(None, aps)),
        },
    )

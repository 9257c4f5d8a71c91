"""From a detector's boxes to those that it keeps, and to its score."""

from itertools import permutations
from random import Random

from snippets import core
from snippets.problems.papers import parts
from snippets.problems.papers.family import Family, Givens, Part
from snippets.problems.papers.rules import (
    Operand,
    Rule,
    answer,
    items,
    largest,
    named,
    pick,
    reaches,
    result,
    total,
)

DETECTIONS = 5
CLEAR = 0.02  # of a threshold, so that rounding to two places changes no decision


def matched(ious: list[Rule], objects: list[Rule], threshold: Operand) -> list[Rule]:
    """In rank order, a hit is a close box whose object no earlier close box has taken."""
    close = [reaches(iou, threshold) for iou in ious]
    hits = close[:1]
    for at in range(1, len(ious)):
        same = (reaches(objects[at], x) * reaches(x, objects[at]) for x in objects[:at])
        taken = largest(0, *(a * b for a, b in zip(same, close, strict=False)))
        hits.append(close[at] * (1 - taken))
    return [result(hit) for hit in hits]


def boxes_to_map() -> Family:
    def draw(random: Random) -> Givens | None:
        x, y = random.randint(2, 8), random.randint(2, 8)
        truth = [x, y, x + random.randrange(4, 11, 2), y + random.randrange(4, 11, 2)]
        w, h = random.sample([4, 6, 8, 10], 2)
        centred = [x + w // 2 + random.randint(-2, 2), y + h // 2 + random.randint(-2, 2), w, h]
        iou, threshold = core.iou(truth, core.to_corners(centred)), random.choice([0.5, 0.5, 0.6])
        objects, rank = random.randint(3, 5), random.randrange(DETECTIONS - 1)
        nearest = random.choices(range(objects), k=DETECTIONS)
        ious = random.choices([0.15, 0.3, 0.45, 0.55, 0.65, 0.7, 0.8, 0.9], k=DETECTIONS)
        close = [(iou if at == rank else x) >= threshold for at, x in enumerate(ious)]
        found = {each for each, is_close in zip(nearest, close, strict=True) if is_close}
        if iou < 0.3 or abs(iou - threshold) < CLEAR or not 2 <= len(found) < sum(close):
            return None
        scores = sorted(
            (x / 100 for x in random.sample(range(35, 100, 5), DETECTIONS)), reverse=True
        )
        rows = [
            [scores[at], "VWXYZ"[nearest[at]], "?" if at == rank else ious[at]]
            for at in range(DETECTIONS)
        ]
        return {
            "truth": [int(x) for x in core.to_centre(truth)],
            **{"centred": centred, "threshold": threshold, "objects": objects},
            **{"rank": rank, "nearest": nearest, "ious": ious, "score": scores[rank]},
            "object": "VWXYZ"[nearest[rank]],
            "others": [x / 100 for x in random.sample(range(30, 100, 5), 2)],
            "table": random.sample(rows, DETECTIONS),
        }

    threshold, objects, rank = named("threshold objects rank")
    ious = [
        pick(reaches(rank, at) * reaches(at, rank), given, answer("iou"))
        for at, given in enumerate(items("ious", DETECTIONS))
    ]
    hits, others = items("hits", DETECTIONS), items("others", 2)
    precision = [result(total(hits[:count])) / count for count in range(1, DETECTIONS + 1)]
    best = [result(largest(*precision[at:])) for at in range(DETECTIONS)]
    area = total(hit * height for hit, height in zip(hits, best, strict=True))
    found, aps = result(total(hits)), total([answer("ap"), *others])
    return Family(
        draw,
        {
            "corners": parts.corners(items("centred", 4)),
            "true_corners": parts.corners(items("truth", 4)),
            "iou": parts.overlap("iou", items("corners", 4), items("true_corners", 4)),
            "hits": Part(
                "matching",
                matched(ious, items("nearest", DETECTIONS), threshold),
                {"duplicate_hit": [reaches(iou, threshold) for iou in ious]},
                steps={"IoU": [result(iou) for iou in ious]},
                is_flags=True,
            ),
            "final": Part(
                "precision",
                [found / DETECTIONS, found / objects],
                {"recall_first": [found / objects, found / DETECTIONS]},
                places=2,
            ),
            "ap": Part(
                "ap",
                [area / objects],
                {
                    "uninterpolated": [
                        total(a * b for a, b in zip(hits, precision, strict=True)) / objects
                    ],
                    "found_only": [area / found],
                },
                steps={"precision": [result(x) for x in precision], "interpolated": best},
                places=2,
            ),
            "map": Part("map", [aps / (1 + len(others))], {"not_averaged": [aps]}, places=2),
        },
    )


def survivors(
    scores: list[Rule], overlaps: dict[str, Rule], limit: Rule, *, is_chained: bool = False
) -> list[Rule]:
    """NMS among boxes A, B and C. A box that was itself suppressed suppresses no other."""

    def beats(a: int, b: int) -> Rule:
        is_ahead = reaches(scores[a], scores[b]) if a < b else 1 - reaches(scores[b], scores[a])
        return is_ahead * reaches(overlaps["".join(sorted("abc"[a] + "abc"[b]))], limit)

    def threats(box: int) -> list[Rule]:
        rivals = permutations({0, 1, 2} - {box})
        return [beats(a, box) * (1 if is_chained else 1 - beats(b, a)) for a, b in rivals]

    return [1 - largest(*threats(box)) for box in range(3)]


def scores_to_survivors() -> Family:
    def draw(random: Random) -> Givens | None:
        w, h = random.sample([6, 8, 10, 12], 2)
        x, y = random.randint(1, 6), random.randint(1, 6)
        shifts = [
            0,
            step := random.randint(1, 3),
            step + random.randint(1, 3),
            random.randint(0, 1),
        ]
        a, b, c, d = ([x + s, y + random.randint(0, 1), x + s + w, y + h] for s in shifts)
        objectness = random.choices([0.6, 0.7, 0.8, 0.9, 1], k=4)
        class_scores = random.choices([0.5, 0.6, 0.7, 0.8, 0.9], k=4)
        scores = [round(p * q, 2) for p, q in zip(objectness, class_scores, strict=True)]
        least, limit = random.choice([0.4, 0.45, 0.5]), random.choice([0.4, 0.5, 0.6])
        ious = [core.iou(*pair) for pair in ((a, b), (a, c), (b, c), (a, d))]
        labels = ["cat", "cat", "cat", "dog"]
        trace = core.nms_trace(
            [a, b, c, d], scores, labels, score_threshold=least, iou_threshold=limit
        )
        if len(set(scores)) < len(scores) or any(abs(iou - limit) < CLEAR for iou in ious):
            return None
        if all(each.action != "suppress" for each in trace):
            return None
        return {
            **{"a": a, "b": b, "objectness": objectness, "class_scores": class_scores},
            **dict(zip(("ac", "bc", "ad"), (round(iou, 2) for iou in ious[1:]), strict=True)),
            **{"least": least, "limit": limit, "objects": random.randint(4, 6)},
            "table": [*map(list, zip("ABCD", labels, objectness, class_scores, strict=True))],
        }

    objectness, class_scores = items("objectness", 4), items("class_scores", 4)
    least, limit, ac, bc, objects = named("least limit ac bc objects")
    scores, kept = items("scores", 4), items("kept", 4)
    overlaps = {"ab": answer("iou"), "ac": ac, "bc": bc}

    def confident(spared: list[Rule]) -> list[Rule]:
        pairs = zip(scores, [*spared, Rule(1)], strict=True)
        return [result(reaches(score, least) * is_spared) for score, is_spared in pairs]

    spared = survivors(scores, overlaps, limit)
    found, count = result(largest(*kept[:2]) + kept[2] + kept[3]), result(total(kept))
    return Family(
        draw,
        {
            "scores": Part(
                "confidence",
                [p * q for p, q in zip(objectness, class_scores, strict=True)],
                {"class_score_only": class_scores},
                places=2,
            ),
            "iou": parts.overlap("overlap", items("a", 4), items("b", 4)),
            "kept": Part(
                "nms",
                confident(spared),
                {
                    "chained": confident(survivors(scores, overlaps, limit, is_chained=True)),
                    "no_filter": [*spared, 1],
                },
                is_flags=True,
            ),
            "final": Part(
                "precision",
                [found / count, found / objects],
                {"recall_first": [found / objects, found / count]},
                steps={"TP": found},
                places=2,
            ),
        },
    )

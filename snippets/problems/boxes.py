"""Boxes: an object's target, overlap, and non-maximum suppression."""

from random import Random

from snippets import core, explorers
from snippets.core import Box
from snippets.problems.sets import Problem
from snippets.record import Code, Expression, Step, Table, maximum, minimum, n

CLASSES = 3
NAMES = "ABCDEF"
KEPT, REMOVED = 1, 0
MOST_COMPARISONS = 4


def target(random: Random) -> Problem:
    width, height = random.choices([100, 200, 400, 500], k=2)
    x1, x2 = sorted(random.sample(range(0, width + 1, width // 10), 2))
    y1, y2 = sorted(random.sample(range(0, height + 1, height // 10), 2))
    label = random.randrange(CLASSES)
    right = core.target_vector((x1, y1, x2, y2), label, CLASSES, (width, height))
    present, x, y, h, w, *one_hot = right
    working = {
        "x": Step((n(x1) + x2) / (2 * n(width)), name="b_x"),
        "y": Step((n(y1) + y2) / (2 * n(height)), name="b_y"),
        "h": Step((n(y2) - y1) / height, name="b_h"),
        "w": Step((n(x2) - x1) / width, name="b_w"),
    }
    assert [step.value for step in working.values()] == [x, y, h, w]
    return Problem(
        given={"image": (width, height), "box": (x1, y1, x2, y2), "label": label + 1},
        solve=explorers.yolo_target(
            (width, height), [1], classes=CLASSES, objects=[(label + 1, x1, y1, x2, y2)]
        ),
        working=working | {"present": present, "one_hot": one_hot},
        right=right,
        slips={
            "width_first": [present, x, y, w, h, *one_hot],
            "corner": [present, x1 / width, y1 / height, h, w, *one_hot],
            "far_corner": [present, x, y, y2 / height, x2 / width, *one_hot],
            "pixels": [present, x * width, y * height, h * height, w * width, *one_hot],
        },
    )


def random_box(random: Random, reach: int) -> Box:
    x, y = random.randint(0, reach), random.randint(0, reach)
    return Box(x, y, x + random.randint(2, 6), y + random.randint(2, 6))


def area_term(box: Box) -> Expression:
    return (n(box.x2) - box.x1) * (n(box.y2) - box.y1)


def iou_working(truth: Box, box: Box, name: str) -> dict[str, Step]:
    across = Step(minimum(truth.x2, box.x2) - maximum(truth.x1, box.x1), name="w")
    down = Step(minimum(truth.y2, box.y2) - maximum(truth.y1, box.y1), name="h")
    shared = Step(maximum(across, 0) * maximum(down, 0), name=rf"|G \cap {name}|")
    area = Step(area_term(box), name=f"|{name}|")
    overlap = Step(shared / (n(core.area(truth)) + area - shared), name=r"\text{IoU}")
    assert overlap.value == core.iou(truth, box)
    return {"across": across, "down": down, "shared": shared, "area": area, "iou": overlap}


def iou(random: Random) -> Problem | None:
    """Two predictions, so that one can miss the object while the other still takes work."""
    truth, a, b = random_box(random, 3), random_box(random, 4), random_box(random, 6)
    if len({truth, a, b}) < 3 or max(core.iou(truth, a), core.iou(truth, b)) < 0.2:
        return None
    first, second = iou_working(truth, a, "A"), iou_working(truth, b, "B")
    shared = [each["shared"].value for each in (first, second)]
    signed = [each["across"].value * each["down"].value for each in (first, second)]
    both = [core.area(truth) + core.area(box) for box in (a, b)]
    if any(product >= areas for product, areas in zip(signed, both, strict=True)):
        return None

    def inclusive(box: Box) -> Box:
        return Box(box.x1, box.y1, box.x2 + 1, box.y2 + 1)

    return Problem(
        given={"truth": truth, "a": a, "b": b},
        working={
            "area": Step(area_term(truth), name="|G|"),
            **{f"a.{name}": step for name, step in first.items()},
            **{f"b.{name}": step for name, step in second.items()},
        },
        solve=explorers.iou(truth, a, b),
        right=(first["iou"], second["iou"]),
        slips={
            "counted_twice": [part / areas for part, areas in zip(shared, both, strict=True)],
            "over_truth": [part / core.area(truth) for part in shared],
            "unclamped": [part / (areas - part) for part, areas in zip(signed, both, strict=True)],
            "inclusive": [core.iou(inclusive(truth), inclusive(box)) for box in (a, b)],
        },
    )


def comparison(boxes: list[Box], kept: int, other: int) -> Step:
    a, b = boxes[kept], boxes[other]
    shared = n(core.intersection(a, b))
    name = rf"\text{{IoU}}({NAMES[kept]}, {NAMES[other]})"
    return Step(shared / (n(core.area(a)) + core.area(b) - shared), name=name)


def crowd(random: Random) -> list[tuple[Box, float, str]]:
    """A row of boxes of one class, in which a chain of overlaps can form, and some strays."""
    width, height = random.choice([6, 6, 8, 9, 12]), random.choice([4, 5, 10])
    shift = random.randint(1, width // 3)
    row = [(at * shift, 0) for at in range(3)]
    strays = random.sample([(x, y) for x in range(7) for y in range(2) if (x, y) not in row], 3)
    boxes = [Box(x, y, x + width, y + height) for x, y in row + strays]
    scores = [each / 100 for each in random.sample(range(40, 100, 5), len(boxes))]
    if random.random() < 0.5:
        scores.sort(reverse=True)
    common, rare = random.sample(["cat", "dog"], 2)
    labels = [common] * len(row) + random.choices([common, rare], weights=[1, 2], k=len(strays))
    return random.sample(list(zip(boxes, scores, labels, strict=True)), len(boxes))


def nms(random: Random) -> Problem | None:
    boxes, scores, labels = map(list, zip(*crowd(random), strict=True))
    least, limit = random.choice([0.5, 0.6, 0.7]), random.choice([0.4, 0.5, 0.5, 0.6])
    trace = core.nms_trace(boxes, scores, labels, score_threshold=least, iou_threshold=limit)
    pairs = [(step.kept, step.index) for step in trace if step.kept is not None]
    fates = {step.index: step for step in trace}
    if len(pairs) > MOST_COMPARISONS or all(step.action != "suppress" for step in trace):
        return None

    def outcome(labels: list[str], least: float, limit: float) -> list[int]:
        kept = core.nms(boxes, scores, labels, score_threshold=least, iou_threshold=limit)
        return [KEPT if i in kept else REMOVED for i in range(len(boxes))]

    def is_beaten(i: int) -> bool:
        rivals = (j for j, label in enumerate(labels) if label == labels[i])
        return any(scores[j] > scores[i] and core.iou(boxes[i], boxes[j]) >= limit for j in rivals)

    hair = 1e-4
    rows = list(zip(NAMES, labels, scores, map(tuple, boxes), strict=True))
    return Problem(
        given={
            "boxes": Table(rows, columns=("box", "class", "score", "corners")),
            "least": least,
            "limit": limit,
            "marks": (KEPT, REMOVED),
        },
        working={
            **{f"pair{at}": comparison(boxes, *pair) for at, pair in enumerate(pairs, 1)},
            "fates": Table(
                [
                    (NAMES[i], Code(fate.action), "–" if fate.kept is None else NAMES[fate.kept])
                    for i, fate in sorted(fates.items())
                ],
                columns=("box", "decision", "by"),
            ),
        },
        solve=explorers.nms(boxes, scores, labels, score_threshold=least, iou_threshold=limit),
        right=outcome(labels, least, limit),
        slips={
            "across_classes": outcome(labels[:1] * len(labels), least, limit),
            "no_filter": outcome(labels, 0, limit),
            "chained": [
                REMOVED if score < least or is_beaten(i) else KEPT for i, score in enumerate(scores)
            ],
            "strict": outcome(labels, least + hair, limit + hair),
        },
    )

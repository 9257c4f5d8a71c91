"""Each question's givens and right answer, and each wrong answer made by its slip."""

import math
from collections.abc import Iterable, Sequence

from snippets import core, explorers
from snippets.record import Claim, Code, Page, Step, Table, Values, n, rounded

from .examples import CONFIDENCE, NAMES, STRIDE, locate, overlap, per_box, shared_classes, values

page = Page()


def letters(indices: Iterable[int]) -> Code:
    return Code(", ".join(NAMES[i] for i in indices))


@page.question("yolo-responsible-cell")
def responsible_cell(size: int = 320, side: int = 10, x: int = 250, y: int = 90) -> Values:
    found = locate(x, y, side, size)
    return {
        "image": (size, size),
        "grid": (side, side),
        "centre": (x, y),
        **found,
        "right": (found["row"], found["column"]),
        "swapped": (found["column"], found["row"]),
        "rounded": [round(each / size * side) for each in (y, x)],
        "solve": explorers.yolo_target(
            [size], [side], classes=1, objects=[(1, x, y)], form="centre"
        ),
    }


@page.question("yolo-output-values")
def output_values(side: int = 7, per_cell: int = 2, classes: int = 20) -> Values:
    return {
        "grid": (side, side),
        "per_cell": per_cell,
        "classes": classes,
        "right": values(side, per_cell, classes),
        "shared_classes": shared_classes(side, per_cell, classes),
        "one_box": core.output_values(side, 1, classes),
        "no_objectness": side**2 * (4 + classes) * per_cell,
        "boxes": side**2 * per_cell,
        "solve": explorers.yolo_target([side * STRIDE], [side], classes=classes, boxes=per_cell),
    }


@page.question("yolo-anchor-iou")
def anchor_iou(shape: Sequence[int] = (40, 70), anchor: Sequence[int] = (50, 30)) -> Values:
    shared, ratio = overlap(shape, anchor, places=2).values()
    return {
        "object": {"width": shape[0], "height": shape[1]},
        "anchor": {"width": anchor[0], "height": anchor[1]},
        "shared": shared,
        "right": ratio,
        "areas": rounded(math.prod(anchor) / math.prod(shape), 2),
        "neither_fits": Claim(shared.value < min(math.prod(shape), math.prod(anchor))),
        "counted_twice": rounded(shared.value / (math.prod(shape) + math.prod(anchor)), 2),
        "solve": explorers.iou((0, 0, *shape), (0, 0, *anchor), form="centre"),
    }


@page.question("yolo-top-confidence")
def top_confidence(
    objectness: float = 0.8, car: float = 0.5, bus: float = 0.4, person: float = 0.1
) -> Values:
    chances = {"car": car, "bus": bus, "person": person}
    products = {k: Step(n(objectness) * p, name=rf"\text{{{k}}}") for k, p in chances.items()}
    best = max(products, key=lambda name: products[name].value)
    return {
        "objectness": objectness,
        "class": chances,
        **products,
        "right": Code(f"{best} {products[best].value:g}"),
        "class_only": Code(f"{best} {chances[best]:g}"),
        "objectness_only": Code(f"{best} {objectness:g}"),
        "added": Code(f"{best} {objectness + chances[best]:g}"),
        "raw_match": Code(f"bus {bus:g}"),
        "coincidence": Claim(math.isclose(objectness * car, bus)),
    }


@page.question("yolo-nms-dogs")
def four_dogs(
    dogs: Sequence[Sequence[int]] = (
        (0, 0, 100, 100),
        (20, 0, 90, 100),
        (82, 0, 180, 100),
        (0, 0, 60, 100),
    ),
    scores: Sequence[float] = (0.95, 0.9, 0.85, 0.6),
    limit: float = 0.5,
) -> Values:
    def iou(a: int, b: int) -> float:
        return core.iou(dogs[a], dogs[b])

    kept = core.nms(dogs, scores, ["dog"] * len(dogs), score_threshold=0, iou_threshold=limit)
    pairs, last = ((0, 1), (0, 2), (0, 3), (1, 2), (2, 3)), len(dogs) - 1
    return {
        **{name: rounded(score, 2) for name, score in zip(NAMES, scores, strict=False)},
        "limit": limit,
        "overlaps": Table([[letters(p).text, iou(*p)] for p in pairs], columns=("pair", "iou")),
        "right": letters(kept),
        "explained": Claim(kept == [0, 2] and iou(0, last) >= limit),
        "one_pick": letters(kept[:1]),
        "last_only": letters(kept + [last] * (iou(kept[-1], last) < limit)),
        "backwards": letters(i for i in range(len(dogs)) if iou(0, i) >= limit),
        "by_score": letters(i for i, score in enumerate(scores) if score >= CONFIDENCE),
        "solve": explorers.nms(
            {pair: iou(*pair) for pair in pairs},
            scores,
            ["dog"] * len(dogs),
            score_threshold=0,
            iou_threshold=limit,
        ),
    }


@page.question("yolo-anchor-channels")
def anchor_channels(side: int = 10, per_cell: int = 4, classes: int = 6) -> Values:
    depth = Step(per_box(classes) * per_cell)
    return {
        "grid": (side, side),
        "per_cell": per_cell,
        "classes": classes,
        "per_box": per_box(classes),
        "depth": depth,
        "right": (side, side, depth),
        "one_anchor": (side, side, per_box(classes)),
        "shared_classes": (side, side, 5 * per_cell + classes),
        "no_objectness": (side, side, (4 + classes) * per_cell),
        "solve": explorers.yolo_target([side * STRIDE], [side], classes=classes, boxes=per_cell),
    }


@page.question("yolo-cell-and-anchor")
def cell_and_anchor(
    size: int = 320,
    side: int = 10,
    box: Sequence[int] = (180, 40, 220, 160),
    anchors: Sequence[tuple[int, int]] = ((100, 50), (50, 100)),
) -> Values:
    x, y, w, h = map(int, core.to_centre(box))
    found = locate(x, y, side, size)
    best, other = sorted(anchors, key=lambda anchor: -core.shape_iou((w, h), anchor))
    row, column = found["row"], found["column"]
    return {
        "image": (size, size),
        "grid": (side, side),
        "box": box,
        "first": anchors[0],
        "second": anchors[1],
        "centre": (x, y),
        "size": (w, h),
        **found,
        "best": {"anchor": best, "iou": core.shape_iou((w, h), best)},
        "other_iou": core.shape_iou((w, h), other),
        "right": (row, column, *best),
        "corner": (*core.responsible_cell(box[:2], side, size), *best),
        "swapped": (column, row, *best),
        "other_anchor": (row, column, *other),
        "solve": explorers.yolo_target(
            [size], [side], classes=1, anchors=anchors, objects=[(1, *box)]
        ),
    }

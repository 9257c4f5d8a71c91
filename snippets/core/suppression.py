"""Non-maximum suppression (NMS), class by class, with the lecture's rules for ties.

A score equal to its threshold stays, an IoU equal to its threshold suppresses, and
equal scores keep their input order. Boxes that share no area never suppress each other,
not even at a threshold of 0.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import NDArray

from .boxes import Box, Numbers, as_box, iou
from .checks import fraction, numbers, reaches, same_length

Boxes = Sequence[Numbers] | NDArray[Any]
Labels = Sequence[Hashable] | NDArray[Any]


@dataclass(frozen=True)
class Decision:
    """One decision about the box at `index`.

    "discard" is for a low score and "keep" for the best box left. Each other box left
    is then compared with that `kept` box, and gets "suppress" or "spare" by its `iou`.
    """

    action: Literal["discard", "keep", "suppress", "spare"]
    index: int
    kept: int | None = None
    iou: float | None = None


def nms(
    boxes: Boxes,
    scores: Numbers,
    labels: Labels,
    *,
    score_threshold: float,
    iou_threshold: float,
) -> list[int]:
    """The indices of the boxes that survive, best score first."""
    steps = nms_trace(
        boxes,
        scores,
        labels,
        score_threshold=score_threshold,
        iou_threshold=iou_threshold,
    )
    kept = [step.index for step in steps if step.action == "keep"]
    return sorted(kept, key=lambda i: (-float(scores[i]), i))


def nms_trace(
    boxes: Boxes,
    scores: Numbers,
    labels: Labels,
    *,
    score_threshold: float,
    iou_threshold: float,
) -> list[Decision]:
    """Every step of NMS: the discards, then each class in order of first appearance."""
    same_length(boxes=boxes, scores=scores, labels=labels)
    corners = [as_box(box) for box in boxes]
    scores = numbers("scores", scores, len(boxes))
    score_threshold = fraction("score_threshold", score_threshold)
    iou_threshold = fraction("iou_threshold", iou_threshold)

    confident = [reaches(score, score_threshold) for score in scores]
    steps = [Decision("discard", i) for i in range(len(boxes)) if not confident[i]]
    ranking = sorted(range(len(boxes)), key=lambda i: -scores[i])
    for label in dict.fromkeys(labels):
        queue = [i for i in ranking if confident[i] and labels[i] == label]
        steps += suppress_one_class(corners, queue, iou_threshold)
    return steps


def suppress_one_class(
    boxes: list[Box],
    queue: list[int],
    iou_threshold: float,
) -> Iterator[Decision]:
    """Keep the head of the queue, remove what overlaps it, and repeat."""
    while queue:
        best, *others = queue
        yield Decision("keep", best)
        queue = []
        for other in others:
            overlap = iou(boxes[best], boxes[other])
            if overlap > 0 and reaches(overlap, iou_threshold):
                yield Decision("suppress", other, best, overlap)
            else:
                yield Decision("spare", other, best, overlap)
                queue.append(other)

"""The worked examples and slips, each run through the listing's NMS and the core's."""

import math
from collections.abc import Iterable, Sequence

import tensorflow as tf

from snippets import core, explorers
from snippets.drawing.backdrop import backdrop
from snippets.record import Data
from snippets.record import Claim, Code, Page, Step, Table, Values, n
from snippets.working.detection import IOU, iou_working, nms_working

from .listings import Found, area, found, horses, iou, nms, soft_nms

page = Page()

CONFIDENCE, OVERLAP = 0.4, 0.5
CROWD_OVERLAP = 0.3
OBJECTS = (("car", (8, 4, 18, 8)), ("car", (2, 4, 11, 9)), ("person", (21, 3, 24, 9)))
STREET_FRAME = (0, -8, 31, 13)
A, B, C, D, E, F = found

page.cite("lecture, slide 28", dog_boxes=5, dogs=1)


def survivors(boxes: Sequence[Found], confidence: float = 0, overlap: float = OVERLAP) -> list[str]:
    """What the listing keeps, which must be what the core keeps."""
    names, labels, scores, corners = zip(*boxes, strict=True)
    indices = core.nms(corners, scores, labels, score_threshold=confidence, iou_threshold=overlap)
    kept = nms(list(boxes), confidence, overlap)
    assert sorted(kept) == sorted(names[index] for index in indices)
    return kept


def tensorflow_keeps(boxes: Sequence[Found], confidence: float = 0.0) -> list[str]:
    corners = [(y1, x1, y2, x2) for *_, (x1, y1, x2, y2) in boxes]
    scores = [each.score for each in boxes]
    indices = tf.image.non_max_suppression(corners, scores, len(boxes), OVERLAP, confidence)
    return [boxes[index].name for index in indices.numpy()]


def to_solve(
    boxes: Sequence[Found], confidence: float = CONFIDENCE, overlap: float = OVERLAP
) -> Data:
    _, labels, scores, corners = zip(*boxes, strict=True)
    return explorers.nms(corners, scores, labels, score_threshold=confidence, iou_threshold=overlap)


def listed(names: Iterable[str]) -> Code:
    return Code(", ".join(sorted(names)))


def scores_of(boxes: Iterable[Found]) -> Values:
    return {each.name: each.score for each in boxes}


def iou_step(first: Found, second: Found) -> Step:
    name = f"{IOU}({first.name}, {second.name})"
    step = iou_working(first.box, second.box, name, places=2).iou
    assert step.value == iou(first.box, second.box)
    return step


@page.example
def overlap_of_two_boxes(a: Found = A, b: Found = B) -> Values:
    return {
        "pair": {"a": area(a.box), "b": area(b.box), "shared": core.intersection(a.box, b.box)},
        "apart": iou(a.box, F.box),
        "identical": iou(a.box, a.box),
    }


@page.example
def by_hand(confidence: float = CONFIDENCE, overlap: float = OVERLAP) -> Values:
    kept = survivors(found, confidence, overlap)
    rows = [[each.name, each.label, each.score, each.box] for each in found]
    names, labels, scores, corners = zip(*found, strict=True)
    working = nms_working(
        corners, scores, labels, names, score_threshold=confidence, iou_threshold=overlap, places=2
    )
    ious = {names[a] + names[b]: step for (a, b), step in working.comparisons.items()}
    removes = {pair for pair, step in ious.items() if step.value >= overlap}
    return {
        "confidence": confidence,
        "overlap": overlap,
        "given": Table(rows, columns=("box", "class", "score", "corners")),
        "lowest_score": F.score,
        "filtered": Claim([each for each in found if each.score < confidence] == [F]),
        "iou": ious,
        "first_round": Claim(kept[0] == A.name and removes - {"CD"} == {"AB"}),
        "second_round": Claim(kept[1] == C.name and "CD" in removes),
        "only_person": Claim([each for each in found if each.label == "person"] == [E]),
        "kept": listed(kept),
        "counts": {"before": len(found), "after": len(kept)},
        "overlap_decides": Claim(B.score > C.score and B.name not in kept and C.name in kept),
        "nms-explorer": explorers.opening(
            to_solve(found, confidence, overlap),
            scene=backdrop(STREET_FRAME, [*OBJECTS, ("bush", F.box)]),
        ),
    }


@page.example
def small_box_inside_a_large_one(
    large: Found = Found("P", "car", 0.9, (0, 0, 10, 8)),
    small: Found = Found("Q", "car", 0.8, (2, 2, 6, 6)),
) -> Values:
    assert core.intersection(large.box, small.box) == area(small.box)
    return {
        "nested": {
            "large": area(large.box),
            "small": area(small.box),
            "iou": iou_step(large, small),
            "both_stay": Claim(len(survivors([large, small])) == 2),
        }
    }


@page.example
def one_threshold_at_a_time() -> Values:
    # Each setting, and the boxes that its row's words describe.
    settings = {
        "right": (CONFIDENCE, OVERLAP, "ACE"),
        "trusting": (0.1, OVERLAP, "ACEF"),
        "doubting": (0.75, OVERLAP, "AE"),
        "harsh": (CONFIDENCE, 0.1, "AE"),
        "lax": (CONFIDENCE, 0.7, "ABCDE"),
    }
    rows, as_described = {}, []
    for name, (confidence, overlap, described) in settings.items():
        kept = survivors(found, confidence, overlap)
        rows[name] = [confidence, overlap, listed(kept)]
        as_described.append(set(kept) == set(described))
    return {
        "sweep": Table(rows, columns=("confidence", "nms", "kept")),
        "effects": Claim(all(as_described)),
    }


@page.example
def matching(lenient: float = 0.5, strict: float = 0.85) -> Values:
    truths = [core.Truth("street", kind, box) for kind, box in OBJECTS]
    kept = [each for each in found if each.name in survivors(found, CONFIDENCE)]
    reported = [core.Detection("street", each.label, each.box, each.score) for each in kept]
    return {
        name: {"threshold": least, "right": sum(core.match_detections(reported, truths, least))}
        for name, least in (("lenient", lenient), ("strict", strict))
    }


@page.example
def across_classes(
    person: Found = Found("P", "person", 0.9, (0, 0, 10, 10)),
    bicycle: Found = Found("Q", "bicycle", 0.8, (1, 0, 11, 10)),
) -> Values:
    rider = [person, bicycle]
    return {
        "rider": {
            "over": Claim(iou(person.box, bicycle.box) > OVERLAP),
            "per_class": listed(survivors(rider)),
            "one_call": listed(tensorflow_keeps(rider)),
        }
    }


@page.example
def three_in_a_row(
    left: Found = Found("P", "car", 0.9, (0, 0, 10, 10)),
    middle: Found = Found("Q", "car", 0.8, (3, 0, 13, 10)),
    right: Found = Found("R", "car", 0.7, (6, 0, 16, 10)),
) -> Values:
    neighbours = min(iou(left.box, middle.box), iou(middle.box, right.box))
    in_order = left.score > middle.score > right.score
    tied = middle._replace(score=left.score)
    return {
        "row": {
            "chained": Claim(in_order and iou(left.box, right.box) < OVERLAP <= neighbours),
            "left_first": listed(survivors([left, middle, right])),
            "tied_left_first": listed(survivors([left, tied, right])),
            "tied_middle_first": listed(survivors([tied, left, right])),
        }
    }


@page.example
def exactly_on_a_threshold(
    whole: Found = Found("P", "car", 0.9, (0, 0, 4, 4)),
    half: Found = Found("Q", "car", 0.8, (0, 0, 4, 2)),
    lone: Found = Found("R", "car", 0.7, (6, 0, 16, 10)),
) -> Values:
    pair = [whole, half]
    assert iou(whole.box, half.box) == OVERLAP
    return {
        "on_threshold": {
            "iou": Claim(half.name not in survivors(pair) and half.name in tensorflow_keeps(pair)),
            "score": Claim(
                lone.name in survivors([lone], lone.score)
                and lone.name not in tensorflow_keeps([lone], lone.score)
            ),
        }
    }


def softened(best: Found, other: Found, overlap: float = CROWD_OVERLAP) -> Step:
    """The other box's new score, which must be the listing's."""
    common = n(iou_step(best, other), IOU)
    step = Step(n(other.score, "s") * (1 - common), name=f"s_{other.name}", places=2)
    assert math.isclose(step.value, soft_nms([best, other], overlap)[other.name])
    return step


@page.example
def in_a_crowd(
    grey: Found = horses[0], black: Found = horses[1], head: Found = horses[3]
) -> Values:
    scores = soft_nms(horses, CROWD_OVERLAP)
    lowered = [each for each in horses if scores[each.name] < each.score]
    steps = {each.name: softened(grey, each) for each in (black, head)}
    assert all(math.isclose(step.value, scores[name]) for name, step in steps.items())
    kept = [name for name, score in scores.items() if score >= CONFIDENCE]
    return {
        "crowd": {
            "overlap": CROWD_OVERLAP,
            **scores_of([black, head]),
            "iou": {each.name: iou_step(grey, each) for each in (black, head)},
            "soft": steps,
            "only_these": Claim(lowered == [black, head]),
            "hard": listed(survivors(horses, CONFIDENCE, CROWD_OVERLAP)),
            "no_threshold": Claim(iou(grey.box, head.box) < iou(grey.box, black.box)),
            "kept": listed(kept),
            "one_each": Claim(set(scores) - set(kept) == {head.name}),
        }
    }

"""The number of classes, from the channels of YOLO's output."""

from random import Random

from snippets.problems.backwards import backwards
from snippets.problems.names import answer
from snippets.problems.problem import Part, Problem
from snippets.record import Step, n

BESIDE_CLASSES = 5  # a box's four numbers, and its objectness


def draw(random: Random) -> Problem:
    side, boxes = random.choice([7, 13, 19, 26]), random.randint(2, 5)
    classes = random.choice([*range(2, 21), 25, 30, 40, 80])
    channels = (BESIDE_CLASSES + classes) * boxes
    each = Step(n(channels) / boxes)
    part = Part(
        steps={"each": each},
        right=Step(each - BESIDE_CLASSES, name="K"),
        slips={
            "whole_box": each.value,
            "no_objectness": classes + 1,
            "shared_classes": channels - BESIDE_CLASSES * boxes,
        },
    )
    rule = (BESIDE_CLASSES + answer("answer")) * boxes
    given = {"output": (side, side, channels), "boxes": boxes}
    return backwards(given, part, {"channels": rule}, is_count=True)

"""Each question's givens and right answer, and each wrong answer made by its slip."""

from collections.abc import Sequence

from snippets import explorers
from snippets.core import Box, target_vector
from snippets.record import Page, Values

from .examples import BEFORE_CLASSES, centre_steps, corner_steps, length_step
from .listings import names

page = Page()


@page.question("target-length")
def target_length(classes: int = 20) -> Values:
    return {
        "classes": classes,
        "right": length_step(classes),
        "no_objectness": len(BEFORE_CLASSES[1:]) + classes,
        "class_index": len(BEFORE_CLASSES) + 1,
        "multiplied": len(BEFORE_CLASSES) * classes,
    }


@page.question("write-the-target")
def write_the_target(side: int = 100, box: Box = Box(10, 20, 30, 80)) -> Values:
    label = names.index("person")
    pc, bx, by, bh, bw, *one_hot = right = target_vector(box, label, len(names), side)
    return {
        "image": (side, side),
        "top_left": box[:2],
        "bottom_right": box[2:],
        "class": label + 1,
        **centre_steps(box, (side, side)),
        "right": right,
        "width_first": [pc, bx, by, bw, bh, *one_hot],
        "corner": [pc, box.x1 / side, box.y1 / side, bh, bw, *one_hot],
        "two_corners": [pc, *(corner / side for corner in box), *one_hot],
        "solve": explorers.yolo_target(
            [side], [1], classes=len(names), objects=[(label + 1, *box)]
        ),
    }


@page.question("target-left-edge")
def left_edge(
    width: int = 500, height: int = 300, box: Sequence[float] = (0.6, 0.5, 0.4, 0.2)
) -> Values:
    bx, _, _, bw = box
    return {
        "width": width,
        "height": height,
        "box": box,
        "right": corner_steps(box, (width, height))["x1"],
        "centre": bx * width,
        "whole_width": (bx - bw) * width,
        "image_height": (bx - bw / 2) * height,
    }


@page.question("target-after-resizing")
def bottom_edge_after_resizing(
    box: Box = Box(100, 80, 300, 320),
    before: Sequence[int] = (500, 400),
    after: Sequence[int] = (200, 100),
) -> Values:
    steps = centre_steps(box, before)
    _, by, bh, bw = centred = [step.value for step in steps.values()]
    return {
        "top_left": box[:2],
        "bottom_right": box[2:],
        "before": {"width": before[0], "height": before[1]},
        "after": {"width": after[0], "height": after[1]},
        "by": steps["by"],
        "bh": steps["bh"],
        "right": corner_steps(centred, after)["y2"],
        "box_width": (by + bw / 2) * after[1],
        "whole_height": (by + bh) * after[1],
        "image_width": (by + bh / 2) * after[0],
    }

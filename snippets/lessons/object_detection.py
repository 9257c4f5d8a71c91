"""Lesson 8: the four vision tasks, and the vector that describes one object."""

import numpy as np
from skimage.draw import polygon2mask
from skimage.measure import label as number_regions

from snippets.core import target_vector, to_centre, to_corners
from snippets.drawing.street import outlines
from snippets.figures.object_detection import four_tasks, target_picture
from snippets.record import Page, Step, Table, n, percent, total

page = Page()

BEFORE_CLASSES = ("pc", "bx", "by", "bh", "bw")


def length_step(classes: int) -> Step:
    step = Step(len(BEFORE_CLASSES) + n(classes, "K"))
    assert step.value == len(target_vector((0, 0, 1, 1), 0, classes))
    return step


street = [("person", (8, 28, 24, 76)), ("car", (84, 32, 150, 62)), ("car", (30, 46, 102, 80))]
street_size = (157, 86)
page["tasks"] = four_tasks(street, street_size)

cars = [box for kind, box in street if kind == "car"]
parts = [polygon2mask(street_size, part) for box in cars for part in outlines("car", box)]
page["street"] = {"cars": len(cars), "regions": number_regions(np.any(parts, axis=0)).max()}

driving_classes = 80
page.cite("lecture, slide 24", driving_classes=driving_classes, person_score=percent(0.99))
page["driving_length"] = length_step(driving_classes)

class_names = ("person", "car", "traffic light")
centred = target_vector((0.25, 0.25, 0.75, 0.75), class_names.index("car"), len(class_names))
nothing = np.zeros(len(centred))
page["classes"] = len(class_names)
page["length"] = length_step(len(class_names))
page["present"] = centred[0]
page["absent"] = nothing[0]
page["ignored"] = len(nothing[1:])
page["centred"] = {
    "centre": centred[1:3],
    "size": centred[3:5],
    "one_hot": centred[5:],
    "target": centred,
}

# --8<-- [start:encode]
import numpy as np

width, height = 400, 200
x1, y1, x2, y2 = 160, 80, 360, 140
names = ["person", "car", "traffic light"]

bx = (x1 + x2) / 2 / width
by = (y1 + y2) / 2 / height
bh = (y2 - y1) / height
bw = (x2 - x1) / width
one_hot = [name == "car" for name in names]

target = np.array([1, bx, by, bh, bw, *one_hot])
print("object:", target[0])
print("box:", target[1:5])
print("class:", target[5:])
# --8<-- [end:encode]

corners = (x1, y1, x2, y2)
assert np.allclose(target, target_vector(corners, names.index("car"), len(names), (width, height)))
by_hand = {
    "bx": Step((n(x1) + x2) / (2 * n(width)), name="b_x"),
    "by": Step((n(y1) + y2) / (2 * n(height)), name="b_y"),
    "bh": Step((n(y2) - y1) / height, name="b_h"),
    "bw": Step((n(x2) - x1) / width, name="b_w"),
}
assert np.allclose([step.value for step in by_hand.values()], target[1:5])
page["car"] = by_hand | {
    "image": (width, height),
    "corners": corners,
    "target": target,
    "swapped": (bh * width, bw * height),
    "size": to_centre(corners)[2:],
    "from_corner": (x1 / width, y1 / height),
}
page["vector"] = target_picture(corners, (width, height), target.tolist())
page["formats"] = Table(
    [
        [..., tuple(target[1:5])],
        [..., corners],
        [..., (y1, x1, y2, x2)],
        [..., (x1, y1, *to_centre(corners)[2:])],
    ]
)


# --8<-- [start:loss]
def masked_loss(true: np.ndarray, guess: np.ndarray) -> float:
    errors = (guess - true) ** 2
    return errors[0] + true[0] * errors[1:].sum()


guess = np.array([0.8, 0.55, 0.55, 0.3, 0.4, 0.1, 0.8, 0.1])
empty = np.zeros(8)

print(f"car: {masked_loss(target, guess):.2f}")
print(f"empty: {masked_loss(empty, guess):.2f}")
# --8<-- [end:loss]


def loss_steps(true: np.ndarray) -> dict[str, Step]:
    errors = [(n(said) - right) ** 2 for said, right in zip(guess, true, strict=True)]
    found = Step(errors[0], name=r"L_\text{object}")
    box = Step(total(errors[1:5]), name=r"L_\text{box}")
    kind = Step(total(errors[5:]), name=r"L_\text{class}")
    loss = Step(found + n(true[0], "p_c") * (box + kind), name="L")
    assert np.isclose(loss.value, masked_loss(true, guess))
    return {"object": found, "box": box, "class": kind, "total": loss}


page["guess"] = guess
page["with_car"] = loss_steps(target)
page["without"] = {name: loss_steps(empty)[name] for name in ("object", "total")}
page["unmasked"] = ((guess - empty) ** 2).sum()

classes = 20
page["target-length"] = {
    "classes": classes,
    "right": length_step(classes),
    "no_objectness": len(BEFORE_CLASSES[1:]) + classes,
    "class_index": len(BEFORE_CLASSES) + 1,
    "multiplied": len(BEFORE_CLASSES) * classes,
}

side, (x1, y1, x2, y2) = 100, (10, 20, 30, 80)
right = target_vector((x1, y1, x2, y2), names.index("person"), len(names), side)
page["write-the-target"] = {
    "image": (side, side),
    "corners": (x1, y1, x2, y2),
    "bx": Step((n(x1) + x2) / (2 * n(side)), name="b_x"),
    "by": Step((n(y1) + y2) / (2 * n(side)), name="b_y"),
    "bh": Step((n(y2) - y1) / side, name="b_h"),
    "bw": Step((n(x2) - x1) / side, name="b_w"),
    "right": right,
    "width_first": [*right[:3], right[4], right[3], *right[5:]],
    "corner": [right[0], x1 / side, y1 / side, *right[3:]],
    "two_corners": [right[0], *(np.array([x1, y1, x2, y2]) / side), *right[5:]],
}

width, height = 500, 300
bx, by, bh, bw = 0.6, 0.5, 0.4, 0.2
left_edge = Step((n(bx) - n(bw) / 2) * width)
assert np.isclose(left_edge.value, to_corners((bx, by, bw, bh)).x1 * width)
page["target-left-edge"] = {
    "image": (width, height),
    "box": (bx, by, bh, bw),
    "right": left_edge,
    "centre": bx * width,
    "whole_width": (bx - bw) * width,
    "image_height": (bx - bw / 2) * height,
}

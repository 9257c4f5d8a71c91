"""What students see."""


# --8<-- [start:iou]
def area(box: tuple) -> float:
    x1, y1, x2, y2 = box
    return (x2 - x1) * (y2 - y1)


def iou(a: tuple, b: tuple) -> float:
    width = min(a[2], b[2]) - max(a[0], b[0])
    height = min(a[3], b[3]) - max(a[1], b[1])
    shared = max(width, 0) * max(height, 0)
    return shared / (area(a) + area(b) - shared)


truth = (0, 0, 4, 4)
guess = (2, 2, 6, 6)
print(f"IoU: {iou(truth, guess):.3f}")
# --8<-- [end:iou]

# --8<-- [start:ap]
import numpy as np

hits = np.array([True, False, False, True, True])
objects = 4

found = np.cumsum(hits)
precision = found / np.arange(1, len(hits) + 1)
recall = found / objects

smooth = np.maximum.accumulate(precision[::-1])[::-1]
widths = np.diff(recall, prepend=0)
ap = np.sum(widths * smooth)

print("smoothed:", smooth)
print(f"AP: {ap:.2f}")
# --8<-- [end:ap]

"""What students see."""

# --8<-- [start:run]
import numpy as np
from snippets.models.detr import class_names, detect
from snippets.models.photos import photo

names = class_names()
coffee = photo("coffee")
side = 480
found = detect(coffee, side)

print("probabilities:", found.probabilities.shape)
print("boxes:", found.boxes.shape)
winners = found.probabilities.argmax(axis=1)
empty = np.sum(winners == names.index("no object"))
print("queries that say no object:", empty)
# --8<-- [end:run]

# --8<-- [start:ranking]
ranking = np.argsort(-found.scores)

print("query class        score  none")
for query in ranking[:5]:
    name = names[found.labels[query]]
    score = found.scores[query]
    none = found.probabilities[query, -1]
    print(f"{query:5} {name:12} {score:5.2f} {none:5.2f}")
# --8<-- [end:ranking]

# --8<-- [start:threshold]
import matplotlib.pyplot as plt
from matplotlib.patches import Rectangle
from snippets.models.detr import Detections


def above(result: Detections, threshold: float) -> list[int]:
    order = np.argsort(-result.scores).tolist()
    return [q for q in order if result.scores[q] >= threshold]


def draw(
    rgb: np.ndarray,
    result: Detections,
    queries: list[int],
    named: bool = True,
) -> None:
    plt.imshow(rgb)
    plt.axis("off")
    for query in queries:
        x1, y1, x2, y2 = result.boxes[query]
        box = Rectangle((x1, y1), x2 - x1, y2 - y1)
        box.set(fill=False, color="cyan", lw=1.5, clip_on=False)
        plt.gca().add_artist(box)
        if named:
            name = names[result.labels[query]]
            tag = plt.text(x1, y1, name, size=11, va="top")
            tag.set_bbox({"color": "cyan", "pad": 1})


strict = 0.9
plt.figure(figsize=(4.5, 3.1), layout="constrained")
draw(coffee, found, above(found, strict))
plt.show()
# --8<-- [end:threshold]

# --8<-- [start:attention]
queries = ranking[:3]
print(found.attention.shape)

plt.figure(figsize=(4.5, 5.2), layout="constrained")
for row, query in enumerate(queries):
    plt.subplot(len(queries), 2, 2 * row + 1)
    draw(coffee, found, [query])
    plt.subplot(len(queries), 2, 2 * row + 2)
    plt.imshow(found.attention[query], interpolation="nearest")
    plt.title(f"query {query}", size=11)
    plt.axis("off")
plt.show()
# --8<-- [end:attention]

# --8<-- [start:mistakes]
astronaut = photo("astronaut")
harder = detect(astronaut, side)

lenient = 0.5
for query in above(harder, lenient):
    name = names[harder.labels[query]]
    print(f"{harder.scores[query]:.2f} {name}")

plt.figure(figsize=(4.5, 4.5), layout="constrained")
draw(astronaut, harder, above(harder, lenient))
plt.show()
# --8<-- [end:mistakes]

# --8<-- [start:sweep]
from snippets.core import nms

iou_threshold = 0.5


def after_nms(result: Detections, threshold: float) -> list[int]:
    return nms(
        result.boxes,
        result.scores,
        result.labels,
        score_threshold=threshold,
        iou_threshold=iou_threshold,
    )


thresholds = [0.9, 0.7, 0.5, 0.3, 0.1]

print("threshold  boxes  after NMS")
for threshold in thresholds:
    before = len(above(harder, threshold))
    after = len(after_nms(harder, threshold))
    print(f"{threshold:9} {before:6} {after:10}")
# --8<-- [end:sweep]

# --8<-- [start:removed]
low = thresholds[-1]
every = above(harder, low)
kept = after_nms(harder, low)
removed = [query for query in every if query not in kept]
for query in removed:
    name = names[harder.labels[query]]
    print(f"removed: {harder.scores[query]:.2f} {name}")

plt.figure(figsize=(4.5, 2.6), layout="constrained")
plt.subplot(1, 2, 1).set_title("before NMS", size=11)
draw(astronaut, harder, every, named=False)
plt.subplot(1, 2, 2).set_title("after NMS", size=11)
draw(astronaut, harder, kept, named=False)
plt.show()
# --8<-- [end:removed]

# --8<-- [start:standard]
standard, doubtful = 800, 0.3
larger = detect(astronaut, standard)

survivors = after_nms(larger, doubtful)
for query in above(larger, doubtful):
    name = names[larger.labels[query]]
    fate = "kept" if query in survivors else "removed"
    print(f"{larger.scores[query]:.2f} {name:10} {fate}")
# --8<-- [end:standard]

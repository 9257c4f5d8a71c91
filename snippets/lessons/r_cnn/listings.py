"""What students see."""


# --8<-- [start:windows]
def windows(size: int, side: int, stride: int) -> list:
    starts = range(0, size - side + 1, stride)
    corners = [(x, y) for y in starts for x in starts]
    return [(x, y, x + side, y + side) for x, y in corners]


size, side, stride = 416, 64, 8
print(len(windows(size, side, stride)), "windows")
# --8<-- [end:windows]

# --8<-- [start:search]
import numpy as np
from snippets.core import nms
from snippets.models import photos, resnet

image = photos.resize(photos.photo("astronaut"), 256)
boxes = windows(size=256, side=96, stride=20)
crops = np.stack([image[y1:y2, x1:x2] for x1, y1, x2, y2 in boxes])

logits = np.asarray(resnet.resnet18()(resnet.preprocess(crops)))
odds = np.exp(logits.astype("float64"))
best = odds.max(axis=1) / odds.sum(axis=1)
labels = np.array(resnet.class_names())[odds.argmax(axis=1)]

wanted = np.isin(labels, ["space shuttle", "football helmet"])
scores = np.where(wanted, best, 0)
sure = 0.9
kept = nms(
    boxes,
    scores,
    labels,
    score_threshold=sure,
    iou_threshold=0.2,
)

print(len(boxes), "windows")
print((scores >= sure).sum(), "score highly")
for index in kept:
    print(labels[index], boxes[index])
# --8<-- [end:search]

# --8<-- [start:pooling]
import numpy as np

feature_map = np.array(
    [
        [1, 0, 2, 4, 1, 0],
        [3, 5, 1, 0, 2, 6],
        [0, 2, 7, 1, 3, 1],
        [2, 4, 0, 5, 2, 0],
        [1, 3, 1, 9, 4, 2],
        [0, 6, 2, 3, 8, 1],
    ]
)
map_stride, bins = 16, 2


def roi_pool(box: tuple) -> np.ndarray:
    x1, y1, x2, y2 = np.array(box) // map_stride
    region = feature_map[y1:y2, x1:x2]
    rows, columns = np.array(region.shape) // bins
    parts = region.reshape(bins, rows, bins, columns)
    return parts.max(axis=(1, 3))


square, strip = (16, 32, 80, 96), (0, 0, 96, 32)
print(roi_pool(square))
print(roi_pool(strip))
# --8<-- [end:pooling]

# --8<-- [start:rpn]
from keras import Input, Model
from keras.layers import Conv2D

anchors = 9
features = Input(shape=(26, 26, 512))
x = Conv2D(512, 3, padding="same", activation="relu")(features)
objectness = Conv2D(anchors, 1, activation="sigmoid")(x)
offsets = Conv2D(4 * anchors, 1)(x)
rpn = Model(features, [objectness, offsets])

for output in rpn.outputs:
    print(output.shape)
# --8<-- [end:rpn]

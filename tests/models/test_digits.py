"""The committed detector, on digits that were made in other ways than its training data."""

import numpy as np
import pytest
from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont
from scipy.spatial import KDTree
from skimage.morphology import skeletonize

from snippets import core
from snippets.live.digits import PEN, candidates, survivors
from snippets.models.digits import ANCHORS, GRID, SIZE, STRIDE, train
from snippets.models.digits.ink import HELD_OUT, SCANS, TRAINING, scanned, trimmed
from snippets.models.digits.network import digit_detector

FONTS = ("DejaVuSans", "DejaVuSans-Oblique", "cmss10")
CENTRES = np.argwhere(np.ones((SIZE, SIZE))) + 0.5


@pytest.fixture(scope="module")
def detector():
    return digit_detector()


def share_read(detector, patches):
    """Pasted anywhere, how many get a best box that is on them and names them."""
    rng, canvases, truths = np.random.default_rng(0), np.zeros((len(patches), SIZE, SIZE, 1)), []
    for canvas, (label, ink) in zip(canvases, patches, strict=True):
        (h, w), (y, x) = ink.shape, rng.integers(SIZE + 1 - np.array(ink.shape))
        canvas[y : y + h, x : x + w, 0] = ink
        truths.append((label, (x, y, x + w, y + h)))
    found = [survivors(candidates(raw))[:1] for raw in np.array(detector(canvases))]
    pairs = zip(found, truths, strict=True)
    return np.mean(
        [any(k.label == c and core.iou(k.box, b) >= 0.5 for k in f) for f, (c, b) in pairs]
    )


def centre_line(digit, font):
    sheet = Image.new("L", (120, 160))
    face = ImageFont.truetype(f"{get_data_path()}/fonts/ttf/{font}.ttf", 120)
    ImageDraw.Draw(sheet).text((10, 10), str(digit), 255, face)
    points = np.argwhere(skeletonize(np.asarray(sheet) > 127))
    return (points - points.min(axis=0)) / np.ptp(points[:, 0])


# A digit that fills the picture is as large as a cell's receptive field, and is read less well.
@pytest.mark.parametrize(
    ("height", "pen", "floor"), [(12, 1.5, 0.9), (16, PEN, 0.9), (26, 3, 0.9), (38, PEN, 0.8)]
)
def test_it_reads_a_pen_that_traces_typefaces(detector, height, pen, floor):
    patches = []
    for digit, font in ((digit, font) for digit in range(10) for font in FONTS):
        distance, _ = KDTree(centre_line(digit, font) * height + 3).query(CENTRES)
        patches.append((digit, trimmed((pen / 2 + 0.5 - distance).clip(0, 1).reshape(SIZE, SIZE))))
    assert share_read(detector, patches) >= floor


def test_it_reads_held_out_scans(detector):
    assert not set(HELD_OUT) & set(TRAINING)
    patches = [(SCANS.target[i], scanned(i, 12 + i % 9, 12 + i % 9)) for i in HELD_OUT[:200]]
    assert share_read(detector, patches) >= 0.93


def test_it_is_the_network_of_lab_three(detector, results):
    printed = results.entries("digit_yolo")["network.output"]["output"]
    assert printed == f"output: {detector.output.shape}\nparameters: {detector.count_params()}"


def test_training_runs_on_targets_that_core_would_make(monkeypatch):
    patch = train.random_patch(np.random.default_rng(1))
    canvas, target = np.zeros((SIZE, SIZE, 1)), np.zeros((GRID, GRID, len(ANCHORS), 15))
    train.fill(canvas, target, [patch], np.array([[0.3, 0.8]]))
    ys, xs = np.nonzero(canvas[..., 0] > 0.2)
    box = (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)
    row, column, anchor, *place = core.encode_box(box, ANCHORS, grid=GRID, stride=STRIDE)
    assert target[row, column, anchor] == pytest.approx([1, *place, *np.eye(10)[patch.label]])

    monkeypatch.setattr(train, "PATCHES", 50)
    images, targets = next(train.batches(np.random.default_rng(0)))
    untrained, trained = (
        float(np.mean(train.yolo_loss(targets, model(images))))
        for model in (train.untrained(), digit_detector())
    )
    assert trained < untrained / 10

import numpy as np
import pytest

from snippets import core
from snippets.core import Decision

A, B, C = (0, 0, 10, 10), (3, 0, 13, 10), (6, 0, 16, 10)


def nms(boxes, scores, labels=None, score=0.0, iou=0.5):
    labels = [0] * len(boxes) if labels is None else labels
    return core.nms(boxes, scores, labels, score_threshold=score, iou_threshold=iou)


def test_slide_44_step_by_step():
    cars = [(0, 1, 10, 11), (0, 0, 10, 10), (2, 0, 12, 10)]
    boxes = [*cars, (20, 0, 22, 2), (30, 0, 32, 2), (40, 0, 42, 6)]
    scores = [0.7, 0.9, 0.8, 0.8, 0.9, 0.2]
    labels = ["car", "car", "car", "sign", "sign", "pedestrian"]
    assert core.nms_trace(boxes, scores, labels, score_threshold=0.7, iou_threshold=0.5) == [
        Decision("discard", 5),
        Decision("keep", 1),
        Decision("suppress", 2, kept=1, iou=80 / 120),
        Decision("suppress", 0, kept=1, iou=90 / 110),
        Decision("keep", 4),
        Decision("spare", 3, kept=4, iou=0),
        Decision("keep", 3),
    ]
    assert nms(boxes, scores, labels, score=0.7) == [1, 4, 3]


def test_classes_do_not_suppress_each_other():
    boxes, scores = [A, (1, 0, 11, 10), (0, 1, 10, 11)], [0.9, 0.8, 0.7]
    assert core.iou(A, boxes[1]) == pytest.approx(0.818, abs=5e-4)
    assert nms(boxes, scores, ["person", "bicycle", "person"]) == [0, 1]
    assert nms(boxes, scores) == [0]


def test_the_trace_goes_by_class_and_the_result_by_score():
    arguments = [A, A, (20, 0, 30, 10)], [0.5, 0.9, 0.9], ["z", "a", "z"]
    steps = core.nms_trace(*arguments, score_threshold=0, iou_threshold=0.5)
    assert [step.index for step in steps if step.action == "keep"] == [2, 0, 1]
    assert nms(*arguments) == [1, 2, 0]


def test_tied_scores_keep_input_order_and_a_removed_box_removes_nothing():
    assert (core.iou(A, B), core.iou(A, C)) == pytest.approx((0.538, 0.25), abs=5e-4)
    assert nms([A, B, C], [0.9, 0.9, 0.7]) == [0, 2]
    assert nms([B, A, C], [0.9, 0.9, 0.7]) == [0]


@pytest.mark.parametrize("score_type", [float, np.float32])
@pytest.mark.parametrize("threshold_type", [float, np.float32])
def test_a_score_on_the_threshold_stays(score_type, threshold_type):
    for value in np.arange(1, 101) / 100:
        scores = [score_type(value), score_type(value - 1e-5)]
        assert nms([A, C], scores, score=threshold_type(value)) == [0]


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_an_iou_on_the_threshold_suppresses(dtype):
    for shift in range(20):
        boxes = ((np.array([(0, 0, 4, 4), (0, 0, 4, 2)]) + shift) / 10).astype(dtype)
        assert nms(boxes, [0.9, 0.8]) == [0]
        assert nms(boxes, [0.9, 0.8], iou=0.50001) == [0, 1]


def test_a_threshold_of_zero_suppresses_only_boxes_that_overlap():
    best, touching, apart, grazing = (
        (0, 0, 4, 4),
        (4, 0, 8, 4),
        (20, 20, 24, 24),
        (-3, -3, 0.1, 0.1),
    )
    assert nms([best, touching, apart, grazing], [0.9, 0.8, 0.7, 0.6], score=0, iou=0) == [0, 1, 2]


def test_a_tiny_threshold_spares_separate_boxes():
    assert nms([A, (20, 0, 30, 10)], [0.9, 0.8], iou=1e-9) == [0, 1]


def test_nothing_to_keep():
    assert nms([], []) == []
    assert nms(np.empty((0, 4)), np.empty(0), np.empty(0)) == []
    assert nms([A], [0.1], score=0.5) == []


def test_boxes_without_area_all_stay():
    assert nms([(1, 1, 1, 1)] * 2, [0.8, 0.9]) == [1, 0]


def test_unsigned_arrays():
    kept = nms(np.uint8([A, B, C]) * 15, np.uint8([0, 0, 1]), np.uint8([3, 3, 3]))
    assert kept == [2, 0]
    assert {type(index) for index in kept} == {int}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"scores": [0.9, 0.8]}, "lengths"),
        ({"labels": []}, "lengths"),
        ({"scores": [np.nan]}, "finite"),
        ({"boxes": [(4, 4, 0, 0)]}, "x1 <= x2"),
        ({"score": 70}, "score_threshold"),
        ({"iou": -0.1}, "iou_threshold"),
        ({"iou": np.nan}, "iou_threshold"),
    ],
)
def test_impossible_input(change, message):
    with pytest.raises(ValueError, match=message):
        nms(**{"boxes": [A], "scores": [0.9]} | change)

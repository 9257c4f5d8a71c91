import numpy as np
import pytest

from snippets import core
from snippets.lessons.detection_pipeline.listings import Found, nms


@pytest.mark.parametrize("overlap", [0, 0.25, 0.5, 1])
def test_the_listing_keeps_what_the_core_keeps(overlap):
    # Small whole coordinates and coarse scores, so that ties are common.
    rng = np.random.default_rng(0)
    for _ in range(100):
        starts = rng.integers(8, size=(8, 2))
        boxes = np.hstack([starts, starts + rng.integers(2, 7, size=(8, 2))])
        labels, scores = rng.integers(2, size=8), rng.integers(10, size=8) / 10
        found = list(map(Found, range(8), labels, scores, boxes))
        kept = core.nms(boxes, scores, labels, score_threshold=0.4, iou_threshold=overlap)
        assert sorted(nms(found, 0.4, overlap)) == sorted(kept)


def test_the_worked_example(shown):
    overlaps = [shown(f"iou.{pair}") for pair in ("AB", "AC", "AD", "CD")]
    assert overlaps == [0.56, 0.19, 0.12, 0.69]
    assert shown("kept") == "A, C, E"


def test_the_listing_uses_the_worked_examples_thresholds(shown, results):
    call = f"confidence={shown('confidence')}, overlap={shown('overlap')}"
    assert call in results.entries("detection_pipeline")["nms"]["listing"]
    assert shown("nms.output") == "['A', 'C', 'E']"


def test_each_threshold_fails_in_the_way_that_the_table_says(shown):
    kept = [row[2].strip("`") for row in shown("sweep")]
    assert kept == ["A, C, E", "A, C, E, F", "A, E", "A, E", "A, B, C, D, E"]
    assert (shown("lenient.threshold"), shown("lenient.right")) == (0.5, 3)
    assert (shown("strict.threshold"), shown("strict.right")) == (0.85, 2)


def test_one_tensorflow_call_ignores_classes(shown):
    assert (shown("rider.per_class"), shown("rider.one_call")) == ("P, Q", "P")


def test_the_order_of_tied_scores_changes_what_is_kept(shown):
    assert shown("row.left_first") == "P, R"
    assert (shown("row.tied_left_first"), shown("row.tied_middle_first")) == ("P, R", "Q")


def test_the_questions_keys(shown):
    assert shown("nms-chain.right") == "P, R"
    assert shown("nms-two-classes.right") == 2


def test_a_small_box_inside_a_large_one_stays(shown):
    assert shown("nested.iou") == 0.2
    assert (shown("nms-from-areas.PQ"), shown("nms-from-areas.PR")) == (0.6, 0.25)
    assert (shown("nms-from-areas.right"), shown("nms-from-areas.own_area")) == ("P, R", "P")


def test_soft_nms_keeps_the_neighbour_and_drops_the_duplicate(shown):
    assert [shown(f"crowd.iou.{name}") for name in "BD"] == [0.35, 0.33]
    assert [shown(f"crowd.soft.{name}") for name in "BD"] == [0.59, 0.37]
    assert (shown("crowd.hard"), shown("crowd.kept")) == ("A, C, E, F", "A, B, C, E, F")
    assert shown("soft-nms-score.right") == 0.32

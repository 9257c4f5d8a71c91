import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("pair.first", 16),
        ("pair.second", 16),
        ("pair.shared", 4),
        ("pair.union", 28),
        ("pair.iou", 0.143),
        ("pair.share", 25),
        ("mean.map", 0.70),
        ("iou-side-by-side.right", 0.333),
        ("iou-side-by-side.counted_twice", 0.25),
        ("iou-side-by-side.one_box", 0.5),
        ("iou-side-by-side.inclusive", 0.4),
        ("map-four-classes.right", 0.7),
        ("map-four-classes.summed", 2.8),
        ("map-four-classes.best", 0.9),
        ("map-four-classes.background", 0.56),
    ],
)
def test_the_lectures_values(shown, key, value):
    assert shown(key) == value


def test_separate_boxes_seem_to_overlap_unless_each_side_is_clamped(shown):
    assert shown("apart.iou") == 0
    assert shown("apart.diagonal_unclamped") == 1


def test_counting_end_pixels_raises_the_iou(shown):
    assert shown("inclusive.iou") == 0.220


def test_the_street_has_a_duplicate_a_loose_box_and_a_miss(shown):
    assert [row[2:] for row in shown("marks")] == [
        ["0.67", "TP"],
        ["0.82", "FP"],
        ["0.23", "FP"],
        ["0.76", "TP"],
        ["0.67", "TP"],
    ]
    assert (shown("precision"), shown("recall")) == (0.6, 0.75)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("unsmoothed", 0.525),
        ("all_point", 0.55),
        ("eleven", 0.5455),
        ("hundred_and_one", 0.5545),
        ("sklearn", 0.70),
        ("strict.ap", 0.25),
        ("filtered.ap", 0.375),
    ],
)
def test_each_definition_of_ap_gives_its_own_value(shown, key, value):
    assert shown(key) == value


def test_the_worked_row_is_the_tables_second(shown):
    assert (shown("so_far.precision"), shown("so_far.recall")) == (0.5, 0.25)
    assert shown("sweep")[1][2:] == ["0.50", "0.25"]


def test_the_guides_own_questions(shown):
    assert shown("iou-nested.right") == 0.25
    assert shown("precision-with-duplicates.right") == 0.6
    assert shown("ap-from-ranking.right") == 0.5
    assert shown("recall-from-boxes.marks") == "TP, FP, TP"
    assert shown("recall-from-boxes.right") == 0.4

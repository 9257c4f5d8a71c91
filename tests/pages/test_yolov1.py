import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("face.outputs", 129),
        ("slide.trained", [14, 14, 3]),
        ("slide.one", [1, 1, 4]),
        ("slide.larger", [16, 16, 3]),
        ("slide.four", [2, 2, 4]),
        ("slide.stride", 2),
        ("cells.plain", [3, 3, 8]),
        ("cells.anchored", [3, 3, 2, 8]),
        ("first.cell_side", 64),
        ("first.cells", 49),
        ("first.per_cell", 2),
        ("first.boxes", 98),
        ("first.shape", [7, 7, 30]),
        ("first.values", 1_470),
        ("yolov1-centre-in-cell.right", 0.6),
    ],
)
def test_the_background_values(shown, key, value):
    assert shown(key) == value


def test_an_empty_image_is_scored_on_objectness_alone(shown):
    assert (shown("single.car"), shown("single.empty")) == (0.09, 0.81)


def test_one_pass_gives_a_crops_own_scores(shown):
    assert shown("windows.output").endswith("same: True")


def test_two_objects_that_match_one_anchor_collide(shown):
    assert shown("grid.output").splitlines() == [
        "(2, 1, 0) free",
        "(2, 1, 1) free",
        "(2, 1, 1) taken",
        "objects stored: 2",
    ]


def test_a_linear_layer_does_not_give_probabilities(shown):
    assert shown("head.output").endswith("some are negative: True")


def test_a_box_is_encoded_against_its_cell_and_the_image(shown):
    assert (shown("box.row"), shown("box.column")) == (4, 3)
    assert [shown(f"box.{name}") for name in "xywh"] == [0.25, 0.75, 0.5, 0.25]


def test_the_layouts_differ_in_size(shown):
    assert [row[-1] for row in shown("layouts")] == ["1,225", "1,470", "2,450"]

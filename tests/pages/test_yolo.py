import pytest


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("small.shape", [5, 5, 8]),
        ("small.values", 200),
        ("big.per_box", 85),
        ("big.shape", [13, 13, 255]),
        ("big.values", 43_095),
        ("big.boxes", 507),
        ("anchors.apart", [19, 19, 2, 8]),
        ("anchors.joined", [19, 19, 16]),
        ("anchors.values", 5_776),
        ("score.car", 0.72),
        ("score.pedestrian", 0.09),
        ("nms.filtered", 5),
        ("nms.kept", 3),
        ("v1.values", 1_470),
        ("yolo-output-values.right", 2_450),
        ("yolo-output-values.shared_classes", 1_470),
        ("yolo-output-values.one_box", 1_225),
        ("yolo-output-values.no_objectness", 2_352),
        ("yolo-output-values.boxes", 98),
        ("yolo-nms-dogs.right", "A, C"),
        ("yolo-nms-dogs.one_pick", "A"),
        ("yolo-nms-dogs.last_only", "A, C, D"),
        ("yolo-nms-dogs.backwards", "A, B, D"),
        ("yolo-nms-dogs.by_score", "A, B, C"),
        ("yolo-top-confidence.right", "car 0.4"),
        ("yolo-top-confidence.class_only", "car 0.5"),
        ("yolo-top-confidence.objectness_only", "car 0.8"),
        ("yolo-top-confidence.added", "car 1.3"),
        ("yolo-top-confidence.raw_match", "bus 0.4"),
    ],
)
def test_the_lectures_values(shown, key, value):
    assert shown(key) == value


def test_the_walkthrough_makes_slide_44s_decisions_in_its_order(results):
    decisions = [row.replace("-", " ") for row in results.entries("yolo")["nms.trace"]["rows"]]
    assert decisions == [
        "discard F",
        "keep B",
        "suppress C",
        "suppress A",
        "keep E",
        "spare D",
        "keep D",
    ]


def test_question_14s_boxes_overlap_as_the_lecture_says(shown):
    assert dict(shown("yolo-nms-dogs.overlaps")) == {
        "A, B": "0.7",
        "A, C": "0.1",
        "A, D": "0.6",
        "B, C": "0.05",
        "C, D": "0",
    }


def test_a_centre_on_a_border_gets_a_cell_that_exists(shown):
    assert (shown("border.beyond"), shown("border.error")) == (13, "IndexError")
    assert shown("border.column") == 12
    assert (shown("line.x"), shown("line.column")) == (64, 2)


def test_an_anchor_is_matched_by_shape(shown):
    assert (shown("object.anchor"), shown("object.iou")) == ([116, 90], 0.766)


def test_decoding(shown):
    assert [shown(f"decoded.{name}") for name in "xywh"] == [208, 151.4, 116, 148.4]


def test_an_object_is_encoded_against_its_cell_and_anchor(shown):
    target = [shown(f"object.{key}") for key in ("offset_x", "offset_y", "t_w", "t_h")]
    assert target == [0.75, 0.375, -0.148, -0.118]
    assert shown("yolo-cell-and-anchor.right") == [3, 6, 50, 100]

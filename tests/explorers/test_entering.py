"""Homework as students type it, and addresses as they arrive."""

import re

import pytest

from snippets import explorers
from tests.explorers.solving import case, solved

CAR = [(1, 8, 124, 128, 184)]
PAIR = explorers.iou((0, 0, 4, 4), (2, 2, 6, 6))
MAPS = explorers.grad_cam([[[1], [2]], [[0], [1]]], [[[0.4], [0.2]], [[0.2], [0]]])


def one(problem, typed=(), pastes=()):
    return solved([case(problem, typed, pastes)])[0]


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        (explorers.iou((12, 30, 80, 95), (40, 50, 120, 110)), "IoU = 1,800 / 7,420 ≈ 0.243"),
        (explorers.iou((5, 5, 9, 9), (7, 7, 10, 10)), "IoU = 4 / 21 ≈ 0.190"),
        (explorers.iou((1, 1, 1, 5), (1, 1, 1, 5)), "Neither box has any area"),
        (
            explorers.yolo_target([224], [5], classes=3, objects=CAR),
            "Row 3, column 1. [1, 0.304, 0.6875, 0.268, 0.536, 1, 0, 0]",
        ),
        (explorers.yolo_target([448], [7], classes=20, boxes=2), "7×7×50: 2,450 values for 98"),
        (
            explorers.yolo_target(
                [100], [50], classes=1, objects=[(1, 0.58, 1)], form="centre", in_fractions=True
            ),
            "Row 49, column 29.",
        ),
        (
            explorers.nms(
                {(0, 1): 0.7, (0, 2): 0.1, (0, 3): 0.6, (1, 2): 0.05},
                [0.95, 0.9, 0.85, 0.6],
                ["dog"] * 4,
                score_threshold=0,
                iou_threshold=0.5,
            ),
            "Left at the end: A, C.",
        ),
        (explorers.mean_ap([0.9, 0.7, 0.5, 0.7]), "mAP = 0.7"),
        (explorers.sliding_windows((100, 60), (20, 10), (40, 20)), "all sizes: 53"),
        (explorers.model([10**6], [explorers.dense(10**6)] * 2), "2,000,002,000,000"),
    ],
)
def test_known_answers(problem, answer):
    assert answer in one(problem)["answer"].replace("\xa0", " ")


def test_a_share_beside_other_layers_is_never_the_whole():
    layers = [explorers.conv(1, 1), explorers.FLATTEN, explorers.dense(4096)]
    assert "which is 99.99999995% of" in one(explorers.model((1024, 1024, 1), layers))["text"]


def test_numbers_are_read_as_the_questions_read_them():
    typed = {"−0.4": -0.4, "1/4": 0.25, "๑๒.๕": 12.5, " .5 ": 0.5, "25%": 0.25}
    found = solved(case(MAPS, [("gradient1", 0, 0, text)]) for text in typed)
    assert [each["numbers"]["gradient1"][0][0] for each in found] == list(typed.values())
    assert [each["texts"]["gradient1"][0][0] for each in found] == list(typed)


FAULTS = [
    (PAIR, ("boxes", 1, 2, "1"), "can't be less than x₁, which is 2"),
    (PAIR, ("boxes", 0, 0, "0,5"), "use a point"),
    (PAIR, ("boxes", 0, 0, "59,119"), "type one number"),
    (explorers.model([8], [explorers.dense(4)]), ("input", 0, 0, "1,280"), "two ways"),
    (PAIR, ("boxes", 0, 0, ""), "can't be empty"),
    (PAIR, ("boxes", 0, 3, "1e9"), "from −100,000 to 100,000"),
    (PAIR, ("boxes", 0, 0, "1/0"), "type a number"),
    (explorers.iou((1, 1, 2, 2), (1, 1, 2, 2), form="centre"), ("boxes", 0, 2, "-2"), "from 0 to"),
    (
        explorers.model((8, 8, 1), [explorers.conv(4, 3)]),
        ("branch1", 0, 2, "9"),
        "9×9 is too large",
    ),
    (explorers.model([8], [explorers.dense(4)]), ("branch1", 0, 1, "2.5"), "whole number"),
    (explorers.ap(([1, 1, 0], 3)), ("objects1", 0, 0, "1"), "at least 2 objects"),
    (explorers.ap(([1], 3)), ("marks1", 0, 0, "TP FO"), "only TP, FP"),
    (explorers.mean_ap([0.5]), ("aps", 0, 0, "80, 60"), "from 0 to 1"),
    (explorers.sliding_windows((9, 30), (4, 1)), ("windows", 0, 0, "10"), "is too large"),
    (explorers.sliding_windows((9, 30), (4, 1)), ("cell", 0, 1, "6"), "from 0 to 5"),
    (
        explorers.yolo_target([224], [5], classes=3, objects=CAR),
        ("objects", 0, 3, "500"),
        "outside",
    ),
    (
        explorers.yolo_target([224], [5], classes=3, objects=CAR),
        ("objects", 0, 3, "8"),
        "some width",
    ),
    (
        explorers.yolo_target([224], [5], classes=3, objects=CAR),
        ("objects", 0, 0, "4"),
        "from 1 to 3",
    ),
]


def test_a_fault_is_at_its_cell_gives_no_answer_and_travels_with_the_address():
    found = solved(case(problem, [cell]) for problem, cell, _ in FAULTS)
    for (_, cell, why), each in zip(FAULTS, found, strict=True):
        [fault] = each["errors"]
        assert (fault["name"], fault["row"], fault["column"]) == cell[:3] and why in fault["why"]
    assert not any("answer" in each for each in found + solved(x["address"] for x in found))


def test_names_stay_text_in_a_link_and_in_the_other_language():
    names = ["apple", "มะม่วง", "<b>a,b;c&d=e#", "101", "น้ำ (1)"]
    boxes = explorers.nms([(0, 0, 1, 1)] * 6, [1] * 6, "aaaaaa", score_threshold=0, iou_threshold=1)
    first = one(boxes, typed=[("boxes", row, 0, name) for row, name in enumerate(names)])
    assert re.fullmatch(r"#[\w.,;=&%~+*-]+", first["address"], re.ASCII)
    [again] = solved([case(first["address"], [("boxes", 5, 0, "มะม่วง ")])], "th")
    assert [row[0] for row in again["texts"]["boxes"][:5]] == names
    assert again["answer"].endswith("A, B, C, D, E")


def test_a_released_link_opens_and_its_classes_match_as_they_read():
    link = "?nms.boxes=301,0.9,0,0,4,4;101,0.8,0,0,4,4;302,0.7,0,0,4,4;1,0.6,0,0,4,4#nms"
    found = one(link, typed=[("boxes", 3, 0, "#1")])
    assert [row[0] for row in found["texts"]["boxes"]] == ["#1", "car", "#2", "#1"]
    assert found["answer"] == "Left at the end: A, B, C."


def test_a_removed_box_takes_its_own_ious_and_leaves_the_others_their_names():
    pairs = {(0, 1): 0.7, (2, 3): 0.6, (1, 2): 0.1}
    problem = explorers.nms(
        pairs, [0.9, 0.8, 0.7, 0.6], "aaaa", score_threshold=0, iou_threshold=0.5
    )
    found = solved(case(problem, presses=[("boxes", row)]) for row in range(4))
    kept = ["B, C.", "A, C.", "A, D.", "A, C."]
    for each in (found, solved(x["address"] for x in found)):
        assert [x["answer"].partition(": ")[2] for x in each] == kept


def test_a_box_keeps_its_form_when_the_first_is_removed():
    link = "#iou&iou.form=0&iou.other=3&iou.boxes=0,0,1,1;2,2,4,4;4,4,4,4"
    [found] = solved([case(link, presses=[("boxes", 0)])])
    assert found["boxes"] == [[2, 2, 6, 6], [4, 4, 8, 8]]


def test_a_removed_branch_leaves_the_others_their_inputs_and_outputs():
    dense = explorers.dense
    two = explorers.model([8], [dense(2)], [dense(3)], own_inputs={2: [100]})
    three = explorers.model(
        [8], [dense(2)], [dense(3)], [dense(4)], own_inputs={2: [100]}, outputs=[(2, [dense(1)])]
    )
    presses = [(two, 1), (three, 1), (three, 2), (three, 3)]
    alone, moved, orphaned, kept = solved(
        case(problem, presses=[f"Remove Branch {k}"]) for problem, k in presses
    )
    assert [x["total"] for x in (alone, moved, kept)] == [303, 303 + 36 + 4, 18 + 303 + 4]
    assert [error["name"] for error in orphaned["errors"]] == ["from1"]
    assert "answer" not in one(orphaned["address"])


def test_anchors_are_shared_out_among_grids():
    anchors = [(10, 13), (16, 30), (33, 23), (30, 61), (62, 45), (59, 119)]
    anchors += [(116, 90), (156, 198), (373, 326)]

    def yolo(anchors, *objects):
        return explorers.yolo_target(
            [416], [13], [26], [52], classes=80, anchors=anchors, objects=objects, form="centre"
        )

    sizes, small, unclear = solved(
        [yolo(anchors), yolo(anchors, (1, 100, 60, 15, 30)), yolo(anchors[:3])]
    )
    assert "13×13×255, 26×26×255, 52×52×255" in sizes["answer"] and sizes["boxes"] == 10_647
    assert "Grid 52×52: Row 7, column 12, anchor 2" in small["answer"]
    assert [error["name"] for error in unclear["errors"]] == ["sharing"]


def test_a_recall_that_equals_a_level_reaches_it():
    assert one(explorers.ap(([1] * 7, 10), form="101-point"))["value"] == pytest.approx(71 / 101)


def test_odd_addresses_are_refused():
    queries = [
        "boxes=0,0,4,four",
        "boxes=0,0,4,4,4;1,1,2,2",
        "form=9",
        "form=0.5",
        "boxes=NaN",
        "boxes=1e999",
        "boxes=" + "0,0,1,1;" * 7,
        "boxes=" + "1" * 30_000,
    ]
    others = [
        "?model.branches=99#model",
        "?ap.classes=-1#ap",
        "?grad-cam.size=9,9#grad-cam",
        "?model.branch1=77#model",
    ]
    assert all(each["isMalformed"] for each in solved([f"?iou.{x}#iou" for x in queries] + others))

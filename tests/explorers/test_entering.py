"""Homework as students type and paste it, and addresses as they arrive."""

import pytest

from snippets import explorers
from tests.explorers.solving import case, solved

CAR = [(1, 8, 124, 128, 184)]
PAIR = explorers.iou((0, 0, 4, 4), (2, 2, 6, 6))
MAPS = explorers.grad_cam([[[1], [2]], [[0], [1]]], [[[0.4], [0.2]], [[0.2], [0]]])
STREET = [["car", "0.9", "10", "20", "110", "90"], ["dog", "0.75", "0", "1", "60", "50"]]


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
    typed = {"−0.4": -0.4, "1/4": 0.25, "๑๒.๕": 12.5, "4,096": 4096, " .5 ": 0.5, "25%": 0.25}
    found = solved(case(MAPS, [("gradient1", 0, 0, text)]) for text in typed)
    assert [each["numbers"]["gradient1"][0][0] for each in found] == list(typed.values())
    assert [each["texts"]["gradient1"][0][0] for each in found] == list(typed)


FAULTS = [
    (PAIR, ("boxes", 1, 2, "1"), "can't be less than x₁, which is 2"),
    (PAIR, ("boxes", 0, 0, "0,5"), "use a point"),
    (PAIR, ("boxes", 0, 0, ""), "can't be empty"),
    (PAIR, ("boxes", 0, 3, "1e9"), "from −100,000 to 100,000"),
    (PAIR, ("boxes", 0, 0, "1/0"), "type a number"),
    (explorers.iou((1, 1, 2, 2), (1, 1, 2, 2), form="centre"), ("boxes", 0, 2, "-2"), "from 0 to"),
    (
        explorers.model((8, 8, 1), [explorers.conv(4, 3)]),
        ("branch1", 0, 2, "9"),
        "9×9 fits nowhere",
    ),
    (explorers.model([8], [explorers.dense(4)]), ("branch1", 0, 1, "2.5"), "whole number"),
    (explorers.ap(([1, 1, 0], 3)), ("objects1", 0, 0, "1"), "at least 2 objects"),
    (explorers.ap(([1], 3)), ("marks1", 0, 0, "TP FO"), "only TP, FP"),
    (explorers.mean_ap([0.5]), ("aps", 0, 0, "80, 60"), "from 0 to 1"),
    (explorers.sliding_windows((9, 30), (4, 1)), ("windows", 0, 0, "10"), "fits nowhere"),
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
        [fault] = each["faults"]
        assert (fault["name"], fault["row"], fault["column"]) == cell[:3] and why in fault["why"]
    assert not any("answer" in each for each in found + solved(x["address"] for x in found))


TABLES = [
    "car 0.9 10 20 110 90\ndog 0.75 0 1 60 50",
    "\ufeffBox\tClass\tScore\tx1\ty1\tx2\ty2\r\n"
    "A\tcar\t0.9\t10\t20\t110\t90\r\nB\tdog\t0.75\t0\t1\t60\t50\r\n",
    "| Box | Class | Score | Corners |\n|---|---|---|---|\n"
    "| A | car | 0.9 | (10, 20, 110, 90) |\n| B | dog | 0.75 | (0, 1, 60, 50) |",
    "10,20,110,90,0.9,car\n0,1,60,50,0.75,dog",
    "B1: (10, 20, 110, 90) car 90%\nB2: (0, 1, 60, 50) dog 75%",
    "A car ๐.๙ ๑๐ ๒๐ ๑๑๐ ๙๐\nB dog ๐.๗๕ ๐ ๑ ๖๐ ๕๐",
    "1 car 0.9 10 20 110 90\n2 dog 0.75 0 1 60 50",
    "[['car', 0.9, 10, 20, 110, 90], ['dog', 0.75, 0, 1, 60, 50]]",
]


def test_a_table_of_boxes_is_pasted_however_it_is_laid_out():
    found = solved(case("?#nms", pastes=[("boxes", 0, 0, table)]) for table in TABLES)
    for table, each in zip(TABLES, found, strict=True):
        assert each["texts"]["boxes"] == STREET, table


def test_lists_and_matrices_are_pasted():
    pastes = [
        (PAIR, "boxes", "(12, 30, 80, 95)", [[12, 30, 80, 95], [2, 2, 6, 6]]),
        (PAIR, "boxes", "100,100,200,200", [[100, 100, 200, 200], [2, 2, 6, 6]]),
        (PAIR, "boxes", "A = (1, 2, 3, 4), B = (5, 6, 7, 8)", [[1, 2, 3, 4], [5, 6, 7, 8]]),
        (PAIR, "boxes", "x1=1, y1=2, x2=3, y2=4", [[1, 2, 3, 4], [2, 2, 6, 6]]),
        (PAIR, "image", "640x480", [[640, 480]]),
        (
            MAPS,
            "map1",
            "array([[ 1. , -0.4,  3. ],\n [ 1e-1, 5. , 6. ]], dtype=float32)",
            [[1, -0.4, 3], [0.1, 5, 6]],
        ),
        (MAPS, "gradient1", "−0.4 1/4 0 1", [[-0.4, 0.25], [0, 1]]),
        (
            "?yolo-target.anchors=1,1#yolo-target",
            "anchors",
            "(116×90), (156×198)",
            [[116, 90], [156, 198]],
        ),
        (
            "?yolo-target.anchors=1,1#yolo-target",
            "anchors",
            "10,13,  16,30,  33,23",
            [[10, 13], [16, 30], [33, 23]],
        ),
        ("?#ap", "marks1", "Box Score Mark\nA 0.5 FP\nB 0.9 TP\nF 0.7 TP", [[1, 1, 0]]),
        ("?#ap", "marks1", "✓ ✗ tp, F, 1", [[1, 0, 1, 0, 1]]),
        (
            "?ap.given=1&ap.matches1=,,#ap",
            "matches1",
            "A 0.9 car 1 0.67\nB 0.8 - 0",
            [[0.9, 1, 0.67], [0.8, 100, 0]],
        ),
        (
            "?ap.given=1&ap.matches1=,,#ap",
            "matches1",
            "D1\t0.9\tG1\t0.67\nD2\t0.8\tG1\t0.8",
            [[0.9, 301, 0.67], [0.8, 301, 0.8]],
        ),
        ("?#model", "input", "(None, 64, 48, 3)", [[64, 48, 3]]),
    ]
    found = solved(
        case(problem, pastes=[(field, 0, 0, text)]) for problem, field, text, _ in pastes
    )
    for (_, field, text, numbers), each in zip(pastes, found, strict=True):
        assert each["numbers"][field] == numbers, text


def test_a_paste_that_does_not_fit_changes_nothing_and_says_why():
    pastes = {
        "1 2 3 4\n1 2 3": "each row needs x₁, y₁, x₂, y₂",
        "1 2 3 4\n" * 7: "7 rows",
        "1 " * 9: "9 numbers",
        "1" * 30_000: "too long",
    }
    found = solved(case(PAIR, pastes=[("boxes", 0, 0, text)]) for text in pastes)
    for why, each in zip(pastes.values(), found, strict=True):
        assert (
            why in each["refusals"][0]
            and each["numbers"]["boxes"] == PAIR.value["problem"]["boxes"]
        )


def test_class_names_become_numbers_in_an_address():
    names = explorers.NAMED_CLASSES
    named = explorers.nms(
        [(0, 0, 1, 1)] * len(names), [1] * len(names), names, score_threshold=0, iou_threshold=1
    )
    found = one(named, typed=[("boxes", 0, 0, "<b>Fox"), ("boxes", 1, 0, "<B>fox ")])
    assert [row[0] for row in found["texts"]["boxes"][2:]] == list(names[2:])
    assert "ox" not in found["address"].replace("boxes", "")
    assert one(found["address"])["answer"] == found["answer"] and " B," not in found["answer"]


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
    assert all(each["isOdd"] for each in solved([f"?iou.{x}#iou" for x in queries] + others))

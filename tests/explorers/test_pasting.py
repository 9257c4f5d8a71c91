"""A pasted table gives the right answer, a question or a refusal, and never a guess."""

from random import Random

import pytest

from snippets import core, explorers
from tests.explorers.solving import case, solved

STREET = explorers.nms(
    [(0, 0, 4, 4), (1, 1, 5, 5), (9, 9, 12, 12)],
    [0.3, 0.2, 0.1],
    ["car"] * 3,
    score_threshold=0,
    iou_threshold=0.5,
)
GIVEN = explorers.nms({(0, 1): 0.1}, [0.3, 0.2, 0.1], "aaa", score_threshold=0, iou_threshold=0.5)
PAIR = explorers.iou((0, 0, 4, 4), (2, 2, 6, 6))
MAPS = explorers.grad_cam([[[1], [2]], [[0], [1]]], [[[0.4], [0.2]], [[0.2], [0]]])
YOLO = explorers.yolo_target(
    [416], [13], classes=3, anchors=[(10, 13), (16, 30)], objects=[(3, 8, 8, 20, 20)]
)
NMS, PAIRS, BOXES = (STREET, "boxes", 0, 0), (GIVEN, "pairs", 0, 2), (PAIR, "boxes", 0, 0)
AP3 = (explorers.ap_of_matches([(0.5, 1, 0.9)], 3, 0.5), "matches1", 0, 0)
AP4 = (explorers.ap(([1], 4)), "marks1", 0, 0)
MAP = (explorers.mean_ap([0.1]), "aps", 0, 0)
THAI_DIGITS = str.maketrans("0123456789", "๐๑๒๓๔๕๖๗๘๙")


def pasted(cases):
    """Each case is where the text goes, the text, and perhaps answers to the preview."""
    found = solved(case(problem, pastes=[(*at, *rest)]) for (problem, *at), *rest in cases)
    return [each | {"preview": each["previews"][0]} for each in found]


ANSWERED = [
    (AP4, "Rank IoU Result\n1 0.72 TP\n2 0.31 FP\n3 0.85 TP\n4 0.10 FP\n5 0.66 TP", "0.567"),
    (AP4, "อันดับ\tผล\n3\tถูก\n1\tถูก\n2\tผิด\n5\tถูก\n4\tผิด", "0.567"),
    (AP4, "Rank 1 2 3 4 5\nResult TP FP TP FP TP", "0.567"),
    (AP4, "TP\nFP\nTP\nFP\nTP", "0.567"),
    (AP4, "1. TP\n2. FP\n3. TP\n4. FP\n5. TP", "0.567"),
    (AP4, "Box Score Mark\nA 0.5 FP\nB 0.9 TP\nF 0.7 TP", "0.5 "),
    (AP4, "Det,Confidence (%),TP/FP,Precision\nA,50,FP,0.67\nB,90,TP,1\nC,70,TP,1", "0.5 "),
    (AP3, "Det Conf IoU GT\nD1 0.9 0.8 GT1\nD2 0.8 0.7 GT1\nD3 0.7 0.6 GT2", "0.556"),
    (AP3, "Ground truth IoU Confidence score\nGT2 0.6 70%\nGT1 0.7 80%\nGT1 0.8 90%", "0.556"),
    (AP3, "กรอบ;วัตถุ;IoU;คะแนน\nก;มะม่วง;0,8;0,9\nข;มะม่วง;0,7;0,8\nค;ส้ม;0,6;0,7", "0.556"),
    (AP3, "Det Conf GT1 GT2\nD1 0.9 0.8 0\nD2 0.8 0.7 0.1\nD3 0.7 - 0.6", "0.556"),
    (AP3, "Image Conf GT IoU\n1 0.9 A 0.8\n2 0.8 A 0.7\n2 0.7 - -", "0.667"),
    (AP3, "Det Conf IoU GT\nD1 0.9 0.8 GT 1\nD2 0.8 0.7 GT 1\nD3 0.7 0.6 GT 2", "0.556"),
    (AP4, "ลำดับ ความมั่นใจ ผล\n๑ ๐.๘ ถูก\n๒ ๐.๙ ผิด", "0.125"),
    (AP4, "Table 1\nDet Score Result\nA 0.8 True Positive\nB 0.9 False Positive", "0.125"),
    (MAP, "cat: 0.8, dog: 0.6", "mAP = 0.7"),
    (MAP, "Class AP\ncat 80%\ndog 60%", "mAP = 0.7"),
    (MAP, "0,8\n0,6", "mAP = 0.7"),
    (
        NMS,
        "Box Score x1 y1 x2 y2\n1 0.9 10 10 50 50\n2 0.8 12 12 52 52\n3 0.7 100 100 150 150",
        ": 1, 3.",
    ),
    (NMS, "x1,y1,x2,y2,score\n10,10,50,50,0.8\n12,12,52,52,0.9", ": B."),
    (NMS, "P: x1=10, y1=10, w=40, h=40, conf=0.8\nQ: x1=12, y1=12, w=40, h=40, conf=0.9", ": Q."),
    (NMS, "Box (x₁, y₁, x₂, y₂) Score\n(10, 10, 50, 50) 0.8\n(12, 12, 52, 52) 0.9", ": B."),
    (NMS, "class conf xc yc w h\ntraffic light 0.8 9 9 4 4\ncar 0.9 9 9 4 4", ": A, B."),
    (NMS, 'score,x1,y1,x2,y2\n"0,8",10,10,50,50\n"0,9",12,12,52,52', ": B."),
    (NMS, "   xmin  ymin  xmax  ymax  confidence\n0  1  1  5  5  0.8\n1  1  1  5  5  0.9", ": 1."),
    (NMS, "Box Score\nC 0.5\nB 0.9\nA 0.6", ": A, B, C."),
    (PAIRS, "IoU(A, B) = 0.7, IoU(B,C) = 0.6", ": A, C."),
    (PAIRS, "A-B: 0.7, B-C: 0.6", ": A, C."),
    (PAIRS, "A B 0.2\nA C 0.6", ": A, B."),
    (PAIRS, "Pair IoU\nA-B 0.7\nB-C 0.6", ": A, C."),
    (PAIRS, "\tA\tB\tC\nA\t1\t0.7\t0\nB\t0.7\t1\t0.6\nC\t0\t0.6\t1", ": A, C."),
    (PAIRS, "1 0.7 0\n0.7 1 0.6\n0 0.6 1", ": A, C."),
    (NMS, "Box Score P Q R\nP 0.9 - 0.7 0\nQ 0.8 - - 0.6\nR 0.7 - - -", ": P, R."),
    (BOXES, "left top width height\n0 0 4 4\n2 2 4 4", "4 / 28"),
]


def test_a_table_that_is_certain_needs_no_question():
    for (_, text, answer), each in zip(ANSWERED, pasted(x[:2] for x in ANSWERED), strict=True):
        assert "changes" in each["preview"], (text, each["preview"])
        assert answer in each["answer"].replace("\xa0", " "), text


ASKED = [
    (AP4, "1 0.72 TP\n2 0.31 FP\n3 0.85 TP", {1: "iou"}, "0.417"),
    (AP4, "Rank Value Result\n1 0.72 TP\n2 0.31 FP\n3 0.85 TP", {1: "ignored"}, "0.417"),
    (AP3, "D1 0.7 0.9 GT1\nD2 0.8 0.3 GT2", {1: "score"}, "0.167"),
    (NMS, "0.9 10 10 50 50\n0.8 30 10 50 50", {3: "x2"}, ": A."),
    (NMS, "0.9 10 10 50 50\n0.8 30 10 50 50", {1: "x1", 3: "w"}, ": A, B."),
    (NMS, "1 0.9 10 10 50 50\n2 0.8 12 12 52 52", {0: "name", 4: "x2"}, ": 1."),
    (NMS, "score x y w h\n0.9 10 10 20 20\n0.8 5 5 30 30", {1: "x1"}, ": A, B."),
    (NMS, "Score x1 y1 x2 y2\n80 10 10 50 50\n90 12 12 52 52", {0: "score%"}, ": B."),
    (NMS, "Score Conf x1 y1 x2 y2\n0.9 0.1 1 1 5 5\n0.8 0.2 1 1 5 5", {0: "ignored"}, ": B."),
    (NMS, "B1: (1, 2, 9, 9) car 90%\nB2: (1, 2, 9, 9) dog 75%", {3: "x2"}, ": B1, B2."),
    (NMS, "[['car', 0.9, 1, 2, 9, 9], ['car', 0.75, 1, 2, 9, 9]]", {4: "x2"}, ": A."),
    (
        NMS,
        '[{"bbox": [1, 2, 9, 9], "score": 0.5}, {"bbox": [1, 2, 9, 9], "score": 0.7}]',
        {2: "x2"},
        ": B.",
    ),
    (BOXES, "GT: [0,0,4,4]\nPred: [2,2,6,6]", {3: "x2"}, "4 / 28"),
    (BOXES, "A = (0, 0, 4, 4), B = (2, 2, 4, 4)", {1: "x1", 3: "w"}, "4 / 28"),
]


def test_apply_waits_for_a_column_in_doubt():
    before = pasted(x[:2] for x in ASKED)
    after = pasted(
        (at, text, {"roles": [roles.get(column) for column in range(8)]})
        for at, text, roles, _ in ASKED
    )
    for (_, text, _, answer), waiting, answered in zip(ASKED, before, after, strict=True):
        assert "changes" not in waiting["preview"], text
        assert "changes" in answered["preview"], (text, answered["preview"])
        assert answer in answered["answer"], text


FILLED = [
    ((YOLO, "anchors", 0, 0), "59,119", [[59, 119], [16, 30]]),
    ((YOLO, "anchors", 0, 0), "(116×90), (156×198)", [[116, 90], [156, 198]]),
    ((YOLO, "anchors", 0, 0), "10,13,  16,30,  33,23", [[10, 13], [16, 30], [33, 23]]),
    ((YOLO, "anchors", 0, 0), "anchors = 10,14,  23,27,  37,58", [[10, 14], [23, 27], [37, 58]]),
    ((MAPS, "map1", 1, 0), "3 4", [[1, 2], [3, 4]]),
    ((YOLO, "anchors", 0, 0), "h w\n1 2\n3 4", [[2, 1], [4, 3]]),
    ((YOLO, "objects", 0, 1), "8, 124, 128, 184", [[3, 8, 124, 128, 184]]),
    ((YOLO, "objects", 0, 0), "0 8 124 128 184", [[1, 8, 124, 128, 184]]),
    ((PAIR, "boxes", 1, 0), "100,100,200,200", [[0, 0, 4, 4], [100, 100, 200, 200]]),
    (BOXES, "(๑๒, 30, 80, 95)", [[12, 30, 80, 95], [2, 2, 6, 6]]),
    (BOXES, "cx=5, cy=5, w=2, h=4", [[4, 3, 6, 7], [2, 2, 6, 6]]),
    ((PAIR, "image", 0, 0), "640x480", [[640, 480]]),
    ((PAIR, "image", 0, 0), "640,480", [[640, 480]]),
    ((MAPS, "gradient1", 0, 0), "−0.4 1/4 0 1", [[-0.4, 0.25], [0, 1]]),
    ((MAPS, "map1", 0, 0), "0,5\t1\n2\t−0,25", [[0.5, 1], [2, -0.25]]),
    (
        (MAPS, "map1", 0, 0),
        "array([[ 1. , -0.4,  3. ],\n [ 1e-1, 5. , 6. ]], dtype=float32)",
        [[1, -0.4, 3], [0.1, 5, 6]],
    ),
    (
        (STREET, "boxes", 0, 1),
        "0.9, 0.8, 0.7",
        [[101, 0.9, 0, 0, 4, 4], [101, 0.8, 1, 1, 5, 5], [101, 0.7, 9, 9, 12, 12]],
    ),
    (
        NMS,
        "dog 0.9 10 20 110 90",
        [[106, 0.9, 10, 20, 110, 90], [101, 0.2, 1, 1, 5, 5], [101, 0.1, 9, 9, 12, 12]],
    ),
]


def test_a_row_or_a_list_changes_only_its_own_cells():
    for (at, text, numbers), each in zip(FILLED, pasted(x[:2] for x in FILLED), strict=True):
        assert each["numbers"][at[1]] == numbers, (text, each["preview"])


REFUSED = [
    (BOXES, "1 2 3 4\n1 2 3\n5 6 7 8", "“1 2 3”"),
    (BOXES, "x1 y1 x2 y2\n" + "1 2 3 4\n" * 7, "7 rows"),
    (BOXES, "x1 y1 x2 y2\n5 5 2 2\n1 1 4 4", "can't be corners"),
    (BOXES, "1" * 30_000, "too long"),
    ((PAIR, "image", 0, 0), "1,280", "Choose the one"),
    ((YOLO, "objects", 0, 0), "0 0.5 0.5 0.6 0.6", "may be fractions"),
    (AP4, "Rank Score Result\n1 0.5 TP\n2 0.9 FP", "different orders"),
    (AP4, "Rank TP FP\n1 1 0\n2 1 1", "running totals"),
    (AP3, "0.9\n0.8\n0.7", "Choose what it holds"),
    ((AP3[0], "matches1", 0, 2), "0.9, 0.8, 0.7", "Choose where it goes"),
    ((explorers.sliding_windows([99], (5, 5)), "windows", 0, 0), "20 10", "Choose what it holds"),
    (PAIRS, "A Z 0.5", "No box is called “Z”"),
    (PAIRS, "1 0.7\n0.6 1", "two different IoUs"),
    (MAP, "cat 0.8\ndog 0.6\nmAP 0.7", "is a mean"),
]


def test_a_table_that_cannot_be_used_says_why():
    for (_, text, why), each in zip(REFUSED, pasted(x[:2] for x in REFUSED), strict=True):
        assert "changes" not in each["preview"] and why in each["preview"]["message"], text[:50]


def test_a_class_column_gives_each_class_its_own_curve():
    table = "class score result\nแมว 0.9 FP\ndog 0.8 TP\nแมว 0.7 TP"
    typed = [("objects1", 0, 0, "1"), ("objects2", 0, 0, "1")]
    [found] = solved([case(AP4[0], typed, [(*AP4[1:], table)])])
    assert found["aps"] == [0.5, 1] and "Class แมว" in solved([found["address"]])[0]["text"]


HEADINGS = {
    "name": ["Box", "ID", "กรอบ"],
    "class": ["Class", "label", "คลาส"],
    "score": ["Score", "Confidence score", "คะแนน", "conf"],
    **{"x1": ["x1", "x_min", "X₁"], "y1": ["y1", "ymin"], "x2": ["x2", "xmax"], "y2": ["y2"]},
    **{"cx": ["cx", "x_center"], "cy": ["cy"], "w": ["w", "กว้าง"], "h": ["Height", "สูง"]},
}


def random_table(random, has_headings):
    """Its text, each column's role, and the boxes that NMS keeps."""
    rows = []
    for at, score in enumerate(random.sample(range(5, 100, 5), random.randint(2, 6))):
        x, y, w, h = (2 * random.randint(*span) for span in [(0, 5), (0, 5), (8, 20), (8, 20)])
        box = {"x1": x, "y1": y, "x2": x + w, "y2": y + h, "w": w, "h": h}
        box |= {"cx": x + w // 2, "cy": y + h // 2}
        rows.append(box | {"name": at + 1, "class": random.choice([1, 2]), "score": score / 100})
    form = random.choice(["x1 y1 x2 y2", "x1 y1 w h", "cx cy w h"]).split()
    parts = [form, ["score"], *random.sample([["name"], ["class"]], random.randint(0, 2))]
    roles = [role for part in random.sample(parts, len(parts)) for role in part]
    if has_headings:
        random.shuffle(roles)
    separator = random.choice(["\t", ",", ", ", ";", " ", "   ", " | "])
    styles = [str, lambda x: f"{x:.0%}"] + [lambda x: str(x).replace(".", ",")] * (
        "," not in separator
    )
    style = random.choice(styles)
    lines = [[style(row[x]) if x == "score" else str(row[x]) for x in roles] for row in rows]
    if random.random() < 0.3:
        lines = [[cell.translate(THAI_DIGITS) for cell in line] for line in lines]
    if has_headings:
        rule = [["---"] * len(roles)] * ("|" in separator)
        lines = [[random.choice(HEADINGS[role]) for role in roles], *rule, *lines]
    edge = "|" * ("|" in separator)
    text = random.choice(["\n", "\r\n"]).join(edge + separator.join(x) + edge for x in lines)
    kept = core.nms(
        [[row[x] for x in ("x1", "y1", "x2", "y2")] for row in rows],
        [row["score"] for row in rows],
        [row["class"] * ("class" in roles) for row in rows],
        score_threshold=0,
        iou_threshold=0.5,
    )
    return random.choice(["", "\ufeff"]) + text + random.choice(["", "\n"]), roles, sorted(kept)


@pytest.mark.parametrize("has_headings", [True, False])
def test_tables_in_any_layout_are_right_or_ask(has_headings):
    random = Random(has_headings)
    tables = [random_table(random, has_headings) for _ in range(120)]
    unaided = pasted((NMS, text) for text, _, _ in tables)
    aided = pasted((NMS, text, {"roles": roles}) for text, roles, _ in tables)
    for (text, roles, kept), first, second in zip(tables, unaided, aided, strict=True):
        if len(first["preview"]["readings"]) > 1:
            assert not has_headings and "changes" not in first["preview"], text
            continue
        assert ("changes" in first["preview"]) == has_headings, (text, first["preview"])
        for role, options in zip(roles, first["preview"]["options"], strict=True):
            assert len(options) != 1 or options == [role], (text, first["preview"])
        actions = [outcome["action"] for outcome in second["outcomes"]]
        assert [at for at, action in enumerate(actions) if action == "keep"] == kept, text

"""What a marker binds, what it refuses, and what sync writes, on single sentences."""

import pytest

from convnet_guide.verify.binding import bind, mend

ENTRIES = {
    "a": {"numbers": ["544"], "steps": "17 \\times 32 = 544"},
    "b": {"numbers": ["1,040"]},
    "sum": {"numbers": ["1,584"]},
    "total": {"numbers": ["415,045"]},
    "layer": {"numbers": ["6", "5", "5"]},
    "size": {"numbers": ["480", "640"]},
    "classes": {"numbers": ["3"]},
    "many": {"numbers": ["250"]},
    "fall": {"numbers": ["−2"]},
    "weights": {"numbers": ["138"], "unit": "million"},
    "share": {"numbers": ["12%"]},
    "holds": {"claim": True},
    "fails": {"claim": False},
    "batches": {
        "table": [["1", "100"], ["100", "1"]],
        "columns": ["size", "updates"],
        "rows": ["sgd", "whole"],
    },
    "ranked": {"table": [["A", "0.9"], ["B", "0.8"]], "columns": ["box", "score"]},
}
A, B = "544<!--a-->", "1,040<!--b-->"


def bound(text, **changed):
    return bind(text, "page", lambda _: ENTRIES | changed, ("top-5",), before=lambda _: ENTRIES)


def synced(text, **changed):
    return mend(text, bound(text, **changed))


TRUE = [
    "6<!--layer[0]--> filters of 5×5<!--layer[1:]-->",
    "5×5<!--layer[1:3]--> kernels, 6<!--layer[0]--> of them",
    "A photo of **480×640**<!--size-->, or `(None, 480, 640)`<!--size-->",
    "`Dense(544, activation='relu')`<!--a-->",
    "$544 + 1{,}040 = 1{,}584$<!--a b sum-->",
    f"{A} + {B} = **1,584**<!--sum-->, and {A} < {B}.",
    r"$\frac{544}{1{,}040} < 1{,}584$<!--a b sum-->",
    "$n - 544 = 1{,}040$<!--a b-->",
    f"Either x = {A} or y = {B}",
    "138<!--weights--> million weights, or 138 million<!--weights-->, หรือ 138<!--weights--> ล้านตัว",
    "It falls by −2<!--fall-->, so $d = -2$<!--fall-->, and $n - 544$<!--a--> stays",
    f"{A} Keras layers, {A} $K$, and $544 K$<!--a-->",
    "Three<!--classes--> classes, ทั้งสาม<!--classes--> class, the third<!--classes--> one",
    "Most of them are here.<!--holds-->",
    "CIFAR-10, VGG-16, ResNet-18, YOLOv3, Conv2D, mAP50-95, top-5, `conv1` and yolov3.cfg",
    r"$1 - p$, $(y-p)^2$, $\frac{1}{n}$ and $x_1$",
    "See https://example.org/2015/4 or <mailto:a1@example.org>",
    '![A cat](cat2.png){ width="300" }',
    "1) First",
    f"- {A} + {B} = *1,584<!--sum-->*",
    f"{A} ตัว + {B} ตัว = 1,584<!--sum--> ตัว",
    f"{A} +\n{B} = 1,584<!--sum-->",
    f"Row 3<!--classes--> = {A}, and {A} -> {B} <- {A}",
    f"มี false negative {A} กรอบ, {A} k-means runs",
    "Slides 3, 4 and 5, Inception-v3, 4D, บทเรียนที่ 3, สไลด์3, www.example.org/2015",
    r"$\sum_{i=1}^n x_{i+1}$, $1/n$, $\frac{1}{1+e^{-z}}$, $\hat{y}^2$, $1 - \mathrm{IoU}$",
]


@pytest.mark.parametrize("text", TRUE)
def test_true_sentence_passes(text):
    assert bound(text).findings == []


REFUSED = [
    ("6 filters of 5×5<!--layer-->", "Write: 6<!--layer[0]--> filters of 5×5<!--layer[1:3]-->"),
    ("5×5 kernels, 6 of them<!--layer-->", "must not reach across words"),
    ("filter 6 ตัว ขนาด 5×5<!--layer-->", "must not reach across words"),
    ("544 weights<!--a-->", "Write: 544<!--a-->"),
    ("$h = 480, w = 640$<!--size-->", "must not reach across words"),
    ("640×480<!--size-->", "in another order"),
    (r"$544 \times 1{,}040 = 415{,}045$<!--a b total-->", "is false: its sides are 565,760 and"),
    ("$544 > 1{,}040$<!--a b-->", "is false"),
    (r"$544 \geq 1{,}040$<!--a b-->", "is false"),
    (r"$544 \approx 1{,}040$<!--a b-->", "is false"),
    (f"So {A} × {B} = 415,045<!--total--> weights.", "is false"),
    (f"ได้ {A} + {B} = **415,045**<!--total--> ตัว", "is false"),
    ("$544$<!--a--> = $1{,}040$<!--b-->", "is false"),
    ("`544 == 1040`<!--a b-->", "is false"),
    (r"$\sqrt{544} = 1{,}040$<!--a b-->", "is false"),
    (r"$\sigma(544)$<!--a--> $= 1{,}040$<!--b-->", "is false"),
    ("<!--a b-->\n```math\n544 = 1{,}040\n```", "is false"),
    (f"| Sum |\n|---|\n| {A} = {B} |", "is false"),
    *(
        (f"{A} {unit} weights", "A unit belongs")
        for unit in ("million", "K", "%", "per cent", "MB")
    ),
    *((f"{A}{unit}", "A unit belongs") for unit in ("K", "k", "%", " ล้านตัว", " เปอร์เซ็นต์")),
    ("544K<!--a-->", "A unit belongs"),
    ("**544**<!--a--> million", "A unit belongs"),
    (r"$544\text{ million}$<!--a-->", "A unit belongs"),
    (r"$17 \times 32 = 544$<!--a.steps--> million", "A unit belongs"),
    ("138<!--weights--> weights", "recorded in million"),
    ("138<!--weights--> billion", "recorded in million"),
    ("three<!--classes--> million", "A unit belongs"),
    (f"ร้อยละ {A}", "Record a percent()"),
    ("Others differ. Most of them are here.<!--fails-->", "“Most of them are here.”"),
    ("สองร้อยห้าสิบ<!--many-->", "no number stands right before"),
    *(
        (text, "no number stands right before")
        for text in (
            "twenty three<!--classes-->",
            "one third<!--classes-->",
            "minus three<!--classes-->",
            "สาม<!--classes-->สิบ",
            "ศูนย์จุดสาม<!--classes-->",
            "three classes<!--classes-->",
        )
    ),
    ("ขนาด 480 640<!--size-->", "Write: 480<!--size[0]--> 640<!--size[1]-->"),
    ("1,040<!--a--> biases and 544<!--b--> weights", "in another order"),
    ("| Biases | 1,040<!--a--> |\n|---|---|\n| Weights | 544<!--b--> |", "in another order"),
    ("5, 5<!--layer[:2]--> and 6<!--layer[2]-->", "in another order"),
    (r"$32 \times 17 = 544$<!--a.steps-->", "in another order"),
    ("<!--a.steps-->\n```math\n544 = 17 \\times 32\n```", "in another order"),
    ("544 weights in 3<!--a--> layers", "left its 544 behind"),
    ("544 ตัวต่อหนึ่ง<!--a-->", "left its 544 behind"),
    *(
        (text, "reads as a minus sign")
        for text in (
            f"It is minus {A}",
            f"the negative {A} examples",
            f"ค่าติดลบ {A} ค่า",
            "It drops by 2<!--fall-->",
            "$n - 2$<!--fall-->",
        )
    ),
    (f"{A} + {B}\n= 415,045<!--total-->", "is false"),
    (rf"$17 \times 32 = 544$<!--a.steps--> = {B}", "is false"),
    ("12<!--share-->%", "Write 12%<!--share-->"),
    (f"ร้อยละ**{A}**", "Record a percent()"),
    *((A + unit, "A unit belongs") for unit in ("B", "-million", " megabytes", " trillion")),
    *((text, "list that in docs/lecture.toml") for text in ("fp16", "Dense512", "`Conv64`")),
    ("In 2012", "see docs/cited.toml"),
    ("the third<!--many--> one", "Reword it"),
    *(
        (text, "is bound to nothing")
        for text in (
            "The kernel slides 3 pixels",
            "We slide 3 to the right",
            "at each step 9 weights",
            "แต่ละขั้น 3 พิกเซล",
            "สไลด์ 3 พิกเซล",
            "top-500",
            "x4",
            "X4",
            "about500",
            "&frac12;",
            "&half;",
            "&#52;",
            "$2 - p$",
            "$(y-p)^3$",
        )
    ),
]


@pytest.mark.parametrize(("text", "cause"), REFUSED)
def test_sentence_is_refused_in_one_line_and_sync_leaves_it(text, cause):
    (finding,) = bound(text).findings
    assert cause in finding.message
    assert synced(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "$p = - 544$<!--a-->",
        r"$p = -\,544$<!--a-->",
        "$- 544$<!--a-->",
        "$p = -(544)$<!--a-->",
        "`p = - 544`<!--a-->",
        f"p = - {A}",
    ],
)
def test_sign_belongs_to_the_value(text):
    (finding,) = bound(text).findings
    assert "prints -544" in finding.message
    assert bound(synced(text)).findings == []


@pytest.mark.parametrize(
    ("text", "number", "right"),
    [
        ("**Three**<!--classes--> classes", "21", "**Twenty-one**<!--classes--> classes"),
        ("three<!--classes--> classes", "1,000", "1,000<!--classes--> classes"),
        ("three times<!--classes--> as many", "2", "twice<!--classes--> as many"),
        ("the third<!--classes-->", "5", "the fifth<!--classes-->"),
        ("ทั้งสาม<!--classes-->กรอบ", "21", "ทั้งยี่สิบเอ็ด<!--classes-->กรอบ"),
        ("ทั้งสาม<!--classes-->กรอบ", "100", "ทั้ง 100 <!--classes-->กรอบ"),
    ],
)
def test_number_word_follows_its_value(text, number, right):
    changed = {"classes": {"numbers": [number]}}
    assert synced(text, **changed) == right
    assert bound(right, **changed).findings == []


def test_input_that_swaps_its_own_numbers_is_synced():
    turned = {"numbers": ["640", "480"]}
    assert synced("480×640<!--size-->", size=turned) == "640×480<!--size-->"


def test_reordered_numbers_are_refused_even_as_their_input_changes():
    (finding,) = bound("640×480<!--size-->", size={"numbers": ["720", "1,280"]}).findings
    assert finding.is_reordered


BATCHES = """<!--batches-->
| Updates<!--@updates--> | Kind | Size<!--@size--> |
|---|---|---|
| 1 | Whole set<!--@whole--> | 100 |
| 100 | SGD<!--@sgd--> | 1 |
"""
RANKED = (
    "<!--ranked-->\n| Box<!--@box--> | Score<!--@score--> |\n|---|---|\n| A | 0.9 |\n| B | 0.8 |\n"
)


def test_cell_follows_its_label_and_its_heading():
    assert bound(BATCHES).findings == []
    larger = ENTRIES["batches"] | {"table": [["1", "500"], ["500", "1"]]}
    assert synced(BATCHES, batches=larger) == BATCHES.replace("100", "500")


def test_computed_table_gains_and_loses_rows():
    shorter = ENTRIES["ranked"] | {"table": [["C", "0.7"]]}
    assert synced(RANKED, ranked=shorter).endswith("|---|---|\n| C | 0.7 |\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BATCHES.replace("<!--@sgd-->", ""), "<!--@sgd-->, <!--@whole--> must end the label"),
        (
            BATCHES.replace("| 1 |", "| ? |").replace("100", "1").replace("?", "100"),
            "another order",
        ),
        (BATCHES.replace("@whole", "@sgd"), "must end the label of one row"),
        (BATCHES.replace("<!--@size-->", ""), "must end one heading"),
        (BATCHES.replace("| 100 |\n", "\n"), "as many cells as its heading"),
        (RANKED.replace("| A | 0.9 |\n", "") + "| A | 0.9 |\n", "in another order"),
        (RANKED.replace(" |\n", " | words |\n").replace("-|\n", "-|-|\n"), "so name its rows"),
    ],
)
def test_table_whose_values_could_stray_is_refused(text, cause):
    (finding,) = bound(text).findings
    assert cause in finding.message
    assert synced(text) == text

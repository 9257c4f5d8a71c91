"""Typed equations, against Python's own arithmetic."""

import random

import pytest

from convnet_guide.verify.binding.equations import false_equations
from snippets.record import Step, floor, maximum, n, sqrt


@pytest.mark.parametrize(
    ("left", "right", "wrong"),
    [
        (r"$\left\lfloor \frac{61}{2} \right\rfloor = ", "30$", "31$"),
        (r"$(4 \times 4 \times 1 + 1) \times 32 = ", "544$", "545$"),
        (r"$\frac{1}{3} \approx ", "0.33$", "0.4$"),
        (r"$\frac{\frac{1}{2}}{4} = ", "0.125$", "2$"),
        (r"$1 / \frac{1}{2} = ", "2$", "0.5$"),
        (r"$2^{10} = ", "1{,}024$", "20$"),
        (r"$e^{0} = ", "1$", "0$"),
        (r"$\max(0, -3) = ", "0$", "-3$"),
        ("$2(3 + 4) = ", "14$", "10$"),
        ("So 28×28×3 = ", "2,352 values.", "2,353 values."),
        ("(that is, 3 / 4 = ", "75%)", "7.5%)"),
        ("25,088 × 4,096 ≈ ", "103 million", "103 thousand"),
        ("(3, 4) = ", "(3, 4)", "(4, 3)"),
        ("$1 < 2 < ", "3$", "2$"),
        ("`7 // 2 == ", "3`", "4`"),
        ("`2 ** 3 == ", "8`", "6`"),
        ("`2**3 == ", "8`", "23`"),
        ("3 plus 4 equals ", "7.", "8."),
        ("3 times 4 is ", "12", "13"),
        ("1 / 3 gives ", "0.33", "0.34"),
        ("นำ 3 คูณ 4 เท่ากับ ", "12 ตัว", "13 ตัว"),
        ("12 หารด้วย 4 ได้ ", "3", "4"),
        ("0.6 มากกว่า ", "0.5", "0.7"),
        ("0.6 is less than ", "0.7", "0.5"),
        ("3 anchors × 85 values = ", "255", "256"),
        ("3 (conv) + 4 (dense) = ", "7 (in all)", "8 (in all)"),
        ("3&nbsp;&times;&nbsp;4 = ", "_12_", "_13_"),
        ("$[3 + 4] = ", "7$", "8$"),
    ],
)
def test_true_passes_and_false_does_not(left, right, wrong):
    assert list(false_equations(left + right)) == []
    (fault,) = false_equations(left + wrong)
    assert "is false" in fault


@pytest.mark.parametrize(
    "text",
    [
        "$n - 1 = 3$",
        "$3 = 2x$",
        "$x_1 = 4$",
        "`shape[0] = 3`",
        "`f(2) = 3`",
        "S = 7, B = 2",
        "1 → 2",
        "ใช้ 5~10 epoch",
        "28×28 gives 26×26",
        "ภาพ 28×28 ได้ 10 class",
        "กรอบที่ 1 เท่ากับ 0.5",
        "IoU กับ anchor 50×100 เท่ากับ 0.690",
        "mAP@0.5 = 12%",
        "ค่าเดิม + 4 = 7",
    ],
)
def test_side_with_a_symbol_is_left_alone(text):
    assert list(false_equations(text)) == []


@pytest.mark.parametrize(
    "text", [r"$\begin{bmatrix} 1 \end{bmatrix} = 2$", "1 / 0 = 5", "9^9^9 = 1"]
)
def test_what_cannot_be_worked_out_must_be_a_step(text):
    (fault,) = false_equations(text)
    assert "Record it as a Step" in fault


def term(source, depth):
    if not depth:
        return n(source.randint(-9, 2000) or 1)
    a, b = term(source, depth - 1), term(source, source.randrange(depth))
    return source.choice([a + b, a - b, a * b, floor(a / 7), maximum(a, b), sqrt(a * a)])


def test_agrees_with_steps_on_seeded_expressions():
    source = random.Random(0)
    for _ in range(200):
        step = Step(term(source, 2) + 1)
        assert list(false_equations(f"${step.working}$")) == [], step.working
        assert list(false_equations(f"${step.working} + 1$")), step.working

"""Which earlier listings a listing takes, and which listings can run."""

import ast

import pytest

from convnet_guide.kernel.absent import first_absent
from convnet_guide.kernel.cells import plan, read_cell


def taken(*texts):
    cells = [read_cell(str(number), text) for number, text in enumerate(texts)]
    return [ast.unparse(s.node) for _, statements in plan(cells) for s in statements]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["import a\nslow = a.f()", "a.g()"], ["import a"]),
        (["x = 1", "x = 2", "print(x)"], ["x = 2"]),
        (["x = 1", "x = 2\nprint(x)"], []),
        (["x = 1", "x += 1"], ["x = 1"]),
        (["x = 1", "[x for x in 'ab']"], []),
        (["k = 1", "def f():\n    return k", "k = 2", "f()"], ["def f():\n    return k", "k = 2"]),
        (["a = []\nb = [a]", "a.append(1)", "b"], ["a = []", "b = [a]", "a.append(1)"]),
        (["from a import *\nx = 1", "f()"], ["from a import *"]),
        (["m = M()", "import matplotlib\nshow(m)", "m"], ["m = M()"]),
        (["m = M()", "m.fit()", "m"], ["m = M()", "m.fit()"]),
    ],
)
def test_a_listing_takes_what_it_depends_on(texts, expected):
    assert taken(*texts) == expected


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import tensorflow as tf\ntf.keras.layers.Dense(1)", None),
        ("import tensorflow as tf\nwith tf.GradientTape(): tf.stack(a)", "tape"),
        ("import matplotlib\nmodel.fit(x)", "training"),
        ("Xception(weights='imagenet')", "weights"),
        ("from sklearn.datasets import load_digits", "package"),
    ],
)
def test_the_most_telling_reason_is_given(code, reason):
    absent = first_absent([ast.parse(code)])
    assert (absent and absent.reason) == reason

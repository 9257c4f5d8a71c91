"""The browser's Python against the recorded results, and against Keras on TensorFlow."""

import contextlib
import io
import json
import re
import warnings
from pathlib import Path

import numpy as np
import pytest

from convnet_guide.kernel.errors import ADVICE
from convnet_guide.markdown.listings import exercise_module
from tests.browser.harness import published
from tests.browser.running import ask
from tests.kernel.notebook_scripts import counts, explained, reference, scripts

SEEDED_LAYERS = (Path(__file__).parent / "seeded_layers.py").read_text("utf-8")
SEEDED_LOSSES = (Path(__file__).parent / "seeded_losses.py").read_text("utf-8")
SMALL = "from keras import Input, Model, Sequential\nfrom keras.layers import *\n"
SMALL += "import numpy as np\nx = Input((8, 8, 1))\nm = Model(x, Dense(1)(Flatten()(x)))\n"


@pytest.fixture(scope="module")
def python(browser, base):
    page = browser.new_page()
    page.goto(f"{base}en/about/")
    yield lambda code, task="run", **request: ask(page, base, code, task, **request)
    page.close()


def built_pages(site):
    return [file.read_text("utf-8") for file in sorted(site.glob("en/**/index.html"))]


def test_every_listing_with_a_run_button_prints_what_was_recorded(python, site, results):
    names = re.findall(r'data-run data-code="([^"]+)"', "".join(built_pages(site)))
    listings = json.loads(published(site, "assets/python.json").read_text("utf-8"))["listings"]
    differing = {}
    for page, region in (name.split("/") for name in names):
        at = [name for name, _ in listings[page]].index(region)
        earlier = [{"name": n, "code": code, "original": code} for n, code in listings[page][:at]]
        answer = python(listings[page][at][1], earlier=earlier)
        answer["printed"] = "\n".join(map(str.rstrip, answer["printed"].strip("\n").split("\n")))
        recorded = results.entries(page).get(f"{region}.output", {}).get("output", "")
        if answer != {"printed": recorded, "notes": {}}:
            differing[page, region] = answer
    assert not differing
    assert len(set(names)) >= 65


def test_every_solution_passes_and_every_starter_fails(python, results):
    kinds = {}
    for page in results.pages.values():
        module = exercise_module(results, page)
        for id, entry in results.entries(page.key).items():
            if isinstance(data := entry.get("data"), dict) and "starter" in data:
                codes = data["solution"], data["starter"]
                answers = [python(code, "mark", module=module, exercise=id) for code in codes]
                kinds[id] = [answer.get("verdict", {}).get("kind", answer) for answer in answers]
    assert kinds == {id: ["passed", "nothing"] for id in kinds}
    assert len(kinds) >= 15


def test_seeded_layers_compute_what_they_do_on_tensorflow(python):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(SEEDED_LAYERS, {"__name__": "__main__"})
    answer = python(SEEDED_LAYERS)
    assert "error" not in answer
    theirs, ours = (text.splitlines() for text in (printed.getvalue(), answer["printed"]))
    assert len(ours) == len(theirs) > 100
    for their, our in zip(map(json.loads, theirs), map(json.loads, ours), strict=True):
        assert our[:2] == their[:2]
        np.testing.assert_allclose(our[2], their[2], rtol=2e-3, atol=2e-3, err_msg=our[0])


def test_losses_metrics_and_errors_are_tensorflows(python):
    with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings():
        exec(SEEDED_LOSSES, {"__name__": "__main__"})
    theirs = dict(map(json.loads, printed.getvalue().splitlines()))
    ours = {}
    for part in range(3):  # together they would pass the limit on output
        answer = python(f"PART = {part}\n{SEEDED_LOSSES}")
        assert "error" not in answer
        ours |= dict(map(json.loads, answer["printed"].splitlines()))

    def agree(our, their):
        if "raises" in (our, their) or len(our) != len(their):
            return our == their
        return np.allclose(our, their, rtol=1e-3, atol=1e-4, equal_nan=True)

    assert ours.keys() == theirs.keys()
    differing = [f"{c}: {ours[c]}, not {v}" for c, v in theirs.items() if not agree(ours[c], v)]
    assert not differing, "\n".join(differing)
    assert sum(values != "raises" for values in theirs.values()) > 500


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("m.compile('sgd', 'mse'); m.fit(np.zeros((1, 8, 8, 1)), np.zeros(1))", "training"),
        ("try: m.fit(0)\nexcept Exception: print('trained')", "training"),
        ("import tensorflow as tf\nwith tf.GradientTape(): pass", "tape"),
        ("import tensorflow as tf\ntf.reduce_mean([1])", "tensorflow"),
        ("from keras.applications import MobileNet\nMobileNet()", "weights"),
        ("from tensorflow.keras.datasets import mnist\nmnist.load_data()", "data"),
        ("from tensorflow.keras.models import load_model\nload_model('cats.h5')", "files"),
        ("import tensorflow as tf\nLambda(lambda t: tf.abs(t))(x)", "tensorflow"),
        ("import tensorflow.keras.backend as K\nLambda(K.abs)(x)", "tensorflow"),
        ("import matplotlib.pyplot as plt\nplt.show()", "plot"),
        ("import scipy\nscipy.linalg", "package"),
        ("RandomRotation(0.2)(np.ones((1, 4, 4, 1)), training=True)", "package"),
        ("from keras import ops\nops.fft((np.ones(4), np.ones(4)))", "package"),
        ("name = input('Name? ')", "input"),
    ],
)
def test_what_is_not_here_is_refused_by_name(python, code, reason):
    answer = python(SMALL + code)
    assert (answer["error"]["absent"]["reason"], answer["printed"]) == (reason, "")


TWO = "two = Model(x, [m.output, Dense(1)(m.output)]); images = np.ones((1, 8, 8, 1)); "
COMMON_ERRORS = {
    "concatenate": "concatenate([x, Conv2D(1, 3)(x)])",
    "add": "add([x, Conv2D(1, 3)(x)])",
    "uncalled": "Dense(1)(Dense(2))",
    "disconnected": "Model(Input((3,)), m.output)(np.ones((1, 3)))",
    "input_count": "m([np.ones((1, 8, 8, 1))] * 2)",
    "axes": "Conv2D(1, 3)(Flatten()(x))",
    "last_axis": "m.layers[-1](np.ones((1, 5)))",
    "input_shape": "m.predict(np.ones((8, 8, 1)), verbose=0)",
    "shrunk": "Conv2D(1, 11)(x)",
    "never_called": "Sequential([Input((2,)), Dense(1)]).input",
    "metrics": (
        f"{TWO}two.compile('sgd', 'mse', metrics=['mae']); "
        "two.evaluate(images, [np.ones(1)] * 2, verbose=0)"
    ),
    "loss_weights": (
        f"{TWO}two.compile('sgd', 'mse', loss_weights=[1, 2]); "
        "two.evaluate(images, [np.ones(1)] * 2, verbose=0)"
    ),
    "labels": f"{TWO}two.compile('sgd', ['mse'] * 2); two.evaluate(images, np.ones(1), verbose=0)",
    "target_shape": (
        "three = Model(x, Dense(3)(m.output)); three.compile('sgd', 'categorical_crossentropy'); "
        "three.evaluate(np.ones((2, 8, 8, 1)), np.ones(2), verbose=0)"
    ),
    "shape_tuple": "Input(shape=(64))",
    "reshape": "Reshape((3, 3))(x)",
    "no_layer": "m.get_layer('last_conv')",
    "output_shape": "m.layers[1].output_shape",
}


@pytest.mark.parametrize("key", ADVICE)
def test_a_common_error_is_cut_to_its_line_and_leads_to_help_and_a_lesson(python, site, key):
    error = python(SMALL + COMMON_ERRORS[key])["error"]
    assert (error.get("advice"), error["line"], error["source"]) == (key, 6, COMMON_ERRORS[key])
    assert re.match(r"\w+Error: ", error["message"])
    assert "\x1b" not in error["message"]
    for page, anchor in (error[link].split("#") for link in ("help", "link")):
        assert f'id="{anchor}"' in (site / page / "index.html").read_text("utf-8")
    words = json.loads(published(site, "assets/words/python-th.json").read_text("utf-8"))
    assert f"py_advice_{key}" in words


def test_code_as_a_slide_gives_it_runs_and_its_summary_fits_a_phone(python):
    answer = python("""
        ! pip install pydot
        import pandas as pd
        import tensorflow as tf
        from tensorflow import keras
        import tensorflow.keras.layers as L
        from tensorflow.keras.layers import Dense
        from keras.utils import plot_model
        input = Input(shape=[8])
        deep = Dense(30, activation="relu")(L.Dense(30, activation=tf.nn.relu)(input))
        model = keras.models.Model(inputs=[input], outputs=[Dense(1)(concatenate([input, deep]))])
        plot_model(model)
        model.summary()""")
    assert answer["notes"].keys() == {"shell", "skipped", "imported", "plot_model"}
    assert re.search(r"\(None, 30\) +930\n", answer["printed"])
    assert "Total params: 1,239" in answer["printed"]
    assert max(map(len, answer["printed"].splitlines())) <= 34


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("while True:\n  try: print('more')\n  except Exception: pass", "output"),
        ("import numpy as np\nnp.ones((100_000, 100_000))", "memory"),
        ("import numpy as np\nnp.ones((13_000, 13_000))", "memory"),
        ("[0] * 10**10", "memory"),
    ],
)
def test_a_limit_ends_the_run_and_the_next_works(python, code, limit):
    answer = python(code)
    assert answer["error"]["limit"] == limit
    assert len(answer["printed"]) <= 20_000
    assert python("6 * 7") == {"printed": "42\n", "notes": {}}


INTEGERS = """
import numpy as np
from numpy import cumprod
sides = np.array([50_000, 60_000])
print(np.prod((416, 416, 255, 64)), sides.prod(), cumprod(sides), np.arange(100_000).sum())
print(sides * sides, sides**2, sides @ sides, np.dot(sides, sides), sides[0] * 2**40)
print(np.prod(sides, dtype="int32"), np.repeat([7, 8], sides // 50_000 * 2), sum([[1], [2]], []))
same, items = sides, [0]
sides += 1
items += list(range(2))
sides *= 50_000
print(sides, same[0] > 50_000, items * np.prod([1, 2]))
pixels = np.full((3000, 3000), 255, "uint8")
print(pixels.sum(), np.sum(pixels, axis=0)[0] ** 2, pixels.cumsum()[-1])
print(np.add.reduce(pixels, None), np.iinfo(int).max, isinstance(np.dtype(int), np.dtype))
print(np.einsum("i,i", [50_000] * 2, [60_000] * 2), np.outer([70_000], [70_000]))
print(np.kron([2**20], [2**20]))
big = np.arange(3); big[:] *= 2**40; print(repr(big), big.dtype, big.dtype == int)
print(repr(np.zeros(2, int)), repr(np.ones(2).astype(int) << 40), repr(np.int32([7]) + 1))
print(repr(np.array([2**30], dtype=np.int32) * 4), repr(np.array([1], "int32").sum()))
print(np.bincount(np.array([1, 1, 3])) * 2**31, np.arange(3).repeat(np.array([1, 0, 2])))
print(np.take([5, 6], np.array([1])), np.unravel_index(np.array([5]), (2, 3)), np.r_[1:3] << 35)
print(repr(big.argmax()), np.where(big)[0] << 33, np.unique(big, return_counts=True))
print(np.mgrid[:2] << 33)
np.random.seed(1)
print(np.random.randint(9, size=3) << 40, np.random.default_rng(0).permutation(3))
print(np.power(10, 12), np.convolve([2**20], [2**20]), np.linalg.matrix_power([[9]], 15))
print(np.vectorize(lambda v: 3)([1]) << 40, np.concatenate([[1], [2, 3]]) << 40)
print(np.eye(2, dtype=int))
"""
MASKS = """
import numpy as np
mask = np.array([1, 5]) > 2
print(mask * 50_000 * 50_000, repr(mask.sum()), repr(1 - mask), repr(np.where(mask, 1, 0)))
votes = 0
votes += mask
print(votes << 40, repr(sum(mask)), sum(row for row in [mask, mask]) << 40, sum([0.1] * 4))
"""
SMALL_TYPES = """
import numpy as np
pixels, weights = np.array([200, 250], "uint8"), [2**24, 2**25]
print(repr(pixels * weights), repr(weights @ pixels), repr(pixels + 100), repr(range(2) - pixels))
counts = np.array([2**20, 3], np.int32)
print(repr(counts * weights), repr(counts * 2), repr(sum(counts)), repr(counts + list(counts)))
counts += [1, 2]
print(repr(counts))
"""


@pytest.mark.parametrize("code", [INTEGERS, MASKS, SMALL_TYPES], ids=["wide", "masks", "small"])
def test_large_integers_come_out_as_they_do_in_a_notebook(python, code):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    answer = python(code)
    assert answer.get("error") is None
    assert answer["printed"].splitlines() == printed.getvalue().splitlines()


@pytest.mark.parametrize("call", ["utils.set_random_seed(1)", "initializers.HeNormal(seed=1)"])
def test_a_seeded_keras_says_that_its_weights_are_not_colabs(python, call):
    assert python(f"import keras\nkeras.{call}")["notes"] == {"seeded": ""}


def test_what_a_run_assigns_in_a_module_is_put_back(python):
    python(SMALL + "import math\nnp.random.seed = 42; math.pi = 3; setattr(Dense, 'call', None)")
    after = "import math\nnp.random.seed(0); m(np.ones((1, 8, 8, 1))); print(math.pi > 3)"
    assert python(SMALL + after) == {"printed": "True\n", "notes": {}}
    assert python("import numpy as np\nnp.random.rand()")["printed"][:8] != "0.548813"


def test_terminal_codes_stay_out_of_a_verdict(python):
    code = "def box_iou(a, b):\n    print('\\x1b[1m1/2\\b\\r\\x1b[32m2/2\\x1b[0m')"
    answer = python(code, "mark", module="snippets.lessons.iou_map.exercises", exercise="write-iou")
    assert answer["verdict"]["printed"] == "2/2\n"


def test_a_run_leaves_nothing_to_the_next(python):
    python(SMALL + "secret = 1\nnp.set_printoptions(precision=1)")
    assert python("secret")["error"]["message"].startswith("NameError")
    assert (
        python(SMALL + "print(m.layers[2].name, np.array([1.25]))")["printed"] == "dense [1.25]\n"
    )


SCRIPT = """
import matplotlib.pyplot as plt
from tensorflow.keras.applications import VGG16
from tensorflow.keras.datasets import cifar10
(images, labels), _ = cifar10.load_data()
images = images / 255
base = VGG16(weights="imagenet", include_top=False, input_shape=(32, 32, 3))
base.trainable = False
model = Sequential([base, Flatten(), Dense(10)])
history = model.fit(images, labels)
plt.plot(history.history["loss"])
"""


def test_a_whole_training_script_is_explained(python):
    answer = python(SCRIPT, "explain")
    (model,) = answer["models"]
    assert (model["total"], model["trainable"]) == (14_719_818, 5130)
    assert model["rows"][1]["inside"]["total"] == 14_714_688
    assert answer["notes"]["skipped"] == "2, 5, 10, 11"


@pytest.mark.parametrize(
    "line",
    [
        "model.add(Dense(labels.max()))",
        "x = base.output; x = plt.f(x); model = Model(base.input, x)",
        "add_head(model)",
        "model = Sequential([Dense(units)])",
        "model.add(Conv2d(3, 3))",
        "for _ in labels: model.add(Dense(2))",
        "for layer in base.layers[len(labels):]: layer.trainable = True",
    ],
)
def test_part_of_a_model_never_passes_for_the_whole(python, line):
    answer = python(SCRIPT + line, "explain")
    assert "models" not in answer
    assert "question" in answer or answer["error"]["line"] == 12


def test_a_model_that_depends_on_whether_a_file_opens_is_not_guessed(python):
    code = "try:\n  open('a')\n  m = Sequential([Input((2,)), Dense(3)])\n"
    code += "except OSError:\n  m = Sequential([Input((2,)), Dense(4)])"
    assert python(code, "explain").keys() & {"models", "error"} == {"error"}


@pytest.mark.parametrize("name", scripts())
def test_a_notebooks_script_gets_the_count_that_keras_gives(python, name):
    names = reference(scripts()[name])
    reply, asked = explained(python, scripts()[name], names)
    assert not reply.keys() & {"error", "question"}
    model = reply["models"][-1]
    assert (model["total"], model["trainable"]) == counts(names["model"])
    assert bool(asked) == ("\n#:" in f"\n{scripts()[name]}")

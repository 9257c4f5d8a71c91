"""Every problem about code, solved again: from its diagram, by hand, or with the core."""

import ast
import contextlib
import functools
import io
import json
import math
import re
import tomllib
import zlib
from importlib import import_module
from pathlib import Path
from string import Template
from unittest import mock

import keras
import numpy as np
import pytest
import tensorflow as tf

from convnet_guide.markdown.problems import all_problems, printed_problems, stamp_of
from convnet_guide.outputs.programs import with_equivalents
from convnet_guide.source.questions import questions_in
from snippets import core
from snippets.marking import EXERCISES, mark
from snippets.marking.comparing import compare

ROOT = Path(__file__).parents[2]
ENTRIES = json.loads((ROOT / "snippets/lessons/practice_code.json").read_text("utf-8"))["entries"]
PROGRAMS = ENTRIES["programs"]["data"]
PROBLEMS = [
    problem
    for entry in ENTRIES.values()
    if "others" in entry
    for problem in [entry["data"], *entry["others"]["data"]]
]
MODELS = [name for name, program in PROGRAMS.items() if program["graph"]]
LINKED = {
    "problem-fill-graphs": 1580747873,
    "problem-fill-inputs": 3888812370,
    "problem-fill-branches": 1366102261,
    "problem-fill-shared": 240650082,
    "problem-fill-training": 1009990228,
    "problem-blank-page": 1081039273,
    "problem-debug-models": 2198149348,
    "problem-debug-training": 3266900892,
    "problem-debug-grad-cam": 1970611752,
    "problem-debug-nms": 168452149,
    "problem-debug-iou": 1248301493,
}
FUNCTIONS = [name for name in PROGRAMS if name not in MODELS]


@pytest.fixture(autouse=True)
def _without_tracing():
    """Each of these tiny models runs once, so tracing would take most of the time."""
    tf.config.run_functions_eagerly(True)
    yield
    tf.config.run_functions_eagerly(False)


def problems_on(name):
    return [problem for problem in PROBLEMS if problem["program"] == name]


def posed(program, given):
    def with_givens(value):
        if isinstance(value, dict):
            return {key: with_givens(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(with_givens, value))
        return Template(value).substitute(given) if isinstance(value, str) else value

    return with_givens(program)


def code_of(program, answers=None, bug=None):
    answers = {name: gap["right"][0] for name, gap in program["gaps"].items()} | (answers or {})
    lines = [re.sub("«(.*?)»", lambda gap: answers[gap[1]], line) for line in program["lines"]]
    if bug:
        lines[bug["line"]] = bug["text"]
    return "\n".join([program["setup"], *lines])


def run(code):
    """What `fit` or `evaluate` was given is kept as `fed`, and nothing is trained."""
    names = {}

    def keep(_, x, y, **__):
        names["fed"] = x, y

    with (
        mock.patch.object(keras.Model, "fit", keep),
        mock.patch.object(keras.Model, "evaluate", keep),
    ):
        exec(code, names)
    return names


def caption_of(layer, output):
    """A block's second line, read from the real layer."""
    activation = getattr(layer, "activation", keras.activations.linear).__name__
    match type(layer).__name__:
        case "InputLayer":
            words = ["×".join(map(str, output.shape[1:]))]
        case "Dense":
            words = [str(layer.units), activation]
        case "Conv2D":
            size = "×".join(map(str, layer.kernel_size))
            words = [f"#f={layer.filters}", f"f={size}", layer.padding, activation]
        case "MaxPooling2D":
            words = ["×".join(map(str, layer.pool_size))]
        case _:
            words = []
    return " ".join(word for word in words if word not in ("linear", "valid"))


def parameters_by_hand(graph):
    shapes, total = [], 0
    for block in graph:
        numbers = [int(x) for x in re.findall(r"\d+", block["detail"])]
        read = [shapes[source] for source in block["sources"]]
        *sides, depth = read[0] if read else numbers
        match block["type"]:
            case "Dense":
                total += (depth + 1) * numbers[0]
                depth = numbers[0]
            case "Conv2D":
                total += (numbers[1] ** 2 * depth + 1) * numbers[0]
                lost = 0 if "same" in block["detail"] else numbers[1] - 1
                sides, depth = [side - lost for side in sides], numbers[0]
            case "MaxPooling2D":
                sides = [side // numbers[0] for side in sides]
            case "Flatten":
                sides, depth = [], math.prod(read[0])
            case "Concatenate":
                depth = sum(shape[-1] for shape in read)
        shapes.append([*sides, depth])
    return total


@pytest.mark.parametrize("name", MODELS)
def test_each_listing_builds_the_model_in_its_diagram(name):
    for problem in (each for each in problems_on(name) if "bug" not in each):
        program = posed(PROGRAMS[name], problem["given"])
        names, graph = run(code_of(program)), program["graph"]
        tensors = [names[block["name"]] for block in graph]
        for block, tensor in zip(graph, tensors, strict=True):
            layer, call, _ = tensor._keras_history
            read = layer._inbound_nodes[call].input_tensors
            assert type(layer).__name__.removesuffix("Layer") == block["type"]
            assert caption_of(layer, tensor) == block["detail"].removeprefix("reader: ")
            assert list(map(id, read)) == [id(tensors[at]) for at in block["sources"]]
        used = {at for block in graph for at in block["sources"]}
        ends = {id(tensor) for at, tensor in enumerate(tensors) if at not in used}
        assert set(map(id, names["model"].outputs)) == ends
        for gap in program["gaps"].values():
            assert not set(gap["slips"].values()) & set(gap["right"])


def test_each_bug_is_set_beside_the_result_that_hand_or_core_gives():
    for problem in (each for each in PROBLEMS if "bug" in each):
        program, given = posed(PROGRAMS[problem["program"]], problem["given"]), problem["given"]
        bug = program["bugs"][problem["bug"]]
        assert bug["symptom"].get("printed") != bug["expected"]
        if program["graph"]:
            assert bug["expected"] == f"parameters: {parameters_by_hand(program['graph'])}"
            continue
        known = {key: ast.literal_eval(str(value)) for key, value in given.items()}
        if "maps" in known:
            right = core.grad_cam(np.array(known["maps"]), np.array(known["gradients"])).ravel()
        elif "boxes" in known:
            lists = (known[key] for key in ("boxes", "scores", "labels"))
            right = core.nms(*lists, score_threshold=0, iou_threshold=known["threshold"])
        else:
            right = [core.iou(known["a"], known["b"])]
        printed = [float(x) for x in re.findall(r"[\d.]+", bug["expected"])]
        assert printed == pytest.approx(list(right), abs=0.00051)


def verdict_on(code, program):
    import_module(program["exercise"]["module"])
    with contextlib.redirect_stdout(io.StringIO()):
        return mark(EXERCISES[program["exercise"]["exercise"]], run(code)).kind


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_functions_exercise_passes_every_mend_and_no_bug(name):
    program = posed(with_equivalents(PROGRAMS[name]), problems_on(name)[0]["given"])
    for gap, answers in program["gaps"].items():
        for answer in answers["right"]:
            assert verdict_on(code_of(program, {gap: answer}), program) == "passed", answer
        for answer in answers["slips"].values():
            assert verdict_on(code_of(program, {gap: answer}), program) != "passed", answer


def marked(program):
    """Gives what marks other answers in this program's gaps, as the page's Python does."""
    right, run_once = code_of(program), functools.cache(run)

    def losses(names):
        return names["model"].evaluate(*names["fed"], verbose=0)

    def is_right(answers):
        names = run(code_of(program, answers))
        if compare(names, right, [], run_once)["kind"] != "passed":
            return False
        # Comparing left both models with the same weights.
        return "fed" not in names or losses(names) == pytest.approx(losses(run_once(right)), 1e-4)

    return is_right


@pytest.mark.parametrize("name", MODELS)
def test_every_accepted_answer_builds_the_same_model(name):
    """Every gap takes its next answer in the same run, so there are few runs."""
    program = posed(with_equivalents(PROGRAMS[name]), problems_on(name)[0]["given"])
    is_right, gaps = marked(program), program["gaps"]
    for turn in range(1, max(len(gap["right"]) for gap in gaps.values())):
        answers = {key: gap["right"][turn] for key, gap in gaps.items() if gap["right"][turn:]}
        assert is_right(answers), answers


@pytest.mark.parametrize("name", [name for name in MODELS if not name.endswith("evaluate")])
def test_no_slip_builds_the_same_model(name):
    program = posed(PROGRAMS[name], problems_on(name)[0]["given"])
    is_right = marked(program)
    for key, gap in program["gaps"].items():
        for answer in gap["slips"].values():
            with contextlib.suppress(ValueError, TypeError, tf.errors.InvalidArgumentError):
                assert not is_right({key: answer}), (key, answer)


@pytest.mark.parametrize("name", sorted({x["program"] for x in PROBLEMS if len(x) == 2}))
def test_a_blank_page_that_leaves_out_a_relu_is_not_right(name):
    right, run_once = (
        code_of(posed(PROGRAMS[name], problems_on(name)[-1]["given"])),
        functools.cache(run),
    )
    for relu in re.finditer(', activation="relu"', right):
        names = run(right[: relu.start()] + right[relu.end() :])
        assert compare(names, right, [], run_once)["aspect"] == "values"


def test_each_gap_and_slip_has_words():
    words = tomllib.loads(
        (ROOT / "convnet_guide/web/interface/code-problems.toml").read_text("utf-8")
    )
    gaps = [gap for program in PROGRAMS.values() for gap in program["gaps"].values()]
    slips = {slip for gap in gaps for slip in gap["slips"]}
    slips |= {bug["slip"] for program in PROGRAMS.values() for bug in program["bugs"].values()}
    skills = {gap["skill"] for name in MODELS for gap in PROGRAMS[name]["gaps"].values()}
    needed = {f"code_slip_{slip}" for slip in slips} | {f"code_how_{skill}" for skill in skills}
    assert needed == {key for key in words if key.startswith(("code_slip_", "code_how_"))}


def test_the_problems_that_links_name_are_still_drawn():
    """A link names a problem by its givens, so a kind that drew others would break the link."""
    sets = printed_problems(ENTRIES)
    stamps = {
        question.id: sorted(stamp_of(x, question) for x in all_problems(sets[question.id]))
        for question in questions_in((ROOT / "docs/en/practice-code.md").read_text("utf-8"))
    }
    assert {id: zlib.crc32(str(stamps[id]).encode()) for id in LINKED} == LINKED

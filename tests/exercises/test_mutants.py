"""An exercise's cases are enough: a mutant of its solution passes only if it is right too.

None is waived. Each that passes is searched for an input on which it differs from the solution,
by a comparison that shares nothing with the marking.
"""

import ast
import copy
import difflib
import math
from dataclasses import replace
from itertools import islice
from random import Random

import keras
import numpy as np
import pytest

from snippets.marking import EXERCISES
from snippets.marking.verdict import outcomes
from tests.exercises.inputs import INPUTS
from tests.exercises.mutants import mutants

SEARCHED = 1000
SEARCHED_WITH_KERAS = 4

pytestmark = pytest.mark.filterwarnings("ignore")


def defined(exercise, source):
    names = {}
    exec(source, names)
    return names[exercise.name]


def graph(tensor):
    """How a tensor is made. Weights are free, so the order of a merge's inputs doesn't matter."""
    layer, node, _ = tensor._keras_history
    settings = {key: value for key, value in layer.get_config().items() if key != "name"}
    sources = sorted(map(graph, layer._inbound_nodes[node].input_tensors))
    return f"{type(layer).__name__}({settings}, {sources})"


def outputs(model):
    """On a seeded batch, with weights that don't depend on the order of the layers."""
    for weight in model.weights:
        weight.assign(np.random.default_rng(tuple(weight.shape)).normal(size=weight.shape))
    rng = np.random.default_rng(0)
    batch = [rng.normal(size=(64, *tensor.shape[1:])) for tensor in model.inputs]
    return keras.tree.flatten(model(batch if len(batch) > 1 else batch[0]))


def are_alike(a, b):
    if isinstance(a, keras.Model):
        ends = [[list(map(graph, x)) for x in (each.inputs, each.outputs)] for each in (a, b)]
        return ends[0] == ends[1] or are_alike(outputs(a), outputs(b))
    if isinstance(a, keras.Layer):
        settings = [each.get_config() | {"name": ""} for each in (a, b)]
        return settings[0] == settings[1] and are_alike(a.get_weights(), b.get_weights())
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(map(are_alike, a, b))
    if isinstance(a, float | int) and isinstance(b, float | int):  # NumPy is slow on one number
        return math.isclose(a, b, rel_tol=0, abs_tol=1e-6)
    return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=0, atol=1e-6)


def result(exercise, function, case):
    answer = function(*copy_of(case))
    return sorted(answer) if exercise.observe is sorted else answer


def first_difference(exercise, mutant, searched):
    for case, expected in searched:
        try:
            if not are_alike(expected, result(exercise, mutant, case)):
                return case
        except Exception:
            return case


def wrong_but_passed(id, exercise):
    random = Random(id)
    count = SEARCHED_WITH_KERAS if "keras" in exercise.solved else SEARCHED
    cases = filter(None, (INPUTS[id](random) for _ in range(count)))
    searched = [(case, result(exercise, exercise.solution, case)) for case in cases]
    expected = list(outcomes(exercise, exercise.right))
    marked_on = exercise.fresh_cases()
    # The cases are made once, since for some that means building models.
    quick = replace(exercise, cases=lambda _: (copy_of(case) for case in marked_on))
    solution = ast.unparse(ast.parse(exercise.solved)).splitlines()
    sources = mutants(exercise.solved)
    assert len(sources) > 30
    for source in sources:
        mutant = defined(exercise, source)
        passes = all(a.is_like(b) for a, b in zip(expected, outcomes(quick, mutant), strict=True))
        if passes and (case := first_difference(exercise, mutant, searched)):
            lines = difflib.ndiff(solution, source.splitlines())
            yield f"{[line for line in lines if line[0] == '+']} is wrong on {case}"


def copy_of(case):
    """A program may change its arguments. Copying a model is slow, and no mutant changes one."""
    return tuple(x if isinstance(x, keras.Layer) else copy.copy(x) for x in case)


@pytest.mark.parametrize("id", EXERCISES)
def test_a_mutant_that_passes_is_as_right_as_the_solution(id):
    wrong = list(wrong_but_passed(id, EXERCISES[id]))
    assert not wrong, "\n".join(["Add a case that fails each of these:", *wrong])


def test_too_few_cases_are_found_out():
    exercise = EXERCISES["write-iou"]
    weakened = replace(exercise, cases=lambda rng: islice(exercise.cases(rng), 2))
    assert next(wrong_but_passed("write-iou", weakened))

"""The explorers' arithmetic is a second copy of snippets.core. Answers and steps must agree."""

import re
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from snippets import core, explorers
from snippets.lessons.practice import KINDS
from snippets.record import Step
from tests.explorers.solving import adds_up, case, drawn, numerals_in, solved, stages_of, value_of

CASES = 200


def sides_of(found):
    return [int(side.replace(",", "")) for side in found["shapes"][0].split("×")]


# For each kind of fresh problem, its answer among what the explorer gives.
ANSWERS = {
    "dense": lambda found: [found["total"]],
    "convolution": lambda found: [found["total"]],
    "shapes": sides_of,
    "branches": lambda found: [found["total"]],
    "grad-cam": lambda found: np.ravel(found["maps"][1]),
    "target": lambda found: found["targets"][0]["values"],
    "iou": lambda found: found["values"],
    "nms": lambda found: [outcome["action"] == "keep" for outcome in found["outcomes"]],
    "ap": lambda found: [found["value"]],
    "picture-iou": lambda found: found["values"],
    "picture-ap": lambda found: [found["value"]],
    "map": lambda found: [found["value"]],
    "windows": lambda found: [found["count"]],
    "dense-as-convolution": lambda found: [found["total"]],
    "one-pass": lambda found: found["cells"],
    "yolo-output": lambda found: [found["values"]],
    "cell-and-anchor": lambda found: [
        *found["targets"][0]["cell"][::-1],
        found["targets"][0]["anchor"] + 1,
    ],
    "yolo-scales": lambda found: [found["boxes"]],
}
# Steps that the explorer has no need of: it is given the grid, and converts no Dense layer.
UNNEEDED = {
    "yolo-output": "side",
    "yolo-scales": "coarse|medium|fine|each",
    "dense-as-convolution": "dense",
}
# Steps that it reaches by the lesson's route, where the practice page takes a shorter one.
REWORDED = {
    "iou": r"[ab]\.(shared|iou)",
    "target": "[xyhw]",
    "grad-cam": "weighted",
    "yolo-output": "channels",
    "one-pass": "positions",
    "cell-and-anchor": r"iou\d",
}


def test_only_kinds_without_an_explorer_have_no_link():
    """An explorer works forwards from numbers, so none takes a problem that is set backwards."""
    without = {"loss", "confidence", "picture-graph", *(x for x in KINDS if "find-" in x)}
    assert {kind for kind in KINDS if not drawn(kind, 1)[0].solve} == without
    assert KINDS.keys() - ANSWERS.keys() == without


@pytest.mark.parametrize("kind", ANSWERS)
def test_fresh_problems_give_pythons_answer_by_pythons_steps(kind):
    problems = drawn(kind, 60)
    for problem, found in zip(problems, solved(each.solve for each in problems), strict=True):
        answer = list(ANSWERS[kind](found))
        [right], [part] = problem.keys().values(), problem.parts.values()
        assert answer == pytest.approx(right[:2] if kind == "one-pass" else right, abs=1e-9)
        if kind == "picture-iou":
            continue  # its sides are counted on the grid, where the explorer subtracts corners
        results = [float(value_of(stages_of(each)[-1])) for each in found["sums"]]
        formulas = [numerals_in(stages_of(each)[0]) for each in found["sums"]]
        for name, step in part.steps.items():
            if not isinstance(step, Step) or re.fullmatch(UNNEEDED.get(kind, ""), name):
                continue
            for value in np.ravel(step.value):
                assert pytest.approx(value, abs=5.1e-4) in results, (name, found["sums"])
            if not re.fullmatch(REWORDED.get(kind, ""), name):
                formula = re.split(r" = | \\approx ", step.working)[-2]
                assert numerals_in(formula) in formulas, (step.working, found["sums"])


def seeded(make_case):
    random = Random(make_case.__qualname__)
    return [make_case(random) for _ in range(CASES)]


def box(random):
    """Few coordinates, so that equal, touching and empty boxes are common."""
    unit = random.choice([1, 1, 1, 10])
    (x1, x2), (y1, y2) = (sorted(random.choices(range(-1, 5), k=2)) for _ in "xy")
    return [corner / unit for corner in (x1, y1, x2, y2)]


def level(random):
    return random.choice([0, 0.1, 0.25, 0.4, 0.5, 0.5, 0.7, 1])


def written_as(form, box):
    x, y, w, h = core.to_centre(box)
    forms = {"lecture": (x, y, h, w), "top-left": (*box[:2], w, h), "centre": (x, y, w, h)}
    return forms.get(form, box)


def test_iou_in_every_form():
    def pair(random):
        if random.random() < 0.5:
            return box(random), box(random), random.choice(explorers.BOX_FORMS[:4]), ()
        a, b = (
            np.sort(np.round([[random.random() for _ in "xy"] for _ in "12"], 6), 0).ravel()
            for _ in "ab"
        )
        return a, b, random.choice(explorers.BOX_FORMS[:4]), random.choice([(), (641, 479)])

    cases = seeded(pair)
    found = solved(
        explorers.iou(written_as(form, a), written_as(form, b), form=form, image=image)
        for a, b, form, image in cases
    )
    assert [each["values"][0] for each in found] == pytest.approx(
        [core.iou(a, b) for a, b, *_ in cases], abs=1e-8
    )
    assert any(core.area(a) == core.area(b) == 0 for a, b, *_ in cases)


def test_every_decision_of_nms():
    def crowd(random):
        count = range(random.randint(1, 9))
        given = (
            [box(random) for _ in count],
            [level(random) for _ in count],
            [random.choice("aab") for _ in count],
        )
        return given, {"score_threshold": level(random), "iou_threshold": level(random)}

    cases, ties = seeded(crowd), 0
    found = solved(explorers.nms(*given, **limits) for given, limits in cases)
    for (given, limits), each in zip(cases, found, strict=True):
        trace = core.nms_trace(*given, **limits)
        assert [(x["action"], x["index"], x.get("kept")) for x in each["done"]] == [
            (x.action, x.index, x.kept) for x in trace
        ]
        ties += any(step.iou and step.iou == limits["iou_threshold"] for step in trace)
    assert ties


def test_three_forms_of_ap_and_their_mean():
    def classes(random):
        lists = [
            [random.random() < 0.6 for _ in range(random.randint(0, 14))]
            for _ in range(random.randint(1, 3))
        ]
        # With twenty objects, recall lands exactly on many of the sampled levels.
        counted = [(hits, random.choice([max(sum(hits), 1), sum(hits) + 1, 20])) for hits in lists]
        return counted, random.choice(explorers.AP_FORMS)

    cases = seeded(classes)
    for (counted, form), found in zip(
        cases, solved(explorers.ap(*c, form=f) for c, f in cases), strict=True
    ):
        aps = [core.average_precision(*each, form) for each in counted]
        assert [*found["aps"], found["value"]] == pytest.approx([*aps, np.mean(aps)], abs=1e-9)


def test_objects_are_claimed_as_core_claims_them():
    """Objects lie far apart, so that a detection overlaps only its own."""

    def street(random):
        rows = [
            (level(random), random.randrange(4), level(random) or 0.05)
            for _ in range(random.randint(1, 8))
        ]
        return rows, random.choice([0.25, 0.5, 0.7, 1])

    cases = seeded(street)
    truths = [core.Truth(0, 0, (9 * at, 0, 9 * at + 1, 1)) for at in range(4)]
    for (rows, limit), found in zip(
        cases, solved(explorers.ap_of_matches(r, 4, x) for r, x in cases), strict=True
    ):
        detections = [
            core.Detection(0, 0, (9 * at, 0, 9 * at + 1, iou), score) for score, at, iou in rows
        ]
        assert [mark["hit"] for mark in found["curves"][0]["marks"]] == core.match_detections(
            detections, truths, limit
        )


def test_grad_cam_of_every_size():
    def maps(random):
        shape, numbers = (
            [random.randint(1, 4) for _ in "hwc"],
            np.random.default_rng(random.randrange(999)),
        )
        return numbers.integers(-9, 60, shape), numbers.integers(-999, 999, shape) / random.choice(
            [10, 1000, 10**6]
        )

    cases = seeded(maps)
    for given, found in zip(
        cases, solved(explorers.grad_cam(*each) for each in cases), strict=True
    ):
        assert found["alphas"] == pytest.approx(core.channel_weights(given[1]))
        assert np.allclose(found["maps"][1], core.grad_cam(*given))


def test_windows_of_any_network_on_any_image():
    def network(random):
        layers = [(random.randint(1, 7), random.randint(1, 3)) for _ in range(random.randint(1, 4))]
        return (random.randint(1, 200), random.randint(1, 200)), layers

    cases = seeded(network)
    found = solved(
        explorers.network_windows(image, [explorers.conv(1, *x) for x in layers])
        for image, layers in cases
    )
    for (image, layers), each in zip(cases, found, strict=True):
        window, stride = core.receptive_field(layers)
        if window > min(image):
            assert "is too large" in each["errors"][0]["why"] and "answer" not in each
        else:
            assert each["cells"] == [core.conv_output_size(side, window, stride) for side in image]
            assert (each["box"], each["stride"]) == ([0, 0, window, window], [stride, stride])
    assert any(each["errors"] for each in found)


def test_yolo_targets_on_lines_and_borders():
    def scene(random):
        grid, stride = random.choice([5, 13, 19]), random.choice([8, 32, 44.8])
        centre = random.sample(
            [stride * random.randint(0, grid), random.randint(0, int(grid * stride))], 2
        )
        shape, *anchors = (random.choices([1, 10, 20, 40, 75], k=2) for _ in range(5))
        return (
            core.to_corners(centre + shape),
            anchors,
            grid,
            stride,
            random.choice(explorers.BOX_FORMS[:4]),
        )

    cases = seeded(scene)
    problems = (
        explorers.yolo_target(
            [grid * stride],
            [grid],
            classes=2,
            anchors=anchors,
            objects=[(2, *written_as(form, box))],
            form=form,
        )
        for box, anchors, grid, stride, form in cases
    )
    found = solved(problems)
    for (box, anchors, grid, stride, _), each in zip(cases, found, strict=True):
        [target] = each["targets"]
        code = core.encode_box(box, anchors, grid=grid, stride=stride)
        assert [*target["cell"][::-1], target["anchor"], *target["values"]] == pytest.approx(
            [*code[:3], 1, *code[3:], 0, 1], abs=1e-9
        )
    assert any("far border" in each["text"] for each in found)


def test_models_against_keras():
    import keras
    from keras import layers

    def run(random, count):
        padding = random.choice(["valid", "same"])
        makers = [
            lambda: layers.Conv2D(
                random.randint(1, 9), random.randint(1, 5), random.randint(1, 2), padding
            ),
            lambda: layers.MaxPooling2D(random.randint(2, 3), random.choice([None, 1, 2]), padding),
            lambda: layers.AveragePooling2D(2),
            lambda: layers.Dense(random.randint(1, 5)),
            lambda: layers.Dropout(0.5),
            layers.BatchNormalization,
        ]
        return [random.choice(makers)() for _ in range(count)]

    def through(tensor, run):
        for layer in run:
            tensor = layer(tensor)
        return tensor

    random, problems, models = Random(0), [], []
    for _ in range(20):
        shape = random.randint(60, 80), random.randint(60, 80), random.randint(1, 3)
        ends = [layers.Flatten, layers.GlobalAveragePooling2D]
        stem, tail, extra = run(random, 1), [layers.Dense(3)], [layers.Dense(2)]
        branches = [[*run(random, 2), random.choice(ends)()] for _ in range(random.randint(2, 4))]
        image = keras.Input(shape)
        forked = through(image, stem)
        flat = [through(forked, branch) for branch in branches]
        models.append(
            keras.Model(image, [through(layers.concatenate(flat), tail), through(flat[1], extra)])
        )
        rows = explorers.layer_rows
        problems.append(
            explorers.model(
                shape,
                *map(rows, branches),
                stem=rows(stem),
                tail=rows(tail),
                outputs=[(2, rows(extra))],
            )
        )
    assert [each["total"] for each in solved(problems)] == [m.count_params() for m in models]


def test_the_check_of_sums_can_fail():
    assert not adds_up("0.018 × 50 ≈ 0.875")
    assert not adds_up("α = 1 / 3 = 0.333")
    assert adds_up("α = (1 + 1,000) / 3 = 1001/3 ≈ 333.667")
    assert value_of("⌊(9 − 2) / 2⌋ + max(−1, 1/4)") == Fraction(13, 4)


def test_an_address_gives_back_the_same_problem_in_either_language():
    problems = [drawn(kind, 1)[0].solve for kind in ANSWERS]
    first = solved(problems)
    again = solved([case(each["address"]) for each in first], "th")
    assert not any(each["isMalformed"] or each["errors"] for each in first + again)
    assert [each["address"] for each in again] == [each["address"] for each in first]

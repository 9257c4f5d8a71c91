"""The live networks' arithmetic is a second copy of snippets.core. The two must agree."""

import json
import random

import numpy as np
import pytest

from snippets import core

CASES = 1000
RUN = """async ([module, call, cases]) => {
  const load = (path) => import(new URL(`source/${path}.js`, location));
  const shared = await load("shared/maths/detection");
  const m = { ...shared, ...(await load(module)) };
  const run = new Function("m", `return ${call}`)(m);
  return JSON.stringify(JSON.parse(cases).map((given) => run(...given)));
}"""


@pytest.fixture
def agree(page):
    """Asserts that a call in the browser gives what Python gives, on every seeded case."""
    page.goto("404.html")

    def compare(module, call, make_case, expected):
        rng = random.Random(module)
        cases = [make_case(rng) for _ in range(CASES)]
        found = json.loads(page.evaluate(RUN, [module, call, json.dumps(cases)]))
        for case, theirs in zip(cases, found, strict=True):
            assert flat(theirs) == pytest.approx(flat(expected(*case)), abs=1e-9), case
        return cases

    return compare


def flat(value):
    if isinstance(value, list | tuple | np.ndarray):
        return [leaf for part in value for leaf in flat(part)]
    return [value]


def box(rng):
    """Few coordinates, so that equal, touching and empty boxes are common."""
    unit = rng.choice([1, 1, 1, 0.1])
    (x1, x2), (y1, y2) = (sorted(rng.choices(range(-1, 5), k=2)) for _ in "xy")
    return [unit * corner for corner in (x1, y1, x2, y2)]


def level(rng):
    return rng.choice([0, 0.1, 0.25, 1 / 3, 0.5, 0.5, 0.7, 1])


def test_iou(agree):
    cases = agree(
        "shared/maths/boxes",
        "(a, b) => [m.area(a), m.area(m.overlapOf(a, b) ?? [0, 0, 0, 0]), m.iou(a, b)]",
        lambda rng: [a := box(rng), a if rng.random() < 0.1 else box(rng)],
        lambda a, b: [core.area(a), core.intersection(a, b), core.iou(a, b)],
    )
    assert any(core.area(a) == core.area(b) == 0 for a, b in cases)
    assert any(core.iou(a, b) == 1 for a, b in cases)


def test_every_step_of_nms(agree):
    def case(rng):
        count = range(rng.randint(0, 9))
        boxes, scores = [box(rng) for _ in count], [level(rng) for _ in count]
        return [boxes, scores, [rng.choice("aab") for _ in count], level(rng), level(rng)]

    def expected(boxes, scores, labels, score, overlap):
        steps = core.nms_trace(boxes, scores, labels, score_threshold=score, iou_threshold=overlap)
        return [[step.action, step.index, step.kept, step.iou] for step in steps]

    call = """(boxes, scores, labels, ...limits) => m.nms(
      boxes.map((box, at) => ({ box, score: scores[at], label: labels[at] })), ...limits,
    ).map((step) => [step.action, step.index, step.kept, step.overlap?.value])"""
    cases = agree("shared/maths/boxes", call, case, expected)
    assert any(0 < step[3] == each[4] for each in cases for step in expected(*each) if step[3])
    assert any(each[3] in each[1] and len(set(each[1])) < len(each[1]) for each in cases)


def test_matching_detections(agree):
    def case(rng):
        found, truths = ([box(rng) for _ in range(rng.randint(0, most))] for most in (8, 6))
        return [found, truths, level(rng)]

    def expected(found, truths, threshold):
        same = {"image": "a", "label": "car"}
        found = [core.Detection(box=each, score=0.5, **same) for each in found]
        truths = [core.Truth(box=each, **same) for each in truths]
        return core.match_detections(found, truths, threshold)

    call = "(...given) => m.matchDetections(...given).map((match) => match.hit)"
    cases = agree("live/arithmetic/matching", call, case, expected)
    assert sum(any(expected(*each)) for each in cases) > CASES / 10


def test_ap(agree):
    def case(rng):
        hits = [rng.random() < 0.6 for _ in range(rng.randint(0, 14))]
        objects = rng.choice([max(sum(hits), 1), sum(hits) + 1, 20])
        return [hits, objects]

    agree(
        "shared/maths/ap",
        """(hits, objects) => {
          const marks = hits.map((hit) => ({ hit }));
          const { precision, recall, ap } = m.curveOf({ objects, marks }, m.ALL_POINT, "AP");
          return [precision, recall, ap.value];
        }""",
        case,
        lambda *given: [core.precision_recall(*given[:2]), core.average_precision(*given)],
    )

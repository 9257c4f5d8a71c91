"""Run every page's script, and hold what it gives against what was recorded."""

import contextlib
import io
import re
import subprocess
import sys
from pathlib import Path

import pytest

from convnet_guide.source.outline import outline_of
from convnet_guide.source.project import Project
from convnet_guide.source.questions import questions_in
from convnet_guide.source.script import script_of
from convnet_guide.verify.runner import run_script

PROJECT = Project(Path(__file__).parent.parent)
SCRIPTED = [page for page in PROJECT.pages() if script_of(page, PROJECT)]
every_script = pytest.mark.parametrize("page", SCRIPTED, ids=lambda page: page.key)


def comparable(entry):
    """A figure is compared by its data, and a training run by all but its digits."""
    entry = {name: value for name, value in entry.items() if name != "file"}
    if entry.get("varies"):
        entry = {name: entry[name] for name in ("figure", "size", "output") if name in entry}
        entry["output"] = re.sub(r" *-?\d[\d.]*(e-?\d+)? *", "#", entry.get("output", ""))
    return entry


def within_tolerance(value):
    if isinstance(value, dict):
        return {name: within_tolerance(part) for name, part in value.items()}
    if isinstance(value, list):
        return [within_tolerance(part) for part in value]
    return pytest.approx(value, rel=1e-3, abs=2e-3) if isinstance(value, float) else value


def describe(names):
    """The Keras models among some variables, whatever their layers happen to be called."""
    from snippets.drawing.graph import calls_of

    described = {}
    for name, model in names.items():
        if hasattr(model, "outputs") and hasattr(model, "layers") and not isinstance(model, type):
            calls = calls_of(model)
            described[name] = [
                (
                    call.shape,
                    {k: v for k, v in call.layer.get_config().items() if k != "name"},
                    [calls.index(source) for source in call.sources],
                )
                for call in calls
            ]
    return described


def behaviour(listing, names_before):
    import keras

    keras.utils.set_random_seed(0)
    names = dict(names_before)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(listing, names)
    made = {name: value for name, value in names.items() if value is not names_before.get(name)}
    return describe(made), re.sub(r"\d\.\d+", "#", output.getvalue())


def check_other_answers(page, entries, run):
    """A blank's first answer is the listing's own text. Each other must do the same thing."""
    for question in questions_in(PROJECT.read(page.file("en"))):
        blanks = [question.value(choice, entries) for choice in question.choices]
        others = [(blank, other) for blank in blanks for other in blank.get("also", [])]
        if others:
            listing, names = (
                entries[question.listing]["listing"],
                run.names_before[question.listing],
            )
            expected = behaviour(listing, names)
            for blank, other in others:
                variant = listing.replace(
                    blank["code"].join(blank["between"]), other.join(blank["between"])
                )
                assert variant != listing
                assert behaviour(variant, names) == expected, f"{question.id}: {other}"


@every_script
def test_script_gives_the_recorded_results(page, results):
    run = run_script(results.script(page), results)
    recorded = results.recorded(page)["entries"]
    assert list(run.entries) == list(recorded), "run `make sync`"
    for key, entry in recorded.items():
        assert comparable(run.entries[key]) == within_tolerance(comparable(entry)), key
    check_other_answers(page, results.entries(page.key), run)


@every_script
def test_listings_pasted_in_order_need_nothing_hidden(page, results):
    regions = dict.fromkeys(name for _, name in outline_of(PROJECT.read(page.file("en"))).regions)
    pasted = "\n".join(results.entries(page.key)[name]["listing"] for name in regions)
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--select", "F821", "-"]
    undefined = subprocess.run(command, input=pasted, capture_output=True, encoding="utf-8")
    assert undefined.returncode == 0, undefined.stdout

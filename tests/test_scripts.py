"""Run every page's script, and hold what it gives against what was recorded."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from convnet_guide.source.outline import outline_of
from convnet_guide.source.project import Project
from convnet_guide.source.script import script_of
from convnet_guide.verify.runner import run_script
from tests.blanks import check_blanks

PROJECT = Project(Path(__file__).parent.parent)
SCRIPTED = [page for page in PROJECT.pages() if script_of(page, PROJECT)]
FILE_FIELDS = ("figure", "large", "file")  # which sync adds, and the check holds to the files
every_script = pytest.mark.parametrize("page", SCRIPTED, ids=lambda page: page.key)


def comparable(entry):
    """A figure is compared by its data, and a training run by all but its digits."""
    entry = {name: value for name, value in entry.items() if name not in FILE_FIELDS}
    if entry.get("varies"):
        entry = {name: entry[name] for name in ("size", "output") if name in entry}
        entry["output"] = re.sub(r" *-?\d[\d.]*(e-?\d+)? *", "#", entry.get("output", ""))
    return entry


def within_tolerance(value):
    if isinstance(value, dict):
        return {name: within_tolerance(part) for name, part in value.items()}
    if isinstance(value, list):
        return [within_tolerance(part) for part in value]
    return pytest.approx(value, rel=1e-3, abs=2e-3) if isinstance(value, float) else value


@every_script
def test_script_gives_the_recorded_results(page, results):
    run = run_script(results.script(page), results)
    recorded = results.recorded(page)["entries"]
    assert list(run.entries) == list(recorded), "run `make sync`"
    for key, entry in recorded.items():
        assert comparable(run.entries[key]) == within_tolerance(comparable(entry)), key
    for figure in run.figures.values():
        figure.draw_without_rendering()
    check_blanks(PROJECT.read(page.file("en")), results.entries(page.key), run.names_before)


@every_script
def test_listings_pasted_in_order_need_nothing_hidden(page, results):
    regions = dict.fromkeys(name for _, name in outline_of(PROJECT.read(page.file("en"))).regions)
    pasted = "\n".join(results.entries(page.key)[name]["listing"] for name in regions)
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--select", "F821", "-"]
    undefined = subprocess.run(command, input=pasted, capture_output=True, encoding="utf-8")
    assert undefined.returncode == 0, undefined.stdout

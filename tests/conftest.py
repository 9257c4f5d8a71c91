import os
from pathlib import Path

import pytest

from convnet_guide.source.project import Project
from convnet_guide.source.results import Results

ROOT = Path(__file__).parent.parent
# As the runner does, but before any test imports TensorFlow.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")


@pytest.fixture(scope="session")
def results():
    return Results(Project(ROOT))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A skipped test would let a number go unproved, so it counts as a failure."""
    report = yield
    if report.skipped:
        report.outcome = "failed"
    return report

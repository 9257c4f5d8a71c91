import gc
import os
from pathlib import Path

import pytest

from convnet_guide.source.project import Project
from convnet_guide.source.results import Results

ROOT = Path(__file__).parent.parent
# As the runner does, but before any test imports TensorFlow.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
# So that the workers end together, on short files. `make test` keeps this order.
SLOWEST_FIRST = ("tests/test_scripts.py", "tests/browser/", "tests/test_", "tests/guide/", "tests/")


@pytest.fixture(scope="session")
def results():
    return Results(Project(ROOT))


def pytest_addoption(parser):
    parser.addoption("--page", help="run only the tests of the pages with this in their path")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Importing TensorFlow makes a great many objects that last, so the collector skips them."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def is_about(item, pages):
    given = item.callspec.params.values() if hasattr(item, "callspec") else []
    own_files = [f"tests/pages/test_{page.key}.py" for page in pages]
    return item.location[0] in own_files or any(page in given for page in pages)


def pytest_collection_modifyitems(config, items):
    if word := config.getoption("page"):
        pages = Project(ROOT).pages([word])
        items[:] = [item for item in items if is_about(item, pages)]
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in SLOWEST_FIRST])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A skipped test would let a number go unproved, so it counts as a failure."""
    report = yield
    if report.skipped:
        report.outcome = "failed"
    return report

"""Notebooks on Colab's versions, where digits may differ. `make colab` runs one."""

from pathlib import Path

import pytest

from convnet_guide.source.project import Project
from tests.notebooks import run_from_the_top

ROOT = Path(__file__).parents[2]
PAGES = [page for page in Project(ROOT).pages() if page.is_taught]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.key)
def test_download_runs_and_leaves_numpy_alone(page, results, tmp_path):
    _, outputs = run_from_the_top(page, results, ROOT / ".venv/colab/bin/python", tmp_path)
    assert any(now for _, now in outputs)

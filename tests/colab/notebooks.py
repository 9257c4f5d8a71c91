"""Notebooks on Colab's versions, where digits may differ. `make colab` runs one."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from convnet_guide.outputs.notebook.set_up import install_source
from convnet_guide.source.project import Project
from tests.notebooks import run_from_the_top

ROOT = Path(__file__).parents[2]
PYTHON = ROOT / ".venv/colab/bin/python"
PAGES = [page for page in Project(ROOT).pages() if page.is_taught]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.key)
def test_download_runs_and_leaves_numpy_alone(page, results, tmp_path):
    set_up, outputs = run_from_the_top(page, results, PYTHON, tmp_path)
    assert set_up == ""
    assert any(now for _, now in outputs)


def test_set_up_installs_a_missing_package_and_leaves_numpy_alone(results):
    """Colab has them all today, so one is taken away."""
    pins = (ROOT / "tests/colab/pins.txt").read_text()
    uv = [sys.executable, "-m", "uv", "pip"]
    subprocess.run([*uv, "uninstall", "--python", PYTHON, "safetensors"], check=True)
    cell = install_source("import numpy\nimport safetensors", results.code)
    shown = "import safetensors; print('numpy==' + version('numpy'))"
    printed = subprocess.check_output(
        [PYTHON, "-m", "IPython", "-c", f"{cell}\n{shown}"], text=True
    )
    assert re.search(r"(?m)^numpy==\S+", pins)[0] in printed

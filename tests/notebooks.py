"""Runs a page's download from the top in a Jupyter kernel, away from the checkout."""

import json
import re

import nbformat
from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

from convnet_guide.markdown.context import Context
from convnet_guide.outputs.notebook import notebook_of

# As on Colab, NumPy is loaded already. The notebook has only the modules that it carries.
BEFORE = """
import numpy, pathlib, sys
sys.path = [p for p in sys.path if not pathlib.Path(p, "snippets").is_dir()]
"""
AFTER = """
import importlib.metadata, sys
assert importlib.metadata.version("numpy") == sys.modules["numpy"].__version__
"""


def notebook(page, language, results, site=""):
    made = nbformat.from_dict(notebook_of(Context(page, language, results, []), site))
    nbformat.validate(made)
    return made


def code_of(made):
    return [cell for cell in made.cells if cell.cell_type == "code"]


def listings_of(made):
    return [cell for cell in code_of(made) if cell.execution_count]


def printed(cell):
    return "".join(each.text for each in cell.outputs if each.get("name") == "stdout")


def has_figure(cell):
    return any(kind.startswith("image/") for each in cell.outputs for kind in each.get("data", {}))


def words_of(text):
    return re.sub(r"-?\d[\d.]*(e-?\d+)?|\s", "", text)


def run_from_the_top(page, results, python, folder):
    """What the set-up printed, and what each listing that is shown printed before and now."""
    made = notebook(page, "en", results)
    set_up = [cell for cell in code_of(made) if not cell.execution_count]
    shown = [(c, printed(c), has_figure(c)) for c in listings_of(made) if not c.metadata]
    first, last = (nbformat.v4.new_code_cell(source) for source in (BEFORE, AFTER))
    made.cells = [first, *made.cells, last]
    (folder / "own").mkdir()
    argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (folder / "own/kernel.json").write_text(json.dumps({"argv": argv, "language": "python"}))
    specs = KernelSpecManager(kernel_dirs=[str(folder)])
    manager = KernelManager(kernel_name="own", kernel_spec_manager=specs)
    client = NotebookClient(made, manager, timeout=900, resources={"metadata": {"path": folder}})
    client.execute(cleanup_kc=True)
    for cell, text, had_figure in shown:
        assert (words_of(printed(cell)), has_figure(cell)) == (words_of(text), had_figure)
    said = re.sub(r"Writing \w+_code/\S+\n", "", "".join(map(printed, set_up)))
    return said, [(text, printed(cell)) for cell, text, _ in shown]

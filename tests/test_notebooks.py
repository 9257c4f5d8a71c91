"""Each lab's download, run from the top in a Jupyter kernel, away from the checkout."""

import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from convnet_guide.render.context import Context
from convnet_guide.render.notebook import download
from convnet_guide.source.project import Project

LABS = [page for page in Project(Path(__file__).parent.parent).pages() if page.is_lab]
every_lab = pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.key)
# Hides the installed package, so that the notebook has only the modules that it carries.
WITHOUT_THE_GUIDE = """
import sys, pathlib
sys.path = [p for p in sys.path if not pathlib.Path(p, "snippets").is_dir()]
"""


def notebook(lab, language, results, address=""):
    made = nbformat.from_dict(download(Context(lab, language, results, []), address))
    nbformat.validate(made)
    return made


def code_of(made):
    return [cell for cell in made.cells if cell.cell_type == "code"]


def printed(cell):
    return "".join(
        output.get("text", "") for output in cell.outputs if output.get("name") == "stdout"
    )


def words_of(text):
    return re.sub(r"-?\d[\d.]*(e-?\d+)?|\s", "", text)


def test_there_are_four_labs():
    assert len(LABS) == 4


@every_lab
def test_download_runs_and_prints_what_the_page_shows(lab, results, tmp_path):
    made = notebook(lab, "en", results)
    shown = [(printed(cell), "display_data" in str(cell.outputs)) for cell in code_of(made)[1:]]
    made.cells.insert(0, nbformat.v4.new_code_cell(WITHOUT_THE_GUIDE))
    del made.cells[0]["id"]
    NotebookClient(made, timeout=900, resources={"metadata": {"path": tmp_path}}).execute()
    fixed = {e["output"] for e in results.entries(lab.key).values() if e.keys() == {"output"}}
    for cell, (text, has_figure) in zip(code_of(made)[2:], shown, strict=True):
        assert words_of(printed(cell)) == words_of(text)
        assert text not in fixed or printed(cell).split() == text.split()
        assert any("image/png" in output.get("data", {}) for output in cell.outputs) == has_figure


@every_lab
def test_set_up_cell_installs_everything_that_is_imported(lab, results):
    install, *cells = code_of(notebook(lab, "en", results))
    pinned = set(re.findall(r"([\w-]+)==", install.source))
    imported = {
        name for c in cells for name in re.findall(r"(?m)^\s*(?:from|import) (\w+)", c.source)
    }
    owners = packages_distributions()
    for module in imported - sys.stdlib_module_names - {"snippets"}:
        assert {owner.lower().replace("_", "-") for owner in owners[module]} & pinned, module


@every_lab
def test_languages_share_their_code_and_their_text_is_plain_markdown(lab, results):
    thai, english = (
        notebook(lab, x, results, "https://example.org/labs/lab/") for x in ("th", "en")
    )
    assert code_of(thai) == code_of(english)
    prose = "\n".join(cell.source for cell in thai.cells if cell.cell_type == "markdown")
    assert not re.search(r"<!--|\{#|```math|--8<--|\.md[)#]|\]\(\.\./", prose)
    assert re.search(r"\(https://example\.org/\d\d-", prose)

"""Each page's download. test_scripts.py runs every listing, so only two notebooks are run here."""

import ast
import re
import subprocess
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from nbconvert import HTMLExporter

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.downloads import notebook_button
from convnet_guide.outputs.notebook.set_up import file_sources
from convnet_guide.source.code import CodeFiles
from convnet_guide.source.document import read_document
from convnet_guide.source.listings import regions_of
from convnet_guide.source.project import LANGUAGES, Project
from tests.notebooks import code_of, has_figure, listings_of, notebook, run_from_the_top

ROOT = Path(__file__).parent.parent
PAGES = [page for page in Project(ROOT).pages() if page.is_taught]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.key)
ENDINGS = (".py", "/__init__.py")
COMES_WITH = {"httpx": "huggingface_hub"}
OWNERS = packages_distributions()


def imports_of(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (("." * node.level + (node.module or ""), a.name) for a in node.names)


def literal(name, made):
    """What a set-up cell assigns to a name."""
    for cell in code_of(made):
        if found := re.search(rf"(?ms)^{name} = (\{{.*^\}})\n+missing = ", cell.source):
            return ast.literal_eval(found[1])
    return {}


def files_of(made):
    written = (re.match(r"%%writefile \w+/(\S+)\n(.*)", c.source, re.DOTALL) for c in code_of(made))
    return {found[1]: found[2] for found in written if found}


@pytest.mark.parametrize("key", ["shared_layers", "r_cnn"])
def test_download_runs_installs_nothing_and_prints_what_the_page_shows(key, results, tmp_path):
    set_up, outputs = run_from_the_top(results.pages[key], results, sys.executable, tmp_path)
    assert set_up == ""
    assert outputs
    assert [now.split() for _, now in outputs] == [shown.split() for shown, _ in outputs]


@every_page
def test_cells_are_the_pages_listings_in_order(page, results):
    regions = (name for _, name in read_document(results.project, page, "en").outline.regions)
    cells = (cell.source for cell in listings_of(notebook(page, "en", results)))
    entries = results.entries(page.key)
    assert [*dict.fromkeys(cells)] == [*dict.fromkeys(entries[r]["listing"] for r in regions)]


@every_page
def test_everything_that_is_imported_is_carried_or_installed(page, results):
    made = notebook(page, "en", results)
    files, needed = files_of(made), literal("needed", made)
    modules = {name: source for name, source in files.items() if "__init__" not in name}
    assert modules == {name: (ROOT / name).read_text("utf-8") for name in modules}
    for source in [*(cell.source for cell in listings_of(made)), *files.values()]:
        for module, name in imports_of(source):
            top, path = module.split(".")[0], module.replace(".", "/")
            if top == "snippets":
                wanted = {f"{p}{end}" for p in (path, f"{path}/{name}") for end in ENDINGS}
                assert {file for file in wanted if (ROOT / file).is_file()} <= files.keys()
                if (front := f"{path}/__init__.py") in files and name:
                    assert f"{path}/{name}" in str([*files]) or name in files[front]
            elif top and top not in sys.stdlib_module_names:
                top = COMES_WITH.get(top, top)
                assert needed[top].split("<=")[0] in {
                    o.lower().replace("_", "-") for o in OWNERS[top]
                }


def test_module_arrives_whole_with_the_data_that_it_names(tmp_path):
    reader = """\
from pathlib import Path
TEXT = '''a\\n''' + "\\\\ก"
DATA = Path(__file__).with_name("weights.npz").read_bytes()
"""
    folder = tmp_path / "guide/snippets"
    folder.mkdir(parents=True)
    for name, contents in {
        "__init__.py": b"",
        "a.py": reader.encode(),
        "weights.npz": b"\xff",
    }.items():
        (folder / name).write_bytes(contents)
    listing = "from snippets.a import *\nassert (TEXT, DATA) == ('a\\n\\\\ก', b'\\xff')"
    cells = [*file_sources(listing, "own_code", CodeFiles(Project(folder.parent))), listing]
    run = f"import IPython\nfor cell in {cells!r}:\n"
    run += "    IPython.InteractiveShell.instance().run_cell(cell).raise_error()"
    subprocess.run([sys.executable, "-I", "-c", run], cwd=tmp_path, check=True)
    assert (tmp_path / "own_code/snippets/a.py").read_text("utf-8") == reader


def test_only_the_modules_that_are_used_are_written(results):
    cells = file_sources("from snippets.core import iou", "own_code", results.code)
    assert [cell.split("\n")[0].rpartition("snippets/")[2] for cell in cells[1:]] == [
        "__init__.py",
        "core/__init__.py",
        "core/boxes.py",
        "core/checks.py",
    ]
    assert "suppression" not in cells[2]


@pytest.mark.parametrize("ending", ["", "/", ".git"])
def test_notebook_opens_in_colab_where_the_guide_is_on_github(results, ending):
    def button(repository):
        return notebook_button(
            Context(results.pages["detr"], "en", results, [], repository=repository)
        )

    opened = "https://colab.research.google.com/github/course/guide/blob/notebooks/"
    assert f'"{opened}en/labs/detr/detr.ipynb"' in button(
        f"https://github.com/course/guide{ending}"
    )
    assert "Colab" not in button("") + button("https://example.org/course/guide")


@every_page
def test_languages_share_their_code_and_their_text_is_plain_markdown(page, results):
    thai, english = (notebook(page, each, results, "https://example.org/a/") for each in LANGUAGES)
    assert code_of(thai) == code_of(english)
    prose = "\n".join(cell.source for cell in english.cells if cell.cell_type == "markdown")
    assert "(https://example.org/a/en/" in prose
    prose = re.sub(r"\(https://github\.com/\S+\)", "", prose)  # a source may be a Markdown file
    assert not re.search(r"<!--|\{#|```math|--8<--|\.md[)#]|\]\(\.\./|<div|\[!|\[x\] |_GAP", prose)
    assert set(re.findall(r"\(data:image/([\w+]+)", prose)) <= {"png", "jpeg", "svg+xml"}


def test_question_hides_its_answer(results):
    made = notebook(results.pages["shared_layers"], "en", results)
    (cell,) = (cell for cell in made.cells if "Conv2D(___1___, " in cell.source)
    asked, answer = cell.source.split("<details>")
    assert "`32`" not in asked
    assert "1. `32`" in answer


def test_nbconvert_keeps_every_figure_of_the_labs(results):
    exporter = HTMLExporter(template_name="basic")
    for lab in (page for page in PAGES if page.is_lab):
        made = notebook(lab, "en", results)
        html = exporter.from_notebook_node(made)[0]
        figures = read_document(results.project, lab, "en").outline.figures
        assert any(map(has_figure, code_of(made)))
        shown = re.findall(r'src="data:image/(?:png|jpeg|svg\+xml);base64,[\w/]', html)
        assert len(shown) == len(figures)


@pytest.mark.parametrize(
    "file", sorted(ROOT.glob("snippets/*/*/listings.py")), ids=lambda f: f.parent.name
)
def test_listings_file_holds_only_regions_and_nothing_of_its_own_page(file):
    source = file.read_text("utf-8")
    regions, tree = regions_of(source).values(), ast.parse(source)
    statements = tree.body[bool(ast.get_docstring(tree)) :]
    hidden = [
        statement.lineno
        for statement in statements
        if not any(region.first_line < statement.lineno < region.last_line for region in regions)
    ]
    assert hidden == []
    own = (".", "snippets.record", f"snippets.{file.parent.parent.name}")
    assert [module for module, _ in imports_of(source) if module.startswith(own)] == []

"""Adding, misplacing and renaming pages, and the other files that a contributor edits."""

import shutil
from pathlib import Path

import pytest

from convnet_guide.source.project import LANGUAGES

OTHER = """\
---
description: More.
---

# More {#top}

See [it](01-area.md#working).
And [its top](01-area.md).
"""


def add_page(guide, path, text=OTHER):
    for language in LANGUAGES:
        guide.write(f"docs/{language}/{path}", text)


def only_problem(guide):
    (problem,) = guide.problems()
    return problem


def test_page_missing_from_the_menu(guide):
    add_page(guide, "02-more.md")
    assert "Add the line `- 02-more.md` to the nav" in only_problem(guide)


@pytest.mark.parametrize("file", ["docs/more.md", "docs/fr/01-area.md"])
def test_page_outside_a_language(guide, file):
    guide.write(file, OTHER)
    assert only_problem(guide).startswith(f"{file}:1: a page belongs in a language's folder")


def test_menu_that_is_not_yaml(guide):
    guide.change("mkdocs.yml", "  - 01-area.md", "  - Area: size: 01-area.md")
    line = guide.read("mkdocs.yml").count("\n")
    assert only_problem(guide).startswith(f"mkdocs.yml:{line}: this is not YAML")


def test_each_step_of_renaming_a_page_gets_one_line(guide):
    add_page(guide, "02-more.md")
    guide.list_pages()

    def rename(old, new):
        (guide.root / old).rename(guide.root / new)

    rename(guide.english, "docs/en/01-size.md")
    assert "give both languages one name" in only_problem(guide)
    rename(guide.thai, "docs/th/01-size.md")
    assert "no page 01-area.md. If it is now 01-size.md" in only_problem(guide)
    guide.list_pages()
    assert "rename it to snippets/lessons/size" in only_problem(guide)
    for ending in ("py", "json"):
        rename(f"snippets/lessons/area.{ending}", f"snippets/lessons/size.{ending}")
    guide.run("sync")
    include, links = guide.problems()
    assert 'write --8<-- "lessons/size.py:region" alone (and 1 more like it' in include
    assert "01-area.md (and 4 more like it, in docs/en/02-more.md, docs/glossary.toml," in links


def test_own_picture_among_the_figures_is_sent_home(guide):
    guide.write("docs/assets/figures/area/board.png", b"")
    assert "move it to docs/assets/pictures" in only_problem(guide)


def test_cited_year_needs_no_script(guide):
    guide.write("docs/cited.toml", '[lenet]\nsource = "https://example.org/a"\nyear = "1998"\n')
    for file in (guide.thai, guide.english):
        cited = "[In](https://example.org/a) 1998<!--cited:lenet.year-->."
        guide.change(file, "Double it.", cited)
    assert guide.problems() == []
    guide.change(guide.english, "1998", "1989")
    assert "prints 1989" in only_problem(guide)


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ('menu = { en = "Menu" }', "needs both languages"),
        ('menu = { th = "", en = "Menu" }', "needs some text"),
        ('menu = { th = "{n}", en = "Menu" }', "same {slots}"),
        ('menu = { th = "เมนู", en = "7 menus" }', "holds 7"),
        ("menu = { th = “เมนู” }", "straight quotes"),
        ("", "no interface text is called 'menu'"),
    ],
)
def test_bad_interface_text_gets_one_line(guide, new, cause):
    package = Path(__file__).parents[2] / "convnet_guide"
    for folder in ("web/interface", "mkdocs/theme"):
        shutil.copytree(package / folder, guide.root / "convnet_guide" / folder)
    guide.change("convnet_guide/web/interface/site.toml", 'menu = { th = "เมนู", en = "Menu" }', new)
    assert cause in only_problem(guide)


@pytest.mark.parametrize(
    ("code", "cause"),
    [("raise SystemExit(0)", "exits here"), ("while True: print('a' * 99)", "Print less")],
)
def test_script_that_exits_or_floods_gets_one_line_and_changes_nothing(guide, code, cause):
    guide.change(guide.script, "width = 40\n", f"width = 40\n{code}\n")
    before = guide.files()
    run = guide.run("sync")
    (line,) = run.stderr.splitlines()
    assert (run.returncode, guide.files()) == (1, before)
    assert line.startswith(f"{guide.script}:7: ")
    assert cause in line

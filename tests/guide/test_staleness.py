"""A result goes stale when something that could change it does, and only then."""

import re

import pytest

STALE = "has changed since it was last run"


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("snippets/working/notation.py", "# How tightly", "# Just how tightly"),
        ("snippets/working/steps.py", '"""One line of working', '"""A line of working'),
        ("snippets/working/steps.py", "\nclass Step", "\n\n# A remark.\nclass Step"),
        ("snippets/core/boxes.py", "def iou", "unused = 1\n\n\ndef iou"),
    ],
)
def test_remarks_and_unused_modules_leave_results_fresh(guide, file, old, new):
    guide.change(file, old, new)
    assert guide.problems() == []


def test_only_the_module_that_defines_an_imported_name_counts(guide):
    guide.write(guide.script, "from snippets.core import iou\n" + guide.read(guide.script))
    assert guide.run("sync").returncode == 0
    guide.change("snippets/core/pooling.py", "\ndef ", "\nunused = 1\ndef ")
    assert guide.problems() == []
    guide.change("snippets/core/boxes.py", "\ndef ", "\nunused = 1\ndef ")
    assert STALE in guide.problems()[0]


@pytest.mark.parametrize("file", ["snippets/lessons/widths.csv", "snippets/pins.txt"])
def test_data_and_pinned_versions_count(guide, file):
    guide.write(file, "1")
    guide.write(guide.script, guide.read(guide.script) + 'WIDTHS = "widths.csv"  # a # in it\n')
    assert guide.run("sync").returncode == 0
    guide.write(file, "2")
    (problem,) = guide.problems()
    assert STALE in problem


RESULTS = "snippets/lessons/area.json"
DAMAGES = {
    "edited": lambda text: text.replace('["40"]', '["41"]'),
    "output edited": lambda text: text.replace("area: 1200", "area: 9999"),
    "entry lost": lambda text: re.sub(r' "width".*\n', "", text),
    "conflict": lambda text: f"<<<<<<< HEAD\n{text}=======\n{text}>>>>>>> theirs\n",
    "empty object": lambda text: "{}",
    "empty file": lambda text: "",
    "list": lambda text: "[]",
    "not UTF-8": lambda text: b"\xff" + text.encode(),
}


@pytest.mark.parametrize("damage", DAMAGES.values(), ids=DAMAGES)
def test_damaged_results_get_one_message(guide, damage):
    guide.write(RESULTS, damage(guide.read(RESULTS)))
    (problem,) = guide.problems()
    assert problem.startswith(RESULTS) and "not as their script recorded" in problem


@pytest.mark.parametrize("damage", ["edited", "conflict"])
def test_sync_reruns_damaged_results_and_leaves_pages_alone(guide, damage):
    before = guide.files()
    guide.write(RESULTS, DAMAGES[damage](guide.read(RESULTS)))
    assert guide.run("sync").returncode == 0
    assert guide.files() == before


def test_syncing_one_page_does_not_trust_the_damaged_results_of_another(guide):
    for language in ("th", "en"):
        page = "# Other {#top}\n\nIt is 40<!--area:width--> wide.\n"
        guide.write(f"docs/{language}/02-other.md", page)
    guide.list_pages()
    before = guide.files()
    guide.write(RESULTS, DAMAGES["edited"](guide.read(RESULTS)))
    guide.run("sync", "other")
    assert guide.files() == before


def test_line_ends_and_a_byte_order_mark_are_no_damage(guide):
    guide.write(RESULTS, "\ufeff" + guide.read(RESULTS).replace("\n", "\r\n"))
    assert guide.problems() == []


def test_deleted_results_ask_for_a_sync_and_not_for_their_figures_to_go(guide):
    (guide.root / "snippets/lessons/area.json").unlink()
    guide.write("docs/assets/figures/area/square.svg", "<svg/>")
    (problem,) = guide.problems()
    assert "Run `make sync`" in problem

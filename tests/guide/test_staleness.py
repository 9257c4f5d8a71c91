"""A result goes stale when something that could change it does, and only then."""

import pytest

STALE = "has changed since it was last run"


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("snippets/record/steps.py", "# How tightly", "# Just how tightly"),
        ("snippets/record/steps.py", '"""One line of working', '"""A line of working'),
        ("snippets/record/steps.py", "\nclass Step", "\n\n# A remark.\nclass Step"),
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


def test_digits_of_a_training_run_cannot_be_edited(guide):
    guide.write(guide.script, guide.read(guide.script) + 'page.varies("area_listing.output")\n')
    assert guide.run("sync").returncode == 0
    for file in (guide.thai, guide.english, "snippets/lessons/area.json"):
        guide.change(file, "area: 1200", "area: 9999")
    (problem,) = guide.problems()
    assert "'area_listing.output' in snippets/lessons/area.json is not what this script" in problem

import pytest


def test_changed_input_fails_the_page_until_sync_rewrites_only_bound_text(guide):
    before = guide.read(guide.english)
    guide.change(guide.script, "width = 40", "width = 25")
    assert guide.run("check").returncode == 1
    assert guide.run("sync").returncode == 0
    expected = before
    for old, new in [("40", "25"), ("1,200", "750"), ("1{,}200", "750"), ("1200", "750")]:
        expected = expected.replace(old, new)
    expected = expected.replace("−10", "5").replace("80", "50").replace("1,600", "625")
    assert guide.read(guide.english) == guide.read(guide.thai) == expected

    guide.write(guide.english, before)
    assert any("prints 1,200, but 'area' is 750" in problem for problem in guide.problems())


def test_second_sync_changes_nothing(guide):
    before = guide.files()
    assert guide.run("sync", "area").returncode == 0
    assert guide.files() == before


def test_sync_keeps_what_an_editor_left(guide):
    saved = "\ufeff" + guide.read(guide.thai).replace("\n", "  \r\n").rstrip()
    guide.write(guide.thai, saved)
    assert guide.problems() == []
    guide.write(guide.thai, saved.replace("**1,200**", "−**7**").replace("| 80 ", "| 8 "))
    guide.change(guide.thai, "area: 1200  \r\n", "")
    assert guide.run("sync").returncode == 0
    assert guide.read(guide.thai) == saved.replace("area: 1200  ", "area: 1200")


@pytest.mark.parametrize(
    ("ending", "status", "said"),
    [
        ("1 / 0", 1, "snippets/lessons/area.py:16: ZeroDivisionError"),
        ("page['width'] = 1", 1, "'width' is recorded twice"),
        ("def broken(:", 1, "snippets/lessons/area.py:16: SyntaxError"),
        ("raise KeyboardInterrupt", 130, "Interrupted"),
        ("# --8<-- [start:w]\nimport warnings; warnings.warn('old')\n# --8<-- [end:w]", 1, "warns"),
    ],
)
def test_script_that_fails_or_is_interrupted_changes_no_file(guide, ending, status, said):
    guide.write(guide.script, guide.read(guide.script).replace("= 40", "= 25") + ending + "\n")
    before = guide.files()
    run = guide.run("sync")
    assert (run.returncode, guide.files()) == (status, before)
    assert said in run.stderr
    assert "Traceback" not in run.stderr


def test_figure_is_drawn_by_sync_and_may_not_be_touched_by_hand(guide):
    drawing = "from snippets.drawing.style import canvas, frame\nfigure, axes = canvas(80)\n"
    drawing += "frame(axes, (0, 0, width, width))\npage['square'] = figure\n"
    guide.write(guide.script, guide.read(guide.script) + drawing)
    for file in (guide.thai, guide.english):
        guide.change(
            file, "## Working", "![A square](../assets/figures/area/square.svg)\n\n## Working"
        )
    assert guide.run("sync").returncode == 0
    recorded = guide.read("snippets/lessons/area.json").split('"marks"')[1]

    guide.change("docs/assets/figures/area/square.svg", "<svg", "<svg ")
    (problem,) = guide.problems()
    assert "square.svg is not the file that this script drew" in problem

    guide.change(guide.script, "= 40", "= 41")
    assert guide.run("sync").returncode == 0
    assert guide.read("snippets/lessons/area.json").split('"marks"')[1] != recorded


def test_reordered_numbers_stop_sync_before_it_writes(guide):
    guide.write(guide.script, guide.read(guide.script) + 'page["shape"] = (30, width)\n')
    guide.change(guide.thai, "Double it.", "Double 30×40<!--shape-->.")
    guide.change(guide.english, "Double it.", "Double 30×40<!--shape-->.")
    assert guide.run("sync").returncode == 0
    guide.change(guide.english, "30×40", "40×30")
    guide.change(guide.script, "= 40", "= 25")
    before = guide.files()
    run = guide.run("sync")
    assert (run.returncode, guide.files()) == (1, before)
    assert f"{guide.english}:36: these are the numbers of 'shape' in another order" in run.stderr


def test_sync_names_the_sentence_whose_claim_turns_false(guide):
    claim = 'from snippets.record import Claim\npage["wide"] = Claim(width > 30)\n'
    guide.write(guide.script, guide.read(guide.script) + claim)
    for file in (guide.thai, guide.english):
        guide.change(file, "Double it.", "Look. It is wider than it is high.<!--wide--> Double it.")
    assert guide.run("sync").returncode == 0
    guide.change(guide.script, "= 40", "= 25")
    run = guide.run("sync")
    assert run.returncode == 1
    assert f"{guide.english}:36: 'wide' is no longer true" in run.stdout
    assert "“It is wider than it is high.”" in run.stdout

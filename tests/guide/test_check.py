"""Each slip that a contributor can make gets one line, with its file, line and cause."""

import subprocess

import pytest

SLIPS = {
    "changed digit": (
        "1,200**",
        "1,300**",
        7,
        "prints 1,300, but 'area' is 1,200. Run `make sync`",
    ),
    "Thai digits": ("is 40", "is ๔๐", 7, "prints ๔๐"),
    "unbound numeral": ("Double it.", "Double it 7 times.", 36, "7 is bound to nothing"),
    "unbound Thai numeral": ("Double it.", "Double it ๗ times.", 36, "๗ is bound to nothing"),
    "unbound in code": ("Double it.", "Use `Dense(7)`.", 36, "7 is bound to nothing"),
    "unbound in TeX": ("$w h$", r"$w \times3$", 21, "3 is bound to nothing"),
    "unbound superscript": ("Double it.", "Take w².", 36, "² is bound to nothing"),
    "no such slide": ("slide 35", "slide 54", 8, "has no slide 54"),
    "minus outside bold": ("**1,200**", "−**1,200**", 7, "prints -1,200"),
    "hyphen outside bold": ("**1,200**", "-**1,200**", 7, "prints -1,200"),
    "minus lost": ("−10", "10", 7, "prints 10, but 'change' is -10"),
    "percent added": ("is 40", "is 40%", 7, "prints 40%"),
    "quoted figure": ("took 50", "took 47", 8, "prints 47, but 'seconds' is 50"),
    "quoted code": ("width = 40`", "width = 41`", 8, "prints width = 41"),
    "output": ("area: 1200", "area: 1201", 16, "prints area: 1201"),
    "operator in a step": (r"40 \times 30", "40 + 30", 25, "prints 40 + 30"),
    "table cell": ("> | 80", "> | 81", 32, "prints 81, but 'sizes' is 80"),
    "table row": ("| large<!--@large--> | 80 |\n", "", 29, "must end the label of one row"),
    "mistyped key": ("<!--width-->", "<!--widht-->", 7, "Did you mean 'width'?"),
    "broken marker": ("<!--width-->", "<!--width->", 7, "broken marker"),
    "stray marker": ("Double it.", "<!--width-->", 36, "needs a fence or a table"),
    "missing region": ('py:area_listing"', 'py:volume"', 11, "has no region 'volume'"),
    "typed listing": ('--8<-- "lessons/area.py:area_listing"', "x = 1", 11, "come from the page's"),
    "bad TeX": ("$w h$", r"$\fraq{w}{h}$", 21, "cannot be typeset"),
    "dead link": ("(#top)", "(volume.md)", 21, "volume.md is dead"),
    "dead anchor": ("(#top)", "(#tpo)", 21, "has no heading #tpo"),
    "heading without id": (" {#top}", "", 5, "needs an id"),
    "extra tick": ("- [ ] 1,600", "- [x] 1,600", 39, "is a wrong answer, but is ticked"),
    "no feedback": ("    You squared it. See [the working](#working).\n", "", 39, "add feedback"),
    "feedback without a link": ("See [the working](#working).", "", 39, "feedback with a link"),
    "uncited figure": ("<!--seconds-->", "<!--cited:a.b-->", 8, "docs/cited.toml has no 'a.b'"),
    "mistyped choice": (".squared", ".square", 39, "Did you mean 'twice.squared'?"),
    "unnamed choice": ("80<!--.right-->", "80", 38, "80 is bound to nothing"),
    "choice's brackets": ("- [ ] 1,600", "- [] 1,600", 39, "put a space"),
    "question's id": ('"twice"', '"Twice"', 34, "an id of a-z"),
    "renamed question": ('"twice"', '"double"', 38, "no result called 'double.right'"),
    "question's setting": ('"twice"', '"twice" data-knid="number"', 34, "has no data-knid"),
    "question's scope": ('"twice"', '"twice" data-scope="deep"', 34, "cannot be 'deep'"),
    "question's opening": ("<div data-q", "<div markdown data-q", 34, "start this line with"),
    "indented question": ("<div data-q", "  <div data-q", 34, "not indented"),
    "no description": ("description: A page.", "title: A page", 1, "needs a `description:`"),
    "garbled Thai": ("พื้นที่", "กรอบของวัตถุ".encode().decode("cp874", "ignore"), 5, "garbled"),
    "garbled as Western": ("พื้นที่", "พื้นที่".encode().decode("cp1252", "ignore"), 5, "garbled"),
}


def test_sound_guide_has_no_problems(guide):
    assert guide.problems() == []


@pytest.mark.parametrize(("old", "new", "line", "cause"), SLIPS.values(), ids=SLIPS)
def test_slip_gets_one_line(guide, old, new, line, cause):
    guide.change(guide.english, old, new)
    (problem,) = guide.problems()
    assert problem.startswith(f"{guide.english}:{line}: ")
    assert cause in problem


def test_no_break_spaces_read_as_spaces(guide):
    for file in (guide.english, "docs/glossary.toml"):
        guide.write(file, guide.read(file).replace(" ", "\N{NO-BREAK SPACE}"))
    assert guide.problems() == []


def test_tick_moved_in_both_languages_is_caught(guide):
    for file in (guide.thai, guide.english):
        guide.change(file, "- [x] 80", "- [ ] 80")
        guide.change(file, "- [ ] 1,600", "- [x] 1,600")
    assert len([problem for problem in guide.problems() if "Move the tick" in problem]) == 4


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Double it.", "Double 40<!--width-->.", "'width' is shown here but not under #working"),
        ("## Working", "## More {#more}\n\n## Working", "heading '## working 35' stands where"),
        ('"twice">', '"twice" data-kind="number">', "question 'twice' stands where"),
    ],
)
def test_languages_must_agree(guide, old, new, cause):
    guide.change(guide.english, old, new)
    (problem,) = guide.problems()
    assert cause in problem


def test_page_missing_in_one_language(guide):
    (guide.root / guide.thai).unlink()
    assert guide.problems() == [
        f"{guide.thai}:1: this page exists in the other language only. Add it"
    ]


def test_renamed_result_gets_one_line_for_both_languages(guide):
    guide.change(guide.script, 'page["area"]', 'page["areas"]')
    guide.run("sync")
    (problem,) = guide.problems()
    assert "no result called 'area'. Did you mean 'areas'?" in problem
    assert "and 3 more like it" in problem


def test_question_with_a_taken_id_gets_one_line(guide):
    for file in (guide.thai, guide.english):
        question = guide.read(file).partition("<div")[2].replace(".squared", ".halved")
        guide.write(file, f"{guide.read(file)}\n<div{question}")
    (problem,) = guide.problems()
    assert f"the question id 'twice' is taken by {guide.english}:34" in problem


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("cards", "card = words", "Write it like its neighbours"),
        ("cited", "[lenet]", "give where it was read"),
        ("lecture", "names = [9]", "list each name in quotes"),
        ("lecture", "exam.marks = 0", "[exam] needs marks"),
    ],
)
def test_slip_in_the_settings_gets_one_line(guide, name, text, cause):
    guide.write(f"docs/{name}.toml", text)
    (problem,) = guide.problems()
    assert problem.startswith(f"docs/{name}.toml:1: ")
    assert cause in problem


def test_result_that_no_page_shows(guide):
    for file in (guide.thai, guide.english):
        guide.change(file, " and the change −10<!--change-->", "")
    (problem,) = guide.problems()
    assert problem.startswith(f"{guide.script}:12: no page shows 'change'")


def test_removed_question_gets_one_line_for_all_of_its_values(guide):
    for file in (guide.thai, guide.english):
        guide.write(file, guide.read(file).partition("<div data-question")[0])
    (problem,) = guide.problems()
    assert problem.startswith(f"{guide.script}:14: no page shows 'twice.")


def test_step_of_plain_numbers_has_no_working_to_show(guide):
    guide.change(guide.script, "n(width) * 30", "width * 30")
    assert "only its result. Wrap its first number in n()" in guide.run("sync").stdout


@pytest.mark.parametrize("file", ["snippets/lessons/area.py", "snippets/working/steps.py"])
def test_code_changed_since_the_last_sync(guide, file):
    guide.write(file, guide.read(file) + "\nchanged = True\n")
    (problem,) = guide.problems()
    assert "has changed since it was last run. Run `make sync`" in problem


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('en = "Size."', "", ":1: 'area' needs a line en"),
        ('"Size."', "“Size.”", ":5: "),
        ('thai = "พื้นที่"', 'thai = "พื้นที่ 7 แบบ"', ":1: 'area' holds the numeral 7"),
        ("taught =", 'not_in = ["gone.md"]\ntaught =', ":1: not_in names gone.md"),
        ("#working", "#work", ":1: docs/th/01-area.md has no heading #work"),
        ("01-area.md#", "https://example.org/#", ":1: 'area' needs a page and its heading"),
        ("Size.", "Size in 7 ways.", ":1: 'area' holds the numeral 7"),
    ],
)
def test_glossary_slips(guide, old, new, cause):
    guide.change("docs/glossary.toml", old, new)
    (problem,) = guide.problems()
    assert problem.startswith(f"docs/glossary.toml{cause}")


@pytest.mark.parametrize("command", ["check", "sync", "build"])
def test_cp874_gets_a_line_and_no_traceback(guide, command):
    guide.write(guide.thai, guide.read(guide.thai).encode("cp874", "replace"))
    before = (guide.root / guide.thai).read_bytes()
    run = guide.run(command)
    assert run.returncode == 1
    assert f"{guide.thai}:5: this file is not UTF-8" in run.stdout + run.stderr
    assert "Traceback" not in run.stderr
    assert (guide.root / guide.thai).read_bytes() == before


def test_typo_fix_needs_no_tensorflow_passes_and_reminds_of_the_other_language(guide):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-b", "main"], ["add", "docs"], ["commit", "-m", "Start"]):
        subprocess.run(git + arguments, cwd=guide.root, check=True, capture_output=True)
    guide.change(guide.english, "Multiply,", "Now multiply,")
    absent = "import sys; sys.modules.update(dict.fromkeys(['tensorflow', 'keras', 'matplotlib']))"
    run = guide.run("check", before=absent)
    assert run.returncode == 0
    assert f"{guide.thai}:19: #working changed in {guide.english} only" in run.stdout

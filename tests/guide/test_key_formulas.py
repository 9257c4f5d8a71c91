"""A key box's formulas come from the code."""

import pytest

TYPED = "a key formula must come from the code"


def with_key_box(guide, body):
    box = "".join(f"> {line}\n" for line in ["[!key] Area", *body.splitlines()])
    for file in (guide.thai, guide.english):
        guide.change(file, "## Working", f"{box}\n## Working")


@pytest.mark.parametrize(
    "body",
    [
        "```math\nA = w \\times h\n```",
        "<!--width-->\n```math\nA = 40 + h\n```",
        "$$\nA = w h\n$$",
        "It is $a - b$ wide.",
        "It is \\(a - b\\) wide.",
        "It is $\\frac{a}{b}$ wide.",
        "It is $S \\times S \\times B$ in all.",
        "The area is width × height.",
        "พื้นที่ = **กว้าง** คูณสูง",
        "It is $a ÷ b$.",
        "It is $a \\over b$.",
        "Keep it if $a \\ge b$.",
        "```text\nshared / covered\n```",
        "So $o = \\sigma(t)$.",
        "Its area is $wh$.",
        "Its area is $a_w\\,a_h$.",
        "Its area is $\\text{width} \\; \\text{height}$.",
        "Its area is $s^{2}$.",
        "It moves by $\\eta \\delta$.",
        "It moves by $\\rho\\varphi$.",
        "It is $\\sum_kx_k$ in all.",
        "It is $\\max_{k}x_k$ at most.",
        "| Name | Rule |\n|---|---|\n| side | $n / s$ |",
    ],
)
def test_typed_formula_is_refused(guide, body):
    with_key_box(guide, body)
    assert any(TYPED in problem for problem in guide.problems())


def test_line_that_runs_on_from_a_key_box_is_refused(guide):
    guide.change(guide.english, "## Working", "> [!key] Area\n> It is\n$a - b$ wide.\n\n## Working")
    (problem,) = guide.problems()
    assert "start this line with >" in problem


def test_symbols_and_sizes_are_no_formulas(guide):
    symbols = "$A^k$, $-z$, $n_{\\text{in}}$, $\\hat{y}$, $f'(z)$, $\\text{IoU}$, $|A \\cup B|$"
    with_key_box(guide, f"With {symbols}, $w \\times h$ and $w = 40$<!--width-->.")
    assert guide.problems() == []


def test_a_changed_sign_is_found_and_put_back(guide):
    guide.change(guide.script, "n(width) * 30", 'n(width, "w") * n(30, "h")')
    with_key_box(guide, "<!--area.formula-->\n```math\nw \\times h\n```")
    assert guide.run("sync").returncode == 0
    before = guide.files()
    guide.change(guide.english, "> w \\times h", "> w + h")
    (problem,) = guide.problems()
    assert "the page prints w + h" in problem
    assert guide.run("sync").returncode == 0
    assert guide.files() == before

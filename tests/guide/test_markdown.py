"""What authors type for MkDocs or GitHub either shows as they meant, or gets one line."""

import re

import pytest

from convnet_guide.markdown.context import Context
from convnet_guide.markdown.converter import to_html
from convnet_guide.markdown.pages import SITE, RenderedPage
from convnet_guide.outputs.notebook import notebook_of
from convnet_guide.outputs.search.sections import sections_of
from convnet_guide.source.project import PageName, Project
from convnet_guide.source.results import Results

PLACE, LINE = "## Working", 19
PICTURE = "../assets/pictures/my-board.png"
INCLUDE = '--8<-- "lessons/area.py:area_listing"'
NESTED = "<li>a<ul> <li>b</li> </ul> </li>"
SHOWN = {
    "strikethrough": ("~~old~~ new", "<del>old</del> new"),
    "shape": ("(40<!--width-->, 40<!--width-->)", '<span class="tuple">(40, 40)</span>'),
    "definition list": ("Stride\n:   The step.", "<dt>Stride</dt> <dd>The step.</dd>"),
    "task list": ("- [x] read\n- [ ] try", "disabled checked"),
    "link title": ('[up](#top "The top")', '<a href="#top" title="The top">up</a>'),
    "link to a question": ("[it](01-area.md#q-twice)", '<a href="./#q-twice">'),
    "address with brackets": ("[a](https://example.org/A_(b))", 'href="https://example.org/A_(b)"'),
    "bare address": ("See https://example.org/v2/a_b.", '<a href="https://example.org/v2/a_b">'),
    "address in angles": ("<https://example.org/2024>", '<a href="https://example.org/2024">'),
    "mail": ("[write](mailto:ta2@example.org)", 'href="mailto:ta2@example.org"'),
    "list nested by four": ("- a\n    - b", NESTED),
    "rule": ("a\n\n- - -\n\nb", "<p>a</p> <hr /> <p>b</p>"),
    "shell": ("```bash\nexport A=$HOME # <b>\n```", '<span class="c1"># &lt;b&gt;'),
    "tildes": ("~~~\na *b*\n~~~", ">a *b* </span>"),
    "unknown language": ("```nosuch\na < b\n```", "a &lt; b"),
    "GitHub's box": ("> [!WARNING]\n> Mind.", 'admonition-title">Warning</p> <p>Mind.</p>'),
    "quotation": ("> Said.", "<blockquote> <p>Said.</p> </blockquote>"),
    "maths in a heading": ("### Side $w$ {#side}", '<h3 id="side">Side <math><mi>w</mi></math>'),
    "braces in a heading": (r"### $\hat{y}$ {#hat}", '<h3 id="hat"><math><mover'),
    "constants": ("$1 - p$ and $(y-p)^2$", "<msup>"),
    "stars in maths": ("$a*b$ and $c*d$", "</math> and <math>"),
    "names": ("CIFAR-10 and VGG-16", "CIFAR-10 and VGG-16"),
    "dollar": (r"It costs \$ and \$.", "It costs $ and $."),
    "bold inside Thai": ("ใช้**กรอบ (box)**นี้", "ใช้<strong>กรอบ (box)</strong>นี้"),
    "bold code in Thai": ("ใช้**`nms`**นี้", "ใช้<strong><code>nms</code></strong>นี้"),
    "remark": ("a<!-- note: check 7 -->b", "<p>ab</p>"),
    "keys": ("<kbd>Tab</kbd> x<sub>i</sub>", "<kbd>Tab</kbd> x<sub>i</sub>"),
    "tag in code": ("`<img>`, `a[i][j]`, `$$` and `:x:`", "<code>&lt;img&gt;</code>"),
    "comparison": ("if a < b and b > c", "a &lt; b and b &gt; c"),
    "tight details": ("<details>\n<summary>`a`</summary>\n*b*\n</details>", "<em>b</em>"),
    "table without edges": ("a | b\n--|--\nc | d", "<td>d</td>"),
    "admonition": ('!!! note "Mind"\n\n    It is 40<!--width-->.', "Mind</p> <p>It is 40.</p>"),
    "folded admonition": ("??? tip\n    a", '<details class="tip"> <summary>Tip</summary>'),
    "tabs": ('=== "Keras"\n\n    a\n\n=== "NumPy"\n\n    b', '_1_2">NumPy</label>'),
    "listing in a tab": (f'=== "A"\n\n    ```python\n    {INCLUDE}\n    ```', 'class="mi">40<'),
    "listing in a box": (f"> [!note]\n> ```python\n> {INCLUDE}\n> ```", "</pre></div> </div>"),
    "marked line": (f'```python hl_lines="2"\n{INCLUDE}\n```', '"line"><span class="hll">'),
    "indented line": ("```yaml\na:\n  b: c\n```", '<span class="line" style="--indent:2"> '),
    "fence with a title": ('```bash title="a"\nls\n```', '<span class="filename">a</span>'),
    "footnote": ("a[^1]\n\n[^1]: It is 40<!--width-->.", '<li id="fn:1"> <p>It is 40.'),
    "display maths": ("<!--area.steps-->\n$$\n40 \\times 30 = 1{,}200\n$$", '"maths"><p><math'),
    "display maths in a line": ("$$x = 40$$<!--width-->", '"maths"><p><math'),
    "bracket maths": (r"a \(x\) b", "a <math><mi>x</mi></math> b"),
    "abbreviation": ("NMS, NMS\n\n*[NMS]: at 40<!--width-->", '<abbr title="at 40">NMS</abbr>'),
    "attributes": ("a\n{: .big #p-1 }\n\n[up](#p-1)", '<p class="big" id="p-1">a</p>'),
    "heading's attributes": ("### A { #a .big }", '<h3 class="big" id="a">A</h3>'),
    "reference link": ("[a][1]\n\n[1]: 01-area.md#top", '<a href="./#top">a</a>'),
    "backtick in code": ("``a`b`` and `$`", "<code>a`b</code>"),
    "pointer": ('[the branch](#top "conv1")', '<a data-mark="conv1" href="#top">the branch</a>'),
    "list ten deep": ("".join(f"{'    ' * depth}- a\n" for depth in range(10)), "<h2 data-slides"),
    "own picture": (
        f"![A board]({PICTURE})",
        'own" src="../../assets/pictures/my-board.png" /></a></figure>',
    ),
    "picture's width": (f'![A]({PICTURE}){{width="300"}}', 'style="width: 300px"'),
    "width in spaces": (f'![A]({PICTURE}){{ width="50%" }}', 'style="width: 50%"'),
    "width unquoted": (f"![A]({PICTURE}){{width=300}}", 'style="width: 300px"'),
}
# The form that the message names, and how far below the first line it points.
REFUSED = {
    "list nested by two": ("- a\n  - b", "four spaces", 1),
    "list nested by three": ("1. a\n   - b", "four spaces", 1),
    "steps as Prettier indents": ("1. a\n\n   ```math\n   x\n   ```\n\n2. b", "four spaces", 2),
    "list with no blank line": ("Two kinds:\n- a\n- b", "blank line", 1),
    "table with no blank line": ("Kinds:\n| a | b |\n|---|---|\n| c | d |", "blank line", 1),
    "list with brackets": ("1) a", "1. and not", 0),
    "fold in a list": ("- a\n\n    <details>\n    b\n    </details>", "first column", 2),
    "backslash": ("ab\\\ncd", "<br>", 0),
    "number in an admonition": ('!!! note "Mind"\n\n    It is 7.', "7 is bound to nothing", 2),
    "number in a tab's label": ('=== "Size 7"\n\n    a', "7 is bound to nothing", 0),
    "number in a footnote": ("a[^1]\n\n[^1]: It is 7.", "7 is bound to nothing", 2),
    "number in display maths": ("$$\nx = 7\n$$", "7 is bound to nothing", 1),
    "number in a definition": ("Side\n:   It is 41<!--width-->.", "'width' is 40", 1),
    "number in an abbreviation": ("*[NMS]: at 7", "7 is bound to nothing", 0),
    "number in an attribute": ('a\n{ .big title="7 of them" }', "7 is bound to nothing", 1),
    "number in a fence's title": ('```bash title="7 ways"\nls\n```', "7 is bound to nothing", 0),
    "number in an included file": ('--8<-- "seven.txt"', "7 that nothing checks", 0),
    "number taken for attributes": ("| a |\n|---|\n| b {40<!--width-->} |", "would not show", 2),
    "footnote with no text": ("a[^note]", "no text", 0),
    "key box as an admonition": ('!!! key "A"\n\n    a', "> [!key]", 0),
    "box that is not enabled": ("/// note\na\n///", "markdown_extensions", 0),
    "dead link after a backtick": ("``a`b`` [c](gone.md) `d`", "is dead", 0),
    "dead link by reference": ("[a][paper]\n\n[paper]: gone.md", "is dead", 0),
    "reference with no address": ("[a][paper]", "no address", 0),
    "picture as data": (f"![a](data:image/png;base64,{'A' * 5000})", "docs/assets/pictures", 0),
    "figure with no data": ('<div data-figure="grid.b" markdown>\n\n</div>', "'grid.b-figure'", 0),
    "spaced maths": ("a $ x $ b", "as $x$", 0),
    "GitHub's maths": ("a $`x`$ b", "as $x$", 0),
    "wiki link": ("[[Other page]]", "markdown_extensions", 0),
    "raw picture": (f'<img src="{PICTURE}" width="300">', "docs/assets/pictures", 0),
    "picture from the web": ("![a](https://example.org/a.png)", "docs/assets/pictures", 0),
    "space in an address": ("![a](../assets/pictures/my board.png)", "%20", 0),
    "raw link": ('<a href="01-area.md">a</a>', "[text](address)", 0),
    "placeholder": ("Run it on <your file>.", "backticks", 0),
    "script": ("<script>\nalert(a)\n</script>", "backticks", 0),
    "underlined heading": ("Title\n=====", "## Title {#its-id}", 0),
    "dashed heading": ("Title\n---", "## Title {#its-id}", 0),
    "heading with no space": ("##Title {#t}", "## Title {#its-id}", 0),
    "second title": ("# Again {#again}", "one `# Title", 0),
    "emoji": ("Good :smile:", "markdown_extensions", 0),
    "icon": (":material-check: Good", "markdown_extensions", 0),
    "highlight": ("a ==b== c", "markdown_extensions", 0),
    "comment": ("<!-- TODO say more -->", "<!-- note:", 0),
    "comment in a line": ("a <!-- fix this --> b", "<!-- note:", 0),
    "long comment": ("<!--\nold text\n-->", "<!-- note:", 0),
    "mistyped box": ("> [!kye] Title\n> a", "[!kye] is no kind of box", 0),
    "boxes run together": ("> [!key] A\n> a\n>\n> [!slip] B\n> b", "blank line", 3),
    "indented code": ("    x = y", "``` fence", 0),
    "py fence": ("```py\nx = y\n```", "```python, and", 0),
    "table with no rule": ("| a | b |\n| c | d |", "|---|---|", 0),
    "cell too many": ("| a | b |\n|---|---|\n| `c|d` | e |", "needs 2 cells", 2),
    "open details": ("<details markdown>\n<summary>a</summary>", "End it with </details>", 0),
    "stray closing": ("</div>", "closes nothing", 0),
    "unknown gathering": ('<div data-gather="all"></div>', "nothing gathers 'all'", 0),
    "file outside the site": ("[a](../../mkdocs.yml)", "not part of the site", 0),
    "conflict": ("<<<<<<< HEAD\n7\n=======\n8\n>>>>>>> 1a2b3c", "merge conflict", 0),
}


def typed(guide, markdown, files):
    guide.write("docs/assets/pictures/my-board.png", b"")
    guide.write("seven.txt", "It is 7.")
    for file in files:
        guide.change(file, PLACE, f"{markdown}\n\n{PLACE}")


def rendered(guide):
    context = Context(PageName("01-area.md"), "en", Results(Project(guide.root)), [])
    return RenderedPage(context, to_html(context.document.body, context, SITE))


@pytest.mark.parametrize(("markdown", "html"), SHOWN.values(), ids=SHOWN)
def test_form_passes_and_shows(guide, markdown, html):
    typed(guide, markdown, (guide.thai, guide.english))
    assert guide.problems() == []
    assert html in " ".join(rendered(guide).html.split())


@pytest.mark.parametrize(("markdown", "advice", "below"), REFUSED.values(), ids=REFUSED)
def test_form_gets_one_line(guide, markdown, advice, below):
    typed(guide, markdown, [guide.english])
    (problem,) = guide.problems()
    assert problem.startswith(f"{guide.english}:{LINE + below}: ")
    assert advice in problem
    assert "q-twice" in rendered(guide).html  # live reload still shows the page


@pytest.mark.parametrize("description", ["Area: a page.", "See #top for it", "[a] page", "'a' b"])
def test_broken_front_matter_gets_one_line(guide, description):
    guide.change(guide.english, "A page.", description)
    (problem,) = guide.problems()
    assert problem.startswith(f"{guide.english}:2: ")
    assert "double quotes" in problem


def test_page_as_an_editor_saves_it_renders_the_same(guide):
    clean = rendered(guide).html
    guide.write(
        guide.english, "\ufeff" + guide.read(guide.english).replace("\n", "  \r\n").rstrip()
    )
    assert rendered(guide).html == clean


def test_words_after_a_worked_answer_lose_no_question(guide):
    question = re.search(r"(?s)<div data-question.*", guide.read(guide.english))[0]
    after = question.replace(
        "</details>", '</details>\n\nA remark.\n\n<div class="x">\n\nb\n</div>'
    )
    guide.change(guide.english, question, f"{after}\n{question.replace('twice', 'next')}")
    questions = rendered(guide).questions
    assert list(questions) == ["twice", "next"]
    assert "A remark." in questions["twice"]
    assert [html.count("<div") - html.count("</div>") for html in questions.values()] == [0, 0]


def test_search_finds_folded_text_and_listings_but_no_answer(guide):
    typed(guide, "## More {#deeper}\n\n> [!slip] Oops\n> A $\\frac{a}{b}$.", [guide.english])
    top, deeper, working = sections_of(rendered(guide))
    assert "width * 30" in top.hidden
    assert (deeper.id, " ".join(deeper.text.split())) == ("deeper", "Oops A a/b.")
    assert "Double it" not in str(working)


def test_going_deeper_folds_down_to_the_next_heading_of_its_rank(guide):
    typed(guide, "## More {#deeper}\n\n### Inner {#inner}\n\na", [guide.english])
    assert (
        '<details class="deeper"><summary><h2 id="deeper">More</h2> </summary>'
        '<h3 id="inner">Inner</h3> <p>a</p> </details><h2 data-slides'
    ) in " ".join(rendered(guide).html.split())


def test_extension_that_a_contributor_enables_works_in_questions_too(guide):
    guide.change("mkdocs.yml", "  - abbr\n", "  - abbr\n  - pymdownx.mark\n  - pymdownx.keys\n")
    for file in (guide.thai, guide.english):
        guide.change(file, "Double it.", "Double ==40<!--width-->== with ++f5++.[^a]")
        guide.change(file, PLACE, f"[^a]: A note.\n\n{PLACE}")
    assert guide.problems() == []
    question = rendered(guide).questions["twice"]
    assert "<mark>40</mark>" in question and "F5</kbd>" in question and "#fn:a" in question


def test_figure_is_handed_its_data(guide):
    guide.change(guide.script, "Page, Step", "Data, Page, Step")
    guide.change(guide.script, "page.cite", 'page["grid.big-figure"] = Data([width])\npage.cite')
    still = f'<div data-figure="grid.big" markdown>\n\n![A]({PICTURE})\n\n</div>'
    typed(guide, f'{still}\n\nSee [the cell](#top "cell").', (guide.thai, guide.english))
    assert guide.run("sync").returncode == 0
    html = " ".join(rendered(guide).html.split())
    assert '<div data-figure="grid.big" data-given="[40]"> <figure>' in html
    guide.change(guide.english, '"cell"', '"row"')
    assert "'row' is shown here but not under #top" in guide.problems()[0]


def test_notebook_has_no_markup_that_jupyter_lacks(guide):
    tab = f'=== "Keras"\n\n    Words[^1] and [a link][x].\n\n    ```python\n    {INCLUDE}\n    ```'
    typed(guide, f"{tab}\n\n[^1]: A note.\n\n[x]: https://example.org", [guide.english])
    guide.write("snippets/pins.txt", "")
    cells = notebook_of(rendered(guide).context)["cells"]
    assert [cell["source"].startswith("width =") for cell in cells].count(True) == 2
    text = "\n".join(cell["source"] for cell in cells)
    assert "**Keras**\n\nWords<sup>1</sup> and [a link](https://example.org)." in text


def test_address_that_mkdocs_would_fail_on_gets_one_line(guide):
    typed(guide, "[a](https://[example.org/a)", [guide.english])
    (problem,) = guide.problems()
    assert problem.startswith(f"{guide.english}:{LINE}: ") and "stray bracket" in problem


def test_missing_include_gets_one_line(guide):
    typed(guide, '--8<-- "gone.md"', [guide.english])
    (problem,) = guide.problems()
    assert problem.startswith(f"{guide.english}:{LINE}: ") and "could not be found" in problem


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [("- abbr", "- nosuch", "nosuch cannot be loaded"), ("- attr_list", "", "need `- attr_list`")],
)
def test_broken_list_of_extensions_gets_one_line(guide, old, new, said):
    guide.change("mkdocs.yml", old, new)
    (problem,) = guide.problems()
    assert problem.startswith("mkdocs.yml:") and said in problem

"""Building into a folder, adding a lesson, and live reload, on the small guide."""

import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request

import pytest
from jinja2 import DictLoader, Environment
from mkdocs.exceptions import PluginError

from convnet_guide.mkdocs import patches
from convnet_guide.source.project import LANGUAGES
from tests.browser.harness import published

# The small guide has nothing that runs in the page.
NO_RUNTIMES = "import convnet_guide.runtimes.publish as runtimes; runtimes.RUNTIMES = ()"
HOME = """\
---
description: Home.
---

# Wide & Deep {#top}

<div data-gather="slides"></div>
"""
LESSON = """\
---
description: New.
---

# Cubes {#top}

## Volume {#volume data-slides="54"}

In [§16](16-cubes.md), slide 54 gets 8<!--volume-->.
"""


def add_page(guide, path, text):
    for language in LANGUAGES:
        guide.write(f"docs/{language}/{path}", text)
    guide.change("mkdocs.yml", "\nnav:\n", f"\nnav:\n  - {path}\n")


@pytest.fixture
def guide(guide):
    add_page(guide, "index.md", HOME)
    guide.write("snippets/pins.txt", "")
    assert guide.run("sync").returncode == 0
    return guide


def build(guide):
    return guide.run("build", "--site-dir", "out", before=NO_RUNTIMES)


def test_new_lesson_takes_its_pages_a_script_and_a_line_and_a_rebuild_keeps_other_files(guide):
    settings = guide.read("mkdocs.yml")
    add_page(guide, "16-cubes.md", LESSON)
    script = 'from snippets.record import Page\n\npage = Page()\npage["volume"] = 2**3\n'
    guide.write("snippets/lessons/cubes.py", script)
    assert guide.run("sync").returncode == 0
    assert (first := build(guide)).returncode == 0, first.stderr
    assert "16. Cubes" in guide.read("out/en/01-area/index.html")
    assert 'href="16-cubes/#volume"' in guide.read("out/index.html")
    assert "16-cubes/" in published(guide.root / "out", "assets/search/th.json").read_text("utf-8")
    assert "Cubes" in guide.read("out/en/16-cubes/16-cubes.ipynb")
    assert "&amp;amp;" not in guide.read("out/16-cubes/index.html") + guide.read(
        "out/01-area/index.html"
    )

    added = ("out/CNAME", "out/.nojekyll", "out/16-cubes/notes.pdf")
    for file in added:
        guide.write(file, "mine")
    guide.write("mkdocs.yml", settings)
    before = guide.files()
    assert (build(guide).returncode, guide.files()) == (1, before)
    for file in [*guide.root.glob("docs/*/16-cubes.md"), *guide.root.glob("snippets/*/cubes.*")]:
        file.unlink()
    assert build(guide).returncode == 0
    assert [guide.read(file) for file in added] == ["mine"] * 3
    assert not (guide.root / "out/16-cubes/index.html").exists()
    assert not (guide.root / "out/en/16-cubes").exists()
    assert "CNAME" not in guide.read("out/build.json") + guide.read("out/.convnet-guide-site")


HOOK = """\
def on_page_markdown(markdown, **_):
    return "Above the title.\\n\\n" + markdown.replace("Double it", "==Twice==")


def on_page_content(html, **_):
    return html.replace("Multiply", "Reckon")
"""


def test_hooks_and_extensions_reach_the_page_and_what_is_made_from_it(guide):
    guide.write("hook.py", HOOK)
    guide.change("mkdocs.yml", "\nplugins:", "  - pymdownx.mark\n\nhooks: [hook.py]\nplugins:")
    assert (run := build(guide)).returncode == 0, run.stderr
    page = guide.read("out/en/01-area/index.html")
    assert all(text in page for text in ("Above the title", "<mark>Twice</mark>", "Reckon"))
    assert "<title>1. พื้นที่" in page
    for file, text in (("questions/en.json", "<mark>Twice"), ("search/en-text.json", "Reckon")):
        assert text in published(guide.root / "out", f"assets/{file}").read_text("utf-8")
    assert "Above the title" in guide.read("out/en/01-area/01-area.ipynb")


NUMBERS_HOOK = """\
def on_page_markdown(markdown, **_):
    return markdown.replace("Double it", "Double 40<!--width-->, 41<!--width--> or 7")


def on_page_content(html, **_):
    return html.replace("Multiply", "Multiply by 8 on slide 35")


def on_post_page(output, **_):
    return output.replace("Add it", "Add 9<script>wait(500)</script>")
"""


def test_numbers_that_hooks_write_are_bound_or_refused(guide):
    guide.write("hook.py", NUMBERS_HOOK)
    guide.change("mkdocs.yml", "\nplugins:", "\nhooks: [hook.py]\nplugins:")
    run = build(guide)
    faults = [line for line in run.stderr.splitlines() if guide.english in line]
    said = ("the page prints 41", "7 is bound to nothing", "puts 8 in", "puts 9 in")
    assert len(faults) == len(said), run.stderr
    assert all(words in fault for words, fault in zip(said, faults, strict=True))
    assert run.returncode and not (guide.root / "out").exists()


@pytest.fixture
def fetch(guide):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    main = f"{NO_RUNTIMES}\nimport convnet_guide.cli as cli; cli.main()"
    command = [sys.executable, "-P", "-c", main, "serve", "--port", str(port)]

    def get(path):
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/{path}", timeout=60) as response:
            return response.read().decode()

    with subprocess.Popen(command, cwd=guide.root, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("Serving on" in line for line in server.stderr)
            yield get
        finally:
            server.terminate()


def until(is_true):
    deadline = time.monotonic() + 60
    while not is_true():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def without_reload_script(html):
    return re.sub(r"livereload\(\d+, \d+\)", "", html)


def test_saving_a_page_shows_it_and_its_faults_and_gives_what_a_whole_build_would(guide, fetch):
    guide.change(guide.thai, "# พื้นที่", "# ขนาด")
    guide.change(guide.thai, "## Working", "## Seven is 7")
    until(lambda: "7 is bound to nothing" in fetch("faults.js"))
    pages = [without_reload_script(fetch(path)) for path in ("01-area/", "")]
    assert 'src="../faults.js"' in pages[0]
    assert 'rel="edit"' not in pages[0]
    assert all("Seven is 7" in page and "1. ขนาด" in page for page in pages)
    assert "Seven is 7" in fetch(re.search(r"assets/search/th\.\w+\.json", pages[0])[0])

    glossary = guide.read("docs/glossary.toml")
    guide.write("docs/glossary.toml", "[broken")
    until(lambda: "docs/glossary.toml:1" in fetch("faults.js"))
    assert "Seven is 7" in fetch("01-area/")
    guide.write("docs/glossary.toml", glossary)
    until(lambda: "7 is bound to nothing" in fetch("faults.js"))
    assert [without_reload_script(fetch(path)) for path in ("01-area/", "")] == pages

    shutil.copy(guide.root / guide.english, guide.root / guide.thai)
    until(lambda: 'faults = ""' in fetch("faults.js"))


@pytest.mark.parametrize(
    "patch",
    [
        lambda: patches.swap("<p>", "<div>", ""),
        lambda: patches.without_alternates("<p>"),
        lambda: patches.with_search_worker("<p>", ""),
        lambda: patches.without_unused([]),
    ],
)
def test_patch_fails_when_material_has_changed(patch):
    with pytest.raises(PluginError, match="Material no longer has"):
        patch()


def test_only_rules_that_nothing_could_match_are_trimmed(tmp_path):
    kept = ".md-a{x:1}.md-b,.md-a p{x:2}p:not(.md-b){x:3}.tab--left{x:4}@media print{%s}"
    sheet = tmp_path / "assets/stylesheets/main.0.min.css"
    sheet.parent.mkdir(parents=True)
    sheet.write_text(kept % ".md-a .md-b{x:5}" + "[dir=rtl] .md-a{x:6}.md-a .keys{x:7}")
    (tmp_path / "index.html").write_text('<p class="md-a">')
    (tmp_path / "assets/javascripts").mkdir()
    (tmp_path / "assets/javascripts/bundle.js").write_text("`tab--${side}`")
    patches.trim_styles(tmp_path)
    assert sheet.read_text() == kept % ""


def test_overriding_a_template_or_block_that_has_gone_fails(tmp_path):
    env = Environment(
        loader=DictLoader({"main.html": "{% block a %}{% endblock %}", "base.html": ""})
    )
    with pytest.raises(PluginError, match=r"404\.html"):
        patches.require_what_is_replaced(env, tmp_path)
    for name in patches.REPLACED_TEMPLATES:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    with pytest.raises(PluginError, match="the block 'a'"):
        patches.require_what_is_replaced(env, tmp_path)


def test_without_node_the_guide_builds_with_no_dead_buttons_but_is_not_published(
    guide, tmp_path, monkeypatch
):
    bare = {"PATH": "", "XDG_CACHE_HOME": tmp_path, "HOME": tmp_path, "HF_HUB_OFFLINE": 1}
    for name, value in bare.items():
        monkeypatch.setenv(name, str(value))
    built = guide.run("build", "--site-dir", "out")
    assert built.returncode == 0, built.stderr
    assert (built.stdout + built.stderr).count("npm was not found") == 1
    assert "data-run" not in guide.read("out/01-area/index.html")
    monkeypatch.setenv("GUIDE_SITE_URL", "https://example.org/guide/")
    refused = guide.run("build", "--site-dir", "out")
    assert refused.returncode != 0
    assert "A site to publish needs it" in refused.stderr

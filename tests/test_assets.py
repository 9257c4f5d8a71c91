"""Scripts as they are published, and the versions in a site's addresses."""

import json
import subprocess

import pytest

from convnet_guide.outputs.assets import PACKS, write_assets
from convnet_guide.outputs.versions import files_in, name_of, write_versions
from convnet_guide.runtimes.packages import WEB
from convnet_guide.source.project import GuideError

PAGE = '<script type="application/json" id="build"></script><img src="../assets/figures/a/b.svg">'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def build(folder, **scripts):
    write(folder / "web", {"service-worker.js": "", "styles/guide.css": "a { color: red }"})
    write(folder / "web/scripts", {f"{name}.js": text for name, text in scripts.items()})
    write(folder / "site", {"package.json": '{"type": "module"}'})
    return write_assets(folder / "site", folder / "web")


def test_bundle_keeps_renamed_imports_and_live_bindings(tmp_path):
    (page,) = build(
        tmp_path,
        page='import { count as seen, add } from "./list.js";\nadd();console.log(seen, `\n//`);',
        list="export let count = 0;\nexport const add = () => count++;",
    )
    assert subprocess.check_output(["node", tmp_path / "site" / page], text=True) == "1 \n//\n"


def test_what_the_page_imports_is_one_chunk_and_a_worker_gets_none_of_it(tmp_path):
    scripts = {
        "shared/site": "console.log('site');",
        "a": 'import "./shared/site.js"; console.log("a");',
        "b": 'import "./shared/site.js"; console.log("b");',
        "page": 'import "./a.js"; import "./b.js";',
        "uses-a": 'import "./a.js";\nexport const start = 1;',
        "deep/uses-b": 'import "../b.js";\nexport const start = 2;',
        "worker": "console.log('worker');",
    }
    chunks = {name_of(entry): own for entry, own in build(tmp_path, **scripts).items()}
    assert chunks.pop("assets/scripts/worker.js") == []
    ((chunk,),) = {tuple(own) for own in chunks.values()}
    first, *others = subprocess.check_output(["node", tmp_path / "site" / chunk], text=True).split()
    assert (first, sorted(others)) == ("site", ["a", "b"])


def test_packs_name_scripts_that_exist():
    assert [x for pack in PACKS for x in pack if not any((WEB / "scripts").glob(x))] == []


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ('import { x } from "./gone.js"; x();', "page.js:1"),
        ("console.log(/(?<![a-z])x/);", "Lookbehind"),
        ("await fetch('');", "Top-level await"),
        ('new Worker(new URL("worker.js", import.meta.url));', "addressOf"),
    ],
)
def test_script_that_would_fail_for_some_reader_stops_the_build(tmp_path, script, said):
    with pytest.raises(GuideError, match=said):
        build(tmp_path, page=script)


def test_only_what_changed_gets_a_new_address(tmp_path):
    site, entries = tmp_path / "site", build(tmp_path, page="alert(1)")
    bank = '["assets/figures/a/b.svg"]'
    data = {"assets/bank.json": bank, "assets/words.json": "1", "assets/figures/a/b.svg": "<svg/>"}
    write(site, {"one/index.html": PAGE, **data})

    def listing():
        write_versions(site, entries)
        return json.loads((site / "build.json").read_text())

    first = listing()
    assert listing() == first
    write(site, {"assets/words.json": "2"})
    second = listing()
    changed = first["files"].keys() ^ second["files"].keys()
    assert [*map(name_of, changed)] == ["assets/words.json"] * 2
    assert (second["pages"], len(changed & {*files_in(site)})) == (first["pages"], 1)
    assert second["id"] != first["id"]
    files = {name_of(file): file for file in second["files"]}
    for file in ("one/index.html", files["assets/bank.json"]):
        assert files["assets/figures/a/b.svg"] in (site / file).read_text()
    assert not files.keys() & {file for file in files.values() if file.startswith("assets/")}

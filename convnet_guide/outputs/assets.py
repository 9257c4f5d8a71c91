"""Scripts and styles as a reader downloads them: through esbuild, or as they are without Node."""

import fnmatch
import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from convnet_guide.outputs.versions import version_of
from convnet_guide.runtimes.cache import Unavailable
from convnet_guide.runtimes.packages import BROWSERS, node_modules
from convnet_guide.source.project import GuideError

# Joined as the one sheet that mkdocs.yml names.
ON_EVERY_PAGE = ("guide", "interface", "questions", "updates", "stage", "figures/*")
STARTS = re.compile(r"(?m)^export (?:const|function|async function) start\b")
OPTIONS = (
    "--minify",
    "--charset=utf8",
    f"--target={BROWSERS}",
    "--supported:regexp-unicode-property-escapes=true",  # esbuild wants the newest Unicode for it
    "--supported:top-level-await=false",  # Safari runs it out of order
    "--log-level=warning",
    # esbuild can't rewrite these for an older browser, and would leave them to fail there.
    "--log-override:unsupported-regexp=error",
    "--log-override:unsupported-css-nesting=error",
)
BUNDLING = (
    "--bundle",
    "--splitting",
    "--format=esm",
    "--outbase=.",
    "--entry-names=[dir]/[name].[hash]",
    "--chunk-names=chunks/[name].[hash]",
)
# Each of these is sent as one file, with whatever it imports that no earlier pack holds.
# A lesson may load all three, so they count towards its weight.
PACKS = (
    ("page.js",),
    ("shared/questions/question.js",),
    ("figures/kit/*.js", "shared/maths/*.js", "shared/controls.js", "shared/working.js"),
)
IN_PAGE = "shared/site.js"  # a script that doesn't import this may be a worker's, and gets no pack


@cache  # so that live reload never waits twice for a network that isn't there
def esbuild_command() -> list[str]:
    """Empty where there is no Node."""
    try:
        node = shutil.which("node")
        return [node, str(node_modules() / "esbuild/bin/esbuild")] if node else []
    except Unavailable:
        return []


def esbuild(folder: Path, *arguments: str) -> None:
    command = [*esbuild_command(), *OPTIONS, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise GuideError(f"In {folder}:\n{done.stderr.partition('node:child_process')[0].strip()}")


def entry_points(scripts: Path) -> list[str]:
    """What is loaded by its address: page.js, each worker, and each module that exports `start`."""
    entries = []
    for file in sorted(scripts.rglob("*.js")):
        name, text = file.relative_to(scripts).as_posix(), file.read_text("utf-8")
        if re.search(r"\.js\", import\.meta\.url", text):
            raise GuideError(f"{file}: bundling moves scripts. Use addressOf, in shared/site.js.")
        if name == "page.js" or name.endswith("worker.js") or STARTS.search(text):
            entries.append(name)
    return entries


def bundle(scripts: Path, folder: Path) -> dict[str, Any]:
    """Gives esbuild's report of what it read and wrote."""
    with tempfile.TemporaryDirectory() as temporary:
        report = Path(temporary, "report.json")
        places = f"--outdir={folder}", f"--metafile={report}"
        esbuild(scripts, *BUNDLING, *places, *entry_points(scripts))
        return json.loads(report.read_text("utf-8"))


def waited_for(file: dict[str, Any]) -> list[str]:
    return [each["path"] for each in file["imports"] if each["kind"] != "dynamic-import"]


def with_imports(modules: Iterable[str], inputs: dict[str, Any]) -> set[str]:
    found, waiting = set(), list(modules)
    while waiting:
        if (module := waiting.pop()) not in found:
            found.add(module)
            waiting += waited_for(inputs[module])
    return found


def import_whole_packs(scripts: Path, report: dict[str, Any]) -> None:
    """esbuild makes a chunk for each set of entry points that share a module, which gives dozens.

    So an entry point that needs any module of a pack is made to import them all.
    """
    inputs = report["inputs"]
    packs: list[set[str]] = []
    for patterns in PACKS:
        named = (module for pattern in patterns for module in fnmatch.filter(inputs, pattern))
        packs.append(with_imports(named, inputs).difference(["page.js"], *packs))
    for entry in filter(None, (made.get("entryPoint") for made in report["outputs"].values())):
        needed, added = with_imports([entry], inputs), set()
        for pack in reversed(packs) if IN_PAGE in needed else []:
            if pack & needed and entry not in pack:  # importing its own pack would make a cycle
                needed |= with_imports(pack, inputs)
                added |= pack
        up = "../" * entry.count("/")
        with (scripts / entry).open("a", encoding="utf-8") as file:
            file.writelines(f'\nimport "./{up}{module}";' for module in sorted(added))


def write_bundled_scripts(scripts: Path, assets: Path) -> dict[str, list[str]]:
    with tempfile.TemporaryDirectory() as temporary:
        copy = shutil.copytree(scripts, Path(temporary, "scripts")).resolve()
        import_whole_packs(copy, bundle(scripts, Path(temporary, "trial")))
        outputs = bundle(copy, assets / "scripts")["outputs"]

    def address(path: str) -> str:
        return (copy / path).resolve().relative_to(assets.parent).as_posix()

    return {
        address(path): [*map(address, waited_for(made))]
        for path, made in outputs.items()
        if "/chunks/" not in address(path)
    }


def write_plain_scripts(scripts: Path, assets: Path) -> dict[str, list[str]]:
    """Modules import each other by name, so it is their folder that has the version."""
    version = version_of(b"".join(file.read_bytes() for file in sorted(scripts.rglob("*.js"))))
    folder = f"scripts.{version}"
    shutil.copytree(scripts, assets / folder, ignore=shutil.ignore_patterns("*.json"))
    return {f"assets/{folder}/{name}": [] for name in entry_points(scripts)}


def write_styles(styles: Path, folder: Path) -> None:
    if esbuild_command():
        esbuild(styles, f"--outdir={folder}", "--outbase=.", *map(str, styles.rglob("*.css")))
    else:
        shutil.copytree(styles, folder, dirs_exist_ok=True)
    parts = [file for name in ON_EVERY_PAGE for file in sorted(folder.glob(f"{name}.css"))]
    joined = b"".join(part.read_bytes() for part in parts)
    for part in parts:
        part.unlink()
    (folder / "guide.css").write_bytes(joined)


def write_assets(site: Path, web: Path) -> dict[str, list[str]]:
    """Gives the address of each entry point, with those of the chunks that it waits for."""
    scripts, assets = (web / "scripts").resolve(), site.resolve() / "assets"
    write_scripts = write_bundled_scripts if esbuild_command() else write_plain_scripts
    entries = write_scripts(scripts, assets)
    for data in scripts.rglob("*.json"):
        copy = assets / "scripts" / data.relative_to(scripts)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(data, copy)
    write_styles((web / "styles").resolve(), assets / "styles")
    shutil.copyfile(web / "service-worker.js", site / "service-worker.js")
    return entries

"""Recorded results: one JSON file for each page, stamped with a hash of the code that made it."""

import json
from functools import cache, cached_property
from typing import TYPE_CHECKING

from convnet_guide.source.code import CodeFiles, digest
from convnet_guide.source.listings import regions_of
from convnet_guide.source.project import Fault, GuideError, PageName, Project
from convnet_guide.source.script import Script, script_of
from convnet_guide.source.settings import cited_entries, names_of

if TYPE_CHECKING:
    from snippets.record.format import Entry, Recorded
else:  # importing `snippets` would load NumPy, and perhaps not from the checkout
    Entry = Recorded = dict

EXPORT = "snippets/drawing/export.py"


def dumps(code: str, entries: dict[str, Entry]) -> bytes:
    """One entry to a line, so that a diff shows which values moved."""
    lines = (f" {json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in entries.items())
    return (f'{{"code": "{code}", "entries": {{\n' + ",\n".join(lines) + "\n}}\n").encode()


def seal(entry: Entry) -> str:
    """No rerun can confirm the digits of a training run, so they are held to this instead."""
    return digest(entry.get("output", "").encode())


def figure_files(entry: Entry) -> list[str]:
    """The names of the files that an entry's figure is in, if it has one."""
    return [name for name in (entry.get("figure"), entry.get("large")) if name]


class Results:
    """What the scripts recorded, and whether it still stands. Nothing is run."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.code = CodeFiles(project)
        self.script = cache(self._script)
        self.recorded = cache(self._recorded)
        self.entries = cache(self._entries)
        self.why_stale = cache(self._why_stale)

    @cached_property
    def pages(self) -> dict[str, PageName]:
        return {page.key: page for page in self.project.pages()}

    def _script(self, page: PageName) -> Script | None:
        return script_of(page, self.project)

    def _recorded(self, page: PageName) -> Recorded:
        script = self.script(page)
        if not script or not self.project.has(script.results):
            return {"code": "", "entries": {}}
        try:
            return json.loads(self.project.read(script.results))
        except json.JSONDecodeError as error:
            advice = "these results are damaged. Delete the file and run `make sync`"
            raise GuideError(Fault(script.results, error.lineno, advice)) from None

    @cached_property
    def names(self) -> tuple[str, ...]:
        return names_of(self.project)

    def listings(self, page_key: str) -> dict[str, Entry]:
        script = self.script(self.pages[page_key])
        has_any = script and script.listings in script.files
        regions = regions_of(self.code.source(script.listings)) if script and has_any else {}
        return {name: {"listing": region.text} for name, region in regions.items()}

    def _entries(self, page_key: str) -> dict[str, Entry]:
        """A page's recorded entries, and one for each listing of its script."""
        if page_key == "cited":
            return cited_entries(self.project)
        if page_key not in self.pages:
            return {}
        return self.listings(page_key) | self.recorded(self.pages[page_key])["entries"]

    def code_hash(self, script: Script) -> str:
        return self.code.hash_of([*script.files, EXPORT])

    def _why_stale(self, page: PageName) -> str | None:
        if not (script := self.script(page)):
            return None
        recorded = self.recorded(page)
        if recorded["code"] != self.code_hash(script):
            return "its code, its data or a pinned version has changed since it was last run"
        for key, entry in recorded["entries"].items():
            if "varies" in entry and entry["varies"] != seal(entry):
                return f"'{key}' in {script.results} is not what this script printed"
            if names := [f"{page.figures}/{name}" for name in figure_files(entry)]:
                files = [self.project.root / name for name in names if self.project.has(name)]
                if digest(b"".join(file.read_bytes() for file in files)) != entry["file"]:
                    return f"{' or '.join(names)} is not the file that this script drew"
        return None

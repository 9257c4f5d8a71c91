"""Scripts against their results: what they record that no page shows."""

import re
from collections.abc import Iterator

from convnet_guide.source.numerals import values_in
from convnet_guide.source.project import Fault, PageName, line_at
from convnet_guide.source.results import Results, figure_files
from convnet_guide.source.script import results_files

COMMENT = re.compile(r'(?:^|\s)# .*|""".*')


def script_faults(page: PageName, results: Results, used: set[tuple[str, str]]) -> Iterator[Fault]:
    if not (script := results.script(page)):
        return
    sources = {file: results.code.source(file) for file in script.files}
    for name, entry in results.entries(page.key).items():
        if (page.key, name) not in used:
            message = f"no page shows '{name}'. Show it, or remove it and run `make sync`"
            group = name.split(".")[0]  # a question that was removed leaves all of its values
            mention = rf'["\s(:]{re.escape(group)}["=\]]'
            yield Fault(*place_in(sources, mention), message, cause=f"unused {page.key}:{group}")
        for comment in COMMENT.findall(entry.get("listing", "")):
            if values_in(comment, "code", results.names):
                message = "a number in a listing's comment can drift. Print it instead"
                yield Fault(*place_in(sources, re.escape(comment)), message)


def place_in(sources: dict[str, str], pattern: str) -> tuple[str, int]:
    """The file and line of the first match, or else the top of the first file."""
    for file, source in sources.items():
        if found := re.search(pattern, source):
            return file, line_at(source, found.end())
    return next(iter(sources)), 1


def orphans(results: Results) -> Iterator[Fault]:
    """Results and figures that no script makes any more."""
    project = results.project
    made = set()
    for page in results.pages.values():
        if script := results.script(page):
            entries = results.recorded(page)["entries"].values()
            made.add(script.results)
            made |= {f"{page.figures}/{name}" for entry in entries for name in figure_files(entry)}
        if results.why_stale(page):  # only running it will tell which figures it draws
            made.update(project.glob(f"{page.figures}/*"))
    found = {*results_files(project), *project.glob("docs/assets/figures/**/[!.]*.*")}
    for file in sorted(found - made):
        said = "no page's script makes this file. Delete it"
        if file.startswith("docs/"):
            said += ", or if it is a picture of your own, move it to docs/assets/pictures"
        yield Fault(file, 1, said, cause=file.rpartition("/")[0])

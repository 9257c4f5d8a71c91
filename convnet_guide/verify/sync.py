"""Run the scripts that changed, record their results, and rewrite the bound text of pages."""

import time

from convnet_guide.source.project import LANGUAGES, PageName, Project
from convnet_guide.source.results import Results, dumps
from convnet_guide.source.script import Script, place_of
from convnet_guide.verify.binding import bind, mend
from convnet_guide.verify.runner import Run, run_script


def sync(project: Project, only: list[str] | None = None) -> None:
    """Scripts of pages named in `only` run whether or not they changed."""
    results = Results(project)
    pages = project.pages(only)
    due = {p: s for p in pages if (s := results.script(p)) and (only or results.why_stale(p))}
    files = [(p, p.file(language)) for p in pages for language in LANGUAGES]
    # Nothing is written until every script has run, so one that fails changes no file.
    runs = {}
    for count, (page, script) in enumerate(due.items(), 1):
        print(f"[{count}/{len(due)}] running {place_of(page)}", end="", flush=True)
        began = time.monotonic()
        try:
            runs[page] = (results.code_hash(script), run_script(script, results))
        finally:
            print(f" ({time.monotonic() - began:.1f} s)")
    for page, (code, run) in runs.items():
        record(project, page, due[page], code, run)
    results = Results(project)
    for page, file in files:
        if project.has(file):
            text = project.read_exact(file)
            if project.write(file, mend(text, bind(text, page.key, results.entries)).encode()):
                print(f"updated {file}")


def record(project: Project, page: PageName, script: Script, code: str, run: Run) -> None:
    """The results go last: until they are written, the next sync runs this script again."""
    for name, contents in run.files.items():
        project.write(f"{page.figures}/{name}", contents)
    for entry in Results(project).recorded(page)["entries"].values():
        if "figure" in entry and entry["figure"] not in run.files:
            (project.root / page.figures / entry["figure"]).unlink(missing_ok=True)
    project.write(script.results, dumps(code, run.entries))

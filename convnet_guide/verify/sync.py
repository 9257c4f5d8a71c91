"""Run the scripts that changed, record their results, and rewrite the bound text of pages."""

import time

from convnet_guide.source.code import digest
from convnet_guide.source.project import LANGUAGES, Fault, GuideError, PageName, Project
from convnet_guide.source.results import Entry, Results, dumps, figure_files
from convnet_guide.source.script import Script, place_of
from convnet_guide.verify.binding import bind, mend
from convnet_guide.verify.runner import Run, run_script


def sync(project: Project, only: list[str] | None = None) -> None:
    """Scripts of pages named in `only` run whether or not they changed.

    Nothing is written until every script has run and every page is bound, so a failure changes
    no file.
    """
    results = Results(project)
    pages = project.pages(only)
    wanted = [page for page in pages if only or results.why_stale(page)]
    # Any page may read another's results, so damaged ones are made afresh even if not named.
    wanted += filter(results.is_damaged, project.pages())
    due = {page: script for page in wanted if (script := results.script(page))}
    hashes = {page: results.code_hash(script) for page, script in due.items()}
    runs, files = {}, {}
    for count, (page, script) in enumerate(due.items(), 1):
        print(f"[{count}/{len(due)}] running {place_of(page)}", end="", flush=True)
        began = time.monotonic()
        try:
            runs[page] = run_script(script, results)
            files[page] = export_figures(runs[page])
        finally:
            print(f" ({time.monotonic() - began:.1f} s)")
    texts = mended(pages, results, {page.key: run.entries for page, run in runs.items()})
    for page, run in runs.items():
        record(results, page, due[page], hashes[page], run.entries, files[page])
    for file, text in texts.items():
        if project.write(file, text.encode()):
            print(f"updated {file}")


def export_figures(run: Run) -> dict[str, bytes]:
    """Each figure's files by name. Its entry gains their names, and a hash of them."""
    from snippets.drawing.export import export

    files: dict[str, bytes] = {}
    for key, figure in run.figures.items():
        own = {key + suffix: contents for suffix, contents in export(figure).items()}
        usual, *larger = own
        size, file = run.entries[key]["size"], digest(b"".join(own.values()))
        run.entries[key] = {"figure": usual, "size": size, "file": file, **run.entries[key]}
        if larger:
            run.entries[key]["large"] = larger[0]
        files |= own
    return files


def mended(
    pages: list[PageName], results: Results, fresh: dict[str, dict[str, Entry]]
) -> dict[str, str]:
    def entries(key: str) -> dict[str, Entry]:
        return results.listings(key) | fresh[key] if key in fresh else results.entries(key)

    def before(key: str) -> dict[str, Entry]:
        is_lost = key in results.pages and results.is_damaged(results.pages[key])
        return {} if is_lost else results.entries(key)

    texts = {}
    for page in pages:
        for file in filter(results.project.has, map(page.file, LANGUAGES)):
            text = results.project.read_exact(file)
            binding = bind(text, page.key, entries, results.names, before=before)
            if finding := next((f for f in binding.findings if f.is_reordered), None):
                raise GuideError(Fault(file, finding.line, finding.message))
            texts[file] = mend(text, binding)
    return texts


def record(
    results: Results,
    page: PageName,
    script: Script,
    code: str,
    entries: dict[str, Entry],
    files: dict[str, bytes],
) -> None:
    """The results go last: until they are written, the next sync runs this script again."""
    project = results.project
    for name, contents in files.items():
        project.write(f"{page.figures}/{name}", contents)
    earlier = {} if results.is_damaged(page) else results.recorded(page)["entries"]
    for entry in earlier.values():
        for name in set(figure_files(entry)) - files.keys():
            (project.root / page.figures / name).unlink(missing_ok=True)
    project.write(script.results, dumps(code, entries))

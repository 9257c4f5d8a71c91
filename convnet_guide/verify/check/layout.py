"""Every page is in both languages, in the menu, and where its script expects it."""

import difflib
from collections.abc import Iterable, Iterator

from convnet_guide.source.config import CONFIG, read_nav
from convnet_guide.source.project import LANGUAGES, Fault, PageName
from convnet_guide.source.results import Results
from convnet_guide.source.script import place_of, results_files


def layout_faults(results: Results) -> list[Fault]:
    """Only the first kind that is found, since a renamed page would show as all of them."""
    return [*_in_languages(results)] or [*_in_nav(results)] or [*_of_scripts(results)]


def _nearest(name: str, others: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(name, others, n=1, cutoff=0)), None)


def _in_languages(results: Results) -> Iterator[Fault]:
    project = results.project
    for file in project.glob("docs/**/*.md"):
        if file.split("/")[1] not in LANGUAGES:
            said = "a page belongs in a language's folder. Move it to docs/th and docs/en"
            yield Fault(file, 1, said)
    first, second = (
        [file for page in results.pages.values() if not project.has(file := page.file(language))]
        for language in LANGUAGES
    )
    said = "this page exists in the other language only. Add it"
    if len(first) == len(second) == 1:
        other = second[0].split("/", 2)[2]
        yield Fault(first[0], 1, f"{said}. If it is {other}, give both languages one name")
    else:
        yield from (Fault(file, 1, said) for file in first + second)


def _in_nav(results: Results) -> Iterator[Fault]:
    listed = read_nav(results.project)
    paths = {page.path for page in results.pages.values()}
    unlisted = sorted(paths - listed.keys())
    for gone in sorted(listed.keys() - paths):
        advice = "Remove this line, or add the page"
        if new := _nearest(gone, unlisted):
            unlisted.remove(new)
            advice = f"If it is now {new}, rename it here and in the links to it"
        yield Fault(CONFIG, listed[gone], f"there is no page {gone}. {advice}")
    for path in unlisted:
        said = f"this page is not in the menu. Add the line `- {path}` to the nav in {CONFIG}"
        yield Fault(PageName(path).file(LANGUAGES[0]), 1, said)


def _of_scripts(results: Results) -> Iterator[Fault]:
    pages, files = results.pages.values(), results_files(results.project)
    recorded = {file.removesuffix(".json").removesuffix("/results") for file in files}
    bare = [
        place_of(page)
        for page in pages
        if not results.script(page) and "--8<--" in results.project.read(page.file(LANGUAGES[0]))
    ]
    for place in sorted(recorded - set(map(place_of, pages))):
        advice = "Delete its code, results and figures, or rename them after their page"
        if new := _nearest(place, bare):
            advice = f"If its page was renamed, rename it to {new}, and its folder of figures too"
        yield Fault(place, 1, f"no page has this script's name. {advice}")

"""What changed in one language only, since the commit at which this branch left main."""

from collections.abc import Iterator

from convnet_guide.source.blocks import without_markers
from convnet_guide.source.outline import sections_of
from convnet_guide.source.project import LANGUAGES, Fault, Project, tidy
from convnet_guide.source.questions import questions_in
from convnet_guide.verify.check.page import CheckedPage


def earlier_texts(project: Project, pages: list[CheckedPage]) -> dict[CheckedPage, str]:
    """Each page that has been edited, as it was."""
    forks = (project.git("merge-base", "HEAD", main).strip() for main in ("origin/main", "main"))
    base = next(filter(None, forks), "HEAD")
    edited = project.git("diff", "--name-only", "--relative", base, "--", "docs").splitlines()
    return {x: tidy(project.git("show", f"{base}:./{x.file}")) for x in pages if x.file in edited}


def moved_choices(earlier: dict[CheckedPage, str]) -> Iterator[Fault]:
    """No result holds a choice in words, so only its history tells that it has left its name."""
    moves: dict[tuple[str, str, str], list[Fault]] = {}
    for page, text in earlier.items():
        names = {
            (q.id, without_markers(c.text)): c.name for q in questions_in(text) for c in q.choices
        }
        for question in page.questions:
            for choice in question.choices:
                words = without_markers(choice.text)
                was = names.get((question.id, words), choice.name)
                is_bound = any(line == choice.line for line, _, _ in page.binding.used)
                if was != choice.name and not is_bound:
                    said = (
                        f"these words were the choice '{was}', and are now '{choice.name}' in this "
                        "language only. Put them back, or move them in the other language too"
                    )
                    fault = Fault(page.file, choice.line, said)
                    moves.setdefault((question.id, was, choice.name), []).append(fault)
    yield from (faults[0] for faults in moves.values() if len(faults) < len(LANGUAGES))


def sections_behind(earlier: dict[CheckedPage, str], pages: list[CheckedPage]) -> Iterator[Fault]:
    """These are told, and never block."""
    changed: dict[str, set[str]] = {}
    for page, text in earlier.items():
        before, now = sections_of(text), sections_of(page.text)
        changed[page.file] = {id for id in now if before.get(id) != now[id]}
    for page in pages:
        (twin,) = (page.name.file(language) for language in LANGUAGES if language != page.language)
        for heading in page.outline.headings:
            if heading.id in changed.get(twin, set()) - changed.get(page.file, set()):
                message = f"#{heading.id} changed in {twin} only, so this section may be behind"
                yield Fault(page.file, heading.line, message)

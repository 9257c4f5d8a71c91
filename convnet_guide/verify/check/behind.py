"""Sections whose text changed in one language only. These are told, and never block."""

import subprocess
from collections.abc import Iterator

from convnet_guide.source.outline import sections_of
from convnet_guide.source.project import LANGUAGES, Fault, Project, tidy
from convnet_guide.verify.check.page import CheckedPage


def git(project: Project, *arguments: str) -> str:
    """What git prints, or nothing where there is no git or no history to ask."""
    try:
        run = subprocess.run(["git", *arguments], cwd=project.root, capture_output=True)
    except FileNotFoundError:
        return ""
    return "" if run.returncode else run.stdout.decode(errors="replace")


def sections_behind(project: Project, pages: list[CheckedPage]) -> Iterator[Fault]:
    """Compares the working tree with the commit at which this branch left main."""
    forks = (git(project, "merge-base", "HEAD", main).strip() for main in ("origin/main", "main"))
    base = next(filter(None, forks), "HEAD")
    edited = git(project, "diff", "--name-only", "--relative", base, "--", "docs").splitlines()
    changed: dict[str, set[str]] = {}
    for page in pages:
        if page.file in edited:
            before = sections_of(tidy(git(project, "show", f"{base}:./{page.file}")))
            now = sections_of(page.text)
            changed[page.file] = {id for id, text in now.items() if before.get(id) != text}
    for page in pages:
        (twin,) = (page.name.file(language) for language in LANGUAGES if language != page.language)
        for heading in page.outline.headings:
            if heading.id in changed.get(twin, set()) - changed.get(page.file, set()):
                message = f"#{heading.id} changed in {twin} only, so this section may be behind"
                yield Fault(page.file, heading.line, message)

"""The code behind a page: a package with a module for each job, or one module if it is small."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from convnet_guide.source.project import PageName, Project

PAGE_FOLDERS = ("lessons", "foundations", "labs")
# In the order in which they are run. Each may import those before it.
PARTS = ("listings", "examples", "questions", "exercises", "figures")


@dataclass(frozen=True)
class Script:
    files: tuple[str, ...]
    listings: str
    """The file whose regions the page shows."""
    results: str

    @property
    def include(self) -> str:
        """What stands before the region's name in `--8<-- "lessons/yolo/listings.py:name"`."""
        return self.listings.removeprefix("snippets/")


def place_of(page: PageName) -> str:
    return f"snippets/{PurePosixPath(page.path).parent.name or PAGE_FOLDERS[0]}/{page.key}"


def results_files(project: Project) -> set[str]:
    """Those on disk, whether or not a page still has their script."""
    patterns = (
        f"snippets/{f}/{name}" for f in PAGE_FOLDERS for name in ("*.json", "*/results.json")
    )
    return {file for pattern in patterns for file in project.glob(pattern)}


def script_of(page: PageName, project: Project) -> Script | None:
    place = place_of(page)
    if parts := tuple(filter(project.has, (f"{place}/{part}.py" for part in PARTS))):
        return Script(parts, f"{place}/listings.py", f"{place}/results.json")
    if project.has(f"{place}.py"):
        return Script((f"{place}.py",), f"{place}.py", f"{place}.json")
    return None

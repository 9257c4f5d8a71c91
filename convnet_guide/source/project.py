"""Where the guide keeps things, and how a fault in one of them is told."""

import posixpath
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

LANGUAGES = ("th", "en")
LESSON_NUMBER = re.compile(r"^\d\d-")


@dataclass(frozen=True, order=True)
class Fault:
    file: str
    line: int
    message: str
    cause: str = field(default="", compare=False)
    """Faults with the same cause are told in one line."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class GuideError(Exception):
    """A fault that the user can mend. It is shown as one line, with no traceback."""


@contextmanager
def collecting(faults: list[Fault]) -> Iterator[None]:
    """A fault that is raised inside joins the list, and ends only this step."""
    try:
        yield
    except GuideError as error:
        faults.append(error.args[0])


@dataclass(frozen=True)
class PageName:
    """A page in either language, such as `03-shared-layers.md` or `labs/detr.md`."""

    path: str

    @cached_property
    def key(self) -> str:
        """What its script, its results and its folder of figures are called."""
        name = Path(self.path.replace("/index.md", "")).stem
        return LESSON_NUMBER.sub("", name).replace("-", "_")

    @property
    def lesson(self) -> int | None:
        return int(self.path[:2]) if LESSON_NUMBER.match(self.path) else None

    @property
    def is_lab(self) -> bool:
        return self.path.startswith("labs/")

    @property
    def figures(self) -> str:
        return f"docs/assets/figures/{self.key}"

    @property
    def is_taught(self) -> bool:
        """A lesson, a foundation page or a lab, and not a page about the guide or made from it."""
        return bool(self.lesson) or self.path.startswith(("foundations/", "labs/"))

    def file(self, language: str) -> str:
        return f"docs/{language}/{self.path}"


@dataclass(frozen=True)
class Project:
    root: Path

    @classmethod
    def here(cls) -> "Project":
        """The checkout that the command is run in."""
        for folder in (Path.cwd(), *Path.cwd().parents):
            if (folder / "mkdocs.yml").is_file() and (folder / "snippets/record").is_dir():
                return cls(folder)
        raise GuideError("This command needs a checkout of the guide: run it from inside one.")

    @property
    def web(self) -> Path:
        """Scripts, styles and interface text: the checkout's, or else those installed."""
        own = self.root / "convnet_guide/web"
        return own if own.is_dir() else Path(__file__).parents[1] / "web"

    def pages(self, only: list[str] | None = None) -> list[PageName]:
        """Every page that exists in either language, or those whose path contains a given word."""
        folders = [self.root / "docs" / language for language in LANGUAGES]
        paths = {file.relative_to(top).as_posix() for top in folders for file in top.rglob("*.md")}
        for word in only or []:
            if not any(word in path for path in paths):
                raise GuideError(f"No page has '{word}' in its name.")
        taken: dict[str, str] = {}
        for page in map(PageName, sorted(paths)):
            if (other := taken.setdefault(page.key, page.path)) != page.path:
                file = page.file(self.languages_of(page)[0])
                said = f"this page and {other} would share the results '{page.key}'. Rename one"
                raise GuideError(Fault(file, 1, said))
        chosen = [path for path in paths if not only or any(word in path for word in only)]
        return [PageName(path) for path in sorted(chosen)]

    def glob(self, pattern: str) -> list[str]:
        files = (file for file in self.root.glob(pattern) if file.is_file())
        return [file.relative_to(self.root).as_posix() for file in files]

    def languages_of(self, page: PageName) -> list[str]:
        """Both, unless one of its files is missing."""
        return [language for language in LANGUAGES if self.has(page.file(language))]

    def has(self, file: str) -> bool:
        return (self.root / file).is_file()

    def git(self, *arguments: str) -> str:
        """What git prints, or nothing where there is no git or no history to ask."""
        try:
            run = subprocess.run(["git", *arguments], cwd=self.root, capture_output=True)
        except FileNotFoundError:
            return ""
        return "" if run.returncode else run.stdout.decode(errors="replace")

    def read_exact(self, file: str) -> str:
        """The text with its BOM and line ends as they are, so that it can be written back."""
        try:
            return (self.root / file).read_bytes().decode()
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            advice = "this file is not UTF-8. Save it again with UTF-8 as its encoding"
            raise GuideError(Fault(file, line, advice)) from None

    def read(self, file: str) -> str:
        return tidy(self.read_exact(file))

    def write(self, file: str, contents: bytes) -> bool:
        """Replace the file in one step, so that an interruption leaves it whole."""
        path = self.root / file
        if path.is_file() and path.read_bytes() == contents:
            return False
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{path.name}.partial")
        try:
            partial.write_bytes(contents)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
        return True


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def linked_file(path: str, source: str) -> str:
    """The file that a link in the file `source` leads to. With no path, that is itself."""
    return posixpath.normpath(f"{posixpath.dirname(source)}/{path}") if path else source


def tidy(text: str) -> str:
    """The text without the marks that editors leave: BOM, CRLF, trailing and no-break spaces."""
    text = text.removeprefix("\ufeff").replace("\N{NO-BREAK SPACE}", " ")
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join(map(str.rstrip, lines)).rstrip("\n") + "\n"

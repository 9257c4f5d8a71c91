"""What a script's results depend on: the modules that it imports, its data and pinned versions."""

import hashlib
import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from importlib.util import resolve_name

from convnet_guide.source.project import Project

PINS, PACKAGE_INIT = "snippets/pins.txt", "snippets/__init__.py"
IMPORT = re.compile(
    r"^\s*(?:from ((?:snippets|\.)[\w.]*) import (\([^)]*\)|.*)|import (snippets[\w.]*))",
    re.MULTILINE,
)
FILE_NAME = re.compile(r"""["'/]([\w.-]+\.\w+)""")
# A pattern, because `ast` and `tokenize` read the same file differently in each version of Python.
STRING_OR_COMMENT = re.compile(
    r'(?P<docstring>(?:\A|(?<=[^\s(\[,=+])\n\s*)""".*?"""(?=\n))'
    r'|""".*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\''
    r"|(?P<comment>#(?! --8<--)[^\n]*)",
    re.DOTALL,
)


def digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:16]


@cache
def without_remarks(source: str) -> str:
    """What is left when comments, docstrings and blank lines go, since they change no result."""
    code = STRING_OR_COMMENT.sub(lambda found: "" if found.lastgroup else found[0], source)
    return "\n".join(filter(None, map(str.rstrip, code.splitlines())))


class CodeFiles:
    """The files under `snippets`. They are read, and never imported."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.source = cache(project.read)
        self._needs = cache(self._needs_of)

    @cached_property
    def _files(self) -> set[str]:
        return {file for file in self.project.glob("snippets/**/*.*") if not file.endswith(".pyc")}

    def imported_by(self, source: str) -> list[str]:
        """Every module of `snippets` that Python loads in order to run some source."""
        found = self._modules(path for path, _ in self._imports(source, PACKAGE_INIT))
        for module in found:
            paths = [path for path, _ in self._imports(self.source(module), module)]
            found += [
                m for m in self._modules([posixpath.dirname(module), *paths]) if m not in found
            ]
        return sorted(found)

    def with_dependencies(self, files: Iterable[str]) -> list[str]:
        """Those files, and the modules that define what they use, however indirectly."""
        found = [file for file in files if file in self._files]
        for file in found:
            found += [module for module in self._needs(file) if module not in found]
        return sorted(found)

    def used_by(self, source: str) -> list[str]:
        """Only the modules that define what some source uses, however indirectly."""
        return self.with_dependencies(self._needed_in(source, PACKAGE_INIT))

    def data_of(self, modules: Iterable[str]) -> list[str]:
        """Files of other kinds that these modules name, such as weights."""
        code = "\n".join(without_remarks(self.source(module)) for module in modules)
        others = (file for file in self._files if not file.endswith(".py"))
        named = set(FILE_NAME.findall(code))
        return sorted(file for file in others if posixpath.basename(file) in named)

    def hash_of(self, files: Iterable[str]) -> str:
        modules = self.with_dependencies(files)
        pins = [PINS] if PINS in self._files else []
        texts = [without_remarks(self.source(file)) for file in modules + pins]
        texts += [digest((self.project.root / file).read_bytes()) for file in self.data_of(modules)]
        return digest("\n".join(texts).encode())

    def _needs_of(self, file: str) -> list[str]:
        return self._needed_in(self.source(file), file)

    def _needed_in(self, source: str, file: str) -> list[str]:
        paths = []
        for path, names in self._imports(source, file):
            homes = self._homes(path)
            # A name that a package only passes on doesn't bring the package's other modules.
            paths += [homes.get(name, path) for name in names] or [path]
        return self._modules(paths)

    def _homes(self, package: str) -> dict[str, str]:
        init = f"{package}/__init__.py"
        imports = self._imports(self.source(init), init) if init in self._files else []
        return {name: path for path, names in imports for name in names}

    def _imports(self, source: str, file: str) -> Iterator[tuple[str, list[str]]]:
        """The path of each module that is imported, with the names taken from it."""
        for package, listed, module in IMPORT.findall(source):
            module = module or resolve_name(package, posixpath.dirname(file).replace("/", "."))
            path, names = module.replace(".", "/"), re.findall(r"(\w+)(?: as \w+)?", listed)
            yield path, names
            yield from ((f"{path}/{name}", []) for name in names)

    def _modules(self, paths: Iterable[str]) -> list[str]:
        candidates = {path + ending for path in paths for ending in (".py", "/__init__.py")}
        return sorted(candidates & self._files)

"""Runs a reader's code as a notebook would, but from a clean start each time."""

import ast
import builtins
import textwrap
from collections.abc import Callable
from copy import deepcopy
from functools import lru_cache
from types import CodeType
from typing import Any

from convnet_guide.kernel import integers, leftovers
from convnet_guide.kernel.absent import first_absent, refuse
from convnet_guide.kernel.cells import ANY_NAME, Cell, Statement, plan, read_cell
from convnet_guide.kernel.imports import import_for_reader, usual_import
from convnet_guide.kernel.output import silence
from convnet_guide.kernel.shell import without_commands

OWN = "<this>"
Note = Callable[[str, str], None]
"""Tells the reader something beside the output: the key of a sentence, and its `{name}`."""


class Program:
    def __init__(self, note: Note) -> None:
        self.note = note
        self.texts: dict[str, str] = {}
        """Each cell's text by its file name, for an error to quote."""
        self.idle: set[Statement] = set()
        self.has_narrow_arrays = False
        own = {
            **integers.NAMES,
            **leftovers.NAMES,
            "__shell__": lambda: refuse("data"),
            "__import__": import_for_reader,
            "__as_numpy__": _as_numpy,
            "input": lambda *_: refuse("input"),
        }
        self.names: dict[str, Any] = {"__name__": "__main__", "__builtins__": vars(builtins) | own}

    def prepare(self, code: str, earlier: list[dict[str, str]]) -> Cell:
        """Runs what the code depends on, in silence, and gives the code ready to run."""
        cell = self._read(OWN, code)
        cells, broken = [], {}
        for listing in earlier:
            file = f"<{listing['name']}>"
            try:
                cells.append(self._read(file, listing["code"]))
            except SyntaxError as error:  # it matters only if this code depends on it
                cells.append(read_cell(file, listing["original"]))
                broken[file] = error
        steps = plan([*cells, cell])
        every = [*(s for _, taken in steps for s in taken), *cell.statements]
        self.idle = _idle_imports(every)
        self.has_narrow_arrays = integers.can_make_narrow_arrays(s.node for s in every)
        for before, statements in steps:
            if before.name in broken:
                raise broken[before.name]
            with silence():
                self._import_the_usual(before, statements, lambda *_: None)
                for statement in statements:
                    self.execute(before, statement)
        self._import_the_usual(cell, list(cell.statements), self.note)
        return cell

    def run(self, cell: Cell) -> None:
        if lines := [str(s.node.lineno) for s in cell.statements if s in self.idle]:
            self.note("skipped", ", ".join(lines))
        value = None
        for statement in cell.statements:
            value = self.execute(cell, statement)
        if value is not None and value is not ...:
            print(repr(value))

    def execute(self, cell: Cell, statement: Statement) -> Any:
        """The value, if the statement is an expression."""
        if statement in self.idle:
            return None
        return eval(_compiled(statement, cell.name, self.has_narrow_arrays), self.names)

    def _read(self, file: str, code: str) -> Cell:
        text, commands = without_commands(textwrap.dedent(code.replace("\r\n", "\n")))
        if commands and file == OWN:
            self.note("shell", "\n".join(commands))
        self.texts[file] = text
        return read_cell(file, text)

    def _import_the_usual(self, cell: Cell, statements: list[Statement], note: Note) -> None:
        if any(ANY_NAME in statement.binds for statement in statements):
            return
        used = {name for s in statements for name in s.reads | s.calls_on}
        missing = sorted((cell.needs & used) - self.names.keys() - vars(builtins).keys())
        if lines := list(filter(None, map(usual_import, missing))):
            exec("\n".join(lines), self.names)
            note("imported", "\n".join(lines))


def _idle_imports(statements: list[Statement]) -> set[Statement]:
    """A notebook opens with packages that aren't here, and which a pasted part may never use."""
    used = {ANY_NAME, *(name for s in statements for name in s.reads | s.calls_on)}
    imports = (s for s in statements if isinstance(s.node, ast.Import | ast.ImportFrom))
    return {s for s in imports if first_absent([s.node]) and not s.binds & used}


class _WithNumpyMethod(ast.NodeTransformer):
    """Here a layer gives a plain array, which lacks the `.numpy()` of a TensorFlow tensor."""

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr == "numpy" and not node.args:
            call = ast.Call(ast.Name("__as_numpy__", ast.Load()), [node.func.value], [])
            return ast.fix_missing_locations(ast.copy_location(call, node))
        return node


def _as_numpy(value: Any) -> Any:
    return value.copy()[()] if type(value).__module__ == "numpy" else value.numpy()


@lru_cache(maxsize=512)
def _compiled(statement: Statement, file: str, has_narrow_arrays: bool) -> CodeType:
    node = _WithNumpyMethod().visit(deepcopy(statement.node))
    node = integers.Widening(has_narrow_arrays).visit(node)
    node = leftovers.Remembering().visit(node)
    if isinstance(node, ast.Expr):
        return compile(ast.Expression(node.value), file, "eval")
    return compile(ast.Module([node], []), file, "exec")

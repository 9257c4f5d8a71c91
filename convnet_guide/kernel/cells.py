"""Which earlier listings a listing depends on. The build and the browser both ask."""

import ast
import dis
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from convnet_guide.kernel.absent import first_absent

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef)
ANY_NAME = "*"


@dataclass(frozen=True, eq=False)
class Statement:
    node: ast.stmt
    binds: frozenset[str]
    reads: frozenset[str]
    """Names that it needs now."""
    calls_on: frozenset[str]
    """Names that its functions need, whenever they are called."""


@dataclass(frozen=True, eq=False)
class Cell:
    name: str
    text: str
    statements: tuple[Statement, ...]

    @property
    def needs(self) -> set[str]:
        """The names that it takes from outside."""
        bound: set[str] = set()
        needed: set[str] = set()
        for statement in self.statements:
            needed |= statement.reads - bound
            bound |= statement.binds
        return needed | {name for s in self.statements for name in s.calls_on - bound}


Plan = list[tuple[Cell, list[Statement]]]


@lru_cache(maxsize=64)
def read_cell(name: str, text: str) -> Cell:
    return Cell(name, text, tuple(_statement(node, name) for node in ast.parse(text, name).body))


def _statement(node: ast.stmt, file: str) -> Statement:
    """Bytecode lists the names in the order in which Python meets them."""
    code = compile(ast.Module([node], []), file, "exec")
    binds, reads = set(), set()
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("STORE_NAME", "STORE_GLOBAL"):
            binds.add(instruction.argval)
        elif instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL") and instruction.argval not in binds:
            reads.add(instruction.argval)
    if isinstance(node, ast.ImportFrom) and node.names[0].name == ANY_NAME:
        binds.add(ANY_NAME)
    return Statement(node, frozenset(binds), frozenset(reads), frozenset(_globals_within(code)))


def _globals_within(code: CodeType) -> Iterator[str]:
    for inner in (constant for constant in code.co_consts if isinstance(constant, CodeType)):
        loads = ("LOAD_GLOBAL", "LOAD_NAME")
        yield from (i.argval for i in dis.get_instructions(inner) if i.opname in loads)
        yield from _globals_within(inner)


def plan(cells: Sequence[Cell]) -> Plan:
    """What to run of the earlier cells, in order, before the last one.

    An import or a function is taken by itself. A value brings the whole cell that made it, and
    every later cell that uses a value from there, since that cell may have changed it.
    """
    last = len(cells) - 1
    whole, single = _sources(cells, last)
    is_growing = True
    while is_growing:
        is_growing = False
        for index in sorted(set(range(last)) - whole):
            more_whole, more_single = _sources(cells, index)
            if more_whole & whole and _may_matter(cells, index, more_whole, more_single):
                whole, single, is_growing = whole | more_whole | {index}, single | more_single, True
    steps = _steps(cells[:last], whole, single)
    return [(cell, statements) for cell, statements in steps if statements]


def _steps(cells: Sequence[Cell], whole: set[int], single: set[Statement]) -> Plan:
    return [
        (cell, [s for s in cell.statements if index in whole or s in single])
        for index, cell in enumerate(cells)
    ]


def _may_matter(cells: Sequence[Cell], index: int, whole: set[int], single: set[Statement]) -> bool:
    """A cell that only plots a model needn't hold up those after it. One that trains it must."""
    steps = _steps(cells, whole | {index}, single)
    absent = first_absent(s.node for _, statements in steps for s in statements)
    return not absent or absent.reason == "training"


def _sources(cells: Sequence[Cell], index: int) -> tuple[set[int], set[Statement]]:
    """The cells that a cell's values come from, and the imports and functions that it uses."""
    whole: set[int] = set()
    single: set[Statement] = set()
    latest = {name: (i, s) for i in range(index) for s in cells[i].statements for name in s.binds}
    wanted = [*cells[index].needs, ANY_NAME]
    for name in wanted:
        if name not in latest:
            continue
        source, statement = latest[name]
        wanted += statement.calls_on - set(wanted)
        if isinstance(statement.node, DEFINITIONS):
            single.add(statement)
            wanted += statement.reads - set(wanted)
        elif source not in whole:
            further, definitions = _sources(cells, source)
            whole |= further | {source}
            single |= definitions
    return whole, single

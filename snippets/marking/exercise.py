"""An exercise is a function to write. Its solution, starter and slips all come from one source."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from numpy.random import Generator, default_rng

from snippets.marking.values import plain, shown
from snippets.record import Data, Page

Cases = Iterator[tuple[Any, ...]]
"""The arguments of each call: first the example, then edge cases, then seeded ones."""
Function = Callable[..., Any]
Solution = TypeVar("Solution", bound=Function)
EXERCISES: dict[str, "Exercise"] = {}


@dataclass(frozen=True)
class Exercise:
    solution: Function
    cases: Callable[[Generator], Cases]
    right: Function
    observe: Function
    slips: dict[str, tuple[str, str]]

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def parameters(self) -> tuple[str, ...]:
        code = self.solution.__code__
        return code.co_varnames[: code.co_argcount]

    def fresh_cases(self) -> list[tuple[Any, ...]]:
        """Made anew for each program, since a program may change its arguments."""
        return list(self.cases(default_rng(0)))

    @cached_property
    def _parts(self) -> tuple[str, str]:
        """The imports that the solution uses with its signature, and its body."""
        source = Path(self.solution.__globals__["__file__"]).read_text("utf-8")
        module, lines = ast.parse(source).body, source.splitlines()
        own = next(n for n in module if isinstance(n, ast.FunctionDef) and n.name == self.name)
        used = {node.id for part in (own.args, own.returns, *own.body) for node in _names_in(part)}
        imports = [node for node in module if isinstance(node, ast.Import | ast.ImportFrom)]
        for node in imports:
            node.names = [alias for alias in node.names if (alias.asname or alias.name) in used]
        preamble = "".join(f"{ast.unparse(node)}\n" for node in imports if node.names)
        first = own.body[0].lineno - 1
        head = "\n".join([preamble, *lines[own.lineno - 1 : first]]).lstrip()
        return head, "\n".join(lines[first : own.end_lineno])

    @property
    def solved(self) -> str:
        return "\n".join(self._parts)

    @property
    def starter(self) -> str:
        return f"{self._parts[0]}\n    ..."

    def slipped(self, slip: str) -> str:
        head, body = self._parts
        right, wrong = self.slips[slip]
        if right not in body:
            raise ValueError(f"the slip '{slip}' changes `{right}`, which {self.name} doesn't hold")
        return f"{head}\n{body.replace(right, wrong)}"

    def example(self) -> dict[str, str]:
        case = self.fresh_cases()[0]
        return {"given": self.given(case), "expected": shown(self.right(*case))}

    def given(self, case: tuple[Any, ...]) -> str:
        named = zip(self.parameters, case, strict=True)
        return "\n".join(f"{name} = {shown(value)}" for name, value in named)


def _names_in(tree: ast.AST | None) -> list[ast.Name]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Name)] if tree else []


def exercise(
    page: Page,
    id: str,
    *,
    cases: Callable[[Generator], Cases],
    slips: dict[str, tuple[str, str]],
    right: Function | None = None,
    observe: Function = plain,
) -> Callable[[Solution], Solution]:
    """Makes a function the solution of an exercise.

    Each slip is a piece of the solution, and what a student might write in its place. `right`
    gives the expected results, from `snippets.core` where it can. `observe` takes from a result
    what is to be compared, so that any right program passes.
    """

    def define(solution: Solution) -> Solution:
        made = EXERCISES[id] = Exercise(solution, cases, right or solution, observe, slips)
        recorded: dict[str, Any] = {"starter": made.starter, "solution": made.solved}
        recorded["slips"] = [slip for slip in slips if made.slipped(slip)]
        page[id] = Data(recorded | ({"example": made.example()} if right else {}))
        return solution

    return define

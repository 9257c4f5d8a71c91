"""Arithmetic kept as a tree, so that the browser can redo it from a student's own earlier answers.

A tree is a number, the name of a given or of an earlier answer, or [operation, *operands].
web/scripts/practice/paper/rules.js reads the same trees.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

OPERATIONS: dict[str, Callable[..., float]] = {
    "+": lambda *terms: sum(terms),
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda top, bottom: top / bottom if bottom else 0,
    "square": lambda x: x * x,
    "floor": math.floor,
    "max": lambda *terms: max(terms),
    "min": lambda *terms: min(terms),
    ">=": lambda a, b: int(a >= b),
    "pick": lambda at, *options: options[int(at)],
    "result": lambda x: x,
}


@dataclass(frozen=True)
class Rule:
    tree: Any

    def __add__(self, other: Operand) -> Rule:
        return apply("+", self, other)

    def __sub__(self, other: Operand) -> Rule:
        return apply("-", self, other)

    def __mul__(self, other: Operand) -> Rule:
        return apply("*", self, other)

    def __truediv__(self, other: Operand) -> Rule:
        return apply("/", self, other)

    def __radd__(self, other: Operand) -> Rule:
        return apply("+", other, self)

    def __rsub__(self, other: Operand) -> Rule:
        return apply("-", other, self)


Operand = Rule | float


def tree_of(operand: Operand) -> Any:
    return operand.tree if isinstance(operand, Rule) else operand


def apply(operation: str, *operands: Operand) -> Rule:
    return Rule([operation, *map(tree_of, operands)])


def named(names: str) -> list[Rule]:
    """Givens that are one number each."""
    return [Rule(name) for name in names.split()]


def items(name: str, count: int) -> list[Rule]:
    """The numbers of a given list, or of an earlier part's answer."""
    return [Rule(f"{name}.{at}") for at in range(count)]


def answer(part: str) -> Rule:
    return items(part, 1)[0]


def total(terms: Iterable[Operand]) -> Rule:
    return apply("+", *terms)


def floor(x: Operand) -> Rule:
    return apply("floor", x)


def square(x: Operand) -> Rule:
    return apply("square", x)


def largest(*terms: Operand) -> Rule:
    return apply("max", *terms)


def smallest(*terms: Operand) -> Rule:
    return apply("min", *terms)


def reaches(a: Operand, b: Operand) -> Rule:
    return apply(">=", a, b)


def pick(at: Operand, *options: Operand) -> Rule:
    """The working shows only the option taken."""
    return apply("pick", at, *options)


def result(x: Operand) -> Rule:
    """The working shows only its value."""
    return apply("result", x)


def place_of_largest(values: list[Rule]) -> Rule:
    """Counted from 0. Of equals, the first."""
    best, behind = largest(*values), []
    for at in range(1, len(values)):
        behind.append(1 - reaches(largest(*values[:at]), best))
    return result(total(behind))


def evaluate(tree: Any, known: Mapping[str, Any]) -> float:
    if isinstance(tree, str):
        name, _, at = tree.partition(".")
        return known[name][int(at)] if at else known[name]
    if not isinstance(tree, list):
        return tree
    # Rounding keeps 0.7 × 0.8 level with a threshold of 0.56.
    value = round(OPERATIONS[tree[0]](*(evaluate(each, known) for each in tree[1:])), 10)
    return int(value) if value == int(value) else value

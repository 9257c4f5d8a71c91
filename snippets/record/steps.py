"""Arithmetic that remembers how it was written: one expression gives a value and its TeX."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from snippets.record.numbers import Number, rounded

# How tightly a term holds together, which decides where brackets go.
NEGATIVE, SUM, PRODUCT, FRACTION, ATOM = range(5)


@dataclass(eq=False)
class Expression:
    value: Any
    tex: str
    formula: str
    """The same term with symbols in place of the numbers that have one."""
    grip: int = ATOM

    # Makes NumPy scalars on the left hand the operation over to the term.
    __array_ufunc__ = None

    def __add__(self, other: Any) -> Expression:
        return _infix(self, "+", n(other), operator.add, SUM)

    def __sub__(self, other: Any) -> Expression:
        return _infix(self, "-", n(other), operator.sub, SUM)

    def __mul__(self, other: Any) -> Expression:
        return _infix(self, r"\times", n(other), operator.mul, PRODUCT)

    def __matmul__(self, other: Any) -> Expression:
        return _infix(self, r"\,", n(other), operator.matmul, PRODUCT)

    def __truediv__(self, other: Any) -> Expression:
        return _written(r"\frac{%s}{%s}", operator.truediv, self, other, grip=FRACTION)

    def __pow__(self, other: Any) -> Expression:
        return _written("{%s}^{%s}", operator.pow, self.held(ATOM), other, grip=FRACTION)

    def __neg__(self) -> Expression:
        return _written("-%s", operator.neg, self.held(PRODUCT), grip=NEGATIVE)

    def __radd__(self, other: Any) -> Expression:
        return n(other) + self

    def __rsub__(self, other: Any) -> Expression:
        return n(other) - self

    def __rmul__(self, other: Any) -> Expression:
        return n(other) * self

    def __rtruediv__(self, other: Any) -> Expression:
        return n(other) / self

    def held(self, grip: int) -> Expression:
        """This term, in brackets if it holds together less tightly than `grip`."""
        if self.grip >= grip:
            return self
        is_symbol = self.grip == NEGATIVE and not self.formula.startswith("-")
        return Expression(
            self.value, _bracket(self.tex), self.formula if is_symbol else _bracket(self.formula)
        )


class Step(Expression):
    """One line of working: `name = expression = result`. In later arithmetic it is its result.

    Further expressions are the stages in between, and must have the same value.
    """

    def __init__(self, *stages: Any, name: str = "", places: int | None = None) -> None:
        first, *later = terms = [n(stage) for stage in stages]
        if not all(np.allclose(stage.value, first.value, atol=1e-7) for stage in later):
            raise ValueError(f"the stages of this step differ: {[term.value for term in terms]}")
        result = n(first.value, name, places)
        super().__init__(result.value, result.tex, result.formula, result.grip)
        self.numbers = [rounded(each, places) for each in np.ravel(first.value)]
        left = [
            text for text in (name, *(term.tex for term in terms)) if text not in ("", self.tex)
        ]
        sign = "=" if all(number.is_exact for number in self.numbers) else r"\approx"
        self.working = f"{' = '.join(left)} {sign} {self.tex}" if left else self.tex
        self.rule = f"{name} = {first.formula}" if name else first.formula


def n(value: Any, symbol: str = "", places: int | None = None) -> Expression:
    """A number, vector or matrix to calculate with. `symbol` stands for it in the formula."""
    if isinstance(value, Expression):
        if not symbol:
            return value
        return Expression(value.value, value.tex, symbol, value.grip)
    if isinstance(value, Number):
        value, tex = value.value, value.tex
    elif np.ndim(value):
        value = np.asarray(value)
        rows = (" & ".join(rounded(x, places).tex for x in row) for row in np.atleast_2d(value))
        tex = r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"
    else:
        value = np.asarray(value).item()
        tex = rounded(value, places).tex
    return Expression(value, tex, symbol or tex, NEGATIVE if tex.startswith("-") else ATOM)


def call(name: str, function: Callable[..., Any], *arguments: Any) -> Expression:
    """`function` applied to the arguments, and written as `name(arguments)`."""
    slots = ", ".join(["%s"] * len(arguments))
    tall = any(_is_tall(n(argument).tex) for argument in arguments)
    return _written(
        name + (rf"\left({slots}\right)" if tall else f"({slots})"), function, *arguments
    )


def total(terms: Iterable[Any]) -> Expression:
    return reduce(operator.add, map(n, terms))


def mean(terms: Sequence[Any]) -> Expression:
    return total(terms) / len(terms)


def floor(term: Any) -> Expression:
    return _written(r"\left\lfloor %s \right\rfloor", lambda x: int(np.floor(x)), term)


def ceil(term: Any) -> Expression:
    return _written(r"\left\lceil %s \right\rceil", lambda x: int(np.ceil(x)), term)


def sqrt(term: Any) -> Expression:
    return _written(r"\sqrt{%s}", np.sqrt, term)


def exp(term: Any) -> Expression:
    return _written("e^{%s}", np.exp, term, grip=FRACTION)


def ln(term: Any) -> Expression:
    return call(r"\ln", np.log, term)


def relu(term: Any) -> Expression:
    return call(r"\operatorname{ReLU}", lambda x: np.maximum(x, 0), term)


def maximum(*terms: Any) -> Expression:
    return call(r"\max", max, *terms)


def minimum(*terms: Any) -> Expression:
    return call(r"\min", min, *terms)


def _written(
    pattern: str, function: Callable[..., Any], *parts: Any, grip: int = ATOM
) -> Expression:
    terms = [n(part) for part in parts]
    return Expression(
        function(*(term.value for term in terms)),
        pattern % tuple(term.tex for term in terms),
        pattern % tuple(term.formula for term in terms),
        grip,
    )


def _infix(
    left: Expression, sign: str, right: Expression, function: Callable[..., Any], grip: int
) -> Expression:
    # A sum may open with a negative number, as in -2 + 3, but not go on with one.
    left = left if grip == SUM else left.held(grip)
    return _written(f"%s {sign} %s", function, left, right.held(PRODUCT), grip=grip)


def _is_tall(tex: str) -> bool:
    return r"\frac" in tex or r"\begin" in tex


def _bracket(tex: str) -> str:
    return rf"\left({tex}\right)" if _is_tall(tex) else f"({tex})"

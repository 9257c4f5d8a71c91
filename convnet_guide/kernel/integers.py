"""NumPy's default integer has 32 bits in a browser, where an array's product wraps in silence.

So the reader's arithmetic is tried in 64 bits. A result keeps them only if it needs them, since
`repeat` and `bincount` refuse 64-bit arrays here.
"""

import ast
import operator
import sys
from collections.abc import Callable
from typing import Any

OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.MatMult: "matmul", ast.Pow: "pow"}
FUNCTIONS = {"sum", "prod", "cumsum", "cumprod", "dot", "matmul", "multiply", "power", "square"}
NARROW, WIDE = ("i", "l"), "q"  # C's int, long and long long
LARGEST = 2**31 - 1


class Widening(ast.NodeTransformer):
    """Sends arithmetic through `NAMES`."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if name := OPERATORS.get(type(node.op)):
            return _call(node, f"__wide_{name}__", node.left, node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if (name := OPERATORS.get(type(node.op))) and isinstance(node.target, ast.Name):
            old = ast.Name(node.target.id, ast.Load())
            new = _call(node, f"__wide_i{name}__", old, node.value)
            return ast.copy_location(ast.Assign([node.target], new), node)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if getattr(node.func, "attr", getattr(node.func, "id", "")) in FUNCTIONS:
            node.func = _call(node.func, "__widened__", node.func)
        return node


def _call(place: ast.AST, name: str, *arguments: ast.expr) -> ast.Call:
    call = ast.Call(ast.Name(name, ast.Load()), list(arguments), [])
    return ast.fix_missing_locations(ast.copy_location(call, place))


def _operator(name: str) -> Callable[[Any, Any], Any]:
    usual, trial = getattr(operator, name), getattr(operator, name.removeprefix("i"))

    def operate(left: Any, right: Any) -> Any:
        if hasattr(left, "dtype") or hasattr(right, "dtype"):  # quick, for a loop's sake
            wide_left, wide_right = _wide(left), _wide(right)
            is_narrow = wide_left is not left or wide_right is not right
            if is_narrow and _overflows(wide := trial(wide_left, wide_right)):
                return wide
        return usual(left, right)

    return operate


def _widened(function: Any) -> Any:
    """One of NumPy's `FUNCTIONS`, or an array's method of that name. Any other is left alone."""
    np, name = sys.modules.get("numpy"), getattr(function, "__name__", "")
    owner = [function.__self__] if _is_narrow(getattr(function, "__self__", None)) else []
    if not np or not (owner or function is getattr(np, name, None)):
        return function

    def call(*arguments: Any, **options: Any) -> Any:
        first, *others = [*owner, *arguments] or [None]
        first = np.asarray(first) if isinstance(first, int | list | tuple | range) else first
        if _is_narrow(first) and not options.keys() & {"dtype", "out"}:
            wide = getattr(np, name)(_wide(first), *others, **options)
            if _overflows(wide):
                return wide
        return function(*arguments, **options)

    return call


def _is_narrow(value: Any) -> bool:
    return _kind(value) in NARROW


def _kind(value: Any) -> str:
    return getattr(getattr(value, "dtype", None), "char", "")


def _wide(value: Any) -> Any:
    return sys.modules["numpy"].int64(value) if _is_narrow(value) else value


def _overflows(wide: Any) -> bool:
    if _kind(wide) != WIDE:
        return False
    return bool((abs(wide) > LARGEST).any()) if wide.ndim else abs(int(wide)) > LARGEST


NAMES = {
    "__widened__": _widened,
    **{f"__wide_{i}{op}__": _operator(i + op) for op in OPERATORS.values() for i in ("", "i")},
}

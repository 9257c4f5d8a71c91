"""NumPy's default integer has 32 bits in a browser, and 64 in a notebook.

So the reader's `numpy` gives 64 bits wherever it would choose the default, and so do the few
methods of an array that choose. Operators then need no help, except where a narrower array meets
Python's own numbers, as in `mask * 255` or `pixels * [1, 2, 3]`.
"""

import ast
import operator
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from types import ModuleType
from typing import Any

ACCUMULATORS = re.compile(r"(nan)?(cum|cumulative_)?(sum|prod)|trace")
COPIERS = ("array", "asarray", "arange")
REDUCTIONS = ("reduce", "accumulate", "reduceat")
POSITIONS = re.compile(r"(nan)?arg.*|.*nonzero|searchsorted|digitize|bincount|lexsort")
# An array's or a generator's methods that choose an integer type, or take only the narrow one.
METHODS = re.compile(
    f"{ACCUMULATORS.pattern}|{POSITIONS.pattern}|astype|view|dot|repeat|take|put|choose|partition"
    "|choice|permutation|randint|binomial|poisson|multinomial"
)
OPERATORS = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Pow: "pow", ast.LShift: "lshift"},
    **{ast.FloorDiv: "floordiv", ast.Mod: "mod", ast.MatMult: "matmul"},
}
NARROW_NAMES = re.compile(
    r"bool.*|is(?!instance).*|logical_.*|.*equal|greater|less|any|all"  # these make masks
    r"|u?(int(8|16|32|c)|byte|short)|[<>|]?[iu][124]"
)


class Widening(ast.NodeTransformer):
    """Sends `METHODS` through `Wide`, and operators too if the program needs that."""

    def __init__(self, has_narrow_arrays: bool) -> None:
        self.has_narrow_arrays = has_narrow_arrays

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        is_sum = self.has_narrow_arrays and getattr(node.func, "id", "") == "sum"
        if is_sum or METHODS.fullmatch(getattr(node.func, "attr", "")):
            node.func = _call(node.func, "__method__", node.func)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if self.has_narrow_arrays and (name := OPERATORS.get(type(node.op))):
            return _call(node, f"__wide_{name}__", node.left, node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        name = OPERATORS.get(type(node.op))
        if self.has_narrow_arrays and name and isinstance(node.target, ast.Name):
            old = ast.Name(node.target.id, ast.Load())
            new = _call(node, f"__wide_i{name}__", old, node.value)
            return ast.copy_location(ast.Assign([node.target], new), node)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        match node:
            case ast.Compare(ast.Attribute(_, "dtype"), _, [ast.Name("int") as kind]):
                node.comparators = [ast.copy_location(ast.Constant("int64"), kind)]
        return self.generic_visit(node)


def can_make_narrow_arrays(code: Iterable[ast.AST]) -> bool:
    """Masks, or integers of under 64 bits. A comparison that only steers makes no mask."""
    nodes = [node for tree in code for node in ast.walk(tree)]
    tests = [getattr(node, "test", None) for node in nodes]
    tests += [test for node in nodes for test in getattr(node, "ifs", [])]
    steering = {part for test in filter(None, tests) for part in ast.walk(test)}
    return any(_makes_narrow(node) for node in nodes if node not in steering)


def _makes_narrow(node: ast.AST) -> bool:
    match node:
        case ast.Name(name) | ast.Attribute(_, name) | ast.Constant(str(name)):
            return bool(NARROW_NAMES.fullmatch(name))
        case ast.List(items) | ast.Tuple(items) | ast.Call(_, items):
            return any(isinstance(getattr(item, "value", None), bool) for item in items)
    return isinstance(node, ast.Compare)


def _call(place: ast.AST, name: str, *arguments: ast.expr) -> ast.Call:
    call = ast.Call(ast.Name(name, ast.Load()), list(arguments), [])
    return ast.fix_missing_locations(ast.copy_location(call, place))


class WideModule(ModuleType):
    """`numpy`, or one of its modules, as the reader's code gets it."""

    def __getattr__(self, name: str) -> Any:
        np = sys.modules["numpy"]
        aliases = {"int_": np.int64, "intp": np.int64, "long": np.int64, "uint": np.uint64}
        value = getattr(sys.modules[self.__name__], name)
        if isinstance(value, ModuleType):
            value = wide_module(value.__name__) if value.__name__.startswith("numpy") else value
        elif name in ("r_", "c_", "mgrid", "ogrid", "vectorize", "dtype", "iinfo") or (
            callable(value) and not isinstance(value, type)
        ):
            value = Wide(value)
        setattr(self, name, aliases.get(name, value))
        return vars(self)[name]


@cache
def wide_module(name: str) -> ModuleType:
    np = sys.modules["numpy"]
    # An array's `repr` names its type unless that is the default.
    np._core.arrayprint._typelessdata[:] = [np.int64, np.float64, np.complex128, np.bool]
    return WideModule(name)


class Wide:
    """One of NumPy's functions, which gives 32-bit integers only to one who asks for them."""

    def __init__(self, function: Any) -> None:
        self.function, self.np = function, sys.modules["numpy"]
        self.name = getattr(function, "__name__", "")
        self.owner = getattr(function, "__self__", None)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self.function, name)
        return Wide(value) if callable(value) and not name.startswith("_") else value

    def __repr__(self) -> str:
        return repr(self.function)

    def __instancecheck__(self, value: Any) -> bool:
        return isinstance(value, self.function)

    def __getitem__(self, index: Any) -> Any:
        return _widened(self.function[index])

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        if self.function is self.np.vectorize:
            return Wide(self.function(*arguments, **options))
        if options:
            options = {key: "int64" if _means_default(v) else v for key, v in options.items()}
        for each in arguments:
            if _means_default(each) and self.name not in ("issubdtype", "isdtype"):
                arguments = tuple("int64" if _means_default(a) else a for a in arguments)
        result = self._called(arguments, options)
        if not _is_narrow(result):
            return result
        given = (*arguments, *options.values())
        if self.name in COPIERS and len(given) == 1 and result.dtype.kind == "i":
            return result if _is_narrow(given[0]) else result.astype("int64")
        if any(map(_names_narrow, given)) or options.get("out") is not None:
            return result
        is_reduction = self.name in REDUCTIONS and self.owner in (self.np.add, self.np.multiply)
        if is_reduction or ACCUMULATORS.fullmatch(self.name):
            return self.function(*arguments, **options | {"dtype": _widened(result).dtype})
        if _is_narrow((self.owner, *given)) and not POSITIONS.fullmatch(self.name):
            return result
        is_random = "random" in f"{type(self.owner)} {getattr(self.function, '__module__', '')}"
        if not is_random and any(isinstance(a, int | list | tuple | range) for a in arguments):
            with suppress(TypeError, ValueError):  # they were no operands, but a shape or the like
                result = self._called(tuple(map(_as_wide_array, arguments)), options)
        return _widened(result)

    def _called(self, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
        try:
            return self.function(*arguments, **options)
        except TypeError as error:
            if "from dtype('int64') to dtype('int32')" not in str(error):
                raise
        # `repeat`, `bincount` and their like take counts and positions only in 32 bits.
        options = {key: _narrowed(value) for key, value in options.items()}
        return _widened(self.function(*map(_narrowed, arguments), **options))


def _means_default(value: Any) -> bool:
    return value is int or (isinstance(value, str) and value == "int")


def _names_narrow(value: Any) -> bool:
    if isinstance(value, str | type | sys.modules["numpy"].dtype):
        with suppress(TypeError):
            return sys.modules["numpy"].dtype(value).name in ("int32", "uint32")
    return False


def _is_narrow(value: Any) -> bool:
    if (dtype := getattr(value, "dtype", None)) is not None:
        return getattr(dtype, "itemsize", 0) == 4 and dtype.kind in "iu"
    return isinstance(value, (tuple, list)) and any(map(_is_narrow, value))


def _widened(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return getattr(value, "_make", type(value))(map(_widened, value))
    return value.astype(f"{value.dtype.kind}8") if _is_narrow(value) else value


def _narrowed(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_narrowed, value))
    is_wide = getattr(value, "dtype", None) == "int64"
    return value.astype("int32") if is_wide and (abs(value) < 2**31).all() else value


def _as_wide_array(value: Any) -> Any:
    if isinstance(value, int | list | tuple | range):
        return _widened(sys.modules["numpy"].asarray(value)[()])
    return value


def _sum(items: Iterable[Any], /, start: Any = 0) -> Any:
    items = list(items)
    total = sum(items, start)
    return total if _is_narrow((items, start)) else _widened(total)


def _method(method: Any) -> Any:
    if method is sum:
        return _sum
    owner = type(getattr(method, "__self__", None))
    is_numpys = owner.__module__.startswith("numpy") and not isinstance(method, Wide)
    return Wide(method) if is_numpys else method


def _operate(operate: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    result = operate(left, right)
    if type(result) is int or type(result) is float or not hasattr(result, "dtype"):
        return result
    if result is left or not _is_narrow(result):  # the first, if it was changed in place
        return result
    lists = [each for each in (left, right) if isinstance(each, list | tuple | range)]
    if _is_narrow(lists or (left, right)):
        return result
    return operate(_as_wide_array(left), _as_wide_array(right))


NAMES = {
    "__method__": _method,
    **{
        f"__wide_{name}__": partial(_operate, getattr(operator, name))
        for plain in OPERATORS.values()
        for name in (plain, f"i{plain}")
    },
}

"""The part of `optree` that Keras calls: nested lists and dicts, taken apart and rebuilt."""

from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

__all__ = [
    "register_pytree_node_class",
    "tree_flatten",
    "tree_flatten_with_path",
    "tree_is_leaf",
    "tree_map",
    "tree_paths",
    "tree_unflatten",
]

DICTS = (dict, OrderedDict, defaultdict)
BUILT_IN = {list, tuple, deque, *DICTS}
REGISTERED: dict[type, str] = {}


class Spec(NamedTuple):
    """A container, with the specs of its children. A leaf's spec is None."""

    node: Any
    keys: list[Any]
    children: list[Any]


class TreeSpec(NamedTuple):
    root: Spec | None
    num_leaves: int

    @property
    def num_nodes(self) -> int:
        def count(spec: Spec | None) -> int:
            return 1 + sum(map(count, spec.children)) if spec else 1

        return count(self.root)


def register_pytree_node_class(cls: type, namespace: str) -> type:
    REGISTERED[cls] = namespace
    return cls


def tree_is_leaf(tree: Any, none_is_leaf: bool = False, namespace: str = "") -> bool:
    kind = type(tree)
    if kind in BUILT_IN or REGISTERED.get(kind) == namespace:
        return False
    if tree is None:
        return none_is_leaf
    return not (isinstance(tree, tuple) and hasattr(kind, "_fields"))


def tree_flatten(
    tree: Any,
    is_leaf: Callable[[Any], bool] | None = None,
    none_is_leaf: bool = False,
    namespace: str = "",
) -> tuple[list[Any], TreeSpec]:
    leaves = []

    def visit(node: Any) -> Spec | None:
        if (is_leaf and is_leaf(node)) or tree_is_leaf(node, none_is_leaf, namespace):
            leaves.append(node)
            return None
        keys, children = _opened(node)
        return Spec(node, keys, [visit(child) for child in children])

    root = visit(tree)
    return leaves, TreeSpec(root, len(leaves))


def tree_unflatten(treespec: TreeSpec, leaves: Any) -> Any:
    leaves = list(leaves)
    if len(leaves) != treespec.num_leaves:
        amount = "few" if len(leaves) < treespec.num_leaves else "many"
        raise ValueError(f"Too {amount} leaves for PyTreeSpec.")
    return _rebuilt(treespec.root, iter(leaves))


def tree_map(func: Callable[..., Any], tree: Any, *rests: Any, **options: Any) -> Any:
    leaves, treespec = tree_flatten(tree, **options)
    others = [list(_subtrees(treespec.root, rest)) for rest in rests]
    return _rebuilt(treespec.root, iter(list(map(func, leaves, *others))))


def tree_flatten_with_path(tree: Any, **options: Any) -> tuple[list[Any], list[Any], TreeSpec]:
    leaves, treespec = tree_flatten(tree, **options)
    return list(_paths(treespec.root)), leaves, treespec


def tree_paths(tree: Any, **options: Any) -> list[tuple[Any, ...]]:
    return tree_flatten_with_path(tree, **options)[0]


def _opened(node: Any) -> tuple[list[Any], list[Any]]:
    kind = type(node)
    if kind in DICTS:
        keys = list(node) if kind is OrderedDict else _in_order(node)
        return keys, [node[key] for key in keys]
    children, _, *named = node.tree_flatten() if kind in REGISTERED else (node or (), None)
    children = list(children)
    return list(named[0] if named else range(len(children))), children


def _in_order(keys: Any) -> list[Any]:
    for order in (None, lambda key: (f"{type(key).__module__}.{type(key).__qualname__}", key)):
        try:
            return sorted(keys, key=order)
        except TypeError:
            continue
    return list(keys)


def _rebuilt(spec: Spec | None, leaves: Iterator[Any]) -> Any:
    if spec is None:
        return next(leaves)
    node, children = spec.node, [_rebuilt(child, leaves) for child in spec.children]
    kind: Any = type(node)
    if kind in (list, tuple):
        return kind(children)
    if kind in DICTS:
        copy = node.copy()
        copy.update(zip(spec.keys, children, strict=True))
        return copy
    if kind in REGISTERED:
        return kind.tree_unflatten(node.tree_flatten()[1], children)
    if kind is deque:
        return deque(children, node.maxlen)
    return None if node is None else kind(*children)


def _subtrees(spec: Spec | None, tree: Any) -> Iterator[Any]:
    """The parts of `tree` that stand where the spec has its leaves."""
    if spec is None:
        yield tree
        return
    kind = type(spec.node)
    if type(tree) not in (DICTS if kind in DICTS else (kind,)):
        raise ValueError(f"Expected an instance of {kind.__name__}, got {tree!r}.")
    keys, children = _opened(tree)
    if kind not in DICTS and len(keys) != len(spec.keys):
        counts = f"expected: {len(spec.keys)}, got: {len(keys)}"
        raise ValueError(f"{kind.__name__} arity mismatch; {counts}; {kind.__name__}: {tree!r}.")
    if set(keys) != set(spec.keys) if kind in DICTS else keys != spec.keys:
        raise ValueError(f"dictionary key mismatch; expected key(s): {spec.keys}, got: {keys}.")
    by_key = dict(zip(keys, children, strict=True))
    for key, child in zip(spec.keys, spec.children, strict=True):
        yield from _subtrees(child, by_key[key])


def _paths(spec: Spec | None) -> Iterator[tuple[Any, ...]]:
    if spec is None:
        yield ()
        return
    for key, child in zip(spec.keys, spec.children, strict=True):
        yield from ((key, *path) for path in _paths(child))

"""The stand-ins against the packages that they stand in for. Layers are compared in the browser."""

from collections import OrderedDict, deque, namedtuple

import numpy as np
import optree
import pytest
import scipy.special
from hypothesis import given, settings
from hypothesis import strategies as st

from convnet_guide.kernel.stand_ins import special, trees

Pair = namedtuple("Pair", "left right")


class Bag(list):
    def tree_flatten(self):
        return self, None

    @classmethod
    def tree_unflatten(cls, _, children):
        return cls(children)


for package in (optree, trees):
    package.register_pytree_node_class(Bag, namespace="test")


def containers(inner):
    lists, dicts = st.lists(inner, max_size=2), st.dictionaries(st.sampled_from("bac"), inner)
    kinds = [lists.map(kind) for kind in (list, tuple, deque, Bag)]
    return st.one_of(*kinds, dicts, dicts.map(OrderedDict), st.builds(Pair, inner, inner))


TREES = st.recursive(st.none() | st.integers(0, 3), containers, max_leaves=5)
OPTIONS = st.fixed_dictionaries(
    {"none_is_leaf": st.booleans(), "namespace": st.sampled_from(["", "test"])}
)


def behaviour(package, tree, other, options):
    paths, leaves, spec = package.tree_flatten_with_path(tree, **options)
    try:
        mapped = package.tree_map(lambda *leaves: str(leaves), tree, other, **options)
    except ValueError:
        mapped = ValueError
    rebuilt = package.tree_unflatten(spec, range(spec.num_leaves))
    is_leaf = package.tree_is_leaf(tree, **options)
    return repr([paths, leaves, spec.num_nodes, rebuilt, mapped, is_leaf])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TREES, TREES, OPTIONS)
def test_trees_behave_as_optree_does(tree, other, options):
    for second in (tree, other):
        assert behaviour(trees, tree, second, options) == behaviour(optree, tree, second, options)


@pytest.mark.parametrize("name", special.__all__)
def test_special_functions_agree_with_scipy(name):
    x = np.random.default_rng(0).normal(size=(3, 4)) * [0.1, 1, 10, 1000]
    options = [{}, {"axis": 1, "keepdims": True}, {"axis": (0, 1)}] if name == "logsumexp" else [{}]
    for each in options:
        ours, theirs = (getattr(package, name)(x, **each) for package in (special, scipy.special))
        np.testing.assert_allclose(ours, theirs, atol=1e-12, strict=True)

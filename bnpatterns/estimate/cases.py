"""A data table as a network sees it: each node's state, or its number, in each case."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from bnpatterns.data.dataset import UNMATCHED, Column, Dataset
from bnpatterns.data.indices import index_codes
from bnpatterns.data.matching import case_states
from bnpatterns.data.transforms import Transform
from bnpatterns.limits import TABLE_CELLS, require_within
from bnpatterns.model import Array, Network, Node

Cases = Mapping[str, Array]


def column_of(network: Network, dataset: Dataset, name: str) -> Column | None:
    """The node's column, unless that is exactly the name of another node."""
    column = dataset.find(name)
    return None if column is None or (column.name != name and column.name in network.nodes) else column


def is_observed(network: Network, dataset: Dataset, name: str) -> bool:
    """The data gives this node's value, directly or through its index."""
    return "index" in network.nodes[name].attributes or column_of(network, dataset, name) is not None


def encode_cases(network: Network, dataset: Dataset, nodes: Iterable[str] | None = None) -> dict[str, Array]:
    """Each case's state number, `MISSING` or `UNMATCHED`, for the nodes that have states and are observed."""
    cases = {}
    for name in network.nodes if nodes is None else nodes:
        node = network.nodes.get(name)
        if node is None or node.is_continuous or not node.states:
            continue
        if "index" in node.attributes:
            codes = index_codes(network, dataset, name)
            # A sampled table has the states of the members and of the index, but no numbers to score.
            if codes.max(initial=-1) < 0 and (column := column_of(network, dataset, name)):
                codes = case_states(node, column)
            cases[name] = np.where(codes < len(node.states), codes, UNMATCHED).astype(np.int32)
        elif column := column_of(network, dataset, name):
            cases[name] = case_states(node, column)
    return cases


def node_numbers(network: Network, dataset: Dataset, name: str) -> Array:
    """A continuous node's value in each case, after its `transform`. NaN where there is none."""
    column = column_of(network, dataset, name)
    if column is None:
        return np.full(len(dataset), np.nan)
    transform = transform_of(network.nodes[name])
    return transform.apply(column.label_values).take(column.codes) if transform else column.numbers()


def transform_of(node: Node) -> Transform | None:
    declared = node.attributes.get("transform")
    return Transform.of(declared) if declared and node.is_continuous and node.type != "copula" else None


def configurations(members: Sequence[Array], sizes: Sequence[int], cases: int) -> Array:
    """Each case's position in a table with these axes, or -1 where a member is not observed."""
    require_within(math.prod(sizes), TABLE_CELLS, "cells in one table")
    positions = np.zeros(cases, dtype=np.int32)
    for codes, size in zip(members, sizes, strict=True):
        positions *= size
        positions += codes
    for codes in members:
        if codes.dtype.kind != "u" and codes.min(initial=0) < 0:
            positions[codes < 0] = -1
    return positions


def rows_of_each(numbers: Array, bound: int) -> dict[int, Array]:
    """The rows of each configuration that occurs. `numbers` run from 0 to below `bound`."""
    # numpy sorts narrow integers in linear time.
    order = np.argsort(numbers.astype(np.min_scalar_type(bound)), kind="stable")
    ends = [0, *np.bincount(numbers).cumsum().tolist()]
    return {number: order[start:end] for number, (start, end) in enumerate(pairwise(ends)) if end > start}


def family_counts(network: Network, node: Node, cases: Cases, weights: Array) -> Array:
    """The weight of the cases in each cell of the node's table, less those with a gap in the family."""
    family = (*node.parents, node.name)
    sizes = [len(network.nodes[name].states) for name in family]
    return cell_counts([cases[name] for name in family], sizes, weights)


def cell_counts(members: Sequence[Array], sizes: Sequence[int], weights: Array) -> Array:
    cells = configurations(members, sizes, len(weights))
    return np.bincount(np.add(cells, 1, out=cells), weights, math.prod(sizes) + 1)[1:].reshape(sizes)


def distinct_cases(cases: Cases, weights: Array) -> tuple[dict[str, Array], Array]:
    """Each different case once, with the total weight of its repeats."""
    if not cases or not len(weights):
        return dict(cases), weights
    keys, span = np.zeros(len(weights), dtype=np.int64), 1
    for codes in cases.values():
        codes = codes if codes.min() >= 0 else np.maximum(codes, -1) + 1
        size = int(codes.max()) + 1
        if span * size >= 2**62:
            distinct, keys = np.unique(keys, return_inverse=True)
            span = len(distinct)
        keys *= size
        keys += codes
        span *= size
    # Asking `unique` for the first of each would take a stable sort, which is several times slower.
    distinct, groups = np.unique(keys, return_inverse=True)
    first = np.full(len(distinct), len(keys))
    np.minimum.at(first, groups, np.arange(len(keys)))
    return {name: codes.take(first) for name, codes in cases.items()}, np.bincount(groups, weights)

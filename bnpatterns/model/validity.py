"""Whether a family, or a whole network, is sound enough to compute with."""

from __future__ import annotations

from itertools import islice

import numpy as np

from bnpatterns.errors import UnsupportedError
from bnpatterns.model.graph import is_acyclic
from bnpatterns.model.network import Network
from bnpatterns.model.node import Array, Node

SUM_TOLERANCE = 1e-6
_FEWEST_DECIMALS = 2
_NUMBERS_READ = 1000
_FEWEST_DIGITS = 5
_ONES = np.ones(1024)


def rows_are_weights(network: Network) -> bool:
    return network.source is not None and network.source.rows_are_weights


def has_numbers(node: Node) -> bool:
    """Whether the node has parameters of any kind, sound or not."""
    if node.table is not None or node.table_unread or node.regressions:
        return True
    return any(later.table is not None for later in node.temporal.values())


def row_sums(rows: Array) -> Array:
    # A product with ones is several times faster than `sum` along a short last axis.
    width = rows.shape[-1]
    return rows.dot(_ONES[:width] if width <= len(_ONES) else np.ones(width))


def is_distribution(table: Array) -> bool:
    """No cell is negative or undefined, and every row sums to 1 with no rounding to speak of."""
    rows = table.reshape(-1, table.shape[-1])
    return distribution_gap(rows, row_sums(rows)) <= SUM_TOLERANCE


def distribution_gap(rows: Array, sums: Array) -> float:
    """How far from 1 the worst of the rows' sums is. Infinite if a cell is negative or undefined."""
    # On small tables, argmax and argmin cost a fraction of what max and min do. They too stop at a NaN.
    if not rows.item(rows.argmin()) >= 0:
        return float("inf")
    return max(sums.item(sums.argmax()) - 1, 1 - sums.item(sums.argmin()))


def normalised(table: Array) -> Array:
    """Each row scaled to sum to 1. Computations use this, so that rounding in a file does not add up."""
    return table / table.sum(axis=-1, keepdims=True)


def rounding_allowance(network: Network, node: Node, table: Array) -> float:
    """The largest gap in a row's sum that rounding the table's printed numbers explains."""
    source, printed = network.source, set(map(repr, np.unique(table[np.isfinite(table)]).tolist()))
    if source and node.origin and source.original.nodes[node.origin].table is table:
        # Only the text knows of trailing zeros. They are a writer's habit, so the first numbers show them.
        spans = islice(source.numbers(node.origin), _NUMBERS_READ)
        printed.update(source.text[start:end] for start, end in spans)
    decimals = max([_FEWEST_DECIMALS, *map(_decimals, printed)])
    # Programs print so many significant digits, which gives their small cells more decimals than the rest.
    decimals = min(decimals, max([_FEWEST_DIGITS, *map(_significant_digits, printed)]))
    return table.shape[-1] * 0.5 * 10.0**-decimals + 1e-12


def _decimals(number: str) -> int:
    digits, _, exponent = number.lower().partition("e")
    shift = int(exponent) if exponent.lstrip("+-").isdecimal() and len(exponent) < 6 else 0
    return len(digits.partition(".")[2]) - shift


def _significant_digits(number: str) -> int:
    return len(number.lower().partition("e")[0].replace(".", "").lstrip("+-0"))


def fits_family(network: Network, node: Node, table: Array) -> bool:
    return table.shape == network.table_shape(node) and len(set(node.parents)) == len(node.parents)


def has_flawless_table(network: Network, node: Node) -> bool:
    """Whether the node's own table is a distribution without any allowance for rounding or weights."""
    return node.table is not None and fits_family(network, node, node.table) and is_distribution(node.table)


def table_fault(network: Network, node: Node) -> str | None:
    """Why this discrete node's table is no distribution, as words to follow its name. None if it is one."""
    if node.table is None:
        if "formula" in node.attributes:
            return "is defined by a formula, which is not evaluated"
        return "has a table that could not be read" if node.table_unread else "has no table"
    if not fits_family(network, node, node.table):
        return "has a table that does not fit its parents"
    if is_distribution(node.table):
        return None
    rows = node.rows
    sums = row_sums(rows)
    gap = float(np.abs(sums - 1).max())
    if not np.isfinite(gap):
        return "has undefined probabilities"
    if rows.min() < 0:
        return "has a negative probability"
    if rows_are_weights(network) and sums.min() > 0:
        return None
    explained = sums.min() > 0 and gap <= rounding_allowance(network, node, node.table)
    return None if explained else "has rows that do not sum to 1"


def graph_fault(network: Network) -> str | None:
    """Why the arcs are not a directed acyclic graph, or None if they are."""
    for node in network:
        for parent in node.all_parents:
            if parent not in network.nodes:
                return f"{node.name} has the unknown parent {parent}"
    return None if is_acyclic(network) else "the arcs form a cycle"


def family_fault(network: Network, node: Node) -> str | None:
    """Why discrete inference cannot use this node, in a sentence that names it. None if it can."""
    if node.temporal:
        return f"{node.name} has delayed arcs"
    if node.type != "discrete" and "formula" not in node.attributes:
        return f"{node.name} is a {node.type} node"
    fault = table_fault(network, node)
    return f"{node.name} {fault}" if fault else None


def require_graph(network: Network) -> None:
    if fault := graph_fault(network):
        raise UnsupportedError(f"needs a valid graph, but {fault}", path=network.path)

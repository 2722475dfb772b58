"""A network's tables as factors, and the part of them that a question needs."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from bnpatterns import limits
from bnpatterns.errors import BNPatternsError, LimitError, UnsupportedError
from bnpatterns.infer.contraction import sum_out
from bnpatterns.infer.factors import Factor, Scope, Variable, linked
from bnpatterns.infer.ordering import Order, best_order
from bnpatterns.model import Array, Network
from bnpatterns.model.frozen import EMPTY
from bnpatterns.model.graph import reachable, topological_order
from bnpatterns.model.validity import (
    SUM_TOLERANCE,
    distribution_gap,
    family_fault,
    fits_family,
    normalised,
    row_sums,
)
from bnpatterns.text import did_you_mean, listed

if TYPE_CHECKING:
    from bnpatterns.infer.gaussian import Line

_ALL = slice(None)
_ROUND_OFF = 1e-15


class Findings(NamedTuple):
    """What is known, checked against the network."""

    fixed: Mapping[str, int] = EMPTY
    """The position of the state of each node that is observed or set."""
    likelihoods: Mapping[str, Array] = EMPTY
    intervened: Collection[str] = ()


def state_position(network: Network, name: str, state: str) -> int:
    node = network.node(name)
    if not node.states:
        raise UnsupportedError(f"{name} is a {node.type} node with no states", path=network.path)
    if state not in node.states:
        hint = did_you_mean(str(state), node.states) or f" Its states are {listed(node.states, 12)}."
        raise BNPatternsError(f"{name} has no state `{state}`.{hint}", path=network.path)
    return node.states.index(state)


def checked_findings(
    network: Network,
    evidence: Mapping[str, str] | None = None,
    likelihoods: Mapping[str, Any] | None = None,
    interventions: Mapping[str, str] | None = None,
) -> Findings:
    evidence, interventions = evidence or {}, interventions or {}
    for name, state in interventions.items():
        if evidence.get(name, state) != state:
            message = f"{name} is set to {state}, so it cannot be observed as {evidence[name]}"
            raise BNPatternsError(message, path=network.path)
    known = {**evidence, **interventions}
    fixed = {name: state_position(network, name, state) for name, state in known.items()}
    weights = {name: _weights(network, name, given) for name, given in (likelihoods or {}).items()}
    return Findings(fixed, weights, frozenset(interventions))


def _weights(network: Network, name: str, given: Any) -> Array:
    states = network.node(name).states
    if isinstance(given, Mapping):
        for state in given:
            state_position(network, name, state)
        given = [given.get(state, np.nan) for state in states]
    try:
        weights = np.array(given, dtype=float)
    except (TypeError, ValueError):
        weights = np.array(np.nan)
    if (
        weights.shape != (len(states),)
        or not (np.isfinite(weights).all() and weights.any())
        or min(weights) < 0
    ):
        raise BNPatternsError(
            f"the likelihood of {name} needs a weight for each of its states "
            f"({listed(states, 12) or 'it has none'}), none negative and not all 0",
            path=network.path,
        )
    return weights / weights.max()


class _Sizes(dict[str, int]):
    """Each node's number of states, looked up when it is first wanted."""

    def __init__(self, network: Network) -> None:
        self._nodes = network.nodes

    def __missing__(self, name: str) -> int:
        size = self[name] = len(self._nodes[name].states)
        return size


class Families:
    """What inference works out once for a network, and only for the nodes that a question reaches.

    A node with one state counts as observed, which keeps arrays within numpy's 64 axes.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        self.sizes = _Sizes(network)
        self.lines: dict[str, Line] = {}
        """The continuous families that `lines_of` has worked out."""
        self._factors: dict[str, Factor] = {}
        self._tables: dict[str, Array] = {}
        self._acyclic: set[str] = set()

    @staticmethod
    def of(network: Network) -> Families:
        # Networks are immutable and unhashable, so this is kept where their cached properties are.
        if "_families" not in vars(network):
            vars(network)["_families"] = Families(network)
        return vars(network)["_families"]

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Places in a topological order. Nodes on or below a cycle have none."""
        return {name: rank for rank, name in enumerate(topological_order(self.network))}

    @cached_property
    def delayed_children(self) -> dict[str, list[str]]:
        children: dict[str, list[str]] = {}
        for node in self.network:
            for later in node.temporal.values():
                for parent in later.parents:
                    children.setdefault(parent, []).append(node.name)
        return children

    def table(self, name: str) -> Array:
        """The node's table with rows that sum to 1, or a refusal that names the node."""
        table = self._tables.get(name)
        if table is None:
            if name not in self._acyclic:
                self._require_acyclic(name)
            table = self._tables[name] = usable_table(self.network, name)
        return table

    def _require_acyclic(self, name: str) -> None:
        """Walks up from the node only, so that a small question on a large network stays small."""
        nodes, done = self.network.nodes, self._acyclic
        path, on_path = [(name, iter(nodes[name].parents))], {name}
        while path:
            for parent in path[-1][1]:
                if parent not in done and parent in nodes:
                    if parent in on_path:
                        raise UnsupportedError(f"{parent} is on a directed cycle", path=self.network.path)
                    on_path.add(parent)
                    path.append((parent, iter(nodes[parent].parents)))
                    break
            else:
                done.add(path.pop()[0])

    def scopes(self, names: Iterable[str], findings: Findings) -> dict[str, tuple[str, ...]]:
        """The unknown members of each family that can matter to `names`. The others sum to 1."""
        nodes, known, intervened = self.network.nodes, set(findings.fixed), findings.intervened
        waiting = list(dict.fromkeys((*names, *findings.fixed, *findings.likelihoods)))
        seen, scopes = set(waiting), {}
        for name in waiting:
            node = nodes[name]
            parents = () if name in intervened else node.parents
            for parent in parents:
                if parent not in seen and parent in nodes:
                    seen.add(parent)
                    waiting.append(parent)
            if len(node.states) == 1:
                known.add(name)
            scopes[name] = parents + (name,)  # noqa: RUF005 (unpacking takes three times as long)
        for name, scope in scopes.items() if known else ():
            if not known.isdisjoint(scope):
                scopes[name] = tuple([member for member in scope if member not in known])
        return scopes

    def split(self, targets: Collection[str], findings: Findings) -> tuple[list[str], list[list[str]]]:
        """The families that bear on the targets, and the groups that only say if the findings can happen."""
        scopes = self.scopes(targets, findings)
        if not findings.fixed and not findings.likelihoods:
            return list(scopes), []
        free = {target for target in targets if target not in findings.fixed}
        needed, apart = [], []
        for group in linked(scopes):
            if free.isdisjoint(group):
                apart.append(group)
            else:
                needed += group
        return needed, apart

    def factors(self, names: Iterable[str], findings: Findings) -> list[Factor]:
        """Each node's table times its likelihood, at the states that are known."""
        return [self.factor(name, findings) for name in names]

    def factor(self, name: str, findings: Findings) -> Factor:
        fixed, likelihoods, intervened = findings
        if name in intervened:
            factor = _over((name,), np.ones(self.sizes[name]))
        elif name in self._factors:
            factor = self._factors[name]
        else:
            factor = self._factors[name] = _over((*self.network.nodes[name].parents, name), self.table(name))
        scope: Any = factor.scope
        values = factor.values
        if name in likelihoods and name in scope:
            factor = Factor(scope, values := values * likelihoods[name])
        if fixed.keys().isdisjoint(scope):
            return factor
        places: list[Any] = [fixed.get(member, _ALL) for member in scope]
        return Factor(tuple([member for member in scope if member not in fixed]), values[(*places, ...)])

    def joint(self, factors: Sequence[Factor], keep: Scope = (), budget: float | None = None) -> Array | None:
        """The factors' normalised product, summed down to `keep`. None if it is 0 everywhere."""
        order = self.order([scope for scope, _ in factors], keep, budget)
        found, log_total = sum_out(factors, order.variables, keep, at_most_one=True)
        return found if log_total > -np.inf else None

    def order(
        self, scopes: Iterable[Scope], keep: Sequence[Variable] = (), budget: float | None = None
    ) -> Order:
        """An order of elimination within the budget, or a refusal."""
        budget = limits.INFERENCE_CELLS if budget is None else budget
        order = best_order(scopes, self.sizes, keep, budget)
        if not order.complete:
            raise self.over_budget(order, budget)
        return order

    def over_budget(self, order: Order, budget: float) -> LimitError:
        message = f"exact inference needs {order.cells:.2g} cells or more, past the limit of {budget:,.0f}"
        return LimitError(message, path=self.network.path)


def _over(scope: Scope, table: Array) -> Factor:
    """Without the members that have one state."""
    if 1 not in table.shape:
        return Factor(scope, table)
    return Factor(tuple(compress(scope, (size > 1 for size in table.shape))), table.squeeze())


def usable_table(network: Network, name: str) -> Array:
    node = network.nodes[name]
    table = node.table
    is_plain = node.type == "discrete" and not node.temporal
    if is_plain and table is not None and fits_family(network, node, table):
        # Most tables plainly pass, and this is the larger part of the time that a first question takes.
        sums = row_sums(rows := node.rows)
        if (worst := distribution_gap(rows, sums)) <= SUM_TOLERANCE:
            return table if worst < _ROUND_OFF else (rows / sums[:, None]).reshape(table.shape)
    fault = family_fault(network, node)
    if fault or table is None:
        raise UnsupportedError(f"exact inference needs discrete tables, but {fault}", path=network.path)
    return normalised(table)


def unsupported_nodes(network: Network, known: Collection[str] = ()) -> set[str]:
    """The nodes that have no valid discrete table, and all that lie below them with no known node between."""
    families, faulty = Families.of(network), []
    for name in network.nodes:
        try:
            if name in families.ranks:
                families.table(name)
                continue
        except UnsupportedError:
            pass
        faulty.append(name)
    starts = [name for name in faulty if name not in known]
    return reachable(starts, lambda name: (child for child in network.children[name] if child not in known))

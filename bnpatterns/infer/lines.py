"""The continuous families that bear on a question, and the discrete nodes that select their parameters."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from bnpatterns.errors import UnsupportedError
from bnpatterns.infer.copula import score_fits
from bnpatterns.infer.factors import linked
from bnpatterns.infer.families import Families
from bnpatterns.infer.gaussian import Line
from bnpatterns.model import Network, Node
from bnpatterns.model.copulas import copula_fault
from bnpatterns.model.graph import reachable
from bnpatterns.model.regressions import given_fits, parents_by_kind, regression_fault


def line_fault(network: Network, node: Node) -> str | None:
    """Why exact inference cannot use this continuous node, as words to follow its name."""
    if node.name not in Families.of(network).ranks:
        return "is on or below a directed cycle"
    if any(defect.node == node.name and not defect.harmless for defect in network.defects):
        return "has an error that `bnpatterns check` explains"
    if node.type == "copula":
        return copula_fault(network, node)
    return regression_fault(network, node)


def lines_of(network: Network, names: Collection[str]) -> dict[str, Line]:
    """These continuous families, parents first. A copula node's is that of its normal score."""
    families = Families.of(network)
    nodes = [network.nodes[name] for name in names if name not in families.lines]
    for node in nodes:
        if fault := line_fault(network, node):
            raise UnsupportedError(f"{node.name} {fault}", path=network.path)
    scores = score_fits(network, [node.name for node in nodes if node.type == "copula"])
    for node in nodes:
        discrete, continuous = parents_by_kind(network, node)
        fits = scores[node.name] if node.type == "copula" else given_fits(network, node)
        shape = [len(network.nodes[parent].states) for parent in discrete]
        families.lines[node.name] = Line(node.name, discrete, continuous, fits.reshape(*shape, -1))
    return {name: families.lines[name] for name in sorted(names, key=families.ranks.__getitem__)}


class Relevance:
    """Which families each target and each measurement needs. `known` has the discrete findings too."""

    def __init__(
        self, network: Network, targets: Iterable[str], measured: Collection[str], known: Collection[str]
    ) -> None:
        self._nodes, self._ranks, self._known = network.nodes, Families.of(network).ranks, known
        above = self._above(measured)
        self.groups = linked({name: (name, *self._hidden_parents(name)) for name in above})
        """Measurements with their unknown ancestors. Given the discrete nodes, the groups are independent."""
        self._group_of = {name: group for group in self.groups for name in group if name not in known}
        self.lines = lines_of(network, self._above([*targets, *measured]))

    def _hidden_parents(self, name: str) -> list[str]:
        parents = (self._nodes[parent] for parent in self._nodes[name].parents if parent in self._nodes)
        return [node.name for node in parents if node.is_continuous and node.name not in self._known]

    def _above(self, names: Iterable[str]) -> list[str]:
        return sorted(reachable(names, self._hidden_parents))

    def among(self, names: Iterable[str]) -> list[Line]:
        return [self.lines[name] for name in sorted(set(names), key=self._ranks.__getitem__)]

    @cached_property
    def telling_groups(self) -> list[list[str]]:
        """Those whose measurements say something of a discrete node, or may be impossible."""
        return [
            group
            for group in self.groups
            if self.switches(group) or not all(self.lines[name].fits[..., -1].all() for name in group)
        ]

    def bearing_on(self, targets: Iterable[str]) -> list[Line]:
        above = self._above(targets)
        groups = {self._group_of[name][0]: self._group_of[name] for name in above if name in self._group_of}
        return self.among([*above, *(name for group in groups.values() for name in group)])

    def switches(self, names: Iterable[str]) -> frozenset[str]:
        """The unknown discrete parents of these families."""
        return frozenset(p for name in names for p in self.lines[name].discrete if p not in self._known)

    def batches(self, targets: Iterable[str]) -> Mapping[frozenset[str], list[str]]:
        """The targets, by the discrete nodes over which their distribution is a mixture."""
        found: dict[str, frozenset[str]] = {}
        for group in self.groups:
            found.update(dict.fromkeys(group, self.switches(group)))
        for name in self.lines:
            if name not in found:
                found[name] = self.switches([name]).union(*map(found.__getitem__, self._hidden_parents(name)))
        batches: dict[frozenset[str], list[str]] = {}
        for target in targets:
            batches.setdefault(found[target], []).append(target)
        return batches

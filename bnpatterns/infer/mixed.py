"""Posteriors in networks with Gaussian, conditional Gaussian or copula nodes.

Each group of measurements is a likelihood over its discrete parents, which discrete inference takes as an
observed child. A continuous target is a mixture of normal curves, one for each configuration of its own.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np

from bnpatterns import limits
from bnpatterns.errors import BNPatternsError, LimitError
from bnpatterns.infer.blame import ImpossibleEvidenceError
from bnpatterns.infer.elimination import posterior
from bnpatterns.infer.families import checked_findings
from bnpatterns.infer.gaussian import Conditioned, Line, conditioned
from bnpatterns.infer.junction import posteriors
from bnpatterns.infer.lines import Relevance
from bnpatterns.infer.mixture import Mixture
from bnpatterns.infer.weighting import weighted_draws
from bnpatterns.model import Array, Network, Node
from bnpatterns.model.frozen import EMPTY
from bnpatterns.text import listed, unused_name

DRAWS = 2**16
FEWEST_EFFECTIVE_DRAWS = 500
_SMALLEST_LOG = -600
_MOST_ROOTS = 16


class MixedInference:
    """One set of findings. `measured` and `forced` are continuous nodes' values, on their normal scales.

    Past `MIXTURE_COMPONENTS` the discrete configurations are drawn rather than listed, and `drawn` has the
    effective number of draws behind each such target. A `budget` asks for an exact answer or a refusal.
    """

    def __init__(
        self,
        network: Network,
        targets: Collection[str],
        measured: Mapping[str, float] = EMPTY,
        forced: Mapping[str, float] = EMPTY,
        discrete: Sequence[Mapping[str, Any]] = (EMPTY, EMPTY, EMPTY),
        budget: float | None = None,
    ) -> None:
        self.network, self.budget = network, budget
        self.evidence, self.likelihoods, self.interventions = discrete
        self.findings = checked_findings(network, *discrete)
        self.known = {**measured, **forced}
        self.measured = [name for name in measured if name not in forced]
        self.hidden = [n for n in targets if network.nodes[n].is_continuous and n not in self.known]
        self.relevance = Relevance(network, self.hidden, self.measured, {*self.known, *self.findings.fixed})
        self.drawn: dict[str, float] = {}

    def discrete_posteriors(self, targets: Collection[str]) -> dict[str, Array]:
        if not self._is_listable(self.relevance.groups):
            weights, states = self._draws(targets)
            sizes = {name: len(self.network.nodes[name].states) for name in targets}
            return {name: np.bincount(states[name], weights, sizes[name]) for name in targets}
        with self._as_discrete() as (network, findings):
            return posteriors(network, targets, *findings, budget=self.budget)

    def joint(self, targets: Sequence[str]) -> Array:
        with self._as_discrete() as (network, findings):
            return posterior(network, targets, *findings, budget=self.budget)

    def mixtures(self) -> Iterator[tuple[str, Mixture]]:
        """The posterior of each continuous target that is not known."""
        too_many: list[str] = []
        for switches, targets in self.relevance.batches(self.hidden).items():
            lines = self.relevance.bearing_on(targets)
            if switches and not self._is_listable([*self.relevance.groups, [line.name for line in lines]]):
                too_many += targets
                continue
            scope = sorted(switches)
            weights = self.joint(scope).ravel() if scope else np.ones(1)
            yield from self._mixed(targets, weights, self._listed(lines, scope, targets))
        if too_many:
            weights, states = self._draws(too_many)
            found = conditioned(self.relevance.bearing_on(too_many), self.known, states, DRAWS, too_many)
            yield from self._mixed(too_many, weights, found)

    def _mixed(self, targets: list[str], weights: Array, found: Conditioned) -> Iterator[tuple[str, Mixture]]:
        kept = weights > 0
        for name, means, sds in zip(targets, found.means, found.sds, strict=True):
            yield name, Mixture(weights[kept], means[kept], sds[kept])

    def _sizes(self, names: Collection[str]) -> list[int]:
        return [len(self.network.nodes[name].states) for name in names]

    def _is_listable(self, groups: Sequence[Sequence[str]]) -> bool:
        return self.budget is not None or not any(map(self._excess, groups))

    def _excess(self, names: Sequence[str]) -> str | None:
        switches = sorted(self.relevance.switches(names))
        count = math.prod(self._sizes(switches))
        budget = self.budget or limits.INFERENCE_CELLS
        if count == 1 or (
            count * len(names) ** 2 <= budget and (self.budget or count <= limits.MIXTURE_COMPONENTS)
        ):
            return None
        return (
            f"exact inference would go through {min(count, 1e300):,.0f} configurations of {listed(switches)}"
        )

    def _listed(self, lines: list[Line], scope: list[str], targets: Sequence[str] = ()) -> Conditioned:
        if excess := self._excess([line.name for line in lines]):
            raise LimitError(f"{excess}, which is past the limit", path=self.network.path)
        sizes, states = self._sizes(scope), {name: np.array(at) for name, at in self.findings.fixed.items()}
        count = math.prod(sizes)
        if scope:
            states.update(zip(scope, np.unravel_index(np.arange(count), sizes), strict=True))
        return conditioned(lines, self.known, states, count, targets)

    @cached_property
    def _reports(self) -> list[Node]:
        """Discrete children whose first state is as likely as the measurements are."""
        logs: dict[tuple[str, ...], Array] = {}
        for group in self.relevance.telling_groups:
            scope = sorted(self.relevance.switches(group))
            found = self._listed(self.relevance.among(group), scope).log_density
            logs[tuple(scope)] = logs.get(tuple(scope), 0) + found
        reports: dict[str, Node] = {}
        for parents, log in logs.items():
            if not np.isfinite(log.max()):
                raise self._impossible()
            log = (log - log.max()).reshape(self._sizes(parents))
            # A likelihood too small for a float is the product of several that are not.
            roots = min(_MOST_ROOTS, 1 + int(log[np.isfinite(log)].min() / _SMALLEST_LOG))
            table = np.stack([np.exp(log / roots), -np.expm1(log / roots)], axis=-1)
            for _ in range(roots if parents else 0):
                name = unused_name(f"measurement {len(reports)}", self.network.nodes)
                reports[name] = Node(name, ("seen", "unseen"), parents, table)
        return list(reports.values())

    @cached_property
    def _reported_network(self) -> Network:
        return self.network.with_nodes(self._reports) if self._reports else self.network

    @contextmanager
    def _as_discrete(self) -> Iterator[tuple[Network, tuple[Any, Any, Any]]]:
        seen = {report.name: "seen" for report in self._reports}
        try:
            yield self._reported_network, ({**self.evidence, **seen}, self.likelihoods, self.interventions)
        except ImpossibleEvidenceError as error:
            if seen.keys().isdisjoint(error.conflict.findings):
                raise
            raise self._impossible() from None

    def _impossible(self) -> BNPatternsError:
        message = f"the evidence on {listed([*self.measured, *self.evidence])} has no chance in the model"
        return BNPatternsError(message, path=self.network.path)

    def _draws(self, targets: Collection[str]) -> tuple[Array, dict[str, Array]]:
        parents = (parent for line in self.relevance.lines.values() for parent in line.discrete)
        wanted = [*parents, *(name for name in targets if not self.network.nodes[name].is_continuous)]
        states, logs = weighted_draws(self.network, wanted, self.findings, DRAWS)
        for group in self.relevance.telling_groups:
            logs += conditioned(self.relevance.among(group), self.known, states, DRAWS).log_density
        weights = np.exp(logs - logs.max()) if np.isfinite(logs.max()) else np.zeros(DRAWS)
        effective = float(weights.sum() ** 2 / max(weights @ weights, 1))
        if effective < FEWEST_EFFECTIVE_DRAWS:
            excess = next(filter(None, map(self._excess, [*self.relevance.groups, [*self.relevance.lines]])))
            message = f"{excess}, and the evidence is too rare to simulate. Observe some of those nodes"
            raise LimitError(message, path=self.network.path)
        self.drawn.update(dict.fromkeys(targets, effective))
        return weights / weights.sum(), states

"""One target's posterior in many cases of a network with continuous nodes.

Cases that lack the same columns are worked out together. Each is split among the configurations of the
unknown discrete parents, and the parts are weighed by how likely they make all that the case observes.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping

import numpy as np

from bnpatterns.errors import LimitError, UnsupportedError
from bnpatterns.infer.cases import case_log_likelihoods, gap_patterns
from bnpatterns.infer.gaussian import conditioned
from bnpatterns.infer.lines import Relevance
from bnpatterns.infer.mixture import Mixture
from bnpatterns.model import Array, Network

_FEWEST_CASES = 3
_MOST_CONFIGURATIONS = 256
"""Past this, a query for each case is faster, since it sums the unknown nodes out one by one."""
_CHUNK_CASES = 2**11
_CHUNK_PARTS = 2**15


def batched_posteriors(
    network: Network, target: str, states: Mapping[str, Array], scores: Mapping[str, Array], rows: Array
) -> Iterator[tuple[Array, Mixture | Array]]:
    """Some of these rows, with a continuous target's mixtures or a discrete one's probabilities.

    `states` are negative and `scores` NaN for a gap. Cases that are impossible, or that cannot be had in
    bulk, are left for a query of their own.
    """
    gaps = {name: own[rows] < 0 for name, own in states.items()}
    gaps |= {name: np.isnan(own[rows]) for name, own in scores.items()}
    for missing, places in gap_patterns(list(gaps.values()), len(rows)):
        if len(places) < _FEWEST_CASES:
            continue
        lacking = set(missing)
        known = {name for at, name in enumerate(gaps) if at not in lacking}
        seen = ({name: own for name, own in part.items() if name in known} for part in (states, scores))
        try:
            yield from _Alike(network, target, *seen).posteriors(rows[places])
        except (UnsupportedError, LimitError):
            continue


class _Alike:
    """Cases that all observe these columns."""

    def __init__(
        self, network: Network, target: str, states: Mapping[str, Array], scores: Mapping[str, Array]
    ) -> None:
        self.network, self.target, self.states, self.scores = network, target, states, scores
        self.is_continuous = network.nodes[target].is_continuous
        self.relevance = Relevance(network, [target] * self.is_continuous, scores, {*states, *scores})
        others = sorted(self.relevance.switches(self.relevance.lines) - {target})
        self.switches = others if self.is_continuous else [target, *others]
        self.sizes = [len(network.nodes[name].states) for name in self.switches]

    def posteriors(self, rows: Array) -> Iterator[tuple[Array, Mixture | Array]]:
        if (count := math.prod(self.sizes)) > _MOST_CONFIGURATIONS:
            return
        step = min(_CHUNK_CASES, _CHUNK_PARTS // count)
        for start in range(0, len(rows), step):
            yield self._posteriors(rows[start : start + step], count)

    def _posteriors(self, rows: Array, count: int) -> tuple[Array, Mixture | Array]:
        origins = rows.repeat(count)
        configurations = np.indices((len(rows), *self.sizes))[1:].reshape(-1, len(origins))
        states = {name: own[origins] for name, own in self.states.items()}
        states.update(zip(self.switches, configurations, strict=True))
        known = {name: own[origins] for name, own in self.scores.items()}

        logs = case_log_likelihoods(self.network, states) if states else np.zeros(len(origins))
        for group in self.relevance.telling_groups:
            logs += conditioned(self.relevance.among(group), known, states, len(origins)).log_density
        logs = logs.reshape(-1, count)
        possible = np.isfinite(logs.max(axis=1))
        weights = np.exp(logs[possible] - logs[possible].max(axis=1, keepdims=True))
        weights /= weights.sum(axis=1, keepdims=True)
        if not self.is_continuous:
            return rows[possible], weights.reshape(-1, self.sizes[0], count // self.sizes[0]).sum(axis=2)

        lines = self.relevance.bearing_on([self.target])
        found = conditioned(lines, known, states, len(origins), [self.target])
        # A curve without weight must not widen the search for a quantile, so it copies the heaviest.
        curves = np.where(weights > 0, np.arange(count), weights.argmax(axis=1, keepdims=True))
        means, sds = (np.take_along_axis(part.reshape(-1, count)[possible], curves, 1) for part in found[1:])
        return rows[possible], Mixture(weights, means, sds)

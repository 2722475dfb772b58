"""Between a continuous node's own units and the scale on which it is normal."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from bnpatterns.data.marginals import Marginal, marginal_of
from bnpatterns.data.transforms import Transform
from bnpatterns.errors import BNPatternsError, UnsupportedError
from bnpatterns.estimate.cases import transform_of
from bnpatterns.infer.mixture import Mixture
from bnpatterns.model import Array, Network, Node
from bnpatterns.model.copulas import awaits_parameters, marginal_fault

_RANKS = {"distribution": "uniform", "min": 0, "max": 1}
_LARGEST = 1e100
_REACH = 14
_GRID_CELLS = 2**22


def node_marginal(network: Network, node: Node) -> Marginal:
    """A copula node's marginal, or a refusal."""
    declared = node.attributes.get("marginal", _RANKS)
    fault = marginal_fault(declared) or ("has no parameters yet" if awaits_parameters(declared) else None)
    if fault:
        raise UnsupportedError(f"the marginal of {node.name} {fault}", path=network.path)
    return marginal_of(declared)


class Scale:
    """A copula node's marginal, a Gaussian node's `transform`, or nothing."""

    def __init__(self, network: Network, name: str) -> None:
        self._node, self._path = network.nodes[name], network.path
        self._map = (
            node_marginal(network, self._node) if self._node.type == "copula" else transform_of(self._node)
        )

    def number(self, said: Any) -> float:
        try:
            value = math.nan if isinstance(said, bool) else float(said)
        except (TypeError, ValueError, OverflowError):
            value = math.nan
        if not abs(value) < _LARGEST:
            message = f"{self._node.name} is continuous, so it takes a finite number, not `{said}`"
            raise BNPatternsError(message, path=self._path)
        return value

    def score(self, value: float) -> float:
        """The value on the normal scale, or a refusal if the node cannot take it."""
        score = self._score(value)
        if math.isfinite(score):
            return score
        if self._map is None or isinstance(self._map, Transform):
            reason = f"that is outside the domain of its {self._map}"
        elif "marginal" not in self._node.attributes:
            reason = "it has no marginal, so its values are ranks strictly between 0 and 1"
        elif self._map.low < value < self._map.high:
            reason = "that is too far into the tail of its marginal"
        else:
            reason = f"its marginal lies strictly between {self._map.low:g} and {self._map.high:g}"
        raise BNPatternsError(f"{self._node.name} cannot be {value:g}: {reason}", path=self._path)

    def _score(self, value: float) -> float:
        return float(self._map.apply(np.array([value]))[0]) if self._map else value

    def scores(self, values: Array) -> Array:
        """On the normal scale. NaN stays a gap, and a value that the node cannot take becomes infinite."""
        scores = self._map.apply(values) if self._map else values
        is_sound = np.isfinite(scores) & (np.abs(values) < _LARGEST)
        return np.where(np.isnan(values), np.nan, np.where(is_sound, scores, np.inf))

    def _values(self, scores: Array) -> Array:
        return self._map.invert(scores) if self._map else scores

    def summary(self, mixture: Mixture, levels: Sequence[float], limits: Iterable[float]) -> dict[str, Any]:
        """The mean, sd and quantiles in the node's units, and the chance of exceeding each limit."""
        mean, sd = self._moments(mixture)
        values = self._values(mixture.quantiles(np.array(levels, dtype=float))).tolist()
        above = {label(limit): self._above(mixture, limit) for limit in limits}
        quantiles = dict(zip(map(label, levels), values, strict=True))
        return {"mean": mean, "sd": sd, "quantiles": quantiles} | ({"above": above} if above else {})

    def figures(self, mixtures: Mixture, levels: Sequence[float]) -> Array:
        """A row of the mean, the sd and the quantiles for each of many cases."""
        if self._map is None:
            moments = np.column_stack(mixtures.moments())
        else:
            moments = np.array([self._moments(Mixture(*own)) for own in zip(*mixtures, strict=True)], float)
        return np.column_stack([moments.reshape(-1, 2), self._values(mixtures.quantiles(np.array(levels)))])

    def _above(self, mixture: Mixture, limit: float) -> float:
        # Just above the limit, since a marginal can have a point mass on it.
        score = self._score(np.nextafter(limit, math.inf) if self._map else limit)
        if math.isnan(score):
            return 1.0
        mirrored = mixture._replace(means=-mixture.means)
        return float(mirrored.share_below(-score))

    def _moments(self, mixture: Mixture) -> tuple[float | None, float | None]:
        """None where the tail is so heavy that the integral does not settle."""
        if self._map is None:
            mean, sd = mixture.moments()
            return float(mean), float(sd)
        steps = np.linspace(-_REACH, _REACH, min(max(_GRID_CELLS // len(mixture.weights), 57), 5601))
        scores = mixture.means[:, None] + mixture.sds[:, None] * steps
        weights = np.outer(mixture.weights, np.exp(-0.5 * steps**2))
        weights /= weights.sum()
        values = self._values(scores)
        is_beyond = np.broadcast_to(np.abs(steps) > _REACH - 1, scores.shape)
        with np.errstate(all="ignore"):
            if isinstance(self._map, Transform):
                # A negative power sends part of the normal curve to infinity.
                is_lost = ~np.isclose(self._map.apply(values), scores)
                is_beyond = is_beyond | (is_lost & (np.abs(values - self._map.centre) > self._map.scale))

            def integral(terms: Array) -> float | None:
                sizes = np.abs(weights * terms)
                is_settled = np.isfinite(sizes.sum()) and sizes[is_beyond].sum() <= 1e-4 * sizes.sum()
                return float((weights * terms).sum()) if is_settled else None

            centre = integral(values)
            variance = None if centre is None else integral((values - centre) ** 2)
        return centre, None if variance is None else math.sqrt(variance)


def label(number: float) -> str:
    return f"{number:.15g}"

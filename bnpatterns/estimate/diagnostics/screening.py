"""A quick look at one family against every other variable at once, to pick the pairs worth a real test."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csc_array
from scipy.special import chdtrc, xlogy

from bnpatterns.estimate.cases import configurations
from bnpatterns.estimate.diagnostics.observations import Observations
from bnpatterns.model import Array

_MOST_CASES = 20_000
_FEWEST_CASES = 2_000
_MOST_INDICATORS = 2**25
_BLOCK_CELLS = 2**20
_PROMISING = 0.001
_LOGARITHM_COST = 20


class Screen:
    """Works on a sample of a large table, so that its cost does not grow with the cases.

    `work` counts its multiplications. The sample shrinks, down to a floor, if that makes `budget` enough.
    """

    def __init__(self, seen: Observations, budget: float, seed: int) -> None:
        self._nodes = nodes = seen.network.nodes
        self._measured = [name for name in seen.values if nodes[name].is_continuous]
        self._discrete = [name for name in seen.values if not nodes[name].is_continuous]
        sizes = np.array([len(nodes[name].states) for name in self._discrete], dtype=int)
        self._starts = np.cumsum(sizes) - sizes
        width = int(sizes.sum()) + len(self._measured)
        affordable = min(_MOST_CASES, budget / (2 * width * len(seen.values)), _MOST_INDICATORS / width)
        weights, most = seen.weights, int(max(affordable, _FEWEST_CASES))
        if len(weights) > most:
            # Each case is kept or not by itself, even where a row stands for many.
            rng, share = np.random.default_rng(seed), min(most / weights.sum(), 1)
            whole = np.floor(weights)
            weights = rng.binomial(whole.astype(np.int64), share) + (weights - whole) * (
                rng.random(len(weights)) < share
            )
        rows = np.flatnonzero(weights)
        self._weights = weights[rows]
        self._values = {name: values[rows] for name, values in seen.values.items()}
        self._indicators = np.zeros((len(rows), int(sizes.sum())), dtype=np.float32)
        for name, start in zip(self._discrete, self._starts.tolist(), strict=True):
            present = np.flatnonzero(self._values[name] >= 0)
            self._indicators[present, self._values[name][present].astype(int) + start] = 1
        self.work = 0.0

    def ranked(self, child: str, parents: Sequence[str]) -> list[str]:
        """The variables that may say more of `child` than its parents do, the most promising first."""
        if self._nodes[child].is_continuous:
            names, (statistics, degrees) = [*self._measured, *self._discrete], self._lines(child, parents)
        else:
            names, (statistics, degrees) = self._discrete, self._tables(child, parents)
        self.work += max(len(self._weights), _FEWEST_CASES) * (
            self._indicators.shape[1] + len(self._measured)
        )
        promising = np.flatnonzero((degrees > 0) & (chdtrc(degrees, np.maximum(statistics, 0)) < _PROMISING))
        gains = (statistics - 2 * degrees)[promising]
        return [names[position] for position in promising[np.argsort(-gains, kind="stable")].tolist()]

    def _strata(self, parents: Sequence[str]) -> Array:
        discrete = [parent for parent in parents if not self._nodes[parent].is_continuous]
        sizes = [len(self._nodes[parent].states) for parent in discrete]
        return configurations([self._values[parent] for parent in discrete], sizes, len(self._weights))

    def _tables(self, child: str, parents: Sequence[str]) -> tuple[Array, Array]:
        """The G statistic of the child against each discrete variable given its parents, and its degrees."""
        strata, codes, size = self._strata(parents), self._values[child], len(self._nodes[child].states)
        whole = (strata >= 0) & (codes >= 0)
        present, strata = np.unique(strata, return_inverse=True)
        by_cell = csc_array(
            (
                (self._weights * whole).astype(np.float32),
                strata * size + np.maximum(codes, 0),
                np.arange(len(codes) + 1),
            ),
            (len(present) * size, len(codes)),
        ).tocsr()
        # A stratum in which the child never varies says nothing.
        varied = (by_cell.sum(axis=1).reshape(-1, size) > 0).sum(axis=1) > 1
        by_cell = by_cell[np.flatnonzero(np.repeat(varied, size))]
        statistics, degrees = np.zeros((2, len(self._discrete)))
        width = self._indicators.shape[1]
        step = size * max(_BLOCK_CELLS // (size * width), 1)
        for start in range(0, by_cell.shape[0], step):
            counts = (by_cell[start : start + step] @ self._indicators).reshape(-1, size, width).astype(float)
            rows, columns = np.add.reduceat(counts, self._starts, axis=2), counts.sum(axis=1)
            by_state = _entropies(counts).sum(axis=0) - _entropies(columns)
            by_variable = _entropies(rows.sum(axis=1)) - _entropies(rows).sum(axis=0)
            statistics += 2 * (np.add.reduceat(by_state, self._starts) + by_variable)
            free = np.add.reduceat(columns > 0, self._starts, axis=1, dtype=int) - 1
            degrees += (np.maximum((rows > 0).sum(axis=1) - 1, 0) * np.maximum(free, 0)).sum(axis=0)
            self.work += _LOGARITHM_COST * counts.size
        return statistics, degrees

    @cached_property
    def _standardised(self) -> tuple[Array, Array]:
        """The measurements with 0 for a gap, followed by the indicators, and where the gaps are."""
        numbers = np.column_stack([self._values[name] for name in self._measured])
        numbers = (numbers - np.nanmean(numbers, axis=0)) / np.maximum(np.nanstd(numbers, axis=0), 1e-300)
        return np.hstack([np.nan_to_num(numbers), self._indicators]), np.isnan(numbers)

    def _lines(self, child: str, parents: Sequence[str]) -> tuple[Array, Array]:
        """The same for a continuous child, from the correlations of residuals within each stratum."""
        columns, is_gap = self._standardised
        own = self._measured.index(child)
        inputs = [self._measured.index(name) for name in parents if self._nodes[name].is_continuous]
        strata = np.where(is_gap[:, [own, *inputs]].any(axis=1), -1, self._strata(parents))
        statistics, degrees = np.zeros((2, columns.shape[1]))
        order = np.argsort(strata, kind="stable")
        for rows in np.split(order, np.flatnonzero(np.diff(strata[order])) + 1):
            if len(rows) < len(inputs) + 3 or strata[rows[0]] < 0:
                continue
            roots = np.sqrt(self._weights[rows])[:, None]
            block = columns[rows]
            block *= roots
            design = np.hstack([roots, block[:, inputs]])
            block -= design @ (np.linalg.pinv(design, 1e-10) @ block)
            squares = np.einsum("ij,ij->j", block, block)
            varies = np.minimum(squares, squares[own]) > 1e-9
            shares = (block[:, own] @ block) ** 2 / np.where(varies, squares * squares[own], np.inf)
            statistics -= self._weights[rows].sum() * np.log1p(-np.minimum(shares, 1 - 1e-12))
            degrees += varies
            self.work += _LOGARITHM_COST * block.size
        starts = np.concatenate([np.arange(len(self._measured)), self._starts + len(self._measured)])
        return np.add.reduceat(statistics, starts), np.add.reduceat(degrees, starts)


def _entropies(counts: Array) -> Array:
    """The sum of n log n over the first axis."""
    return xlogy(counts, counts).sum(axis=0)

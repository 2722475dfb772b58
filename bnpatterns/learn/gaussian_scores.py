"""Scores of continuous families: a regression for each configuration of the discrete parents, or BGe."""

from __future__ import annotations

import math
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from bnpatterns.estimate.cases import rows_of_each
from bnpatterns.learn.criteria import Score
from bnpatterns.learn.regressions import last_residual, ridged, toggled_regressions
from bnpatterns.learn.sample import Sample
from bnpatterns.model import Array

_VARIANCE_FLOOR = 1e-10
"""A share of a variable's variance. It gives an exact relation a high score rather than an infinite one."""
_BLOCK_ROWS = 2**13
_KEPT_CELLS = 2**23


class _Likelihood(NamedTuple):
    """Of a regression in each group (the first axis), with the variance estimated as RSS / (cases - terms).

    These are the parts that do not depend on which the variables are.
    """

    constant: Array
    halves: Array
    least_residual: Array

    @classmethod
    def of(cls, cases: Array, distinct: Array, terms: Any) -> _Likelihood:
        """A regression with as many terms as distinct rows passes through them all, and has no variance."""
        freedom = np.maximum(cases - terms, 1e-9)
        fit = -0.5 * (cases * np.log(2 * np.pi / freedom) + freedom)
        is_fitted = np.minimum(distinct, cases) > terms + 1e-6
        constant = np.where(is_fitted, fit, np.where(distinct, -np.inf, 0.0)).sum(axis=0)
        return cls(constant, cases / 2, _VARIANCE_FLOOR * freedom)

    def at(self, residual: Array) -> Array:
        logs = np.log(np.maximum(residual, self.least_residual))
        return self.constant - np.add.reduce(self.halves * logs)

    def columns(self, chosen: Any) -> _Likelihood:
        return _Likelihood(self.constant.take(chosen), self.halves, self.least_residual.take(chosen, 1))


class _Groups:
    """The rows in each configuration of some discrete parents that occurs, and what their families share."""

    def __init__(self, sample: Sample, design: Array, given: tuple[int, ...], cost: float) -> None:
        self._sample, self._design = sample, design
        self.rows = list(rows_of_each(*sample.configurations(given)).values())
        totals = np.array([(sample.weights.take(rows).sum(), len(rows)) for rows in self.rows])
        self._cost = cost * sample.combinations(given)
        terms = np.arange(design.shape[1] + 1)
        plain = _Likelihood.of(totals[:, :1], totals[:, 1:], terms)
        self.penalised = plain._replace(constant=plain.constant - self._cost * (terms + 1))
        """With a column for each number of terms."""
        self._split_likelihoods: dict[int, _Likelihood] = {}

    @cached_property
    def moments(self) -> Array:
        """For each group, the sums of products of all columns."""
        blocks = (self._design.take(rows, axis=0) for rows in self.rows)
        return ridged(np.array([block.T @ block for block in blocks]))

    def score(self, family: list[int]) -> float:
        """Of the last column on the others."""
        chosen = np.array(family)
        residual = last_residual(self.moments.take(chosen, 1).take(chosen, 2))
        return self.scored(residual, len(family) - 1)

    def scored(self, residual: Array, terms: int) -> float:
        constant, halves, least = self.penalised
        return float(_Likelihood(constant[terms], halves[:, 0], least[:, terms]).at(residual))

    def split_scores(self, family: list[int]) -> Array:
        """`score` with each discrete variable as one more parent."""
        terms = len(family) - 1
        first, second, square = _pairs(len(family))
        sums = self._by_state(self._design.T[family], first, second)
        if terms not in self._split_likelihoods:
            self._split_likelihoods[terms] = _Likelihood.of(sums[..., 0], sums[..., -1], terms)
        fit = self._split_likelihoods[terms].at(last_residual(ridged(sums.take(square, 2))))
        return np.add.reduceat(fit - self._cost * (terms + 1), self._sample.state_starts)

    def _by_state(self, values: Array, first: Array, second: Array) -> Array:
        """Sums of `values[first] * values[second]` and of 1, by group and by every discrete state."""
        indicators = self._sample.indicators
        assert indicators is not None
        sums = np.zeros((len(self.rows), len(first) + 1, indicators.shape[1]))
        for total, rows in zip(sums, self.rows, strict=True):
            for start in range(0, len(rows), _BLOCK_ROWS):
                block = rows[start : start + _BLOCK_ROWS]
                own, products = values.take(block, 1), np.empty((len(total), len(block)))
                np.multiply(own.take(first, 0), own.take(second, 0), out=products[:-1])
                products[-1] = 1
                total += products @ indicators.take(block, 0).astype(float)
        return sums[..., : self._sample.state_count].swapaxes(1, 2)


class GaussianFamilies:
    """`local` works on the cases. The others work on sums of products, which is faster and less exact."""

    def __init__(self, sample: Sample, score: Score) -> None:
        self._sample = sample
        self._cost = score.cost_per_parameter(sample)
        self._continuous = np.array(sample.continuous)
        centred = _centred(sample)
        scales = np.sqrt(sample.weights @ centred**2 / sample.cases)
        scales[scales == 0] = 1.0
        # Column 0 is the intercept. Rows are scaled so that plain products are weighted ones.
        self._design = np.column_stack([np.ones(len(centred)), centred / scales])
        self._design *= np.sqrt(sample.weights)[:, None]
        self._column = {variable: column for column, variable in enumerate(sample.continuous, 1)}
        self._units = dict(zip(sample.continuous, (sample.cases * np.log(scales)).tolist(), strict=True))
        """What scaling each variable has added to its scores."""
        self._kept: dict[tuple[int, ...], _Groups] = {}
        self._kept_cells = 0

    def local(self, child: int, parents: tuple[int, ...]) -> float:
        given, inputs = self._split(parents)
        groups, family = self._groups(given), self._design[:, [*inputs, self._column[child]]]
        sums = []
        for rows in groups.rows:
            x, y = family[rows, :-1], family[rows, -1]
            residuals = y - x @ np.linalg.lstsq(x, y)[0]
            sums.append(residuals @ residuals)
        return groups.scored(np.array(sums), len(inputs)) - self._units[child]

    def quick(self, child: int, parents: tuple[int, ...]) -> float:
        given, inputs = self._split(parents)
        return self._groups(given).score([*inputs, self._column[child]]) - self._units[child]

    def toggled(self, child: int, parents: tuple[int, ...]) -> Array:
        sample, target = self._sample, self._column[child]
        given, inputs = self._split(parents)
        groups, family = self._groups(given), [*inputs, target]
        residual, _, change = toggled_regressions(groups.moments, inputs, target)
        fits = groups.penalised.columns(change.astype(np.intp) + len(inputs)).at(residual)
        scores = np.empty(len(sample.names))
        scores[self._continuous] = fits[1:]
        # With few discrete variables, the same few sets of moments serve every family.
        singly = sample.discrete
        if len(sample.discrete) > 3 and sample.indicators is not None:
            scores[sample.discrete] = groups.split_scores(family)
            singly = list(given)
        for variable in singly:
            scores[variable] = self._groups(tuple(sorted({*given} ^ {variable}))).score(family)
        return scores - self._units[child]

    def _split(self, parents: tuple[int, ...]) -> tuple[tuple[int, ...], list[int]]:
        """The discrete parents, and the design's columns for the intercept and the other parents."""
        column = self._column
        inputs = [0, *[column[p] for p in parents if p in column]]
        return tuple([p for p in parents if p not in column]), inputs

    def _groups(self, given: tuple[int, ...]) -> _Groups:
        if given not in self._kept:
            if self._kept_cells > _KEPT_CELLS:
                self._kept, self._kept_cells = {}, 0
            groups = self._kept[given] = _Groups(self._sample, self._design, given, self._cost)
            rows, columns = self._design.shape
            self._kept_cells += rows + len(groups.rows) * (columns**2 + 4 * self._sample.state_count)
        return self._kept[given]


class BgeFamilies:
    """The prior has the sample's mean, alpha_mu = 1, alpha_w = variables + 2, and so a scale of 0.5 I."""

    def __init__(self, sample: Sample) -> None:
        centred = _centred(sample)
        scatter = (centred.T * sample.weights) @ centred
        self._scale = ridged(scatter[None], 1e-15) + 0.5 * np.eye(len(scatter))
        self._cases = sample.cases

    def local(self, child: int, parents: tuple[int, ...]) -> float:
        return float(self.toggled(child, parents)[child])

    def toggled(self, child: int, parents: tuple[int, ...]) -> Array:
        from scipy.special import gammaln

        cases, inputs = self._cases, list(parents)
        (residual,), (growth,), change = toggled_regressions(self._scale, inputs, child)
        count, growth[child] = len(inputs) + change, 1.0
        log_determinant = np.linalg.slogdet(self._scale[0][np.ix_(inputs, inputs)])[1] + np.log(growth)
        return (
            gammaln((cases + count + 3) / 2)
            - gammaln((count + 3) / 2)
            - (math.log(cases + 1) + cases * math.log(math.pi) + (2 * count + 3) * math.log(2)) / 2
            - ((cases + count + 3) * np.log(np.maximum(residual, 0.5)) + log_determinant) / 2
        )


def _centred(sample: Sample) -> Array:
    values = np.column_stack([sample.columns[variable] for variable in sample.continuous])
    return values - sample.weights @ values / sample.cases


@cache
def _pairs(size: int) -> tuple[Array, Array, Array]:
    """The rows and columns of a symmetric matrix's upper triangle, and each cell's place among those."""
    first, second = np.triu_indices(size)
    square = np.empty((size, size), dtype=np.intp)
    square[first, second] = square[second, first] = np.arange(len(first))
    return first, second, square

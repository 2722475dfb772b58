"""Linear Gaussian and conditional Gaussian nodes: their fit, their means and their densities."""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

import numpy as np

from bnpatterns.data.dataset import Dataset
from bnpatterns.errors import DataError
from bnpatterns.estimate.cases import (
    column_of,
    configurations,
    encode_cases,
    node_numbers,
    rows_of_each,
    transform_of,
)
from bnpatterns.limits import MOST_REGRESSIONS, require_within
from bnpatterns.model import Array, Network, Node, Regression
from bnpatterns.model.regressions import given_fits, is_defined, parents_by_kind
from bnpatterns.text import counted


class Family(NamedTuple):
    """The cases of one continuous node. A gap is NaN, or a configuration of -1."""

    values: Array
    inputs: Array
    """A column for each continuous parent."""
    configurations: Array
    """Of the discrete parents, the last varying fastest."""

    @property
    def complete(self) -> Array:
        return (self.configurations >= 0) & ~np.isnan(self.values + self.inputs.sum(axis=1))

    def take(self, rows: Array) -> Family:
        return Family(*(part[rows] for part in self))


def family_of(network: Network, node: Node, values: Mapping[str, Array], cases: int) -> Family:
    """The family from each member's numbers or state numbers. A member that `values` lacks is all gaps."""
    discrete, continuous = parents_by_kind(network, node)
    gaps = np.full(cases, np.nan)
    inputs = np.array([values.get(parent, gaps) for parent in continuous]).reshape(len(continuous), cases).T
    codes = [values[parent] if parent in values else np.full(cases, -1) for parent in discrete]
    sizes = [len(network.nodes[parent].states) for parent in discrete]
    return Family(values.get(node.name, gaps), inputs, configurations(codes, sizes, cases))


def observed_family(network: Network, dataset: Dataset, node: Node) -> Family:
    discrete, continuous = parents_by_kind(network, node)
    numbers = {name: node_numbers(network, dataset, name) for name in (node.name, *continuous)}
    return family_of(network, node, numbers | encode_cases(network, dataset, discrete), len(dataset))


def complete_case_fits(network: Network, dataset: Dataset, node: Node) -> Array:
    """`regress` on the cases in which the node's family is whole."""
    family = observed_family(network, dataset, node)
    rows = family.complete & (dataset.weights > 0)
    weights, needed = dataset.weights[rows], family.inputs.shape[1] + 2
    if weights.sum() < needed:
        message = f"{node.name} needs {needed} cases with a number and no gap in a parent, but has "
        raise DataError(message + counted(round(weights.sum()), "case"), path=dataset.path)
    count = math.prod(len(network.nodes[parent].states) for parent in parents_by_kind(network, node)[0])
    require_within(count, MOST_REGRESSIONS, f"regressions for {node.name}")
    return regress(family.take(rows), weights, count)


def with_fits(network: Network, node: Node, fits: Array, *, keep: bool = False) -> Node:
    """The node with the regressions that `regress` found. With `keep`, those that it defines itself stay."""
    discrete, continuous = parents_by_kind(network, node)
    givens = list(product(*(network.nodes[parent].states for parent in discrete)))
    kept = {r.given: r for r in node.regressions if keep and is_defined(r, len(continuous))}
    regressions = [
        kept.get(given) or Regression(given, fit[0], tuple(fit[1:-1]), fit[-1])
        for given, fit in zip(givens, fits.tolist(), strict=True)
    ]
    fitted = node.replace(type="cgaussian" if discrete else "gaussian", regressions=regressions, table=None)
    return fitted.declare(
        discrete_parents=discrete or None, continuous_parents=continuous if discrete else None
    )


def regress(family: Family, weights: Array, count: int) -> Array:
    """A row of (intercept, coefficients, sd) for each of `count` configurations, from complete cases.

    A configuration with too few cases for a line and its spread gets the fit of all cases together.
    """
    # A row for each variable, since numpy is slow along a short last axis.
    variables = np.array([family.values, *family.inputs.T])
    fits, is_own = np.empty((count, len(variables) + 1)), np.zeros(count, dtype=bool)
    groups = rows_of_each(family.configurations, count) if count > 1 else {}
    for configuration, rows in groups.items():
        own = weights.take(rows)
        if min(own.sum(), len(rows)) >= len(variables) + 1:
            fits[configuration] = _least_squares(variables.take(rows, axis=1), own)
            is_own[configuration] = True
    if not is_own.all():
        fits[~is_own] = _least_squares(variables, weights)
    return fits


def _least_squares(variables: Array, weights: Array) -> Array:
    """Of the first variable on the others."""
    total = weights.sum()
    means = variables @ weights / total
    # Centred and scaled, so that neither the units nor a constant parent upset the solution.
    centred = (variables - means[:, None]) * np.sqrt(weights)
    values, design = centred[0], centred[1:]
    scales = np.where(np.ptp(variables[1:], axis=1) > 0, np.sqrt(np.vecdot(design, design)), np.inf)
    slopes = np.linalg.lstsq(design.T / scales, values, rcond=1e-10)[0] / scales
    residuals = values - slopes @ design
    sd = math.sqrt(residuals @ residuals / max(total - len(slopes) - 1, 1))
    return np.array([means[0] - means[1:] @ slopes, *slopes, sd])


def means_and_sds(fits: Array, family: Family) -> tuple[Array, Array]:
    """Each case's normal curve given its parents, or NaN where one of them is a gap."""
    rows = np.vstack([fits, np.full(fits.shape[1], np.nan)])[family.configurations]
    return rows[:, 0] + np.einsum("ij,ij->i", rows[:, 1:-1], family.inputs), rows[:, -1]


def log_densities(network: Network, dataset: Dataset, name: str) -> Array:
    """The log density of each case's raw value given its parents, or NaN where the family has a gap."""
    node = network.nodes[name]
    family = observed_family(network, dataset, node)
    densities = normal_log_densities(given_fits(network, node), family)
    transform, column = transform_of(node), column_of(network, dataset, name)
    return densities + transform.log_slopes(column.numbers()) if transform and column else densities


def normal_log_densities(fits: Array, family: Family) -> Array:
    means, sds = means_and_sds(fits, family)
    sds = np.maximum(sds, 1e-12 * np.maximum(np.abs(means), 1e-100))
    return -0.5 * ((family.values - means) / sds) ** 2 - np.log(sds) - 0.5 * math.log(2 * math.pi)

"""Conditioning linear Gaussian families, for many configurations of their discrete parents at once.

A node is a mean plus a vector over independent standard normal variables, one for each family. Evidence
fixes some directions in that space. No covariance is formed, so an sd of 0 and very unequal units are safe.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from bnpatterns.model import Array

_CHUNK_CELLS = 2**22
_ROUND_OFF = 1e-11
_POINT_MASS = 50.0
"""The log density of a value that is certain. It outweighs any configuration that merely allows it."""


class Line(NamedTuple):
    """One continuous family."""

    name: str
    discrete: tuple[str, ...]
    continuous: tuple[str, ...]
    fits: Array
    """Shaped (*discrete parents, 2 + continuous parents): the intercept, the coefficients and the sd."""


class Conditioned(NamedTuple):
    log_density: Array
    """Of the evidence, in each configuration."""
    means: Array
    """Shaped (targets, configurations), like `sds`."""
    sds: Array


def conditioned(
    lines: Sequence[Line],
    known: Mapping[str, Any],
    states: Mapping[str, Array],
    count: int,
    targets: Sequence[str] = (),
) -> Conditioned:
    """`lines` come parents first, and those of `known` nodes are the evidence.

    `states` has each discrete parent's state in each of `count` configurations, or one state for all.
    Likewise, `known` may have a value for each.
    """
    step = max(1, _CHUNK_CELLS // max(len(lines), 1) ** 2)
    if count <= step:
        return _conditioned(lines, known, states, count, targets)
    parts = []
    for start in range(0, count, step):
        values, chunk = (
            {name: own[start : start + step] if np.ndim(own) else own for name, own in columns.items()}
            for columns in (known, states)
        )
        parts.append(_conditioned(lines, values, chunk, min(step, count - start), targets))
    return Conditioned(*(np.concatenate(part, axis=-1) for part in zip(*parts, strict=True)))


def _conditioned(
    lines: Sequence[Line],
    known: Mapping[str, Any],
    states: Mapping[str, Array],
    count: int,
    targets: Sequence[str],
) -> Conditioned:
    observed = {line.name for line in lines if line.name in known}
    basis, centre = np.zeros((count, len(observed), len(lines))), np.zeros((count, len(lines)))
    log_density = np.zeros(count)
    for at, (name, mean, vector) in enumerate(_forward(lines, known, states, count, observed)):
        expected = mean + (vector * centre).sum(axis=1)
        new, length = _beyond(vector, basis[:, :at])
        miss, is_free = known[name] - expected, length > 0
        length = np.where(is_free, length, 1)
        basis[:, at] = new * (is_free / length)[:, None]
        centre += basis[:, at] * (miss / length)[:, None]
        size = abs(known[name]) + np.abs(mean) + np.linalg.norm(vector, axis=1)
        certain = np.where(np.abs(miss) <= 1e-9 * size, _POINT_MASS, -np.inf)
        with np.errstate(over="ignore"):
            normal = -0.5 * (miss / length) ** 2 - np.log(length * math.sqrt(2 * math.pi))
        log_density += np.where(is_free, normal, certain)
    means, sds = np.empty((2, len(targets), count))
    rows = {name: row for row, name in enumerate(targets)}
    for name, mean, vector in _forward(lines, known, states, count, rows):
        means[rows[name]] = mean + (vector * centre).sum(axis=1)
        sds[rows[name]] = _beyond(vector, basis)[1]
    return Conditioned(log_density, means, sds)


def _forward(
    lines: Sequence[Line],
    known: Mapping[str, Any],
    states: Mapping[str, Array],
    count: int,
    wanted: Collection[str],
) -> Iterator[tuple[str, Array, Array]]:
    """The wanted nodes' means and vectors. A known node is a constant to its children."""
    waiting = Counter(parent for line in lines for parent in line.continuous)
    held: dict[str, tuple[Array, Array]] = {}
    for position, line in enumerate(lines if wanted else ()):
        fits = line.fits[tuple(states[parent] for parent in line.discrete)].reshape(-1, line.fits.shape[-1])
        mean, vector = np.zeros(count) + fits[:, 0], np.zeros((count, len(lines)))
        vector[:, position] = fits[:, -1]
        for column, parent in enumerate(line.continuous, 1):
            if parent in known:
                mean += fits[:, column] * known[parent]
                continue
            waiting[parent] -= 1
            parent_mean, parent_vector = held[parent] if waiting[parent] else held.pop(parent)
            mean += fits[:, column] * parent_mean
            vector[:, :position] += fits[:, column, None] * parent_vector[:, :position]
        if waiting[line.name] and line.name not in known:
            held[line.name] = mean, vector
        if line.name in wanted:
            yield line.name, mean, vector


def _beyond(vector: Array, basis: Array) -> tuple[Array, Array]:
    """The part of each vector that the basis does not span, and its length, which is 0 for mere rounding."""
    whole = np.sqrt(np.einsum("cn,cn->c", vector, vector))
    if not basis.shape[1]:
        return vector, whole
    for _ in range(2):
        vector = vector - np.einsum("cm,cmn->cn", np.einsum("cmn,cn->cm", basis, vector), basis)
    length = np.sqrt(np.einsum("cn,cn->c", vector, vector))
    return vector, np.where(length > _ROUND_OFF * whole, length, 0)

"""Fits a leaky noisy-MAX to a table.

Each parent, and a leak for all other causes, produces a level by itself, and the node takes the highest.
So the probability of at most a level is a product with one factor for each of them.
"""

from __future__ import annotations

from functools import reduce
from typing import NamedTuple

import numpy as np

from bnpatterns.model import Array
from bnpatterns.model.tables import EXACT, total_variation

_ROUNDS = 60
_ROUNDS_BEFORE_GIVING_UP = 8
_TINY = 1e-300


class NoisyMax(NamedTuple):
    leak: Array
    """The node's distribution when every parent is in its neutral state."""
    effects: tuple[Array, ...]
    """For each parent and each of its states, the distribution that it would produce alone, with no leak."""
    neutral: tuple[int, ...]
    absent: int
    """The node's own lowest state: its first or its last."""
    table: Array
    worst_row: float


def is_beyond_reach(table: Array, limit: float) -> bool:
    """A quick proof, where there is one, that no noisy-MAX is within `limit` of a normalised table."""
    return all(_is_no_product(levels.cumsum(axis=-1), limit) for levels in (table, table[..., ::-1]))


def _is_no_product(at_most: Array, limit: float) -> bool:
    """In a product, both diagonals of any square of cells multiply to the same number."""
    least, most = np.maximum(at_most - limit, 0), np.minimum(at_most + limit, 1)
    for axis in range(1, at_most.ndim - 1):
        low, high = least.swapaxes(1, axis), most.swapaxes(1, axis)
        for first, second in ((slice(1, None), slice(-1)), (slice(-1), slice(1, None))):
            if (low[1:, first] * low[:-1, second] > high[1:, second] * high[:-1, first] + EXACT).any():
                return True
    return False


def fit_noisy_max(table: Array, hopeless: float = 1.0) -> NoisyMax:
    """The closest fit found to a normalised table, judged on the worst row.

    The search ends early on a fit that is still worse than `hopeless` after a few rounds.
    """
    rising = _fit(table, hopeless)
    if rising.worst_row <= EXACT:
        return rising
    falling = _fit(table[..., ::-1], hopeless)
    if rising.worst_row <= falling.worst_row:
        return rising
    return falling._replace(
        leak=falling.leak[::-1],
        effects=tuple(effect[:, ::-1] for effect in falling.effects),
        absent=table.shape[-1] - 1,
        table=falling.table[..., ::-1],
    )


def _fit(table: Array, hopeless: float) -> NoisyMax:
    at_most = table.cumsum(axis=-1)
    axes = range(table.ndim - 1)
    others = [tuple(other for other in axes if other != axis) for axis in axes]
    # The margins of a product are in proportion to its factors, so an exact fit is found at once.
    factors = [at_most.mean(axis=others[axis], keepdims=True) for axis in axes]
    factors[0] = factors[0] / np.maximum(at_most.mean(axis=tuple(axes)) ** (len(axes) - 1), _TINY)
    best = _model(factors, table)
    weights = np.ones((*table.shape[:-1], 1))
    for done in range(_ROUNDS):
        if best.worst_row <= EXACT or (done >= _ROUNDS_BEFORE_GIVING_UP and best.worst_row > hopeless):
            break
        for axis in axes:
            rest = reduce(np.multiply, (factors[other] for other in others[axis]))
            scale = (weights * rest**2).sum(axis=others[axis], keepdims=True)
            factors[axis] = (weights * rest * at_most).sum(axis=others[axis], keepdims=True) / np.maximum(
                scale, _TINY
            )
        model = _model(factors, table)
        best = min(best, model, key=lambda fit: fit.worst_row)
        # Lawson's reweighting turns least squares towards the least worst row.
        weights = weights * (total_variation(table, model.table)[..., None] + EXACT)
        weights = np.maximum(weights / weights.max(), 1e-6)
    return best


def _model(factors: list[Array], table: Array) -> NoisyMax:
    """The valid parameters nearest to these factors."""
    levels = table.shape[-1]
    leak = np.ones(levels)
    effects, neutral, product = [], [], np.ones(1)
    for factor in factors:
        flat = factor.reshape(-1, levels)
        neutral.append(int(flat.sum(axis=1).argmax()))
        base = flat[neutral[-1]]
        leak = leak * base
        effect = _cumulative(np.divide(flat, base, out=np.zeros_like(flat), where=base > 0))
        effect[neutral[-1]] = 1
        effects.append(_masses(effect))
        product = product * effect.reshape(factor.shape)
    leak = _cumulative(leak)
    fitted = _masses(product * leak)
    worst = float(total_variation(table, fitted).max())
    return NoisyMax(_masses(leak), tuple(effects), tuple(neutral), 0, fitted, worst)


def _masses(at_most: Array) -> Array:
    masses = at_most.copy()
    masses[..., 1:] -= at_most[..., :-1]
    return masses


def _cumulative(values: Array) -> Array:
    result = np.maximum.accumulate(values.clip(0, 1), axis=-1)
    result[..., -1] = 1
    return result

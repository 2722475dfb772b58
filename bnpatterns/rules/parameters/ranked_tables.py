"""Tables from a normal curve, truncated to [0, 1], around a weighted mean of ordinal parents.

Every node's states divide [0, 1] evenly, and a parent's state counts as the middle of its part.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bnpatterns.model import Array
from bnpatterns.model.tables import total_variation

_LOG_SD_RANGE = (math.log(1e-3), math.log(10))
_STEPS = 40
_REWEIGHTINGS = 8
_DECIMALS = 4


class Ranking(NamedTuple):
    weights: tuple[float, ...]
    """Their sizes sum to 1. A negative one counts its parent's states from the top."""
    sd: float


def ranked_table(shape: Sequence[int], ranking: Ranking) -> Array:
    return _rows_for(shape)(np.array(ranking.weights), ranking.sd).reshape(shape)


def _rows_for(shape: Sequence[int]) -> Callable[[Array, float], Array]:
    """From weights and a spread to the rows. A fit asks hundreds of times for one shape."""
    from scipy.special import ndtr

    levels, edges = _centred_levels(shape), np.linspace(-0.5, 0.5, shape[-1] + 1)

    def rows(weights: Array, sd: float) -> Array:
        below = ndtr((edges - levels.dot(_shares(weights))[:, None]) / sd)
        return (below[:, 1:] - below[:, :-1]) / (below[:, -1:] - below[:, :1])

    return rows


def fit_ranking(table: Array, hopeless: float = 1.0) -> tuple[Ranking, float]:
    """The weights and spread that come closest to a normalised table, and the worst row's error.

    A least-squares fit whose worst row is beyond `hopeless` is not refined.
    """
    from scipy.optimize import leastsq

    rows = table.reshape(-1, table.shape[-1])
    middles = (np.arange(rows.shape[1]) + 0.5) / rows.shape[1]
    means = rows @ middles
    slopes = np.linalg.lstsq(_centred_levels(table.shape), means - means.mean(), rcond=None)[0]
    spread = np.sqrt((rows * (middles - means[:, None]) ** 2).sum(axis=1).mean())
    point = np.append(_shares(slopes), np.log(max(spread, 0.05)))
    emphasis, ranked_rows = np.ones((len(rows), 1)), _rows_for(table.shape)

    def residuals(point: Array) -> Array:
        gaps = (ranked_rows(point[:-1], _sd(point)) - rows) * np.sqrt(emphasis)
        # Only the weights' ratios matter, so their total is pinned.
        return np.append(gaps, np.abs(point[:-1]).sum() - 1)

    fits = []
    for _ in range(_REWEIGHTINGS):
        # With `full_output`, a search that runs out of steps gives its last point and no warning.
        point = leastsq(residuals, point, full_output=True, ftol=1e-6, maxfev=_STEPS * (len(point) + 1))[0]
        weights = tuple(round(weight, _DECIMALS) for weight in _shares(point[:-1]).tolist())
        ranking = Ranking(weights, round(_sd(point), _DECIMALS))
        errors = total_variation(rows, ranked_rows(np.array(weights), ranking.sd))
        fits.append((ranking, float(errors.max())))
        if not 1e-3 < errors.max() <= hopeless:
            break
        # Lawson's reweighting turns least squares towards the least worst row.
        emphasis *= errors[:, None] + 1e-9
        emphasis /= emphasis.mean()
    return min(fits, key=lambda fit: fit[1])


def _shares(weights: Array) -> Array:
    return weights / max(sum(map(abs, weights.tolist())), 1e-12)


def _sd(point: Array) -> float:
    return math.exp(min(max(point.item(-1), _LOG_SD_RANGE[0]), _LOG_SD_RANGE[1]))


def _centred_levels(shape: Sequence[int]) -> Array:
    """For each row, where each parent stands on its scale, less one half."""
    sizes = np.array(shape[:-1])
    return (np.indices(shape[:-1]).reshape(len(sizes), -1).T + 0.5) / sizes - 0.5

"""A mixture of normal curves, or one for each of many cases."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from bnpatterns.model import Array

_NEWTON_STEPS = 20
_MOST_STEPS = 200


class Mixture(NamedTuple):
    """On a node's normal scale. The curves lie along the last axis, and any axis before it is of cases."""

    weights: Array
    means: Array
    sds: Array

    def moments(self) -> tuple[Any, Any]:
        """The mean and the standard deviation."""
        mean = np.vecdot(self.weights, self.means)
        return mean, np.sqrt(np.vecdot(self.weights, self.sds**2 + (self.means - mean[..., None]) ** 2))

    def share_below(self, value: Any) -> Any:
        excess = np.asarray(value)[..., None] - self.means
        with np.errstate(all="ignore"):
            shares = np.where(self.sds > 0, ndtr(excess / self.sds), excess > 0)
        return np.minimum(np.vecdot(self.weights, shares), 1)

    def quantiles(self, levels: Array) -> Array:
        """With the levels along the last axis."""
        each = Mixture(*(part[..., None, :] for part in self))
        own = each.means + each.sds * ndtri(levels)[:, None]
        low, high = own.min(axis=-1), own.max(axis=-1)
        if (low == high).all():
            return low
        # A point mass at either end is hit exactly.
        high = np.where(each.share_below(np.nextafter(low, np.inf)) >= levels, low, high)
        low = np.where(each.share_below(high) <= levels, high, low)
        return each._root(levels, low, high)

    def _root(self, levels: Array, low: Array, high: Array) -> Array:
        """Newton's steps while they stay between the bounds, and otherwise halving."""
        value, is_open = (low + high) / 2, low < high
        precision = 1e-12 * self.moments()[1]
        for done in range(_MOST_STEPS):
            gap = self.share_below(value) - levels
            low, high = np.where(gap <= 0, value, low), np.where(gap >= 0, value, high)
            with np.errstate(all="ignore"):
                heights = np.exp(-0.5 * ((value[..., None] - self.means) / self.sds) ** 2) / self.sds
                density = np.vecdot(self.weights, np.where(self.sds > 0, heights, 0)) / math.sqrt(2 * math.pi)
                newton = value - gap / density
            is_safe = (low <= newton) & (newton <= high) & (done < _NEWTON_STEPS)
            moved = np.where(is_open, np.where(is_safe, newton, (low + high) / 2), value)
            value, is_open = moved, np.abs(moved - value) > precision
            if not is_open.any():
                break
        return value

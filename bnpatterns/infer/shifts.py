"""How far an edit moves the targets' distributions."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, partial

from bnpatterns.errors import LimitError, UnsupportedError
from bnpatterns.infer.change import Change
from bnpatterns.infer.elimination import posterior
from bnpatterns.infer.equivalence import distance, stays_normal
from bnpatterns.model import Network
from bnpatterns.model.graph import ancestors


class Shifts:
    """For many edits of one network. Only an edit at or above a target costs a query."""

    def __init__(self, network: Network, targets: Iterable[str]) -> None:
        self._above = {target: ancestors(network, [target]) for target in targets}
        self._before = cache(partial(posterior, network))

    def of(self, change: Change) -> dict[str, float | None]:
        """The total variation in each target's distribution, with no evidence. None if it cannot be had."""
        return {target: self._shift(change, target) for target in self._above}

    def _shift(self, change: Change, target: str) -> float | None:
        if (name := change.new_name(target)) is None:
            return None
        try:
            if stays_normal(change, target):
                from bnpatterns.infer.normal_families import target_shift

                return target_shift(change.network, change.edited, target)
            before = self._before(target)
            if self._above[target].isdisjoint(change.touched):
                return 0.0
            after = posterior(change.edited, [name], interventions=change.edit.given)
        except (LimitError, UnsupportedError):
            return None
        return float(distance(change, target, before, after))

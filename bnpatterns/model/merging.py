"""Joins two changes of the same declarations, so that many fixes to them fit in one pass."""

from __future__ import annotations

from typing import Any

from bnpatterns.model.frozen import FrozenDict

_ABSENT = object()


class OverlapError(Exception):
    """Both sides changed one place, or one took something out of a value that the other changed."""


def joined(base: Any, ours: Any, theirs: Any) -> Any:
    """The frozen value `base` with the changes of both sides, each of which may replace and add members."""
    sides = base, ours, theirs
    if ours != base != theirs:
        if all(isinstance(side, FrozenDict) and side.keys() >= base.keys() for side in sides):
            changed = (key for key, value in theirs.items() if key not in base or value is not base[key])
            members = {key: joined(*(side.get(key, _ABSENT) for side in sides)) for key in changed}
            return FrozenDict(ours | members)
        if all(isinstance(side, tuple) and len(side) >= len(base) for side in sides):
            our_end, their_end = ours[len(base) :], theirs[len(base) :]
            if not any(item in our_end for item in their_end):
                # An item is taken whole, since a position is too weak a sign that it is still the same item.
                return (*map(_changed, *sides), *our_end, *their_end)
    return _changed(*sides)


def _changed(base: Any, ours: Any, theirs: Any) -> Any:
    if theirs == base:
        return ours
    if ours == base:
        return theirs
    raise OverlapError

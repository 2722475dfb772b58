"""What an edit does to a network's distribution.

A network's distribution is the product of its tables, so an edit is exact if the tables that it takes out
have the same product as those that it puts in, once the nodes that only one side has are summed out.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from bnpatterns.errors import LimitError, UnsupportedError
from bnpatterns.infer.change import Change
from bnpatterns.infer.factors import Factor, Variable, linked
from bnpatterns.infer.sides import Family, Hidden, Sides
from bnpatterns.infer.unchanged import NOISE, is_unchanged
from bnpatterns.model import Array, Edit, Network


class Approximation(NamedTuple):
    worst_row: float
    """The largest total variation between a row of an old table and what takes its place."""
    node: str
    row: dict[str, str]


def deviation(network: Network, edit: Edit) -> float:
    """How far the edit is from exact, as a total variation between 0 and 1 in the worst context.

    Only the edited families are looked at, so a change in a context that other tables rule out still counts.
    Raises `UnsupportedError` where there is neither a proof nor a difference to show.
    """
    change = Change(network, edit)
    if change.breaks_graph():
        return 1.0
    sides = Sides(change)
    changed = [name for name in change.touched if not is_unchanged(change, name)]
    if not changed:
        return 0.0
    query, families = _query(change), sides.families(changed)
    factors = sides.factors(_bearing_on(query, sides, families) if query else families)
    # Most blocks agree one by one. The others may agree together, as the two ends of a reversed arc do.
    blocks = _grouped(factors, factors, ())
    differing = [
        key for block in blocks if _difference(sides, factors, block, set()) > NOISE for key in block
    ]
    groups = _grouped(factors, differing, {key.name for key in differing if key.survives} | query)
    found = min(1.0, max((_difference(sides, factors, group, query) for group in groups), default=0.0))
    return 0.0 if found > NOISE and not query and _agree_together(sides) else found


def _agree_together(sides: Sides) -> bool:
    """A reversed arc can leave one table as it was, and change the other only where the first is 0."""
    touched = sides.change.touched
    if len(touched) != 2:
        return False
    try:
        factors = sides.factors(sides.families(touched))
        return _difference(sides, factors, list(factors), set()) <= NOISE
    except (LimitError, UnsupportedError):
        return False


def _grouped(
    factors: Mapping[Family, Factor], keys: Iterable[Family], ties: Container[Variable]
) -> list[list[Family]]:
    """Both versions of a family go together, as do families that share a hidden variable or one of `ties`."""
    scopes = {}
    for key in keys:
        shared = [
            variable for variable in factors[key].scope if isinstance(variable, Hidden) or variable in ties
        ]
        scopes[key] = [*shared, key.name] if key.survives else shared
    return linked(scopes)


def _bearing_on(query: set[str], sides: Sides, families: list[Family]) -> list[Family]:
    """What holds no query node cancels from the conditional distribution, so it needs no table."""
    members = {family: sides.members(family) for family in families}
    groups = linked({family: [m for m in members[family] if isinstance(m, Hidden)] for family in families})
    bearing = (group for group in groups if any(query.intersection(members[family]) for family in group))
    return [family for group in bearing for family in group]


def _query(change: Change) -> set[str]:
    """The nodes whose conditional distribution is promised. None if states come or go."""
    if change.drops_states or change.adds_states:
        return set()
    names = {change.old_name(name) or name for name in change.edit.query}
    return {name for name in names if name in change.network.nodes and name not in change.removed}


def _difference(sides: Sides, factors: Mapping[Family, Factor], keys: list[Family], query: set[str]) -> float:
    survivors = dict.fromkeys(v for key in keys for v in factors[key].scope if isinstance(v, str))
    heads = query or {key.name for key in keys if key.survives}
    scope = (
        *[name for name in survivors if name not in heads],
        *[name for name in survivors if name in heads],
    )
    axes = tuple(axis for axis, name in enumerate(scope) if name in heads)
    before = sides.product([factors[key] for key in keys if not key.is_new], scope)
    after = sides.product([factors[key] for key in keys if key.is_new], scope)
    before, after = np.broadcast_arrays(before, after)
    if not query:
        # Rows that were cut down to the kept states can sum to less than 1, and what they lack counts too.
        lost = np.abs(before.sum(axes) - after.sum(axes))
        return float(0.5 * (np.abs(before - after).sum(axes) + lost).max(initial=0))
    old_total, new_total = before.sum(axes, keepdims=True), after.sum(axes, keepdims=True)
    gaps = before / np.where(old_total > 0, old_total, 1) - after / np.where(new_total > 0, new_total, 1)
    return float(0.5 * (np.abs(gaps) * (old_total > 0)).sum(axes).max(initial=0))


def approximation(change: Change) -> Approximation:
    """The worst row of any changed family, with helper nodes summed out."""
    if change.breaks_graph():
        raise change.unproven("it leaves an invalid graph")
    sides = Sides(change)
    worst: tuple[float, str, dict[str, str]] = (0.0, next(iter(change.touched), ""), {})
    for name in change.touched:
        if not is_unchanged(change, name):
            worst = max(worst, _worst_row(sides, name), key=lambda found: found[0])
    return Approximation(*worst)


def _worst_row(sides: Sides, name: str) -> tuple[float, str, dict[str, str]]:
    nodes, change = sides.change.network.nodes, sides.change
    if stays_normal(change, name):
        from bnpatterns.infer.normal_families import worst_row

        worst, given = worst_row(change.network, change.edited, name)
        return worst, name, given
    factors = {family: sides.by_old_states(family, own=name) for family in sides.families([name])}
    others = [v for scope, _ in factors.values() for v in scope if isinstance(v, str) and v != name]
    scope = (*dict.fromkeys(others), name)
    before = sides.product([factor for key, factor in factors.items() if not key.is_new], scope)
    after = sides.product([factor for key, factor in factors.items() if key.is_new], scope)
    distances = distance(change, name, before, after)
    where = zip(scope, np.unravel_index(distances.argmax(), distances.shape), strict=False)
    row = {parent: nodes[parent].states[change.kept(parent)[0][position]] for parent, position in where}
    return float(distances.max()), name, row


def stays_normal(change: Change, name: str) -> bool:
    """The node is continuous on both sides, on the same scale and over the same variables."""
    old, new = change.network.nodes[name], change.successor(name)
    same_scale = all(old.attributes.get(key) == new.attributes.get(key) for key in ("marginal", "transform"))
    is_plain = not (change.renamed or change.restated or change.added)
    return old.is_continuous and new.is_continuous and same_scale and is_plain


def distance(change: Change, name: str, before: Array, after: Array) -> Array:
    """Total variation along the last axis, which has the node's old states before and its new ones after."""
    moves = np.arange(after.shape[-1]) == np.array(change.positions(name))[:, None]
    return 0.5 * (np.abs(before @ moves - after).sum(axis=-1) + before @ ~moves.any(axis=1))

"""Inference for many cases at once. A case is a state's position for each node, negative if not observed.

Observed nodes cut the network into groups of unobserved ones. Each group is worked out by itself, for all the
cases that need it, so a complete data set costs only table look-ups however dense the graph is.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from bnpatterns import limits
from bnpatterns.infer.contraction import beliefs, sum_out
from bnpatterns.infer.factors import CASE, Factor, Scope, Variable, linked
from bnpatterns.infer.families import Families, Findings
from bnpatterns.infer.ordering import best_order
from bnpatterns.model import Array, Network

_CHUNK_CELLS = 2**20
_CELLS_PER_GAP = 4_000
"""About as many cells can be multiplied in the time that it takes to treat one gap by itself."""
_FEW_GAPS = 2
_CASES_PER_COLUMN = 100


def case_posteriors(network: Network, target: str, cases: Mapping[str, Array]) -> Array:
    """The target's distribution given the rest of each case, shaped (cases, states).

    The target's own column is ignored. A row is NaN where what bears on the target is impossible.
    """
    job = _Job(network, cases, [target], ignored=target)
    result = np.ones((job.count, job.families.table(target).shape[-1]))
    for piece in job.pieces([target], around=target):
        if target in piece.hidden:
            order = [variable for variable in piece.order if variable != target]
            result[piece.rows] = sum_out(job.factors(piece), order, (target, CASE)).values.T
    result[~result.any(axis=1)] = np.nan
    return result


def case_log_likelihoods(network: Network, cases: Mapping[str, Array]) -> Array:
    """The natural logarithm of the probability of what each case observes: minus infinity if impossible."""
    job = _Job(network, cases, [])
    result = np.zeros(job.count)
    for piece in job.pieces(job.members):
        factors = job.factors(piece)
        if piece.hidden:
            result[piece.rows] += sum_out(factors, piece.order, (CASE,)).log_total
        else:
            with np.errstate(divide="ignore"):
                result[piece.rows] += np.log(factors[0].values)
    return result


def expected_counts(
    network: Network, cases: Mapping[str, Array], weights: Array | None, nodes: Iterable[str]
) -> dict[str, Array]:
    """How often each cell of these nodes' tables occurs, with gaps shared out by their posterior.

    A gap in a case that is impossible has no posterior, so the families around it count nothing.
    """
    names = list(nodes)
    job = _Job(network, cases, names)
    weights = np.ones(job.count) if weights is None else np.asarray(weights, dtype=float)
    counts = {name: np.zeros(job.families.table(name).shape) for name in names}
    for piece in job.pieces(names):
        wanted: dict[int, Scope] = {
            position: (*[member for member in job.members[name] if member in piece.hidden], CASE)
            for position, name in enumerate(piece.families)
            if name in counts
        }
        shares = beliefs(job.factors(piece), piece.order, wanted) if piece.hidden else {0: np.ones(1)}
        for position, share in shares.items():
            name = piece.families[position]
            view, rows = job.arranged(counts[name], name, piece)
            weighted = share * weights[piece.rows]
            if rows is None:
                view += weighted.sum(axis=-1)
                continue
            free = math.prod(weighted.shape[:-1])
            cells = (np.arange(free)[:, None] * (view.size // free) + rows).ravel()
            view += np.bincount(cells, weighted.ravel(), view.size).reshape(view.shape)
    return counts


class _Piece(NamedTuple):
    """Families that are worked out together, for some of the cases."""

    families: list[str]
    rows: Any
    hidden: Collection[str] = ()
    order: list[Variable] = []  # noqa: RUF012


class _Job:
    def __init__(
        self, network: Network, cases: Mapping[str, Array], names: list[str], ignored: str | None = None
    ) -> None:
        self.families = families = Families.of(network)
        self.count = max(map(len, cases.values()), default=0)
        columns = {name: np.asarray(column) for name, column in cases.items() if name != ignored}
        self.columns = {
            name: column
            for name, column in columns.items()
            if name in network.nodes and self.count and column.max() >= 0
        }
        self.complete = {name for name, column in self.columns.items() if column.min() >= 0}
        starts = [*(network.node(name).name for name in names), *self.columns]
        self.members = families.scopes(starts, Findings())

    def pieces(self, wanted: Iterable[str], around: str | None = None) -> Iterator[_Piece]:
        """Every pair of a wanted family and a case is in one piece. `around` stays to be summed out last."""
        names = set(wanted)
        unknown = {name: [m for m in scope if m not in self.complete] for name, scope in self.members.items()}
        for group in linked(unknown) if self.count else ():
            if names.isdisjoint(group):
                continue
            for name in group:
                self.families.table(name)
            hidden = [name for name in group if name in unknown[name]]
            if not hidden:
                yield _Piece(group, slice(None))
                continue
            gaps = {name: self.columns[name] < 0 for name in hidden if name in self.columns}
            gap_count = sum(int(gap.sum()) for gap in gaps.values()) / self.count + len(hidden) - len(gaps)
            limit = min(_CELLS_PER_GAP * gap_count, limits.INFERENCE_CELLS) if gaps else 0
            scopes = [tuple(unknown[name]) for name in group]
            order = best_order(scopes, self.families.sizes, [around] if around else [], limit, self.count)
            apart = self._nearly_whole(hidden, gaps) if order.complete else np.ones(self.count, dtype=bool)
            whole = _Piece(group, np.flatnonzero(~apart), set(hidden), order.variables)
            yield from self._chunks(whole, order.cells)
            if len(rows := np.flatnonzero(apart)):
                own = {name: gap[rows] for name, gap in gaps.items()}
                for piece in self._by_gaps(group, hidden, own, len(rows), names, around):
                    yield piece._replace(rows=rows[piece.rows])

    def _nearly_whole(self, hidden: list[str], gaps: Mapping[str, Array]) -> Array:
        """The cases with so few gaps that they share a few small pieces, if they are enough to repay that."""
        if len(gaps) == len(hidden) > _FEW_GAPS:
            has_few = np.sum(list(gaps.values()), axis=0) <= _FEW_GAPS
            if has_few.sum() > _CASES_PER_COLUMN * len(gaps):
                return has_few
        return np.zeros(self.count, dtype=bool)

    def _by_gaps(
        self,
        group: list[str],
        hidden: list[str],
        gaps: Mapping[str, Array],
        count: int,
        wanted: set[str],
        around: str | None,
    ) -> Iterator[_Piece]:
        """Find the groups case by case, which pays where gaps are few and the graph is dense."""
        holders: dict[str, list[str]] = {name: [] for name in hidden}
        for name in group:
            members = [member for member in self.members[name] if member in holders]
            for member in members:
                holders[member].append(name)
            if name in wanted and all(member in gaps for member in members):
                yield _Piece([name], np.flatnonzero(~np.any([gaps[member] for member in members], axis=0)))
        never_seen, sometimes = [name for name in hidden if name not in gaps], list(gaps)
        needed_by: dict[tuple[str, ...], list[Array]] = {}
        for missing, rows in gap_patterns(list(gaps.values()), count):
            for part in linked(
                {name: holders[name] for name in (*never_seen, *[sometimes[m] for m in missing])}
            ):
                needed_by.setdefault(tuple(sorted(part)), []).append(rows)
        for unseen, row_sets in needed_by.items():
            names = list(dict.fromkeys(name for member in unseen for name in holders[member]))
            if not wanted.isdisjoint(names):
                inside = set(unseen)
                scopes = [tuple([m for m in self.members[name] if m in inside]) for name in names]
                order = self.families.order(scopes, [around] if around else [])
                yield from self._chunks(
                    _Piece(names, np.concatenate(row_sets), inside, order.variables), order.cells
                )

    def _chunks(self, piece: _Piece, cells: float) -> Iterator[_Piece]:
        # Never so few cases that Python's time for each family outweighs numpy's.
        room = min(max(_CHUNK_CELLS, 2_000 * len(piece.families)), 16 * _CHUNK_CELLS)
        step = max(1, int(room // (cells + 2 * len(piece.families))))
        for start in range(0, len(piece.rows), step):
            yield piece._replace(rows=piece.rows[start : start + step])

    def arranged(self, table: Array, name: str, piece: _Piece) -> tuple[Array, Array | None]:
        """A view of the table with hidden members first, and each case's place among the other axes."""
        members = self.members[name]
        view = table.reshape([size for size in table.shape if size > 1])
        seen = [axis for axis, member in enumerate(members) if member not in piece.hidden]
        rows: Any = None if piece.hidden else np.zeros(1, np.intp)
        for axis in seen:
            column = self.columns[members[axis]][piece.rows]
            rows = column.astype(np.intp) if rows is None else rows * view.shape[axis] + column
        if not members:
            rows = np.zeros(self.count, np.intp)
        return view.transpose([axis for axis in range(view.ndim) if axis not in seen] + seen), rows

    def factors(self, piece: _Piece) -> list[Factor]:
        factors = []
        for name in piece.families:
            view, rows = self.arranged(self.families.table(name), name, piece)
            scope: Scope = tuple([member for member in self.members[name] if member in piece.hidden])
            if rows is not None:
                view = view.reshape(*view.shape[: len(scope)], -1).take(rows, axis=-1)
                scope = (*scope, CASE)
            factors.append(Factor(scope, view))
        for name in piece.families:
            if name in piece.hidden and name in self.columns:
                column = self.columns[name][piece.rows]
                if column.max() >= 0:
                    allowed = (np.arange(self.families.sizes[name])[:, None] == column) | (column < 0)
                    factors.append(Factor((name, CASE), allowed.astype(float)))
        return factors


def gap_patterns(gaps: list[Array], count: int) -> Iterator[tuple[list[int], Array]]:
    """Each set of columns that some cases lack, with those cases."""
    if not gaps:
        yield [], np.arange(count)
        return
    matrix = np.stack(gaps, axis=1)
    packed = np.packbits(matrix, axis=1)
    _, labels, counts = np.unique(
        packed.view(f"V{packed.shape[1]}").ravel(), return_inverse=True, return_counts=True
    )
    for rows in np.split(np.argsort(labels, kind="stable"), np.cumsum(counts)[:-1]):
        yield np.flatnonzero(matrix[rows[0]]).tolist(), rows

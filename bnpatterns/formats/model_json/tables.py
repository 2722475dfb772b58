"""Tables and Gaussian parameters in model.json."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from bnpatterns.formats.builder import Builder, Draft
from bnpatterns.formats.model_json.layout import JsonLayout
from bnpatterns.formats.rows import Row
from bnpatterns.model import Array, Regression
from bnpatterns.model.validity import SUM_TOLERANCE
from bnpatterns.text import counted


def read_table(
    builder: Builder,
    layout: JsonLayout,
    draft: Draft,
    written: Any,
    path: tuple[str, ...],
    parents: Sequence[str],
) -> Array | None:
    """Rows, one flat list, or lists nested by parent. `path` leads from the node to the table."""
    if written is None:
        return None
    sizes = [len(builder.drafts[name].states) if name in builder.drafts else 0 for name in parents]
    count, width = math.prod(sizes), 1 if draft.type == "utility" else len(draft.states)
    values = _array(written)
    in_order = values is not None and values.shape in ((count, width), (count * width,), (*sizes, width))
    if in_order and path == ("table",):
        layout.cell_widths[draft.name] = width
    if values is not None and (in_order or _is_by_columns(values, count, width)):
        return builder.flat_table(draft, values, parents=parents)

    if span := layout.at(draft.name, *path):
        draft.spans["table"] = span
    is_list = isinstance(written, (list, tuple, np.ndarray))
    if values is not None and values.ndim == 1:
        return builder.flat_table(draft, values, parents=parents)
    if is_list and not any(isinstance(row, (list, tuple, np.ndarray)) for row in written):
        return builder.flat_table(draft, *_row(written), parents=parents)
    if is_list and len(written) == count:
        if path == ("table",) and (values is None or values.ndim == 2):
            layout.cell_widths[draft.name] = width
        rows = (
            Row(number, cells, layout.at(draft.name, *path, number), stray)
            for number, row in enumerate(written)
            for cells, stray in [_row([None] * width if row is None else row)]
        )
        return builder.row_table(draft, rows, parents)
    if not is_list:
        builder.misshapen(draft, "the table must be a list of rows")
    elif builder.claim_shape(draft, parents):
        advice = "Give one row for each configuration of the parents, the last parent varying fastest."
        if values is not None and values.shape == (width, count):
            advice = f"It seems to have a list for each state, as pgmpy does. {advice}"
        needs = (
            f"its parents have {counted(count, 'configuration')}"
            if parents
            else "a node without parents has 1"
        )
        builder.misshapen(draft, f"the table has {counted(len(written), 'row')}, but {needs}", help=advice)
    draft.table_unread = True
    return None


def _array(written: Any) -> Array | None:
    try:
        values = np.array(written, dtype=float)
    except (ValueError, TypeError, OverflowError):
        return None
    return values


def _is_by_columns(values: Array, count: int, width: int) -> bool:
    """One list for each state, as pgmpy has it. Taken as it stands, `transposed-table` can repair it."""
    if values.shape != (width, count) or not values.size:
        return False
    sums = (values.sum(axis=0), values.reshape(count, width).sum(axis=1))
    by_columns, by_rows = (bool(np.abs(total - 1).max() <= SUM_TOLERANCE) for total in sums)
    return by_columns and (count == 1 or not by_rows)


def _row(written: Any) -> tuple[Array, str | None]:
    cells = written if isinstance(written, (list, tuple, np.ndarray)) else [written]
    if (values := _array(cells)) is not None and values.ndim == 1:
        return values, None
    strays = (cell for cell in cells if (value := _array(cell)) is None or value.ndim)
    return np.full(len(cells), np.nan), str(next(strays, "")) or '""'


def read_regressions(
    rows: Sequence[Mapping[str, Any]], continuous_parents: Sequence[str]
) -> list[Regression]:
    """Raises TypeError, ValueError or OverflowError where a number is none.

    A node can have 100,000 rows, so each key is read for all of them at once.
    """

    def in_order(slopes: Any) -> Any:
        if not isinstance(slopes, Mapping):
            return slopes
        return [slopes.get(name) for name in dict.fromkeys([*continuous_parents, *slopes])]

    givens = [row.get("given") or () for row in rows]
    slopes = [row.get("coefficients") or () for row in rows]
    if not set(map(type, slopes)) <= {list, tuple}:
        slopes = list(map(in_order, slopes))
    intercepts, sds = _tuples([[row.get(key) for row in rows] for key in ("intercept", "sd")], float, _number)
    fields = zip(_tuples(givens, str, as_name), intercepts, _tuples(slopes, float, _number), sds, strict=True)
    return list(map(Regression._make, fields))


def _tuples(lists: list[Any], kind: type, convert: Callable[[Any], Any]) -> Iterator[tuple[Any, ...]]:
    """With every item converted, unless all are of this kind already."""
    if set(map(type, chain.from_iterable(lists))) <= {kind}:
        return map(tuple, lists)
    return (tuple(map(convert, items)) for items in lists)


def _number(value: Any) -> float:
    return math.nan if value is None else float(value)


def as_name(value: Any) -> str:
    """People write states such as 0 or true without quotes."""
    if isinstance(value, (str, int, float, np.generic)):
        return str(value).lower() if isinstance(value, bool) else str(value)
    raise TypeError(value)

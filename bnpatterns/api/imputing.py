"""Filling the gaps in a table."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bnpatterns.api.arguments import require_whole
from bnpatterns.api.options import Names, names_of
from bnpatterns.data.dataset import Column
from bnpatterns.data.reading import read_data
from bnpatterns.data.writing import to_frame

if TYPE_CHECKING:
    import pandas as pd


def impute(
    data: Any, k: int = 10, *, columns: Names | None = None, weights: str | None = None
) -> pd.DataFrame:
    """A copy of the table with each gap filled from the `k` most similar cases that have the value.

    Numbers get the neighbours' median, and text or categories their commonest value. `columns` are those to
    compare and to fill: by default, all but those that give each case a name of its own.
    """
    import pandas as pd

    from bnpatterns.data.imputation import knn_impute

    require_whole("k", k, 1, 100)
    table = read_data(data)
    dataset = read_data(table, weights)
    chosen = [dataset.column(name).name for name in names_of(columns)] or None
    states = {name: column.categories for name, column in dataset.columns.items() if column.categories}
    filled = knn_impute(dataset, int(k), columns=chosen, states=states)
    if not isinstance(data, pd.DataFrame):
        return to_frame(
            filled.with_columns(*([Column.of_numbers(weights, dataset.weights)] if weights else []))
        )
    result = data.copy()
    for position, (name, old) in enumerate(table.columns.items()):
        if name in dataset.columns and filled.columns[name] is not dataset.columns[name]:
            result.isetitem(position, _in_own_terms(data.iloc[:, position], old, filled.columns[name]))
    return result


def _in_own_terms(series: pd.Series, old: Column, new: Column) -> Any:
    """The filled column of a DataFrame, with its values and type as the caller had them."""
    import numpy as np

    if old.is_numeric and not old.categories:
        filled = new.numbers()
        if series.dtype.kind in "iu" and not (filled % 1).any():  # Floats would round large whole numbers.
            return series.mask(series.isna().to_numpy(), np.where(series.isna(), filled, 0).astype(int)).array
        return filled
    states = old.levels()
    before, after = old.encode(states), new.encode(states)
    example = np.zeros(len(states), dtype=int)
    example[before[before >= 0]] = np.flatnonzero(before >= 0)
    return series.array.take(np.where(before >= 0, np.arange(len(series)), example[after]))

"""Scores new raw cases with a finished network."""

from __future__ import annotations

from typing import NamedTuple

from bnpatterns.data.dataset import Dataset
from bnpatterns.data.indices import index_scores
from bnpatterns.data.matching import require_matched
from bnpatterns.errors import DataError, UnsupportedError
from bnpatterns.estimate.cases import column_of, encode_cases
from bnpatterns.estimate.domains import require_numbers
from bnpatterns.estimate.each_case import FIGURES, mixed_predictions, state_probabilities
from bnpatterns.model import Array, Network
from bnpatterns.model.graph import ancestors, d_connected
from bnpatterns.model.validity import family_fault, require_graph


class Prediction(NamedTuple):
    target: str
    is_continuous: bool
    headings: tuple[str, ...]
    """A discrete target's states, or the `FIGURES` of a continuous one."""
    rows: Array
    """Shaped (cases, headings). NaN for a case that the model calls impossible."""
    evidence: tuple[str, ...]
    """The nodes whose columns were entered."""
    absent: tuple[str, ...]
    """Ancestors of the target that could have had a column, but have none."""


def predict_cases(
    network: Network, dataset: Dataset, target: str, *, use_indices: bool = False
) -> Prediction:
    """Every column but the target's is evidence. Indices are summed out, or with `use_indices` scored."""
    require_graph(network)
    node = network.nodes[target]
    if not node.is_continuous and (fault := family_fault(network, node)):
        raise UnsupportedError(
            f"only a node with a valid table can be predicted, but {fault}", path=network.path
        )
    measured = [n.name for n in network if n.name != target and "index" not in n.attributes]
    measured = [name for name in measured if column_of(network, dataset, name)]
    connected = d_connected(network, [target], measured)
    evidence = [name for name in measured if name in connected]
    if not evidence:
        raise DataError(f"no column is named after a node that bears on {target}", path=dataset.path)
    cases = encode_cases(network, dataset, measured)
    for name in evidence:
        if network.nodes[name].is_continuous:
            require_numbers(dataset, dataset.column(name))
            continue
        if name not in cases:
            message = f"{name} has a column but no states, so it cannot be entered as evidence"
            raise UnsupportedError(message, path=network.path)
        require_matched(dataset, network.nodes[name], dataset.column(name), cases[name])
    above = ancestors(network, [target]) & connected - {target, *measured}
    absent = tuple(other.name for other in network if other.name in above and not other.latent)
    entered = [*measured, *(index_names(network, besides=target) if use_indices else ())]
    predicted, headings = (
        (mixed_predictions, FIGURES) if node.is_continuous else (state_probabilities, node.states)
    )
    rows = predicted(network, dataset, target, entered)
    return Prediction(target, node.is_continuous, headings, rows, tuple(evidence), absent)


def index_names(network: Network, besides: str | None = None) -> list[str]:
    return [node.name for node in network if "index" in node.attributes and node.name != besides]


def all_index_scores(network: Network, dataset: Dataset) -> dict[str, Array]:
    return {name: index_scores(network, dataset, name) for name in index_names(network)}

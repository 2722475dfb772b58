"""What a network of any kind says of one target, in each case of a table."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import lru_cache, partial, reduce
from typing import Any

import numpy as np

from bnpatterns.data.dataset import Column, Dataset
from bnpatterns.errors import BNPatternsError, LimitError, UnsupportedError
from bnpatterns.estimate.answering import QUANTILES, answer_to
from bnpatterns.estimate.cases import encode_cases
from bnpatterns.estimate.gaussian import normal_log_densities, observed_family
from bnpatterns.infer.cases import case_posteriors
from bnpatterns.infer.questions import Question
from bnpatterns.model import Array, Network, Node
from bnpatterns.model.graph import descendants
from bnpatterns.model.regressions import given_fits
from bnpatterns.model.validity import normalised
from bnpatterns.progress import tracked

FIGURES = ("mean", "sd", *(f"{level:.0%}" for level in QUANTILES))
_REMEMBERED_CASES = 2**14


def state_probabilities(
    network: Network, dataset: Dataset, target: str, evidence: Collection[str], *, exact: bool = True
) -> Array:
    """Shaped (cases, states), with NaN for an impossible case.

    A measurement whose parents are not all known needs inference of its own. Unless `exact`, it is left out.
    """
    evidence = dict.fromkeys(sorted(evidence))  # The order of a set would show in the last digit.
    cases = encode_cases(network, dataset, evidence) | {target: np.full(len(dataset), -1)}
    predicted = case_posteriors(network, target, cases)
    switched = descendants(network, (node.name for node in network if not node.is_continuous))
    measured = [n for n in network if n.is_continuous and n.name in evidence and n.name in switched]
    if not measured:
        return predicted
    is_open = np.zeros(len(dataset), dtype=bool)
    with np.errstate(divide="ignore", invalid="ignore"):
        logs = np.log(predicted)
        for node in measured:
            densities = _log_densities(network, dataset, node, target, evidence)
            is_open |= np.isnan(densities[:, 0]) & ~np.isnan(dataset.column(node.name).numbers())
            logs = logs + np.nan_to_num(densities)
        predicted = normalised(np.exp(logs - logs.max(axis=1, keepdims=True)))
    if exact and is_open.any():
        predicted[is_open] = mixed_predictions(network, dataset.take(is_open), target, evidence)
    return predicted


def _log_densities(
    network: Network, dataset: Dataset, node: Node, target: str, evidence: Collection[str]
) -> Array:
    """A Gaussian node's log density under each state of the target, or NaN where its family has a gap."""
    if not all(parent == target or parent in evidence for parent in node.parents):
        return np.full((len(dataset), 1), np.nan)
    if target not in node.parents:
        return np.where(observed_family(network, dataset, node).complete, 0, np.nan)[:, None]
    fits, states, densities = given_fits(network, node), network.nodes[target].states, []
    for position in range(len(states)):
        supposed = dataset.with_columns(Column.of_states(target, np.full(len(dataset), position), states))
        densities.append(normal_log_densities(fits, observed_family(network, supposed, node)))
    return np.column_stack(densities)


def mixed_predictions(network: Network, dataset: Dataset, target: str, evidence: Collection[str]) -> Array:
    """For each case, a continuous target's `FIGURES` or a discrete one's probabilities. NaN if impossible."""
    node = network.nodes[target]
    found = np.full((len(dataset), len(FIGURES if node.is_continuous else node.states)), np.nan)
    for row, own in tracked(_answers(network, dataset, target, evidence), f"Predicting {target}", len(found)):
        found[row] = own
    return found


def _answers(
    network: Network, dataset: Dataset, target: str, evidence: Collection[str]
) -> Iterator[tuple[int, Array]]:
    """In bulk where that can be done, and then by a query for each case that is left."""
    from bnpatterns.estimate.scales import Scale
    from bnpatterns.infer.mixed_cases import batched_posteriors
    from bnpatterns.infer.mixture import Mixture

    codes = encode_cases(network, dataset, evidence)
    numbers = {n: dataset.column(n).numbers() for n in evidence if network.nodes[n].is_continuous}
    is_left = np.ones(len(dataset), dtype=bool)
    # Only a query can tell whether a defect bears on its answer.
    if all(defect.harmless for defect in network.defects):
        scale = Scale(network, target)
        scores = {n: Scale(network, n).scores(own) for n, own in numbers.items() if not np.isnan(own).all()}
        is_sound = reduce(np.logical_and, (~np.isinf(own) for own in scores.values()), is_left)
        for rows, own in batched_posteriors(network, target, codes, scores, np.flatnonzero(is_sound)):
            found = scale.figures(own, QUANTILES) if isinstance(own, Mixture) else own
            yield from zip(rows.tolist(), found, strict=True)
            is_left[rows] = False

    answer = lru_cache(_REMEMBERED_CASES)(partial(_answer, network, target))
    for row in np.flatnonzero(is_left).tolist():
        seen: dict[str, Any] = {n: network.nodes[n].states[c[row]] for n, c in codes.items() if c[row] >= 0}
        seen |= {name: own.item(row) for name, own in numbers.items() if not np.isnan(own[row])}
        yield row, answer(*seen.items())


def _answer(network: Network, target: str, *seen: tuple[str, Any]) -> Array:
    try:
        own = answer_to(network, Question((target,), dict(seen)))[target]
    except (UnsupportedError, LimitError):
        raise
    except BNPatternsError:
        return np.array(np.nan)
    if network.nodes[target].is_continuous:
        return np.array([own["mean"], own["sd"], *own["quantiles"].values()], dtype=float)
    return np.array([own[state] for state in network.nodes[target].states])

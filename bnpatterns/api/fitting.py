"""Fitting a network to a table of cases."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, Any

from bnpatterns.api.arguments import require_choice, require_whole
from bnpatterns.api.networks import load
from bnpatterns.api.notebook import add_views
from bnpatterns.api.options import ConfigChoice, Names, config_for, names_of, settings_for, with_declarations
from bnpatterns.data.alignment import align
from bnpatterns.data.dataset import Dataset
from bnpatterns.data.discretisers import DISCRETISERS
from bnpatterns.data.reading import read_data
from bnpatterns.engine.declaring import undeclared
from bnpatterns.errors import BNPatternsError, DataError, UnsupportedError
from bnpatterns.model import Edit, Finding, Network, Offer, apply_edits
from bnpatterns.model.copulas import is_undecided
from bnpatterns.text import did_you_mean, listed

if TYPE_CHECKING:
    from bnpatterns.engine.fixing import FixResult

# Least squares stands in for EM where only a leaf has gaps, since the two then agree.
_USE_EVERY_CASE = ("EM", "least squares")


def fit(
    network: Any,
    data: Any,
    *,
    nodes: Names | None = None,
    weights: str | None = None,
    prior_cases: float | None = None,
    expert_prior: bool = False,
    only_undefined: bool = False,
    bins: int = 3,
    discretiser: str = "quantile",
    gaussian: bool = False,
    copula: bool = False,
    seed: int | None = None,
    config: ConfigChoice = None,
) -> FixResult:
    """The network fitted to the data as `.network`, with its held-out log-loss and its check, as from `fix`.

    `nodes` defaults to all that the data can fit. Each row's prior is worth `prior_cases`: 1 spread evenly
    or, with `expert_prior`, 10 spread as the present table says. `only_undefined` keeps every given number.
    A node without states takes them from its column. Measurements are cut into `bins`, unless the node is
    continuous, or `gaussian` is set, and it has no discrete child. Gaps and latent nodes are handled by EM.
    Undirected edges are given a direction first.
    `copula` makes a copula node of each node that has no states and no distribution yet.
    """
    from bnpatterns.engine.checking import Run
    from bnpatterns.engine.fixing import FixResult
    from bnpatterns.engine.verifying import verified
    from bnpatterns.learn.directing import once_directed
    from bnpatterns.rules.context import Context

    if prior_cases is not None and not (isinstance(prior_cases, Real) and 0 <= prior_cases < math.inf):
        raise BNPatternsError(f"the prior must be worth 0 or more cases, not {prior_cases}")
    require_whole("bins", bins, 2, 100)
    require_choice("discretiser", discretiser, DISCRETISERS)
    own = load(network)
    config = config_for(own.path, config)
    settings, model = settings_for(config, seed=seed), with_declarations(own, config)
    if copula and gaussian:
        raise BNPatternsError("nodes can be made Gaussian or copula nodes, but not both")
    start = _with_copulas(model) if copula else model
    dataset = align(read_data(data, weights), model)
    fitting = partial(
        _edit,
        dataset=dataset,
        names=[model.node(name).name for name in names_of(nodes)],
        prior_cases=prior_cases,
        expert_prior=expert_prior,
        only_undefined=only_undefined,
        bins=bins,
        discretiser=discretiser,
        gaussian=gaussian,
        seed=settings.seed,
    )
    edit = once_directed(start, fitting)
    request = Finding("", fix=Offer("fitted", "fit"), pattern="fit")
    context = Context(model, dataset=dataset, seed=settings.seed)
    try:
        record = verified(context, request, edit)
    except DataError as error:  # A few cases can be enough to fit, but not to fit in every fold.
        notes = [*edit.details["notes"], f"There is no held-out figure: {error.message}."]
        record = verified(
            context, request, replace(edit, refit=None, details={**edit.details, "notes": notes})
        )
    fitted = apply_edits(model, [edit])
    add_views(FixResult)
    return FixResult(
        undeclared(fitted, model, own), (record,), (), Run(fitted, settings, dataset).report(), own
    )


def _with_copulas(network: Network) -> Network:
    made = network.with_nodes(node.replace(type="copula") for node in network if is_undecided(node))
    for arc in made.arcs:
        ends = [made.nodes[name] for name in arc]
        if len({end.type == "copula" for end in ends}) > 1:
            other = next(end for end in ends if end.type != "copula")
            message = (
                f"copula nodes join only each other, but the arc {' -> '.join(arc)} has the {other.type} "
                f"node {other.name}. Fit without --copula, or take away its states and parameters"
            )
            raise UnsupportedError(message, path=network.path)
    return made


def _edit(network: Network, dataset: Dataset, names: list[str], **options: Any) -> Edit:
    from bnpatterns.estimate.diagnostics.missingness import gap_masks
    from bnpatterns.estimate.fittable import fitting_fault
    from bnpatterns.estimate.fitting import fitted_edit
    from bnpatterns.model.validity import require_graph

    require_graph(network)
    faults = {} if names else {name: fitting_fault(network, dataset, name) for name in network.nodes}
    unfitted = [f"{name} {fault}" for name, fault in faults.items() if fault]
    if not names and len(unfitted) == len(faults):
        hint = did_you_mean(next(iter(faults), ""), dataset.columns)
        raise DataError(
            f"no node can be fitted: {listed(unfitted, 3) or 'there is none'}.{hint}", path=dataset.path
        )
    edit = fitted_edit(
        network, dataset, names or [name for name, fault in faults.items() if not fault], **options
    )
    notes = [*edit.details["notes"], *([f"Not fitted: {listed(unfitted)}."] if unfitted else [])]
    allowed_for = {
        name for name in gap_masks(network, dataset) if edit.details["methods"].get(name) in _USE_EVERY_CASE
    }
    put = tuple(node.declare(gaps="em") if node.name in allowed_for else node for node in edit.put)
    return replace(edit, put=put, details={**edit.details, "notes": notes})

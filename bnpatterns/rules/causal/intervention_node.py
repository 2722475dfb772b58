"""An action whose only way into the model is as evidence, where seeing and doing differ."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bnpatterns import limits
from bnpatterns.errors import LimitError, UnsupportedError
from bnpatterns.model import Edit, Finding, Network, Node, Offer
from bnpatterns.model.graph import ancestors, descendants, reachable
from bnpatterns.model.interventions import INTERVENTION_PREFIX, intervention_on
from bnpatterns.model.tables import EXACT, total_variation
from bnpatterns.model.validity import normalised, rows_are_weights
from bnpatterns.rules.causal.roles import DeclarationError, playing, require_causal_arcs
from bnpatterns.rules.context import Context, declared_observable
from bnpatterns.rules.structure.open_paths import drawn, shortest_path, with_common_causes
from bnpatterns.rules.structure.rewriting import is_rewritable, with_table
from bnpatterns.text import unused_name

_OFF = "off"
# Too small to move an answer, but not 0, which no tool would take as evidence.
_CHANCE_OF_ACTING = 1e-12


class _Gap(NamedTuple):
    distance: float
    action_state: str
    target: str
    target_state: str
    seeing: float
    doing: float


def check(context: Context) -> Iterator[Finding]:
    network = context.network
    try:
        if not (actions := playing(network, "actions")):
            raise UnsupportedError("needs declared actions")
        asked = (*playing(network, "outcome"), *context.targets)
    except DeclarationError as error:
        yield error.finding
        return
    require_causal_arcs(network)
    graph = with_common_causes(network)
    for action in map(network.nodes.__getitem__, actions):
        if action.type != "decision" and not intervention_on(network, action, by_effect=True):
            yield from _judge(context, graph, action, [name for name in asked if name != action.name])


def fix(context: Context, finding: Finding) -> Edit:
    network = context.network
    action = network.nodes[finding.nodes[0]]
    count, name = len(action.states), _handle_name(network, action)
    prior = table = None
    if action.table is not None:
        limits.require_within(action.table.size * (count + 1), limits.TABLE_CELLS, f"cells for {action.name}")
        old = normalised(action.table) if rows_are_weights(network) else action.table
        table = np.stack([old, *(np.broadcast_to(row, old.shape) for row in np.eye(count))])
        prior = np.array([1 - count * _CHANCE_OF_ACTING, *[_CHANCE_OF_ACTING] * count])
    handle = Node(name, (_OFF, *(f"set_{state}" for state in action.states)), (), prior).declare(
        intervenes=action.name,
        description=f"Forces {action.name} into a state, or leaves it to its causes when {_OFF}.",
        observable=True if declared_observable(network) else None,
        fragment=action.attributes.get("fragment"),
    )
    acted_on = with_table(action.replace(parents=(name, *action.parents)), table)
    return Edit(f"added {name}, which sets {action.name}", (handle, acted_on), given={name: _OFF})


def _judge(context: Context, graph: Network, action: Node, asked: Sequence[str]) -> Iterator[Finding]:
    # With nothing observed, an open back door climbs to a cause and then only descends.
    causes = ancestors(graph, [action.name])
    reached = reachable(causes, lambda name: () if name == action.name else graph.children[name])
    wanted = set(asked) or descendants(graph, graph.children[action.name])
    if not (confounded := sorted(wanted & reached, key=context.shared(_positions).__getitem__)):
        return
    gap = _largest_gap(context.network, action, confounded)
    if gap and gap.distance <= max(context.parameters["min_difference"], EXACT):
        return
    target = gap.target if gap else confounded[0]
    path = shortest_path(graph, action.name, target, lambda _, converges: not converges, back_door=True)
    if gap:
        harm = (
            f"seeing {gap.action_state} gives {target}={gap.target_state} probability {gap.seeing:.3g}, "
            f"where doing it gives {gap.doing:.3g}"
        )
    else:
        harm = f"evidence entered here also reaches {target} by a back door"
    # The arcs must point the right way first, since an intervention cuts those that lead in.
    misdirected = context.shared(_misdirected)
    can_fix = action.states and is_rewritable(context, action.name) and action.name not in misdirected
    yield Finding(
        f"is an action, but {harm}",
        (action.name, target),
        f"Evidence travels along {drawn(graph, path)}, and acting does not. Enter the action on an "
        "intervention node, or use `bnpatterns query --do`.",
        fix=Offer("exact", f"add the intervention node {_handle_name(graph, action)}") if can_fix else None,
        details={"path": path, **(gap._asdict() if gap else {})},
    )


def _positions(context: Context) -> dict[str, int]:
    return {name: position for position, name in enumerate(context.network.nodes)}


def _misdirected(context: Context) -> set[str]:
    return {name for found in context.findings_of("arc-against-idiom") for name in found.nodes}


def _largest_gap(network: Network, action: Node, targets: Sequence[str]) -> _Gap | None:
    """None where the tables cannot say, so that the graph alone decides."""
    from bnpatterns.infer.junction import posteriors

    if network.attributes.get("bidirected"):
        return None
    gaps = []
    try:
        chances = posteriors(network, [action.name])[action.name]
        for state in (state for state, chance in zip(action.states, chances, strict=True) if chance > 0):
            seeing = posteriors(network, targets, {action.name: state})
            doing = posteriors(network, targets, interventions={action.name: state})
            for name in targets:
                seen, done = seeing[name], doing[name]
                at, distance = int((seen - done).argmax()), float(total_variation(seen, done))
                states = network.nodes[name].states
                gaps.append(_Gap(distance, state, name, states[at], float(seen[at]), float(done[at])))
    except (LimitError, UnsupportedError):
        return None
    return max(gaps)


def _handle_name(network: Network, action: Node) -> str:
    return unused_name(INTERVENTION_PREFIX + action.name, network.nodes)

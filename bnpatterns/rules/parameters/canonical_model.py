"""Tables that a leaky noisy-OR or noisy-MAX gives with far fewer numbers."""

from __future__ import annotations

from collections.abc import Iterator

from bnpatterns.model import Array, Edit, Exhibit, Finding, Network, Node, Offer
from bnpatterns.model.tables import EXACT, ignores_axis
from bnpatterns.model.validity import normalised
from bnpatterns.rules.context import Context
from bnpatterns.rules.parameters.monotonicity import keeps_signs
from bnpatterns.rules.parameters.noisy_max import NoisyMax, fit_noisy_max, is_beyond_reach
from bnpatterns.rules.structure.rewriting import is_deterministic, is_rewritable, tidied, with_table


def check(context: Context) -> Iterator[Finding]:
    network, limit = context.network, context.parameters["worst_row"]
    for node, table in context.sound_tables():
        is_defined = not node.attributes.keys().isdisjoint(("definition", "formula", "ranked_parameters"))
        if is_defined or len(node.parents) < context.parameters["min_parents"] or is_deterministic(table):
            continue
        # Any table is a noisy-MAX of parents that it ignores.
        if sum(not ignores_axis(table, axis) for axis in range(len(node.parents))) < 2:
            continue
        if is_beyond_reach(normalised(table), limit) or (fit := _fit(context, table)).worst_row > limit:
            continue
        name, is_exact = _name(node), fit.worst_row <= EXACT
        count = (1 + sum(size - 1 for size in table.shape[:-1])) * (len(node.states) - 1)
        closeness = "exactly" if is_exact else f"to within {fit.worst_row:.2g} in every row"
        can_fix = is_rewritable(context, node.name) and keeps_signs(network, node, fit.table)
        away = f"cause `{node.states[1 - fit.absent]}`" if len(node.states) == 2 else None
        effect = away or f"move the node away from `{node.states[fit.absent]}`"
        yield Finding(
            f"a leaky {name} gives the table {closeness}, "
            f"with {count:,} parameters in place of {network.parameter_count(node):,}",
            nodes=(node.name,),
            part="table",
            help=f"If each parent can {effect} by itself, "
            f"define it as a {name} and review only those numbers.",
            fix=Offer("exact" if is_exact else "approximate", f"define the node as a {name}")
            if can_fix
            else None,
            details={
                "model": name,
                "worst_row": fit.worst_row,
                "parameters": count,
                "absent": node.states[fit.absent],
            },
            exhibits=(_parameters(network, node, fit),),
        )


def fix(context: Context, finding: Finding) -> Edit:
    node = context.network.nodes[finding.nodes[0]]
    assert node.table is not None
    fit = _fit(context, node.table)
    defined = with_table(node, node.table if fit.worst_row <= EXACT else tidied(fit.table)).declare(
        definition="noisy-max"
    )
    return Edit(f"defined {node.name} as a {_name(node)}", put=(defined,), exhibits=finding.exhibits)


def _fit(context: Context, table: Array) -> NoisyMax:
    return fit_noisy_max(normalised(table), hopeless=2 * context.parameters["worst_row"])


def _name(node: Node) -> str:
    return "noisy-OR" if len(node.states) == 2 else "noisy-MAX"


def _parameters(network: Network, node: Node, fit: NoisyMax) -> Exhibit:
    rows = [
        (f"{parent}={state}", *effect[position].tolist())
        for parent, effect, neutral in zip(node.parents, fit.effects, fit.neutral, strict=True)
        for position, state in enumerate(network.nodes[parent].states)
        if position != neutral
    ]
    title = f"What each cause produces alone (with none, the node is {node.states[fit.absent]})"
    return Exhibit(title, ("Cause", *node.states), [*rows, ("leak", *fit.leak.tolist())])

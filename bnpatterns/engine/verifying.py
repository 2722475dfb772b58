"""Holds each edit to the promise of its kind, for all rules at once."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from bnpatterns.errors import BNPatternsError, UnsupportedError
from bnpatterns.model import Edit, Exhibit, Finding, FixKind, HeldOut
from bnpatterns.model.tables import EXACT
from bnpatterns.rules.context import Context
from bnpatterns.text import assignments

if TYPE_CHECKING:
    from bnpatterns.infer.shifts import Shifts


class VerificationError(BNPatternsError):
    """A fix that promised to be exact was not. That is a fault in its rule, and the model stays as it was."""


@dataclass(frozen=True)
class Applied:
    """What one fix did and what it cost. Which figures are set depends on its kind."""

    pattern: str
    """The card's id."""
    version: str
    kind: FixKind
    """`repair`, `exact`, `approximate` or `fitted`."""
    nodes: tuple[str, ...]
    """Those of the finding that was fixed."""
    summary: str
    """What was done."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """The card's own figures, such as an index's weights."""
    exhibits: tuple[Exhibit, ...] = ()
    parameters_before: int = 0
    """Free parameters of the discrete tables that the fix touched."""
    parameters_after: int = 0
    """The same after the fix."""
    deviation: float | None = None
    """Exact: the largest difference that the verification found."""
    worst_row: float | None = None
    """Approximate: the largest total variation in a row."""
    target_shifts: Mapping[str, float | None] = field(default_factory=dict)
    """Approximate: the total variation in each target's distribution. None where it cannot be computed."""
    held_out: HeldOut | None = None
    """Fitted: the log-loss before and after."""


def verified(context: Context, finding: Finding, edit: Edit) -> Applied:
    """The edit's record, or a `BNPatternsError` that says why it must not be applied."""
    kind = finding.fix.kind if finding.fix else "repair"
    figures: dict[str, Any] = {}
    if kind != "repair":
        _require_nothing_hidden(context, edit)
    if kind == "exact":
        figures = _exact(context, edit)
    elif kind == "approximate":
        figures = _approximate(context, edit)
    elif kind == "fitted":
        figures = _fitted(context, finding, edit)
    nodes, summary = finding.nodes, edit.summary
    return Applied(
        finding.pattern, finding.version, kind, nodes, summary, edit.details, edit.exhibits, **figures
    )


def _faulty_nodes(context: Context) -> set[str | None]:
    network = context.network
    unread = (node.name for node in network if node.table_unread)
    return {defect.node for defect in network.defects if not defect.harmless}.union(unread)


def _require_nothing_hidden(context: Context, edit: Edit) -> None:
    """Rewriting a node would discard whatever its faulty text holds that the network does not."""
    touched = {*(node.name for node in edit.put), *edit.remove, *edit.renamed}
    if faulty := sorted(name for name in touched if name in context.shared(_faulty_nodes)):
        raise UnsupportedError(f"mend the errors in {faulty[0]} first, since this fix would rewrite it")


def _exact(context: Context, edit: Edit) -> dict[str, Any]:
    from bnpatterns.infer.equivalence import deviation

    try:
        found = deviation(context.network, edit)
    except UnsupportedError as error:
        raise UnsupportedError(f"it cannot be verified: {error.message}") from error
    if not found <= EXACT:
        raise VerificationError(f"it failed verification: it would change a probability by {found:.3g}")
    return {"deviation": found}


def _approximate(context: Context, edit: Edit) -> dict[str, Any]:
    from bnpatterns.infer.change import Change
    from bnpatterns.infer.equivalence import approximation

    change = Change(context.network, edit)
    cost = approximation(change)
    if not cost.worst_row <= context.tolerance + EXACT:
        place = f"the row {assignments(cost.row)} of {cost.node}" if cost.row else cost.node
        raise UnsupportedError(
            f"it would move {place} by {cost.worst_row:.3g}, which is above the tolerance of "
            f"{context.tolerance:g}. Raise --tolerance to accept that"
        )
    return {"worst_row": cost.worst_row, "target_shifts": context.shared(_shifts).of(change)}


def _shifts(context: Context) -> Shifts:
    from bnpatterns.infer.shifts import Shifts

    return Shifts(context.network, context.targets)


def _fitted(context: Context, finding: Finding, edit: Edit) -> dict[str, Any]:
    if edit.held_out or edit.refit is None:
        return {"held_out": edit.held_out}
    from bnpatterns.estimate.heldout import held_out

    return {"held_out": held_out(context.network, edit, context.data, finding.nodes, context.seed)}

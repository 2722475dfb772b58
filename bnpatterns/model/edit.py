"""A change that a fix proposes, with what it promises."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bnpatterns.model.finding import Exhibit
from bnpatterns.model.frozen import freeze, merged
from bnpatterns.model.merging import joined
from bnpatterns.model.network import Network
from bnpatterns.model.node import Node
from bnpatterns.model.source import Defect


class HeldOut(NamedTuple):
    """Mean log-loss on cases that were left out of the fitting, in nats."""

    nodes: tuple[str, ...]
    before: float
    after: float
    folds: int
    baseline: str = "the model as given"
    """What `before` measures, since a model without tables cannot be scored as it stands."""


@dataclass(frozen=True)
class Edit:
    """Nodes to put in and take out. The engine verifies the promise of the finding's fix kind."""

    summary: str
    """What was done, in the past tense and without a full stop."""
    put: tuple[Node, ...] = ()
    """New nodes, and new versions of old ones. Children whose tables or parents change belong here too."""
    remove: tuple[str, ...] = ()
    """The names of nodes to take out."""
    attributes: Mapping[str, Any] = field(default_factory=dict)
    """Top-level declarations to set. None removes one."""
    resolves: tuple[Defect, ...] = ()

    renamed: Mapping[str, str] = field(default_factory=dict)
    """Old name to new name. `put` has the nodes under their new names."""
    state_maps: Mapping[str, Mapping[str, str | None]] = field(default_factory=dict)
    """For each node (by old name) whose states are merged, renamed or dropped: old state to new, or None."""
    given: Mapping[str, str] = field(default_factory=dict)
    """States of new nodes under which the promise holds, such as an intervention that is off."""
    query: tuple[str, ...] = ()
    """When set, the promise covers only these nodes given all other surviving ones."""

    refit: Callable[[Any], Edit] | None = None
    """For a fitted fix: the same edit learnt from another `Dataset`, which each fold calls."""
    held_out: HeldOut | None = None
    """For a fitted fix that ran its own folds."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """Figures for programs, as plain JSON values."""
    exhibits: tuple[Exhibit, ...] = ()
    """Tables of figures for the report."""

    def __post_init__(self) -> None:
        vars(self).update(attributes=freeze(self.attributes))


def apply_edits(network: Network, edits: Iterable[Edit]) -> Network:
    """The network after edits that do not overlap. Nodes keep their order, and new ones come last."""
    put: dict[str, Node] = {}
    removed: set[str] = set()
    renamed: dict[str, str] = {}
    resolved: set[Defect] = set()
    declared: dict[str, Any] = {}
    for edit in edits:
        put.update((node.name, node) for node in edit.put)
        removed.update(edit.remove)
        renamed.update(edit.renamed)
        resolved.update(edit.resolves)
        declared |= joined_declarations(network, declared, edit)
    kept = {renamed.get(name, name): node for name, node in network.nodes.items() if name not in removed}
    defects = tuple(defect for defect in network.defects if defect not in resolved)
    return network.replace(nodes=kept | put, attributes=merged(network.attributes, declared), defects=defects)


def joined_declarations(network: Network, earlier: Mapping[str, Any], edit: Edit) -> dict[str, Any]:
    """The declarations that the edit sets, with what earlier edits changed in them. Raises `OverlapError`."""
    return {
        key: joined(network.attributes.get(key), earlier[key], value) if key in earlier else value
        for key, value in edit.attributes.items()
    }

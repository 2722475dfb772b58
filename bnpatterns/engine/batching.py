"""Gathers edits that can be applied together, so that many fixes take few passes."""

from __future__ import annotations

from typing import Any

from bnpatterns.model import Edit, Finding, Network
from bnpatterns.model.edit import joined_declarations
from bnpatterns.model.merging import OverlapError


class Batch:
    """No two edits write one node, and none builds on a node that another removes or gives new states."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.edits: list[Edit] = []
        self.written: set[str] = set()
        self._declared: dict[str, Any] = {}
        self._read: set[str] = set()
        self._reshaped: set[str] = set()

    def fits(self, finding: Finding, edit: Edit) -> bool:
        written, read, reshaped = self._footprint(finding, edit)
        # A promise about one query holds for the network that it was checked on, and no other.
        needs_to_be_alone = edit.query or (self.edits and self.edits[0].query)
        clashes = written & self.written or read & self._reshaped or reshaped & self._read
        return not self.edits or not (needs_to_be_alone or clashes or self._overlaps(edit))

    def _overlaps(self, edit: Edit) -> bool:
        try:
            joined_declarations(self.network, self._declared, edit)
        except OverlapError:
            return True
        return False

    def add(self, finding: Finding, edit: Edit) -> None:
        written, read, reshaped = self._footprint(finding, edit)
        self.edits.append(edit)
        self.written |= written
        self._read |= read
        self._reshaped |= reshaped
        self._declared |= joined_declarations(self.network, self._declared, edit)

    def _footprint(self, finding: Finding, edit: Edit) -> tuple[set[str], set[str], set[str]]:
        nodes = self.network.nodes
        gone = {*edit.remove, *edit.renamed}
        written = gone.union(node.name for node in edit.put)
        family = (*edit.put, *(nodes[name] for name in written if name in nodes))
        restated = (
            new.name for new in edit.put if new.name in nodes and new.states != nodes[new.name].states
        )
        read = {parent for node in family for parent in node.all_parents}
        # A declaration may come to name the finding's nodes, so another edit must not take them away.
        return written, read.union(finding.nodes if edit.attributes else ()), gone.union(restated)


def changes_nothing(network: Network, edit: Edit) -> bool:
    return (
        not (edit.remove or edit.resolves)
        and all(network.nodes.get(node.name) == node for node in edit.put)
        and all(network.attributes.get(key) == value for key, value in edit.attributes.items())
    )

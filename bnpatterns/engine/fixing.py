"""Applies fixes until none is left to apply."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from bnpatterns.catalog.index import Pattern
from bnpatterns.engine.admitting import Candidate, admit
from bnpatterns.engine.batching import Batch, changes_nothing
from bnpatterns.engine.checking import Report, Run
from bnpatterns.engine.rules import rule_for
from bnpatterns.engine.settings import Settings, specificity
from bnpatterns.engine.verifying import Applied, verified
from bnpatterns.errors import BNPatternsError
from bnpatterns.model import Edit, Finding, Network, Offer, Skipped
from bnpatterns.text import counted, listed

_SPARE_PASSES = 100
_REMEMBERED_STATES = 20

Wish = tuple[Pattern, Callable[[Offer], bool]]


class Refused(NamedTuple):
    """A fix that was asked for and not applied."""

    pattern: str
    nodes: tuple[str, ...]
    error: BNPatternsError

    @property
    def reason(self) -> str:
        return self.error.message


@dataclass(frozen=True, repr=False)
class FixResult:
    """A fixed network, and how it came about."""

    network: Network
    """The new network. Saving it in its own format patches the original text."""
    applied: tuple[Applied, ...]
    """An `Applied` for each fix, in order."""
    refused: tuple[Refused, ...]
    """Fixes that were asked for and not applied, each with `pattern`, `nodes` and `reason`."""
    report: Report
    """The check of the new network. Its findings carry the fixes that are still on offer."""
    original: Network
    """The network as it was given."""
    not_run: tuple[Skipped, ...] = ()
    """Cards that were named for their fixes, and whose checks could not run."""
    config_notes: tuple[str, ...] = ()
    """What to change in the config file, where its declarations no longer fit the new network."""

    def __repr__(self) -> str:
        return (
            f"<FixResult: {counted(len(self.applied), 'fix', 'fixes')} applied, {len(self.refused)} refused>"
        )


def wishes(settings: Settings, apply: Iterable[str] | None) -> list[Wish]:
    """Which offers of which cards to take. Only a card's own id switches on a card that is not selected."""
    selected = [pattern for pattern in settings.selected if pattern.fix]
    if apply is None:
        return [(pattern, lambda offer: offer.default) for pattern in selected if "repair" in pattern.fix]
    ranks = specificity(settings.catalog, apply)
    for name, rank in ranks.items():
        if rank == 3 and not settings.catalog[name].fix:
            raise BNPatternsError(f"{name} has no fix. `bnpatterns explain {name}` says what to do")
    # Tables are fitted once the structure has settled, and those that are merely absent last of all.
    ordered = sorted(
        settings.catalog.values(), key=lambda p: ([*p.fix] == ["fitted"]) * (1 + (p.category == "validity"))
    )
    return [
        (pattern, (lambda offer: True) if ranks[pattern.id] > 1 else (lambda offer: not offer.deletes))
        for pattern in ordered
        if ranks.get(pattern.id) == 3 or (pattern.id in ranks and pattern in selected)
    ]


def fix_network(start: Run, wanted: list[Wish], only: frozenset[str] | None = None) -> FixResult:
    """`only` limits the fixes to findings about those nodes."""
    loop = _Loop(start, only)
    states = deque([start.network], maxlen=_REMEMBERED_STATES)
    for _ in range(_SPARE_PASSES + len(start.network.nodes)):
        active = [wish[0].id for wish in wanted if loop.step(*wish)]
        network = loop.run.network
        if not active:
            return FixResult(
                network, tuple(loop.applied), loop.refusals(wanted), loop.run.report(), start.network
            )
        if any(network == earlier and network.defects == earlier.defects for earlier in states):
            break
        states.append(network)
    error = BNPatternsError(f"the fixes of {listed(active)} do not settle, so the model is left untouched")
    return FixResult(start.network, (), (Refused(active[0], (), error),), start.report(), start.network)


class _Loop:
    def __init__(self, run: Run, only: frozenset[str] | None) -> None:
        self.run = run
        self.only = only
        self.applied: list[Applied] = []
        self._refused: dict[tuple[Any, ...], BNPatternsError] = {}
        self._inputs: dict[tuple[Any, ...], list[Any]] = {}

    def step(self, pattern: Pattern, accepts: Callable[[Offer], bool]) -> bool:
        """Apply one batch of a card's fixes. False if there was nothing to do."""
        network = self.run.network
        batch, records = Batch(network), []
        for finding in self._offers(pattern, accepts):
            if batch.written.isdisjoint(finding.nodes[:1]) and (
                outcome := self._attempt(pattern, finding, batch)
            ):
                batch.add(finding, outcome[0])
                records.append(Candidate(finding, *outcome))
        admitted, refused, self.run = admit(self.run, records)
        self._refused.update((_key(finding), error) for finding, error in refused)
        fixed = self.run.network
        self.applied += [_with_sizes(record, edit, network, fixed) for _, edit, record in admitted]
        return bool(admitted)

    def _offers(self, pattern: Pattern, accepts: Callable[[Offer], bool]) -> list[Finding]:
        offered = (finding for finding in self.run.findings(pattern) if finding.fix and accepts(finding.fix))
        return [
            finding for finding in offered if self.only is None or self.only.intersection(finding.nodes[:1])
        ]

    def _attempt(self, pattern: Pattern, finding: Finding, batch: Batch) -> tuple[Edit, Applied] | None:
        if self._inputs.get(_key(finding)) == self._inputs_of(finding):
            return None  # Refused before, and nothing that matters has changed since.
        context = self.run.context(pattern)
        try:
            with np.errstate(all="ignore"):
                edit = rule_for(pattern).fix(context, finding)
                if changes_nothing(context.network, edit) or not batch.fits(finding, edit):
                    return None
                return edit, verified(context, finding, edit)
        except BNPatternsError as error:
            self._refused[_key(finding)] = error
            self._inputs[_key(finding)] = self._inputs_of(finding)
            return None

    def _inputs_of(self, finding: Finding) -> list[Any]:
        network = self.run.network
        nodes = [network.nodes[name] for name in finding.nodes if name in network.nodes]
        parents = [network.nodes.get(parent) for node in nodes[:1] for parent in node.parents]
        return [*nodes, *parents, len(network.defects)]

    def refusals(self, wanted: list[Wish]) -> tuple[Refused, ...]:
        """Those that still stand. Where a fix did what it could, finding no more to do is no refusal."""
        done = {(record.pattern, record.nodes) for record in self.applied}
        return tuple(
            Refused(finding.pattern, finding.nodes, self._refused[_key(finding)])
            for wish in wanted
            for finding in self._offers(*wish)
            if _key(finding) in self._refused and (finding.pattern, finding.nodes) not in done
        )


def _key(finding: Finding) -> tuple[Any, ...]:
    return finding.pattern, finding.nodes, finding.message


def _with_sizes(record: Applied, edit: Edit, before: Network, after: Network) -> Applied:
    touched = {*(node.name for node in edit.put), *edit.remove, *edit.renamed}
    sizes = [
        sum(network.parameter_count(network.nodes[name]) for name in touched if name in network.nodes)
        for network in (before, after)
    ]
    return replace(record, parameters_before=sizes[0], parameters_after=sizes[1])

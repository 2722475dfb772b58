"""Changes a source text only where the network changed."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bnpatterns.formats.numbers import spell
from bnpatterns.model import Network, Node, Source, Span
from bnpatterns.model.node import same_table


class Change(NamedTuple):
    old: Node
    new: Node
    relabelled: bool
    """A parent's states changed, which matters where rows are labelled."""


class Patch:
    """What differs between a network and its source, and the replacements collected so far."""

    def __init__(self, network: Network, source: Source) -> None:
        self.network = network
        self.source = source
        self.text = source.text
        self.newline = match[0] if (match := re.search(r"\r\n?|\n", self.text)) else "\n"
        self._replacements: list[tuple[Span, str]] = []
        self.notes: list[str] = []
        """What the user should know about how the change was written."""

        originals = source.original.nodes
        survivors = _survivors(network, source.original)
        matched = {node.name for node in survivors.values()}
        restated = {node.name for name, node in survivors.items() if node.states != originals[name].states}
        self.added = [node for node in network if node.name not in matched]
        self.removed = [node for name, node in originals.items() if name not in survivors]
        self.changed = [
            Change(originals[name], node, relabelled)
            for name, node in survivors.items()
            if (relabelled := not restated.isdisjoint(node.all_parents)) or node != originals[name]
        ]
        remaining = set(network.defects)
        self.repeats = [
            defect.span
            for defect in source.original.defects
            if defect.identical and defect.span and defect not in remaining
        ]
        """Repeated definitions that a repair dropped."""

    def replace(self, span: Span, text: str) -> None:
        """Line ends in `text` become those of the file."""
        self._replacements.append((span, text.replace("\n", self.newline)))

    def insert(self, offset: int, text: str) -> None:
        self.replace(Span(offset, offset), text)

    def delete(self, span: Span) -> None:
        """Takes the line too, if nothing else is on it."""
        start = span.start - len(self.indent_at(span.start))
        rest = _BLANK_TO_LINE_END.match(self.text, span.end)
        alone = rest and (start == 0 or self.text[start - 1] in "\r\n")
        self.replace(Span(start, rest.end()) if rest and alone else span, "")

    def indent_at(self, offset: int) -> str:
        """The spaces and tabs just before `offset`."""
        start = offset
        while start and self.text[start - 1] in " \t":
            start -= 1
        return self.text[start:offset]

    def replace_cells(self, change: Change, spelling: Callable[[float], str] = spell) -> bool:
        """Replace just the numbers that changed. False, with nothing done, if the table must be rewritten."""
        old, new = change.old.table, change.new.table
        if old is None or new is None or old.shape != new.shape:
            return old is new
        before, after = old.ravel(), new.ravel()
        differing = np.flatnonzero((before != after) & ~(np.isnan(before) & np.isnan(after))).tolist()
        cells = self.source.cells(change.old.name) if differing else ()
        changed = {cells[i]: i for i in differing} if cells else {}
        # A default row is one text for many cells, so those cells must all still agree.
        written = np.fromiter((changed.get(span, i) for i, span in enumerate(cells)), np.intp)
        if differing and (not cells or None in changed or not same_table(after[written], after)):
            return False
        for span, i in changed.items():
            self.replace(span, spelling(after.item(i)))  # type: ignore[arg-type]
        return True

    def result(self) -> str:
        """The patched text. A replacement inside a span that was itself replaced is dropped."""
        pieces, position = [], 0
        ordered = sorted(self._replacements, key=lambda r: (r[0].start, r[0].start != r[0].end, -r[0].end))
        for span, text in ordered:
            if span.start >= position or span.end > position:
                pieces += [self.text[position : span.start], text]
                position = span.end
        return "".join([*pieces, self.text[position:]])


_BLANK_TO_LINE_END = re.compile(r"[ \t]*(?:\r\n?|\n|\Z)")


def _survivors(network: Network, original: Network) -> dict[str, Node]:
    """Each original node's present version, by its original name."""
    survivors = {
        node.name: node
        for node in network
        if node.name in original.nodes and node.origin in (None, node.name)
    }
    for node in network:
        if node.origin is not None and node.origin in original.nodes:
            survivors.setdefault(node.origin, node)
    return survivors

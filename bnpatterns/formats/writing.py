"""From a network to a text or a file. Every text is read back and compared before it is written."""

from __future__ import annotations

import gzip
import os
from importlib import import_module
from typing import NamedTuple, Protocol, cast

import numpy as np

from bnpatterns import limits
from bnpatterns.errors import BNPatternsError, LimitError, UnsupportedError
from bnpatterns.files import Encoding, write_atomically
from bnpatterns.formats.losses import damage, lost_declarations, spelt_out
from bnpatterns.formats.patching import Patch
from bnpatterns.formats.reading import collector_paused, parse
from bnpatterns.formats.registry import FORMATS, Format, format_named_by
from bnpatterns.model import Array, Network, Node, apply_edits
from bnpatterns.model.names import legal_renaming
from bnpatterns.model.validity import SUM_TOLERANCE, rows_are_weights
from bnpatterns.text import listed

_AS_JSON = "Save it as model.json, which holds everything."
# These formats have no word of their own for an undefined cell.
_SPELLING_NAN = ("bif", "xdsl", "xmlbif")


class Writer(Protocol):
    """What a format's writer module provides."""

    def legal_name(self, name: str) -> str:
        """A node's name as the format allows it. A legal name comes back unchanged."""

    def legal_state(self, state: str) -> str: ...

    def cannot_hold(self, node: Node) -> str | None:
        """What this node is or has that the format has no room for, such as `gaussian nodes`."""

    def write(self, network: Network) -> str:
        """A whole new file."""

    def patch(self, patch: Patch) -> str | None:
        """Add the replacements that turn the source text into `patch.network`.

        A writer that works further on `patch.result()` returns the final text.
        """


class Rendered(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()
    """What the format could not hold, and what was renamed."""


def write_network(network: Network, path: str | os.PathLike[str]) -> tuple[str, ...]:
    """Write in the format that the extension names, and return the notes."""
    target = os.fspath(path)
    try:
        chosen = _format_for(network, target)
        text, notes = render(network, chosen)
    except BNPatternsError as error:
        error.path = error.path or target
        raise
    source = network.source
    encoding = source.encoding if source and source.format == chosen.name else Encoding()
    try:
        content = encoding.encode(text)
    except UnicodeEncodeError as error:
        message = f"the file's encoding has no {text[error.start]!a}. {_AS_JSON}"
        raise BNPatternsError(message, path=target) from error
    if len(content) > limits.MODEL_BYTES:
        raise LimitError(
            f"the text would be past the limit of {limits.MODEL_BYTES // 2**20:,} MB", path=target
        )
    write_atomically(
        target, gzip.compress(content, 6, mtime=0) if target.lower().endswith(".gz") else content
    )
    return notes


def _format_for(network: Network, path: str) -> Format:
    named, source = format_named_by(path), network.source
    if source and source.path:
        # A file keeps its own format under its own extension, whatever that extension promises.
        # The exception is the way out of a read-only JSON dialect: another .json file is a model.json.
        own = FORMATS[source.format]
        in_place = os.path.realpath(path) == os.path.realpath(source.path)
        if in_place or (
            named == format_named_by(source.path) and (own.writer or not (named and named.writer))
        ):
            return own
    if named is None:
        extensions = listed((entry.extensions[0] for entry in FORMATS.values() if entry.writer), 10)
        raise BNPatternsError(f"the extension names no format. bnpatterns writes {extensions}")
    return named


@collector_paused()
def render(network: Network, chosen: Format) -> Rendered:
    """A patch of the network's source if that is in this format, and otherwise a new text."""
    source = network.source if network.source and network.source.format == chosen.name else None
    if source and _is_unchanged(network, source.original):
        return Rendered(source.text)
    if chosen.writer is None:
        raise UnsupportedError(f"{chosen.title} files are read but not written. {_AS_JSON}")
    writer = cast(Writer, import_module(f"bnpatterns.formats.{chosen.writer}"))
    for node in network:
        is_untouched = source and source.original.nodes.get(node.name) is node
        if not is_untouched and (what := writer.cannot_hold(node)):
            raise UnsupportedError(f"{chosen.title} cannot hold {what}, such as {node.name}. {_AS_JSON}")

    notes: list[str] = []
    network = _with_legal_names(network, writer, source.original if source else None, notes)
    if source:
        text = writer.patch(patch := Patch(network, source)) or patch.result()
        notes += patch.notes
    else:
        network = _for_conversion(network, chosen, notes)
        text = writer.write(network)

    reread = _read_back(text, network, chosen)
    if lost := lost_declarations(network, reread):
        notes.append(f"{chosen.title} cannot hold {'; '.join(lost)}. model.json can.")
    if source and text == source.text:
        notes.append(f"The text stays as it was, since {chosen.title} has no room for the change. {_AS_JSON}")
    elif names := spelt_out(network, reread):
        notes.append(f"Wrote {listed(names, 3)} cell by cell, without the `definition`. model.json keeps it.")
    return Rendered(text, tuple(notes))


def _is_unchanged(network: Network, original: Network) -> bool:
    return network == original and network.defects == original.defects


def _with_legal_names(network: Network, writer: Writer, kept: Network | None, notes: list[str]) -> Network:
    renaming = legal_renaming(network, writer.legal_name, writer.legal_state, kept)
    states = (pair for changes in renaming.states.values() for pair in changes.items())
    pairs = dict.fromkeys(f"`{old}` to `{new}`" for old, new in (*renaming.nodes.items(), *states))
    if not pairs:
        return network
    notes.append(f"Renamed, since the format does not allow the old names: {listed(pairs)}.")
    return apply_edits(network, [renaming.edit(network, "")])


def _for_conversion(network: Network, chosen: Format, notes: list[str]) -> Network:
    faults = [f"{d.node}: {d.message}" for d in network.defects if not (d.identical or d.harmless)]
    faults += [f"{node.name}: the table cannot be read" for node in network if node.table_unread]
    if faults:
        message = f"converting would lose what a fault hides ({faults[0]}). `bnpatterns check` shows it"
        raise BNPatternsError(message, path=network.path)
    # A default row that is spelt out can make a file that is too large to read back.
    rows = sum(len(node.rows) for node in network if node.table is not None)
    limits.require_within(rows, limits.FILE_PARTS, "rows to write")
    source = network.source
    if source and source.format != "json":
        notes.append(f"Any comments and styling in the {FORMATS[source.format].title} text stay behind.")
    if rows_are_weights(network) and not chosen.rows_are_weights:
        scaled = [node.replace(table=table) for node in network if (table := _scaled(node)) is not None]
        if scaled:
            notes.append(f"Scaled the weights of {listed(node.name for node in scaled)} to sum to 1.")
            network = network.with_nodes(scaled)
    gapped = [node.name for node in network if node.table is not None and np.isnan(node.table).any()]
    if gapped and chosen.name in _SPELLING_NAN:
        notes.append(
            f"Wrote the undefined cells of {listed(gapped, 3)} as NaN, which other tools may refuse."
        )
    return network


def _scaled(node: Node) -> Array | None:
    """The table with its rows of weights as probabilities, or None if it has none. Faulty rows stay."""
    if node.type != "discrete" or node.table is None:
        return None
    with np.errstate(all="ignore"):
        sums = node.table.sum(axis=-1, keepdims=True)
        is_weights = np.isfinite(sums) & (sums > 0) & (node.table.min(axis=-1, keepdims=True) >= 0)
        is_off = (is_weights & (abs(sums - 1) > SUM_TOLERANCE)).any()
        return np.where(is_weights, node.table / sums, node.table) if is_off else None


def _read_back(text: str, network: Network, chosen: Format) -> Network:
    advice = "" if chosen.name == "json" else f" {_AS_JSON}"
    try:
        reread = parse(text, known=chosen)
    except BNPatternsError as error:
        raise UnsupportedError(
            f"the network cannot be written as {chosen.title}: {error.message}.{advice}"
        ) from error
    if part := damage(network, reread):
        raise UnsupportedError(f"{part} would not survive as {chosen.title}, so nothing was written.{advice}")
    return reread

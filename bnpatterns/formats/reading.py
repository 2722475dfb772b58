"""From a file or a text to a network that remembers its source."""

from __future__ import annotations

import gc
import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from bnpatterns import limits
from bnpatterns.errors import BNPatternsError, NotANetworkError
from bnpatterns.files import Encoding, decode, read_bytes
from bnpatterns.formats.builder import Reading
from bnpatterns.formats.detection import detect, extension_note, refuse_early
from bnpatterns.formats.refusals import is_called_model
from bnpatterns.formats.registry import FORMATS, Format
from bnpatterns.model import Network, Source

_HEAD_BYTES = 2**18
_NOT_ASCII = bytes(range(128, 256))


def read_network(path: str | os.PathLike[str]) -> Network:
    try:
        _glance(Path(path))
        text, encoding = decode(read_bytes(path, limits.MODEL_BYTES))
    except BNPatternsError as error:
        error.path = os.fspath(path)
        raise
    return parse(text, os.fspath(path), encoding)


def _glance(path: Path) -> None:
    """Refuse a large file that is no network without reading it whole. Faults are left to the full read."""
    with suppress(OSError, EOFError, zlib.error):
        size = path.stat().st_size
        if size > _HEAD_BYTES:
            with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
                # The cut must not fall inside a character.
                head = file.read(_HEAD_BYTES).rstrip(_NOT_ASCII)
            if not head.startswith(b"\x1f\x8b"):
                refuse_early(decode(head)[0], str(path), size > limits.MODEL_BYTES)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Reading and writing make many objects and hardly a cycle. Searching them takes a third of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@collector_paused()
def parse(
    text: str, path: str | None = None, encoding: Encoding | None = None, known: Format | None = None
) -> Network:
    try:
        chosen = known or detect(text, path)
        reading: Reading = import_module(f"bnpatterns.formats.{chosen.reader}").read(text)
    except BNPatternsError as error:
        if isinstance(error, NotANetworkError) and is_called_model(path):
            raise BNPatternsError(error.message, path=path, line=error.line) from error
        error.path = error.path or path
        raise
    chosen = FORMATS[reading.format or chosen.name]
    note = extension_note(chosen, path)
    source = Source(
        text,
        chosen.name,
        reading.layout,
        reading.network,
        path,
        encoding or Encoding(),
        chosen.rows_are_weights,
        (note, *reading.notes) if note else reading.notes,
    )
    return reading.network.replace(source=source)

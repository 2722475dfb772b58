"""Where each list and object of a valid JSON text ends, found without decoding any of them."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from bnpatterns.model import Array

# Arrays of this size stay in the processor's cache: four times as fast as one for the whole text.
_BLOCK = 2**16
_QUOTE, _OPEN, _CLOSE = b'"{}'
_SQUARE_TO_CURLY = ord("{") - ord("[")


class Brackets:
    def __init__(self, text: str) -> None:
        self._offsets, opens = map(np.concatenate, zip(*_outside_strings(text), strict=True))
        depths = np.cumsum(opens.astype(np.int8) * 2 - 1, dtype=np.int32) - opens
        # A character for each bracket's depth, since `str.index` stops at the first match and numpy cannot.
        self._depths = depths.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")

    def end(self, start: int) -> int:
        """The offset after the bracket that closes the one at `start`."""
        opening = int(self._offsets.searchsorted(start))
        return self._offsets.item(self._depths.index(self._depths[opening], opening + 1)) + 1


def _outside_strings(text: str) -> Iterator[tuple[Array, Array]]:
    """For each block of the text, the offsets of its brackets and whether each opens."""
    if "\\" in text:
        text = text.replace("\\\\", "__").replace('\\"', "__")
    in_string = False
    for start in range(0, len(text), _BLOCK):
        # One byte for each character, so that offsets carry over.
        codes = np.frombuffer(text[start : start + _BLOCK].encode("ascii", "replace"), np.uint8)
        curly = codes | _SQUARE_TO_CURLY
        marks = np.flatnonzero((curly == _OPEN) | (curly == _CLOSE) | (codes == _QUOTE))
        is_quote = codes.take(marks) == _QUOTE
        is_quoted = np.logical_xor.accumulate(is_quote) ^ in_string
        in_string = bool(is_quoted[-1]) if len(marks) else in_string
        marks = marks.compress(~(is_quote | is_quoted))
        yield marks + start, curly.take(marks) == _OPEN

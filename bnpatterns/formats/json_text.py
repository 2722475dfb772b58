"""A JSON text: its value at once, and where its parts stand when someone asks."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import jiter

from bnpatterns import limits
from bnpatterns.errors import BNPatternsError, LimitError
from bnpatterns.formats.json_brackets import Brackets
from bnpatterns.formats.masking import require_few_marks
from bnpatterns.model import Span

_GAP = re.compile(r"[\s,:]*")
_CUT_SHORT = re.compile("EOF while parsing (?!a string)")
_DECODER = json.JSONDecoder()
_TOO_DEEP = f"the nesting is past the limit of {limits.NESTING} levels"
_SLIPS = {
    ("//", "/*", "#"): "JSON has no comments. Put the text under the key `description`",
    ("'", "\u201c", "\u201d"): 'names and text need straight double quotes (")',
    ("```",): "remove the lines of backticks around the text",
    ("None", "True", "False"): "write null, true and false, in lower case",
    (".",): "a number needs a digit before its point, as in 0.5",
    ("/", "%"): "a number cannot be a fraction or a percentage. Write it as a decimal, such as 0.25",
}


class Entry(NamedTuple):
    """A member of an object or an item of an array."""

    key: str | int
    span: Span
    """From the key, if there is one, to the end of the value."""
    value: Span


class JsonText:
    """Of a repeated key, the first value stands."""

    def __init__(self, text: str) -> None:
        require_few_marks(text, "[{", "lists and objects")
        if len(text) > limits.JSON_VALUES:
            limits.require_within(text.count(","), limits.JSON_VALUES, "values")
        self.text = text
        self.has_repeated_keys = False
        self._entries: dict[int, list[Entry]] = {}
        self._by_key: dict[int, dict[str | int, Entry]] = {}
        self.root = Span(len(text) - len(text.lstrip()), len(text.rstrip()))
        self.value = self._decode()

    def value_at(self, span: Span) -> Any:
        return json.loads(self.text[span.start : span.end], object_pairs_hook=self._object)

    def _decode(self) -> Any:
        try:
            return self._parse()
        except json.JSONDecodeError as error:
            message = f"not valid JSON at column {error.colno}: {_cause(error)}"
            raise BNPatternsError(message, line=error.lineno) from error
        except RecursionError as error:
            raise LimitError(_TOO_DEEP) from error
        except ValueError as error:
            raise BNPatternsError("not valid JSON: a number has too many digits") from error

    def _parse(self) -> Any:
        """jiter is three times as fast, but only `json` reads on past a repeated key and places a fault."""
        try:
            return jiter.from_json(self.text.encode(), catch_duplicate_keys=True)
        except ValueError as error:
            # A large file that was cut short needs no second reading to find the place.
            if _CUT_SHORT.match(str(error)):
                raise json.JSONDecodeError("", self.text, len(self.text)) from None
        return self.value_at(Span(0, len(self.text)))

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = dict(pairs)
        if len(members) < len(pairs):
            self.has_repeated_keys = True
            members.update(reversed(pairs))
        return members

    def entries(self, container: Span) -> list[Entry]:
        """The entries of an object or array, repeats included. Other values have none."""
        if container.start not in self._entries:
            self._entries[container.start] = list(self._scan(container))
        return self._entries[container.start]

    def _scan(self, container: Span) -> Iterable[Entry]:
        opening = self.text[container.start]
        position, index = self._after_gap(container.start + 1), 0
        while opening in "[{" and position < container.end - 1:
            key, key_end = _DECODER.raw_decode(self.text, position) if opening == "{" else (index, position)
            start = self._after_gap(key_end)
            end = self._value_end(start)
            yield Entry(key, Span(position, end), Span(start, end))
            position, index = self._after_gap(end), index + 1

    def _value_end(self, start: int) -> int:
        if self.text[start] in "[{":
            return self._brackets.end(start)
        return _DECODER.raw_decode(self.text, start)[1]

    @cached_property
    def _brackets(self) -> Brackets:
        return Brackets(self.text)

    def _after_gap(self, offset: int) -> int:
        return _GAP.match(self.text, offset).end()  # type: ignore[union-attr]

    def find(self, *path: str | int) -> Entry | None:
        """The entry that these keys and positions lead to."""
        entry: Entry | None = Entry("", self.root, self.root)
        for key in path:
            if entry is None:
                break
            if entry.value.start not in self._by_key:
                self._by_key[entry.value.start] = {e.key: e for e in reversed(self.entries(entry.value))}
            entry = self._by_key[entry.value.start].get(key)
        return entry


def _cause(error: json.JSONDecodeError) -> str:
    """The parser says what it expected. For the usual slips of hand editing, we say what to change."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].rstrip()
    if not rest:
        return "the file ends too soon"
    if "trailing comma" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        return "no comma may follow the last item of a list or an object"
    slips = (cause for openings, cause in _SLIPS.items() if rest.startswith(openings))
    return next(slips, error.msg.removesuffix(" at").lower())


def require_shallow(value: Any) -> None:
    """Refuse a value that is nested too deeply to copy or to write."""
    level = [value]
    for _ in range(limits.NESTING):
        kinds = {kind for kind in set(map(type, level)) if issubclass(kind, (Mapping, list, tuple))}
        containers = (item for item in level if type(item) in kinds) if kinds else ()
        level = [
            inner for item in containers for inner in (item.values() if isinstance(item, Mapping) else item)
        ]
        if not level:
            return
    raise LimitError(_TOO_DEEP)

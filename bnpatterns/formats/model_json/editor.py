"""Changes values in a JSON text, and leaves the text of everything else as it is."""

from __future__ import annotations

import json
import re
from bisect import bisect_left
from collections import defaultdict
from typing import Any

from bnpatterns.formats.json_text import Entry, JsonText
from bnpatterns.formats.model_json.document import json_text
from bnpatterns.formats.patching import Patch
from bnpatterns.model import Span


class JsonEditor:
    """Removals and additions wait for `finish`, which gets each container's commas right."""

    def __init__(self, text: JsonText, patch: Patch) -> None:
        self.json = text
        self.patch = patch
        self._removed: dict[Span, set[Span]] = defaultdict(set)
        self._added: dict[Span, list[tuple[str | None, Any]]] = defaultdict(list)
        first_indent = re.search(r"[\r\n]([ \t]+)\S", text.text)
        self._step = first_indent[1] if first_indent else "  "
        self._ascii_only = text.text.isascii()

    def remove(self, container: Span, entry: Span) -> None:
        self._removed[container].add(entry)

    def remove_anywhere(self, entry: Span) -> None:
        container = self.json.root
        while (entries := self.json.entries(container)) and entries[-1].span.end >= entry.end:
            inner = entries[bisect_left(entries, entry.end, key=lambda each: each.span.end)]
            if inner.span == entry:
                self.remove(container, entry)
                return
            container = inner.value

    def add(self, container: Span, key: str | None, value: Any) -> None:
        self._added[container].append((key, value))

    def rename(self, entry: Entry, key: str) -> None:
        old_key = self.json.text[entry.span.start : entry.value.start].rstrip().removesuffix(":").rstrip()
        self.patch.replace(Span(entry.span.start, entry.span.start + len(old_key)), self._render(key, None))

    def update(self, container: Span, old: dict[str, Any], new: dict[str, Any]) -> None:
        """Apply to an object the differences between `old` and `new`, which need not cover all its keys."""
        entries = {entry.key: entry for entry in reversed(self.json.entries(container))}
        for key in (key for key in old if key not in new and key in entries):
            self.remove(container, entries[key].span)
        for key, value in new.items():
            if key in old and old[key] == value:
                continue
            if key in entries:
                self.set(entries[key].value, value)
            else:
                self.add(container, key, value)

    def set(self, span: Span, new: Any) -> None:
        old = self.json.value_at(span)
        if old == new:
            return
        if isinstance(old, dict) and isinstance(new, dict):
            self.update(span, old, new)
        elif isinstance(old, list) and isinstance(new, list) and old and new:
            self._set_items(span, old, new)
        else:
            self.patch.replace(span, self._render(new, self._indent(span)))

    def _set_items(self, span: Span, old: list[Any], new: list[Any]) -> None:
        entries = self.json.entries(span)
        remaining = iter(range(len(old)))
        kept = {next((i for i in remaining if old[i] == item), None) for item in new}
        if None in kept:  # More happened than the loss of some items.
            kept = set(range(len(new)))
            for entry, item in zip(entries, new, strict=False):
                self.set(entry.value, item)
            for item in new[len(old) :]:
                self.add(span, None, item)
        for entry in entries:
            if entry.key not in kept:
                self.remove(span, entry.span)

    def finish(self) -> None:
        for container in {**self._removed, **self._added}:
            spans = [entry.span for entry in self.json.entries(container)]
            kept = [i for i, span in enumerate(spans) if span not in self._removed[container]]
            last = kept[-1] if kept else -1
            for i in set(range(last)).difference(kept):
                self.patch.replace(Span(spans[i].start, spans[i + 1].start), "")
            gap = self._gap(container, spans)
            indent = gap.rpartition("\n")[2] if "\n" in gap else None
            added = [
                ("" if key is None else f"{self._render(key, None)}: ") + self._render(value, indent)
                for key, value in self._added[container]
            ]
            if kept:
                tail = Span(spans[last].end, spans[-1].end)
                self.patch.replace(tail, "".join(f",{gap}{text}" for text in added))
            else:
                inside = (
                    Span(spans[0].start, spans[-1].end)
                    if spans
                    else Span(container.start + 1, container.end - 1)
                )
                self.patch.replace(inside, f",{gap}".join(added))

    def _gap(self, container: Span, spans: list[Span]) -> str:
        """The white space that the container puts between its entries."""
        if not spans:
            return " "
        start = spans[-2].end if len(spans) > 1 else container.start + 1
        between = self.json.text[start : spans[-1].start].rpartition(",")[2]
        indent = self.patch.indent_at(spans[-1].start)
        return f"\n{indent}" if between != indent else between or " " * (len(spans) == 1)

    def _indent(self, span: Span) -> str | None:
        """How far the line of a value is indented, or None in a file that is all on one line."""
        before = self.json.text[max(0, span.start - 200) : span.start]
        line = re.search(r"[\r\n]([ \t]*)[^\r\n]*\Z", before)
        return line[1] if line else None

    def _render(self, value: Any, indent: str | None) -> str:
        if isinstance(value, str):
            return json.dumps(value, ensure_ascii=self._ascii_only)
        return json_text(value, indent, self._step, self._ascii_only)

"""The places of a JSON text's parts, against the standard library's reading of the same characters."""

import json
import pickle

import pytest
from hypothesis import given, settings, strategies as st

import bnpatterns
from bnpatterns.errors import BNPatternsError
from bnpatterns.formats import json_brackets
from bnpatterns.formats.json_text import JsonText

TEXTS = st.text('[]{}"\\,: aé\U0001f438\ud800\n', max_size=6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | TEXTS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXTS, inner, max_size=4),
    max_leaves=20,
)


def rebuilt(text, span):
    """The value, put together from the characters of each leaf's span."""
    opening, entries = text.text[span.start], text.entries(span)
    if not entries:
        return json.loads(text.text[slice(*span)])
    members = {entry.key: rebuilt(text, entry.value) for entry in entries}
    return members if opening == "{" else list(members.values())


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(VALUES, st.booleans(), st.sampled_from([None, 1]), st.sampled_from([1, 3, 7, 2**16]))
def test_every_part_is_placed_whatever_its_strings_hold(value, ascii_only, indent, block):
    written = json.dumps(value, ensure_ascii=ascii_only, indent=indent)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_brackets, "_BLOCK", block)
        text = JsonText(written)
        assert repr(text.value) == repr(rebuilt(text, text.root)) == repr(json.loads(written))


def test_a_part_is_placed_after_hundreds_of_levels():
    deep = "[" * 300 + "]" * 300
    text = JsonText(f'{{"a": {deep}, "b": [1]}}')
    assert [text.text[slice(*text.find(key).value)] for key in "ab"] == [deep, "[1]"]


@pytest.mark.parametrize("again", ['"a"', '"\\u0061"'])
def test_the_first_of_a_repeated_key_stands_however_it_is_spelled(again):
    text = JsonText(f'[{{"a": 1, {again}: 2}}]')
    assert (text.value, text.has_repeated_keys) == ([{"a": 1}], True)


def test_a_text_that_is_cut_short_anywhere_says_so_on_its_last_line():
    whole = '{"nodes": {\n"A": {"latent": true, "table": [-1.5e3, null],\n"x": {}}}\n}'
    for end in range(1, len(whole)):
        in_string = whole[:end].count('"') % 2
        with pytest.raises(BNPatternsError, match="unterminated" if in_string else "ends too soon") as caught:
            JsonText(whole[:end])
        assert caught.value.line == whole[:end].count("\n") + 1


def test_a_network_pickles_after_a_finding_was_placed(tmp_path):
    (path := tmp_path / "model.json").write_text(
        '{"nodes": {\n"A": {"states": [1, 2], "table": [0.5, 0.1]}}}'
    )
    network = bnpatterns.load(path)
    assert [finding.line for finding in bnpatterns.check(network).findings] == [2]
    assert bnpatterns.check(pickle.loads(pickle.dumps(network))).findings[0].line == 2

"""Many fixes to one declaration go in together, and give what they would have given one by one."""

import pytest

import bnpatterns
from bnpatterns.model import freeze, thaw
from bnpatterns.model.merging import OverlapError, joined
from bnpatterns.rules.behaviour import evidence_uncertainty
from bnpatterns.rules.practice import fragment_interface

ROOT = {"states": ["no", "yes"], "table": [0.4, 0.6]}
CHILD = {"states": ["no", "yes"], "table": [[0.9, 0.1], [0.2, 0.8]]}


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "both"),
    [
        (["a"], ["a", "b"], ["a", "c"], ["a", "b", "c"]),
        (["a", "b"], ["x", "b"], ["a", "y", "c"], ["x", "y", "c"]),
        ({"f": {"in": []}}, {"f": {"in": ["a"]}}, {"f": {"in": ["b"]}}, {"f": {"in": ["a", "b"]}}),
        ({"f": ["a"], "g": []}, {"f": [], "g": []}, {"f": ["a"], "g": ["b"]}, {"f": [], "g": ["b"]}),
        ({}, {"f": 1}, {"g": 2}, {"f": 1, "g": 2}),
        (["a"], None, ["a"], None),
    ],
)
def test_changes_in_different_places_are_joined(base, ours, theirs, both):
    assert thaw(joined(*map(freeze, (base, ours, theirs)))) == both


@pytest.mark.parametrize(
    "sides",
    [
        (1, 2, 2),
        (["a"], ["x"], ["y"]),
        (["a"], ["a", "b"], ["a", "b"]),
        (["a", "b"], ["b"], ["a", "b", "c"]),
        ([{"x": 1, "y": 1}], [{"x": 2, "y": 1}], [{"x": 1, "y": 2}]),
        ({"f": 1}, {"g": 1}, {"f": 2}),
        ({}, {"f": ["a"]}, {"f": ["b"]}),
        (None, ["a"], ["b"]),
    ],
)
def test_changes_that_may_depend_on_each_other_are_not(sides):
    with pytest.raises(OverlapError):
        joined(*map(freeze, sides))


def counted_fixes(monkeypatch, rule):
    fix, asked = rule.fix, []
    monkeypatch.setattr(rule, "fix", lambda context, finding: asked.append(finding) or fix(context, finding))
    return asked


def test_each_bypass_of_one_interface_is_worked_out_once(monkeypatch):
    asked, inner = counted_fixes(monkeypatch, fragment_interface), [f"S{number}" for number in range(20)]
    nodes = {name: ROOT | {"fragment": "soil"} for name in inner}
    nodes |= {f"Y{name}": CHILD | {"parents": [name]} for name in inner}
    result = bnpatterns.fix(
        {"fragments": {"soil": {"outputs": []}}, "nodes": nodes}, apply="fragment-interface"
    )
    assert list(result.network.attributes["fragments"]["soil"]["outputs"]) == inner
    assert len(asked) == len(result.applied) == 20


def test_each_report_takes_its_place_in_one_list_of_observables(monkeypatch):
    asked, names = counted_fixes(monkeypatch, evidence_uncertainty), ["A", "B", "C"]
    nodes = {"A": ROOT | {"reliability": 0.9}, "B": ROOT, "C": ROOT | {"reliability": 0.8}}
    network = bnpatterns.fix({"observable": names, "nodes": nodes}, apply="evidence-uncertainty").network
    observed = [network.nodes[name].attributes.get("observes") for name in network.attributes["observable"]]
    assert (observed, len(asked)) == (["A", None, "C"], 2)


def test_an_interface_never_gains_a_node_that_another_fix_removes():
    copy = {"states": ["yes", "no"], "parents": ["Rain"], "table": [[0, 1], [1, 0]], "stands_for": "Rain"}
    nodes = {"Rain": ROOT, "In": copy | {"fragment": "soil"}, "Crop": CHILD | {"parents": ["In"]}}
    nodes["Clay"] = ROOT | {"fragment": "soil"}
    result = bnpatterns.fix(
        {"fragments": {"soil": {"outputs": []}}, "nodes": nodes}, apply="fragment-interface"
    )
    assert result.network.nodes["Crop"].parents == ("Rain",)
    assert result.network.attributes["fragments"]["soil"]["outputs"] == ()

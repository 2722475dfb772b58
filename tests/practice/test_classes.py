"""Reading classes and instances."""

import itertools

import numpy as np
import pytest

import bnpatterns
from bnpatterns import BNPatternsError
from tests.practice.models import CATCHMENT, catchment, line_of, reach, written


def flat_twin():
    """The catchment, written out without any help from the reader of classes."""
    document = catchment()
    nodes, inflow = dict(document["nodes"]), "Spring"
    parts = reach(document)["nodes"]
    for name in ("upper", "middle", "lower"):
        nodes[f"{name}.Grazing"] = parts["Grazing"]
        nodes[f"{name}.Runoff"] = parts["Runoff"] | {"parents": ["Rain", f"{name}.Grazing"]}
        nodes[f"{name}.Outflow"] = parts["Outflow"] | {"parents": [inflow, f"{name}.Runoff"]}
        inflow = f"{name}.Outflow"
    return {"nodes": nodes}


def by_enumeration(nodes, evidence):
    names = list(nodes)
    totals = {name: np.zeros(2) for name in names}
    for values in itertools.product((0, 1), repeat=len(names)):
        case = dict(zip(names, values, strict=True))
        if all(nodes[name]["states"][case[name]] == state for name, state in evidence.items()):
            weight = 1.0
            for name, node in nodes.items():
                row = int("0" + "".join(str(case[parent]) for parent in node.get("parents", ())), 2)
                weight *= node["table"][row][case[name]]
            for name in names:
                totals[name][case[name]] += weight
    return {name: total / total.sum() for name, total in totals.items()}


@pytest.mark.parametrize(
    "evidence", [{}, {"Rain": "heavy"}, {"Shellfish": "unsafe", "middle.Outflow": "clean"}]
)
def test_posteriors_are_those_of_the_flat_twin(evidence):
    twin = flat_twin()
    answer, flat = (bnpatterns.query(m, evidence=evidence, every_node=True) for m in (CATCHMENT, twin))
    assert set(answer) == set(twin["nodes"])
    for name, expected in by_enumeration(twin["nodes"], evidence).items():
        assert list(answer[name].values()) == pytest.approx(expected, abs=1e-12)
        assert answer[name] == pytest.approx(flat[name], abs=1e-12)


def nested():
    """The upper two reaches as one instance of a class that holds both."""
    document = catchment()
    document["classes"]["Hills"] = {
        "inputs": ["Source", "Weather"],
        "outputs": ["second.Outflow"],
        "nodes": {"Source": {"states": ["clean", "polluted"]}, "Weather": {"states": ["light", "heavy"]}},
        "instances": {
            "first": {"class": "Reach", "links": {"Inflow": "Source", "Rain": "Weather"}},
            "second": {"class": "Reach", "links": {"Inflow": "first.Outflow", "Rain": "Weather"}},
        },
    }
    document["instances"] = {
        "lower": {"class": "Reach", "links": {"Inflow": "hills.second.Outflow", "Rain": "Rain"}},
        "hills": {"class": "Hills", "links": {"Source": "Spring", "Weather": "Rain"}},
    }
    return document


def test_nested_instances_give_the_same_posteriors():
    network = bnpatterns.load(nested())
    assert network.nodes["hills.first.Outflow"].parents == ("Spring", "hills.first.Runoff")
    assert network.nodes["hills.first.Outflow"].attributes["fragment"] == "hills/first"
    assert bnpatterns.check(network).findings == ()
    expected = by_enumeration(flat_twin()["nodes"], {"Shellfish": "unsafe"})["upper.Runoff"]
    answer = bnpatterns.query(network, "hills.first.Runoff", {"Shellfish": "unsafe"})
    assert list(answer["hills.first.Runoff"].values()) == pytest.approx(expected, abs=1e-12)


def test_an_unlinked_input_keeps_its_own_table():
    document = catchment()
    reach(document)["nodes"]["Inflow"]["table"] = [0.97, 0.03]
    del document["instances"]["upper"]["links"]["Inflow"], document["nodes"]["Spring"]
    assert "upper.Inflow" in bnpatterns.load(document).nodes
    assert bnpatterns.query(document)["Shellfish"] == pytest.approx(bnpatterns.query(CATCHMENT)["Shellfish"])


def test_two_inputs_can_share_a_node():
    coin = {"states": ["h", "t"]}
    match = {"states": ["no", "yes"], "parents": ["A", "B"], "table": [[0, 1], [1, 0], [1, 0], [0, 1]]}
    document = {
        "classes": {"Pair": {"inputs": ["A", "B"], "nodes": {"A": coin, "B": coin, "Match": match}}},
        "instances": {"p": {"class": "Pair", "links": {"A": "Coin", "B": "Coin"}}},
        "nodes": {"Coin": coin | {"table": [0.5, 0.5]}},
    }
    assert bnpatterns.query(document, "p.Match")["p.Match"]["yes"] == 1
    assert bnpatterns.check(document).findings == ()


def test_declarations_and_regressions_follow_the_instance():
    level = {"type": "cgaussian", "parents": ["Gate", "In"], "signs": {"In": "+"}}
    level["rows"] = [{"given": [s], "intercept": 0, "coefficients": [2], "sd": 1} for s in ("shut", "open")]
    nodes = {"In": {"type": "continuous"}, "Gate": {"states": ["shut", "open"]}, "Level": level}
    document = {
        "classes": {"Tank": {"inputs": ["In"], "nodes": nodes}},
        "instances": {"t": {"class": "Tank", "links": {"In": "Rain"}}},
        "nodes": {"Rain": {"type": "gaussian", "intercept": 0, "sd": 1}},
    }
    assert bnpatterns.load(document).nodes["t.Level"].attributes == {
        "signs": {"Rain": "+"},
        "discrete_parents": ("t.Gate",),
        "continuous_parents": ("Rain",),
        "fragment": "t",
    }


@pytest.mark.parametrize(
    ("node", "keys", "card", "line"),
    [
        ("Outflow", {"table": [[0.98, 0.02], [0.35, 0.65], [0.11, 0.7], [0.05, 0.95]]}, "row-sum", "0.11,"),
        ("Outflow", {"table": [[0.98, 0.02]]}, "table-shape", '"table": ['),
        ("Outflow", {"parents": ["Inflow", "Runof"]}, "unknown-parent", '"parents": ['),
        ("Outflow", {"table": [[0.9, 0.1], [0.2, 0.8]] * 2}, "vacuous-arc", None),
        ("Grazing", {"descripton": "x", "description": None}, "unknown-key", None),
        ("Grazing", {"unit": 3}, "invalid-parameters", '"unit": 3'),
    ],
)
def test_a_fault_in_a_class_is_one_finding_on_its_own_line(tmp_path, node, keys, card, line):
    document = catchment()
    reach(document)["nodes"][node].update(keys)
    path = written(tmp_path, document)
    (finding,) = bnpatterns.check(path, select=[card]).findings
    assert finding.details["also"] == [f"middle.{node}", f"lower.{node}"]
    text = path.read_text()
    assert text.index('"classes"') < finding.span.start < text.index('"instances"')
    assert line in (None, line_of(path, finding))


def test_ignoring_one_instance_leaves_the_others_reported():
    document = catchment()
    reach(document)["nodes"]["Grazing"]["table"] = [0.5, 0.3]
    network = bnpatterns.load(document)
    quiet = network.with_nodes([network.nodes["upper.Grazing"].declare(ignore={"row-sum": "known"})])
    assert [finding.nodes for finding in bnpatterns.check(quiet).findings] == [("middle.Grazing",)]


def test_a_link_to_no_node_is_one_finding_at_the_link(tmp_path):
    document = catchment()
    document["instances"]["upper"]["links"]["Inflow"] = "Sprng"
    path = written(tmp_path, document)
    (finding,) = bnpatterns.check(path, ignore=["isolated-node"]).findings
    assert (finding.pattern, finding.help) == ("unknown-parent", "Did you mean `Spring`?")
    assert line_of(path, finding) == '"Inflow": "Sprng",'


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: reach(d).update(instances={"r": {"class": "Reach"}}), "but Reach contains Reach"),
        (lambda d: d["instances"]["upper"].update({"class": "Raech"}), "Did you mean `Reach`"),
        (lambda d: d["instances"].update(x={"class": "Reach", "link": {}}), "Did you mean `links`"),
        (lambda d: d["instances"].update(x={"class": "Reach", "inputs": {}}), "can only give `links`"),
        (lambda d: d["instances"].update(x="Reach"), "the instance x must be an object"),
        (lambda d: d["instances"].update({"a.b": {"class": "Reach"}}), "without `.`"),
        (lambda d: d["instances"]["upper"]["links"].update(Runoff="Rain"), "no input of Reach"),
        (lambda d: d["instances"]["upper"]["links"].update(Rain=3), "must be text"),
        (lambda d: d.update(instance=d.pop("instances")), "Is `instance` meant"),
        (lambda d: d.update(instances=["upper"]), "`instances` must be like"),
        (lambda d: d.update(edges=[["Rain", "upper.Grazing"]]), "cannot lead into an instance"),
        (lambda d: d.update(fragments={"upper": {}}), "its class declares its interface"),
        (lambda d: d["nodes"].update({"upper.Runoff": {}}), "no other node can have it"),
        (lambda d: reach(d).update(targets=["Runoff"]), "belongs at the top level"),
        (lambda d: reach(d).update(outputs=["Outflo"]), "Did you mean `Outflow`"),
        (lambda d: reach(d).update(inputs=["Runoff"]), "has parents"),
        (lambda d: reach(d).update(inputs="Rain"), "must be a list"),
    ],
)
def test_a_broken_structure_is_refused_with_its_line(tmp_path, change, message):
    document = catchment()
    change(document)
    with pytest.raises(BNPatternsError, match=message) as caught:
        bnpatterns.load(written(tmp_path, document))
    assert caught.value.line


@pytest.mark.parametrize(("levels", "copies", "what"), [(60, 2, "nodes and instances"), (3000, 1, "levels")])
def test_runaway_expansion_is_refused_before_it_starts(levels, copies, what):
    classes = {"C0": {"nodes": {"A": {}}}}
    for level in range(levels):
        classes[f"C{level + 1}"] = {"instances": {f"i{k}": {"class": f"C{level}"} for k in range(copies)}}
    with pytest.raises(BNPatternsError, match=f"{what}.* past the limit"):
        bnpatterns.load({"classes": classes, "instances": {"top": {"class": f"C{levels}"}}, "nodes": {}})


def test_other_meanings_of_the_keys_survive():
    network = bnpatterns.load({"classes": ["cat", "dog"], "instances": 150, "nodes": {"A": {}}})
    assert network.attributes == {"classes": ("cat", "dog"), "instances": 150}


def test_an_unused_class_is_noted():
    document = catchment()
    document["classes"]["Lake"] = {"nodes": {"Depth": {}}}
    assert bnpatterns.load(document).source.notes == ("No instance uses Lake, which went unchecked.",)

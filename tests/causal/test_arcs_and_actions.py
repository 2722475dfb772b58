from itertools import product

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import bnpatterns
from bnpatterns.model import Network, Node
from tests.networks import joint, random_network


def findings(network, card, **options):
    return bnpatterns.check(network, select=card, **options).findings


def with_zeros(network, rng):
    tables = ((node, np.where(node.table < rng.choice([0, 0.25]), 0, node.table)) for node in network)
    return network.with_nodes(n.replace(table=t / t.sum(axis=-1, keepdims=True)) for n, t in tables)


@pytest.mark.parametrize("seed", range(40))
def test_any_order_in_time_is_reached_with_the_joint_unchanged(seed):
    rng = np.random.default_rng(seed)
    network = with_zeros(random_network(rng), rng)
    times = dict(zip(network.nodes, rng.permutation(6).tolist(), strict=True))
    network = network.with_nodes(node.declare(time=times[node.name]) for node in network)
    result = bnpatterns.fix(network, apply="arc-against-idiom")
    assert not result.refused
    assert all(record.kind == "exact" and record.deviation <= 1e-9 for record in result.applied)
    assert all(times[parent] < times[child] for parent, child in result.network.arcs)
    assert np.abs(joint(result.network, list(network.nodes)) - joint(network)).max() < 1e-12
    assert all(found.severity != "error" for found in result.report.findings)


def test_a_backward_chain_gains_no_arcs():
    table = [[0.9, 0.1], [0.3, 0.7]]
    nodes = [Node(f"N{n}", "ab", [f"N{n - 1}"], table).declare(time=-n) for n in range(1, 7)]
    network = Network.of([Node("N0", "ab", (), [0.4, 0.6]).declare(time=0), *nodes])
    fixed = bnpatterns.fix(network, apply="arc-against-idiom").network
    assert set(fixed.arcs) == {arc[::-1] for arc in network.arcs}


def test_symptoms_are_one_finding_and_a_sketch_is_just_turned_round():
    symptom = {"role": "Symptom"}
    flu = {"role": "condition", "parents": ["Cough", "Fever", "Season"], "signs": {"Cough": "+"}}
    model = {"nodes": {"Cough": symptom, "Fever": symptom, "Season": {}, "Flu": flu}}
    assert [found.nodes for found in findings(model, "arc-against-idiom")] == [("Flu", "Cough", "Fever")]
    fixed = bnpatterns.fix(model, apply="arc-against-idiom").network
    assert set(fixed.arcs) == {("Season", "Flu"), ("Flu", "Cough"), ("Flu", "Fever")}
    assert fixed.nodes["Cough"].attributes["signs"] == {"Flu": "+"}


def test_times_outrank_roles():
    reading, level = {"role": "measurement", "time": 1}, {"role": "quantity", "parents": ["Reading"]}
    assert findings({"nodes": {"Reading": reading, "Level": level}}, "arc-against-idiom")
    assert not findings({"nodes": {"Reading": reading, "Level": level | {"time": 2}}}, "arc-against-idiom")


@pytest.mark.parametrize(
    ("nodes", "words"),
    [
        ({"A": {}, "M": {"parents": ["A"]}, "B": {"parents": ["A", "M"]}}, "close a cycle"),
        ({"A": {"states": [0, 1], "table": [0.5, 0.5]}, "B": {"parents": ["A"]}}, "only one of A and B"),
        ({"A": {"type": "gaussian", "intercept": 0, "sd": 1}, "B": {"parents": ["A"]}}, "A is not defined"),
    ],
)
def test_an_arc_that_cannot_be_reversed_says_why(nodes, words):
    timed = nodes | {"A": nodes["A"] | {"time": 2}, "B": nodes["B"] | {"time": 1}}
    (found,) = findings({"nodes": timed}, "arc-against-idiom")
    assert found.fix is None
    assert words in found.help


def forced(network, name, position):
    node = network.nodes[name]
    return network.with_nodes([node.replace(parents=(), table=np.eye(len(node.states))[position])])


def test_an_intervention_node_keeps_the_joint_and_does_what_cutting_the_arcs_does():
    rng, reported = np.random.default_rng(0), 0
    for _ in range(60):
        network = with_zeros(random_network(rng), rng).declare(actions=["N3"], targets=["N5"])
        names, pair = list(network.nodes), joint(network, ["N3", "N5"])
        gap = max(
            np.abs(row / row.sum() - joint(forced(network, "N3", position), ["N5"])).sum() / 2
            for position, row in enumerate(pair)
            if row.any()
        )
        found = findings(network, "intervention-node")
        assert [f.details["distance"] for f in found] == pytest.approx([gap] if gap > 0.01 else [])
        if not found:
            continue
        reported += 1
        result = bnpatterns.fix(network, apply="intervention-node")
        assert [(record.kind, record.deviation <= 1e-9) for record in result.applied] == [("exact", True)]
        assert np.abs(joint(result.network, names) - joint(network)).max() < 1e-9
        off, *imposed = joint(result.network, ["do_N3", *names])
        assert np.abs(off / off.sum() - joint(network)).max() < 1e-12
        for position, cells in enumerate(imposed):
            assert np.abs(cells / cells.sum() - joint(forced(network, "N3", position))).max() < 1e-12
    assert 15 < reported < 55


LAWN = {
    "Cloud": {"states": ["no", "yes"], "table": [0.5, 0.5]},
    "Hose": {"states": ["off", "on"], "parents": ["Cloud"], "table": [[0.5, 0.5], [0.9, 0.1]]},
    "Wet": {
        "states": ["no", "yes"],
        "parents": ["Cloud", "Hose"],
        "table": [[1, 0], [0.1, 0.9], [0.2, 0.8], [0, 1]],
    },
}


@pytest.mark.parametrize("extension", ["json", "bif", "xdsl", "net", "dne", "xmlbif"])
def test_the_intervention_works_in_every_format(extension, tmp_path, run):
    bnpatterns.save({"nodes": LAWN}, path := tmp_path / f"lawn.{extension}")
    (tmp_path / "bnpatterns.toml").write_text('[models."lawn.*"]\nactions = ["Hose"]\ntargets = ["Wet"]\n')
    assert run("fix", path, "--apply", "intervention-node", "--in-place").code == 0
    assert bnpatterns.check(path).findings == ()
    assert bnpatterns.query(path, "Wet", {"do_Hose": "set_off"})["Wet"]["yes"] == pytest.approx(0.4)
    assert bnpatterns.query(path, "Wet")["Wet"]["yes"] == pytest.approx(0.635)


def test_an_intervention_node_is_known_by_its_effect():
    network = bnpatterns.fix({"nodes": LAWN, "actions": ["Hose"]}, apply="intervention-node").network
    hose = network.nodes["Hose"].replace(parents=("Policy", "Cloud"))
    policy = Node("Policy", ("none", "ban", "order"), (), [0.8, 0.1, 0.1])
    own = bnpatterns.load({"nodes": LAWN, "actions": ["Hose"]}).with_nodes([policy, hose])
    assert not findings(own, "intervention-node")


def test_without_tables_an_open_back_door_is_enough():
    nodes = {"Act": {"role": "action"}, "Result": {"parents": ["Act"]}}
    assert not findings({"nodes": nodes}, "intervention-node")
    (found,) = findings({"nodes": nodes, "bidirected": [["Act", "Result"]]}, "intervention-node")
    assert "back door" in found.message


@pytest.mark.parametrize("seed", range(20))
def test_the_back_doors_of_many_actions_are_those_that_networkx_finds(seed):
    network = random_network(np.random.default_rng(seed), nodes=8, most_parents=2)
    sketch = Network.of((node.replace(table=None) for node in network), actions=list(network.nodes))
    graph, expected = nx.DiGraph(network.arcs), {}
    for action in graph:
        cut = nx.restricted_view(graph, [], graph.out_edges(action))
        below = (name for name in network.nodes if name in nx.descendants(graph, action))
        if first := next((name for name in below if not nx.is_d_separator(cut, action, name, set())), None):
            expected[action] = first
    found = findings(sketch, "intervention-node")
    assert dict(finding.nodes for finding in found) == expected
    assert all(graph.has_edge(f.details["path"][1], f.details["path"][0]) for f in found)


def colliders(arcs):
    joined = set(map(frozenset, arcs))
    return {(a, c, b) for a, c in arcs for b, d in arcs if c == d and a < b and {a, b} not in joined}


@pytest.mark.parametrize("seed", range(40))
def test_unsettled_arcs_are_those_that_an_equivalent_graph_reverses(seed):
    rng = np.random.default_rng(seed)
    network = random_network(rng, most_parents=2).declare(causal=True, learnt=True)
    known = [arc for arc in network.arcs if rng.random() < 0.15]
    turned = set()
    for flips in product([False, True], repeat=len(network.arcs)):
        arcs = {arc[::-1] if flip else arc for arc, flip in zip(network.arcs, flips, strict=True)}
        is_alike = colliders(arcs) == colliders(network.arcs) and arcs.issuperset(known)
        if is_alike and nx.is_directed_acyclic_graph(nx.DiGraph(arcs)):
            turned |= set(network.arcs) - arcs
    found = findings(network.declare(whitelist=known), "causal-direction")
    assert sorted(tuple(arc) for f in found for arc in f.details["arcs"]) == sorted(turned)


def test_direction_is_only_questioned_in_a_model_that_is_both_causal_and_learnt():
    model = {"nodes": LAWN, "actions": ["Hose"]}
    for declared in ({"causal": True}, {"learnt": True}):
        assert bnpatterns.check(model | declared, select="causal-direction").skipped
    acted_on = bnpatterns.fix(model | {"causal": True, "learnt": True}, apply="intervention-node").network
    assert len(findings(acted_on, "causal-direction")[0].details["arcs"]) == 3


def test_a_learnt_model_says_so():
    cases = bnpatterns.sample({"nodes": LAWN}, 300)
    learnt = bnpatterns.learn_exhaustive(cases).network
    assert findings(learnt.declare(causal=True), "causal-direction")


def test_the_zeros_that_an_intervention_imposes_are_not_floored():
    network = bnpatterns.fix({"nodes": LAWN, "actions": ["Hose"]}, apply="intervention-node").network
    assert [found.nodes for found in findings(network, "almost-never")] == [("Wet",)]


def test_fitting_keeps_the_rows_that_an_intervention_imposes():
    cases = bnpatterns.sample({"nodes": LAWN}, 2000)
    network = bnpatterns.fix({"nodes": LAWN, "actions": ["Hose"]}, apply="intervention-node").network
    assert not findings(network, "data-mismatch", data=cases)
    table = bnpatterns.fit(network, cases).network.nodes["Hose"].table
    assert table[1:].tolist() == network.nodes["Hose"].table[1:].tolist()
    assert 0 < np.abs(table[0] - LAWN["Hose"]["table"]).max() < 0.05


def test_no_fix_removes_a_node_that_has_a_role():
    nodes = {"A": {}, "B": {"parents": ["A"], "role": "exposure"}, "C": {"parents": ["B"]}}
    assert not bnpatterns.fix({"nodes": nodes}, apply="pass-through-node").applied


def test_an_ordinary_cause_with_certain_rows_is_refitted():
    nodes = {
        "Dose": {"states": ["nil", "some", "lethal"], "table": [0.3, 0.4, 0.3]},
        "Dies": {"states": ["no", "yes"], "parents": ["Dose"], "table": [[1, 0], [0.5, 0.5], [0, 1]]},
    }
    cases = pd.DataFrame({"Dose": ["nil", "some", "lethal"] * 20, "Dies": ["no", "yes"] * 30})
    table = bnpatterns.fit({"nodes": nodes}, cases).network.nodes["Dies"].table
    np.testing.assert_allclose(table, 0.5)

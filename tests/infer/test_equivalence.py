"""Edits are built from the brute-force joint, so the proofs are tested against independent arithmetic."""

import numpy as np
import pytest

from bnpatterns.errors import UnsupportedError
from bnpatterns.infer.change import Change
from bnpatterns.infer.equivalence import approximation, deviation
from bnpatterns.infer.shifts import Shifts
from bnpatterns.model import Edit, Network, Node, Regression, Slice, apply_edits
from bnpatterns.model.graph import is_acyclic, markov_blanket
from tests.networks import joint, random_network

AB = ("a", "b")


def refit(network, name, parents):
    table = joint(network, [*parents, name])
    return network.nodes[name].replace(parents=parents, table=table / table.sum(-1, keepdims=True))


def along(network, parent, change):
    """The parent's children, with `change(table, axis)` made to their tables."""
    children = [network.nodes[name] for name in network.children[parent]]
    return [child.replace(table=change(child.table, child.parents.index(parent))) for child in children]


def reversed_arc(network, rng):
    parent, child = network.arcs[rng.integers(len(network.arcs))]
    both = dict.fromkeys((*network.nodes[parent].parents, *network.nodes[child].parents))
    shared = [name for name in both if name != parent]
    return network, Edit("", (refit(network, child, shared), refit(network, parent, [*shared, child])))


def summed_out(network, rng):
    name = f"N{rng.integers(5)}"
    put = []
    for child in network.children[name]:
        both = dict.fromkeys((*network.nodes[child].parents, *network.nodes[name].parents))
        put.append(refit(network, child, [parent for parent in both if parent != name]))
    return network, Edit("", tuple(put), remove=(name,))


def reordered_states(network, rng):
    node = network.nodes[f"N{rng.integers(5)}"]
    put = along(network, node.name, np.flip) if rng.random() < 0.8 else []
    return network, Edit("", (node.replace(states=node.states[::-1], table=node.table[..., ::-1]), *put))


def merged_states(network, rng):
    node = network.nodes[f"N{rng.integers(5)}"]
    count = len(node.states)
    if rng.random() < 0.7:
        network = network.with_nodes(along(network, node.name, lambda t, a: t.take([1, *range(1, count)], a)))
    table = np.concatenate([node.table[..., :2].sum(-1, keepdims=True), node.table[..., 2:]], -1)
    put = along(network, node.name, lambda table, axis: table.take(range(1, count), axis))
    put.append(node.replace(states=("low", *node.states[2:]), table=table))
    return network, Edit("", tuple(put), state_maps={node.name: {"s0": "low", "s1": "low"}})


def dropped_state(network, rng):
    node = network.nodes[f"N{rng.integers(5)}"]
    rest = node.table[..., 1:] / node.table[..., 1:].sum(-1, keepdims=True)
    if rng.random() < 0.7:
        network = network.with_nodes([node.replace(table=np.insert(rest, 0, 0, axis=-1))])
    put = along(network, node.name, lambda table, axis: np.delete(table, 0, axis))
    put.append(node.replace(states=node.states[1:], table=rest))
    return network, Edit("", tuple(put), state_maps={node.name: {"s0": None}})


def with_copy(network, rng):
    parent, child = network.arcs[rng.integers(len(network.arcs))]
    states, node = network.nodes[parent].states, network.nodes[child]
    rewired = node.replace(parents=["Copy" if name == parent else name for name in node.parents])
    return network, Edit("", (Node("Copy", states, [parent], np.eye(len(states))), rewired))


def true_deviation(network, edit):
    after = apply_edits(network, [edit])
    if not is_acyclic(after):
        return 1
    survivors = [name for name in network.nodes if name not in edit.remove]
    before = joint(network, survivors)
    for axis, name in enumerate(survivors):
        becomes = [edit.state_maps.get(name, {}).get(state, state) for state in network.nodes[name].states]
        moves = np.array([[old == new for new in after.nodes[name].states] for old in becomes])
        before = np.moveaxis(np.tensordot(before, moves, (axis, 0)), -1, axis)
    return np.abs(before - joint(after, survivors)).max()


@pytest.mark.parametrize(
    "make", [reversed_arc, summed_out, reordered_states, merged_states, dropped_state, with_copy]
)
def test_an_edit_passes_just_when_the_joint_is_unchanged(make):
    verdicts = []
    for seed in range(80):
        rng = np.random.default_rng(seed)
        network, edit = make(random_network(rng, nodes=6, most_states=4), rng)
        if seed % 4 == 0 and edit.put:
            first, *others = edit.put
            noisy = first.table + rng.uniform(0, 0.001, first.table.shape)
            spoilt = first.replace(table=noisy / noisy.sum(-1, keepdims=True))
            edit = Edit("", (spoilt, *others), edit.remove, state_maps=edit.state_maps)
        verdicts.append(deviation(network, edit) <= 1e-9)
        assert verdicts[-1] == (true_deviation(network, edit) <= 1e-12), seed
    assert 10 < sum(verdicts) < 75


def test_a_blanket_is_exact_only_for_its_query():
    outright = []
    for seed in range(30):
        network = random_network(np.random.default_rng(seed), nodes=8, most_parents=2)
        kept = markov_blanket(network, "N4") | {"N4"}
        roots = [refit(network, name, []) for name in kept - {"N4", *network.children["N4"]}]
        remove = tuple(network.nodes.keys() - kept)
        assert deviation(network, Edit("", tuple(roots), remove, query=("N4",))) <= 1e-9
        outright.append(deviation(network, Edit("", tuple(roots), remove)) <= 1e-9)
        target = network.nodes["N4"]
        flipped = target.replace(table=target.table[..., ::-1])
        assert deviation(network, Edit("", (*roots, flipped), remove, query=("N4",))) > 1e-4
    assert not all(outright)


def pair():
    return Network.of([Node("A", AB, table=[0.3, 0.7]), Node("B", AB, ["A"], [[0.9, 0.1], [0.2, 0.8]])])


def test_an_intervention_node_is_exact_while_it_is_off():
    network = pair()
    switch = Node("Do", ("off", "on"), type="decision")
    table = np.stack([network.nodes["B"].table, [[0, 1], [0, 1]]], axis=1)
    put = (switch, network.nodes["B"].replace(parents=["A", "Do"], table=table))
    assert deviation(network, Edit("", put, given={"Do": "off"})) == 0
    assert deviation(network, Edit("", put, given={"Do": "on"})) == pytest.approx(0.9)


def test_hanging_arcs_and_clashing_names_fail():
    network = pair()
    first, second = network.nodes.values()
    assert deviation(network, Edit("", remove=("A",))) == 1
    assert deviation(network, Edit("", (first.replace(name="C"),), renamed={"A": "C"})) == 1
    assert deviation(network, Edit("", (first.replace(name="B"),), renamed={"A": "B"})) == 1
    swapped = (first.replace(name="B"), second.replace(name="A", parents=["B"]))
    assert deviation(network, Edit("", swapped, renamed={"A": "B", "B": "A"})) == 0


def test_renamed_states_need_a_map():
    network = pair()
    put = (network.nodes["A"].replace(states=("x", "y")),)
    assert deviation(network, Edit("", put, state_maps={"A": {"a": "x", "b": "y"}})) == 0
    assert deviation(network, Edit("", put, state_maps={"A": {"a": "y", "b": "x"}})) > 0.3
    with pytest.raises(UnsupportedError, match="state a of A"):
        deviation(network, Edit("", put))


def test_a_hub_with_hundreds_of_children():
    hub = Node("Hub", "abc", table=[0.2, 0.3, 0.5])
    children = [Node(f"C{n}", AB, ["Hub"], [[0.1, 0.9], [0.1, 0.9], [0.6, 0.4]]) for n in range(500)]
    network = Network.of([hub, *children])
    put = [Node("Hub", ("ab", "c"), table=[0.5, 0.5]), *(c.replace(table=c.table[1:]) for c in children)]
    maps = {"Hub": {"a": "ab", "b": "ab"}}
    assert deviation(network, Edit("", tuple(put), state_maps=maps)) == 0
    put[-1] = put[-1].replace(table=[[0.1, 0.9], [0.5, 0.5]])
    assert deviation(network, Edit("", tuple(put), state_maps=maps)) == pytest.approx(0.1)


def test_nodes_without_discrete_tables():
    level = Node("Level", type="gaussian", regressions=[Regression((), 1, (), 2)])
    flow = Node("Flow", (), ["Level"], type="gaussian", regressions=[Regression((), 0, (0,), 1)])
    cost = Node("Cost", parents=["Flow"], type="continuous", attributes={"formula": "2 * Flow + Flows"})
    network = Network.of([level, flow, cost, Node("Blank", AB)])
    assert deviation(network, Edit("", remove=("Blank", "Cost"), attributes={"targets": ["Flow"]})) == 0
    alone = flow.replace(parents=(), regressions=[Regression((), 0, (), 1)])
    assert deviation(network, Edit("", (alone,), remove=("Level",))) == 0
    rewritten = cost.replace(parents=["F"]).declare(formula="2 * F + Flows")
    assert deviation(network, Edit("", (flow.replace(name="F"), rewritten), renamed={"Flow": "F"})) == 0
    with pytest.raises(UnsupportedError, match="Cost"):
        deviation(
            network, Edit("", (flow.replace(name="F"), cost.replace(parents=["F"])), renamed={"Flow": "F"})
        )
    sloped = network.with_nodes([flow.replace(regressions=[Regression((), 0, (1e-10,), 1)])])
    with pytest.raises(UnsupportedError, match="Flow is a gaussian node"):
        deviation(sloped, Edit("", (alone,)))


def test_a_delayed_child_counts():
    later = Slice(("A",), (1,), [[0.9, 0.1], [0.2, 0.8]])
    network = Network.of([pair().nodes["A"], Node("B", AB, table=[0.5, 0.5], temporal={1: later})])
    assert deviation(network, Edit("", remove=("A",))) == 1
    flipped = Node("A", ("b", "a"), table=[0.7, 0.3])
    follower = network.nodes["B"].replace(temporal={1: Slice(("A",), (1,), later.table[::-1])})
    assert deviation(network, Edit("", (flipped, follower))) == 0
    with pytest.raises(UnsupportedError, match="B has delayed arcs"):
        deviation(network, Edit("", (flipped,)))


def test_an_approximation_states_its_true_error():
    for seed in range(30):
        rng = np.random.default_rng(seed)
        network, edit = with_copy(random_network(rng, nodes=6), rng)
        copy, child = edit.put
        edit = Edit("", (copy.replace(table=0.8 * copy.table + 0.2 / len(copy.states)), child))
        after, old = apply_edits(network, [edit]), network.nodes[child.name]
        errors = 0.5 * np.abs(refit(after, old.name, old.parents).rows - old.rows).sum(-1)
        found = approximation(Change(network, edit))
        assert found.worst_row == pytest.approx(errors.max())
        assert found.node == old.name
        assert errors[network.row_number(old, found.row)] == pytest.approx(errors.max())
        shifts = {n: 0.5 * np.abs(joint(after, [n]) - joint(network, [n])).sum() for n in network.nodes}
        assert Shifts(network, network.nodes).of(Change(network, edit)) == pytest.approx(shifts)


def test_a_shift_that_cannot_be_worked_out_is_none():
    network = pair().with_nodes([Node("C", AB, ["B"])])
    edit = Edit("", (Node("B", AB, table=[0.5, 0.5]),))
    assert approximation(Change(network, edit)) == (pytest.approx(0.4), "B", {"A": "a"})
    assert Shifts(network, "ABC").of(Change(network, edit)) == {"A": 0, "B": pytest.approx(0.09), "C": None}

import numpy as np
import pytest

from bnpatterns.infer.change import Change
from bnpatterns.infer.equivalence import approximation, deviation
from bnpatterns.model import Network, Node, Slice, apply_edits
from bnpatterns.rules.structure.divorcing_tables import divorce_edit, plan_divorce
from tests.networks import joint


def family(table, states=None, names="ABCDEFGHIJKLMNOP", **attributes):
    sizes = table.shape[:-1]
    parents = [
        Node(name, states or [f"s{i}" for i in range(size)], (), np.full(size, 1 / size))
        for name, size in zip(names, sizes, strict=False)
    ]
    own = [f"y{i}" for i in range(table.shape[-1])]
    return Network.of([*parents, Node("Y", own, [p.name for p in parents], table, attributes=attributes)])


def planted(rng, noise=0.0):
    """A table in which a random group of parents acts through two or three classes."""
    sizes = rng.integers(2, 4, size=5)
    classes = rng.permutation(sizes[0] * sizes[1] * sizes[2]).reshape(sizes[:3]) % rng.integers(2, 4)
    slices = rng.dirichlet(np.ones(rng.integers(2, 4)), size=(3, *sizes[3:]))
    table = slices[classes] + noise * rng.random((*sizes, slices.shape[-1]))
    return family((table / table.sum(axis=-1, keepdims=True)).transpose(*rng.permutation(5), 5))


def through(classes, rest=(2, 2), seed=0):
    return np.random.default_rng(seed).dirichlet([1, 1], size=(classes.max() + 1, *rest))[classes]


def divorced(network, **options):
    plan = plan_divorce(network, network.nodes["Y"], **options)
    return plan, apply_edits(network, [divorce_edit(network, plan)])


@pytest.mark.parametrize("seed", range(25))
def test_exact_divorcing_keeps_the_joint_and_leaves_nothing_to_gain(seed):
    network = planted(np.random.default_rng(seed))
    plan, after = divorced(network)
    assert plan.exact
    assert plan.after == sum(after.parameter_count(node) for node in (plan.child, *plan.added)) < plan.before
    assert np.abs(joint(after, list(network.nodes)) - joint(network)).max() < 1e-9
    assert deviation(network, divorce_edit(network, plan)) < 1e-9
    assert all(plan_divorce(after, node) is None for node in after)


@pytest.mark.parametrize("seed", range(15))
def test_clustering_states_its_true_error_and_spends_the_tolerance_once(seed):
    network = planted(np.random.default_rng(seed), noise=0.03)
    assert plan_divorce(network, network.nodes["Y"]) is None
    plan, after = divorced(network, tolerance=0.05)
    whole = joint(after, list(network.nodes))
    error = 0.5 * np.abs(whole / whole.sum(-1, keepdims=True) - network.nodes["Y"].table).sum(-1).max()
    assert 0 < error <= 0.05
    assert plan.worst_row == pytest.approx(error, abs=1e-12)
    assert approximation(Change(network, divorce_edit(network, plan))).worst_row == pytest.approx(
        error, abs=1e-9
    )
    assert all(plan_divorce(after, node, tolerance=0.05) is None for node in after)


@pytest.mark.parametrize(
    ("classes", "states"),
    [
        ([[0, 1], [1, 1]], ("all_no", "any_yes")),
        ([[0, 1], [1, 2]], ("all_no", "exactly_1_yes", "all_yes")),
        ([[0, 1], [0, 0]], ("A_yes_or_B_no", "A_no_and_B_yes")),
        ([[0, 0], [1, 2]], ("A_no", "A_yes_and_B_no", "all_yes")),
    ],
)
def test_states_are_named_for_what_they_hold(classes, states):
    plan, _ = divorced(family(through(np.array(classes), rest=(2, 2, 2, 2)), states=["no", "yes"]))
    assert [(node.name, node.states) for node in plan.added] == [("A_B_group", states)]
    assert (
        plan.added[0].attributes["description"].startswith("The combinations of A and B that Y treats alike.")
    )


def test_nested_groups_are_named_in_terms_of_the_original_parents():
    any_failed = np.indices([2] * 7).max(axis=0)
    plan, _ = divorced(family(np.array([[0.99, 0.01], [0.2, 0.8]])[any_failed], states=["ok", "failed"]))
    assert plan.after <= 24
    assert {node.states for node in plan.added} == {("all_ok", "any_failed")}


def test_declarations_about_the_old_parents_go():
    table = through(np.array([[0, 1], [1, 1]]))
    plan, _ = divorced(family(table, signs={"A": "+", "D": "-"}, definition="noisy-max", fragment="river"))
    assert plan.child.attributes == {"signs": {"D": "-"}, "fragment": "river"}
    assert plan.added[0].attributes["fragment"] == "river"


def test_a_taken_name_is_not_reused():
    network = family(through(np.array([[0, 1], [1, 1]])), names=["A", "B", "A_B_group", "D"])
    assert [node.name for node in divorced(network)[0].added] == ["A_B_group_2"]


def test_given_groups_replace_the_search():
    network = family(through(np.array([[0, 1], [1, 1]])))
    assert plan_divorce(network, network.nodes["Y"], groups=[["C", "D"], ["A", "Z"]]) is None
    assert divorced(network, groups=[["B", "A"]])[0].added[0].parents == ("A", "B")


def test_delayed_arcs_and_formulas_are_left_alone():
    network = family(through(np.array([[0, 1], [1, 1]])))
    child = network.nodes["Y"]
    assert plan_divorce(network, child.replace(temporal={1: Slice(("Y",), (1,))})) is None
    assert plan_divorce(network, child.declare(formula="A or B")) is None


def test_the_report_spells_out_what_each_state_stands_for():
    network = family(
        through(np.array([[0, 1, 1], [1, 1, 0], [1, 1, 0]]), rest=(3,)), states=["lo", "mid", "hi"]
    )
    (exhibit,) = divorce_edit(network, divorced(network)[0]).exhibits
    assert exhibit.rows[0] == ("A_B_group", "like_lo_lo", "A is lo and B is lo; or A is not lo and B is hi")

"""The cards about a table's numbers. Each approximate fix must state its true error."""

from itertools import product
from statistics import NormalDist

import numpy as np
import pytest

import bnpatterns
from bnpatterns.model import Network, Node
from bnpatterns.model.validity import table_fault
from bnpatterns.rules.parameters.noisy_max import is_beyond_reach
from tests.networks import CASES, joint

YES_NO = ("no", "yes")


def family(table, states=None, **declared):
    """Y given ordered parents A, B..., and Y's child Z, which is the target."""
    table = np.asarray(table, dtype=float)
    *sizes, levels = table.shape

    def node(name, size, parents, rows):
        return Node(name, states or [f"s{i}" for i in range(size)], parents, rows).declare(ordered=True)

    parents = [
        node(name, size, (), np.full(size, 1 / size)) for name, size in zip("ABCD", sizes, strict=False)
    ]
    child = node("Y", levels, [parent.name for parent in parents], table).declare(**declared)
    effect = np.linspace(0.1, 0.8, levels)
    return Network.of(
        [*parents, child, Node("Z", YES_NO, ["Y"], np.column_stack([1 - effect, effect]))], targets=["Z"]
    )


def found(network, pattern):
    return [
        finding for finding in bnpatterns.check(network, select=[pattern]).findings if finding.nodes[0] != "Z"
    ]


def approximated(network, pattern, tolerance=0.05):
    """Y after the fix, whose stated costs are compared with those of the brute-force joints."""
    result = bnpatterns.fix(network, apply=[pattern], nodes=["Y"], tolerance=tolerance)
    (record,) = result.applied
    after, old = result.network, network.nodes["Y"]
    rows = joint(after, [*old.parents, "Y"])
    worst = 0.5 * np.abs(rows / rows.sum(axis=-1, keepdims=True) - old.table).sum(axis=-1).max()
    assert record.kind == "approximate"
    assert record.worst_row == pytest.approx(worst, abs=1e-9)
    assert record.target_shifts["Z"] == pytest.approx(
        abs(joint(after, ["Z"]) - joint(network, ["Z"]))[0], abs=1e-9
    )
    assert not found(after, pattern)
    return after.nodes["Y"]


def shaken(rng, table, amount):
    moved = table + amount * rng.random(table.shape)
    return moved / moved.sum(axis=-1, keepdims=True)


def noisy_max(rng, sizes, levels):
    """By enumerating what each cause produces."""
    effects = [rng.dirichlet(np.ones(levels), size) for size in sizes]
    for effect in effects:
        effect[rng.integers(len(effect))] = np.eye(levels)[0]
    leak = rng.dirichlet([10] + [1] * (levels - 1))
    table = np.zeros((*sizes, levels))
    for row in np.ndindex(*sizes):
        causes = [leak, *(effect[state] for effect, state in zip(effects, row, strict=True))]
        for outcome in product(range(levels), repeat=len(causes)):
            table[row][max(outcome)] += np.prod(
                [cause[level] for cause, level in zip(causes, outcome, strict=True)]
            )
    return table


def ranked(weights, sd, size=3, levels=4):
    table = np.zeros((size,) * len(weights) + (levels,))
    for row in np.ndindex(*table.shape[:-1]):
        middles = (np.array(row) + 0.5) / size
        curve = NormalDist(np.abs(weights) @ np.where(np.array(weights) > 0, middles, 1 - middles), sd)
        table[row] = np.diff([curve.cdf(edge / levels) for edge in range(levels + 1)])
    return table / table.sum(axis=-1, keepdims=True)


def test_the_planted_transposition_is_blamed_on_its_row():
    river = bnpatterns.load(CASES / "planted/26_transposed_entry.bif")
    signed = river.with_nodes([river.nodes["Bloom"].declare(signs={"Temp": "+", "Nutrients": "+"})])
    report = bnpatterns.check(signed, select=["non-monotone-influence"])
    assert not report.findings
    assert "`ordered`" in report.skipped[0].reason
    ordered = signed.with_nodes(node.declare(ordered=True) for node in signed)
    (finding,) = found(ordered, "non-monotone-influence")
    assert finding.row == {"Nutrients": "high", "Temp": "20_30"}
    assert finding.details["reversal"] == pytest.approx(0.4)
    result = bnpatterns.fix(ordered, apply=["non-monotone-influence"])
    assert not result.applied
    assert "by 0.2," in result.refused[0].reason


@pytest.mark.parametrize("seed", range(15))
def test_repaired_tables_obey_every_sign(seed):
    table = np.random.default_rng(seed).dirichlet(np.ones(3), size=(3, 2, 3))
    network = family(table, signs={"A": "+", "C": "-"})
    at_most = approximated(network, "non-monotone-influence", tolerance=1).table.cumsum(axis=-1)
    assert np.diff(at_most, axis=0).max() < 1e-9
    assert np.diff(at_most, axis=2).min() > -1e-9


def test_a_higher_mean_is_not_enough_and_a_stray_sign_is_reported():
    table = [[0.1, 0.8, 0.1], [0.2, 0.2, 0.6]]
    assert (
        "s1 or higher falls from 0.9 to 0.8"
        in found(family(table, signs={"A": "+"}), "non-monotone-influence")[0].message
    )
    assert (
        "not one of its parents"
        in found(family(table, signs={"a": "+"}), "non-monotone-influence")[0].message
    )


def test_the_planted_zero_is_found_when_selected():
    (finding,) = bnpatterns.check(CASES / "planted/29_elicited_zero.bif", select=["almost-never"]).findings
    assert (finding.nodes, finding.row, finding.line) == (("FishKill",), {"Bloom": "no"}, 50)


def test_only_rows_with_zeros_are_floored():
    rows = approximated(family([[1, 0, 0], [0.5, 0.5 - 1e-9, 1e-9]], definition="noisy-max"), "almost-never")
    assert rows.table[0] == pytest.approx(np.array([1, 1e-5, 1e-5]) / (1 + 2e-5), rel=1e-12)
    assert rows.table[1].tolist() == [0.5, 0.5 - 1e-9, 1e-9]
    assert "definition" not in rows.attributes


@pytest.mark.parametrize("seed", range(10))
def test_weak_arcs_go_with_their_signs(seed):
    rng = np.random.default_rng(seed)
    table = shaken(
        rng, np.broadcast_to(np.array([[0.7, 0.2, 0.1], [0.1, 0.3, 0.6]])[:, None], (3, 2, 2, 3)), 0.01
    )
    network = family(table, signs={"A": "+", "B": "+"})
    strength = max(np.abs(table[i] - table[j]).sum(axis=-1).max() / 2 for i in range(3) for j in range(3))
    assert found(network, "weak-arc")[0].details["strengths"]["A"] == pytest.approx(strength)
    after = approximated(network, "weak-arc")
    assert (after.parents, after.attributes["signs"]) == (("B",), {"B": "+"})


def test_an_arc_with_no_effect_or_just_enough_is_not_weak():
    assert not found(family([[0.3, 0.7], [0.3, 0.7]]), "weak-arc")
    assert not found(family([[0.3, 0.7], [0.28, 0.72]]), "weak-arc")


@pytest.mark.parametrize(
    ("outcomes", "states", "function"),
    [
        ([0, 1], YES_NO, "copy"),
        ([1, 0], YES_NO, "relabelling"),
        ([[0, 0], [0, 1]], YES_NO, "AND"),
        ([[0, 1], [1, 1]], YES_NO, "OR"),
        ([[0, 1], [1, 1]], ("True", "False"), "AND"),
        ([[0, 1], [1, 0]], YES_NO, "function"),
        ([[0, 1, 2], [1, 1, 2], [2, 2, 2]], "lmh", "MAX"),
        ([[0, 0, 0], [0, 1, 1], [0, 1, 2]], "lmh", "MIN"),
    ],
)
def test_functions_are_named_and_declared(outcomes, states, function):
    network = family(np.eye(len(states))[np.array(outcomes)], states)
    assert [finding.details["function"] for finding in found(network, "synthetic-node")] == [function]
    after = bnpatterns.fix(network, apply=["synthetic-node"]).network
    assert after.nodes["Y"] == network.nodes["Y"].declare(definition="deterministic")


@pytest.mark.parametrize("seed", range(12))
def test_an_exact_noisy_max_is_recognised_from_either_end(seed):
    table = noisy_max(np.random.default_rng(seed), (2, 3, 2), 2 + seed % 3)[..., :: -1 if seed % 2 else 1]
    network = family(table)
    result = bnpatterns.fix(network, apply=["canonical-model"])
    assert [record.kind for record in result.applied] == ["exact"]
    assert result.network.nodes["Y"] == network.nodes["Y"].declare(definition="noisy-max")


def test_the_strengths_of_a_noisy_or_are_recovered():
    absent = 0.9 * np.outer([1, 0.2], [0.4, 1])
    (finding,) = found(family(np.stack([absent, 1 - absent], axis=-1)), "canonical-model")
    assert {row[0]: row[2] for row in finding.exhibits[0].rows} == pytest.approx(
        {"A=s1": 0.8, "B=s0": 0.6, "leak": 0.1}
    )


@pytest.mark.parametrize("seed", range(10))
def test_a_near_noisy_max_is_fitted_at_least_as_well_as_its_source(seed):
    rng = np.random.default_rng(seed)
    source = noisy_max(rng, (2, 3, 2), 2 + seed % 2)
    table = shaken(rng, source, 0.03)
    after = approximated(family(table), "canonical-model")
    assert np.abs(after.table - table).sum(axis=-1).max() <= np.abs(source - table).sum(axis=-1).max()
    (finding,) = found(family(after.table), "canonical-model")
    assert finding.fix.kind == "exact"


@pytest.mark.parametrize("seed", range(20))
def test_the_quick_refusal_spares_every_table_that_is_near_a_noisy_max(seed):
    rng = np.random.default_rng(seed)
    exact = noisy_max(rng, rng.integers(2, 4, size=rng.integers(2, 4)), levels := rng.integers(2, 4))
    # Each row moves as far as it may, and all towards one state, which strains the bound most.
    moved = 0.95 * exact + 0.05 * np.eye(levels)[rng.integers(levels, size=exact.shape[:-1])]
    assert not any(is_beyond_reach(table, 0.05) for table in (moved, moved[..., ::-1]))
    assert not is_beyond_reach(exact, 0)


def test_the_quick_refusal_holds_up_to_the_distance_of_the_nearest_product():
    # The nearest product to an exclusive or is 0.5 in every cell.
    exclusive_or = np.eye(2)[[[0, 1], [1, 0]]]
    assert [is_beyond_reach(exclusive_or, limit) for limit in (0.49, 0.5)] == [True, False]


def test_an_exclusive_or_is_neither_canonical_nor_ranked():
    network = family(np.array([[0.9, 0.1], [0.1, 0.9]])[np.array([[0, 1], [1, 0]])])
    assert not found(network, "canonical-model")
    assert not found(network, "ranked-node")


@pytest.mark.parametrize(
    ("weights", "sd"), [((0.5, 0.3, 0.2), 0.15), ((0.7, -0.3), 0.08), ((-0.6, -0.4), 0.4)]
)
def test_weights_and_spread_are_recovered(weights, sd):
    (finding,) = found(family(ranked(weights, sd)), "ranked-node")
    assert [*finding.details["weights"].values(), finding.details["sd"]] == pytest.approx(
        [*weights, sd], abs=1e-3
    )
    after = approximated(family(shaken(np.random.default_rng(0), ranked(weights, sd), 0.01)), "ranked-node")
    stored = after.attributes["ranked_parameters"]
    assert after.table == pytest.approx(ranked(list(stored["weights"].values()), stored["sd"]), abs=1e-3)


@pytest.mark.parametrize(
    ("pattern", "table"),
    [
        ("almost-never", [[0.33, 0.33, 0.33], [0, 0.5, 0.5]]),
        ("non-monotone-influence", [[0.33, 0.33, 0.33], [0.1, 0.2, 0.7], [0.1, 0.25, 0.65]]),
        ("unreachable-state", [[0.49, 0.49, 0, 0, 0, 0], [0.2, 0.8, 0, 0, 0, 0]]),
    ],
)
def test_a_fix_does_not_turn_rounding_into_an_error(pattern, table):
    network = family(np.round(table, 2), signs={"A": "+"})
    (record,) = (result := bnpatterns.fix(network, apply=[pattern])).applied
    assert record.nodes[0] == "Y"
    assert table_fault(result.network, result.network.nodes["Y"]) is None

import numpy as np
import pytest

from bnpatterns.infer import cases as module
from bnpatterns.infer.cases import case_log_likelihoods, case_posteriors, expected_counts
from bnpatterns.model import Network, Node
from tests.infer.test_inference import marginal, weighted_joint, with_zeros
from tests.networks import random_network

MIXED_RATES = (0, 0, 0.3, 0.6, 1)


def gappy_cases(network, rng, count, rates=MIXED_RATES):
    cases = {}
    for node in network:
        gaps = rng.choice(rates)
        column = np.where(rng.random(count) < gaps, -1, rng.integers(0, len(node.states), count))
        if gaps < 1 or node.name == "N0":
            cases[node.name] = column.astype(np.int8)
    return cases


def evidence_of(network, cases, row):
    return {name: network.nodes[name].states[codes[row]] for name, codes in cases.items() if codes[row] >= 0}


@pytest.mark.parametrize(
    ("zeroed", "rates"), [(None, MIXED_RATES), ("_CELLS_PER_GAP", MIXED_RATES), ("_CASES_PER_COLUMN", [0.4])]
)
@pytest.mark.parametrize("chunk", [module._CHUNK_CELLS, 0])
def test_cases_match_brute_force(monkeypatch, zeroed, rates, chunk):
    """All cases on one tree, each by its own gaps, and those with few gaps apart from the rest."""
    if zeroed:
        monkeypatch.setattr(module, zeroed, 0)
    monkeypatch.setattr(module, "_CHUNK_CELLS", chunk)
    for seed in range(25):
        rng = np.random.default_rng(seed)
        network = random_network(rng, nodes=6).with_nodes([Node("One", ["only"], table=[1])])
        cases, weights = gappy_cases(network, rng, 9, rates), rng.random(9)
        found = case_posteriors(network, "N2", cases), case_log_likelihoods(network, cases)
        counts = expected_counts(network, cases, weights, network.nodes)
        for row, weight in enumerate(weights):
            evidence = evidence_of(network, cases, row)
            full = weighted_joint(network, evidence)
            assert found[1][row] == pytest.approx(np.log(full.sum()))
            for node in network:
                counts[node.name] -= weight * marginal(network, full, [*node.parents, node.name])
            evidence.pop("N2", None)
            assert found[0][row] == pytest.approx(
                marginal(network, weighted_joint(network, evidence), ["N2"])
            )
        assert max(np.abs(left).max() for left in counts.values()) < 1e-12


def test_impossible_cases_have_no_likelihood_and_count_no_nan():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        network = with_zeros(random_network(rng, nodes=5), rng)
        cases = gappy_cases(network, rng, 10)
        expected = [weighted_joint(network, evidence_of(network, cases, row)).sum() for row in range(10)]
        assert np.exp(case_log_likelihoods(network, cases)) == pytest.approx(expected)
        assert all(
            np.isfinite(c).all() for c in expected_counts(network, cases, None, network.nodes).values()
        )


def test_a_target_with_impossible_evidence_is_nan():
    network = Network.of([Node("A", "ab", table=[1, 0]), Node("B", "ab", ["A"], [[1, 0], [0, 1]])])
    found = case_posteriors(network, "A", {"B": np.array([0, 1, -1])})
    np.testing.assert_array_equal(found, [[1, 0], [np.nan, np.nan], [1, 0]])


def test_a_latent_class_with_many_indicators_does_not_underflow():
    nodes = [Node("Class", "ab", table=[0.3, 0.7])]
    nodes += [Node(f"C{n}", "ab", ["Class"], [[0.999, 0.001], [0.001, 0.999]]) for n in range(400)]
    cases = {f"C{n}": np.array([n < 200, 1], dtype=int) for n in range(400)}
    network = Network.of(nodes)
    np.testing.assert_allclose(case_posteriors(network, "Class", cases), [[0.3, 0.7], [0, 1]], atol=1e-9)
    assert case_log_likelihoods(network, cases)[0] == pytest.approx(200 * np.log(0.999 * 0.001))
    assert expected_counts(network, cases, None, ["Class"])["Class"] == pytest.approx([0.3, 1.7])


def test_a_few_gaps_in_a_graph_too_dense_for_one_tree():
    rng = np.random.default_rng(0)
    network = random_network(rng, nodes=300, most_parents=5)
    cases = {name: np.where(np.arange(300) == n, -1, 0) for n, name in enumerate(network.nodes)}
    filled = {name: np.array([0, 1, 2])[: len(network.nodes["N7"].states)] * (name == "N7") for name in cases}
    expected = np.logaddexp.reduce(case_log_likelihoods(network, filled))
    assert case_log_likelihoods(network, cases)[7] == pytest.approx(expected)

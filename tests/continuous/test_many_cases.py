"""Predicting many cases at once, against formulas and against a query for each case."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import brentq
from scipy.stats import norm

import bnpatterns
from bnpatterns.estimate import each_case
from bnpatterns.infer import gaussian as conditioning, mixed_cases
from bnpatterns.infer.mixture import Mixture
from tests.continuous.models import AB, coin, copula, gaussian, mixed, model

LEVELS = np.array([0.05, 0.25, 0.5, 0.75, 0.95])
TWO_KINDS = model(
    Kind=coin(0.3),
    Length=mixed({"Kind": AB}, [], [(20, 3), (30, 4)]),
    Weight=mixed({"Kind": AB}, ["Length"], [(0, 2, 8), (10, 1, 5)]),
)
LOGNORMAL = {"distribution": "lognormal", "meanlog": 0, "sdlog": 1}
NETWORKS = {
    "mixed": model(
        S=coin(0.4),
        T={"states": AB, "parents": ["S"], "table": [[1, 0], [0.3, 0.7]]},
        U={"states": AB, "parents": ["T"], "table": [[0.8, 0.2], [0.1, 0.9]]},
        X=mixed({"S": AB}, [], [(0, 1), (2, 0.5)]),
        Y=mixed({"T": AB}, ["X"], [(1, 1, 1), (-1, 0.5, 2)]),
        Z=gaussian(1, 0.5, X=1, Y=-1),
    ),
    "copula": model(X=copula(LOGNORMAL), Y=copula(LOGNORMAL, X=0.5), Z=copula(None, X=0.3, Y=-0.4)),
}


def root(weights, means, sds, level):
    return brentq(lambda x: weights @ norm.cdf(x, means, sds) - level, -1e4, 1e4, xtol=1e-13)


def test_a_hidden_kind_is_weighed_by_each_case_s_measurement(monkeypatch):
    monkeypatch.setattr(each_case, "answer_to", None)  # No case may need a query of its own.
    lengths = np.linspace(15, 35, 9)
    found = bnpatterns.predict(TWO_KINDS, {"Length": lengths}, "Weight").to_numpy()
    kinds = bnpatterns.predict(TWO_KINDS, {"Weight": lengths * 2}, "Kind")["a"]
    for length, row, kind in zip(lengths, found, kinds, strict=True):
        weights = [0.3, 0.7] * norm.pdf(length, [20, 30], [3, 4])
        weights, means, sds = weights / weights.sum(), np.array([2 * length, 10 + length]), np.array([8, 5])
        sd = np.sqrt(weights @ (sds**2 + means**2) - (weights @ means) ** 2)
        np.testing.assert_allclose(
            row, [weights @ means, sd, *(root(weights, means, sds, q) for q in LEVELS)]
        )
        odds = [0.3, 0.7] * norm.pdf(2 * length, [40, 40], np.hypot([6, 4], [8, 5]))
        assert kind == pytest.approx(odds[0] / odds.sum())


@pytest.mark.parametrize(("name", "target"), [*(("mixed", target) for target in "SUXZ"), ("copula", "Y")])
def test_cases_in_bulk_get_the_answers_of_single_queries(name, target, monkeypatch):
    monkeypatch.setattr(mixed_cases, "_CHUNK_CASES", 5)
    monkeypatch.setattr(conditioning, "_CHUNK_CELLS", 20)
    network, rng = bnpatterns.load(NETWORKS[name]), np.random.default_rng(0)
    frame = bnpatterns.sample(network, 80).drop(columns=target)
    frame = frame.mask((rng.random((8, frame.shape[1])) < 0.4).repeat(10, axis=0))
    found = bnpatterns.predict(network, frame, target).to_numpy()
    for row, (_, case) in zip(found, frame.iterrows(), strict=True):
        own = dict(bnpatterns.query(network, target, case.dropna().to_dict())[target])
        quantiles = own.pop("quantiles", {})
        np.testing.assert_allclose(row, [*own.values(), *quantiles.values()], rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize(
    ("name", "cases"),
    [
        ("mixed", {"S": list("abab"), "T": list("aabb"), "X": [0, 1, 2, 3]}),
        ("mixed", {"X": [0, 1, 1e200, 3]}),
        ("copula", {"X": [1, 2, -1, 3]}),
    ],
)
def test_an_impossible_case_leaves_its_neighbours_their_answers(name, cases):
    found = bnpatterns.predict(NETWORKS[name], pd.DataFrame(cases), "Y")
    assert found.isna().sum(axis=1).tolist() == [0, 0, 7, 0]


def test_quantiles_hold_for_curves_of_very_unequal_widths():
    rng = np.random.default_rng(0)
    curves = rng.dirichlet(np.ones(4), 50), rng.normal(0, 30, (50, 4)), 10 ** rng.uniform(-4, 2, (50, 4))
    expected = [[root(*own, level) for level in LEVELS] for own in zip(*curves, strict=True)]
    np.testing.assert_allclose(Mixture(*curves).quantiles(LEVELS), expected, atol=1e-9)


def test_a_quantile_lands_on_a_point_mass():
    mixture = Mixture(np.array([0.3, 0.4, 0.3]), np.array([-1.0, 0.25, 7]), np.zeros(3))
    assert mixture.quantiles(LEVELS).tolist() == [-1, -1, pytest.approx(0.25, abs=1e-10), 7, 7]

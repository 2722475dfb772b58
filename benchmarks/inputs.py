"""The files on which `commands` runs each job, generated at a given size in the working folder."""

from __future__ import annotations

import json
from pathlib import Path

import numpy as np
import pandas as pd

import bnpatterns as bn
from benchmarks.generated import generated

MODEL, CLASSES = "model.bif", "classes.json"
SMALL, CASES, GAPS = "small.bif", "cases.csv", "gaps.csv"
WIDE, DIVORCED, MEASURES = "wide.json", "divorced.json", "measures.csv"
MIXED, COPULA, MEASURE_GAPS, UNLABELLED = "mixed.json", "copula.json", "measure_gaps.csv", "unlabelled.csv"
BASELINE = "baseline.json"
STATES = {"states": ["no", "yes"]}


def lay_out(nodes: int, rows: int) -> None:
    bn.save(generated("random", nodes, flawed=True), MODEL)
    bn.write_baseline(bn.check(MODEL), BASELINE)
    _chain_of_instances(nodes // 2)
    bn.save(generated("random", 20), SMALL)
    cases = bn.sample(SMALL, rows)
    cases.to_csv(CASES, index=False)
    with_gaps(cases).to_csv(GAPS, index=False)
    _measurements(rows)


def with_gaps(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.mask(np.random.default_rng(0).random(frame.shape) < 0.05)


def _chain_of_instances(count: int) -> None:
    step = STATES | {"table": [[0.9, 0.1], [0.2, 0.8]]}
    nodes = {"In": STATES, "Middle": step | {"parents": ["In"]}, "Out": step | {"parents": ["Middle"]}}
    sources = ["Start", *(f"i{at}.Out" for at in range(count - 1))]
    document = {
        "classes": {"Step": {"inputs": ["In"], "outputs": ["Out"], "nodes": nodes}},
        "instances": {f"i{at}": {"class": "Step", "links": {"In": name}} for at, name in enumerate(sources)},
        "nodes": {"Start": STATES | {"table": [0.4, 0.6]}},
    }
    Path(CLASSES).write_text(json.dumps(document))


def _measurements(rows: int) -> None:
    """Twelve measures of four causes, an outcome Y of all four, and a model of each kind for them."""
    rng = np.random.default_rng(0)
    causes = rng.normal(size=(rows, 4))
    measures = pd.DataFrame(causes.repeat(3, axis=1) + rng.normal(size=(rows, 12))).add_prefix("M").round(3)
    measures.to_csv(UNLABELLED, index=False)
    bare = {name: {"type": "continuous"} for name in measures}
    measures["Y"] = np.where(causes.sum(axis=1) > rng.logistic(size=rows), "yes", "no")
    measures.to_csv(MEASURES, index=False)
    with_gaps(measures).to_csv(MEASURE_GAPS, index=False)

    bn.save(bn.load({"nodes": bare | {"Y": STATES | {"parents": list(bare)}}}), WIDE)
    bn.save(bn.fix(WIDE, measures[:1000], apply="parent-divorcing").network, DIVORCED)
    earlier = {name: list(bare)[at // 3 * 3 : at] for at, name in enumerate(bare)}
    chain = {name: node | {"parents": earlier[name]} for name, node in bare.items()}
    bn.save(bn.fit({"nodes": chain}, measures, copula=True).network, COPULA)
    switched = {name: node | {"parents": ["Y", *earlier[name]]} for name, node in bare.items()}
    bn.save(bn.fit({"nodes": {"Y": STATES, **switched}}, measures).network, MIXED)

"""Every command and its function, at three sizes: python -m benchmarks.commands [JOB...].

Commands are whole processes, in wall seconds. Functions are called in this process, in CPU seconds.
"""

from __future__ import annotations

import sys
import tempfile
import warnings
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import numpy as np
import pandas as pd

import bnpatterns as bn
from benchmarks.generated import generated
from benchmarks.timing import OURS, call_seconds, process_cost

ROOT = Path(__file__).resolve().parents[1]
NODES = (20, 300, 3_000)
ROWS = (1_000, 10_000, 100_000)
MODEL, SMALL, CASES, WIDE, MEASURES = "model.bif", "small.bif", "cases.csv", "wide.json", "measures.csv"
MIXED, MIXED_CASES = "mixed.json", "mixed.csv"
FEW = ["N0", "N1", "N2", "N3"]

Jobs = dict[str, tuple[str, Callable[[], object]]]
BY_NODES: Jobs = {
    "check": (f"check {MODEL}", lambda: bn.check(MODEL)),
    "check, all cards": (
        f"check {MODEL} --select all --target N9",
        lambda: bn.check(MODEL, select="all", targets="N9"),
    ),
    "check, HTML": (f"check {MODEL} --output-format html", lambda: bn.to_html(bn.check(MODEL))),
    "fix": (f"fix {MODEL} -o out.bif", lambda: bn.save(bn.fix(MODEL).network, "out.bif")),
    "convert": (f"convert {MODEL} out.xdsl", lambda: bn.save(bn.load(MODEL), "out.xdsl")),
    "describe": (f"describe {MODEL}", lambda: bn.describe(MODEL)),
    "blueprint": (f"blueprint {MODEL}", lambda: bn.blueprint(MODEL)),
    "query": (f"query {MODEL} --target N9 --evidence N15=low", lambda: bn.query(MODEL, "N9", {"N15": "low"})),
}
BY_ROWS: Jobs = {
    "check with data": (f"check {SMALL} --data {CASES}", lambda: bn.check(SMALL, CASES)),
    "fit": (f"fit {SMALL} --data {CASES} -o out.bif", lambda: bn.fit(SMALL, CASES)),
    "evaluate": (
        f"evaluate {SMALL} --data {CASES} --target N9",
        lambda: bn.cross_validate(SMALL, CASES, targets="N9"),
    ),
    "predict": (f"predict {SMALL} --data {CASES} --target N9", lambda: bn.predict(SMALL, CASES, "N9")),
    "predict, continuous": (
        f"predict {MIXED} --data {MIXED_CASES} --target M0",
        lambda: bn.predict(MIXED, MIXED_CASES, "M0"),
    ),
    "divorce": (
        f"fix {WIDE} --data {MEASURES} --apply parent-divorcing -o out.json",
        lambda: bn.fix(WIDE, MEASURES, apply="parent-divorcing"),
    ),
    "learn, average": (
        f"learn {CASES} --replicates 20 --jobs 1",
        lambda: bn.learn_average(CASES, replicates=20, jobs=1),
    ),
    "learn, exhaustive": (
        f"learn {CASES} --method exhaustive --columns {','.join(FEW)}",
        lambda: bn.learn_exhaustive(CASES, columns=FEW),
    ),
    "learn, staged tree": (
        f"learn {CASES} --method staged-tree --columns {','.join(FEW)}",
        lambda: bn.learn_staged_tree(CASES, columns=FEW),
    ),
}


def lay_out(nodes: int, rows: int) -> None:
    bn.save(generated("random", nodes, flawed=True), MODEL)
    bn.save(generated("random", 20), SMALL)
    bn.sample(SMALL, rows).to_csv(CASES, index=False)
    rng = np.random.default_rng(0)
    causes = rng.normal(size=(rows, 4))
    measures = pd.DataFrame(causes.repeat(3, axis=1) + rng.normal(size=(rows, 12))).add_prefix("M").round(3)
    child = {"states": ["no", "yes"], "parents": list(measures)}
    bn.save(bn.load({"nodes": {name: {"type": "continuous"} for name in measures} | {"Y": child}}), WIDE)
    measures["Y"] = np.where(causes.sum(axis=1) > rng.logistic(size=rows), "yes", "no")
    measures.to_csv(MEASURES, index=False)
    # Each measurement depends on Y and on the one before. Y is then hidden, so every answer is a mixture.
    chain = {f"M{at}": {"type": "continuous", "parents": ["Y", f"M{at - 1}"][: at + 1]} for at in range(12)}
    bn.save(bn.fit({"nodes": {"Y": {"states": ["no", "yes"]}, **chain}}, measures).network, MIXED)
    measures.drop(columns="Y").to_csv(MIXED_CASES, index=False)


def main(*chosen: str) -> None:
    warnings.simplefilter("ignore", bn.InputNote)
    with tempfile.TemporaryDirectory() as root:
        folders = [Path(root, str(nodes)) for nodes in NODES]
        for folder, nodes, rows in zip(folders, NODES, ROWS, strict=True):
            folder.mkdir()
            with chdir(folder):
                lay_out(nodes, rows)
        print(f"{'':20}{'command':>27}{'function':>27}")
        for unit, sizes, jobs in (("nodes", NODES, BY_NODES), ("rows", ROWS, BY_ROWS)):
            print(f"{unit:>20}" + 2 * "".join(f"{size:9,}" for size in sizes))
            for name in (name for name in jobs if name in chosen or not chosen):
                command, function = jobs[name]
                times = []
                for folder in folders:
                    with chdir(folder):
                        times.append(
                            (process_cost(*OURS, *command.split()).seconds, call_seconds(function, 2))
                        )
                print(
                    f"{name:20}"
                    + "".join(f"{s:9.2f}" for column in zip(*times, strict=True) for s in column),
                    flush=True,
                )
        if not chosen:
            build = (
                sys.executable,
                "-m",
                "mkdocs",
                "build",
                "-f",
                ROOT / "mkdocs.yml",
                "-d",
                Path(root, "site"),
            )
            for name, arguments in {
                "list": (*OURS, "list"),
                "explain": (*OURS, "explain", "row-sum"),
                "site": build,
            }.items():
                print(f"{name:20}{process_cost(*arguments).seconds:9.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Checking alarm against a large CSV file, beside pyAgrum reading the same file and fitting the same tables.

The lake example shows how checking and divorcing grow with the rows.
Run as `python -m benchmarks.tables [ROWS...] [--repeats N] [--full]`. Each figure is for a whole process.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

import bnpatterns
from benchmarks.inputs import with_gaps
from benchmarks.timing import OURS, paired, process_cost
from conformance.shared import SHARED

ALARM = str(SHARED / "corpus" / "bif" / "bnlearn__alarm.bif")
EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
LAKE_ROWS = 100_000
GAPPED_ROWS = 10_000
SIMULATE = """
import sys, pandas
sys.path.insert(0, sys.argv[1])
from simulate_lake import simulate
pandas.DataFrame(simulate(int(sys.argv[2]))).to_csv(sys.argv[3], index=False)
"""
PEER = """
import sys, pyagrum
network = pyagrum.loadBN(sys.argv[1])
learner = pyagrum.BNLearner(sys.argv[2], network)
learner.useSmoothingPrior()
learner.learnParameters(network.dag())
"""
PEER_EM = """
import sys, pyagrum
network = pyagrum.loadBN(sys.argv[1])
learner = pyagrum.BNLearner(sys.argv[2], network, ["?"])
learner.useSmoothingPrior()
learner.useEM(1e-4)
learner.learnParameters(network.dag())
"""
FIT = """
import sys, bnpatterns
from bnpatterns.data.reading import read_data
from bnpatterns.estimate.fitting import fit_nodes
network = bnpatterns.load(sys.argv[1])
fit_nodes(network, read_data(sys.argv[2]), network.nodes)
"""


def compare(rows: int, repeats: int, folder: Path, with_lake: bool) -> None:
    alarm, lake = folder / "alarm.csv", folder / "lake.csv"
    process_cost(*OURS, "sample", ALARM, "--rows", rows, "-o", alarm)
    on_lake = (EXAMPLES / "lake.json", "--data", lake)
    jobs: dict[str, tuple[object, ...]] = {
        "check alarm": (*OURS, "check", ALARM, "--data", alarm),
        "read and fit": (sys.executable, "-c", FIT, ALARM, alarm),
        "pyAgrum, read and fit": (sys.executable, "-c", PEER, ALARM, alarm),
    }
    if with_lake:
        process_cost(sys.executable, "-c", SIMULATE, EXAMPLES, rows, lake)
        jobs["check the lake"] = (*OURS, "check", *on_lake)
        jobs["divorce the lake"] = (*OURS, "fix", *on_lake, "--apply", "parent-divorcing")
    report(rows, jobs, repeats)


def compare_with_gaps(rows: int, path: Path) -> None:
    with_gaps(bnpatterns.sample(ALARM, rows)).to_csv(path, index=False, na_rep="?")
    jobs = {
        "fit with gaps": (*OURS, "fit", ALARM, "--data", path),
        "pyAgrum, EM": (sys.executable, "-c", PEER_EM, ALARM, path),
    }
    report(rows, jobs, 1)


def report(rows: int, jobs: Mapping[str, tuple[object, ...]], repeats: int) -> None:
    for job, (wall, cpu, peak) in zip(jobs, paired(*jobs.values(), repeats=repeats), strict=True):
        print(f"{rows:>10,}  {job:<24}{wall:>8.2f}{cpu:>8.2f}{peak:>9.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int, nargs="*", default=[100_000, 1_000_000])
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--full", action="store_true", help=f"the lake too past {LAKE_ROWS:,} rows")
    options = parser.parse_args()
    print(f"{'rows':>10}  {'job':<24}{'wall s':>8}{'CPU s':>8}{'peak MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        for rows in options.rows:
            compare(rows, options.repeats, Path(folder), options.full or rows <= LAKE_ROWS)
        compare_with_gaps(GAPPED_ROWS, Path(folder, "gaps.csv"))


if __name__ == "__main__":
    main()

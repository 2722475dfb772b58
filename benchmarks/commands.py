"""Every command and its function, at three sizes: python -m benchmarks.commands [JOB...].

Commands are whole processes, in wall seconds. Functions are called in this process, in CPU seconds.
"""

from __future__ import annotations

import math
import sys
import tempfile
import warnings
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import bnpatterns as bn
from benchmarks.inputs import (
    BASELINE,
    CASES,
    CLASSES,
    COPULA,
    DIVORCED,
    GAPS,
    MEASURE_GAPS,
    MEASURES,
    MIXED,
    MODEL,
    SMALL,
    UNLABELLED,
    WIDE,
    lay_out,
)
from benchmarks.timing import OURS, call_seconds, process_cost
from bnpatterns.errors import LimitError

ROOT = Path(__file__).resolve().parents[1]
NODES = (20, 300, 3_000)
ROWS = (1_000, 10_000, 100_000)
FEW = ["N0", "N1", "N2", "N3"]

Jobs = dict[str, tuple[str | None, Callable[[], object] | None]]
BY_NODES: Jobs = {
    "check": (f"check {MODEL}", lambda: bn.check(MODEL)),
    "check, all cards": (
        f"check {MODEL} --select all --target N9",
        lambda: bn.check(MODEL, select="all", targets="N9"),
    ),
    "check, HTML": (f"check {MODEL} --output-format html", lambda: bn.to_html(bn.check(MODEL))),
    "check, SARIF": (f"check {MODEL} --output-format sarif", None),
    "check, baseline": (f"check {MODEL} --baseline {BASELINE}", lambda: bn.check(MODEL, baseline=BASELINE)),
    "fix": (f"fix {MODEL} -o out.bif", lambda: bn.save(bn.fix(MODEL).network, "out.bif")),
    "fix, diff": (f"fix {MODEL}", None),
    "convert": (f"convert {MODEL} out.xdsl", lambda: bn.save(bn.load(MODEL), "out.xdsl")),
    "flatten": (f"flatten {CLASSES} out.json", lambda: bn.save(bn.flatten(CLASSES), "out.json")),
    "describe": (f"describe {MODEL}", lambda: bn.describe(MODEL)),
    "describe, drawn": (f"describe {MODEL} --draw out.svg", None),
    "blueprint": (f"blueprint {MODEL}", lambda: bn.blueprint(MODEL)),
    "query": (f"query {MODEL} --target N9 --evidence N15=low", lambda: bn.query(MODEL, "N9", {"N15": "low"})),
    "query, all": (f"query {MODEL} --all", lambda: bn.query(MODEL, every_node=True)),
    "adjust": (
        f"adjust {MODEL} --exposure N9 --outcome N15",
        lambda: bn.adjustment_sets(MODEL, "N9", "N15"),
    ),
    "sample": (f"sample {MODEL}", lambda: bn.sample(MODEL)),
}


def on_data(
    command: str, model: str, data: str, target: str | None = None
) -> tuple[str, Callable[[], object]]:
    calls: dict[str, Callable[[], object]] = {
        "check": lambda: bn.check(model, data),
        "fit": lambda: bn.fit(model, data),
        "evaluate": lambda: bn.cross_validate(model, data, targets=target),
        "predict": lambda: bn.predict(model, data, target),
    }
    return f"{command} {model} --data {data}" + (f" --target {target}" if target else ""), calls[command]


BY_ROWS: Jobs = {
    "check, data": on_data("check", SMALL, CASES),
    "check, gaps": on_data("check", SMALL, GAPS),
    "check, mixed": on_data("check", MIXED, MEASURES),
    "check, mixed gaps": on_data("check", MIXED, MEASURE_GAPS),
    "check, copula": on_data("check", COPULA, MEASURES),
    "fit": on_data("fit", SMALL, CASES),
    "fit, gaps": on_data("fit", SMALL, GAPS),
    "fit, mixed": on_data("fit", MIXED, MEASURES),
    "fit, mixed gaps": on_data("fit", MIXED, MEASURE_GAPS),
    "fit, copula": on_data("fit", COPULA, MEASURES),
    "evaluate": on_data("evaluate", SMALL, CASES, "N9"),
    "evaluate, gaps": on_data("evaluate", SMALL, GAPS, "N9"),
    "evaluate, mixed gaps": on_data("evaluate", MIXED, MEASURE_GAPS, "Y"),
    "evaluate, divorced": on_data("evaluate", DIVORCED, MEASURES, "Y"),
    "predict": on_data("predict", SMALL, CASES, "N9"),
    "predict, gaps": on_data("predict", SMALL, GAPS, "N9"),
    "predict, mixed": on_data("predict", MIXED, UNLABELLED, "M0"),
    "predict, copula": on_data("predict", COPULA, UNLABELLED, "M0"),
    "predict, divorced": on_data("predict", DIVORCED, UNLABELLED, "Y"),
    "divorce": (
        f"fix {WIDE} --data {MEASURES} --apply parent-divorcing -o out.json",
        lambda: bn.fix(WIDE, MEASURES, apply="parent-divorcing"),
    ),
    "score indices": (None, lambda: bn.score_indices(DIVORCED, MEASURES)),
    "impute": (None, lambda: bn.impute(MEASURE_GAPS)),
    "independence test": (None, lambda: bn.independence_test(CASES, "N9", "N15", FEW)),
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
ONCE = {
    "list": (*OURS, "list"),
    "explain": (*OURS, "explain", "row-sum"),
    "schema": (*OURS, "schema", "model"),
    "site": (sys.executable, "-m", "mkdocs", "build", "-f", ROOT / "mkdocs.yml", "-d"),
}


def seconds(folder: Path, command: str | None, function: Callable[[], object] | None) -> tuple[float, float]:
    """NaN where there is no such way to do the job, or the input is past one of its limits."""
    with chdir(folder):
        try:
            inside = call_seconds(function, 2) if function else math.nan
        except LimitError:
            return math.nan, math.nan
        return process_cost(*OURS, *command.split()).seconds if command else math.nan, inside


def main(*chosen: str) -> None:
    warnings.simplefilter("ignore", bn.InputNote)
    with tempfile.TemporaryDirectory() as root:
        folders = [Path(root, str(nodes)) for nodes in NODES]
        for folder, nodes, rows in zip(folders, NODES, ROWS, strict=True):
            folder.mkdir()
            with chdir(folder):
                lay_out(nodes, rows)
        print(f"{'':22}{'command':>27}{'function':>27}")
        for unit, sizes, jobs in (("nodes", NODES, BY_NODES), ("rows", ROWS, BY_ROWS)):
            print(f"{unit:>22}" + 2 * "".join(f"{size:9,}" for size in sizes))
            for name in (name for name in jobs if name in chosen or not chosen):
                columns = zip(*(seconds(folder, *jobs[name]) for folder in folders), strict=True)
                cells = "".join(f"{time:9.2f}" for column in columns for time in column)
                print(f"{name:22}{cells.replace('nan', '  -')}", flush=True)
        for name in (name for name in ONCE if name in chosen or not chosen):
            arguments = (*ONCE[name], Path(root, "site")) if name == "site" else ONCE[name]
            print(f"{name:22}{process_cost(*arguments).seconds:9.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Files made to exhaust a reader. Each must get an answer or a refusal within 4 GB and 10 seconds.

Run as `python -m benchmarks.extremes [NAME...]`, on Linux. Each file is checked by a process of its own,
whose address space and CPU time are capped.
"""

from __future__ import annotations

import gzip
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from bnpatterns import limits

MEMORY = 4 * 10**9
SECONDS = 10
DEEP = 200_000
SMILE = '<smile version="1.0" id="n"><nodes>{}</nodes></smile>'
STATES = '<state id="no"/><state id="yes"/>'
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
ALIASES = "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 10}]\n" for i in range(12))


def names(count: int) -> list[str]:
    return [f"P{number}" for number in range(count)]


def bif(families: Iterable[tuple[str, list[str]]], rows: str) -> str:
    return "network n {}\n" + "".join(
        f"variable {name} {{ type discrete [ 2 ] {{ no, yes }}; }}\n"
        f"probability ( {name}{' | ' * bool(parents)}{', '.join(parents)} ) {{ {rows} }}\n"
        for name, parents in families
    )


def default_row(parents: int) -> str:
    return bif([*((name, []) for name in names(parents)), ("C", names(parents))], "default 0.3, 0.7;")


def default_row_in_dsc(parents: int) -> str:
    nodes = "".join(
        f'node {n} {{ type : discrete [ 2 ] = {{ "a", "b" }}; }}\n' for n in [*names(parents), "C"]
    )
    family = f"C | {', '.join(names(parents))}"
    return f'belief network "n"\n{nodes}probability ( {family} ) {{ default : 0.3, 0.7; }}'


def noisy_or(parents: int) -> str:
    roots = "".join(
        f'<cpt id="{n}">{STATES}<probabilities>0.3 0.7</probabilities></cpt>' for n in names(parents)
    )
    gate = (
        f"<parents>{' '.join(names(parents))}</parents><parameters>{'.5 .5 0 1 ' * parents}0 1</parameters>"
    )
    return SMILE.format(f'{roots}<noisymax id="C">{STATES}{gate}</noisymax>')


def dense(size: int, cyclic: bool = False) -> str:
    every = names(size)
    nodes = {
        n: {"states": ["no", "yes"], "parents": every if cyclic else every[:i]} for i, n in enumerate(every)
    }
    return json.dumps({"nodes": nodes})


def grid(side: int) -> str:
    """Small tables, but exact inference would need 2 to the power of `side` cells."""
    nodes = {}
    for i in range(side):
        for j in range(side):
            parents = [f"N{i - 1}_{j}"] * (i > 0) + [f"N{i}_{j - 1}"] * (j > 0)
            table = [[0.9, 0.1], [0.6, 0.4], [0.3, 0.7], [0.2, 0.8]][: 2 ** len(parents)]
            nodes[f"N{i}_{j}"] = {"states": ["no", "yes"], "parents": parents, "table": table}
    return json.dumps({"targets": [f"N{side - 1}_{side - 1}"], "nodes": nodes})


def doubling_classes(levels: int) -> str:
    uses = "class C{0} {{ instance a : C{1} () {{}} instance b : C{1} () {{}} }}\n"
    return 'class C0 { node A { states = ("a" "b"); } }\n' + "".join(
        uses.format(i + 1, i) for i in range(levels)
    )


def gigabytes(opening: str, filler: str) -> bytes:
    """Members of a gzip file follow one another, so 8 GB take one compression."""
    return gzip.compress(opening.encode()) + gzip.compress(filler.encode() * 2**22) * 2048


def repeated(opening: str, piece: str, closing: str = "") -> bytes:
    """A text just inside the limit on size."""
    return gzip.compress(
        f"{opening}{piece * (limits.MODEL_BYTES * 15 // 16 // len(piece))}{closing}".encode(), 1
    )


ONE_NODE = "network n {} variable A { type discrete [ 2 ] { a, b }; }\n"
JSON_TABLE = '{"nodes": {"A": {"states": ["a", "b"], "table": ['
CHEAP: dict[str, Callable[[], str | bytes]] = {
    "deep-lists.json": lambda: '{"nodes": ' + "[" * DEEP + "]" * DEEP + "}",
    "deep-objects.json": lambda: '{"nodes": {"A": ' + '{"a": ' * DEEP + "1" + "}" * (DEEP + 2),
    "deep-note.json": lambda: '{"nodes": {"A": {"note": ' + "[" * 400 + "]" * 400 + "}}}",
    "deep-table.json": lambda: '{"nodes": {"A": {"states": ["a"], "table": ' + "[" * 400 + "]" * 400 + "}}}",
    "deep.xdsl": lambda: SMILE.format("<cpt>" * DEEP + "</cpt>" * DEEP),
    "deep.xmlbif": lambda: "<BIF>" + "<NETWORK>" * DEEP,
    "deep.bif": lambda: "network n " + "{" * DEEP,
    "deep.net": lambda: "net " + "{ a " * DEEP,
    "deep-table.net": lambda: f'node A {{ states = ("a"); }} potential (A) {{ data = {"(" * DEEP}; }}',
    "deep.dne": lambda: "bnet n " + "{ a " * DEEP,
    "deep.dsc": lambda: 'belief network "n" node A ' + "{ a " * DEEP,
    "deep.dot": lambda: "digraph " + "{" * DEEP,
    "deep.dagitty": lambda: "dag " + "{" * DEEP,
    "deep.yaml": lambda: "id: " + "[" * DEEP,
    "deep.toml": lambda: "select = " + "[" * DEEP,
    "entities.xdsl": lambda: f"<!DOCTYPE smile [{LAUGHS}]>" + SMILE.format('<cpt id="&e12;"/>'),
    "entities.xmlbif": lambda: f"<!DOCTYPE BIF [{LAUGHS}]><BIF><NETWORK><NAME>&e12;</NAME></NETWORK></BIF>",
    "aliases.yaml": lambda: ALIASES,
    "classes.oobn": lambda: doubling_classes(60),
    "default-60.bif": lambda: default_row(60),
    "default-60.dsc": lambda: default_row_in_dsc(60),
    "noisy-or-60.xdsl": lambda: noisy_or(60),
    "states.uai": lambda: "BAYES 1 999999999999 0",
    "states.dne": lambda: "bnet n { node A { numstates = 1e12; }; };",
    "states.jgum": lambda: '{"GumJsonVersion": "1.0", "nodes": ["A[999999999]"]}',
    "groups.dot": lambda: "digraph {{ {{{0}}} -> {{{0}}} }}".format(" ".join(names(2000))),
    "empty.bif": lambda: "",
    "truncated.bif.gz": lambda: gzip.compress(default_row(10).encode())[:-40],
    "truncated-utf16.xdsl": lambda: noisy_or(2).encode("utf-16")[:-1],
}
COSTLY: dict[str, Callable[[], str | bytes]] = {
    "gigabytes.bif.gz": lambda: gigabytes("network n {}", " "),
    "gigabytes.json.gz": lambda: gigabytes('{"nodes": [', "["),
    "default-23.bif": lambda: default_row(23),
    "default-23-wrong-sum.bif": lambda: default_row(23).replace("0.7", "0.6"),
    "default-23-short.bif": lambda: default_row(23).replace("0.3, ", ""),
    "default-23-one-row.bif": lambda: default_row(23).replace("default", f"({', '.join(['no'] * 23)})"),
    "default-20-rounded.bif": lambda: default_row(20).replace("0.7", "0.699"),
    "default-23-wrong-sum.dsc": lambda: default_row_in_dsc(23).replace("0.7", "0.6"),
    "dense.json": lambda: dense(1000),
    "dense-cycles.json": lambda: dense(700, cyclic=True),
    "dense.dot": lambda: (
        "digraph {" + "".join(f"{{{' '.join(names(i))}}} -> P{i} " for i in range(1000)) + "}"
    ),
    "dense.bif": lambda: bif(((name, names(i)) for i, name in enumerate(names(1000))), ""),
    "grid.json": lambda: grid(50),
    "many-elements.xdsl.gz": lambda: repeated("<smile><nodes/>", "<a/>", "</smile>"),
    "many-blocks.dne.gz": lambda: repeated("bnet n {", "a{}", "}"),
    "many-fields.net.gz": lambda: repeated("net {", "a=1;", "}"),
    "many-strings.net.gz": lambda: repeated("net { a = ", '"a"', ";}"),
    "many-blocks.bif.gz": lambda: repeated("", "network n {}"),
    "many-rows.bif.gz": lambda: repeated(ONE_NODE + "probability ( A ) {", "table 1;", "}"),
    "many-numbers.bif.gz": lambda: repeated(ONE_NODE + "probability ( A ) { table ", "1 ", ";}"),
    "many-lists.json.gz": lambda: repeated('{"nodes": {"A": {"note": [', "[],", "[]]}}}"),
    "many-numbers.json.gz": lambda: repeated(JSON_TABLE, "1,", "1]}}}"),
    "long-table.json.gz": lambda: repeated(JSON_TABLE, "0.5,", "1]}}}"),
    "long-truncated.json.gz": lambda: repeated(JSON_TABLE, "0.5,"),
    "many-words.uai.gz": lambda: repeated("BAYES 1 2 1 1 0 2 ", "11 "),
    "many-names.dot.gz": lambda: repeated("digraph {", "a ", "}"),
}


def check_arguments(name: str, content: str | bytes, folder: Path) -> list[str]:
    """Writes the file, and gives the arguments that make `check` read it: as a model, a config or a card."""
    path, model = folder / name, folder / "model.bif"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    if path.suffix not in (".yaml", ".toml"):
        return ["check", str(path)]
    model.write_text(ONE_NODE)
    return ["check", str(model), "--config", str(path)] if path.suffix == ".toml" else ["test", str(folder)]


def _cap() -> None:
    import resource  # The tests import this module on Windows too.

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def main(chosen: list[str]) -> None:
    makers, failures = CHEAP | COSTLY, 0
    for name in chosen or makers:
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as output:
            arguments = [
                sys.executable,
                "-m",
                "bnpatterns",
                *check_arguments(name, makers[name](), Path(folder)),
            ]
            process = subprocess.Popen(arguments, stdout=output, stderr=output, preexec_fn=_cap)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            said = output.read().replace(f"{folder}/", "")
        faults = ("Traceback", "fault in bnpatterns", "more memory")
        failed = process.returncode not in (0, 1, 2) or any(words in said for words in faults)
        failures += failed
        cost = f"{usage.ru_utime + usage.ru_stime:5.1f} s {usage.ru_maxrss // 1024:5} MB"
        first_line = said.partition("\n")[0][:150]
        print(f"{'FAILED' if failed else 'ok':<7}{name:<26}{cost}  {first_line}", flush=True)
    raise SystemExit(bool(failures))


if __name__ == "__main__":
    main(sys.argv[1:])

"""A write leaves the old file or the new one, whole, and a conversion says what it changed."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import bnpatterns
from benchmarks.extremes import default_row
from bnpatterns import limits
from bnpatterns.errors import LimitError
from bnpatterns.formats.reading import parse
from tests.networks import CASES

ROUNDED = (CASES / "formats" / "08_rounded_sevenths.bif").read_bytes()
# The system stops a file at 100 bytes: with an error, as a full disk does, or by a fatal signal.
CRAMPED = """
import resource, signal, sys
from bnpatterns.cli import main
sys.dont_write_bytecode = True
signal.signal(signal.SIGXFSZ, signal.{})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
main()
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


@pytest.fixture
def model(tmp_path):
    (path := tmp_path / "week.bif").write_bytes(ROUNDED)
    return path


def fix_in_cramped_process(model, handler):
    bnpatterns.fix(model, config=False)  # Any cache of the catalog is written now, while there is room.
    arguments = [sys.executable, "-c", CRAMPED.format(handler), "fix", model, "--in-place"]
    return subprocess.run(arguments, capture_output=True, text=True, check=False)


@posix
def test_a_full_disk_leaves_the_old_file_and_nothing_else(model):
    ran = fix_in_cramped_process(model, "SIG_IGN")
    assert ran.returncode == 2
    assert "week.bif: cannot be written" in ran.stderr
    assert (model.read_bytes(), list(model.parent.iterdir())) == (ROUNDED, [model])


@posix
def test_a_kill_in_the_middle_of_the_write_leaves_the_old_file(model, run):
    assert fix_in_cramped_process(model, "SIG_DFL").returncode == -signal.SIGXFSZ
    assert sorted(path.stat().st_size for path in model.parent.iterdir()) == [100, len(ROUNDED)]
    assert model.read_bytes() == ROUNDED
    assert len(run("check", model.parent, "--output-format", "json").json["files"]) == 1


@posix
def test_a_link_and_the_permissions_are_kept(model, run):
    model.chmod(0o640)
    (link := model.with_name("link.bif")).symlink_to(model.name)
    assert run("fix", link, "--in-place").code == 0
    assert link.is_symlink()
    assert model.stat().st_mode & 0o777 == 0o640
    assert b"0.142857" in model.read_bytes()


def test_a_read_only_file_is_not_replaced(model, run, monkeypatch):
    # An administrator may write to any file, so the system's answer is stood in for.
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK and Path(path).exists())
    ran = run("fix", model, "--in-place")
    assert (ran.code, model.read_bytes()) == (2, ROUNDED)
    assert "read-only" in ran.err


def test_a_read_only_format_offers_json(tmp_path, run):
    (path := tmp_path / "a.uai").write_text("BAYES 1 3 1 1 0 3 0.333 0.333 0.333")
    assert "model.json" in run("fix", path, "--in-place").err
    assert run("fix", path, "-o", tmp_path / "a.json").code == 0
    assert bnpatterns.load(tmp_path / "a.json").nodes["0"].table == pytest.approx([1 / 3] * 3)


def test_weights_are_scaled_even_beside_a_faulty_row(tmp_path):
    nodes = 'node A { states = ("a" "b"); } node B { states = ("a" "b"); }'
    network = parse(f"{nodes} potential (B | A) {{ data = ((1 3) (0 0)); }}")
    assert "Scaled the weights of B to sum to 1." in bnpatterns.save(network, tmp_path / "a.bif")
    assert np.array_equal(bnpatterns.load(tmp_path / "a.bif").nodes["B"].table, [[0.25, 0.75], [0, 0]])


def test_conversion_says_when_it_writes_nan(tmp_path, run):
    assert (
        "cells of loaf as NaN"
        in run("convert", CASES / "formats" / "10_nan_row.bif", tmp_path / "a.xdsl").err
    )


@pytest.mark.parametrize("limit", ["FILE_PARTS", "MODEL_BYTES"])
def test_no_file_is_written_that_could_not_be_read_again(limit, tmp_path, monkeypatch):
    network = parse(default_row(10))
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(LimitError, match="past the limit"):
        bnpatterns.save(network, tmp_path / "a.xdsl")
    assert not list(tmp_path.iterdir())


def test_a_fix_that_the_format_has_no_room_for_says_that_the_text_stays(tmp_path):
    nodes = {"A": {"states": ["a", "b"], "table": [0.4, 0.6]}}
    nodes["B"] = {"states": ["a", "b"], "parents": ["A"], "table": [[0, 1], [1, 0]]}
    bnpatterns.save(bnpatterns.load({"nodes": nodes}), path := tmp_path / "model.bif")
    text, network = path.read_text(), bnpatterns.load(path)
    notes = bnpatterns.save(
        network.with_nodes([network.nodes["B"].declare(definition="deterministic")]), path
    )
    assert path.read_text() == text
    assert [note.partition(",")[0] for note in notes] == ["The text stays as it was"]

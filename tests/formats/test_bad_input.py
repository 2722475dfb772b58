"""Quick versions of benchmarks/extremes.py and benchmarks/fuzz.py."""

import gzip
import random

import pytest

import bnpatterns
from benchmarks import extremes, fuzz
from bnpatterns import limits
from bnpatterns.errors import LimitError, NotANetworkError
from bnpatterns.formats.registry import FORMATS
from bnpatterns.model.source import RowCells
from tests.networks import CASES

ANSWERED = {"deep-table.json", "deep-table.net", "noisy-or-60.xdsl"}
REFUSALS = (
    "limit of|nesting depth|not expanded|aliases|is empty|ended before|binary data|expected a statement"
)
FROGS = fuzz.ROOT / "examples" / "frogs.xdsl"
READ_ONLY = {
    "a.dsc": extremes.default_row_in_dsc(2),
    "a.dot": 'digraph g { edge [dir=back]; a [label="A", pos="1,2"]; a -> {b c}; subgraph s { c -> d } }',
    "a.jgum": '{"GumJsonVersion": "1.0", "nodes": ["A{x|y}", "B[0,1.5,4]"], "parents": {"B": ["A"]},\n'
    '"cpt": {"A": [0.4, 0.6], "B": [0.1, 0.9, 0.7, 0.3]}}',
    "a.cmpx": '{"model": {"networks": [{"id": "n", "links": [], "nodes": [{"id": "A",\n"configuration": '
    '{"type": "Boolean", "table": {"type": "Manual", "probabilities": [[0.4], [0.6]]}}}]}]}}',
    "pgmpy.json": '{"nodes": ["A", "B"], "arcs": [["A", "B"]],\n"cpds": {"B": {"parents": ["A"], '
    '"coefficients": {"(Intercept)": [1], "A": [2]}, "variance": [4]}}}',
    "pybbn.json": '{"nodes": {"0": {"probs": [0.4, 0.6],\n'
    '"variable": {"id": 0, "name": "A", "values": ["x", "y"]}}}, "edges": []}',
}


@pytest.mark.parametrize("name", extremes.CHEAP)
def test_an_extreme_file_gets_an_answer_or_a_refusal_that_names_it(name, run, tmp_path):
    ran = run(*extremes.check_arguments(name, extremes.CHEAP[name](), tmp_path))
    if name in ANSWERED:
        assert ran.code == 1
    else:
        assert ran.code
        assert name in ran.err + ran.out
        assert any(words in ran.err + ran.out for words in REFUSALS.split("|"))


def test_a_gzip_is_unpacked_no_further_than_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MODEL_BYTES", 2**20)
    (path := tmp_path / "bomb.bif.gz").write_bytes(extremes.gigabytes("network n {}", " "))
    with pytest.raises(LimitError, match="limit of 1 MB"):
        bnpatterns.load(path)


@pytest.mark.parametrize("name", [name for name in extremes.COSTLY if name.startswith("many-")])
def test_a_file_of_countless_small_parts_is_refused(name, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MODEL_BYTES", 2**20)
    monkeypatch.setattr(limits, "FILE_PARTS", 1000)
    monkeypatch.setattr(limits, "TABLE_CELLS", 1000)
    monkeypatch.setattr(limits, "JSON_VALUES", 1000)
    (path := tmp_path / name).write_bytes(extremes.COSTLY[name]())
    assert len(gzip.decompress(path.read_bytes())) < limits.MODEL_BYTES
    with pytest.raises(LimitError, match="limit of 1,000"):
        bnpatterns.load(path)


@pytest.mark.parametrize("make", [extremes.default_row, extremes.default_row_in_dsc])
def test_a_default_row_is_located_without_visiting_its_millions_of_cells(make, tmp_path, monkeypatch):
    (path := tmp_path / "model").write_text(text := make(22))
    source = bnpatterns.load(path).source
    row, visited = RowCells.row, []
    monkeypatch.setattr(RowCells, "row", lambda cells, number: visited.append(number) or row(cells, number))
    cells = source.cells("C")
    assert len(cells) == 2**23
    assert [text[slice(*span)] for span in (*cells[-2:], *source.numbers("C"))] == ["0.3", "0.7"] * 2
    assert set(visited) == {2**22 - 1, None}


def test_binary_data_that_opens_like_utf16_is_no_network(tmp_path):
    (path := tmp_path / "sound.mp3").write_bytes(b"\xff\xfe\x00\xd8\x00")
    with pytest.raises(NotANetworkError, match="binary"):
        bnpatterns.load(path)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"nodes": {"A": {},\n}}', "no comma may follow"),
        ('// river\n{"nodes": {}}', "no comments"),
        ("{'nodes': {}}", "double quotes"),
        ('```json\n{"nodes": {}}\n```', "backticks"),
        ('{"nodes": {"A": None}}', "write null"),
    ],
)
def test_a_slip_in_json_is_named(text, words, tmp_path):
    (path := tmp_path / "river.json").write_text(text)
    with pytest.raises(bnpatterns.BNPatternsError, match=rf"river.json:\d: .*{words}"):
        bnpatterns.load(path)


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    for extension in fuzz.WRITTEN:
        bnpatterns.save(FROGS, folder / f"frogs{extension}")
    for name, text in READ_ONLY.items():
        (folder / name).write_text(text)
    return fuzz.samples_by_format([*folder.iterdir(), *(CASES / "formats").iterdir()])


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", FORMATS)
def test_a_damaged_file_gives_findings_or_an_error_that_names_it(name, samples, tmp_path, monkeypatch):
    monkeypatch.setenv("BNPATTERNS_DEBUG", "1")
    rng = random.Random(name)
    outcomes = {fuzz.exercise(fuzz.write_trial(samples[name], rng, tmp_path), rng) for _ in range(40)}
    assert "refused" in outcomes
    assert outcomes & {"checked", "patched"}

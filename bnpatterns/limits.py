"""The stated limits. Past one, the refusal is quick and names it."""

from bnpatterns.errors import LimitError

MODEL_BYTES = 128 * 2**20
"""The size of a model file, after decompression."""
DATA_BYTES = 2**30
"""The size of a data file, after decompression."""
CARD_BYTES = 2**20
"""The size of a card or of a config file."""
NESTING = 100
"""Levels of nesting in JSON, YAML, TOML, XML and braces, and of instances within instances."""
FILE_PARTS = 2_000_000
"""Parts of a model file: XML elements, JSON lists and objects, statements, a graph's words, rows to write."""
JSON_VALUES = 40_000_000
"""Values in a JSON file, table cells included."""

NODES = 100_000
"""Nodes in a network, once its instances are unfolded."""
STATES = 2_000_000
"""States over all nodes, in the formats that can give a count in place of a list."""
EDGES = 1_000_000
"""Edges in a DOT or dagitty file, where two groups of a thousand names stand for a million."""
TABLE_CELLS = 2**25
"""Cells over all tables of a network, including those that a `default` row stands for."""
TABLE_AXES = 60
"""Axes of one table: one for each parent, and one for the node."""
GATE_CELLS = 2**20
"""Cells in the table of a noisy-MAX node. A larger one is read as a formula, and its table is not checked."""

INFERENCE_CELLS = 2**27
"""Cells that exact inference may compute."""
JOINT_CELLS = 2**16
"""Combinations of the targets' states in a joint query."""
SAMPLE_CELLS = 2**28
"""Values in a sample: its rows times the nodes."""
DRAWN_PARTS = 12_000
"""Nodes and arcs in a drawing."""
DRAWN_POSITIONS = 500
"""Positions of a chain event graph in one picture."""

EM_CELLS = 2**27
"""The cost of one step of EM: the junction tree's cells times the different cases that have a gap."""
MOST_REGRESSIONS = 2**18
"""Regressions fitted for one node: one for each configuration of its discrete parents."""
NEIGHBOUR_PAIRS = 2**32
"""Pairs of cases that are compared to fill gaps from the nearest neighbours."""
MOST_PARENTS = 1_000
"""Parents of a node that is divorced on data."""
MOST_VARIABLES = 1_000
"""Variables in structure learning."""
MOST_REPLICATES = 100_000
"""Bootstrap replicates."""
MOST_CASES = 10**15
"""The sum of the weights in data that is resampled."""
MOST_PATHS = 2**18
"""Paths through a staged tree."""
MOST_CONTEXTS = 2_048
"""Contexts with cases on one level of a staged tree."""
MATRIX_NODES = 2_000
"""Copula nodes in one rank correlation matrix."""
HEAT_MAP_NODES = 300
"""Nodes in one heat map."""
CALIBRATED_NODES = 200
"""Copula nodes in one d-calibration."""
MIXTURE_COMPONENTS = 2**18
"""Discrete configurations that one continuous posterior lists. Past this they are drawn at random."""


def require_within(amount: float, limit: int, what: str, *, line: int | None = None) -> None:
    """Refuse when `amount` of `what` (a plural, such as "nodes") is past `limit`."""
    if amount > limit:
        shown = f"{amount:,.0f}" if amount < 1e15 else f"over 10^{len(str(int(min(amount, 1e300)))) - 1}"
        raise LimitError(f"{shown} {what} is past the limit of {limit:,}", line=line)

"""Paths that show why two nodes are d-connected or d-separated."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from bnpatterns.model import Network, Node
from bnpatterns.text import listed, unused_name

Kind = Literal["serial", "diverging", "converging"]
_Visit = tuple[str, bool]


def with_common_causes(network: Network) -> Network:
    """Each bidirected edge as the unmeasured parent that it stands for."""
    nodes = dict(network.nodes)
    for pair in network.attributes.get("bidirected", ()):
        cause = unused_name(f"(cause of {listed(pair)})", nodes)
        ends = [nodes[name] for name in pair if name in nodes]
        nodes |= {end.name: end.replace(parents=(*end.parents, cause)) for end in ends} | {cause: Node(cause)}
    return network.replace(nodes=nodes)


def without_arcs(network: Network, starts: Collection[str], ends: Collection[str]) -> Network:
    """The graph without the arcs from `starts` to `ends`. Only its arcs are of use afterwards."""
    children = {child for start in starts for child in network.children[start] if child in ends}
    cut = (network.nodes[name] for name in children)
    return network.with_nodes(
        Node(n.name, parents=tuple(p for p in n.parents if p not in starts)) for n in cut
    )


def shortest_path(
    network: Network, start: str, end: str, passes: Callable[[str, bool], bool], *, back_door: bool = False
) -> list[str]:
    """A shortest path on which `passes(node, is_converging)` holds of each inner node. Empty if none.

    With `back_door`, it leaves `start` by a parent.
    """
    # A visit remembers whether it came from a parent, since that decides what leaving to a parent makes.
    first = (start, False)
    before: dict[_Visit, _Visit | None] = {first: None}
    frontier = deque([first])
    while frontier:
        name, from_parent = visit = frontier.popleft()
        if name == end:
            path = [visit]
            while earlier := before[path[-1]]:
                path.append(earlier)
            return [step for step, _ in reversed(path)]
        onward = []
        if (not back_door) if name == start else passes(name, False):
            onward += [(child, True) for child in network.children[name]]
        if name == start or passes(name, from_parent):
            onward += [(parent, False) for parent in network.nodes[name].parents]
        for step in onward:
            if step not in before:
                before[step] = visit
                frontier.append(step)
    return []


def connections(network: Network, path: Sequence[str]) -> Iterator[tuple[str, Kind]]:
    """Each inner node of the path, with the way that the two arcs meet there."""
    kinds: tuple[Kind, ...] = ("diverging", "serial", "converging")
    for left, name, right in zip(path, path[1:], path[2:], strict=False):
        parents = network.nodes[name].parents
        yield name, kinds[(left in parents) + (right in parents)]


def is_open(name: str, is_converging: bool, given: Collection[str], above_given: Collection[str]) -> bool:
    """`above_given` holds the observed nodes and their ancestors."""
    return name in above_given if is_converging else name not in given


def drawn(network: Network, path: Sequence[str]) -> str:
    """`Rain -> Wet <- Sprinkler`."""
    steps = (
        f"{'->' if left in network.nodes[right].parents else '<-'} {right}" for left, right in pairwise(path)
    )
    return " ".join((path[0], *steps))

"""A name that should be a node's, and is not."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from bnpatterns.model import Finding, Network
from bnpatterns.rules.context import Context
from bnpatterns.rules.validity.defects import as_finding, defects_of
from bnpatterns.text import listed, nearest

# Each suggestion is a pass over all names.
_MOST_SUGGESTIONS = 30


def check(context: Context) -> Iterator[Finding]:
    network = context.network
    meant = context.shared(intended_nodes)
    undeclared = {defect.node for defect in defects_of(network, "unknown-name")}
    for name, children in _unknown_parents(network).items():
        others = f" (also of {listed(children[1:])})" if len(children) > 1 else ""
        if name in network.nodes:
            message = f"the space in the id `{name}` splits it in two in the list of parents{others}"
            advice = "Parents are separated by spaces here. Give that node an id without one."
        else:
            message = f"the parent `{name}`{others} is not a node"
            advice = _advice(meant.get(name), "Declare it, or take it out of the list of parents.")
        if name not in undeclared:
            details = {"unknown": name, "suggestion": meant.get(name)}
            yield Finding(message, tuple(children), advice, part="parents", details=details)
    for defect in defects_of(network, "unknown-name"):
        yield as_finding(
            network, defect, _advice(meant.get(str(defect.node)), "Declare it, or correct the name.")
        )
    yield from _in_declarations(network)


def intended_nodes(context: Context) -> dict[str, str]:
    """For each unknown name, the node that it is most likely a slip for."""
    network = context.network
    names = [*_unknown_parents(network), *(str(d.node) for d in defects_of(network, "unknown-name"))]
    matches = {name: nearest(name, network.nodes) for name in islice(names, _MOST_SUGGESTIONS)}
    return {name: match for name, match in matches.items() if match}


def _advice(suggestion: str | None, otherwise: str) -> str:
    return f"Did you mean `{suggestion}`?" if suggestion else otherwise


def _unknown_parents(network: Network) -> dict[str, list[str]]:
    children = defaultdict(list)
    for node in network:
        parents = node.all_parents
        if unknown := [at for at, parent in enumerate(parents) if parent not in network.nodes]:
            for name in dict.fromkeys(_rejoined(network, parents, at) for at in unknown):
                children[name].append(node.name)
    return children


def _rejoined(network: Network, words: tuple[str, ...], at: int) -> str:
    """The node whose name was split into the word at this place and its neighbours, or else that word."""
    runs = (" ".join(words[a:b]) for a in range(max(0, at - 4), at + 1) for b in range(at + 1, at + 6))
    return next((run for run in runs if run in network.nodes), words[at])


def _in_declarations(network: Network) -> Iterator[Finding]:
    strays = ((key, name, holder) for key, name, holder in _declared(network) if name not in network.nodes)
    for key, name, holder in islice(dict.fromkeys(strays), _MOST_SUGGESTIONS):
        advice = _advice(nearest(name, network.nodes), "Correct it, or take it out.")
        yield Finding(f"`{key}` names `{name}`, which is not a node", holder, advice, part=key)


def _declared(network: Network) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """The names in those declarations that have no card of their own to check them."""
    for key in ("targets", "observable"):
        yield from ((key, name, ()) for name in network.attributes.get(key, ()))
    for key in ("undirected", "bidirected"):
        yield from ((key, name, ()) for pair in network.attributes.get(key, ()) for name in pair)
    for node in network:
        for key in ("observes", "intervenes") if node.attributes else ():
            if key in node.attributes:
                yield key, node.attributes[key], (node.name,)

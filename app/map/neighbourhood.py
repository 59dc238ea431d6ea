"""The part of the graph that is shown: around one node, and no more than can be read."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from app.map.graph import Edge, Graph, Node

# How many nodes the window draws at first, and each time that more are asked for.
LIMITS = (30, 60, 120)
EDGES_PER_NODE = 2
MOST_BETWEEN_TWO = 5
_NODES_PER_HUB = 6


@dataclass(frozen=True, slots=True)
class Neighbourhood:
    # The centre first, then by distance from it; among equals the best connected first.
    nodes: tuple[Node, ...] = ()
    edges: tuple[Edge, ...] = ()
    centre: str | None = None
    # Nodes within the depth, and edges between the nodes shown, that the limit had no room for.
    nodes_left_out: int = 0
    edges_left_out: int = 0


def neighbourhood(
    graph: Graph, centre: str | None = None, depth: int | None = None, limit: int | None = None
) -> Neighbourhood:
    """With no depth it reaches everything. A centre that is not on the map counts as none."""
    centre = graph.node_ids.get(centre or "")
    ranked, neighbours = _ranked(graph)
    if centre:
        reached = _outwards(centre, depth, ranked, neighbours)
        ids = reached[:limit]
    else:
        reached = ids = ranked
        if limit is not None and limit < len(ranked):
            chosen = set(islice(_around_hubs(ranked, neighbours, limit), limit))
            ids = [id_ for id_ in ranked if id_ in chosen]
    order = {id_: number for number, id_ in enumerate(ids)}
    edges = sorted(
        (edge for edge in graph.edges if edge.source in order and edge.target in order),
        key=lambda edge: (order[edge.source], order[edge.target], edge.label or ""),
    )
    kept = edges if limit is None else _thinned(edges, order, limit * EDGES_PER_NODE)
    nodes = tuple(graph.nodes[id_] for id_ in ids)
    return Neighbourhood(
        nodes, tuple(kept), centre, len(reached) - len(ids), len(edges) - len(kept)
    )


def _ranked(graph: Graph) -> tuple[list[str], dict[str, list[str]]]:
    """All nodes and each one's neighbours, best connected first. Random ids play no part."""
    joined: dict[str, set[str]] = {id_: set() for id_ in graph.nodes}
    for edge in graph.edges:
        if edge.source != edge.target:
            joined[edge.source].add(edge.target)
            joined[edge.target].add(edge.source)
    nodes = sorted(
        graph.nodes.values(),
        key=lambda node: (-len(joined[node.id]), -node.memories, node.name, node.kind),
    )
    neighbours: dict[str, list[str]] = {id_: [] for id_ in joined}
    for node in nodes:
        for other in joined[node.id]:
            neighbours[other].append(node.id)
    return [node.id for node in nodes], neighbours


def _outwards(
    centre: str, depth: int | None, ranked: list[str], neighbours: Mapping[str, list[str]]
) -> list[str]:
    rank = {id_: number for number, id_ in enumerate(ranked)}
    reached, ring, steps = {centre: None}, [centre], 0
    while ring and steps != depth:
        beyond = {other for id_ in ring for other in neighbours[id_] if other not in reached}
        ring, steps = sorted(beyond, key=rank.__getitem__), steps + 1
        reached.update(dict.fromkeys(ring))
    if depth is None:
        reached.update(dict.fromkeys(ranked))
    return list(reached)


def _around_hubs(
    ranked: list[str], neighbours: Mapping[str, list[str]], limit: int
) -> Iterator[str]:
    """A few hubs take turns to bring a neighbour: hubs alone may have no edge between them."""
    hubs = ranked[: max(limit // _NODES_PER_HUB, 1)]
    taken = set(hubs)
    yield from hubs
    turns = deque(iter(neighbours[hub]) for hub in hubs)
    rest = iter(ranked)
    newcomers: deque[str] = deque()
    while True:
        if not turns and newcomers:
            turns.extend(iter(neighbours[id_]) for id_ in newcomers)
            newcomers.clear()
        source = turns.popleft() if turns else rest
        found = next((id_ for id_ in source if id_ not in taken), None)
        if found:
            taken.add(found)
            newcomers.append(found)
            yield found
            if source is not rest:
                turns.append(source)
        elif source is rest:
            return


def _thinned(edges: Sequence[Edge], order: Mapping[str, int], most: int) -> list[Edge]:
    """Each node keeps its edge to the earliest one, so that none looks unconnected."""
    between: Counter[frozenset[str]] = Counter()
    candidates = []
    for edge in edges:
        between[edge.pair] += 1
        if between[edge.pair] <= MOST_BETWEEN_TWO:
            candidates.append(edge)
    first: dict[str, Edge] = {}
    for edge in sorted(candidates, key=lambda edge: sorted(order[end] for end in edge.pair)):
        for end in edge.pair:
            first.setdefault(end, edge)
    weightiest = sorted(candidates, key=lambda edge: (edge.label is None, -edge.memories))
    kept = set(islice(dict.fromkeys(chain(first.values(), weightiest)), most))
    return [edge for edge in edges if edge in kept]

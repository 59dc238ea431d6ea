"""Where each node and label goes. The same map always gets the same picture.

Import this only when a map is drawn: NetworkX and NumPy are slow to load.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import networkx
import numpy as np

from app.map.geometry import Body, Layout
from app.map.graph import Edge
from app.map.routing import connect
from app.map.untangling import EDGE_LENGTH, Costs, Drawing, overlap
from app.progress import Progress
from app.translation import tr

_WIDTH_TO_HEIGHT = 1.15
# The frame's area against that of all that is drawn in it.
_AIR = 3.0
_SMALLEST_FRAME = 480 * 420
_NODE_MARGIN = 5 + 4j
_LABEL_MARGIN = 4 + 4j
_STARTS = 3
_SPREADS = (1, 1.05, 1.1, 1.2, 1.3)


class _Stage(NamedTuple):
    costs: Costs
    # Shared among the nodes, so that a large picture is not much slower than a small one.
    moves: int
    # The fewest and the most.
    rounds: tuple[int, int]
    # How far a node may jump: at first as a share of the frame, at last in pixels.
    reach: float
    last_reach: float
    heat: float


_ROUGH = _Stage(Drawing.rough_costs, 300, (2, 15), 1.2, 100, 2)
_FINE = _Stage(Drawing.costs, 400, (4, 20), 0.8, 20, 2)


def arrange(
    bodies: Mapping[str, Body],
    edges: Sequence[Edge],
    labels: Mapping[str, complex],
    kept: Mapping[str, complex],
    progress: Progress | None = None,
) -> Layout:
    """`labels` holds the sizes of edges' labels. Nodes that are in `kept` stay where they are."""
    positions = {id_: kept[id_] for id_ in bodies if id_ in kept}
    is_fresh = not positions
    if len(positions) < len(bodies):
        positions = _place_nodes(bodies, edges, labels, positions, progress or Progress())
    first = None
    for spread in _SPREADS if is_fresh else _SPREADS[:1]:
        wider = {id_: position * spread for id_, position in positions.items()}
        layout = connect(bodies, edges, labels, wider)
        if len(layout.label_shares) == len(labels):
            return layout
        first = first or layout
    assert first
    return first


def _place_nodes(
    bodies: Mapping[str, Body],
    edges: Sequence[Edge],
    labels: Mapping[str, complex],
    kept: Mapping[str, complex],
    progress: Progress,
) -> dict[str, complex]:
    drawing = _blank_drawing(bodies, edges, labels)
    free = [number for number, id_ in enumerate(bodies) if id_ not in kept]
    chance, size = np.random.default_rng(0), abs(drawing.frame)

    def settle(drawing: Drawing, stage: _Stage) -> Drawing:
        rounds = int(np.clip(min(stage.moves // len(free), 2 * len(bodies)), *stage.rounds))
        for done, reach in enumerate(np.geomspace(size * stage.reach, stage.last_reach, rounds)):
            heat = stage.heat * (1 - (done + 1) / rounds)
            for node in free:
                progress.report(tr("Arranging the map"))
                drawing.improve(node, stage.costs, reach, heat, chance)
        return drawing

    if kept:
        _start_beside_kept(drawing, bodies, kept)
    else:
        starts = (settle(_sprung(drawing, seed), _ROUGH) for seed in range(_STARTS))
        drawing = min(starts, key=_total_cost)
    settle(drawing, _FINE)
    for node in free:
        _step_clear(drawing, node)
    return {
        id_: kept.get(id_, complex(middle) - body.middle)
        for (id_, body), middle in zip(bodies.items(), drawing.middles, strict=True)
    }


def _total_cost(drawing: Drawing) -> float:
    places = enumerate(drawing.middles[:, None])
    return sum(float(drawing.rough_costs(node, place)[0]) for node, place in places)


def _blank_drawing(
    bodies: Mapping[str, Body], edges: Sequence[Edge], labels: Mapping[str, complex]
) -> Drawing:
    numbers = {id_: number for number, id_ in enumerate(bodies)}
    rooms: dict[tuple[int, ...], complex] = defaultdict(complex)
    for edge in edges:
        if edge.source != edge.target:
            pair = tuple(sorted(numbers[end] for end in edge.pair))
            half = labels[edge.id] / 2 + _LABEL_MARGIN if edge.id in labels else 0j
            rooms[pair] = complex(max(rooms[pair].real, half.real), rooms[pair].imag + half.imag)
    halves = np.array([body.size / 2 + _NODE_MARGIN for body in bodies.values()])
    area = sum(4 * half.real * half.imag for half in (*halves, *rooms.values()))
    height = (max(area * _AIR, _SMALLEST_FRAME) / _WIDTH_TO_HEIGHT) ** 0.5
    return Drawing(
        np.zeros(len(bodies), complex),
        halves,
        np.array(list(rooms), int).reshape(-1, 2),
        np.array(list(rooms.values()), complex),
        complex(height * _WIDTH_TO_HEIGHT, height) / 2,
    )


def _sprung(blank: Drawing, seed: int) -> Drawing:
    nodes = range(len(blank.middles))
    graph = networkx.empty_graph(nodes)
    graph.add_edges_from(blank.ends.tolist())
    # A slack spring from each to one more node keeps unconnected parts from flying apart.
    graph.add_edges_from(((node, -1) for node in nodes), weight=0.15)
    found = networkx.spring_layout(graph, seed=seed)
    points = np.array([found[node] for node in nodes])
    x, y = ((points - points.min(0)) / (np.ptp(points, axis=0) + 1e-9) * 2 - 1).T
    middles = 0.85 * (x * blank.frame.real + 1j * y * blank.frame.imag)
    return replace(blank, middles=blank.inside(middles, blank.halves))


def _start_beside_kept(
    drawing: Drawing, bodies: Mapping[str, Body], kept: Mapping[str, complex]
) -> None:
    placed = np.array([id_ in kept for id_ in bodies])
    drawing.middles[:] = [kept.get(id_, 0) + body.middle for id_, body in bodies.items()]
    for node in np.flatnonzero(~placed):
        joined = drawing.ends[(drawing.ends == node).any(axis=1)].ravel()
        if len(anchors := joined[placed[joined]]):
            drawing.middles[node] = drawing.middles[anchors].mean() + EDGE_LENGTH * np.exp(
                1j * node
            )


def _step_clear(drawing: Drawing, node: int) -> None:
    """The last resort of a node that still lies on another: outwards until there is room."""
    boxes, halves = np.delete(drawing.middles, node), np.delete(drawing.halves, node)
    around = np.exp(2j * np.pi * np.arange(16) / 16)
    for distance in count(0, 12):
        places = drawing.middles[node] + distance * around
        depths = overlap(places[:, None], drawing.halves[node] - _NODE_MARGIN, boxes, halves)
        if len(clear := places[~depths.any(axis=1)]):
            drawing.middles[node] = clear[0]
            return

"""Where each node and label goes. The same map always gets the same picture.

Import this only when a map is drawn: NetworkX and NumPy are slow to load.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

import networkx
import numpy as np

from app.map.geometry import Body, Layout, bends, route
from app.map.graph import Edge
from app.map.untangling import EDGE_LENGTH, Array, Drawing, overlap
from app.progress import Progress

_WIDTH_TO_HEIGHT = 1.15
# The frame's area against that of all that is drawn in it.
_AIR = 2.6
_SMALLEST_FRAME = 480 * 420
_NODE_MARGIN = 5 + 4j
_LABEL_MARGIN = 4 + 4j
_SPRING_STARTS = 12
# Single moves that a picture may take, so that a large one is not much slower than a small one.
_MOVES = 700
_ROUNDS = (4, 30)
_SPREADS = (1, 1.05, 1.1, 1.2, 1.3)
_SHARES = (0.5, 0.44, 0.56, 0.38, 0.62, 0.31, 0.69, 0.24, 0.76, 0.17, 0.83)
_ARROWHEAD = 7 + 7j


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
        layout = Layout(wider, _place_labels(bodies, edges, labels, wider))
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
    if kept:
        _start_beside_kept(drawing, bodies, kept)
    else:
        starts = range(_SPRING_STARTS if len(free) <= 40 else 2)
        drawing = min((_sprung(drawing, seed) for seed in starts), key=Drawing.total_cost)
    chance = np.random.default_rng(0)
    rounds = int(np.clip(_MOVES // len(free), *_ROUNDS))
    for done, reach in enumerate(np.geomspace(abs(drawing.frame), 14, rounds)):
        for node in free:
            progress.report("Arranging the map", done, rounds)
            drawing.improve(node, reach, chance)
    for node in free:
        _step_clear(drawing, node)
    return {
        id_: kept.get(id_, complex(middle) - body.middle)
        for (id_, body), middle in zip(bodies.items(), drawing.middles, strict=True)
    }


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


def _place_labels(
    bodies: Mapping[str, Body],
    edges: Sequence[Edge],
    labels: Mapping[str, complex],
    positions: Mapping[str, complex],
) -> dict[str, float]:
    """Each takes a free spot on its edge, over as few other edges as it can. Short edges first."""
    bent = bends(edges)
    routes = {edge.id: route(edge, bent[edge.id], positions, bodies) for edge in edges}
    points: Array = np.array([one.points() for one in routes.values()])
    boxes, halves = [], []
    for id_, (radius, name) in bodies.items():
        boxes += [positions[id_], positions[id_] + 1j * (radius + name.imag / 2)]
        halves += [complex(radius, radius), name / 2]
    shares = {}
    for id_ in sorted(labels, key=lambda id_: abs(routes[id_].at(1) - routes[id_].at(0))):
        spots, half = np.array([[routes[id_].at(share)] for share in _SHARES]), labels[id_] / 2
        taken = overlap(spots, half + (1 + 1j), np.array(boxes), np.array(halves)).any(axis=1)
        if not taken.all():
            lines = overlap(spots[:, :, None], half, points, 3 + 3j).any(axis=2).sum(axis=1)
            heads = (overlap(spots, half, points[:, -1], _ARROWHEAD) > 0).sum(axis=1)
            best = int(np.where(taken, np.inf, lines + 3 * heads).argmin())
            shares[id_] = _SHARES[best]
            boxes.append(spots[best, 0])
            halves.append(half)
    return shares

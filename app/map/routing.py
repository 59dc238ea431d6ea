"""Edges and their labels, once the nodes have their places."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from app.map.geometry import Body, Layout, Route, bends, route
from app.map.graph import Edge
from app.map.untangling import Array, overlap

_DETOURS = (0, 14, -14, 28, -28, 44, -44, 62, -62)
_SHARES = (0.5, 0.44, 0.56, 0.38, 0.62, 0.31, 0.69, 0.24, 0.76, 0.17, 0.83)
_LINE = 3 + 3j
_ARROWHEAD = 7 + 7j
_LEAST_GAP = 1 + 1j
_GOOD_GAP = 10 + 5j


def connect(
    bodies: Mapping[str, Body],
    edges: Sequence[Edge],
    labels: Mapping[str, complex],
    positions: dict[str, complex],
) -> Layout:
    owners, boxes, halves = [], [], []
    for id_, (radius, name) in bodies.items():
        owners += [id_, id_]
        boxes += [positions[id_], positions[id_] + 1j * (radius + name.imag / 2)]
        halves += [complex(radius, radius), name / 2]
    owner, box, half = np.array(owners), np.array(boxes), np.array(halves)
    bent, between = bends(edges), Counter(edge.pair for edge in edges)
    for edge in edges:
        if len(edge.pair) == 2 and between[edge.pair] == 1:
            others = (owner != edge.source) & (owner != edge.target)
            ends = positions[edge.source], positions[edge.target]
            bent[edge.id] = _detour(*ends, box[others], half[others])
    routes = {edge.id: route(edge, bent[edge.id], positions, bodies) for edge in edges}
    return Layout(positions, bent, _place_labels(routes, labels, box, half))


def _detour(start: complex, end: complex, boxes: Array, halves: Array) -> float:
    """The least bend that clears other nodes: a line through one would seem to be that one's."""
    t = np.linspace(0, 1, 48)[:, None]
    line, sideways = start + t * (end - start), 1j * (end - start) / (abs(end - start) or 1)
    depths = {}
    for bend in _DETOURS:
        curve = line + sideways * bend * 4 * t * (1 - t)
        depths[bend] = overlap(curve, _LINE, boxes, halves).sum()
        if not depths[bend]:
            break
    return min(depths, key=depths.__getitem__)


def _place_labels(
    routes: Mapping[str, Route], labels: Mapping[str, complex], boxes: Array, halves: Array
) -> dict[str, float]:
    """Each takes a free spot on its edge, over as few other edges as it can. Short edges first."""
    points = np.array([one.points() for one in routes.values()])
    shares = {}
    for id_ in sorted(labels, key=lambda id_: abs(routes[id_].at(1) - routes[id_].at(0))):
        spots, half = np.array([[routes[id_].at(share)] for share in _SHARES]), labels[id_] / 2
        taken = overlap(spots, half + _LEAST_GAP, boxes, halves).any(axis=1)
        if not taken.all():
            close = overlap(spots, half + _GOOD_GAP, boxes, halves).any(axis=1)
            lines = overlap(spots[:, :, None], half, points, _LINE).any(axis=2).sum(axis=1)
            heads = overlap(spots, half, points[:, -1], _ARROWHEAD).any(axis=1)
            best = int(np.where(taken, np.inf, lines + 1.5 * close + 3 * heads).argmin())
            shares[id_] = _SHARES[best]
            boxes, halves = np.append(boxes, spots[best]), np.append(halves, half)
    return shares

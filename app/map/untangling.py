"""Moves nodes one at a time to where they, their edges and their labels are least in the way.

A spring layout knows only points. This knows the boxes, so it can keep a picture small.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Costs = Callable[["Drawing", int, Array], Array]

EDGE_LENGTH = 150
_TRIES = 24

# What each fault costs, beside the stretch of an edge of the usual length.
_NODE_ON_NODE = 50
_LABEL_ON_NODE = 16
_LABEL_ON_LABEL = 5
_EDGE_THROUGH_NODE = 16
_EDGE_THROUGH_LABEL = 2
_CROSSING = 4
_STRETCH = 1.5
_CROWDING = 2


def overlap(a: Array, a_half: Any, b: Array, b_half: Any) -> Array:
    """How deep boxes lie in each other, from their middles and half their sizes."""
    apart, reach = a - b, a_half + b_half
    depth = np.minimum(reach.real - np.abs(apart.real), reach.imag - np.abs(apart.imag))
    return np.asarray(np.maximum(depth, 0))


def _cuts(start: Array, end: Array, box: Array, half: Any) -> Array:
    along, apart = (end - start) / 2, box - (start + end) / 2
    x, y = np.abs(along.real), np.abs(along.imag)
    near = (np.abs(apart.real) < x + half.real) & (np.abs(apart.imag) < y + half.imag)
    return np.asarray(near & (np.abs(_side(along, apart)) < x * half.imag + y * half.real))


def _side(along: Array, point: Array) -> Array:
    return np.asarray((along.conj() * point).imag)


def _cross(a: Array, b: Array, c: Array, d: Array) -> Array:
    """Segments that only share an end do not cross."""
    parts_second = _side(b - a, c - a) * _side(b - a, d - a) < -1
    return np.asarray(parts_second & (_side(d - c, a - c) * _side(d - c, b - c) < -1))


def _fault(depth: Array) -> Array:
    """Touching already costs, and the rest shows which way is out."""
    return np.asarray((depth > 0) * 0.4 + depth / 16)


@dataclass
class Drawing:
    # A row for each node.
    middles: Array
    halves: Array
    # A row for each pair of joined nodes: their numbers, and half the room for their labels.
    ends: Array
    label_halves: Array
    # Half the size of the frame, whose middle is 0.
    frame: complex

    def inside(self, places: Array, half: Any) -> Array:
        room = self.frame - half
        x, y = (
            np.clip(places.real, -room.real, room.real),
            np.clip(places.imag, -room.imag, room.imag),
        )
        return np.asarray(x + 1j * y)

    def improve(
        self, node: int, costs: Costs, reach: float, heat: float, chance: np.random.Generator
    ) -> None:
        """With some heat a worse place may win, which gets a drawing out of a rut."""
        here = self.middles[node]
        steps = reach * chance.random(_TRIES) * np.exp(2j * np.pi * chance.random(_TRIES))
        places = np.append(here, self.inside(here + steps, self.halves[node]))
        luck = heat * chance.gumbel(size=len(places))
        self.middles[node] = places[(costs(self, node, places) - luck).argmin()]

    def rough_costs(self, node: int, places: Array) -> Array:
        """Of having the node at each of these places, taking nodes as points. It is quick."""
        distances = np.abs(places[:, None] - self.middles) + 20
        distances[:, node] = np.inf
        closeness = EDGE_LENGTH / distances
        cost = _CROWDING * (closeness * closeness * closeness).sum(1)
        own = (self.ends[:, 0] == node) | (self.ends[:, 1] == node)
        if not own.any():
            return np.asarray(cost + np.abs(places) / abs(self.frame) / 2)
        at, far = places[:, None, None], self.middles[self.ends[own].sum(1) - node][:, None]
        cost += _STRETCH * (np.abs(at - far) ** 2).sum((1, 2)) / EDGE_LENGTH**2
        crossings = _cross(at, far, *self.middles[self.ends[~own]].T)
        return np.asarray(cost + _CROSSING * crossings.sum((1, 2)))

    def costs(self, node: int, places: Array) -> Array:
        """The same, with the boxes of nodes and labels."""
        others = np.delete(np.arange(len(self.middles)), node)
        boxes, halves, half = self.middles[others], self.halves[others], self.halves[node]
        own = (self.ends == node).any(axis=1)
        starts, ends = self.middles[self.ends[~own]].T
        labelled = self.label_halves[~own] != 0
        labels, label_halves = ((starts + ends) / 2)[labelled], self.label_halves[~own][labelled]

        at = places[:, None]
        cost = self.rough_costs(node, places)
        cost += _NODE_ON_NODE * _fault(overlap(at, half, boxes, halves)).sum(1)
        cost += _LABEL_ON_NODE * _fault(overlap(at, half, labels, label_halves)).sum(1)
        cost += _EDGE_THROUGH_NODE * _cuts(starts, ends, at, half).sum(1)
        if not own.any():
            return cost

        # Axes from here on: the place, the node's own edge, and what that may run into.
        at, far_nodes = places[:, None, None], self.ends[own].sum(1)[:, None] - node
        far, own_halves = self.middles[far_nodes], self.label_halves[own][:, None]
        own_labels, has_label = (at + far) / 2, own_halves != 0
        siblings = overlap(own_labels, own_halves, own_labels.swapaxes(1, 2), own_halves.T)
        faults = (
            _EDGE_THROUGH_NODE * (_cuts(at, far, boxes, halves) & (others != far_nodes)),
            _EDGE_THROUGH_LABEL * _cuts(at, far, labels, label_halves),
            _EDGE_THROUGH_LABEL * (_cuts(starts, ends, own_labels, own_halves) & has_label),
            _LABEL_ON_NODE * has_label * _fault(overlap(own_labels, own_halves, boxes, halves)),
            _LABEL_ON_NODE * has_label * _fault(overlap(own_labels, own_halves, at, half)),
            _LABEL_ON_LABEL
            * has_label
            * _fault(overlap(own_labels, own_halves, labels, label_halves)),
            _LABEL_ON_LABEL * np.triu(has_label * has_label.T * _fault(siblings), 1),
        )
        return np.asarray(cost + sum(fault.sum((1, 2)) for fault in faults))

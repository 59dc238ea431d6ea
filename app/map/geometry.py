"""Boxes and curves. A point or a size is a complex number: x or width, and y or height."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.map.graph import Edge

_BETWEEN_PARALLELS = 44
_CLEARANCE = 4
_LOOP = 64
_STEPS = 24


class Body(NamedTuple):
    """A node's badge, centred on its position, and the size of the name that hangs below it."""

    radius: float
    name: complex

    @property
    def size(self) -> complex:
        return complex(max(2 * self.radius, self.name.real), 2 * self.radius + self.name.imag)

    @property
    def middle(self) -> complex:
        """Of both together, from the node's position."""
        return self.name.imag / 2 * 1j

    def covers(self, offset: complex) -> bool:
        below = offset.imag - self.radius
        beside = abs(offset.real) - self.name.real / 2
        on_name = beside < _CLEARANCE and 0 < below < self.name.imag + _CLEARANCE
        return on_name or abs(offset) < self.radius + _CLEARANCE


@dataclass(frozen=True, slots=True)
class Route:
    """A cubic curve between two nodes' positions, of which only a stretch is in the open."""

    controls: tuple[complex, complex, complex, complex]
    start: float = 0
    end: float = 1

    def at(self, share: float) -> complex:
        t = self.start + share * (self.end - self.start)
        a, b, c, d = self.controls
        return (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d

    def points(self) -> list[complex]:
        return [self.at(step / _STEPS) for step in range(_STEPS + 1)]


@dataclass(frozen=True, slots=True)
class Layout:
    positions: dict[str, complex]
    # How far the middle of each edge lies to the side of a straight line.
    bends: dict[str, float]
    # How far along its edge each label lies. One that found no free spot is left out.
    label_shares: dict[str, float]


def bends(edges: Iterable[Edge]) -> dict[str, float]:
    """How far each edge bows, so that those between the same two nodes lie side by side."""
    parallels = defaultdict(list)
    for edge in edges:
        parallels[edge.pair].append(edge)
    found: dict[str, float] = {}
    for group in parallels.values():
        for number, edge in enumerate(group):
            side = 1 if edge.source == group[0].source else -1
            lane = number if edge.source == edge.target else side * (number - (len(group) - 1) / 2)
            found[edge.id] = lane * _BETWEEN_PARALLELS
    return found


def route(
    edge: Edge, bend: float, positions: Mapping[str, complex], bodies: Mapping[str, Body]
) -> Route:
    a, b = positions[edge.source], positions[edge.target]
    source, target = bodies[edge.source], bodies[edge.target]
    if edge.source == edge.target:
        reach = source.radius + _LOOP + bend
        whole = Route((a, a + reach * (-0.9 - 1j), a + reach * (0.9 - 1j), a))
    else:
        bow = (b - a) / (abs(b - a) or 1) * 1j * bend * 4 / 3
        whole = Route((a, a + (b - a) / 3 + bow, b - (b - a) / 3 + bow, b))
    return Route(whole.controls, _exit(whole, 0, source), _exit(whole, 1, target))


def _exit(whole: Route, end: float, body: Body) -> float:
    """Where the curve last leaves the node at this end."""
    origin, outside = whole.at(end), 0.5
    step = (end - outside) / _STEPS
    for _ in range(2):
        for _ in range(_STEPS):
            if body.covers(whole.at(outside + step) - origin):
                break
            outside += step
        step /= 8
    return outside

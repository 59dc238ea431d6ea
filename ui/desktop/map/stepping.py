"""Which item a key leads to from the selected one."""

import cmath
from collections.abc import Sequence

from ui.desktop.map.items import EdgeItem, NodeItem
from ui.desktop.map.scene import MapScene


class Stepper:
    def __init__(self, scene: MapScene) -> None:
        self._scene = scene
        # The node that was selected last: its lines are the ones to step through.
        self._node_id = ""
        scene.chosen_changed.connect(self._follow)

    def next_node(self, step: int) -> str | None:
        here = self._node_id if self._scene.chosen else ""
        return _after(here, list(self._scene.picture.nodes), step)

    def next_edge(self, step: int) -> str | None:
        """Clockwise around the node, or through all when none is selected."""
        scene, chosen = self._scene, self._scene.chosen
        edges = list(scene.picture.edges.values())
        if chosen and self._node_id in scene.positions:
            hub = scene.positions[self._node_id]
            edges = scene.edges_of(self._node_id)
            edges.sort(key=lambda edge: cmath.phase(edge.route.at(0.5) - hub))
        return _after(chosen.id if chosen else "", [edge.id for edge in edges], step)

    def node_towards(self, direction: complex) -> str | None:
        """The nearest one that way; straying to the side counts double."""
        scene, chosen = self._scene, self._scene.chosen
        if chosen is None:
            return self.next_node(1)
        here = chosen.route.at(0.5) if isinstance(chosen, EdgeItem) else scene.positions[chosen.id]
        offsets = {id_: (at - here) / direction for id_, at in scene.positions.items()}
        ahead = {id_: way.real + 2 * abs(way.imag) for id_, way in offsets.items() if way.real > 0}
        return min(ahead, key=ahead.__getitem__, default=None)

    def _follow(self) -> None:
        chosen = self._scene.chosen
        if isinstance(chosen, NodeItem):
            self._node_id = chosen.id
        elif chosen is None or self._node_id not in chosen.edge.pair:
            self._node_id = ""


def _after(here: str, ids: Sequence[str], step: int) -> str | None:
    if here in ids:
        return ids[(ids.index(here) + step) % len(ids)]
    return ids[min(step, 0)] if ids else None

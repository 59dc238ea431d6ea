"""The map's items, and which of them are selected, under the pointer or faded."""

from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtWidgets import QGraphicsScene

from app.map.geometry import Layout, route
from app.map.neighbourhood import Neighbourhood
from ui.desktop.map.badges import point
from ui.desktop.map.items import Caption, EdgeItem, NodeItem

Item = NodeItem | EdgeItem

_FADED = 0.22
_EXTENT = 20_000


class Picture:
    """A neighbourhood's items, measured but not yet placed."""

    def __init__(self, shown: Neighbourhood) -> None:
        self.shown = shown
        self.nodes = {n.id: NodeItem(n, is_centre=n.id == shown.centre) for n in shown.nodes}
        self.edges = {edge.id: EdgeItem(edge) for edge in shown.edges}
        self.bodies = {id_: item.body for id_, item in self.nodes.items()}
        self.captions = {id_: item.caption for id_, item in self.edges.items() if item.caption}
        self.label_sizes = {id_: caption.size for id_, caption in self.captions.items()}


class MapScene(QGraphicsScene):
    # Another item is selected, or the selected one was drawn anew.
    chosen_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(-_EXTENT, -_EXTENT, 2 * _EXTENT, 2 * _EXTENT, parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.picture = Picture(Neighbourhood())
        self.positions: dict[str, complex] = {}
        # It outlasts its item, which Undo may bring back.
        self._chosen_id: str | None = None
        self._hovered_id: str | None = None

    @property
    def chosen(self) -> Item | None:
        return self.item(self._chosen_id)

    def item(self, id_: str | None) -> Item | None:
        return self.picture.nodes.get(id_ or "") or self.picture.edges.get(id_ or "")

    def show(self, picture: Picture, layout: Layout) -> None:
        if picture is not self.picture:
            self.clear()
            self.picture = picture
            for items in (picture.edges, picture.captions, picture.nodes):
                for item in items.values():
                    self.addItem(item)
        self.positions = dict(layout.positions)
        for id_, node in picture.nodes.items():
            node.setPos(point(self.positions[id_]))
        for id_, edge in picture.edges.items():
            edge.bend, edge.share = layout.bends[id_], layout.label_shares.get(id_)
            self._route(edge)
        self._dress()
        self.chosen_changed.emit()

    def choose(self, id_: str | None) -> None:
        if id_ != self._chosen_id:
            self._chosen_id = id_
            self._dress()
            self.chosen_changed.emit()

    def hover(self, id_: str | None) -> None:
        if id_ != self._hovered_id:
            self._hovered_id = id_
            self._dress()

    def move_node(self, id_: str, to: complex) -> None:
        self.positions[id_] = to
        self.picture.nodes[id_].setPos(point(to))
        for edge in self.edges_of(id_):
            self._route(edge)

    def edges_of(self, node_id: str) -> list[EdgeItem]:
        return [item for item in self.picture.edges.values() if node_id in item.edge.pair]

    def item_near(self, at: QPointF, reach: float) -> Item | None:
        """A line counts from `reach` away."""
        lines = []
        for found in self.items(at):
            if isinstance(node := found.topLevelItem(), NodeItem):
                return node
            if isinstance(found, Caption):
                return next(item for item in self.picture.edges.values() if item.caption is found)
            if isinstance(found, EdgeItem) and found.distance_to(at) <= reach:
                lines.append(found)
        return min(lines, key=lambda line: line.distance_to(at), default=None)

    def _route(self, item: EdgeItem) -> None:
        item.follow(route(item.edge, item.bend, self.positions, self.picture.bodies))

    def _around(self, item: Item | None) -> set[str]:
        """Its own id, with those of the edges and nodes that it touches."""
        if item is None:
            return set()
        edges = [item] if isinstance(item, EdgeItem) else self.edges_of(item.id)
        return {item.id, *(id_ for one in edges for id_ in (one.id, *one.edge.pair))}

    def _dress(self) -> None:
        hovered = self.item(self._hovered_id)
        near = self._around(hovered)
        lit = near or self._around(self.chosen)

        def opacity(id_: str) -> float:
            stays = not isinstance(hovered, NodeItem) or id_ in near or id_ == self._chosen_id
            return 1 if stays else _FADED

        for id_, node in self.picture.nodes.items():
            node.dress(chosen=id_ == self._chosen_id, opacity=opacity(id_))
        for id_, edge in self.picture.edges.items():
            chosen = id_ == self._chosen_id
            edge.dress(
                chosen=chosen,
                lit=chosen or id_ in lit,
                singled_out=chosen or edge is hovered,
                opacity=opacity(id_),
            )


def focus_rect(item: Item) -> QRectF:
    """What must be in view for the item to be seen."""
    if isinstance(item, NodeItem):
        return item.sceneBoundingRect() | item.caption.sceneBoundingRect()
    if item.caption:
        return item.caption.sceneBoundingRect()
    return QRectF(point(item.route.at(0.5)), point(item.route.at(0.5) + 1 + 1j))

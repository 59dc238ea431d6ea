"""Keeps the view's picture in step with the vault. Reading and arranging run in jobs."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from app.errors import MemlensError
from app.map.geometry import Layout
from app.map.graph import Graph, read_graph
from app.map.neighbourhood import LIMITS, Neighbourhood, neighbourhood
from app.progress import Progress
from ui.desktop.jobs import LatestOnly
from ui.desktop.map.scene import Picture
from ui.desktop.map.view import MapView
from ui.desktop.session import Session


class Scope(NamedTuple):
    centre: str | None = None
    # None is everything.
    depth: int | None = None
    limit: int = LIMITS[0]


class _Positions(QObject):
    """Kept until the vault is locked, by id alone. Undo so puts a node back where it was."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.by_scope: dict[Scope, dict[str, complex]] = defaultdict(dict)


class Drawer(QObject):
    drawn = Signal()
    failed = Signal(str)

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self._reader, self._arranger = (LatestOnly(session.jobs, self) for _ in range(2))
        self.scope = Scope()
        self._drawn_scope: Scope | None = None
        self._graph: Graph | None = None
        self._awaited: Picture | None = None
        self._positions = (session.findChild(_Positions) or _Positions(session)).by_scope
        session.changed.connect(self.refresh)
        session.erased.connect(self._drop_text)
        view.node_moved.connect(self._note_move)
        view.node_dropped.connect(self._place_labels)

    def show(self, scope: Scope) -> None:
        self.scope = scope
        self._stop_arranging()
        self._read()

    def refresh(self) -> None:
        self._graph = None
        self._read()

    def _read(self) -> None:
        vault, scope, known = self._session.vault, self.scope, self._graph

        def work(_: Progress) -> tuple[Graph, Neighbourhood]:
            graph = known or read_graph(vault)
            return graph, neighbourhood(graph, *scope)

        self._reader.run(work, self._take, self._fail)

    def _take(self, read: tuple[Graph, Neighbourhood]) -> None:
        self._graph, shown = read
        if self._awaited and shown == self._awaited.shown:
            return
        if (shown, self.scope) == (self._view.map.picture.shown, self._drawn_scope):
            self._stop_arranging()
            self.drawn.emit()
        else:
            self._arrange(Picture(shown))

    def _arrange(self, picture: Picture) -> None:
        self._awaited = picture
        bodies, edges, labels = picture.bodies, picture.shown.edges, picture.label_sizes
        kept = dict(self._positions[self.scope])

        def work(progress: Progress) -> Layout:
            from app.map.layout import arrange

            return arrange(bodies, edges, labels, kept, progress)

        if bodies:
            self._arranger.run(work, partial(self._draw, kept), self._fail)
        else:
            self._arranger.discard()
            self._draw(kept, Layout({}, {}, {}))

    def _draw(self, kept: dict[str, complex], layout: Layout) -> None:
        picture, self._awaited = self._awaited, None
        assert picture
        positions = self._positions[self.scope]
        # A node may have been dragged while the job ran.
        positions.update({id_: at for id_, at in layout.positions.items() if id_ not in positions})
        current = {id_: positions[id_] for id_ in picture.nodes}
        self._view.map.show(picture, replace(layout, positions=current))
        if self.scope != self._drawn_scope or kept.keys().isdisjoint(current):
            self._view.map.hover(None)
            self._view.frame()
        self._drawn_scope = self.scope
        self.drawn.emit()

    def _note_move(self, id_: str) -> None:
        if self._drawn_scope:
            self._positions[self._drawn_scope][id_] = self._view.map.positions[id_]

    def _place_labels(self) -> None:
        if self.scope == self._drawn_scope:
            self._arrange(self._awaited or self._view.map.picture)

    def _stop_arranging(self) -> None:
        self._arranger.discard()
        self._awaited = None

    def _fail(self, error: MemlensError) -> None:
        self._drop_text()
        self.failed.emit(str(error))

    def _drop_text(self) -> None:
        self._reader.discard()
        self._graph = None
        self._stop_arranging()
        self._view.map.show(Picture(Neighbourhood()), Layout({}, {}, {}))

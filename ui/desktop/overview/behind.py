"""The list behind one of the overview's numbers, with a way back."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.agents.registry import AgentView, list_agents
from app.beliefs.views import MemoryView, memory_views
from app.history.figures import DAYS, Figure, Topic
from app.history.week import Asked, calls_behind, memories_behind
from app.search.browse import Listing
from app.translation import tr, trn
from app.wording import memories
from ui.desktop.detail import ListAndDetail
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list import Command
from ui.desktop.overview import words
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Divider, EmptyState, Kind, Label, Row, RowList, Text
from ui.desktop.wording import dotted, quoted, shortened, today_in

_ORDERS = {Topic.READ: tr("the most read first"), Topic.ENDING: tr("the first to end on top")}


def page_behind(session: Session, key: str) -> QWidget:
    figure = Figure.from_key(key)
    return (CallsBehind if figure.lists_calls else MemoriesBehind)(session, figure)


class _Head(QWidget):
    def __init__(self, session: Session, figure: Figure, page: QWidget) -> None:
        super().__init__()
        back = partial(session.overview_requested.emit, figure.key)
        self.back_button = Button(tr("Overview"), Kind.LINK, icon="back", key="Esc", on_click=back)
        self.back_button.setAccessibleName(tr("Back to the overview"))
        self.title = Label(words.title(figure, today_in(session.vault)), Text.TITLE)
        self.subtitle = Label("", Text.MUTED)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 14, 20, 14)
        column.setSpacing(2)
        for widget in (self.back_button, self.title, self.subtitle):
            column.addWidget(widget)
        shortcut = QShortcut(QKeySequence(Qt.Key.Key_Escape), page)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.activated.connect(self.back_button.click)


class MemoriesBehind(ListAndDetail):
    def __init__(self, session: Session, figure: Figure) -> None:
        super().__init__(session, tr("Memories"), review=False)
        self._figure = figure
        self._reader = LatestOnly(session.jobs, self)
        self.head = _Head(session, figure, self)
        self.column.insertWidget(0, self.head)
        self.column.insertWidget(1, Divider())
        self.setSizes([738, 410])
        self.order_tabs(self.head.back_button)
        self.list.listed.connect(self._show_count)
        self.list.opened.connect(self.commands.actions[Command.EDIT].trigger)
        self.list.load(lambda vault: Listing(memories_behind(vault, figure)))
        if figure.record_id:
            session.changed.connect(self._read_agents)
            session.erased.connect(self.head.title.clear)
            self._read_agents()

    def _read_agents(self) -> None:
        vault = self.session.vault
        self._reader.run(lambda _: list_agents(vault), self._name_agent)

    def _name_agent(self, agents: list[AgentView]) -> None:
        name = next((one.name for one in agents if one.id == self._figure.record_id), None)
        self.head.title.setText(words.title(self._figure, today_in(self.session.vault), name))

    def _show_count(self) -> None:
        count = len(self.list.ids)
        order = _ORDERS.get(self._figure.topic, tr("the latest first, as they are now"))
        self.head.subtitle.setText(dotted(memories(count), order if count > 1 else None))
        self.show_empty(None if count else EmptyState("memories", tr("No memories here")))


class CallsBehind(QWidget):
    def __init__(self, session: Session, figure: Figure) -> None:
        super().__init__()
        self._session, self._figure = session, figure
        self._reader = LatestOnly(session.jobs, self)
        self.head = _Head(session, figure, self)
        self.list = RowList(self.head.title.text(), roomy=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for widget in (self.head, Divider(), self.list):
            column.addWidget(widget)
        self.setFocusProxy(self.list)
        session.changed.connect(self._read)
        session.erased.connect(self._drop_text)
        self._read()

    def _read(self) -> None:
        vault, figure = self._session.vault, self._figure
        ids = [figure.record_id] if figure.record_id else []
        self._reader.run(
            lambda _: (calls_behind(vault, figure), memory_views(vault, ids)), self._show
        )

    def _show(self, found: tuple[list[Asked], list[MemoryView]]) -> None:
        (calls, read), today = found, today_in(self._session.vault)
        rows = [Row(words.question(one), words.who_and_when(one, today)) for one in calls]
        if rows != self.list.rows:
            self.list.set_rows(rows)
        times = trn(
            "{count} time in the last {days} days",
            "{count} times in the last {days} days",
            len(calls),
            days=DAYS,
        )
        questions = trn(
            "{count} question in the last {days} days",
            "{count} questions in the last {days} days",
            len(calls),
            days=DAYS,
        )
        statements = (quoted(shortened(memory.statement, 200)) for memory in read)
        self.head.subtitle.setText(
            dotted(times if self._figure.record_id else questions, *statements)
        )

    def _drop_text(self) -> None:
        self._reader.discard()
        self.list.set_rows([])
        self.head.subtitle.clear()

"""What the pages of the Rules screen are built from."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from ui.desktop.editors.fields import Choice
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.theme import scaled
from ui.desktop.widgets import Divider

T = TypeVar("T")
R = TypeVar("R", bound=QWidget)

# So that a switch stays near the words that it belongs to.
WIDEST = 860
MARGIN = 20
_SWITCH_LETTERS = 18
_OWN_CHILDREN = Qt.FindChildOption.FindDirectChildrenOnly


class Loader(QObject, Generic[T]):
    """Reads after every change, but never puts back a switch that is still being saved."""

    def __init__(
        self, session: Session, page: QWidget, read: Callable[[], T], show: Callable[[T], object]
    ) -> None:
        super().__init__(page)
        self._session, self._read, self._show = session, read, show
        self._reader = LatestOnly(session.jobs, self)
        self._saving = 0
        session.changed.connect(self._reload)
        session.erased.connect(self._discard)
        self._reload()

    def save(self, work: Callable[[], tuple[str, int | None]]) -> None:
        """`work` returns the message for the toast, and its undo step."""
        session = self._session

        def end() -> None:
            self._saving -= 1

        self._saving += 1
        self._discard()
        session.work(lambda _: work(), lambda report: session.report_change(*report), end)

    def _discard(self) -> None:
        self._reader.discard()

    def _reload(self) -> None:
        if not self._saving:
            read = self._read
            self._reader.run(lambda _: read(), self._show)


class Page(QScrollArea):
    """Fill `body`."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        content.setMaximumWidth(scaled(WIDEST))
        column = QVBoxLayout(content)
        column.setContentsMargins(MARGIN, 16, MARGIN, MARGIN)
        self.body = QVBoxLayout()
        self.body.setSpacing(10)
        column.addLayout(self.body)
        column.addStretch()
        self.setWidget(content)


class Rows(QWidget, Generic[R]):
    """Rows by id. One that stays is not made again, so it keeps the focus and an open menu."""

    def __init__(self, before: QWidget) -> None:
        super().__init__()
        self.by_id: dict[str, R] = {}
        self._before = before
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)

    def keep(self, ids: list[str], make: Callable[[str], R]) -> None:
        if ids == list(self.by_id):
            return
        old, self.by_id = self.by_id, {}
        for position, id_ in enumerate(ids):
            row = self.by_id[id_] = old.pop(id_, None) or make(id_)
            self._column.insertWidget(position, row)
            row.show()
        for row in old.values():
            if row.isAncestorOf(QApplication.focusWidget() or self):
                self._before.setFocus()
            self._column.removeWidget(row)
            row.hide()
            row.deleteLater()
        self._order_tabs()

    def _order_tabs(self) -> None:
        last = self._before
        for row in self.by_id.values():
            for control in row.findChildren(QWidget, options=_OWN_CHILDREN):
                if control.focusPolicy() & Qt.FocusPolicy.TabFocus:
                    QWidget.setTabOrder(last, control)
                    last = control


def switch(name: str, words: Mapping[T, str], chosen: T) -> Choice[T]:
    """All are equally wide, so that they line up."""
    choice = Choice(words, chosen)
    choice.setAccessibleName(name)
    # The wheel passes over it, and must not take the focus on its way.
    choice.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    choice.ensurePolished()
    least = choice.fontMetrics().averageCharWidth() * _SWITCH_LETTERS
    choice.setFixedWidth(max(least, choice.sizeHint().width()))
    return choice


def line(*widgets: QWidget, stretched: int = 0) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(12)
    for position, widget in enumerate(widgets):
        if position == stretched:
            row.addWidget(widget, 1)
        else:
            row.addWidget(widget, 0, Qt.AlignmentFlag.AlignVCenter)
    return row


def rule_off(row: QWidget, content: QHBoxLayout) -> None:
    """Lays a row out under a hairline."""
    content.setContentsMargins(0, 8, 0, 8)
    column = QVBoxLayout(row)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    column.addWidget(Divider(faint=True))
    column.addLayout(content)

"""The search box with its help, the status filter, the day to look at and the Add menu."""

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QToolButton,
    QWidget,
)

from app.search.query import LONGEST_QUERY
from app.translation import tr
from app.vault import Clock, system_clock
from app.vocabulary import Status
from ui.desktop import theme, wording
from ui.desktop.browse.as_of import AsOfButton
from ui.desktop.widgets import Button, ElidedLabel, Text
from ui.desktop.widgets.keys import is_enter

_PAUSE_MILLISECONDS = 90
# Below this width the filters and Add go under the search box, which they would crowd out.
_NARROWEST_ROW = 620
KEYS = [(tr("Clear the search"), "Esc"), (tr("Go to the list"), "Down")]
# The examples are not translated: the query language is English.
SYNTAX = (
    ("launch date", tr("Both words, in any form")),
    ('"launch date"', tr("These words in this order")),
    ("meas*", tr("Words that start this way")),
    ("tea OR coffee", tr("Either word")),
    ("budget -draft", tr("The first without the second")),
    ("person:mira", tr("About this person")),
    ('project:"north site"', tr("In this project")),
    ("kind:decision", tr("Of this kind")),
    ("status:retired", tr("With this status, or status:all")),
)


class SearchField(QLineEdit):
    left_downwards = Signal()

    def furnish(self, name: str) -> None:
        """With a lens and a cross, which a screen reader takes for buttons."""
        self.setAccessibleName(name)
        self.setClearButtonEnabled(True)
        for cross in self.findChildren(QToolButton):
            cross.setAccessibleName(tr("Clear"))
        self.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition).setText(name)

    def event(self, event: QEvent) -> bool:
        """Leaves two keys to the window: Undo with no typing to undo, and Ctrl+E."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            idle_undo = event.matches(QKeySequence.StandardKey.Undo) and not self.isUndoAvailable()
            if idle_undo or event.matches(QKeySequence.StandardKey.MoveToEndOfLine):
                event.ignore()
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        elif event.key() == Qt.Key.Key_Down or is_enter(event):
            self.left_downwards.emit()
        else:
            super().keyPressEvent(event)


class SearchBar(QWidget):
    changed = Signal()

    def __init__(self, clock: Clock = system_clock) -> None:
        super().__init__()
        self.field = SearchField(maxLength=LONGEST_QUERY)
        self.field.furnish(tr("Search"))
        self.help_button = Button("", icon="help", on_click=self.show_help)
        self.help_button.setAccessibleName(tr("How to search"))
        self.help_button.setToolTip(tr("How to search"))
        self.help_button.setFixedWidth(self.help_button.sizeHint().height())
        self.status_filter = QComboBox()
        self.status_filter.setAccessibleName(tr("Status"))
        self.status_filter.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        for tag in wording.STATUSES.values():
            self.status_filter.addItem(tag.text)
        self.status_filter.addItem(tr("Any status"))
        self.as_of = AsOfButton(clock)
        self.add_button = Button(tr("Add"))
        self.add_menu = QMenu(self.add_button)
        self.add_button.setMenu(self.add_menu)
        searching, others = QHBoxLayout(), QHBoxLayout()
        searching.addWidget(self.field, 1)
        searching.addWidget(self.help_button)
        others.addWidget(self.status_filter, 1)
        others.addWidget(self.as_of)
        others.addWidget(self.add_button)
        self._halves = QHBoxLayout(self)
        self._halves.setContentsMargins(20, 12, 20, 12)
        self._halves.setSpacing(8)
        self._halves.addLayout(searching, 1)
        self._halves.addLayout(others)

        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self.pause.timeout.connect(self.changed)
        self.field.textChanged.connect(self._wait_for_pause)
        self.field.left_downwards.connect(self._search_now)
        self.status_filter.currentIndexChanged.connect(self.changed)
        self.as_of.changed.connect(self._follow_day)

    @property
    def status(self) -> Status | None:
        return [*wording.STATUSES, None][self.status_filter.currentIndex()]

    def set_status(self, status: Status | None) -> None:
        self.status_filter.setCurrentIndex([*wording.STATUSES, None].index(status))

    def set_text(self, text: str) -> None:
        """Searches at once. Unlike clearing, this also empties the field's own undo history."""
        differs = text != self.field.text()
        self.field.setText(text)
        if differs:
            self.pause.stop()
            self.changed.emit()

    def show_help(self) -> None:
        popup = QMenu(self)
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        popup.setAccessibleName(tr("How to search"))
        grid = QGridLayout(popup)
        grid.setContentsMargins(14, 10, 14, 12)
        grid.setHorizontalSpacing(20)
        grid.addWidget(ElidedLabel(tr("How to search"), Text.SECTION), 0, 0, 1, 2)
        for row, (example, meaning) in enumerate(SYNTAX, 1):
            grid.addWidget(ElidedLabel(example, Text.STRONG), row, 0)
            grid.addWidget(ElidedLabel(meaning, Text.KEY), row, 1)
        popup.setFixedSize(grid.totalSizeHint())
        corner = self.help_button.rect().bottomRight() + QPoint(-popup.width(), 6)
        popup.popup(self.help_button.mapToGlobal(corner))

    def resizeEvent(self, event: QResizeEvent) -> None:
        way = QBoxLayout.Direction
        narrow = self.width() < _NARROWEST_ROW
        self._halves.setDirection(way.TopToBottom if narrow else way.LeftToRight)

    def _follow_day(self) -> None:
        current = wording.STATUSES[Status.CURRENT].text
        self.status_filter.setItemText(0, tr("Current then") if self.as_of.then else current)
        self.changed.emit()

    def _search_now(self) -> None:
        if self.pause.isActive():
            self.pause.stop()
            self.changed.emit()

    def _wait_for_pause(self) -> None:
        self.pause.start()

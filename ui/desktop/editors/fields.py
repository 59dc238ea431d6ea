"""Fields that hand back exactly what they were given, unless the owner changes them."""

from collections.abc import Mapping
from datetime import date
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPalette, QTextCharFormat, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QPlainTextEdit, QWidget

from app.vocabulary import Moment
from ui.desktop.widgets import DateField
from ui.desktop.widgets.keys import is_enter

T = TypeVar("T")

# A box that opens with a long text is made taller.
_ABOUT_A_LINE, _MOST_LINES = 70, 8


class Choice(QComboBox, Generic[T]):
    def __init__(self, words: Mapping[T, str], chosen: T) -> None:
        super().__init__()
        self._values = list(words)
        self.addItems(list(words.values()))
        self.choose(chosen)

    def chosen(self) -> T:
        return self._values[self.currentIndex()]

    def choose(self, value: T) -> None:
        self.setCurrentIndex(self._values.index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past a field must not change it."""
        event.ignore()


class TextBox(QPlainTextEdit):
    """Enter saves the form and Shift+Enter adds a line, unless the box holds a list of lines."""

    def __init__(self, text: str, placeholder: str, lines: int, *, is_list: bool = False) -> None:
        super().__init__()
        self._is_list = is_list
        self.setPlainText(text)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        lines = max(lines, min(len(text) // _ABOUT_A_LINE + text.count("\n") + 1, _MOST_LINES))
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 20)
        self.moveCursor(self.textCursor().MoveOperation.End)
        # Qt rewrites line ends as it takes the text in.
        self._given, self._shown = text, self.document().toRawText()

    def text(self) -> str:
        raw = self.document().toRawText()
        return self._given if raw == self._shown else raw.replace("\u2029", "\n")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)
        elif self._is_list or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
            self.ensureCursorVisible()
        else:
            event.ignore()

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self.maximumHeight())


class PastDay(DateField):
    """Today or earlier. Qt's calendar refuses the month's later days, but does not dim them."""

    def __init__(self, today: date) -> None:
        super().__init__(today)
        last = self.date()
        self.setMaximumDate(last)
        dimmed = QTextCharFormat()
        dimmed.setForeground(
            self.palette().brush(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text)
        )
        for ahead in range(1, last.daysInMonth() - last.day() + 1):
            self.calendarWidget().setDateTextFormat(last.addDays(ahead), dimmed)


class OptionalDay(QWidget):
    """A time of day and its offset survive for as long as the day is left alone."""

    def __init__(self, name: str, moment: Moment | None, today: date | None = None) -> None:
        super().__init__()
        self._given = moment
        self.wanted = QCheckBox(name)
        self.wanted.setChecked(moment is not None)
        self.day = DateField(moment or today)
        self.day.setAccessibleName(name)
        self.day.setEnabled(moment is not None)
        self._shown = self.day.date()
        self.wanted.toggled.connect(self.day.setEnabled)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.wanted)
        row.addWidget(self.day, 1)

    def moment(self) -> Moment | None:
        if not self.wanted.isChecked():
            return None
        untouched = self._given and self.day.date() == self._shown
        return self._given if untouched else self.day.chosen()

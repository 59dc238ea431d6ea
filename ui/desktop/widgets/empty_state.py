"""What a pane shows when it has nothing to show."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from ui.desktop import theme
from ui.desktop.widgets.label import Label, Text

# More would be cut short in the narrowest pane.
_MOST_IN_A_ROW = 2
# Below this height the words need the emblem's room.
_SHORT = 250


class _Emblem(QWidget):
    def __init__(self, icon: str) -> None:
        super().__init__()
        self._icon = theme.icon(icon, "accent_text")
        self.setFixedSize(56, 56)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("selected_row"))
            painter.drawEllipse(self.rect())
            self._icon.paint(painter, self.rect().adjusted(13, 13, -13, -13))


class EmptyState(QWidget):
    def __init__(
        self, icon: str, heading: str, guidance: str = "", actions: Sequence[QWidget] = ()
    ) -> None:
        super().__init__()
        self.heading = Label(heading, Text.HEADING)
        self.guidance = Label(guidance, Text.KEY)
        self._emblem = _Emblem(icon)
        column = self._column = QVBoxLayout(self)
        column.setContentsMargins(32, 24, 32, 24)
        column.setSpacing(6)
        column.addStretch(2)
        column.addWidget(self._emblem, 0, Qt.AlignmentFlag.AlignHCenter)
        column.addSpacing(8)
        for label in (self.heading, self.guidance):
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            column.addWidget(label)
        column.addSpacing(10)
        for start in range(0, len(actions), _MOST_IN_A_ROW):
            row = QHBoxLayout()
            row.setSpacing(8)
            row.addStretch()
            for action in actions[start : start + _MOST_IN_A_ROW]:
                row.addWidget(action)
            row.addStretch()
            column.addLayout(row)
        column.addStretch(3)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # By its parent: its own height may follow from what it shows.
        short = (self.parentWidget() or self).height() < _SHORT
        self._emblem.setVisible(not short)
        self._column.setContentsMargins(*((16, 0, 16, 0) if short else (32, 24, 32, 24)))


def swap_empty_state(
    old: EmptyState | None, new: EmptyState | None, overlay: QVBoxLayout, view: QWidget
) -> EmptyState | None:
    """Returns the new one. The view takes the focus if the old one had it."""
    if old:
        if old.isAncestorOf(view.window().focusWidget() or view):
            view.setFocus()
        old.hide()
        old.deleteLater()
    if new:
        overlay.addWidget(new)
        new.show()
    return new

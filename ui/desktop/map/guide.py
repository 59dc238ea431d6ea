"""What stands beside the map while nothing is selected: how to read it, and its keys."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QGridLayout, QScrollArea, QVBoxLayout, QWidget

from app.translation import tr
from app.vocabulary import EntityKind
from ui.desktop.map.badges import paint_badge
from ui.desktop.theme import colour
from ui.desktop.widgets import ElidedLabel, Label, Text
from ui.desktop.wording import ENTITY_KINDS

# For the list of shortcuts.
KEYS = [
    (tr("Select the next name"), "J"),
    (tr("Select the previous name"), "K"),
    (tr("Select one of its lines"), "L"),
    (tr("Go to its memories"), "Space"),
    (tr("Centre on it"), "Enter"),
    (tr("Open its page"), "O"),
    (tr("Zoom in"), "+"),
    (tr("Zoom out"), "-"),
    (tr("Fit"), "0"),
    (tr("Back to the whole map"), "Backspace"),
]


def _native(keys: str) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def _keys() -> list[tuple[str, str]]:
    shift, control = (_native(f"{name}+A").removesuffix("A") for name in ("Shift", "Ctrl"))
    return [
        (tr("Move the map"), tr("Arrows, or drag")),
        (tr("Zoom in, zoom out, fit"), "+   −   0"),
        (tr("Select a name"), tr("J and K, or {shift}arrows", shift=shift)),
        (tr("Select one of its lines"), "L"),
        (tr("Go to its memories"), _native("Space")),
        (tr("Centre on it"), tr("Enter, or double-click")),
        (tr("Open its page"), "O"),
        (tr("Move it"), tr("{control}arrows, or drag", control=control)),
        (tr("Back to the whole map"), _native("Backspace")),
    ]


class _Sample(QWidget):
    """A kind's badge or, with none, a line."""

    def __init__(self, kind: EntityKind | None = None, *, dashed: bool = False) -> None:
        super().__init__()
        self._kind, self._dashed = kind, dashed
        self.setFixedSize(30, 30)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(15, 15)
            if self._kind:
                paint_badge(painter, self._kind, 13, filled=False)
                return
            ink = colour("border_strong")
            style = Qt.PenStyle.DashLine if self._dashed else Qt.PenStyle.SolidLine
            painter.setPen(QPen(ink, 1.2, style))
            painter.drawLine(-13, 0, 13, 0)
            if not self._dashed:
                painter.setBrush(ink)
                painter.drawPolygon(QPolygonF([QPointF(13, 0), QPointF(6, 3), QPointF(6, -3)]))


class Guide(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(tr("How to use the map"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        column = QVBoxLayout(content)
        column.setContentsMargins(22, 18, 22, 18)
        column.setSpacing(6)
        column.addWidget(Label(tr("Nothing selected"), Text.HEADING))
        hint = tr(
            "Choose a name or a line to see its memories, and to edit, retire or forget them."
        )
        column.addWidget(Label(hint, Text.KEY))
        keys = _grid((Label(what), Label(how, Text.KEY)) for what, how in _keys())
        for heading, grid in ((tr("On the map"), _legend()), (tr("Keys"), keys)):
            column.addSpacing(14)
            column.addWidget(Label(heading, Text.SECTION))
            column.addLayout(grid)
        column.addStretch()
        self.setWidget(content)


def _legend() -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(4)
    for number, kind in enumerate(EntityKind):
        row, column = number // 2, number % 2 * 2
        grid.addWidget(_Sample(kind), row, column)
        grid.addWidget(ElidedLabel(ENTITY_KINDS[kind]), row, column + 1)
        grid.setColumnStretch(column + 1, 1)
    for dashed, meaning in (
        (False, tr("A relation, read along the arrow")),
        (True, tr("Memories in a project")),
    ):
        row = grid.rowCount()
        grid.addWidget(_Sample(dashed=dashed), row, 0)
        grid.addWidget(ElidedLabel(meaning), row, 1, 1, 3)
    note = Label(tr("The more current memories, the larger the shape."), Text.MUTED)
    grid.addWidget(note, grid.rowCount(), 0, 1, 4)
    return grid


def _grid(rows: Iterable[tuple[QWidget, QWidget]]) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(5)
    grid.setColumnStretch(0, 1)
    grid.setColumnStretch(1, 1)
    for number, (left, right) in enumerate(rows):
        grid.addWidget(left, number, 0)
        grid.addWidget(right, number, 1)
    return grid

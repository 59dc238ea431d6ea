"""The first run: one sentence and four choices."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QStyleOptionButton

from app.translation import tr
from ui.desktop.entrance.page import Page
from ui.desktop.theme import Font, colour, font, icon
from ui.desktop.widgets import Button, Kind, line_height, paint_line

_PADDING = 14


class WelcomePage(Page):
    create_chosen = Signal()
    import_chosen = Signal()
    demo_chosen = Signal()
    folder_wanted = Signal()
    restore_wanted = Signal()
    signature_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(
            tr("Welcome to Memlens"),
            tr(
                "See, correct and erase what AI agents remember about you, in an encrypted vault "
                "that stays on this computer."
            ),
        )
        self.create_button = _Choice(
            "lock",
            tr("Create a vault"),
            tr("Start empty, under a passphrase."),
            self.create_chosen.emit,
        )
        self.import_button = _Choice(
            "import",
            tr("Import memories"),
            tr("Create a vault, then see what your agents remember."),
            self.import_chosen.emit,
        )
        self.restore_button = _Choice(
            "backup",
            tr("Restore from a backup…"),
            tr("Bring your vault to this computer from a saved file."),
            self.restore_wanted.emit,
        )
        self.demo_button = _Choice(
            "demo",
            tr("Try the demo"),
            tr("Look around an invented life. Nothing is kept."),
            self.demo_chosen.emit,
        )
        for choice in (
            self.create_button,
            self.import_button,
            self.restore_button,
            self.demo_button,
        ):
            self.body.addWidget(choice)
        self.body.addSpacing(4)
        self.add_actions(
            None,
            Button(
                tr("Open a vault in another folder…"), Kind.LINK, on_click=self.folder_wanted.emit
            ),
            Button(
                tr("Check a receipt’s signature…"), Kind.LINK, on_click=self.signature_wanted.emit
            ),
        )
        self.setFocusProxy(self.create_button)


class _Choice(Button):
    def __init__(
        self, icon_name: str, text: str, explanation: str, on_click: Callable[[], object]
    ) -> None:
        super().__init__(text, on_click=on_click)
        self._emblem = icon(icon_name, "accent_text")
        self.setAccessibleDescription(explanation)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(0, 2 * line_height(font()) + 2 * _PADDING)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        line = QRect(62, _PADDING, self.width() - 62 - _PADDING, line_height(font()))
        with QPainter(self) as painter:
            bevel = QStyle.ControlElement.CE_PushButtonBevel
            self.style().drawControl(bevel, option, painter, self)
            self._emblem.paint(painter, QRect(18, self.height() // 2 - 14, 28, 28))
            paint_line(painter, line, self.text(), font(Font.STRONG), colour("text"))
            line.translate(0, line.height())
            explanation = self.accessibleDescription()
            paint_line(painter, line, explanation, font(Font.SMALL), colour("muted"))

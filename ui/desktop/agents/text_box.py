"""Plain text to read or copy: a file's entry, a reply, a checkpoint."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QResizeEvent, QTextCursor, QTextFormat, QTextOption
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from ui.desktop.theme import Font, colour, font
from ui.desktop.widgets import Button, Kind, column_in

_TINTS = {"+": "good_tint", "-": "danger_tint"}


class TextBox(QPlainTextEdit):
    """As tall as its text, up to `most_lines`; then it scrolls."""

    def __init__(self, name: str, text: str = "", most_lines: int = 18) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self._most_lines = most_lines
        self.setAccessibleName(name)
        face = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        face.setPointSizeF(font(Font.TINY).pointSizeF())
        self.setFont(face)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.show_text(text)

    def show_text(self, text: str) -> None:
        self.setExtraSelections([])
        self.setPlainText(text.removesuffix("\n"))
        self._fit()

    def show_change(self, lines: tuple[str, ...]) -> None:
        """Lines that begin with + or - are tinted."""
        self.show_text("\n".join(lines))
        tinted = []
        for number, line in enumerate(lines):
            if tint := _TINTS.get(line[:1]):
                mark = QTextEdit.ExtraSelection()
                mark.cursor = QTextCursor(self.document().findBlockByNumber(number))
                mark.cursor.movePosition(
                    QTextCursor.MoveOperation.NextBlock
                    if number < len(lines) - 1
                    else QTextCursor.MoveOperation.NoMove,
                    QTextCursor.MoveMode.KeepAnchor,
                )
                mark.format.setBackground(colour(tint))
                mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
                tinted.append(mark)
        self.setExtraSelections(tinted)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.ensurePolished()
        document, height = self.document(), 0.0
        for number in range(min(document.blockCount(), self._most_lines + 1)):
            height += self.blockBoundingRect(document.findBlockByNumber(number)).height()
        height = min(height, (self._most_lines + 0.5) * self.fontMetrics().lineSpacing())
        margins = self.contentsMargins()
        around = 2 * document.documentMargin() + margins.top() + margins.bottom()
        self.setFixedHeight(round(height + around))


class Disclosure(QWidget):
    """A link that unfolds a text, and folds it again."""

    def __init__(self, name: str, show: str, hide: str) -> None:
        super().__init__()
        self._show_text, self._hide_text = show, hide
        self.link = Button(show, Kind.LINK, on_click=self._toggle)
        self.box = TextBox(name)
        column = column_in(self, 6)
        column.addWidget(self.link)
        column.addWidget(self.box)
        self.box.hide()

    def _toggle(self) -> None:
        self.box.setVisible(self.box.isHidden())
        self.link.setText(self._show_text if self.box.isHidden() else self._hide_text)

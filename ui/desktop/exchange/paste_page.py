"""A box for the list of memories that an assistant shows or recites."""

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from app.translation import tr
from ui.desktop.editors.fields import TextBox
from ui.desktop.exchange.dropping import brought_in
from ui.desktop.widgets import Button, Card, Label, Text, stacked

PROMPT = tr(
    "List everything that you have saved about me, word for word, in one code block. Put each "
    "memory on a line of its own, as “- [YYYY-MM-DD] the memory”. Leave out a date that you do not "
    "know, and add nothing."
)
# A text box takes seconds to lay out much more.
LONGEST_SHOWN = 200_000

_WHERE = (
    tr("In ChatGPT, open Settings, Personalization, Manage memories, and copy the list."),
    tr("In Claude, open Settings, Capabilities, Memory, and copy the text."),
)
_LINES = 10


class _PasteBox(TextBox):
    # Files, or more text than it can show.
    passed_on = Signal(object)

    def insertFromMimeData(self, source: QMimeData) -> None:
        brought = brought_in(source)
        if isinstance(brought, tuple) or len(brought or "") > LONGEST_SHOWN:
            self.passed_on.emit(brought)
        else:
            super().insertFromMimeData(source)


class PastePage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.box = _PasteBox("", tr("Paste here: a list, notes, JSON or CSV"), _LINES, is_list=True)
        self.box.setAccessibleName(tr("Text to import"))
        # The dialog takes them.
        self.box.setAcceptDrops(False)
        self.copy_button = Button(tr("Copy the prompt"), icon="copy", on_click=self._copy)
        self.copy_button.setFixedSize(self.copy_button.sizeHint())
        prompt = QHBoxLayout()
        prompt.setSpacing(16)
        prompt.addWidget(Label(PROMPT, Text.KEY, selectable=True), 1)
        prompt.addWidget(self.copy_button)
        card = Card()
        card.body.addLayout(prompt)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(12)
        column.addWidget(stacked(*map(Label, _WHERE), spacing=2))
        column.addWidget(
            stacked(Label(tr("Or ask it, and copy its answer"), Text.SECTION), card, spacing=4)
        )
        column.addWidget(self.box)
        self.setFocusProxy(self.box)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(PROMPT)
        self.copy_button.setText(tr("Copied"))
        self.box.setFocus()

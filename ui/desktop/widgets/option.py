"""A check box with its explanation."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from ui.desktop.theme import CHECK_BOX, scaled
from ui.desktop.widgets.columns import column_in
from ui.desktop.widgets.form import stacked
from ui.desktop.widgets.label import Label, Text
from ui.desktop.widgets.tooltip import no_mnemonic

# The padding and the space on either side of the box.
_ROUND_BOX = 13


def indented(widget: QWidget) -> QWidget:
    """In line with the words of a check box."""
    box = stacked(widget)
    box.setContentsMargins(scaled(CHECK_BOX) + _ROUND_BOX, 0, 0, 0)
    return box


def tell(label: Label, text: str) -> None:
    """It takes no room while it has nothing to say."""
    label.setText(text)
    label.setVisible(bool(text))


class Option(QWidget):
    """A check box, and under it what it means."""

    def __init__(self, text: str, meaning: str = "") -> None:
        super().__init__()
        self.box = QCheckBox(no_mnemonic(text))
        self.meaning = Label("", Text.MUTED)
        column = column_in(self, 0)
        column.addWidget(self.box, 0, Qt.AlignmentFlag.AlignLeft)
        column.addWidget(indented(self.meaning))
        self.setFocusProxy(self.box)
        self.explain(meaning)

    @property
    def chosen(self) -> bool:
        """Ticked by the owner, as opposed to shown as already so."""
        return self.box.isChecked() and self.box.isEnabledTo(self)

    def explain(self, meaning: str) -> None:
        tell(self.meaning, meaning)
        self.box.setAccessibleDescription(meaning)

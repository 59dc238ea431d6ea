"""The row under the transcript: stepping through highlights, and keeping a passage."""

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QWidget

from app.translation import tr
from app.wording import counted
from ui.desktop.conversations.transcript import Transcript
from ui.desktop.widgets import Button, ElidedLabel, Kind, Text

KEYS = ((tr("Next highlight"), "N"), (tr("Previous highlight"), "P"), (tr("Keep as memory…"), "K"))


class Bar(QWidget):
    def __init__(self, transcript: Transcript) -> None:
        super().__init__()
        self._transcript = transcript
        self.next, self.previous, self.keep = (self._action(*one) for one in KEYS)
        self.previous_button = _arrow("previous", self.previous)
        self.next_button = _arrow("next", self.next)
        self.place = ElidedLabel("", Text.MUTED)
        self.only = QCheckBox(tr("Only these"))
        self.only.setAccessibleName(tr("Show only highlights"))
        self.keep_button = Button(
            self.keep.text(), Kind.PRIMARY, key="K", on_click=self.keep.trigger
        )
        row = QHBoxLayout(self)
        row.setContentsMargins(20, 8, 20, 8)
        row.setSpacing(6)
        for widget in (self.previous_button, self.next_button, self.place, self.only):
            row.addWidget(widget)
        row.addStretch()
        row.addWidget(self.keep_button)
        self.next.triggered.connect(lambda: transcript.step(forwards=True))
        self.previous.triggered.connect(lambda: transcript.step(forwards=False))
        transcript.moved.connect(self._follow)
        self._follow()

    def _action(self, text: str, key: str) -> QAction:
        action = QAction(text, self)
        action.setShortcut(QKeySequence(key))
        action.setShortcutVisibleInContextMenu(True)
        return action

    def _follow(self) -> None:
        spots, spot = self._transcript.page.spots, self._transcript.spot
        total = counted(len(spots), "highlight") if spots else tr("No highlights")
        self.place.setText(
            tr("{position:,} of {count:,}", position=spots.index(spot) + 1, count=len(spots))
            if spot
            else total
        )
        for stepping in (self.next, self.previous, self.next_button, self.previous_button):
            stepping.setEnabled(bool(spots))
        self.only.setVisible(bool(spots) or self.only.isChecked())
        keepable = self._transcript.passage() is not None
        self.keep.setEnabled(keepable)
        self.keep_button.setEnabled(keepable)
        self.keep_button.set_primary(not (spot and spot.citations))
        self.keep_button.setToolTip(
            "" if keepable else tr("Select some words of one message first")
        )


def _arrow(icon: str, action: QAction) -> Button:
    button = Button("", icon=icon, on_click=action.trigger)
    button.setAccessibleName(action.text())
    button.setToolTip(f"{action.text()} ({action.shortcut().toString()})")
    button.setFixedWidth(button.sizeHint().height())
    return button

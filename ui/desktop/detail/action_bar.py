"""A button for each thing that can be done to the selection."""

from PySide6.QtWidgets import QWidget

from ui.desktop.memory_list import Command, MemoryCommands
from ui.desktop.widgets import Button, FlowLayout, Kind, set_tooltip

_KINDS = {
    Command.APPROVE: Kind.PRIMARY,
    Command.REPLACE: Kind.PRIMARY,
    Command.FORGET: Kind.DANGER_TEXT,
}
# The pane is narrow: these leave their keys to the menus.
_NO_KEY_SHOWN = (Command.CONFIRM, Command.FORGET)


class ActionBar(QWidget):
    def __init__(self, commands: MemoryCommands) -> None:
        super().__init__()
        self._commands = commands
        self.buttons: dict[Command, Button] = {}
        self.snooze_lengths = Button("")
        self.snooze_lengths.setMenu(commands.snooze_menu)
        self.snooze_lengths.setAccessibleName("Snooze for…")
        set_tooltip(self.snooze_lengths, "Snooze for…")
        self.snooze_lengths.setFixedWidth(34)
        layout = FlowLayout(self, spacing=6)
        layout.setContentsMargins(0, 4, 0, 0)
        for command, action in commands.actions.items():
            key = "" if command in _NO_KEY_SHOWN else command.key
            kind = _KINDS.get(command, Kind.DEFAULT)
            self.buttons[command] = Button(command.text, kind, key=key, on_click=action.trigger)
            layout.addWidget(self.buttons[command])
            if command is Command.SNOOZE:
                layout.addWidget(self.snooze_lengths)
        set_tooltip(self.buttons[Command.SNOOZE], "Snooze for a week")
        commands.updated.connect(self._update)
        self._update()

    def _update(self) -> None:
        for command, action in self._commands.actions.items():
            self.buttons[command].setText(action.text())
            self.buttons[command].setVisible(action.isEnabled())
        self.snooze_lengths.setVisible(self._commands.actions[Command.SNOOZE].isEnabled())

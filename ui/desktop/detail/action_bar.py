"""A button for each thing that can be done to the selection."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.translation import tr
from ui.desktop.memory_list import Command, MemoryCommands
from ui.desktop.theme import scaled
from ui.desktop.widgets import Button, FlowLayout, Kind, set_tooltip

_KINDS = {
    Command.APPROVE: Kind.PRIMARY,
    Command.REPLACE: Kind.PRIMARY,
    Command.FORGET: Kind.DANGER_TEXT,
}
# The pane is narrow: these leave their keys to the menus.
_NO_KEY_SHOWN = (Command.CONFIRM, Command.FORGET)
# These are links, in a row of their own.
_LESSER = {
    Command.SUPERSEDE: tr("It was true, and things have changed"),
    Command.EXCEPT: tr("A case in which it does not hold"),
    Command.FILE: tr("Choose whom it is about, and its project"),
    Command.PIN: tr("A pinned memory does not fade, and outlasts its project"),
    Command.DONE: tr("It ends today, and stays on record"),
}
_TIPS = {**_LESSER, Command.EDIT: tr("Correct a mistake in it")}


class ActionBar(QWidget):
    def __init__(self, commands: MemoryCommands, *, review: bool) -> None:
        """For `review`, “Forget…” is a link, so that the buttons keep their places in one row."""
        super().__init__()
        self._commands = commands
        self.buttons: dict[Command, Button] = {}
        self.snooze_lengths = Button("")
        self.snooze_lengths.setMenu(commands.snooze_menu)
        self.snooze_lengths.setAccessibleName(tr("Snooze for…"))
        set_tooltip(self.snooze_lengths, tr("Snooze for…"))
        self.snooze_lengths.setFixedWidth(scaled(34))
        self._link_row = QWidget()
        layout, link_layout = FlowLayout(button_row := QWidget(), 6), FlowLayout(self._link_row, 12)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 4, 0, 0)
        column.setSpacing(10)
        column.addWidget(button_row)
        column.addWidget(self._link_row)
        self.links = {
            command: Button(command.text, Kind.LINK, on_click=commands.actions[command].trigger)
            for command in (*_LESSER, *([Command.FORGET] if review else []))
        }
        for command, action in commands.actions.items():
            if command in self.links:
                link_layout.addWidget(self.links[command])
                continue
            key = "" if command in _NO_KEY_SHOWN else command.key
            kind = _KINDS.get(command, Kind.DEFAULT)
            self.buttons[command] = Button(command.text, kind, key=key, on_click=action.trigger)
            layout.addWidget(self.buttons[command])
            if command is Command.SNOOZE:
                layout.addWidget(self.snooze_lengths)
        set_tooltip(self.buttons[Command.SNOOZE], tr("Snooze for a week"))
        for command, tip in _TIPS.items():
            set_tooltip((self.buttons | self.links)[command], f"{tip} ({command.key})")
        commands.updated.connect(self._update)
        self._update()

    def _update(self) -> None:
        actions = self._commands.actions
        for command, button in (self.buttons | self.links).items():
            button.setText(actions[command].text())
            button.setVisible(actions[command].isEnabled())
        self._link_row.setVisible(any(actions[command].isEnabled() for command in self.links))
        self.snooze_lengths.setVisible(actions[Command.SNOOZE].isEnabled())

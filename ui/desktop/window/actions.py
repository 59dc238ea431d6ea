"""The window's actions, declared once, and the menus that hold them."""

from collections.abc import Mapping
from enum import Enum
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from app.review.notices import FREQUENCY_WORDS
from app.translation import marked, tr, translated
from ui.desktop import theme
from ui.desktop.memory_list import MemoryCommands
from ui.desktop.theme import Mode
from ui.desktop.window.idleness import IDLE_CHOICES

T = TypeVar("T")

_Standard = QKeySequence.StandardKey


class Act(Enum):
    """Text, icon and key."""

    IMPORT = (tr("&Import…"), "import", "Ctrl+I")
    EXPORT = (tr("&Export…"), "export", "Ctrl+E")
    COPY_BRIEF = (tr("Copy my &brief…"), "copy", "Ctrl+Shift+B")
    SETTINGS = (tr("&Settings"), "settings", "Ctrl+,")
    QUIT = (tr("&Quit"), "quit", "Ctrl+Q")
    UNDO = (tr("&Undo"), "undo", _Standard.Undo)
    SEARCH = (tr("&Search"), "search", _Standard.Find)
    SELECT_ALL = (tr("Select &all memories"), "", _Standard.SelectAll)
    ADD_MEMORY = (tr("Add a &memory…"), "add", _Standard.New)
    ADD_RELATION = (tr("Add a re&lation…"), "relation", "Ctrl+Shift+N")
    OVERVIEW = (tr("O&verview"), "overview", "Ctrl+1")
    INBOX = (tr("&Inbox"), "inbox", "Ctrl+2")
    LOOK = (tr("&Needs a look"), "look", "Ctrl+3")
    MEMORIES = (tr("All &memories"), "memories", "Ctrl+4")
    MAP = (tr("Map"), "map", "Ctrl+5")
    CONVERSATIONS = (tr("&Conversations"), "conversations", "Ctrl+0")
    PEOPLE = (tr("&People"), "people", "Ctrl+6")
    PROJECTS = (tr("Pr&ojects"), "project", "Ctrl+7")
    SOURCES = (tr("Imported &files"), "source", "")
    RECEIPTS = (tr("&Receipts"), "receipt", "")
    AGENTS = (tr("A&gents"), "agent", "Ctrl+8")
    RULES = (tr("R&ules"), "rules", "Ctrl+9")
    PRIVACY = (tr("&Privacy"), "privacy", "Ctrl+Shift+P")
    ACTIVITY = (tr("&Activity"), "activity", "Ctrl+Shift+Y")
    BACKUPS = (tr("&Backups"), "backup", "")
    DOCTOR = (tr("Check for &damage…"), "doctor", "")
    CONNECT = (tr("&Connect an agent…"), "connect", "Ctrl+Shift+C")
    FIND_PHRASE = (tr("&Find a phrase anywhere…"), "verified", "Ctrl+Shift+F")
    CHANGE_PASSPHRASE = (tr("Change the &passphrase…"), "key", "")
    NEW_RECOVERY_KEY = (tr("Make a new &recovery key…"), "key", "")
    LOCK = (tr("&Lock"), "lock", "Ctrl+L")
    MANUAL = (tr("&Manual"), "help", "F1")
    SHORTCUTS = (tr("&Keyboard shortcuts"), "", "Ctrl+/")
    ABOUT = (tr("&About Memlens"), "", "")

    def __init__(self, text: str, icon: str, key: str | QKeySequence.StandardKey) -> None:
        self.text, self.icon, self.key = text, icon, key


ALWAYS_ENABLED = (Act.QUIT, Act.MANUAL, Act.SHORTCUTS, Act.ABOUT)
HIDE_TEXT, HIDE_KEY = tr("&Hide now"), "Ctrl+Shift+H"
# What can still be done while the views are hidden.
_WHILE_HIDDEN = (Act.LOCK, Act.QUIT)

# None is a separator. The English titles also name the menus in `Actions.menus`.
_MENUS: dict[str, tuple[Act | None, ...]] = {
    marked("&File"): (Act.IMPORT, Act.EXPORT, Act.COPY_BRIEF, None, Act.SETTINGS, None, Act.QUIT),
    marked("&Edit"): (Act.UNDO, None, Act.SEARCH, Act.SELECT_ALL),
    marked("&Memory"): (Act.ADD_MEMORY, Act.ADD_RELATION, None),
    marked("&View"): (
        *(Act.OVERVIEW, Act.INBOX, Act.LOOK, Act.MEMORIES, Act.MAP, Act.CONVERSATIONS),
        *(Act.PEOPLE, Act.PROJECTS, Act.SOURCES, Act.RECEIPTS, None),
    ),
    marked("&Control"): (Act.AGENTS, Act.RULES, Act.PRIVACY, Act.ACTIVITY, None, Act.CONNECT, None),
    marked("V&ault"): (
        *(Act.FIND_PHRASE, None, Act.BACKUPS, Act.DOCTOR, None),
        *(Act.CHANGE_PASSPHRASE, Act.NEW_RECOVERY_KEY, None, Act.LOCK),
    ),
    marked("&Help"): (Act.MANUAL, Act.SHORTCUTS, None, Act.ABOUT),
}
_APPEARANCES = {
    Mode.SYSTEM: tr("Same as the &system"),
    Mode.LIGHT: tr("&Light"),
    Mode.DARK: tr("&Dark"),
}
_ROLES = {
    Act.SETTINGS: QAction.MenuRole.PreferencesRole,
    Act.QUIT: QAction.MenuRole.QuitRole,
    Act.ABOUT: QAction.MenuRole.AboutRole,
}


class Actions(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._actions = {act: self._make(act) for act in Act}
        self.menus: dict[str, QMenu] = {}
        for title, acts in _MENUS.items():
            menu = self.menus[title.replace("&", "")] = window.menuBar().addMenu(translated(title))
            for act in acts:
                if act:
                    menu.addAction(self[act])
                else:
                    menu.addSeparator()
        self._own_memory_entries = len(self.menus["Memory"].actions())
        self.appearances = self._one_of(self.menus["View"].addMenu(tr("&Appearance")), _APPEARANCES)
        notices = self.menus["Control"].addMenu(tr("&Tell me when proposals wait"))
        self.frequencies = self._one_of(notices, FREQUENCY_WORDS)
        self.hide_now = QAction(theme.icon("conceal"), HIDE_TEXT, self)
        self.hide_now.setShortcut(QKeySequence(HIDE_KEY))
        idle = QMenu(tr("Hide when &idle"), self.menus["Vault"])
        self.idle_times = self._one_of(idle, IDLE_CHOICES)
        self._hiding = [self.hide_now, idle.menuAction()]
        self.menus["Vault"].insertActions(self[Act.LOCK], self._hiding)
        self.set_unlocked(False)

    def __getitem__(self, act: Act) -> QAction:
        return self._actions[act]

    def key_text(self, act: Act) -> str:
        return self[act].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def set_unlocked(self, unlocked: bool) -> None:
        for act, action in self._actions.items():
            action.setEnabled(unlocked or act in ALWAYS_ENABLED)
        for action in self._hiding:
            action.setEnabled(unlocked)
        self[Act.UNDO].setText(Act.UNDO.text)
        self.show_commands(None)

    def set_hidden(self, hidden: bool) -> None:
        """An action that is not visible ignores its key, and keeps whether it is enabled."""
        spared = [self[act] for act in _WHILE_HIDDEN]
        for action in (*self._actions.values(), *self._hiding):
            action.setVisible(not hidden or action in spared)
        for menu in self.menus.values():
            menu.menuAction().setVisible(not hidden or any(one in spared for one in menu.actions()))

    def show_commands(self, commands: MemoryCommands | None) -> None:
        """The Memory menu ends with what can be done in the list that is showing."""
        menu = self.menus["Memory"]
        for action in menu.actions()[self._own_memory_entries :]:
            menu.removeAction(action)
            if action.isSeparator():
                action.deleteLater()
        if commands:
            commands.fill(menu, only_enabled=False)

    def _one_of(self, menu: QMenu, words: Mapping[T, str]) -> dict[T, QAction]:
        group = QActionGroup(self)
        actions = {value: menu.addAction(text) for value, text in words.items()}
        for action in actions.values():
            action.setCheckable(True)
            group.addAction(action)
        return actions

    def _make(self, act: Act) -> QAction:
        action = QAction(act.text, self)
        action.setObjectName(act.name)
        if act.icon:
            action.setIcon(theme.icon(act.icon))
        action.setShortcut(QKeySequence(act.key))
        action.setAutoRepeat(False)
        action.setMenuRole(_ROLES.get(act, QAction.MenuRole.NoRole))
        return action

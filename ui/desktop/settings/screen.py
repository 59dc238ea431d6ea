"""The Settings screen. All but search by meaning is done by the menus' own actions."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.agents.availability import restart
from app.translation import tr
from ui.desktop.agents.availability import AvailabilityDialog
from ui.desktop.agents.words import NOT_IN_DEMO
from ui.desktop.jobs import LatestOnly
from ui.desktop.rules.parts import MARGIN, Page
from ui.desktop.session import Session
from ui.desktop.settings import meaning_words
from ui.desktop.settings.meaning_section import MeaningSection
from ui.desktop.settings.rows import MenuRow, Row
from ui.desktop.widgets import Button, Divider, Label, Text, stacked

_SENTENCE = tr("How Memlens searches, looks and keeps your vault.")
_IDLE = tr("Your passphrase shows the window again. Agents keep working meanwhile.")
_NOTICES = tr("One notice on your desktop. It shows no memory and no name.")


class MenuActions(NamedTuple):
    appearances: Iterable[QAction]
    idle_times: Iterable[QAction]
    frequencies: Iterable[QAction]
    passphrase: QAction
    recovery_key: QAction
    backups: QAction
    rules: QAction


class SettingsScreen(QWidget):
    def __init__(self, session: Session, actions: MenuActions) -> None:
        super().__init__()
        self._session = session
        self._reader = LatestOnly(session.jobs, self)
        self.meaning = MeaningSection(session)
        self.appearance = MenuRow(tr("Appearance"), tr("Light or dark."), actions.appearances)
        self.idle = MenuRow(tr("Hide when idle"), _IDLE, actions.idle_times)
        self.notices = MenuRow(tr("Tell me when proposals wait"), _NOTICES, actions.frequencies)
        change = Button(tr("Change…"), on_click=self._change_restart)
        change.setEnabled(not session.demo)
        self.restart = Row(
            tr("Start at login, and the keychain"), NOT_IN_DEMO if session.demo else "", change
        )
        self.links = _links(actions)
        page = Page()
        for heading, rows in (
            (meaning_words.TITLE, [self.meaning]),
            (tr("This window"), [self.appearance, self.idle, self.notices]),
            (tr("Your vault"), [self.restart, *self.links.values()]),
        ):
            page.body.addWidget(Label(heading, Text.HEADING))
            page.body.addWidget(stacked(*rows, spacing=0))
            page.body.addSpacing(14)
        head = stacked(Label(tr("Settings"), Text.TITLE), Label(_SENTENCE, Text.MUTED), spacing=2)
        head.setContentsMargins(MARGIN, 16, MARGIN, 12)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(head)
        column.addWidget(Divider())
        column.addWidget(page, 1)
        self.setFocusProxy(page)
        if not session.demo:
            session.changed.connect(self._reload)
            self._reload()

    def _reload(self) -> None:
        path = self._session.vault.folder.path
        self._reader.run(
            lambda _: restart.availability(path).description, self.restart.meaning.setText
        )

    def _change_restart(self) -> None:
        dialog = AvailabilityDialog(self.window(), self._session)
        self._session.spare(dialog)
        dialog.open()


def _links(actions: MenuActions) -> dict[str, Row]:
    rows = {}
    for title, meaning, text, action in (
        (
            tr("Passphrase"),
            tr("What you type to unlock this vault."),
            tr("Change…"),
            actions.passphrase,
        ),
        (
            tr("Recovery key"),
            tr("For a lost passphrase."),
            tr("Make a new one…"),
            actions.recovery_key,
        ),
        (
            tr("Backups"),
            tr("When they are made, and how long they stay."),
            tr("Open Backups"),
            actions.backups,
        ),
        (
            tr("Rules"),
            tr("What gets in, and how long old memories stay."),
            tr("Open Rules"),
            actions.rules,
        ),
    ):
        button = Button(text, on_click=action.trigger)
        button.setEnabled(action.isEnabled())
        rows[title] = Row(title, meaning, button)
    return rows

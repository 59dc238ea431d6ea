"""The Backups screen."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget
from shiboken6 import isValid

from app.backups.checking import BackupCheck, check_backup
from app.backups.keeping import BackupSettings, backup_settings
from app.backups.listing import BackupView, SavedBackup, list_backups, list_damaged, saved_backups
from app.backups.making import back_up
from app.errors import MemlensError
from app.translation import tr
from app.vault import Vault
from app.wording import memories
from ui.desktop.backups import words
from ui.desktop.backups.automatic import AutomaticBackups
from ui.desktop.backups.destroy_dialog import DestroyDialog
from ui.desktop.backups.dialogs import DeleteDialog, SaveDialog
from ui.desktop.backups.key_dialog import ReplaceKeyDialog
from ui.desktop.backups.restore_dialog import open_restore
from ui.desktop.backups.rows import BackupRow, SavedRow
from ui.desktop.backups.schedule import Schedule
from ui.desktop.backups.source_picker import choose_backup_file
from ui.desktop.jobs import LatestOnly
from ui.desktop.rules.parts import Page, Rows, line
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Card,
    Divider,
    ElidedLabel,
    Kind,
    Label,
    Notice,
    ScreenHeader,
    Text,
    Tone,
    stacked,
)
from ui.desktop.wording import today_in

_SENTENCE = tr("Encrypted copies of your vault, to go back to after a mistake or a fault.")
_HERE = tr("Kept in the vault’s own folder. What you forget is erased from these too.")
_RUINS = tr(
    "Forgetting cannot clean these, so they may hold what you forgot. Delete them once you miss "
    "nothing."
)
_ELSEWHERE = tr(
    "Only a file on another disk survives the loss of this computer. It is encrypted, but "
    "forgetting cannot reach it."
)
_IN_DEMO = tr(
    "You can make, check and delete backups here. Restoring, saving elsewhere, replacing the key "
    "and destroying are for your own vault."
)


class _State(NamedTuple):
    backups: list[BackupView]
    ruins: list[BackupView]
    saved: list[SavedBackup]
    settings: BackupSettings


class BackupsScreen(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._automatic = AutomaticBackups.of(session.jobs)
        self._reader = LatestOnly(session.jobs, self)
        self._state = _State([], [], [], BackupSettings())
        self.back_up_button = Button(
            tr("Back up now"), Kind.PRIMARY, icon="backup", on_click=self._back_up
        )
        self.problem, self.status = Notice(), Notice(icon="backup")
        self.schedule = Schedule(session)
        self.rows: Rows[BackupRow] = Rows(self.schedule.days)
        self.none_here = Card(Label(tr("None yet. Each backup will be listed here."), Text.KEY))
        self.ruin_rows: Rows[BackupRow] = Rows(self.schedule.days)
        self.ruins = stacked(
            _heading(tr("Damaged and set aside"), _RUINS), self.ruin_rows, spacing=10
        )
        self.ruins.setContentsMargins(0, 10, 0, 0)
        self.save_button = Button(tr("Save a backup elsewhere…"), icon="save", on_click=self._save)
        self.file_button = Button(
            tr("Restore from a file…"), icon="undo", on_click=self._choose_file
        )
        self.saved_rows: Rows[SavedRow] = Rows(self.file_button)
        self.key_button = Button(tr("Replace the database key…"), on_click=self._replace_key)
        self.destroy_button = Button(
            tr("Destroy this vault…"), Kind.DANGER_TEXT, on_click=self._destroy
        )
        self._lay_out()
        self.none_here.hide()
        self.ruins.hide()
        for button in (self.save_button, self.file_button, self.key_button, self.destroy_button):
            button.setEnabled(not session.demo)
        session.changed.connect(self._reload)
        self._automatic.changed.connect(self._reload)
        self._reload()

    def _lay_out(self) -> None:
        page = self.page = Page()
        if self._session.demo:
            page.body.addWidget(Notice(tr("In the demo"), _IN_DEMO, Tone.NEUTRAL, icon="demo"))
        for widget in (self.problem, self.status):
            page.body.addWidget(widget)
        page.body.addSpacing(2)
        page.body.addWidget(self.schedule)
        _add_heading(page, tr("On this computer"), _HERE)
        page.body.addWidget(stacked(self.none_here, self.rows, spacing=0))
        page.body.addWidget(self.ruins)
        _add_heading(page, tr("Saved elsewhere"), _ELSEWHERE)
        buttons = QHBoxLayout()
        buttons.addWidget(self.save_button)
        buttons.addWidget(self.file_button)
        buttons.addStretch()
        page.body.addLayout(buttons)
        page.body.addWidget(self.saved_rows)
        page.body.addSpacing(16)
        page.body.addWidget(self._last_resorts())
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(ScreenHeader(tr("Backups"), _SENTENCE, self.back_up_button))
        column.addWidget(Divider())
        column.addWidget(page, 1)
        self.setFocusProxy(page)

    def _last_resorts(self) -> QWidget:
        card = Card(Label(tr("Seldom needed"), Text.SECTION))
        card.body.setSpacing(8)
        for sentence, button in (
            (tr("Encrypt everything again, if the key may have got out."), self.key_button),
            (tr("Erase the vault, its keys and its backups for good."), self.destroy_button),
        ):
            button.setMinimumWidth(self.key_button.sizeHint().width())
            card.body.addLayout(line(ElidedLabel(sentence), button))
        return card

    def _reload(self) -> None:
        vault = self._session.vault
        self._reader.run(lambda _: _read(vault), self._show, self._fail)

    def _fail(self, error: MemlensError) -> None:
        self.problem.say(tr("The backups cannot be listed"), str(error), Tone.DANGER)

    def _show(self, state: _State) -> None:
        self._state, today = state, today_in(self._session.vault)
        problem = self._automatic.problem
        heading = tr("The last automatic backup failed") if problem else ""
        self.problem.say(heading, problem, Tone.DANGER)
        self._show_status()
        self.schedule.show_settings(state.settings)
        for rows, backups in ((self.rows, state.backups), (self.ruin_rows, state.ruins)):
            self._list(rows, {str(one.path): one for one in backups})
        self.none_here.setVisible(not state.backups)
        self.ruins.setVisible(bool(state.ruins))
        saved = {str(one.path): one for one in state.saved}
        self.saved_rows.keep(list(saved), lambda path: SavedRow(lambda: self._restore(Path(path))))
        for path, copy in saved.items():
            self.saved_rows.by_id[path].show_backup(copy, today)

    def _list(self, rows: Rows[BackupRow], backups: dict[str, BackupView]) -> None:
        rows.keep(list(backups), lambda path: self._make_row(backups[path]))
        for path, backup in backups.items():
            rows.by_id[path].show_backup(backup, today_in(self._session.vault))

    def _show_status(self) -> None:
        backups, by_itself = self._state.backups, self._state.settings.automatic
        if backups:
            when = words.moment(backups[0].taken_at, today_in(self._session.vault))
            tone = Tone.GOOD if by_itself and not self._automatic.problem else Tone.NEUTRAL
            self.status.say(tr("Last backup: {when}", when=when), tone=tone)
        elif by_itself and not self._session.demo:
            soon = tr(
                "Memlens makes the first by itself once there is something to keep. Or choose "
                "“Back up now”."
            )
            self.status.say(tr("No backup yet"), soon, Tone.ACCENT)
        else:
            self.status.say(
                tr("No backup yet"), tr("Choose “Back up now” to make one."), Tone.WARNING
            )

    def _make_row(self, backup: BackupView) -> BackupRow:
        row = BackupRow(
            ruined=backup in self._state.ruins,
            on_restore=lambda: self._restore(backup.path),
            on_check=lambda: self._check(row, backup.path),
            on_delete=lambda: self._delete(backup),
        )
        row.restore_button.setEnabled(not self._session.demo)
        return row

    def _back_up(self) -> None:
        session, button, automatic = self._session, self.back_up_button, self._automatic

        def done(_: BackupView) -> None:
            automatic.drop_problem()
            session.report_change(tr("Your vault is backed up."))

        button.setEnabled(False)
        session.work(
            lambda progress: back_up(session.vault, progress), done, lambda: _enable(button)
        )

    def _check(self, row: BackupRow, path: Path) -> None:
        session, button = self._session, row.check_button

        def tell(check: BackupCheck) -> None:
            held = memories(check.memories)
            problem = (check.problem or "").replace(str(path), tr("This backup"))
            if isValid(row):
                row.show_verdict(
                    tr("Whole, {memories}", memories=held) if check.ok else None, problem
                )
            else:
                session.announced.emit(
                    problem or tr("That backup is whole, with {memories}.", memories=held), None
                )

        button.setEnabled(False)
        session.work(
            lambda progress: check_backup(session.vault, path, progress),
            tell,
            lambda: _enable(button),
        )

    def _delete(self, backup: BackupView) -> None:
        last = [one.path for one in self._state.backups] == [backup.path]
        DeleteDialog(self.window(), self._session, backup, last=last).open()

    def _restore(self, path: Path) -> None:
        open_restore(self.window(), self._session, path)

    def _choose_file(self) -> None:
        choose_backup_file(self, self._restore)

    def _save(self) -> None:
        SaveDialog(self.window(), self._session).open()

    def _replace_key(self) -> None:
        ReplaceKeyDialog(self.window(), self._session).open()

    def _destroy(self) -> None:
        DestroyDialog(self.window(), self._session).open()


def _read(vault: Vault) -> _State:
    path = vault.folder.path
    return _State(
        list_backups(path), list_damaged(path), saved_backups(vault), backup_settings(vault)
    )


def _add_heading(page: Page, heading: str, sentence: str) -> None:
    page.body.addSpacing(10)
    page.body.addWidget(_heading(heading, sentence))


def _heading(heading: str, sentence: str) -> QWidget:
    return stacked(Label(heading, Text.HEADING), Label(sentence, Text.MUTED), spacing=2)


def _enable(button: Button) -> None:
    """The screen may have been left meanwhile."""
    if isValid(button):
        button.setEnabled(True)

"""Saying what a restore will do, and checking all that can be checked before the vault closes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from datetime import date, datetime
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.backups.listing import saved_at
from app.backups.making import SAVED_SUFFIX
from app.backups.opening import BackupPassphraseError
from app.backups.restoring import LAST_STAGE, look_before_restoring, restore
from app.errors import DamagedVaultError, InvalidInputError, MemlensError, WrongPassphraseError
from app.keys.unlocking import check_passphrase
from app.progress import Progress
from app.standing import standing_of
from app.translation import tr
from ui.desktop.backups import words
from ui.desktop.backups.closed_work import OTHERS_LOCK, ClosedWork, Outcome
from ui.desktop.backups.secrets_form import SecretsForm, Typed
from ui.desktop.backups.source_picker import SourcePicker, choose_backup_file
from ui.desktop.jobs import Jobs, Lane, LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Dialog, Kind, Label, Notice, Text, choose_file_to_open
from ui.desktop.widgets.points import points
from ui.desktop.wording import today_in

_PAUSED = tr("Every agent is paused until you resume it.")
_OVER_A_VAULT = (
    tr("What was added or changed since then is undone."),
    tr("The vault as it is today is kept among the backups."),
    tr("What you have forgotten stays forgotten: it is erased from the backup first."),
    _PAUSED,
    OTHERS_LOCK,
)
_LATER_DELETIONS = tr(
    "This computer has no record of what you forgot after the backup was saved. Memlens can take "
    "that record from a later backup, or from the file “ledger” in the old vault’s folder."
)


class RestoreDialog(Dialog):
    """With no `backup`, it offers the vault's own. It ends by passing the work to `begin`."""

    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        vault_path: Path,
        backup: Path | None,
        begin: Callable[[ClosedWork], object],
        *,
        today: date,
        unlocked: bool,
    ) -> None:
        super().__init__(
            parent, tr("Restore this backup?") if backup else tr("Restore a backup"), width=580
        )
        self._jobs, self._vault_path, self._begin = jobs, vault_path, begin
        self._today, self._unlocked = today, unlocked
        self._backup: Path | None = None
        self._ledger: Path | None = None
        self._dater = LatestOnly(jobs, self)
        self._has_vault = standing_of(vault_path).has_vault
        self.headline = Label("", Text.STRONG)
        name = tr("Your passphrase") if self._has_vault else tr("The passphrase when it was saved")
        self.secrets = SecretsForm(name, offer_recovery=not unlocked)
        if backup is None:
            self.picker = SourcePicker(jobs, vault_path, today)
            self.picker.picked.connect(self._take)
            self.body.addWidget(self.picker)
        self.body.addWidget(self.headline)
        self.headline.hide()
        self._explain()
        self.body.addSpacing(2)
        self.body.addWidget(self.secrets)
        self.add_button(tr("Cancel"), self.reject)
        # Not the default: Enter moves on from field to field, and restores from the last.
        self.restore_button = self.add_button(tr("Restore"), self._check, Kind.PRIMARY)
        self.restore_button.setEnabled(False)
        self.secrets.entered.connect(self.restore_button.click)
        self.finished.connect(self.secrets.clear)
        self.secrets.setFocus()
        if backup:
            self._take(backup)

    def _explain(self) -> None:
        self.warning = Notice()
        self._ledger_link = Button("", Kind.LINK, on_click=self._choose_ledger)
        if self._has_vault:
            self._ledger_link.setText(tr("I also forgot things on another computer…"))
            for widget in (points(*_OVER_A_VAULT), self._ledger_link, self.warning):
                self.body.addWidget(widget)
            self._ledger_link.hide()
        else:
            self._ledger_link.setText(tr("Choose a later backup or ledger…"))
            self.warning.body.addWidget(self._ledger_link)
            self.body.addWidget(
                points(tr("It will be kept in {folder}", folder=self._vault_path), _PAUSED)
            )
            self.body.addWidget(self.warning)
            self.warning.say(tr("What you forgot later may come back"), _LATER_DELETIONS)

    def _choose_ledger(self) -> None:
        def take(path: Path) -> None:
            self._ledger = path
            self.warning.say(
                tr("Later deletions are taken from {name}", name=path.name),
                tr("What you forgot after that file was written may still come back."),
            )

        choose_file_to_open(self, tr("Choose a later backup or ledger"), take)

    def _take(self, backup: Path) -> None:
        def show(taken_at: datetime | None) -> None:
            when = words.moment(taken_at, self._today) if taken_at else None
            if not when:
                self.headline.setText(tr("Your vault becomes what {name} holds.", name=backup.name))
            elif self._has_vault:
                self.headline.setText(tr("Your vault goes back to {when}.", when=when))
            else:
                self.headline.setText(
                    tr("Your vault comes back as it was saved: {when}.", when=when)
                )
            self.headline.show()
            if self._has_vault:
                self._ledger_link.setVisible(backup.suffix == SAVED_SUFFIX)
            self._backup = backup
            self.restore_button.setEnabled(True)

        self.restore_button.setEnabled(False)
        self.headline.hide()
        self.show_error("")
        self._dater.run(lambda _: saved_at(backup), show, lambda error: self.show_error(str(error)))

    def _check(self) -> None:
        vault_path, backup, unlocked = self._vault_path, self._backup, self._unlocked
        try:
            typed = self.secrets.typed()
        except InvalidInputError as error:
            self.show_error(str(error))
            return
        assert backup

        def look(_: Progress) -> None:
            # The backup's own passphrase would restore it, but not open this window again.
            if unlocked and typed.passphrase:
                with suppress(DamagedVaultError):
                    check_passphrase(vault_path, typed.passphrase)
            look_before_restoring(
                vault_path,
                backup,
                passphrase=typed.passphrase,
                recovery_key=typed.recovery_key,
                backup_passphrase=typed.backup_passphrase,
            )

        def go_on(_: None) -> None:
            self.accept()
            self._begin(_restoring(vault_path, backup, typed, self._ledger))

        self.run_job(
            self._jobs,
            tr("Checking…"),
            look,
            go_on,
            self._refuse,
            lane=Lane.READ,
            cancellable=False,
        )

    def _refuse(self, error: MemlensError) -> None:
        if isinstance(error, BackupPassphraseError):
            self.secrets.ask_for_earlier()
        elif isinstance(error, WrongPassphraseError):
            self.secrets.ask_again()


def _restoring(vault_path: Path, backup: Path, typed: Typed, ledger: Path | None) -> ClosedWork:
    def work(progress: Progress) -> Outcome:
        done = restore(vault_path, backup, **asdict(typed), ledger=ledger, progress=progress)
        return Outcome(
            tr("Your vault is restored"),
            [sentence for sentence in done.sentences if sentence not in done.warnings],
            warnings=done.warnings,
            paused_agents=done.paused > 0,
        )

    return ClosedWork(
        title=tr("Restoring your vault"),
        work=work,
        undone=tr("The backup was not restored"),
        passphrase=typed.new_passphrase or typed.passphrase or "",
        last_stage=LAST_STAGE,
    )


def open_restore(parent: QWidget, session: Session, backup: Path | None = None) -> None:
    if session.demo:
        session.announced.emit(tr("The demo cannot be restored. That is for your own vault."), None)
        return
    vault, begin = session.vault, session.closing_requested.emit
    RestoreDialog(
        parent, session.jobs, vault.folder.path, backup, begin, today=today_in(vault), unlocked=True
    ).open()


def open_restore_locked(
    parent: QWidget,
    jobs: Jobs,
    vault_path: Path,
    begin: Callable[[ClosedWork], object],
    backup: Path | None = None,
) -> None:
    """With no vault there yet, a saved file is all that there is to choose."""

    def ask(chosen: Path | None) -> None:
        today = datetime.now().astimezone().date()
        RestoreDialog(parent, jobs, vault_path, chosen, begin, today=today, unlocked=False).open()

    if backup or standing_of(vault_path).has_vault:
        ask(backup)
    else:
        choose_backup_file(parent, ask)

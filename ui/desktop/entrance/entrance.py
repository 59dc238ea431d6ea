"""The page that fills the window while no vault is open."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.agents.availability.keychain import is_in_keychain, unlock_from_keychain
from app.errors import InvalidInputError, MemlensError, StorageError, WrongPassphraseError
from app.progress import Progress
from app.standing import Fate
from app.translation import tr
from app.vault import create_vault, recover_vault, unlock_vault, vault_exists
from ui.desktop.backups.closed_work import ClosedWork, Outcome
from ui.desktop.backups.restore_dialog import open_restore_locked
from ui.desktop.damage import CHECK_LABEL
from ui.desktop.doctor import open_doctor_locked
from ui.desktop.entrance.folder_watch import LOCKED, NEWS, FolderWatch
from ui.desktop.entrance.forms import CreatePage, RecoverPage, RecoveryKeyPage, UnlockPage
from ui.desktop.entrance.page import Page
from ui.desktop.entrance.page_frame import PageFrame
from ui.desktop.entrance.recovery_key import RecoveryKeyPanel
from ui.desktop.entrance.telling import tell_inside, tell_outside
from ui.desktop.entrance.unclaimed import Unclaimed
from ui.desktop.entrance.welcome import WelcomePage
from ui.desktop.entrance.work_page import WorkPage
from ui.desktop.jobs import Jobs, LatestOnly
from ui.desktop.reports import open_signature_check_locked
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Tone, choose_folder


class Entrance(PageFrame):
    """Chooses the page, and what each of its choices leads to."""

    # The vault, and whether the owner wants to import into it straight away.
    opened = Signal(object, bool)
    demo_requested = Signal()

    def __init__(self, jobs: Jobs, vault_path: Path, parent: QWidget | None = None) -> None:
        super().__init__(jobs, parent)
        self.vault_path = vault_path
        self._look = LatestOnly(jobs, self)
        self._created: Unclaimed | None = None
        self._untold: Outcome | None = None
        self.watch = FolderWatch(jobs, self)
        self.watch.noticed.connect(self._follow_folder)
        self.reset()

    @property
    def has_vault(self) -> bool:
        return _may_hold_vault(self.vault_path)

    def reset(self) -> None:
        if self.has_vault:
            self._show_unlock()
        else:
            self._show_welcome()

    def unlock_with(self, passphrase: str) -> None:
        """With no vault to unlock, the first run's choices stay."""
        if not isinstance(self.page, UnlockPage) or self.page.progress.running:
            self.reset()
        if isinstance(self.page, UnlockPage):
            path = self.vault_path
            self._open(
                tr("Unlocking…"),
                lambda progress: Unclaimed(unlock_vault(path, passphrase, progress)),
                self._enter,
                cancellable=True,
            )

    def unlock_from_keychain(self) -> None:
        """Does nothing unless the owner chose to keep the key there."""
        path = self.vault_path

        def unlock(progress: Progress) -> Unclaimed:
            if vault := unlock_from_keychain(path, progress):
                return Unclaimed(vault)
            raise MemlensError(
                tr("The keychain did not give the key. Type your passphrase instead.")
            )

        if isinstance(self.page, UnlockPage) and is_in_keychain(path):
            self._open(tr("Unlocking from the keychain…"), unlock, self._enter, cancellable=True)

    def use_folder(self, folder: Path) -> None:
        def switch(found: bool) -> None:
            if found:
                self.vault_path = folder
                self._show_unlock()
            else:
                problem = tr(
                    "There is no vault in {folder}. Choose the folder that holds vault.db and "
                    "keys.json.",
                    folder=folder,
                )
                self.page.show_error(InvalidInputError(problem))

        self._look.run(lambda _: _may_hold_vault(folder), switch)

    def carry_out(self, work: ClosedWork) -> None:
        """No vault is open. Afterwards one is again, if it can be."""
        page = WorkPage(work)
        page.ended.connect(lambda outcome: self._reopen(outcome, work.passphrase))
        self._show(page)
        self._job = page.start(self._jobs)

    def hand_over(self, session: Session) -> None:
        """Tells what was done while the vault was closed, now that it shows again."""
        self.watch.stop()
        session.closing_requested.connect(self._expect)
        outcome, self._untold = self._untold, None
        tell_inside(self.window(), session, outcome)

    def note_locked_elsewhere(self) -> None:
        """Whoever asked may have destroyed the vault before this page could show."""
        if self.has_vault:
            self.page.news.say(*LOCKED, Tone.NEUTRAL)
        else:
            self._follow_folder(Fate.GONE)

    def _show(self, page: Page) -> None:
        self._look.discard()
        self.watch.stop()
        if self._created:
            self._created.lock()
            self._created = None
        page.add_remedies(
            Button(CHECK_LABEL, icon="doctor", on_click=self._call_doctor),
            Button(tr("Restore a backup…"), icon="backup", on_click=self._offer_restoring),
        )
        super()._show(page)

    def _show_welcome(self) -> None:
        page = WelcomePage()
        page.create_chosen.connect(lambda: self._show_create(wants_to_import=False))
        page.import_chosen.connect(lambda: self._show_create(wants_to_import=True))
        self._show_start(page)

    def _show_unlock(self) -> None:
        page = UnlockPage(self.vault_path, in_keychain=is_in_keychain(self.vault_path))
        page.keychain_wanted.connect(self.unlock_from_keychain)
        page.submitted.connect(self.unlock_with)
        page.recovery_wanted.connect(self._show_recover)
        self._show_start(page)

    def _show_start(self, page: WelcomePage | UnlockPage) -> None:
        page.demo_chosen.connect(self.demo_requested)
        page.folder_wanted.connect(self._choose_folder)
        page.restore_wanted.connect(self._offer_restoring)
        page.signature_wanted.connect(
            lambda: open_signature_check_locked(self.window(), self._jobs)
        )
        self._show(page)
        self.watch.start(self.vault_path, shown_as_vault=isinstance(page, UnlockPage))

    def _show_create(self, *, wants_to_import: bool) -> None:
        path = self.vault_path

        def create(passphrase: str) -> None:
            self._open(
                tr("Creating your vault…"),
                lambda _: Unclaimed(*create_vault(path, passphrase)),
                lambda created: self._show_recovery_key(created, wants_to_import),
            )

        page = CreatePage(path, before_import=wants_to_import)
        page.submitted.connect(create)
        page.left.connect(self.reset)
        self._show(page)

    def _show_recovery_key(self, created: Unclaimed, wants_to_import: bool) -> None:
        page = RecoveryKeyPage(RecoveryKeyPanel(self._jobs, created.vault, created.recovery_key))
        page.confirmed.connect(lambda: self._enter(created, wants_to_import))
        page.destroyed.connect(lambda: created.lock())
        self._show(page)
        self._created = created

    def _show_recover(self) -> None:
        path = self.vault_path

        def recover(recovery_key: str, passphrase: str) -> None:
            self._open(
                tr("Unlocking…"),
                lambda progress: Unclaimed(recover_vault(path, recovery_key, passphrase, progress)),
                self._enter,
            )

        page = RecoverPage()
        page.submitted.connect(recover)
        page.left.connect(self.reset)
        self._show(page)

    def _choose_folder(self) -> None:
        choose_folder(self, tr("Choose the vault’s folder"), self.use_folder)

    def _expect(self, work: object) -> None:
        """Closing can take a moment, in which the passphrase must not be asked for."""
        if isinstance(work, ClosedWork):
            self._show(WorkPage(work))

    def _offer_restoring(self, backup: Path | None = None) -> None:
        open_restore_locked(self.window(), self._jobs, self.vault_path, self.carry_out, backup)

    def _call_doctor(self) -> None:
        def look_again() -> None:
            if doctor.report and doctor.report.ok:
                self.reset()

        window, path = self.window(), self.vault_path
        doctor = open_doctor_locked(window, self._jobs, path, self._offer_restoring)
        doctor.finished.connect(look_again)

    def _follow_folder(self, fate: Fate) -> None:
        if fate in (Fate.CREATED, Fate.GONE):
            self.reset()
        self.page.news.say(*NEWS[fate], Tone.NEUTRAL)

    def _reopen(self, outcome: Outcome, passphrase: str) -> None:
        path = self.vault_path

        def unlock(progress: Progress) -> Unclaimed:
            return Unclaimed(unlock_vault(path, outcome.new_passphrase or passphrase, progress))

        def enter(result: Unclaimed) -> None:
            self._untold = outcome
            self._enter(result)

        def stay_out(error: MemlensError | None = None) -> None:
            self.reset()
            tell_outside(self.page, outcome)
            # What opened the backup need not open the vault, and was not mistyped.
            self.page.show_error(None if isinstance(error, WrongPassphraseError) else error)

        if self.has_vault:
            self._open(tr("Unlocking…"), unlock, enter, on_error=stay_out)
        else:
            stay_out()

    def _enter(self, result: Unclaimed, wants_to_import: bool = False) -> None:
        vault = result.claim()
        self._show_unlock()
        self.watch.stop()
        self.opened.emit(vault, wants_to_import)


def _may_hold_vault(folder: Path) -> bool:
    """A folder that cannot be read must not be offered as the place for a new vault."""
    try:
        return vault_exists(folder)
    except StorageError:
        return True

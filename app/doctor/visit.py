"""One examination: what it may do, and what it has found so far."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.doctor.findings import Finding, Remedy, Report, State
from app.progress import Progress
from app.translation import tr
from store import errors
from store.errors import SEE_DOCTOR, DamagedVaultError, MemlensError, StorageError, VaultBusyError
from store.folder import VaultFolder
from store.vault import Clock

_TROUBLE = (DamagedVaultError, StorageError, VaultBusyError)


@dataclass(slots=True)
class Visit:
    folder: VaultFolder
    progress: Progress
    clock: Clock
    repair: bool
    # One that was saved elsewhere, to take lost keys or lines of the ledger from.
    saved_backup: Path | None = None
    # The caller has the vault open, so the doctor cannot have it alone.
    held_open: bool = False
    findings: list[Finding] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)

    def command(self, *words: str) -> tuple[str, ...]:
        return ("memlens", *words, "--vault", str(self.folder.path))

    def note(self, finding: Finding) -> None:
        self.findings.append(finding)

    def mend(self, finding: Finding, action: Callable[[], object], done: str) -> bool:
        """For what loses nothing. The finding's fix says what repairing would do."""
        if not self.repair or (self.held_open and finding.remedy is Remedy.REPAIR_CLOSED):
            remedy = finding.remedy or Remedy.REPAIR
            saved = ("--backup", str(self.saved_backup)) if self.saved_backup else ()
            self.note(replace(finding, remedy=remedy, command=self.command("doctor", *saved)))
            return False
        try:
            action()
        except _TROUBLE as error:
            self.note(
                replace(
                    finding, fix=tr("Repairing it failed. {cause}", cause=cause(error)), remedy=None
                )
            )
            return False
        self.note(replace(finding, state=State.REPAIRED, fix=done, remedy=None))
        return True

    @contextmanager
    def checking(self, what: str) -> Iterator[None]:
        """A check that cannot be made is a finding, and the others go on."""
        self.progress.report(tr("Checking {what}", what=what))
        try:
            yield
        except _TROUBLE as error:
            sentence = tr("Memlens could not check {what}. {cause}", what=what, cause=cause(error))
            self.note(
                Finding("not_checked", State.PROBLEM, sentence, tr("Fix that, and check again."))
            )
        else:
            self.checked.append(what)

    def report(self) -> Report:
        worst_first = sorted(self.findings, key=lambda one: list(State).index(one.state))
        return Report(tuple(worst_first), tuple(self.checked))


def cause(error: MemlensError) -> str:
    return errors.cause_of(error).replace(f" {SEE_DOCTOR}", "")

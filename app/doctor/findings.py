"""What the doctor reports."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from app.translation import tr
from app.wording import counted


class State(StrEnum):
    PROBLEM = "problem"
    # Worth knowing, though nothing is damaged.
    WARNING = "warning"
    REPAIRED = "repaired"


class Remedy(StrEnum):
    """A fix that Memlens can carry out."""

    REPAIR = "repair"
    REPAIR_CLOSED = "repair_closed"
    ACKNOWLEDGE = "acknowledge"
    RESTORE = "restore"
    FIND_SAVED_BACKUP = "find_saved_backup"
    MANAGE_BACKUPS = "manage_backups"


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    state: State
    sentence: str
    # What to do, or what was done.
    fix: str
    remedy: Remedy | None = None
    # The same for a terminal, word by word.
    command: tuple[str, ...] = ()
    # The one to restore.
    backup: Path | None = None
    tables: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Report:
    findings: tuple[Finding, ...]
    # What was looked at. Damage can keep the doctor from the rest.
    checked: tuple[str, ...]

    @property
    def ok(self) -> bool:
        return not self.count(State.PROBLEM)

    @property
    def headline(self) -> str:
        if problems := self.count(State.PROBLEM):
            return tr("{problems} found", problems=counted(problems, "problem"))
        return (
            tr("Repaired: no damage is left")
            if self.count(State.REPAIRED)
            else tr("No damage found")
        )

    def count(self, state: State) -> int:
        return sum(finding.state is state for finding in self.findings)

"""How long managed backups are kept."""

from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from app import wording
from app.backups.thinning import ALWAYS_KEPT, surplus
from app.backups.turns import between_erasures
from app.doctor.clock import is_doubtful
from app.progress import Progress
from app.translation import tr
from store.backups import Backup, damaged_copies, managed_backups, remove_backup
from store.errors import InvalidInputError, NotFoundError
from store.vault import Vault
from store.vocabulary import Action, Actor

FEWEST_DAYS, USUAL_DAYS, MOST_DAYS = 1, 30, 3650


@dataclass(frozen=True, slots=True)
class BackupSettings:
    automatic: bool = True
    days: int = USUAL_DAYS

    @property
    def sentence(self) -> str:
        kept = tr(
            "Backups are deleted after {days}, except for the latest {always_kept}.",
            days=wording.counted(self.days, "day"),
            always_kept=ALWAYS_KEPT,
        )
        if not self.automatic:
            return tr("Automatic backups are off. {kept}", kept=kept)
        parts = [tr("Memlens backs up about once a day, when something has changed."), kept]
        if self.days > 35:
            parts.append(
                tr(
                    "Older automatic ones are thinned to one a week, and to one a month after five "
                    "weeks."
                )
            )
        elif self.days > ALWAYS_KEPT:
            parts.append(tr("Older automatic ones are thinned to one a week."))
        return " ".join(parts)


def backup_settings(vault: Vault) -> BackupSettings:
    with vault.read() as tx:
        return BackupSettings(*tx.backup_plan.get() or ())


def set_backup_settings(vault: Vault, settings: BackupSettings) -> None:
    """Backups past the new limit are deleted at once."""
    _check(settings)
    with between_erasures(vault, Progress()):
        with vault.write() as tx:
            tx.backup_plan.set(automatic=settings.automatic, days=settings.days)
            tx.activity.log(vault.clock(), Actor.OWNER, Action.SET_RULE, count=1)
        thin_out(vault)


def past_keeping(vault: Vault, settings: BackupSettings) -> list[Backup]:
    """What these settings would delete now."""
    _check(settings)
    if is_doubtful(vault):
        return []
    now, limit = vault.clock(), timedelta(days=settings.days)
    ruins = [one for one in damaged_copies(vault.folder) if abs(now - one.taken_at) > limit]
    return surplus(managed_backups(vault.folder), now, settings.days) + ruins


def thin_out(vault: Vault) -> None:
    """The caller holds the erasure lock."""
    for backup in past_keeping(vault, backup_settings(vault)):
        remove_backup(backup.path)


def delete_backup(vault: Vault, path: Path) -> None:
    """Only a managed one: a file that was saved elsewhere is the owner's."""
    path = path.expanduser().parent.resolve() / path.name
    with between_erasures(vault, Progress()):
        ours = (*managed_backups(vault.folder), *damaged_copies(vault.folder))
        if not any(one.path.parent.resolve() / one.path.name == path for one in ours):
            raise NotFoundError(
                tr(
                    "{path} is not one of the backups that this vault manages. Nothing was "
                    "changed.",
                    path=path,
                )
            )
        remove_backup(path)


def _check(settings: BackupSettings) -> None:
    if not FEWEST_DAYS <= settings.days <= MOST_DAYS:
        raise InvalidInputError(
            tr(
                "Backups can be kept for {fewest_days} to {most_days:,} days.",
                fewest_days=FEWEST_DAYS,
                most_days=MOST_DAYS,
            )
        )

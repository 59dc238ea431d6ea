"""Which backups check out, and the way to the newest of them."""

from dataclasses import replace

from app.doctor.findings import Finding, Remedy, State
from app.doctor.visit import Visit
from app.translation import tr
from app.wording import local_day_and_time, memories
from store.backups import Backup, examine, managed_backups
from store.errors import DamagedVaultError, NewerFormatError


def check_backups(visit: Visit, key: bytes) -> None:
    """Also completes the findings that only a backup can put right."""
    backups, sound = managed_backups(visit.folder), []
    for done, backup in enumerate(backups):
        visit.progress.report(tr("Checking the backups"), done, len(backups))
        try:
            sound.append((backup, examine(backup.path, key)))
        except NewerFormatError:
            continue
        except DamagedVaultError:
            visit.note(_damaged(visit, backup))
    # What a wrong clock dated ahead is not the newest.
    newest = min(sound, key=lambda one: abs(visit.clock() - one[0].taken_at), default=None)
    needing = [one for one in visit.findings if one.remedy is Remedy.RESTORE and not one.backup]
    for finding in needing:
        led = _to_backup(visit, finding, *newest) if newest else _to_elsewhere(visit, finding)
        visit.findings[visit.findings.index(finding)] = led
    if not (sound or needing):
        visit.note(
            Finding(
                "no_backup",
                State.WARNING,
                tr("This vault has no backup to go back to."),
                tr("Back it up, and save another backup on a different disk."),
                Remedy.MANAGE_BACKUPS,
                visit.command("backup"),
            )
        )


def _damaged(visit: Visit, backup: Backup) -> Finding:
    return Finding(
        "backup_damaged",
        State.PROBLEM,
        tr(
            "The backup of {when} is damaged. It cannot be restored, and forgetting cannot clean "
            "it.",
            when=local_day_and_time(backup.taken_at),
        ),
        tr("Delete it, and make a new one."),
        Remedy.MANAGE_BACKUPS,
        visit.command("backups", "delete", backup.path.name, "--yes"),
    )


def _to_backup(visit: Visit, finding: Finding, backup: Backup, count: int) -> Finding:
    fix = tr(
        "Restore the backup of {when}, the newest that checks out ({memories}). Later changes are "
        "lost; what you forgot since stays forgotten. {fix}",
        when=local_day_and_time(backup.taken_at),
        memories=memories(count),
        fix=finding.fix,
    )
    command = visit.command("restore", str(backup.path), "--yes")
    return replace(finding, fix=fix.strip(), command=command, backup=backup.path)


def _to_elsewhere(visit: Visit, finding: Finding) -> Finding:
    fix = tr(
        "No backup in the vault checks out. Restore one that you saved elsewhere. {fix}",
        fix=finding.fix,
    )
    command = visit.command("restore", str(visit.saved_backup or "FILE"), "--yes")
    return replace(finding, fix=fix.strip(), command=command, backup=visit.saved_backup)

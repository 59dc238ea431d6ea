"""The whole examination, in the order in which one part depends on another."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from app.doctor import database, surroundings
from app.doctor.backups import check_backups
from app.doctor.erasures import check_beside_broken_ledger, check_erasures
from app.doctor.findings import Finding, Remedy, Report, State
from app.doctor.key_files import Unlock, check_spare, find_keys
from app.doctor.key_files import with_secret as with_secret
from app.doctor.ledger import check_ledger
from app.doctor.visit import Visit
from app.exclusive import alone
from app.progress import Progress
from app.translation import tr
from app.vault import require_vault
from store.errors import MemlensError
from store.folder import VaultFolder
from store.keys import Keys
from store.migrations import LATEST_REVISION
from store.rekeying import settled_keys
from store.vault import Clock, Vault, system_clock
from store.words import clear_word_cache
from store.write_ahead_log import note_lost_writes

_OF_THE_CONTENT: dict[str, Callable[[Visit, Vault], None]] = {
    tr("links between records"): database.check_links,
    # Before an erasure adds an entry under that very clock.
    tr("the clock"): surroundings.check_clock,
    tr("indexes and summaries"): database.check_what_is_derived,
    "erasures": check_erasures,
    tr("the activity log"): database.check_activity,
}


def examine(
    path: Path,
    unlock: Unlock,
    progress: Progress | None = None,
    *,
    repair: bool = True,
    saved_backup: Path | None = None,
    clock: Clock = system_clock,
) -> Report:
    """Also of a vault that will not unlock. This process does not have it open."""
    require_vault(path)
    folder = VaultFolder(path.expanduser().resolve())
    try:
        return _examine(Visit(folder, progress or Progress(), clock, repair, saved_backup), unlock)
    finally:
        clear_word_cache()


def examine_open(
    vault: Vault,
    progress: Progress | None = None,
    *,
    repair: bool = True,
    saved_backup: Path | None = None,
) -> Report:
    """What needs the vault closed is left, as `Remedy.REPAIR_CLOSED`."""
    progress = progress or Progress()
    visit = Visit(vault.folder, progress, vault.clock, repair, saved_backup, held_open=True)
    return _examine(visit, with_keys_of(vault), vault.keys)


def with_keys_of(vault: Vault) -> Unlock:
    """It outlasts the vault's closing, so that a repair need not ask for the passphrase."""
    master = vault.keys.master
    return lambda key_file: key_file.unlock_with_master_key(master)


def _examine(visit: Visit, unlock: Unlock, known: Keys | None = None) -> Report:
    # Before any connection, which would remove the evidence.
    note_lost_writes(visit.folder)
    keys = None
    with visit.checking(tr("the keys")):
        keys = find_keys(visit, unlock, known)
    with visit.checking(tr("the folder and its disk")):
        surroundings.check_permissions(visit)
        surroundings.check_room(visit)
    surroundings.check_environment(visit)
    if keys and keys.next_database:
        keys = _settle(visit, keys)
    if keys:
        _with_keys(visit, keys)
    return visit.report()


def _with_keys(visit: Visit, keys: Keys) -> None:
    with ExitStack() as held:
        vault = None
        with visit.checking(tr("every page of the database")):
            if (sound := database.check_pages(visit, keys)) and _may_open(visit, sound.revision):
                vault = held.enter_context(Vault.open(visit.folder, keys, visit.clock, check=False))
                check_spare(visit)
        with visit.checking(tr("the record of what was forgotten")):
            check_ledger(visit, keys, vault)
        for what, check in _OF_THE_CONTENT.items() if vault else ():
            assert vault
            if check is not check_erasures or _can_erase(visit):
                with visit.checking(what):
                    check(visit, vault)
            else:
                with suppress(MemlensError):
                    check_beside_broken_ledger(visit, vault)
        if vault:
            # Damage that keeps it from looking has been reported above.
            with suppress(MemlensError):
                surroundings.check_model(visit, vault)
    with visit.checking(tr("the backups")), database.staying_put(visit.folder):
        check_backups(visit, keys.database)
    # Last, so that a cancelled run does not swallow what is said only once.
    with visit.checking(tr("the file of recent changes")):
        database.check_log(visit)


def _can_erase(visit: Visit) -> bool:
    broken = ("ledger_missing", "ledger_damaged")
    return not any(one.code in broken and one.state is State.PROBLEM for one in visit.findings)


def _may_open(visit: Visit, revision: str) -> bool:
    """Opening brings an older vault up to date, which a dry run must not."""
    if visit.repair or revision >= LATEST_REVISION:
        return True
    sentence = tr("This vault is from an earlier Memlens, so its content was not checked.")
    fix = tr("Repairing, like unlocking, backs it up and brings it up to date.")
    command = visit.command("doctor")
    visit.note(Finding("earlier_format", State.WARNING, sentence, fix, Remedy.REPAIR, command))
    return False


def _settle(visit: Visit, keys: Keys) -> Keys | None:
    settled = []

    def settle() -> None:
        with alone(visit.folder, visit.progress):
            settled.append(settled_keys(visit.folder, keys))

    sentence = tr("A change of the database key was interrupted.")
    fix = tr(
        "Repairing, like unlocking, finishes it or takes it back. Then the rest can be checked."
    )
    finding = Finding("key_change_unfinished", State.PROBLEM, sentence, fix, Remedy.REPAIR_CLOSED)
    return settled[0] if visit.mend(finding, settle, tr("It was finished or taken back.")) else None

"""Going back to a backup. All is done to a copy, which then takes the database's place."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from app.backups import outcome
from app.backups.carrying import Agents, Carried, about_stopped_files, carry_over, files_to_stop
from app.backups.checking import take_out
from app.backups.ledgers import merge_ledgers, renumber_receipts
from app.backups.listing import saved_at
from app.backups.opening import Opened, Secrets, open_backup
from app.backups.outcome import Restored as Restored
from app.backups.replaced import keep_replaced, keep_ruin
from app.backups.salvaging import lay_again
from app.exclusive import alone
from app.forgetting.receipts import Receipt, receipts
from app.forgetting.replay import replay_missed_erasures
from app.forgetting.traces import erasures_in_ledger
from app.progress import Progress
from app.translation import tr
from app.vault import check_new_folder, check_new_passphrase
from store.backups import remove_backup, remove_leftovers
from store.errors import InvalidInputError, MemlensError, VaultBusyError
from store.files import explained, write_atomically
from store.folder import VaultFolder, folder_at
from store.keys import KeyFile
from store.rekeying import settled_keys
from store.restoring import (
    begin_staging,
    convert_arrival,
    discard_staging,
    is_awaited,
    mark_ready,
    put_in_place,
)
from store.vault import Clock, Vault, system_clock
from store.vocabulary import Action, Actor, CopyKind
from store.words import clear_word_cache
from store.write_ahead_log import note_lost_writes

# Once this has been reported, cancelling is no longer heard.
LAST_STAGE = tr("Putting the backup in place")


def look_before_restoring(
    vault_path: Path,
    backup_path: Path,
    *,
    passphrase: str | None = None,
    recovery_key: str | None = None,
    backup_passphrase: str | None = None,
) -> datetime | None:
    """Raises what `restore` would about the secrets and the kind of file. Returns its date.

    It changes nothing, and the vault may be open.
    """
    secrets = Secrets(passphrase, recovery_key, backup_passphrase)
    return saved_at(_open(folder_at(vault_path), backup_path, secrets).path)


def restore(
    vault_path: Path,
    backup_path: Path,
    *,
    passphrase: str | None = None,
    recovery_key: str | None = None,
    new_passphrase: str | None = None,
    backup_passphrase: str | None = None,
    ledger: Path | None = None,
    progress: Progress | None = None,
    clock: Clock = system_clock,
) -> Restored:
    """No vault may be open in this process, and none is afterwards.

    `ledger` is a later ledger of the same vault, or a later saved backup that holds one.
    """
    if recovery_key is not None and new_passphrase is None:
        raise InvalidInputError(tr("Restoring with the recovery key needs a new passphrase."))
    if new_passphrase is not None:
        check_new_passphrase(new_passphrase)
    folder, progress = folder_at(vault_path), progress or Progress()
    had_vault = folder.holds_vault()
    backup = _open(folder, backup_path, Secrets(passphrase, recovery_key, backup_passphrase))
    if not had_vault:
        with explained("create", folder.path):
            folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.path.chmod(0o700)
    note_lost_writes(folder)
    with alone(folder, progress):
        if had_vault:
            backup = _with_settled_keys(folder, backup)
        elif folder.holds_vault():
            raise VaultBusyError(
                tr("A vault was just made in {path}. Nothing was changed.", path=folder.path)
            )
        try:
            return _restore(folder, backup, ledger, new_passphrase, progress, clock)
        except BaseException:
            if not (is_awaited(folder) and folder.holds_vault()):
                with suppress(MemlensError):
                    discard_staging(folder)
            raise
        finally:
            clear_word_cache()


def _open(folder: VaultFolder, path: Path, secrets: Secrets) -> Opened:
    if not folder.holds_vault():
        check_new_folder(folder.path)
    return open_backup(folder, path.expanduser().absolute(), secrets)


def _with_settled_keys(folder: VaultFolder, backup: Opened) -> Opened:
    """The database key may have been replaced while this waited, in the managed backups too."""
    keys = settled_keys(folder, backup.keys)
    return replace(backup, keys=keys, its_keys=backup.its_keys if backup.saved else keys)


def _restore(
    folder: VaultFolder,
    backup: Opened,
    ledger: Path | None,
    new_passphrase: str | None,
    progress: Progress,
    clock: Clock,
) -> Restored:
    keys, taken_at, had_vault = backup.keys, saved_at(backup.path), folder.holds_vault()
    staging = begin_staging(folder)
    _, its_ledger = take_out(backup, staging.arriving, progress)
    remove_leftovers(folder)
    merged = merge_ledgers(folder, keys, its_ledger, ledger, clock)
    progress.report(tr("Preparing the backup"))
    convert_arrival(staging, backup.its_keys.database, keys.database)
    write_atomically(staging.ledger, merged.content)
    with Vault(staging, keys, clock) as staged:
        renumbered = renumber_receipts(staged, merged.origins)
        if had_vault and merged.grew:
            # So that the state that is kept loses what was forgotten on another computer.
            write_atomically(folder.ledger, staged.ledger.content())
        before = _ledger_of(folder)
        replaced = keep_replaced(folder, keys, clock, progress)
        try:
            if (after := _ledger_of(folder)) != before:
                write_atomically(staging.ledger, b"".join(staged.ledger.sift(after)[0]))
            lay_again(staged, merged.lacking, merged.erased_ids)
            if replaced.ruined:
                # Before the replay, whose check must look in it.
                replaced = replace(replaced, kept=keep_ruin(folder, clock))
            unknown_files = files_to_stop(staged, replaced.carried)
            agents, receipt = _make_ready(staged, backup, replaced.carried, progress)
            with staged.read() as tx:
                memories = tx.listing.count()
            erasures = sum(not one.replays for one in erasures_in_ledger(staged).values())
            had_names = merged.lacking or any(one.entities for one in receipts(staged))
            progress.report(LAST_STAGE)
        except BaseException:
            # Nothing was replaced.
            if replaced.kept:
                remove_backup(replaced.kept)
            raise
    mark_ready(staging)
    if backup.key_file:
        KeyFile(folder.keys).install(backup.key_file)
    remarks = backup.remarks
    if new_passphrase is not None:
        KeyFile(folder.keys).set_passphrase(keys, new_passphrase)
        remarks = [tr("The vault now opens with the new passphrase.")]
    put_in_place(folder)
    warnings = (*merged.warnings, *outcome.about_unverified(receipt))
    return Restored(
        path=backup.path,
        taken_at=taken_at,
        memories=memories,
        paused=agents.paused,
        kept=replaced.kept,
        receipt=receipt,
        sentences=(
            outcome.opening_sentence(taken_at, memories),
            *outcome.about_forgetting(receipt, erasures, doubts=bool(warnings)),
            *([outcome.CHECK_NAMES] if had_names else []),
            *outcome.about_replaced(replaced),
            *outcome.about_agents(agents, replaced),
            *about_stopped_files(unknown_files),
            *merged.remarks,
            *renumbered,
            *remarks,
            *warnings,
        ),
        warnings=warnings,
    )


def _make_ready(
    staged: Vault, backup: Opened, carried: Carried, progress: Progress
) -> tuple[Agents, Receipt | None]:
    now = staged.clock()
    with staged.write() as tx:
        tx.activity.log(now, Actor.OWNER, Action.RESTORE, count=1)
        agents = carry_over(tx, carried, now)
        # A saved backup does not hold the record of itself.
        if (saved := backup.saved) and all(
            c.exported_at != saved.saved_at for c in tx.copies.all()
        ):
            tx.copies.record(CopyKind.BACKUP, str(saved.path), saved.saved_at)
        tx.activity.next_generation()
    return agents, replay_missed_erasures(staged, progress)


def _ledger_of(folder: VaultFolder) -> bytes:
    with explained("read", folder.ledger):
        return folder.ledger.read_bytes() if folder.ledger.is_file() else b""

"""Creating, unlocking and locking a vault, and changing what unlocks it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from app.agents.capture.reading import read_waiting
from app.agents.service import Service
from app.backups.unlocking import clear_unfinished, finish_restoring
from app.beliefs.lifecycle import expire_due
from app.exchange.destination import check_destination
from app.exchange.linking import refresh_linked
from app.forgetting.erase import finish_unfinished
from app.forgetting.receipts import Receipt
from app.forgetting.replay import replay_missed_erasures
from app.forgetting.retention import apply_retention_daily
from app.location import default_folder as default_folder
from app.progress import Progress
from app.translation import tr
from store.errors import (
    DamagedVaultError,
    InvalidInputError,
    MemlensError,
    NoVaultError,
    StorageError,
    VaultBusyError,
)
from store.files import write_atomically
from store.folder import folder_at
from store.keys import KeyFile, Keys
from store.tables.activity import Version as Version
from store.vault import Clock as Clock
from store.vault import Vault as Vault
from store.vault import system_clock as system_clock
from store.words import clear_word_cache

SHORTEST_PASSPHRASE = 8

# Is given the receipt, if unlocking erased what was kept past the owner's limits.
OnErased: TypeAlias = Callable[[Receipt], None] | None


def vault_exists(path: Path) -> bool:
    return folder_at(path).holds_vault()


def require_vault(path: Path) -> None:
    if not vault_exists(path):
        raise NoVaultError(
            tr("There is no vault in {path}. “memlens init” creates one.", path=path)
        )


def check_new_passphrase(passphrase: str) -> None:
    if len(passphrase) < SHORTEST_PASSPHRASE or passphrase.isspace():
        raise InvalidInputError(
            tr(
                "A passphrase needs at least {shortest_passphrase} characters. Four or five "
                "unrelated words make a good one.",
                shortest_passphrase=SHORTEST_PASSPHRASE,
            )
        )


def check_new_folder(path: Path) -> None:
    folder = folder_at(path)
    if folder.holds_vault():
        raise MemlensError(
            tr("There is already a vault in {path}. Nothing was changed.", path=folder.path)
        )
    if folder.path.exists() and not folder.path.is_dir():
        raise InvalidInputError(tr("{path} is a file. A vault needs a folder.", path=folder.path))
    if folder.holds_other_files():
        raise InvalidInputError(
            tr(
                "{path} already has other files in it. A vault needs a folder of its own, such as "
                "{path_2}.",
                path=folder.path,
                path_2=folder.path / "vault",
            )
        )


def create_vault(path: Path, passphrase: str, clock: Clock = system_clock) -> tuple[Vault, str]:
    """Returns the open vault and its recovery key, which cannot be shown again."""
    check_new_folder(path)
    check_new_passphrase(passphrase)
    return Vault.create(folder_at(path), passphrase, clock)


def unlock_vault(
    path: Path,
    passphrase: str,
    progress: Progress | None = None,
    clock: Clock = system_clock,
    *,
    erase_overdue: bool = True,
    read_links: bool = True,
    on_erased: OnErased = None,
) -> Vault:
    """Also finishes erasures that were interrupted, opens the drop, and ends what has run out."""
    keys = _key_file(path).unlock(passphrase)
    progress = progress or Progress()
    return _open(
        path,
        keys,
        progress,
        clock,
        erase_overdue=erase_overdue,
        read_links=read_links,
        on_erased=on_erased,
    )


def unlock_with_master_key(
    path: Path, master: bytes, progress: Progress, on_erased: OnErased = None
) -> Vault:
    """For the key that the owner chose to keep in the keychain."""
    keys = _key_file(path).unlock_with_master_key(master)
    return _open(path, keys, progress, system_clock, on_erased=on_erased)


def unlock_for_rescue(path: Path, passphrase: str) -> Vault:
    """Without checking or writing anything, so that a damaged vault can still be exported."""
    return Vault.open(
        folder_at(path), _key_file(path).unlock(passphrase), system_clock, check=False
    )


def recover_vault(
    path: Path, recovery_key: str, new_passphrase: str, progress: Progress | None = None
) -> Vault:
    """Opens the vault with its recovery key, and replaces the lost passphrase."""
    check_new_passphrase(new_passphrase)
    key_file = _key_file(path)
    keys = key_file.unlock_with_recovery_key(recovery_key)
    vault = _open(path, keys, progress or Progress(), system_clock)
    try:
        key_file.set_passphrase(keys, new_passphrase)
    except MemlensError:
        vault.close()
        raise
    return vault


def change_passphrase(path: Path, passphrase: str, new_passphrase: str) -> None:
    """Only rewraps the master key: an older copy of the vault still opens with the old one."""
    check_new_passphrase(new_passphrase)
    key_file = _key_file(path)
    key_file.set_passphrase(key_file.unlock(passphrase), new_passphrase)


def replace_recovery_key(path: Path, passphrase: str) -> str:
    key_file = _key_file(path)
    return key_file.replace_recovery_key(key_file.unlock(passphrase))


def save_recovery_key(vault: Vault, recovery_key: str, path: Path) -> None:
    text = tr(
        "Memlens recovery key\n\n{recovery_key}\n\nIt opens the vault in {path} without the "
        "passphrase.\nKeep it away from that computer.\n",
        recovery_key=recovery_key,
        path=vault.folder.path,
    )
    write_atomically(check_destination(vault, path), text.encode(errors="replace"))


def database_key(path: Path, passphrase: str) -> str:
    keys = _key_file(path).unlock(passphrase)
    if keys.next_database is None:
        return keys.database.hex()
    # Opening settles a change of key that was interrupted.
    with Vault.open(folder_at(path), keys, system_clock) as vault:
        return vault.keys.database.hex()


def lock_vault(vault: Vault) -> None:
    vault.close()
    clear_word_cache()


def vault_version(vault: Vault) -> Version:
    """Cheap enough to poll: it shows what other processes have done."""
    return vault.version()


def _key_file(path: Path) -> KeyFile:
    require_vault(path)
    return KeyFile(folder_at(path).keys)


def _open(
    path: Path,
    keys: Keys,
    progress: Progress,
    clock: Clock,
    *,
    erase_overdue: bool = True,
    read_links: bool = True,
    on_erased: OnErased = None,
) -> Vault:
    finish_restoring(folder_at(path))
    vault = Vault.open(folder_at(path), keys, clock)
    try:
        clear_unfinished(vault)
        finish_unfinished(vault, progress)
        # Trouble with the ledger is reported when it is next needed, and must not lock anyone out.
        with suppress(DamagedVaultError, StorageError, VaultBusyError):
            replay_missed_erasures(vault, progress)
        # A full or read-only disk must not keep the owner from reading.
        with suppress(StorageError):
            expire_due(vault)
        # Left as it is, it is tried again at the next unlock.
        with suppress(DamagedVaultError, StorageError, VaultBusyError):
            Service(vault).tidy(progress)
            receipt = apply_retention_daily(vault, progress) if erase_overdue else None
            if receipt and on_erased:
                on_erased(receipt)
            read_waiting(vault, progress)
            if read_links:
                refresh_linked(vault, progress)
    except BaseException:
        vault.close()
        raise
    return vault

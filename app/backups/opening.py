"""Which keys a restore works with, and whether the backup is this vault's at all."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from app.translation import tr
from store.backups import managed_backups
from store.errors import (
    SEE_DOCTOR,
    DamagedVaultError,
    InvalidInputError,
    MemlensError,
    WrongPassphraseError,
)
from store.files import explained
from store.folder import VaultFolder
from store.keys import KeyFile, Keys
from store.ledger import Ledger
from store.reencryption import opens_with
from store.saved_backup import SavedFile, is_saved, read_saved

_PAGE_BYTES = 4096


class AnotherVaultError(MemlensError):
    code = "another_vault"


class BackupPassphraseError(WrongPassphraseError):
    """The vault opened, but the backup is under an earlier passphrase and master key."""

    code = "backup_passphrase"


@dataclass(frozen=True, slots=True, repr=False)
class Secrets:
    passphrase: str | None = None
    recovery_key: str | None = None
    backup_passphrase: str | None = None

    def unlock(self, key_file: KeyFile) -> Keys:
        if self.recovery_key is not None:
            return key_file.unlock_with_recovery_key(self.recovery_key)
        if self.passphrase is not None:
            return key_file.unlock(self.passphrase)
        raise InvalidInputError(tr("Restoring needs the passphrase or the recovery key."))


@dataclass(frozen=True, slots=True, repr=False, kw_only=True)
class Opened:
    path: Path
    # None for a managed backup, which is a bare database.
    saved: SavedFile | None = None
    # The vault's own, from now on.
    keys: Keys
    its_keys: Keys
    # To put in place, when the vault has no usable keys.json.
    key_file: bytes | None = None
    remarks: list[str] = field(default_factory=list)


def open_backup(folder: VaultFolder, path: Path, secrets: Secrets) -> Opened:
    """It changes nothing, and opens no database while keys.json is usable."""
    saved = read_saved(path) if is_saved(path) else None
    if saved is None:
        check_bare(folder, path)
    if folder.holds_vault():
        for source in (folder.keys, folder.spare_keys):
            with suppress(DamagedVaultError):
                return _with_own_keys(folder, source, path, saved, secrets)
    if saved is None:
        raise _without_keys(folder, path)
    keys, remarks = secrets.unlock(saved.keys), []
    if folder.holds_vault():
        _require_same_files(folder, path, keys)
        remarks.append(
            tr(
                "The vault’s key files were lost, and were put back from the backup. It opens with "
                "the passphrase and the recovery key of that time."
            )
        )
    return Opened(
        path=path, saved=saved, keys=keys, its_keys=keys, key_file=saved.key_file, remarks=remarks
    )


def keys_inside(saved: SavedFile, keys: Keys, secrets: Secrets) -> Keys:
    """For the owner of an open vault. Unless its master key was replaced, nothing need be typed."""
    if not saved.is_of(keys):
        raise _another_vault(saved.path)
    with suppress(WrongPassphraseError):
        return saved.keys.unlock_with_master_key(keys.master)
    for one in (Secrets(secrets.backup_passphrase), secrets):
        with suppress(WrongPassphraseError, InvalidInputError):
            if (inside := one.unlock(saved.keys)).ledger != keys.ledger:
                raise _another_vault(saved.path)
            return inside
    raise BackupPassphraseError(
        tr(
            "{path} was saved before this vault’s master key was replaced, so it needs the "
            "passphrase of that time. Nothing was changed.",
            path=saved.path,
        )
    )


def check_bare(folder: VaultFolder, path: Path) -> None:
    """All that can be told of a managed backup without its key."""
    if path.resolve() == folder.database.resolve():
        raise InvalidInputError(
            tr("{path} is the vault itself. Name one of its backups.", path=path)
        )
    with explained("read", path):
        size = path.stat().st_size
    if not size or size % _PAGE_BYTES:
        raise DamagedVaultError(
            tr("{path} is not a Memlens backup, or is cut short. Nothing was changed.", path=path)
        )


def _with_own_keys(
    folder: VaultFolder, source: Path, path: Path, saved: SavedFile | None, secrets: Secrets
) -> Opened:
    own, remarks = KeyFile(source), []
    try:
        keys = secrets.unlock(own)
    except WrongPassphraseError as wrong:
        if saved is None:
            raise
        keys = _by_earlier_secret(own, saved, secrets, wrong)
        remarks.append(tr("The vault still opens with its present passphrase, not the backup’s."))
    with explained("read", source):
        key_file = None if source == folder.keys else source.read_bytes()
    its_keys = keys_inside(saved, keys, secrets) if saved else keys
    return Opened(
        path=path, saved=saved, keys=keys, its_keys=its_keys, key_file=key_file, remarks=remarks
    )


def _by_earlier_secret(
    own: KeyFile, saved: SavedFile, secrets: Secrets, wrong: WrongPassphraseError
) -> Keys:
    """The file and its passphrase give the master key, so accepting them gives nothing away."""
    try:
        inside = secrets.unlock(saved.keys)
    except WrongPassphraseError:
        raise wrong from None
    try:
        return own.unlock_with_master_key(inside.master)
    except WrongPassphraseError:
        raise AnotherVaultError(
            tr(
                "That opens the backup, but not the vault in {parent}. If the backup is of this "
                "vault, give the vault’s present passphrase. If it is of another, restore it into "
                "a new folder (--vault DIR). Nothing was changed.",
                parent=own.path.parent,
            )
        ) from None


def _require_same_files(folder: VaultFolder, path: Path, keys: Keys) -> None:
    """With no keys to compare, what is left of the vault has to open with the backup's."""
    with explained("read", folder.ledger):
        ledger = folder.ledger.read_bytes() if folder.ledger.exists() else b""
    databases = [folder.database, *(backup.path for backup in managed_backups(folder))]
    readable, _ = Ledger(folder.ledger, keys.ledger).sift(ledger)
    if not (readable or any(opens_with(database, keys.database) for database in databases)):
        raise AnotherVaultError(
            tr(
                "The vault in {path} has lost its keys, and nothing in it opens with those in "
                "{path_2}. Restore the backup into a new folder (--vault DIR). Nothing was "
                "changed.",
                path=folder.path,
                path_2=path,
            )
        )


def _without_keys(folder: VaultFolder, path: Path) -> DamagedVaultError:
    if folder.holds_vault():
        cause = tr(
            "{path} holds no keys, and this vault’s are lost. {see_doctor}",
            path=path,
            see_doctor=SEE_DOCTOR,
        )
    else:
        cause = tr(
            "{path} holds no keys, and there is no vault in {folder}. Copy the whole of the "
            "vault’s folder instead.",
            path=path,
            folder=folder.path,
        )
    advice = tr(
        "A backup opens by itself if it was made with “Save a backup elsewhere” under Backups, or "
        "with “memlens backup PATH”."
    )
    return DamagedVaultError(f"{cause} {advice}")


def _another_vault(path: Path) -> AnotherVaultError:
    return AnotherVaultError(
        tr(
            "{path} is a backup of another vault. Restore it into a new folder (--vault DIR), then "
            "export from it and import here to join the two. Nothing was changed.",
            path=path,
        )
    )

"""The keys alone, without opening the database."""

from pathlib import Path

from app.vault import require_vault
from store.errors import DamagedVaultError
from store.folder import VaultFolder, folder_at
from store.keys import KeyFile, Keys


def check_passphrase(path: Path, passphrase: str) -> None:
    """Raises when it is wrong, and changes nothing."""
    unlocked_keys(path, passphrase)


def unlocked_keys(
    path: Path, passphrase: str, *, or_spare: bool = False
) -> tuple[VaultFolder, Keys]:
    require_vault(path)
    folder = folder_at(path)
    try:
        return folder, KeyFile(folder.keys).unlock(passphrase)
    except DamagedVaultError:
        if not (or_spare and folder.spare_keys.exists()):
            raise
    return folder, KeyFile(folder.spare_keys).unlock(passphrase)


# Kept for programs written against an earlier release.
def vault_folder(path: Path) -> VaultFolder:
    return VaultFolder(path.expanduser().resolve())

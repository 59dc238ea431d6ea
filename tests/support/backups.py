"""Short ways to restore a vault and to spoil its files."""

from app.backups.restoring import restore
from app.vault import unlock_vault
from tests.support.vaults import PASSPHRASE, statements


def restored(vault, path, **options):
    """Closes the vault first."""
    vault.close()
    return restore(vault.folder.path, path, **{"passphrase": PASSPHRASE, **options})


def reopened(vault, passphrase=PASSPHRASE):
    """`vault` is a closed vault or a folder."""
    return unlock_vault(vault.folder.path if hasattr(vault, "folder") else vault, passphrase)


def held_by(vault, passphrase=PASSPHRASE):
    with reopened(vault, passphrase) as again:
        return sorted(statements(again))


def flip(path, at):
    content = bytearray(path.read_bytes())
    content[at] ^= 0x10
    path.write_bytes(content)


def files_of(folder):
    """Locks are empty, and come and go."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(folder): path.read_bytes() for path in files}

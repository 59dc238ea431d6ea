"""New keys for a vault whose old ones may have got out. No vault is open in this process."""

from dataclasses import dataclass
from pathlib import Path

from app import wording
from app.agents.availability.keychain import is_in_keychain, keep_in_keychain
from app.exclusive import alone
from app.keys.unlocking import unlocked_keys
from app.progress import Progress
from app.translation import tr
from app.vault import check_new_passphrase
from store.errors import MemlensError
from store.keys import KeyFile
from store.rekeying import replace_key, settled_keys
from store.vault import Vault, system_clock

# The last stage, in which cancelling is no longer heard.
FINISHING = tr("Putting the new key in place")


@dataclass(frozen=True, slots=True)
class KeyReplaced:
    backups: int
    removed_backups: tuple[Path, ...] = ()
    unreadable_backups: tuple[Path, ...] = ()

    @property
    def what_was_done(self) -> list[str]:
        replaced = tr("The database key was replaced. The old one no longer opens the vault.")
        if self.backups:
            replaced = tr(
                "The database key was replaced. The old one no longer opens the vault and its "
                "{backups}.",
                backups=wording.counted(self.backups, "backup"),
            )
        return [
            replaced,
            *(
                tr(
                    "The backup {name} was damaged and could not get the new key, so it was "
                    "deleted.",
                    name=path.name,
                )
                for path in self.removed_backups
            ),
            *(
                tr("The backup {name} could not be opened, and was left as it was.", name=path.name)
                for path in self.unreadable_backups
            ),
        ]

    @property
    def sentences(self) -> list[str]:
        return [
            *self.what_was_done,
            tr(
                "Your passphrase and recovery key are the same. Backups saved elsewhere, and other "
                "copies made before now, keep the old key and still open as they did."
            ),
            tr(
                "Against someone who has an old copy and its passphrase, this helps only if you "
                "ran “memlens passphrase new-master-key” first."
            ),
        ]


@dataclass(frozen=True, slots=True, repr=False)
class MasterKeyReplaced:
    recovery_key: str
    keychain_problem: str | None = None


def replace_database_key(
    path: Path, passphrase: str, progress: Progress | None = None
) -> KeyReplaced:
    """Cancelling changes nothing."""
    progress = progress or Progress()
    folder, keys = unlocked_keys(path, passphrase)
    # A vault that cannot be opened is refused before anybody is asked to leave it.
    Vault.open(folder, keys, system_clock).close()

    def report(done: int, total: int) -> None:
        progress.report(
            tr("Encrypting with the new key") if done < total else FINISHING, done, total
        )

    with alone(folder, progress):
        done = replace_key(folder, keys, system_clock(), report)
    return KeyReplaced(done.backups, done.removed, done.unreadable)


def replace_master_key(
    path: Path, passphrase: str, new_passphrase: str, progress: Progress | None = None
) -> MasterKeyReplaced:
    """An older keys.json then unwraps nothing in this one, and so no later database key."""
    check_new_passphrase(new_passphrase)
    folder, keys = unlocked_keys(path, passphrase)
    Vault.open(folder, keys, system_clock).close()
    key_file = KeyFile(folder.keys)
    with alone(folder, progress):
        recovery_key = key_file.replace_master_key(settled_keys(folder, keys), new_passphrase)
    # Nothing may now keep the new recovery key from being shown.
    try:
        if is_in_keychain(folder.path):
            with Vault.open(folder, key_file.unlock(new_passphrase), system_clock) as vault:
                keep_in_keychain(vault)
    except MemlensError as error:
        return MasterKeyReplaced(recovery_key, str(error))
    return MasterKeyReplaced(recovery_key)

"""Where each part of a vault lies."""

from dataclasses import dataclass
from pathlib import Path

from store.files import explained, is_there

# What keys.json is overwritten with. Damage never looks like this.
DESTROYED_SIGN = b"This vault was destroyed.\n"


@dataclass(frozen=True, slots=True)
class VaultFolder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "vault.db"

    @property
    def keys(self) -> Path:
        return self.path / "keys.json"

    @property
    def spare_keys(self) -> Path:
        """A second copy of keys.json, for when that one is lost or damaged."""
        return self.path / "keys.spare.json"

    @property
    def keys_lock(self) -> Path:
        """Held while the key files are rewritten."""
        return self.path / "keys.lock"

    @property
    def next_database(self) -> Path:
        """The database under its new key, until it takes the old one's place."""
        return self.path / "vault.db.next"

    @property
    def repaired_database(self) -> Path:
        """The database as the doctor rebuilds it, until it takes the damaged one's place."""
        return self.path / "vault.db.repair"

    @property
    def lost_writes(self) -> Path:
        """Says that the write-ahead log was found cut off, until the doctor has told the owner."""
        return self.path / "lost-writes"

    @property
    def restoring(self) -> Path:
        """Where a restore prepares the vault's next files."""
        return self.path / "restoring.part"

    @property
    def ledger(self) -> Path:
        return self.path / "ledger"

    @property
    def open_lock(self) -> Path:
        """Shared by every process that has the vault open; exclusive to have it alone."""
        return self.path / "open.lock"

    @property
    def erasure_lock(self) -> Path:
        return self.path / "erasure.lock"

    @property
    def meaning_lock(self) -> Path:
        """Held by the process whose turn it is to make vectors."""
        return self.path / "meaning.lock"

    @property
    def erasures(self) -> Path:
        """Sealed jobs whose check has not passed yet."""
        return self.path / "erasures"

    @property
    def backups(self) -> Path:
        """The backups that Memlens manages, and that forgetting reaches."""
        return self.path / "backups"

    @property
    def drop(self) -> Path:
        """What agents sent while the vault was locked, sealed."""
        return self.path / "drop"

    @property
    def host_lock(self) -> Path:
        """Held by the one process that serves agents. It stays empty."""
        return self.path / "host.lock"

    @property
    def host_address(self) -> Path:
        """Says where that process listens."""
        return self.path / "host.json"

    @property
    def subfolders(self) -> list[Path]:
        return [self.backups, self.drop, self.erasures]

    @property
    def locks(self) -> list[Path]:
        return [
            self.keys_lock,
            self.erasure_lock,
            self.meaning_lock,
            self.host_lock,
            self.open_lock,
        ]

    def key_parts(self) -> list[Path]:
        """What writers of the key files leave when they are killed."""
        names = (self.keys.name, self.spare_keys.name)
        return [part for name in names for part in self.path.glob(f"{name}.*.part")]

    def holds_other_files(self) -> bool:
        """Hidden files and what an interrupted creation or destruction left do not count."""
        if self.is_half_destroyed():
            return False
        ours = {self.ledger, *self.locks, *self.subfolders}
        return any(path not in ours and path.suffix != ".part" for path in self.path.glob("[!.]*"))

    def holds_vault(self) -> bool:
        with explained("read", self.path):
            found = any(map(is_there, (self.keys, self.spare_keys, self.database)))
        return found and not self.is_half_destroyed()

    def is_half_destroyed(self) -> bool:
        """The keys are gone for good, and files that nobody can read are left."""
        try:
            with self.keys.open("rb") as stream:
                return stream.read(len(DESTROYED_SIGN)) == DESTROYED_SIGN
        except OSError:
            return False


def folder_at(path: Path) -> VaultFolder:
    return VaultFolder(path.expanduser().resolve())

"""Where each part of a vault lies."""

from dataclasses import dataclass
from pathlib import Path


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
    def ledger(self) -> Path:
        return self.path / "ledger"

    @property
    def open_lock(self) -> Path:
        """Shared by every process that has the vault open; exclusive while it is migrated."""
        return self.path / "open.lock"

    @property
    def erasure_lock(self) -> Path:
        return self.path / "erasure.lock"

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

    def holds_other_files(self) -> bool:
        """Hidden files and what an interrupted creation left behind do not count."""
        ours = {self.ledger, self.open_lock, *self.subfolders}
        return any(path not in ours and path.suffix != ".part" for path in self.path.glob("[!.]*"))

    def holds_vault(self) -> bool:
        return self.keys.exists() or self.database.exists()

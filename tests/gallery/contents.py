"""The vaults that the tour shows. Each scene gets a copy of its own."""

import hashlib
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from app.backups.keeping import USUAL_DAYS
from app.demo import fill_with_demo
from app.translation import in_english
from app.vault import create_vault
from store.folder import VaultFolder
from store.keys import KeyFile, Keys
from store.vault import Vault, system_clock
from tests.gallery import odd
from tests.support.vaults import PASSPHRASE

_FILLINGS = {"empty": (), "demo": (fill_with_demo,), "odd": (fill_with_demo, odd.add_oddities)}
_KEPT = Path(tempfile.gettempdir()) / "memlens-gallery-vaults"


@dataclass(frozen=True)
class Content:
    name: str
    folder: Path
    passphrase: str
    keys: Keys

    @classmethod
    def of(cls, folder, passphrase=None, name="given"):
        passphrase = passphrase or PASSPHRASE
        return cls(name, folder, passphrase, KeyFile(VaultFolder(folder).keys).unlock(passphrase))

    @classmethod
    def named(cls, name):
        """Kept for the day, as the demo replays a year."""
        edition = hashlib.sha256(Path(odd.__file__).read_bytes()).hexdigest()[:8]
        folder = _KEPT / f"{name}-{system_clock().date()}-{edition if name == 'odd' else ''}"
        if not folder.exists():
            _make(name, folder)
        return cls.of(folder, name=name)

    def open_copy(self, folder):
        shutil.copytree(self.folder, folder)
        return Vault.open(VaultFolder(folder), self.keys, system_clock)


@in_english()
def _make(name, folder):
    _KEPT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=_KEPT) as scratch:
        vault, _ = create_vault(Path(scratch, "vault"), PASSPHRASE)
        with vault:
            with vault.write() as tx:
                tx.backup_plan.set(automatic=False, days=USUAL_DAYS)
            for fill in _FILLINGS[name]:
                fill(vault)
        # Another tour may have been quicker.
        if not folder.exists():
            vault.folder.path.rename(folder)

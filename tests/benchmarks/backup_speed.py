"""Times backing up and restoring: python -m tests.benchmarks.backup_speed [MEMORIES]"""

import sys
import tempfile
from pathlib import Path

from app.backups.checking import check_backup
from app.backups.making import back_up, save_backup
from app.backups.restoring import restore
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.search.browse import Selection, browse
from tests.benchmarks.forgetting_speed import timed
from tests.benchmarks.vault_speed import filled_vault
from tests.support.vaults import PASSPHRASE


def measure(folder, count):
    with filled_vault(folder, count) as vault:
        backup = timed("Back up", lambda: back_up(vault))
        print(f"A backup has {backup.size / 1e6:.0f} MB")
        assert timed("Check it", lambda: check_backup(vault, backup.path)).ok
        saved = timed("Save one elsewhere", lambda: save_backup(vault, folder / "saved"))
        assert forget(vault, Target(tuple(browse(vault, Selection()).ids[:1]))).verified
    here, new = vault.folder.path, folder / "new computer"
    timed("Restore a managed one", lambda: restore(here, backup.path, passphrase=PASSPHRASE))
    timed("Restore on a new computer", lambda: restore(new, saved, passphrase=PASSPHRASE))
    replayed = timed(
        "Restore, and erase again", lambda: restore(here, saved, passphrase=PASSPHRASE)
    )
    assert replayed.receipt.verified


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 20_000)

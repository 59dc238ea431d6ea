"""A demo vault that leaves nothing behind."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from app.backups.keeping import USUAL_DAYS
from app.demo.replay import STAGE, fill_with_demo
from app.progress import Progress
from app.vault import Vault, create_vault, lock_vault

DEMO_PASSPHRASE = "memlens demo"


@contextmanager
def demo_vault(progress: Progress | None = None) -> Iterator[Vault]:
    """Open and filled. It is locked and deleted on exit, also when filling it is cancelled."""
    progress = progress or Progress()
    progress.report(STAGE)
    with TemporaryDirectory(prefix="memlens-demo-") as folder:
        vault, _ = create_vault(Path(folder) / "vault", DEMO_PASSPHRASE)
        try:
            with vault.write() as tx:
                tx.backup_plan.set(automatic=False, days=USUAL_DAYS)
            fill_with_demo(vault, progress)
            yield vault
        finally:
            lock_vault(vault)

"""Half-written files of killed processes, which may hold text that is forgotten later."""

from store.database_files import remove_database
from store.files import explained
from store.folder import VaultFolder
from store.locks import file_lock


def clear_leftovers(folder: VaultFolder) -> None:
    """For whoever has the vault open. Raises VaultBusyError while an erasure may be writing."""
    remove_database(folder.repaired_database)
    parts = [*folder.erasures.glob("*.part"), *folder.path.glob(f"{folder.ledger.name}.*.part")]
    if not parts:
        return
    with file_lock(folder.erasure_lock, shared=False, wait_seconds=0, busy=""):
        for part in parts:
            with explained("remove", part):
                part.unlink(missing_ok=True)

import pytest

from store.backups import Occasion, take_backup
from tests.support.vaults import add


@pytest.fixture
def closed(vault):
    """The folder and keys of a closed vault with two memories, and a backup after each."""
    for statement in ("Keeps bees on the roof", "Prefers the stairs"):
        add(vault, statement)
        with vault.connect() as connection:
            take_backup(connection, vault.folder, Occasion.MANUAL, vault.clock())
    keys = vault.keys
    vault.close()
    return vault.folder, keys

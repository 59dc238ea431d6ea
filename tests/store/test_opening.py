"""The spare key file, and what happens around a migration."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.keys.replacing import replace_database_key
from app.vault import change_passphrase, unlock_vault
from store import errors, migrations
from store.backups import Occasion, managed_backups, opened
from store.folder import VaultFolder
from store.keys import KeyFile
from store.lock_mark import lock_mark
from store.locks import file_lock
from store.vault import Vault, system_clock
from tests.store.test_released_formats import RELEASED
from tests.support.hosts import eventually
from tests.support.vaults import PASSPHRASE, statements


@pytest.fixture
def old(tmp_path):
    folder = VaultFolder(shutil.copytree(RELEASED[0] / "vault", tmp_path / "old"))
    return folder, KeyFile(folder.keys).unlock(PASSPHRASE)


def test_the_old_passphrase_does_not_linger_in_the_spare_or_a_part_file(vault):
    folder = vault.folder
    part = shutil.copy(folder.keys, folder.path / "keys.json.k1ll3d.part")
    change_passphrase(folder.path, PASSPHRASE, "a second passphrase")
    assert KeyFile(folder.spare_keys).unlock("a second passphrase") == vault.keys
    assert not part.exists()


def test_an_outdated_key_file_that_is_put_back_does_not_overwrite_the_spare(vault):
    folder, outdated = vault.folder, vault.folder.keys.read_bytes()
    vault.close()
    replace_database_key(folder.path, PASSPHRASE)
    good = folder.keys.read_bytes()
    folder.keys.write_bytes(outdated)
    with pytest.raises(errors.DamagedVaultError):
        unlock_vault(folder.path, PASSPHRASE)
    assert folder.spare_keys.read_bytes() == good


def test_several_that_open_an_old_vault_together_back_it_up_once_and_add_the_spare(old):
    folder, keys = old
    together = threading.Barrier(3)

    def count(_):
        together.wait()
        with Vault.open(folder, keys, system_clock) as vault:
            together.wait(60)
            return len(statements(vault))

    with ThreadPoolExecutor(3) as pool:
        [memories] = set(pool.map(count, range(3)))
    [backup] = managed_backups(folder)
    assert memories and backup.occasion is Occasion.BEFORE_UPGRADE
    with opened(backup.path, keys.database) as connection:
        assert migrations.stored_revision(connection) == "0001"
    assert folder.spare_keys.read_bytes() == folder.keys.read_bytes()


def test_migrating_asks_an_older_window_to_let_go(old):
    folder, keys = old
    folder.host_lock.touch()
    mark = lock_mark(folder)
    with ThreadPoolExecutor(1) as pool:
        with file_lock(folder.open_lock, shared=True, wait_seconds=0, busy=""):
            opening = pool.submit(Vault.open, folder, keys, system_clock)
            eventually(lambda: lock_mark(folder) != mark)
            assert managed_backups(folder) == []
        with opening.result() as vault:
            assert statements(vault)


def test_a_half_written_erasure_job_goes_unless_an_erasure_is_running(vault):
    folder = vault.folder
    (part := folder.erasures / "bcdfghjkbcdfghjk.job.k1ll3d00.part").write_bytes(b"sealed text")
    with file_lock(folder.erasure_lock, shared=False, wait_seconds=0, busy=""):
        Vault.open(folder, vault.keys, system_clock).close()
    assert part.exists()
    Vault.open(folder, vault.keys, system_clock).close()
    assert not part.exists()

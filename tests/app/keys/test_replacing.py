import json
import shutil

import pytest

from app.agents.availability.keychain import keep_in_keychain, unlock_from_keychain
from app.backups.making import save_backup
from app.backups.restoring import restore
from app.forgetting.erase import forget
from app.forgetting.receipts import read_saved_receipt, save_receipt
from app.keys.replacing import replace_database_key, replace_master_key
from app.progress import Progress
from app.vault import recover_vault, replace_recovery_key, unlock_vault
from store import errors, reencryption
from store.backups import managed_backups, opened
from store.folder import VaultFolder
from store.keys import KeyFile
from store.reencryption import opens_with
from store.vault import Vault, system_clock
from tests.app.test_vault import flip
from tests.support.commands import run
from tests.support.computer import keychain  # noqa: F401
from tests.support.forgetting import saying
from tests.support.steps import each_step
from tests.support.vaults import PASSPHRASE, add, sql, statements

BOTH = ["Keeps bees on the roof", "Prefers the stairs"]
REPLACEMENTS = "SELECT count(*) FROM activity WHERE action = 'replace_key'"


def databases(folder):
    return [folder.database, *(backup.path for backup in managed_backups(folder))]


def names(folder):
    return sorted(str(path.relative_to(folder.path)) for path in folder.path.rglob("*"))


def now(folder, keys):
    return KeyFile(folder.keys).unlock_with_master_key(keys.master)


def test_the_new_key_opens_everything_and_the_old_one_nothing(closed):
    folder, old = closed
    before = names(folder)
    answer = run(folder.path, "replace-key").json
    new = now(folder, old)
    assert (answer["backups"], new.next_database, names(folder)) == (2, None, before)
    assert not any(opens_with(path, old.database) for path in databases(folder))
    counts = []
    for path in databases(folder):
        with opened(path, new.database) as connection:
            counts.append(connection.exec_driver_sql("SELECT count(*) FROM memories").scalar())
    assert sorted(counts) == [1, 2, 2]
    assert folder.spare_keys.read_bytes() == folder.keys.read_bytes()
    # These keys were read before the change, as by a process that then had to wait.
    with Vault.open(folder, old, system_clock) as vault:
        assert statements(vault, "bee") == [BOTH[0]]
        assert sql(vault, "PRAGMA journal_mode") == [("wal",)]
        assert sql(vault, REPLACEMENTS) == [(1,)]


def test_receipts_and_the_recovery_key_outlive_it(vault, tmp_path):
    add(vault, "Hides a key in the harpsichord")
    receipt = forget(vault, saying(vault, "harpsichord"))
    save_receipt(vault, receipt, tmp_path / "receipt.json")
    vault.close()
    recovery_key = replace_recovery_key(vault.folder.path, PASSPHRASE)
    replace_database_key(vault.folder.path, PASSPHRASE)
    with recover_vault(vault.folder.path, recovery_key, "a second passphrase") as again:
        assert read_saved_receipt(again, tmp_path / "receipt.json") == receipt


def test_a_crash_at_any_step_is_finished_or_rolled_back(closed, tmp_path):
    folder, old = closed
    before = names(folder)
    with each_step(folder, tmp_path) as copies:
        replace_database_key(folder.path, PASSPHRASE)
    outcomes = []
    for crashed in map(VaultFolder, copies):
        with Vault.open(crashed, old, system_clock) as vault:
            key = vault.keys.database
            assert sorted(statements(vault)) == BOTH
            assert sql(vault, REPLACEMENTS) == [(key != old.database,)]
        assert all(opens_with(path, key) for path in databases(crashed))
        assert (names(crashed), now(crashed, old).next_database) == (before, None)
        assert crashed.spare_keys.read_bytes() == crashed.keys.read_bytes()
        outcomes.append(key != old.database)
    assert outcomes == sorted(outcomes) and set(outcomes) == {False, True}


@pytest.mark.parametrize("at", range(3))
def test_cancelling_changes_nothing(closed, at):
    folder, old = closed
    before = {path: path.read_bytes() for path in databases(folder)}, names(folder)
    progress = Progress(lambda _, done, total: done >= at and total and progress.cancel())
    with pytest.raises(errors.CancelledError):
        replace_database_key(folder.path, PASSPHRASE, progress)
    assert ({path: path.read_bytes() for path in databases(folder)}, names(folder)) == before
    assert now(folder, old) == old


def test_a_copy_that_lacks_a_row_is_never_put_in_place(closed, monkeypatch):
    folder, old = closed
    export = reencryption._export

    def lossy(connection, target, key):
        export(connection, target, key)
        with opened(target, key) as copy:
            copy.exec_driver_sql("DELETE FROM activity WHERE seq = 1")

    monkeypatch.setattr(reencryption, "_export", lossy)
    with pytest.raises(errors.StorageError, match="did not read back"):
        replace_database_key(folder.path, PASSPHRASE)
    assert now(folder, old) == old and not folder.next_database.exists()


def test_it_never_renames_over_a_database_that_another_program_has_open(closed):
    folder, old = closed
    with opened(folder.database, old.database) as shell:
        shell.exec_driver_sql("SELECT count(*) FROM memories").all()
        with pytest.raises(errors.VaultBusyError, match="Another program"):
            replace_database_key(folder.path, PASSPHRASE)
    assert now(folder, old) == old


def test_damaged_backups_are_named_and_none_stays_open_to_the_old_key(closed):
    folder, _ = closed
    _, partly, wholly = databases(folder)
    flip(partly, partly.stat().st_size - 2000)
    flip(wholly, 200)
    done = replace_database_key(folder.path, PASSPHRASE)
    assert (done.backups, databases(folder)[1:]) == (0, [wholly])
    assert f"{partly.name} was damaged" in done.sentences[1]
    assert f"{wholly.name} could not be opened" in done.sentences[2]


def test_a_new_master_key_shuts_out_a_leaked_key_file(closed, tmp_path, keychain):  # noqa: F811
    folder, old = closed
    with Vault.open(folder, old, system_clock) as vault:
        keep_in_keychain(vault)
    leaked = KeyFile(shutil.copy(folder.keys, tmp_path / "leaked.json")).unlock(PASSPHRASE)
    new = {"MEMLENS_NEW_PASSPHRASE": "a second passphrase"}
    recovery_key = run(folder.path, "passphrase", "new-master-key", **new).json["recovery_key"]
    replace_database_key(folder.path, "a second passphrase")
    assert not any(opens_with(path, leaked.database) for path in databases(folder))
    for path in (folder.keys, folder.spare_keys):
        with pytest.raises(errors.WrongPassphraseError):
            KeyFile(path).unlock_with_master_key(leaked.master)
    assert KeyFile(folder.keys).unlock_with_recovery_key(recovery_key).signing == old.signing
    with unlock_from_keychain(folder.path) as vault:
        assert sorted(statements(vault)) == BOTH


def test_keys_from_before_a_new_master_key_neither_open_nor_overwrite(closed):
    folder, old = closed
    replace_master_key(folder.path, PASSPHRASE, "a second passphrase")
    with pytest.raises(errors.VaultBusyError, match="changed a moment ago"):
        Vault.open(folder, old, system_clock)
    with pytest.raises(errors.WrongPassphraseError):
        KeyFile(folder.keys).set_passphrase(old, "a third passphrase")


def test_a_passphrase_change_that_was_overtaken_keeps_the_new_database_key(closed):
    folder, old = closed
    replace_database_key(folder.path, PASSPHRASE)
    KeyFile(folder.keys).set_passphrase(old, "a second passphrase")
    with unlock_vault(folder.path, "a second passphrase") as vault:
        assert sorted(statements(vault)) == BOTH
    assert json.loads(folder.keys.read_bytes())["format"] == 1


def test_backups_from_before_both_new_keys_still_restore(closed, tmp_path):
    folder, old = closed
    with Vault.open(folder, old, system_clock) as vault:
        saved = save_backup(vault, tmp_path / "old.memlens-backup")
    oldest, new = databases(folder)[-1], "a second passphrase"
    replace_master_key(folder.path, PASSPHRASE, new)
    replace_database_key(folder.path, new)
    assert restore(folder.path, oldest, passphrase=new).memories == 1
    assert restore(folder.path, saved, passphrase=new, backup_passphrase=PASSPHRASE).memories == 2
    # Restoring must not bring the old keys back.
    assert not opens_with(folder.database, old.database)
    with pytest.raises(errors.WrongPassphraseError):
        now(folder, old)

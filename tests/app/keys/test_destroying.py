import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.agents.availability.keychain import keep_in_keychain
from app.agents.availability.login import login_entry
from app.agents.link.host import Host
from app.backups.making import save_backup
from app.backups.restoring import restore
from app.exchange.export import export_vault
from app.keys.destroying import destroy_vault
from app.vault import create_vault, vault_exists
from store import errors
from store.destruction import destroy_keys
from store.drop import Drop
from store.folder import VaultFolder
from store.vault import Vault, system_clock
from tests.app.test_vault import files, flip
from tests.support.commands import run
from tests.support.computer import home, keychain  # noqa: F401
from tests.support.steps import each_step
from tests.support.vaults import PASSPHRASE, add, at_stage, import_rows, statements

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="would reach the registry")


def test_everything_of_ours_goes_and_an_open_window_is_locked(closed, keychain):  # noqa: F811
    folder, keys = closed
    Drop(folder).leave(b"{}")
    vault = Vault.open(folder, keys, system_clock)
    keep_in_keychain(vault)
    login_entry(folder.path).add()
    assert Host(vault, vault.close).start()
    done = destroy_vault(folder.path, PASSPHRASE)
    assert (done.kept, done.problems, keychain.entries) == ((), (), {})
    assert not (folder.path.exists() or login_entry(folder.path).exists())
    with pytest.raises(errors.NoVaultError):
        Vault.open(folder, keys, system_clock)


def test_the_key_files_are_overwritten_and_not_only_unlinked(closed, tmp_path):
    folder, _ = closed
    links = [tmp_path / "one", tmp_path / "other"]
    for path, link in zip((folder.keys, folder.spare_keys), links, strict=True):
        os.link(path, link)
    destroy_vault(folder.path, PASSPHRASE)
    assert [link.read_bytes().strip() for link in links] == [b"This vault was destroyed.", b""]


def test_other_files_stay_and_are_named(vault, tmp_path):
    import_rows(vault, tmp_path / "notes.jsonl", [{"statement": "Prefers the stairs"}])
    export_vault(vault, tmp_path / "all.json")
    vault.close()
    folder = vault.folder
    theirs = [folder.backups / "mine.db", folder.path / "film.part", folder.path / "vault.db.old"]
    for path in theirs:
        path.write_text("not Memlens's")
    answer = run(vault, "destroy", "--yes").json
    assert answer["kept"] == [str(path) for path in theirs]
    assert sorted(files(folder)) == theirs
    assert "all.json" in answer["leaves"][0] and "notes.jsonl" in answer["leaves"][1]
    assert (tmp_path / "all.json").exists()


def test_it_needs_the_passphrase_and_a_deliberate_yes(closed, monkeypatch):
    folder, _ = closed
    before = files(folder)
    assert "needs --yes" in run(folder.path, "destroy").json["error"]["message"]
    wrong = run(folder.path, "destroy", "--yes", passphrase="a mere guess")
    assert wrong.json["error"]["code"] == "wrong_passphrase"
    assert run(folder.path, "destroy", "--dry-run").json["destroyed"] is False
    monkeypatch.setattr("ui.cli.console.can_ask", lambda: True)
    assert run(folder.path, "destroy", plain=True, typed=b"y\n").code == 1
    assert files(folder) == before
    assert "was destroyed" in run(folder.path, "destroy", plain=True, typed=b"destroy\n").out
    assert not folder.path.exists()


def test_a_ruined_vault_can_be_destroyed(closed):
    folder, _ = closed
    flip(folder.database, 200)
    flip(folder.keys, 240)
    assert "cannot be listed" in run(folder.path, "destroy", "--yes").json["leaves"][0]
    assert not folder.path.exists()


def test_a_keychain_out_of_reach_is_reported_and_stops_nothing(closed):
    folder, _ = closed
    (folder.path / ".keychain").write_text("bcdfghjk")
    result = run(folder.path, "destroy", "--yes")
    assert result.code == 1 and "bcdfghjk" in result.json["problems"][0]
    assert list(files(folder)) == [folder.path / ".keychain"]


def test_a_crash_leaves_a_whole_vault_or_room_for_a_new_one(closed, tmp_path):
    folder, keys = closed
    with each_step(folder, tmp_path) as copies:
        destroy_vault(folder.path, PASSPHRASE)
    whole = [path for path in copies if vault_exists(path)]
    assert whole == copies[: len(whole)] != []
    for path in whole:
        with Vault.open(VaultFolder(path), keys, system_clock) as vault:
            assert len(statements(vault)) == 2
    first, second, *later = copies[len(whole) :]
    assert VaultFolder(second).database.exists()
    assert run(first, "destroy", passphrase=None).json["destroyed"] and not first.exists()
    for path in (second, *later[::3]):
        with create_vault(path, PASSPHRASE)[0] as vault:
            assert (statements(vault), list(vault.folder.backups.iterdir())) == ([], [])


def test_a_saved_backup_restores_into_a_half_destroyed_folder(vault, tmp_path):
    add(vault, "Prefers the stairs")
    saved = save_backup(vault, tmp_path / "saved.memlens-backup")
    vault.close()
    destroy_keys(vault.folder)
    assert restore(vault.folder.path, saved, passphrase=PASSPHRASE).memories == 1


def test_whoever_waits_for_the_vault_meanwhile_is_told_that_it_is_gone(closed):
    folder, keys = closed
    with ThreadPoolExecutor(1) as pool:
        waiting = []

        def open_meanwhile(_):
            waiting.append(pool.submit(Vault.open, folder, keys, system_clock))

        destroy_vault(folder.path, PASSPHRASE, at_stage("Destroying the vault", open_meanwhile))
        assert isinstance(waiting[0].exception(), errors.NoVaultError)
    assert not folder.spare_keys.exists()

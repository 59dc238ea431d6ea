import json
import os
import stat

import pytest

from app import errors
from app.exchange.export import export_vault
from app.vault import (
    change_passphrase,
    create_vault,
    lock_vault,
    recover_vault,
    replace_recovery_key,
    unlock_for_rescue,
    unlock_vault,
)
from tests.support.vaults import PASSPHRASE, add, sql, statements


@pytest.fixture
def folder(vault):
    add(vault, "The spare key is with the neighbour")
    vault.close()
    return vault.folder


def files(folder):
    return {path: path.read_bytes() for path in folder.path.rglob("*") if path.is_file()}


def flip(path, offset):
    content = bytearray(path.read_bytes())
    content[offset] ^= 1
    path.write_bytes(content)


def refused_untouched(folder, error, words, passphrase=PASSPHRASE):
    before = files(folder)
    with pytest.raises(error, match=words):
        unlock_vault(folder.path, passphrase)
    return files(folder) == before


def test_a_wrong_passphrase_changes_nothing(folder):
    assert refused_untouched(folder, errors.WrongPassphraseError, "is wrong", "not the right one")


DAMAGE = {
    "first page": lambda folder: flip(folder.database, 200),
    "a later page": lambda folder: flip(folder.database, 4096 * 20 + 100),
    "cut off": lambda folder: os.truncate(folder.database, 4096 * 7 + 5),
    "emptied": lambda folder: folder.database.write_bytes(b""),
    "no database": lambda folder: folder.database.unlink(),
    "no keys": lambda folder: folder.keys.unlink(),
    "keys cut off": lambda folder: os.truncate(folder.keys, 300),
    "a flipped bit in the keys": lambda folder: flip(folder.keys, 240),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_damage_is_named_and_changes_nothing(folder, how):
    DAMAGE[how](folder)
    assert refused_untouched(folder, errors.DamagedVaultError, "is (damaged|missing|empty)")


def test_a_damaged_vault_can_still_be_exported(vault, tmp_path):
    add(vault, "The spare key is with the neighbour")
    [(page,)] = sql(vault, "SELECT rootpage FROM sqlite_master WHERE name = 'summary_lines'")
    vault.close()
    flip(vault.folder.database, 4096 * (page - 1) + 100)
    with unlock_for_rescue(vault.folder.path, PASSPHRASE) as rescued:
        assert export_vault(rescued, tmp_path / "rescued.json") == 1


def test_a_newer_schema_is_refused_untouched(vault):
    sql(vault, "UPDATE alembic_version SET version_num = '9000'")
    vault.close()
    assert refused_untouched(vault.folder, errors.NewerFormatError, "newer Memlens")


def test_newer_keys_are_refused_untouched(folder):
    folder.keys.write_text(json.dumps({"format": 2}))
    assert refused_untouched(folder, errors.NewerFormatError, "newer Memlens")


def test_a_new_passphrase_replaces_the_old(folder):
    with pytest.raises(errors.WrongPassphraseError):
        change_passphrase(folder.path, "a mere guess", "cafe\u0301 by the harbour")
    change_passphrase(folder.path, PASSPHRASE, "cafe\u0301 by the harbour")
    with pytest.raises(errors.WrongPassphraseError):
        unlock_vault(folder.path, PASSPHRASE)
    with unlock_vault(folder.path, "café by the harbour") as vault:
        assert len(statements(vault)) == 1


def test_the_recovery_key_sets_a_new_passphrase_until_it_is_replaced(tmp_path):
    name = "a folder #1 100%" if os.name == "nt" else "a folder? #1 100%"
    vault, recovery_key = create_vault(tmp_path / name, PASSPHRASE)
    add(vault, "Prefers the stairs")
    vault.close()
    path = vault.folder.path
    assert recovery_key not in vault.folder.keys.read_text()
    recover_vault(path, recovery_key.lower().replace("-", " "), "a second passphrase").close()
    new_key = replace_recovery_key(path, "a second passphrase")
    with pytest.raises(errors.WrongPassphraseError):
        recover_vault(path, recovery_key, "a third passphrase")
    with recover_vault(path, new_key, "a third passphrase") as vault:
        assert statements(vault) == ["Prefers the stairs"]


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_a_vault_is_private_and_never_overwritten(tmp_path):
    vault, _ = create_vault(tmp_path / "new", PASSPHRASE)
    vault.close()
    assert stat.S_IMODE(vault.folder.path.stat().st_mode) == 0o700
    assert stat.S_IMODE(vault.folder.keys.stat().st_mode) == 0o600
    with pytest.raises(errors.MemlensError, match="already a vault"):
        create_vault(vault.folder.path, PASSPHRASE)


def test_a_folder_with_other_files_is_not_taken_over(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear all")
    with pytest.raises(errors.InvalidInputError, match="folder of its own"):
        create_vault(tmp_path, PASSPHRASE)


def test_a_short_passphrase_is_refused(tmp_path):
    with pytest.raises(errors.InvalidInputError, match="at least 8"):
        create_vault(tmp_path / "new", "short")
    assert not (tmp_path / "new").exists()


def test_a_locked_vault_answers_nothing(vault):
    lock_vault(vault)
    with pytest.raises(errors.VaultLockedError):
        statements(vault)

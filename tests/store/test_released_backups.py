"""What a released Memlens backed up must restore.

Each fixture's later.memlens-backup was saved from its vault after one more memory was forgotten.
"""

import shutil
from pathlib import Path

import pytest

from app.backups.keeping import backup_settings
from app.backups.listing import list_backups, saved_at
from app.backups.restoring import restore
from app.forgetting.receipts import receipts
from app.vault import unlock_vault
from tests.support.vaults import PASSPHRASE, statements

SAVED = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*/later.memlens-backup"))
each_format = pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.parent.name)


def restore_and_open(folder, path, saved, **options):
    def clock():
        return saved_at(saved)

    result = restore(folder, path, passphrase=PASSPHRASE, clock=clock, **options)
    return result, unlock_vault(folder, PASSPHRASE, clock=clock)


@each_format
def test_a_saved_backup_restores_on_a_new_computer(saved, tmp_path):
    _, vault = restore_and_open(tmp_path / "new", saved, saved)
    with vault:
        assert statements(vault, "用户") == ["林小雨负责用户身份验证"]
        assert statements(vault, "opera") == []
        assert [one.verified for one in receipts(vault)] == [True] * 3
        assert backup_settings(vault).days == 90


@each_format
def test_a_managed_backup_restores_and_a_later_ledger_is_replayed(saved, tmp_path):
    folder = shutil.copytree(saved.parent / "vault", tmp_path / "old")
    (folder / "vault.db").unlink()
    result, vault = restore_and_open(folder, list_backups(folder)[-1].path, saved, ledger=saved)
    with vault:
        assert (result.receipt.verified, result.receipt.memories) == (True, 1)
        assert statements(vault, "launching") == ["Cedar launches in April"]
        assert statements(vault, "opera") == []

import shutil
from pathlib import Path

import pytest

from app.activity.chain import check_chain
from app.agents.protocol import NotAllowedError
from app.agents.registry import (
    Access,
    add_agent,
    list_agents,
    renew_token,
    resume_agent,
    revoke_agent,
)
from app.agents.service import Service
from app.backups.listing import Occasion, list_backups, list_damaged, saved_backups
from app.backups.making import back_up, save_backup
from app.backups.opening import AnotherVaultError, BackupPassphraseError
from app.backups.restoring import LAST_STAGE, restore
from app.errors import CancelledError, VaultBusyError, WrongPassphraseError
from app.forgetting.receipts import receipts
from app.keys.replacing import replace_database_key, replace_master_key
from app.progress import Progress
from app.review.inbox import waiting_from
from app.vault import change_passphrase, create_vault, vault_exists
from store.backups import opened
from tests.support.backups import files_of, flip, held_by, reopened, restored
from tests.support.brief_files import FACT, Index
from tests.support.forgetting import forget_saying
from tests.support.vaults import PASSPHRASE, add, decrypted_bytes, sql, statements

BEES, OBOE, OPERA = "Keeps bees", "Plays the oboe", "Likes opera"
OTHER = "another long passphrase"


@pytest.fixture
def saved(vault, tmp_path):
    """It holds two memories. The vault has a third."""
    add(vault, BEES)
    add(vault, OBOE)
    path = save_backup(vault, tmp_path / "saved")
    add(vault, OPERA)
    return path


def test_a_restore_is_logged_and_can_be_undone(vault, saved):
    result = restored(vault, saved)
    assert (result.memories, result.warnings, result.receipt) == (2, (), None)
    with reopened(vault) as again:
        assert sorted(statements(again)) == [BEES, OBOE]
        assert sql(again, "SELECT count(*) FROM activity WHERE action = 'restore'") == [(1,)]
        assert sql(again, "PRAGMA journal_mode") == [("wal",)]
        assert check_chain(again).ok
        assert [one.path for one in saved_backups(again)] == [saved]
    [kept] = list_backups(vault.folder.path)
    assert (kept.path, kept.occasion) == (result.kept, Occasion.BEFORE_RESTORE)
    restored(vault, kept.path)
    assert held_by(vault) == [BEES, OPERA, OBOE]


RUINS = {
    "missing": Path.unlink,
    "first page": lambda path: flip(path, 50),
    "every table": lambda path: [flip(path, at) for at in range(9000, 600_000, 4096)],
}


@pytest.mark.parametrize("ruin", RUINS)
def test_the_ledger_is_replayed_over_a_ruined_database(vault, saved, ruin):
    forget_saying(vault, "oboe")
    keys = vault.keys
    vault.close()
    RUINS[ruin](vault.folder.database)
    ruined = vault.folder.database.read_bytes() if ruin != "missing" else b""
    result = restored(vault, saved)
    assert result.receipt.verified
    # Before any unlock could have done it.
    with opened(vault.folder.database, keys.database) as connection:
        assert connection.exec_driver_sql("SELECT statement FROM memories").all() == [(BEES,)]
    kept = [one.path.read_bytes() for one in list_damaged(vault.folder.path)]
    assert kept == ([ruined] if ruined else [])
    with reopened(vault) as again:
        assert b"oboe" not in decrypted_bytes(again)
        assert [one.number for one in receipts(again)] == [2, 1]


def test_the_log_of_a_ruined_database_is_not_played_into_the_restored_one(vault, saved, tmp_path):
    crashed = shutil.copytree(vault.folder.path, tmp_path / "crashed")
    assert (crashed / "vault.db-wal").stat().st_size
    (crashed / "vault.db").unlink()
    restore(crashed, saved, passphrase=PASSPHRASE)
    assert held_by(crashed) == [BEES, OBOE]


def test_agents_are_paused_and_those_shut_out_stay_so(vault):
    kept, revoked = (add_agent(vault, name, Access(personal=True)) for name in ("Kept", "Revoked"))
    backup = back_up(vault)
    revoke_agent(vault, revoked.id)
    token = renew_token(vault, kept.id)
    add_agent(vault, "Later", Access())
    result = restored(vault, backup.path)
    assert result.paused == 1
    assert all(
        words in " ".join(result.sentences) for words in ("stays revoked", "connected again")
    )
    with reopened(vault) as again:
        assert {one.name: one.state for one in list_agents(again)} == {
            "Kept": "paused",
            "Revoked": "revoked",
        }
        resume_agent(again, kept.id)
        assert Service(again).greet(token)["name"] == "Kept"
        for old in (kept.token, revoked.token):
            with pytest.raises(NotAllowedError):
                Service(again).greet(old)


def test_an_index_file_goes_back_too_and_shows_no_hand_edit(vault, tmp_path):
    index = Index(vault, tmp_path / "cedar")
    backup = back_up(vault)
    index.add("The hall seats 80")
    index.check()
    assert "seats 80" in index.text
    restored(vault, backup.path)
    with reopened(vault) as again:
        assert "seats 80" not in index.text
        assert FACT in index.text
        assert not waiting_from(again)


def test_a_new_computer_needs_only_the_recovery_key(tmp_path):
    vault, recovery_key = create_vault(tmp_path / "old", PASSPHRASE)
    with vault:
        add(vault, BEES)
        path = save_backup(vault, tmp_path / "saved")
    new = tmp_path / "new" / "vault"
    with pytest.raises(WrongPassphraseError):
        restore(new, path, passphrase=OTHER)
    assert not new.exists()
    restore(new, path, recovery_key=recovery_key, new_passphrase=OTHER)
    assert held_by(new, OTHER) == [BEES]
    assert not any(one.stat().st_mode & 0o077 for one in (new, new / "vault.db", new / "ledger"))


def test_a_new_computer_warns_unless_given_a_later_ledger(vault, saved, tmp_path):
    forget_saying(vault, "oboe")
    new = tmp_path / "new"
    [warning] = restore(new, saved, passphrase=PASSPHRASE).warnings
    assert "may be back" in warning
    assert held_by(new) == [BEES, OBOE]
    (mailed := tmp_path / "ledger").write_bytes(
        vault.folder.ledger.read_bytes().replace(b"\n", b"\r\n") + b"\r\n"
    )
    result = restore(new, saved, passphrase=PASSPHRASE, ledger=mailed)
    assert (result.warnings, held_by(new)) == ((), [BEES])
    with opened(result.kept, vault.keys.database) as connection:
        assert connection.exec_driver_sql("SELECT statement FROM memories").all() == [(BEES,)]


def test_what_two_computers_forgot_is_joined_and_numbered_once(vault, saved, tmp_path):
    restore(tmp_path / "laptop", saved, passphrase=PASSPHRASE)
    here = forget_saying(vault, "oboe").receipt
    with reopened(tmp_path / "laptop") as laptop:
        there = forget_saying(laptop, "bees").receipt
        path = save_backup(laptop, tmp_path / "from laptop")
    assert here.number == there.number == 1
    result = restored(vault, path)
    [renumbered] = [one for one in result.sentences if "is now receipt 2" in one]
    assert renumbered.startswith("The backup’s receipt 1 (1 memory, ")
    assert (result.warnings, "no later record" in " ".join(result.sentences)) == ((), False)
    with reopened(vault) as again:
        assert statements(again) == []
        numbers = {one.id: one.number for one in receipts(again)}
    assert (numbers[here.id], numbers[there.id]) == (1, 2)
    assert sorted(numbers.values()) == list(range(1, len(numbers) + 1))


def test_a_damaged_ledger_costs_only_its_damaged_line(vault, saved):
    forget_saying(vault, "oboe")
    flip(vault.folder.ledger, -30)
    [warning] = restored(vault, saved).warnings
    assert "1 entry" in warning
    assert held_by(vault) == [BEES]


def test_it_restores_after_a_new_key_and_passphrase(vault, saved):
    vault.close()
    replace_database_key(vault.folder.path, PASSPHRASE)
    change_passphrase(vault.folder.path, PASSPHRASE, OTHER)
    keys = vault.folder.keys.read_bytes()
    restored(vault, saved, passphrase=OTHER)
    assert "present passphrase" in restored(vault, saved).sentences[-1]
    assert held_by(vault, OTHER) == [BEES, OBOE]
    assert vault.folder.keys.read_bytes() == keys


def test_after_a_new_master_key_it_needs_both_passphrases(vault, saved):
    vault.close()
    replace_master_key(vault.folder.path, PASSPHRASE, OTHER)
    with pytest.raises(AnotherVaultError, match="present passphrase"):
        restored(vault, saved)
    with pytest.raises(BackupPassphraseError):
        restored(vault, saved, passphrase=OTHER)
    restored(vault, saved, passphrase=OTHER, backup_passphrase=PASSPHRASE)
    assert held_by(vault, OTHER) == [BEES, OBOE]


def test_lost_key_files_come_back_from_a_saved_backup(vault, saved):
    vault.folder.keys.write_text("{")
    vault.folder.spare_keys.unlink()
    assert restored(vault, saved).kept
    assert held_by(vault) == [BEES, OBOE]


@pytest.mark.parametrize("keys_lost", [False, True])
def test_the_backup_of_another_vault_is_refused(saved, tmp_path, keys_lost):
    other, _ = create_vault(tmp_path / "other", PASSPHRASE)
    other.close()
    for path in (other.folder.keys, other.folder.spare_keys) if keys_lost else ():
        path.unlink()
    before = files_of(other.folder.path)
    with pytest.raises(AnotherVaultError, match="into a new folder"):
        restored(other, saved)
    assert files_of(other.folder.path) == before


def test_cancelling_at_the_last_moment_changes_nothing(vault, saved):
    vault.close()
    before = files_of(vault.folder.path)

    def cancel(stage, *_):
        if stage == LAST_STAGE:
            raise CancelledError

    with pytest.raises(CancelledError):
        restored(vault, saved, progress=Progress(cancel))
    assert files_of(vault.folder.path) == before


def test_a_database_that_another_program_has_open_is_not_replaced(vault, saved):
    with opened(vault.folder.database, vault.keys.database) as connection:
        connection.exec_driver_sql("SELECT count(*) FROM memories").all()
        with pytest.raises(VaultBusyError, match="Another program"):
            restored(vault, saved)
    assert held_by(vault) == [BEES, OPERA, OBOE]
    assert list_backups(vault.folder.path) == []


def test_a_restore_that_stopped_after_writing_the_keys_is_finished_by_unlocking(
    saved, tmp_path, monkeypatch
):
    def stop(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("app.backups.restoring.put_in_place", stop)
    with pytest.raises(KeyboardInterrupt):
        restore(tmp_path / "new", saved, passphrase=PASSPHRASE)
    assert vault_exists(tmp_path / "new")
    assert held_by(tmp_path / "new") == [BEES, OBOE]


def test_a_backup_in_the_first_format_is_brought_up_to_date(tmp_path):
    fixture = Path(__file__).parents[2] / "fixtures" / "format-1" / "vault"
    folder = shutil.copytree(fixture, tmp_path / "old")
    with reopened(folder) as vault:
        before = sorted(statements(vault))
        add(vault, "Was added after the update")
    [backup] = list_backups(folder)
    assert backup.occasion is Occasion.BEFORE_UPGRADE
    restored(vault, backup.path)
    assert held_by(vault) == before

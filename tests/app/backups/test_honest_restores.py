"""A restore keeps forgotten what it can, and claims no more than that."""

import os
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from app.agents.service import Service
from app.audit.auditing import audit_vault
from app.backups.listing import list_backups, list_damaged
from app.backups.making import back_up, save_backup
from app.backups.outcome import CHECK_NAMES
from app.backups.restoring import LAST_STAGE, restore
from app.beliefs.undo import undo
from app.doctor.examining import examine_open
from app.errors import CancelledError, VaultBusyError
from app.forgetting.receipts import ReceiptStatus, receipts
from app.forgetting.recheck import check_again
from app.forgetting.withholding import withholds
from app.progress import Progress
from app.vault import system_clock
from tests.support.backups import files_of, flip, held_by, reopened, restored
from tests.support.commands import run
from tests.support.old_copies import forget_named, pages_of, said_in
from tests.support.service import DirectAgent
from tests.support.vaults import PASSPHRASE, add, statements

NAME, BEES, TEA = "Zorvane Quillfeather", "Keeps bees at Brambleholt", "Likes green tea"


@pytest.fixture
def saved(vault, tmp_path):
    add(vault, BEES, NAME)
    add(vault, TEA, "Osric")
    return save_backup(vault, tmp_path / "saved")


@pytest.fixture
def older(vault, saved, tmp_path):
    """The whole folder from before the person was forgotten."""
    older = shutil.copytree(vault.folder.path, tmp_path / "older")
    reopened(older).close()
    forget_named(vault, NAME)
    return older


@pytest.mark.parametrize("at", [3, 150], ids=["salt", "first page"])
def test_a_ruin_that_holds_the_name_keeps_the_receipt_open(vault, saved, older, at):
    flip(older / "vault.db", at)
    result = run(older, "restore", saved, "--yes", "--ledger", vault.folder.ledger, plain=True)
    [ruin] = list_damaged(older)
    assert (result.code, "Restored the backup" in result.out) == (1, True)
    assert "The restore itself is done, but receipt 2 is not verified" in result.err
    assert "stays forgotten" not in result.out
    with reopened(older) as again:
        assert statements(again) == [TEA]
        receipt = check_again(again, "2").receipt
        assert (receipt.status, ruin.path.name in receipt.reason) == (
            ReceiptStatus.INCOMPLETE,
            True,
        )
        assert check_again(again, "1").inspection.backups == (ruin.path.name,)
        [kept] = [one for one in audit_vault(again).findings if one.code == "damaged_database_kept"]
    assert run(older, *kept.first_fix.command.split()[1:], "--yes").code == 0
    assert run(older, "verify", 2).json["verified"]


def test_a_ruin_from_after_the_erasure_raises_no_alarm_but_is_named(vault, saved, older):
    vault.close()
    flip(vault.folder.database, 150)
    result = restored(vault, saved)
    assert (result.receipt.verified, result.warnings) == (True, ())
    assert any(result.kept.name in one for one in result.receipt.beyond_reach)


def test_a_cancelled_restore_sets_no_ruin_aside(vault, saved):
    def cancel(stage, *_):
        if stage == LAST_STAGE:
            raise CancelledError

    vault.close()
    flip(vault.folder.database, 150)
    before = files_of(vault.folder.path)
    with pytest.raises(CancelledError):
        restored(vault, saved, progress=Progress(cancel))
    assert files_of(vault.folder.path) == before


def test_an_alias_that_only_the_backup_knew_leaves_the_replaced_state_too(vault, tmp_path):
    add(vault, BEES, NAME)
    add(vault, "Zorvie owes me a ladder")
    run(vault, "add", TEA, "--quote", "Zorvie poured it for us")
    early = back_up(vault).path
    run(vault, "entity", "rename", NAME, NAME, "--alias", "Zorvie")
    with_alias = save_backup(vault, tmp_path / "with alias")
    restored(vault, early)
    with reopened(vault) as again:
        forget_named(again, NAME)
        add(again, "Plays the oboe")
    result = restored(vault, with_alias)
    assert (result.receipt.verified, result.receipt.kept_mentions) == (True, 0)
    with reopened(vault) as again:
        for one in list_backups(again.folder.path):
            assert b"zorvie" not in pages_of(again, one.path)
        assert said_in(again, result.kept) == {TEA, "Plays the oboe"}


def test_what_was_stored_again_stays_in_the_replaced_state_and_the_receipt_says_so(
    vault, saved, older
):
    run(vault, "add", "Is back", "--person", NAME, "--quote", f"{NAME} is with us again")
    result = restored(vault, saved)
    assert result.receipt.verified
    assert result.receipt.headline.startswith("Gone, except for")
    assert any(result.kept.name in one for one in result.receipt.beyond_reach)
    with reopened(vault) as again:
        assert said_in(again, result.kept) == {TEA, "Is back"}
        assert b"quillfeather is with us again" in pages_of(again, result.kept)


LEDGER_HARMS = {
    "missing": Path.unlink,
    "damaged": lambda path: flip(path, 40),
    "cut short": lambda path: os.truncate(path, 60),
}


@pytest.mark.parametrize("harm", LEDGER_HARMS)
def test_the_database_makes_up_for_a_harmed_ledger(vault, saved, older, harm):
    LEDGER_HARMS[harm](vault.folder.ledger)
    result = restored(vault, saved)
    [warning] = result.warnings
    assert "The record of 1 erasure is lost" in warning
    assert (result.receipt.verified, held_by(vault)) == (True, [TEA])


def test_a_later_saved_backup_makes_a_lost_ledger_whole(vault, saved, older, tmp_path):
    [first] = receipts(vault)
    save_backup(vault, tmp_path / "later")
    vault.folder.ledger.unlink()
    assert restored(vault, saved).warnings == ()
    with reopened(vault) as again:
        assert (statements(again), receipts(again)[-1]) == ([TEA], first)


def test_with_ledger_and_database_both_lost_it_promises_nothing(vault, saved, older):
    vault.close()
    vault.folder.ledger.unlink()
    flip(vault.folder.database, 150)
    result = restored(vault, saved)
    assert "may be back" in result.warnings[0]
    assert "stays forgotten" not in " ".join(result.sentences)


def test_a_mention_that_the_ledger_cannot_know_is_not_denied(vault, tmp_path):
    add(vault, f"Shares an office with {NAME}", "Osric")
    path = save_backup(vault, tmp_path / "saved")
    undo(vault)
    add(vault, BEES, NAME)
    forget_named(vault, NAME)
    vault.close()
    told = run(vault, "restore", path, "--yes", plain=True).out
    assert "as far as Memlens can recognise it" in told
    assert f"{CHECK_NAMES} Here, that is “memlens audit --subject NAME”." in told


def test_the_window_is_not_told_of_flags(saved, tmp_path):
    assert "--" not in " ".join(restore(tmp_path / "a", saved, passphrase=PASSPHRASE).sentences)
    assert "--ledger" in run(tmp_path / "b", "restore", saved, plain=True).err


def test_numbers_do_not_shift_under_the_commands_that_take_them(vault):
    paths = []
    for days in (9, 6, 3):
        vault.clock = lambda days=days: system_clock() - timedelta(days=days)
        paths.append(back_up(vault))
        add(vault, f"Was away for {days} days")
    vault.close()
    for command in ((), ("check", 1), ("settings",)):
        assert run(vault, "backups", *command).code == 0
    assert "Deleted the backup of" in run(vault, "backups", "delete", 3, "--yes", plain=True).out
    assert list_backups(vault.folder.path) == [paths[2], paths[1]]
    result = run(vault, "restore", 2, "--yes").json
    assert result["path"] == str(paths[1].path)
    day = paths[1].taken_at.astimezone()
    assert f"{day.day} {day:%b %Y, %H:%M}" in result["sentences"][0]


@pytest.mark.parametrize("line", ["the erasure’s", "a receipt’s"])
def test_an_old_database_beside_a_damaged_ledger_serves_no_agent(vault, tmp_path, line):
    agent = DirectAgent(vault)
    add(vault, BEES, NAME)
    older = back_up(vault).path.rename(tmp_path / "older.db")
    forget_named(vault, NAME)
    vault.close()
    flip(vault.folder.ledger, 40 if line == "the erasure’s" else -30)
    with reopened(vault) as again:
        assert not withholds(again)
    shutil.copy(older, vault.folder.database)
    assert "Agents get nothing" in run(vault, "list", plain=True).err
    with reopened(vault) as again:
        agent.service = Service(again)
        with pytest.raises(VaultBusyError, match="Agents get nothing"):
            agent.recalled("bees")
        found = {one.code: one for one in examine_open(again, repair=False).findings}
        assert "ledger_damaged" in found
        assert "Agents are refused" in found["erasure_missed"].sentence
        found = {one.code: one for one in examine_open(again).findings}
    lost = "may be back" in found["ledger_loss"].sentence
    with reopened(vault) as again:
        assert not withholds(again)
        assert (lost, statements(again)) == (line == "the erasure’s", [BEES] * lost)

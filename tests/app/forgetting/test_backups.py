"""The backups' files: which are rewritten, interruptions, and those that cannot be cleaned."""

import json
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from app.backups.making import save_backup
from app.beliefs.directory import find_entity
from app.beliefs.undo import undo
from app.briefs.files import start_writing
from app.errors import StorageError
from app.forgetting.erase import forget
from app.forgetting.preview import Line, preview
from app.forgetting.receipts import ReceiptStatus, receipts
from app.forgetting.recheck import check_again
from app.forgetting.target import Target
from app.forgetting.verify import find_phrase
from app.progress import Progress
from app.vault import unlock_vault
from store.backups import examine, managed_backups
from tests.support.old_copies import backed_up, counts, forget_named, pages_of, said_in, sql_in
from tests.support.vaults import PASSPHRASE, add, at_stage, sql

DOOMED, OTHER = "The marmalade recipe is in the harpsichord", "The recipe for bread is online"


@pytest.fixture
def target(vault):
    add(vault, OTHER, "Ida")
    return Target((add(vault, DOOMED, "Ida"),))


def is_cleaned(vault, path):
    return b"harpsichord" not in pages_of(vault, path) and said_in(vault, path) == {OTHER}


def test_only_backups_that_hold_it_are_rewritten_and_half_written_ones_go(vault):
    add(vault, OTHER, "Ida")
    earlier = backed_up(vault)
    target = Target((add(vault, DOOMED, "Ida"),))
    holding, untouched = backed_up(vault), earlier.read_bytes()
    backed_up(vault).rename(vault.folder.backups / "killed.db.part")
    assert Line("Backups, wherever they hold it", 2) in preview(vault, target).rewritten

    receipt = forget(vault, target)

    assert (receipt.verified, counts(receipt)) == (True, (1, 0))
    assert set(vault.folder.backups.iterdir()) == {earlier, holding}
    assert earlier.read_bytes() == untouched
    assert is_cleaned(vault, holding)
    assert holding.stat().st_mode == earlier.stat().st_mode
    assert counts(check_again(vault, receipt.id).inspection) == (1, 0)
    assert counts(find_phrase(vault, "harpsichord")) == (None, 0)


def test_the_backup_from_before_an_upgrade_is_cleaned(tmp_path):
    fixture = Path(__file__).parents[2] / "fixtures" / "format-1"
    then = datetime.fromisoformat(json.loads((fixture / "export.json").read_bytes())["exported_at"])
    folder = shutil.copytree(fixture / "vault", tmp_path / "old")
    with unlock_vault(folder, PASSPHRASE, clock=lambda: then) as vault:
        [backup] = [one.path for one in managed_backups(vault.folder) if "upgrade" in one.occasion]
        before = said_in(vault, backup)
        [(id_, statement)] = sql(vault, "SELECT id, statement FROM memories ORDER BY seq LIMIT 1")
        assert backup.name in find_phrase(vault, statement).backups

        receipt = forget(vault, Target((id_,)))

        assert receipt.verified, receipt.reason
        assert statement.lower().encode() not in pages_of(vault, backup)
        assert said_in(vault, backup) == before - {statement}
        assert examine(backup, vault.keys.database)


def test_cancelling_between_backups_is_resumed_where_it_stopped(vault, target):
    older, newer = backed_up(vault), backed_up(vault)
    receipt = forget(vault, target, at_stage("Cleaning backup 2 of 2", Progress.cancel))
    assert receipt.status is ReceiptStatus.INCOMPLETE
    [done] = [one for one in (older, newer) if is_cleaned(vault, one)]
    content = done.read_bytes()
    add(vault, "Tunes harpsichords and eats marmalade")
    later = backed_up(vault)

    receipt = check_again(vault, receipt.id).receipt

    assert (receipt.verified, counts(receipt)) == (True, (2, 0))
    assert is_cleaned(vault, older) and is_cleaned(vault, newer)
    assert done.read_bytes() == content
    assert "Tunes harpsichords and eats marmalade" in said_in(vault, later)


CRASH = """
import os, sys
from pathlib import Path
from app.forgetting import erase
from app.forgetting.target import Target
from app.vault import unlock_vault
from store import working_copy
folder, passphrase, memory, step = sys.argv[1:]
owner = working_copy if hasattr(working_copy, step) else working_copy.WorkingCopy
setattr(owner, step, lambda *_: os._exit(9))
erase.forget(unlock_vault(Path(folder), passphrase), Target((memory,)))
"""


@pytest.mark.parametrize("step", ["compact", "sync_folder"])
def test_a_crash_before_or_after_the_rename_is_finished_at_the_next_unlock(vault, target, step):
    backup, key = backed_up(vault), vault.keys.database
    vault.close()
    arguments = [vault.folder.path, PASSPHRASE, *target.memory_ids, step]
    assert subprocess.run([sys.executable, "-c", CRASH, *arguments], check=False).returncode == 9
    assert examine(backup, key) == (2 if step == "compact" else 1)
    with unlock_vault(vault.folder.path, PASSPHRASE) as reopened:
        [receipt] = receipts(reopened)
        assert (receipt.verified, counts(receipt)) == (True, (1, 0))
        assert is_cleaned(reopened, backup)
        assert list(vault.folder.backups.glob("*.part*")) == []


def with_a_flipped_byte(vault, path):
    content = bytearray(path.read_bytes())
    content[-2000] ^= 1
    path.write_bytes(content)
    return path


def under_another_key(vault, path):
    path.write_bytes(path.read_bytes()[::-1])
    return path


def from_a_newer_memlens(vault, path):
    sql_in(vault, path, "UPDATE alembic_version SET version_num = '9999'")
    return path


def set_aside_as_ruined(vault, path):
    return with_a_flipped_byte(vault, path).rename(path.with_suffix(".damaged"))


@pytest.mark.parametrize(
    "spoil", [with_a_flipped_byte, under_another_key, from_a_newer_memlens, set_aside_as_ruined]
)
def test_one_that_cannot_be_cleaned_is_named_and_left_to_the_owner(vault, target, spoil):
    sound, spoilt = backed_up(vault), spoil(vault, backed_up(vault))
    content = spoilt.read_bytes()

    receipt = forget(vault, target)

    assert receipt.status is ReceiptStatus.INCOMPLETE
    assert spoilt.name in receipt.reason and "Delete it" in receipt.reason
    assert (counts(receipt)[1], spoilt.read_bytes()) == (1, content)
    assert is_cleaned(vault, sound)
    searched = find_phrase(vault, "harpsichord")
    assert spoilt.name in f"{searched.problem} {searched.remark}"
    spoilt.unlink()
    assert check_again(vault, receipt.id).receipt.verified


def test_without_room_for_a_copy_it_is_cleaned_later(vault, target, monkeypatch):
    def full(*_):
        raise StorageError("No space left on device.")

    backup = backed_up(vault)
    with monkeypatch.context() as patched:
        patched.setattr(shutil, "copyfile", full)
        receipt = forget(vault, target)
    assert (receipt.status, counts(receipt)) == (ReceiptStatus.INCOMPLETE, (1, 1))
    assert "Make room" in receipt.reason
    assert check_again(vault, receipt.id).receipt.verified
    assert is_cleaned(vault, backup)


def test_a_copy_that_the_eraser_does_not_know_fails_the_receipt(vault, target):
    backup = backed_up(vault)
    sql_in(vault, backup, "CREATE TABLE drafts AS SELECT ? AS body", DOOMED)
    receipt = forget(vault, target)
    assert (receipt.status, counts(receipt)) == (ReceiptStatus.FAILED, (1, 1))
    assert backup.name in receipt.reason


def test_checking_again_notices_an_uncleaned_backup_that_was_put_back(vault, target):
    backup = backed_up(vault)
    content = backup.read_bytes()
    receipt = forget(vault, target)
    backup.write_bytes(content)
    inspection = check_again(vault, receipt.id).inspection
    assert (inspection.verified, counts(inspection)) == (False, (1, 1))
    assert backup.name in inspection.problem


def test_what_is_only_in_a_backup_is_found_and_the_owner_told_what_to_do(vault, target):
    backup = backed_up(vault)
    undo(vault)
    forget(vault, Target((add(vault, "Something else"),)))
    inspection = find_phrase(vault, "HARPSICHORD")
    assert (inspection.found, inspection.backups) == (1, (backup.name,))
    assert f"{backup.name}) holds it, although the vault itself does not" in inspection.remark


def test_a_namesake_that_only_a_backup_has_stays_and_is_pointed_out(vault):
    add(vault, "Keeps bees", "Zelphine Oakes")
    add(vault, "Zelphine Brown is a dentist")
    backup = backed_up(vault)
    undo(vault)
    receipt = forget_named(vault, "Zelphine Oakes")
    assert receipt.verified
    assert said_in(vault, backup) == {"Zelphine Brown is a dentist"}
    assert any(backup.name in one for one in receipt.beyond_reach)


def test_no_index_md_is_written_from_a_backup(vault, target, tmp_path):
    add(vault, "Reports use metric units", project="Cedar")
    start_writing(vault, find_entity(vault, "Cedar").id, tmp_path)
    backed_up(vault)
    add(vault, "Drafts are due on Fridays", project="Cedar")
    written = (tmp_path / "INDEX.md").read_text()
    assert "Fridays" in written
    assert counts(forget(vault, target)) == (1, 0)
    assert (tmp_path / "INDEX.md").read_text() == written


def test_backups_saved_elsewhere_are_beyond_reach(vault, tmp_path):
    save_backup(vault, tmp_path / "too-early.memlens")
    target = Target((add(vault, DOOMED),))
    save_backup(vault, tmp_path / "marmalade.memlens")
    [foreseen] = [one for one in preview(vault, target).beyond_reach if "1 backup elsewhere" in one]
    assert "marmalade.memlens" in foreseen
    [signed] = [one for one in forget(vault, target).beyond_reach if "1 backup elsewhere" in one]
    assert "marmalade" not in signed


def test_a_clock_that_was_set_back_excuses_no_leftover(vault, target):
    clock = vault.clock
    vault.clock = lambda: clock().replace(year=2020, day=1)
    planted = at_stage("Checking", lambda _: sql(vault, "UPDATE memories SET reason = ?", DOOMED))
    assert forget(vault, target, planted).status is ReceiptStatus.FAILED

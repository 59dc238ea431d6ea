"""The key file, the ledger and an erasure's file, missing or damaged."""

import os
import shutil
import stat
from pathlib import Path

import pytest

from app.backups.making import back_up, save_backup
from app.doctor.findings import Remedy, State
from app.forgetting.erase import forget
from app.forgetting.receipts import receipts
from app.forgetting.target import Target
from app.progress import Progress
from app.vault import replace_recovery_key
from tests.store.test_released_formats import PASSPHRASE as FIXTURES_PASSPHRASE
from tests.support.commands import run
from tests.support.harm import Closed, codes, flip
from tests.support.vaults import PASSPHRASE, add, at_stage, decrypted_bytes, statements

HARMS = {"missing": Path.unlink, "damaged": lambda path: flip(path, 200)}


def test_a_sound_vault_passes(demo):
    report = Closed(demo).doctor(clock=demo.clock)
    assert report.ok
    assert codes(report, State.REPAIRED) == []
    assert len(report.checked) == 11


def test_the_command_warns_of_an_inherited_passphrase_and_of_having_no_backup(vault):
    result = run(vault, "doctor")
    assert (result.code, result.json["ok"]) == (0, True)
    assert {"passphrase_inherited", "no_backup"} <= {f["code"] for f in result.json["findings"]}
    assert all(one["sentence"] and one["fix"] for one in result.json["findings"])
    assert run(vault, "doctor", passphrase="wrong").json["error"]["code"] == "wrong_passphrase"


def test_a_dry_run_leaves_an_earlier_format_alone(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "fixtures/format-2/vault", tmp_path / "v")
    before = (folder / "vault.db").read_bytes()
    looked = run(folder, "doctor", "--dry-run", passphrase=FIXTURES_PASSPHRASE, plain=True)
    assert "earlier Memlens" in looked.out
    assert (folder / "vault.db").read_bytes() == before
    assert run(folder, "doctor", passphrase=FIXTURES_PASSPHRASE).json["ok"]


@pytest.mark.skipif(os.name != "posix", reason="Modes are POSIX's.")
def test_a_folder_that_others_can_open_is_closed(vault):
    vault.folder.path.chmod(0o755)
    assert codes(Closed(vault).doctor(), State.REPAIRED) == ["open_folder"]
    assert stat.S_IMODE(vault.folder.path.stat().st_mode) == 0o700


@pytest.mark.parametrize("harm", HARMS)
def test_the_key_file_is_put_back_from_its_spare(vault, harm):
    add(vault, "Ida keeps bees")
    closed = Closed(vault)
    whole = closed.folder.keys.read_bytes()
    HARMS[harm](closed.folder.keys)
    refused = run(closed.folder.path, "list")
    assert (refused.code, "memlens doctor" in refused.err) == (1, True)

    assert codes(closed.doctor(repair=False)) == [f"keys_{harm}"]
    assert codes(closed.doctor(), State.REPAIRED) == [f"keys_{harm}"]

    assert closed.folder.keys.read_bytes() == whole
    with closed.unlock() as vault:
        assert statements(vault) == ["Ida keeps bees"]


def test_a_damaged_spare_is_made_again(vault):
    closed = Closed(vault)
    flip(closed.folder.spare_keys, 200)
    assert codes(closed.doctor(), State.REPAIRED) == ["spare_keys"]
    assert closed.folder.spare_keys.read_bytes() == closed.folder.keys.read_bytes()


def test_with_both_gone_a_saved_backup_and_the_recovery_key_keep_later_memories(vault, tmp_path):
    recovery_key = replace_recovery_key(vault.folder.path, PASSPHRASE)
    saved = save_backup(vault, tmp_path / "saved")
    add(vault, "Ida keeps bees")
    closed = Closed(vault)
    closed.folder.keys.unlink()
    flip(closed.folder.spare_keys, 200)
    [lost, *_] = closed.doctor().findings
    assert (lost.code, lost.remedy) == ("keys_missing", Remedy.FIND_SAVED_BACKUP)

    assert run(closed.folder.path, "doctor", "--backup", saved, passphrase=recovery_key).code == 0

    with closed.unlock() as vault:
        assert statements(vault) == ["Ida keeps bees"]


@pytest.fixture
def erased(vault, tmp_path):
    """Two erasures, and the database from before them."""
    ids = [add(vault, "Bo hides marzipan"), add(vault, "Ida fears geese")]
    closed = Closed(vault)
    shutil.copy(closed.folder.database, tmp_path / "older.db")
    with closed.open() as vault:
        for id_ in ids:
            forget(vault, Target((id_,)))
    return closed


LEDGER_HARMS = {
    "ledger_missing": Path.unlink,
    "ledger_damaged": lambda path: flip(path, 40),
    "ledger_incomplete": lambda path: os.truncate(path, 0),
}


@pytest.mark.parametrize("code", LEDGER_HARMS)
def test_a_loss_in_the_ledger_is_told_and_the_erasures_stay_in_force(erased, code, tmp_path):
    LEDGER_HARMS[code](erased.folder.ledger)
    assert codes(erased.doctor(repair=False)) == [code]

    report = erased.doctor()

    assert (codes(report), codes(report, State.REPAIRED)) == (["ledger_loss"], [code])
    assert erased.doctor().ok
    shutil.copy(tmp_path / "older.db", erased.folder.database)
    with erased.unlock() as vault:
        assert statements(vault) == []


def test_a_saved_backup_makes_the_ledger_whole(erased, tmp_path):
    with erased.open() as vault:
        save_backup(vault, tmp_path / "saved")
    whole = erased.folder.ledger.read_bytes()
    flip(erased.folder.ledger, 40)
    assert erased.doctor().ok
    assert erased.folder.ledger.read_bytes() == whole


@pytest.fixture
def unfinished(vault):
    secret = add(vault, "Bo hides marzipan")
    stop = at_stage("Clearing old pages from the files", Progress.cancel)
    assert not forget(vault, Target((secret,)), stop).verified
    return Closed(vault)


def test_an_unfinished_erasure_is_finished(unfinished):
    assert codes(unfinished.doctor(repair=False)) == ["erasure_unfinished"]
    assert unfinished.doctor().ok
    with unfinished.open() as vault:
        assert [receipt.verified for receipt in receipts(vault)] == [True]


def test_with_its_file_damaged_it_is_cleaned_but_never_called_verified(unfinished):
    [job] = unfinished.folder.erasures.iterdir()
    flip(job, 40)

    report = unfinished.doctor()

    assert (codes(report), codes(report, State.REPAIRED)) == (["erasure_unproved"], ["job_damaged"])
    with unfinished.unlock() as vault:
        [receipt] = receipts(vault)
        assert (receipt.verified, "damaged" in receipt.reason) == (False, True)
        assert b"marzipan" not in decrypted_bytes(vault)


def test_a_damaged_backup_is_named(vault):
    add(vault, "Ida keeps bees")
    path = back_up(vault).path
    flip(path, 30_000)
    [finding, *_] = Closed(vault).doctor().findings
    assert (finding.code, path.name in finding.command) == ("backup_damaged", True)

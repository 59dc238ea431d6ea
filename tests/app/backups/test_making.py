import shutil
import threading

import pytest

from app.backups.checking import check_backup
from app.backups.keeping import BackupSettings, delete_backup, set_backup_settings
from app.backups.listing import Occasion, list_backups, saved_backups
from app.backups.making import back_up, back_up_if_due, back_up_in_passing, save_backup
from app.demo.throwaway import demo_vault
from app.errors import CancelledError, InvalidInputError, NotFoundError, StorageError
from app.forgetting.turns import one_erasure_at_a_time
from app.progress import Progress
from store.backups import opened
from tests.support.backups import flip, reopened
from tests.support.vaults import add, at_stage, pass_time


def listed(vault):
    return list_backups(vault.folder.path)


def test_automatic_ones_come_daily_and_only_after_a_change(vault):
    assert back_up_if_due(vault) is None
    add(vault, "Keeps bees")
    assert back_up_if_due(vault).occasion is Occasion.AUTOMATIC
    pass_time(vault, days=1)
    assert back_up_if_due(vault) is None
    add(vault, "Plays the oboe")
    assert check_backup(vault, back_up_if_due(vault).path).memories == 2
    add(vault, "Likes opera")
    assert back_up_if_due(vault) is None
    assert len(listed(vault)) == 2


@pytest.mark.parametrize("days", [-400, 400])
def test_a_clock_that_jumps_neither_stops_backups_nor_takes_the_last(vault, days):
    add(vault, "Keeps bees")
    first = back_up_if_due(vault)
    pass_time(vault, days=days)
    add(vault, "Plays the oboe")
    assert back_up_if_due(vault)
    assert first in listed(vault)


def test_a_damaged_latest_backup_is_made_up_for(vault):
    add(vault, "Keeps bees")
    flip(back_up_if_due(vault).path, 100)
    pass_time(vault, days=1)
    assert back_up_if_due(vault)


def test_switched_off_nothing_is_made_and_old_ones_still_go(vault):
    add(vault, "Keeps bees")
    made = [back_up(vault) for _ in range(4)]
    set_backup_settings(vault, BackupSettings(automatic=False, days=7))
    pass_time(vault, days=8)
    assert back_up_if_due(vault) is None
    assert listed(vault) == made[:0:-1]
    with pytest.raises(InvalidInputError, match="1 to 3,650 days"):
        set_backup_settings(vault, BackupSettings(days=0))


def test_the_demo_is_never_backed_up(monkeypatch):
    monkeypatch.setattr("app.demo.throwaway.fill_with_demo", lambda v, _: add(v, "Keeps bees"))
    with demo_vault() as vault:
        assert back_up_if_due(vault) is None


def test_commands_leave_a_new_vault_and_a_full_disk_alone_for_an_hour(vault, monkeypatch):
    add(vault, "Keeps bees")
    assert back_up_in_passing(vault) is None
    pass_time(vault, hours=2)
    with monkeypatch.context() as patch:
        full = shutil.disk_usage(vault.folder.path)._replace(free=4096)
        patch.setattr("shutil.disk_usage", lambda _: full)
        with pytest.raises(StorageError, match="nearly full"):
            back_up_in_passing(vault)
    assert back_up_in_passing(vault) is None
    pass_time(vault, hours=2)
    assert back_up_in_passing(vault)


def test_none_is_taken_during_an_erasure(vault):
    add(vault, "Keeps bees")
    with one_erasure_at_a_time(vault, 0):
        assert back_up_if_due(vault) is None
        waiting = at_stage("Waiting for an erasure or another backup", Progress.cancel)
        with pytest.raises(CancelledError):
            back_up(vault, waiting)
    assert listed(vault) == []


def test_each_is_one_consistent_state_while_another_writes(vault):
    written, stop = [], threading.Event()

    def write():
        while not stop.is_set():
            written.append(add(vault, f"Owns bicycle number {len(written)}"))

    writer = threading.Thread(target=write)
    writer.start()
    try:
        taken = [(set(written), back_up(vault)) for _ in range(4)]
    finally:
        stop.set()
        writer.join()
    assert written
    for acknowledged, backup in taken:
        with opened(backup.path, vault.keys.database) as connection:
            run = connection.exec_driver_sql
            ids = set(run("SELECT id FROM memories").scalars())
            assert acknowledged <= ids == set(written[: len(ids)])
            assert run("SELECT count(*) FROM activity WHERE action = 'add'").scalar() == len(ids)


def test_what_a_killed_backup_left_goes_at_the_next_unlock(vault):
    path = back_up(vault).path
    shutil.copy(path, f"{path}.part")
    vault.close()
    reopened(vault).close()
    assert list(vault.folder.backups.iterdir()) == [path]


def test_checking_sees_a_flipped_byte_in_any_page(vault):
    add(vault, "Keeps bees")
    path = back_up(vault).path
    for at in range(3, path.stat().st_size, 45_001):
        flip(path, at)
        assert "is damaged" in check_backup(vault, path).problem
        flip(path, at)
    assert check_backup(vault, path).ok


def test_only_managed_backups_can_be_deleted(vault, tmp_path):
    for other in (vault.folder.database, save_backup(vault, tmp_path / "saved")):
        with pytest.raises(NotFoundError):
            delete_backup(vault, other)
        assert other.exists()
    delete_backup(vault, back_up(vault).path)
    assert listed(vault) == []


def test_a_saved_one_is_private_unreadable_and_recorded(vault, tmp_path):
    add(vault, "Keeps bees", "Ida Voss")
    path = save_backup(vault, tmp_path)
    content = path.read_bytes().lower()
    assert not any(text in content for text in (b"keeps bees", b"ida voss", b"sqlite format"))
    assert not any(
        key in content for key in (vault.keys.database, vault.keys.master.hex().encode())
    )
    assert path.stat().st_mode & 0o077 == 0
    assert [(one.path, one.present) for one in saved_backups(vault)] == [(path, True)]
    assert check_backup(vault, path).memories == 1
    assert list(vault.folder.backups.iterdir()) == []


def test_a_cancelled_one_leaves_the_earlier_file_and_no_record(vault, tmp_path):
    path = save_backup(vault, tmp_path / "saved")
    before = path.read_bytes()

    def cancel(stage, *_):
        if stage == "Saving the backup":
            raise CancelledError

    with pytest.raises(CancelledError):
        save_backup(vault, path, Progress(cancel))
    assert path.read_bytes() == before
    with vault.read() as tx:
        assert len(tx.copies.all()) == 1
    assert not list(tmp_path.rglob("*.part"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("thesis.txt", "left alone"), ("vault/copy", "outside the vault"), ("no/such", "no folder")],
)
def test_a_bad_place_is_refused(vault, tmp_path, name, cause):
    (tmp_path / "thesis.txt").write_text("Years of work")
    with pytest.raises(InvalidInputError, match=cause):
        save_backup(vault, tmp_path / name)
    assert (tmp_path / "thesis.txt").read_text() == "Years of work"


def test_one_can_be_saved_elsewhere_when_the_vault_has_no_place_for_a_copy(vault, tmp_path):
    add(vault, "Keeps bees")
    vault.folder.backups.rmdir()
    vault.folder.backups.touch()
    (stick := tmp_path / "stick").mkdir()
    path = save_backup(vault, stick)
    assert list(stick.iterdir()) == [path]
    vault.folder.backups.unlink()
    assert check_backup(vault, path).memories == 1

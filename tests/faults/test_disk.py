"""A disk that is full, and a folder that is read-only.

With MEMLENS_TEST_TMPFS=1, as root on Linux, the disk is a real one of 8 MB.
"""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from app.backups.listing import list_backups
from app.backups.making import back_up
from app.doctor.findings import State
from app.forgetting.receipts import receipts
from app.vault import unlock_vault
from store.folder import VaultFolder
from tests.support import harm
from tests.support.harm import Closed, codes, crash_after_adding, in_child
from tests.support.vaults import PASSPHRASE, add, decrypted_bytes, statements

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It uses Linux's limits.")

KEPT = "Ida keeps bees"
OUTCOMES = ("not erased yet", "was erased", "verified", "backup")
REAL_DISK = bool(os.environ.get("MEMLENS_TEST_TMPFS"))
ROOMS = range(0, 1_400_000, 100_000) if REAL_DISK else ()


@pytest.fixture
def closed(vault, tmp_path):
    add(vault, KEPT, "Ida")
    closed = Closed(vault)
    if not REAL_DISK:
        yield closed
        return
    (disk := tmp_path / "disk").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk], check=True)
    closed.folder = VaultFolder(shutil.copytree(closed.folder.path, disk / "vault"))
    yield closed
    subprocess.run(["umount", disk], check=True)


def make_room(closed):
    (closed.folder.path.parent / "filler").unlink(missing_ok=True)


def on_full_disk(closed, room, *args):
    """Whether it was acknowledged. A refusal names the disk."""
    result = in_child(harm.run_on_full_disk, closed.folder, room, *args)
    make_room(closed)
    assert result.code == 0 or result.json["error"]["code"] == "storage", result.err
    return result.code == 0


def afterwards(closed):
    with closed.unlock() as vault:
        held = statements(vault)
    report = closed.doctor(repair=False)
    assert (codes(report), codes(report, State.REPAIRED)) == ([], [])
    return sorted(held)


def test_what_is_added_is_there_exactly_if_it_was_acknowledged(closed):
    rooms = (0, 40_000, 400_000, *ROOMS)
    done = [r for r in rooms if on_full_disk(closed, r, "add", f"Crate {r} holds quinces")]
    assert 0 not in done
    assert 400_000 in done
    assert afterwards(closed) == sorted({KEPT, *(f"Crate {room} holds quinces" for room in done)})


def test_an_import_is_there_whole_or_not_at_all(closed, tmp_path):
    rows = [f"Crate {number} holds quinces" for number in range(150)]
    (file := tmp_path / "rows.json").write_text(json.dumps([{"statement": row} for row in rows]))
    assert not on_full_disk(closed, 150_000, "import", file)
    assert afterwards(closed) == [KEPT]
    assert any(on_full_disk(closed, room, "import", file) for room in (*ROOMS, 3_000_000))
    assert afterwards(closed) == sorted([KEPT, *rows])


@pytest.mark.parametrize("saved", [False, True], ids=["managed", "saved"])
def test_no_half_backup_is_left(closed, saved):
    path = closed.folder.path.parent / "saved"
    for room in (40_000, 300_000):
        assert not on_full_disk(closed, room, "backup", *([path] if saved else []))
    assert [*closed.folder.backups.iterdir(), *path.parent.glob("saved*")] == []
    assert afterwards(closed) == [KEPT]


def test_the_old_passphrase_stays_when_the_new_cannot_be_written(closed, tmp_path):
    (new := tmp_path / "new").write_text("a quite different one")
    assert not on_full_disk(closed, 0, "passphrase", "change", "--new-passphrase-file", new)
    unlock_vault(closed.folder.path, PASSPHRASE).close()
    assert list(closed.folder.path.glob("*.part")) == []
    assert afterwards(closed) == [KEPT]


def test_forgetting_says_how_far_it_came_whenever_the_disk_fills(closed):
    said, stage = set(), 0
    while True:
        stage += 1
        word = f"marzipan{'abcdefghijklmnopqrst'[stage]}"
        with closed.open() as vault:
            secret = add(vault, f"Bo hides {word}")
            for old in list_backups(closed.folder.path):
                old.path.unlink()
            back_up(vault)
        stages, outcome = in_child(harm.forget_as_the_disk_fills, closed, secret, stage)
        make_room(closed)
        told = outcome if isinstance(outcome, str) else outcome.reason or "verified"
        kind = next((one for one in OUTCOMES if one in told), "nothing")
        said.add(kind)
        with closed.open() as vault:
            is_there = f"Bo hides {word}" in statements(vault)
            assert is_there == (kind in ("nothing", "not erased yet")), told
            assert kind != "verified" or word.encode() not in decrypted_bytes(vault)
        with closed.unlock() as vault:
            assert (word.encode() in decrypted_bytes(vault)) == (kind == "nothing")
            assert all(receipt.verified for receipt in receipts(vault))
        if stage > len(stages):
            break
    assert {"nothing", "was erased", "verified"} <= said
    assert KEPT in afterwards(closed)


def test_an_erasure_that_finds_no_room_is_made_at_the_next_unlock(closed):
    command = ("forget", "--person", "Ida", "--yes")
    result = in_child(harm.run_on_full_disk, closed.folder, 60_000, *command)
    make_room(closed)
    assert (result.code, "not erased yet" in result.err) == (1, True)
    with closed.open() as vault:
        assert (statements(vault), [one.verified for one in receipts(vault)]) == ([KEPT], [False])
    assert afterwards(closed) == []


@pytest.mark.skipif(not REAL_DISK, reason="Only a real disk has little room.")
def test_the_doctor_names_a_full_disk(closed):
    result = in_child(harm.run_on_full_disk, closed.folder, 0, "doctor")
    assert "low_disk_space" in [finding["code"] for finding in result.json["findings"]]
    assert result.code == 1


@pytest.mark.parametrize("how", ["folder", "all", "after a crash"])
def test_a_read_only_vault_is_read_and_refuses_writing(closed, how):
    folder = closed.folder
    if how == "after a crash":
        crash_after_adding(closed, ["Bo rows"])
    held = {KEPT, "Bo rows"} if how == "after a crash" else {KEPT}
    paths = [folder.path, *(() if how == "folder" else folder.path.rglob("*"))]
    for path in paths:
        path.chmod(path.stat().st_mode & ~0o222)
    writing = [("add", "Quinces"), ("forget", "--person", "Ida", "--yes"), ("passphrase", "change")]

    listed, doctor, *refused = in_child(
        harm.run_obeying_permissions, folder, [("list",), ("doctor",), *writing]
    )

    for path in paths:
        path.chmod(path.stat().st_mode | 0o200)
    assert {memory["statement"] for memory in listed.json["memories"]} == held
    assert [f["code"] for f in doctor.json["findings"] if f["state"] == "problem"] == ["read_only"]
    assert [result.json["error"]["code"] for result in refused] == ["storage"] * 3
    assert all(re.search("read-only|Permission denied", result.err) for result in refused)
    assert afterwards(closed) == sorted(held)

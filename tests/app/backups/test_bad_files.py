"""A saved backup is a user's file: whatever is wrong with it, nothing changes."""

import hashlib
import json
import random

import pytest

from app.backups.checking import check_backup
from app.backups.making import save_backup
from app.backups.restoring import restore
from app.errors import MemlensError
from app.vault import check_new_folder
from store.saved_backup import read_saved
from tests.support.backups import files_of, flip, restored
from tests.support.vaults import PASSPHRASE, add, sql


@pytest.fixture
def saved(vault, tmp_path):
    add(vault, "Keeps bees")
    vault.ledger.append("note", {})
    return save_backup(vault, tmp_path / "saved")


def with_header(content, **changes):
    first, second, rest = content.split(b"\n", 2)
    return b"\n".join([first, json.dumps({**json.loads(second), **changes}).encode(), rest])


def with_endless_stretching(content):
    first, second, rest = content.split(b"\n", 2)
    size = json.loads(second)["keys"]
    keys = json.loads(rest[:size])
    del keys["checksum"]
    keys["passphrase"]["passes"] = 10**9
    keys["checksum"] = hashlib.sha256(json.dumps(keys, sort_keys=True).encode()).hexdigest()
    new = json.dumps(keys).encode()
    return with_header(b"\n".join([first, second, new + rest[size:]]), keys=len(new))


SPOILED = {
    "empty": (lambda _: b"", "not a Memlens backup"),
    "text": (lambda _: b"Dear diary", "not a Memlens backup"),
    "noise": (lambda _: random.Random(1).randbytes(8192), "not a backup under"),
    "cut": (lambda content: content[:-5000], "cut short"),
    "longer": (lambda content: content + b"\n", "damaged"),
    "flipped": (lambda c: c[:-5000] + bytes([c[-5000] ^ 1]) + c[-4999:], "damaged"),
    "newer": (lambda content: content.replace(b"backup 1", b"backup 2", 1), "newer Memlens"),
    "huge": (lambda content: with_header(content, ledger=2**40), "over the limit"),
    "negative": (lambda content: with_header(content, ledger=-1), "damaged"),
    "nested": (lambda _: b"Memlens backup 1\n" + b"[" * 10**5, "damaged"),
    "slow": (with_endless_stretching, "holds its keys"),
}


def test_each_is_refused_by_its_cause(vault, saved):
    content = saved.read_bytes()
    vault.close()
    before = files_of(vault.folder.path)
    for spoil, cause in SPOILED.values():
        saved.write_bytes(spoil(content))
        with pytest.raises(MemlensError, match=cause):
            restored(vault, saved)
        assert files_of(vault.folder.path) == before


def test_no_flipped_byte_goes_unseen(vault, saved):
    layout = read_saved(saved)
    start = len(layout.head) + len(layout.key_file) + layout.ledger_size
    for at in (*range(len(layout.head)), *range(0, start, 23), start + 70_000, -40, -1):
        flip(saved, at)
        assert not check_backup(vault, saved).ok, at
        flip(saved, at)
    assert check_backup(vault, saved).ok


def test_a_failed_restore_leaves_the_new_folder_free(saved, tmp_path):
    flip(saved, -5000)
    with pytest.raises(MemlensError, match="damaged"):
        restore(tmp_path / "new", saved, passphrase=PASSPHRASE)
    check_new_folder(tmp_path / "new")
    assert files_of(tmp_path / "new") == {}


def test_a_newer_database_inside_is_refused(vault, tmp_path):
    [(revision,)] = sql(vault, "SELECT version_num FROM alembic_version")
    sql(vault, "UPDATE alembic_version SET version_num = '9999'")
    path = save_backup(vault, tmp_path / "saved")
    sql(vault, "UPDATE alembic_version SET version_num = ?", revision)
    with pytest.raises(MemlensError, match="newer Memlens"):
        restored(vault, path)


def test_a_file_that_is_no_ledger_is_refused(vault, saved):
    with pytest.raises(MemlensError, match="neither this vault’s ledger"):
        restored(vault, saved, ledger=vault.folder.keys)

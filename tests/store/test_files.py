"""What differs between systems and Pythons in looking for, syncing and replacing a file."""

import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlcipher3 import dbapi2

from store import files
from store.database_files import uri_of
from store.errors import StorageError
from store.files import is_there, remove_file, write_atomically
from store.folder import VaultFolder

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows syncs no folder")


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A file that another program has open. `meanwhile` is what that does during our first pause.

    Elsewhere than on Windows, the refusal has to be imitated.
    """
    path = tmp_path / "keys.json"
    path.write_bytes(b"old")

    def refusing(change):
        def refuse_while_open(*paths, **options):
            if path in map(Path, paths) and not stream.closed:
                error = PermissionError(errno.EACCES, "Access is denied")
                error.winerror = 5
                raise error
            return change(*paths, **options)

        return refuse_while_open

    if sys.platform != "win32":
        for name in ("replace", "unlink"):
            monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    with path.open("ab") as stream:
        holder = SimpleNamespace(path=path, stream=stream, meanwhile=stream.close)
        monkeypatch.setattr(files, "time", SimpleNamespace(sleep=lambda _: holder.meanwhile()))
        yield holder


def test_a_file_is_replaced_once_it_is_let_go(held):
    write_atomically(held.path, b"new")
    assert held.stream.closed
    assert held.path.read_bytes() == b"new"


def test_a_file_is_removed_once_it_is_let_go(held):
    remove_file(held.path)
    assert held.stream.closed
    assert not held.path.exists()


def test_a_file_that_stays_open_is_named_and_left_whole(held):
    held.meanwhile = lambda: None
    with pytest.raises(StorageError, match=r"keys\.json"):
        write_atomically(held.path, b"new")
    assert {one.name: one.read_bytes() for one in held.path.parent.iterdir()} == {
        "keys.json": b"old"
    }


def test_what_the_other_program_wrote_meanwhile_is_not_overwritten(held):
    def save():
        held.stream.write(b" and theirs")
        held.stream.close()

    held.meanwhile = save
    with pytest.raises(StorageError):
        write_atomically(held.path, b"new")
    assert held.path.read_bytes() == b"old and theirs"


def test_no_byte_is_translated(tmp_path):
    write_atomically(tmp_path / "file", b"a\nb\r\n\x1a")
    assert (tmp_path / "file").read_bytes() == b"a\nb\r\n\x1a"


@posix_only
@pytest.mark.parametrize(("number", "raised"), [(errno.EINVAL, False), (errno.EIO, True)])
def test_a_disk_that_syncs_no_folder_is_told_from_a_failing_one(
    tmp_path, monkeypatch, number, raised
):
    def refuse(_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", refuse)
    try:
        files.sync_folder(tmp_path)
    except OSError:
        assert raised
    else:
        assert not raised


@posix_only
def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch, vault):
    asked = []
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", lambda _, command: asked.append(command))
    write_atomically(tmp_path / "file", b"new")
    assert asked == [51, 51]
    with vault.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_what_is_not_there(tmp_path):
    (tmp_path / "file").touch()
    assert is_there(tmp_path / "file")
    assert not any(is_there(tmp_path / name) for name in ("none", "file/below", "a\0b"))


def test_a_vault_that_may_not_be_looked_at_is_not_taken_for_none(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch, pytest.raises(StorageError, match="Permission denied"):
        patch.setattr(os, "stat", refuse)
        VaultFolder(tmp_path).holds_vault()


def test_sqlite_finds_a_file_whatever_its_name(tmp_path):
    path = tmp_path / "Zoë’s 100% #1 & more.db"
    dbapi2.connect(f"{uri_of(path)}?mode=rwc", uri=True).close()
    assert list(tmp_path.iterdir()) == [path]


def test_the_server_of_a_windows_share_is_part_of_the_path():
    on_a_share = SimpleNamespace(as_uri=lambda: "file://server/home/vault.db")
    assert uri_of(on_a_share) == "file:////server/home/vault.db"

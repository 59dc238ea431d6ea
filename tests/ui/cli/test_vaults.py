import codecs
import re
import shutil
from pathlib import Path

import pytest

from app.vault import vault_exists
from tests.support.commands import run
from tests.support.vaults import PASSPHRASE, add

NEW = "a kettle on the far shelf"


def test_init_makes_a_vault_that_its_recovery_key_opens(tmp_path):
    folder, key_file = tmp_path / "new", tmp_path / "key"
    key_file.write_text(run(folder, "init").json["recovery_key"] + "\n")

    recovered = run(
        folder,
        *("passphrase", "recover", "--recovery-key-file", key_file),
        passphrase=None,
        MEMLENS_NEW_PASSPHRASE=NEW,
    )

    assert recovered.json == {"changed": True}
    assert run(folder, "list", passphrase=NEW).json == {"memories": []}
    assert run(folder, "list").json["error"]["code"] == "wrong_passphrase"


def test_init_refuses_an_existing_vault_before_wanting_a_passphrase(vault):
    result = run(vault, "init", passphrase=None)
    assert result.code == 1
    assert "already a vault" in result.err


def test_init_refuses_a_short_passphrase(tmp_path):
    assert run(tmp_path / "new", "init", passphrase="short").code == 1
    assert not vault_exists(tmp_path / "new")


def test_a_missing_vault_is_named_before_a_passphrase_is_wanted(tmp_path):
    assert run(tmp_path / "none", "list", passphrase=None).json["error"]["code"] == "no_vault"
    assert not (tmp_path / "none").exists()


def test_without_a_terminal_nobody_is_asked(vault):
    result = run(vault, "list", passphrase=None)
    assert (result.code, result.json["error"]["code"]) == (1, "no_passphrase")
    assert "--passphrase-file" in result.err


@pytest.mark.parametrize(
    ("content", "opens"),
    [
        (PASSPHRASE.encode(), True),
        (codecs.BOM_UTF8 + PASSPHRASE.encode() + b"\r\n", True),
        (f"{PASSPHRASE}\r\n".encode("utf-16"), True),
        (PASSPHRASE.encode() + b"\n\n", False),
        (PASSPHRASE.encode() + b" \n", False),
    ],
)
def test_a_passphrase_file_loses_only_its_mark_and_one_newline(vault, tmp_path, content, opens):
    file = tmp_path / "passphrase"
    file.write_bytes(content)
    result = run(vault, "list", "--passphrase-file", file, passphrase="the file wins over this")
    assert result.code == (0 if opens else 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "cannot be read"), (b"\n", "is empty"), (b"\xff", "not UTF-8"), (b"x" * 70_000, "64")],
    ids=["missing", "empty", "binary", "huge"],
)
def test_an_unusable_passphrase_file_is_explained(vault, tmp_path, content, cause):
    file = tmp_path / "passphrase"
    if content:
        file.write_bytes(content)
    assert cause in run(vault, "list", "--passphrase-file", file).json["error"]["message"]


@pytest.mark.parametrize("position", [0, 1, 2])
def test_the_vault_and_passphrase_options_work_anywhere(vault, tmp_path, position):
    add(vault, "Mira rows on Sundays", "Mira")
    (tmp_path / "passphrase").write_text(PASSPHRASE)
    arguments = ["entity", "list"]
    arguments[position:position] = [
        *("--vault", vault.folder.path, "--passphrase-file", tmp_path / "passphrase")
    ]
    result = run(tmp_path / "elsewhere", *arguments, passphrase=None)
    assert [one["name"] for one in result.json["entities"]] == ["Mira"]


def test_changing_the_passphrase(vault, tmp_path):
    (tmp_path / "new").write_text(NEW + "\n")
    assert run(vault, "passphrase", "change").json["error"]["code"] == "no_passphrase"

    result = run(vault, "passphrase", "change", "--new-passphrase-file", tmp_path / "new")

    assert "old passphrase" in result.err
    assert (run(vault, "list").code, run(vault, "list", passphrase=NEW).code) == (1, 0)


def test_a_new_recovery_key_replaces_the_old(vault, tmp_path):
    for name in ("old", "new"):
        key = run(vault, "passphrase", "new-recovery-key").json["recovery_key"]
        (tmp_path / name).write_text(key)
    recover = ("passphrase", "recover", "--recovery-key-file")
    assert run(vault, *recover, tmp_path / "old", MEMLENS_NEW_PASSPHRASE=NEW).code == 1
    assert run(vault, *recover, tmp_path / "new", MEMLENS_NEW_PASSPHRASE=NEW).code == 0


def test_database_key(vault):
    key = run(vault, "database-key").json["key"]
    assert re.fullmatch("[0-9a-f]{64}", key)
    assert bytes.fromhex(key) == vault.keys.database
    assert run(vault, "database-key", plain=True).out == key + "\n"


def test_the_command_that_upgrades_a_vault_says_that_servers_were_locked(tmp_path):
    released = Path(__file__).parents[2] / "fixtures" / "format-1" / "vault"
    folder = shutil.copytree(released, tmp_path / "old")

    first, second = (run(folder, "sources") for _ in range(2))

    assert "start “memlens serve” again" in first.err
    assert "memlens serve" not in second.err

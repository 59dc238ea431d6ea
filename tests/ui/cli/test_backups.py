from datetime import timedelta
from pathlib import Path

from app.backups.making import back_up
from app.vault import create_vault, system_clock
from tests.support.backups import flip, held_by
from tests.support.commands import run
from tests.support.vaults import PASSPHRASE, add, pass_time


def test_backing_up_listing_and_restoring_by_number(vault):
    add(vault, "Keeps bees")
    assert "no backups yet" in run(vault, "backups", plain=True).out
    path = run(vault, "backup").json["path"]
    add(vault, "Plays the oboe")
    vault.close()
    [listed] = run(vault, "backups", passphrase=None).json["backups"]
    assert (listed["number"], listed["path"], listed["occasion"]) == (1, path, "manual")
    assert run(vault, "restore", 1).json["error"]["code"] == "not_confirmed"
    assert run(vault, "restore", 2, "--yes").json["error"]["code"] == "not_found"
    result = run(vault, "restore", 1, "--yes").json
    assert (result["path"], result["memories"]) == (path, 1)
    assert "Before a restore" in run(vault, "backups", "list", plain=True).out
    assert held_by(vault) == ["Keeps bees"]


def test_checking_names_the_damaged_one_and_it_can_be_deleted(vault):
    damaged, _ = back_up(vault).path, back_up(vault)
    flip(damaged, 20_000)
    result = run(vault, "backups", "check")
    assert (result.code, [one["ok"] for one in result.json["backups"]]) == (1, [True, False])
    assert run(vault, "backups", "delete", damaged.name).code == 1
    assert run(vault, "backups", "delete", damaged.name, "--yes").code == 0
    assert run(vault, "backups", "check").json["ok"]


def test_a_shorter_limit_asks_before_deleting(vault):
    pass_time(vault, days=-10)
    for _ in range(4):
        back_up(vault)
    assert "deletes 1 backup" in run(vault, "backups", "settings", "--days", 5).err
    changed = run(vault, "backups", "settings", "--days", 5, "--no-automatic", "--yes").json
    assert changed == {"automatic": False, "days": 5, "deleted": 1}
    assert "are off" in run(vault, "backups", "settings", plain=True).out


def test_any_command_makes_the_automatic_backup(vault):
    vault.clock = lambda: system_clock() - timedelta(hours=2)
    add(vault, "Keeps bees")
    run(vault, "list")
    assert [one["occasion"] for one in run(vault, "backups").json["backups"]] == ["automatic"]


def test_a_saved_backup_restores_elsewhere_with_the_recovery_key(tmp_path):
    vault, recovery_key = create_vault(tmp_path / "old", PASSPHRASE)
    with vault:
        add(vault, "Keeps bees")
    path = Path(run(vault, "backup", tmp_path / "für später").json["path"])
    (key := tmp_path / "key").write_text(recovery_key)
    new = {"passphrase": None, "MEMLENS_NEW_PASSPHRASE": "a new passphrase"}
    result = run(tmp_path / "new", "restore", path, "--recovery-key-file", key, plain=True, **new)
    assert "The vault holds 1 memory." in result.out
    assert "may be back" in result.err
    assert held_by(tmp_path / "new", "a new passphrase") == ["Keeps bees"]

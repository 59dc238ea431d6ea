"""A restore that erases something again can still be undone, and takes nothing else with it."""

from tests.support.commands import run
from tests.support.vaults import add

MOVED = "Invoices go to the Leeds office"


def said(folder):
    return [one["statement"] for one in run(folder, "list", "--status", "all").json["memories"]]


def test_what_was_filed_away_before_forgetting_survives_in_later_backups(vault, tmp_path):
    folder, saved = vault.folder.path, tmp_path / "saved"
    vault.close()
    moved = run(folder, "add", MOVED, "--project", "Cedar").json["id"]
    run(folder, "add", "Cedar ships in March", "--project", "Cedar")
    run(folder, "backup", saved)
    run(folder, "file", moved, "--project", "Birch")
    later = run(folder, "backup").json["path"]
    assert run(folder, "forget", "--project", "Cedar", "--yes").code == 0

    restored = run(folder, "restore", saved, "--yes")

    assert (restored.code, said(folder)) == (0, [])
    assert run(folder, "doctor", "--dry-run").json["ok"]
    for backup in (restored.json["kept"], later):
        assert run(folder, "restore", backup, "--yes").code == 0
        assert said(folder) == [MOVED]
        assert run(folder, "audit").json["ok"]


def test_forgetting_a_namesake_leaves_a_programs_name(vault):
    add(vault, "Keeps bees", "Claude")
    run(vault, "agent", "add", "Claude Code", "--all")
    assert run(vault, "forget", "--person", "Claude", "--yes").json["verified"]
    assert [one["name"] for one in run(vault, "agent", "list").json["agents"]] == ["Claude Code"]

"""The walk-through in docs/forgetting.md: forget a person, restore a backup, prove it."""

import re
from datetime import timedelta

import pytest

from app.backups.making import back_up
from app.reports.signature_check import check_signature
from tests.support.commands import run
from tests.support.desktop import shown_text
from tests.support.dialogs import choose_path
from tests.support.vaults import PASSPHRASE, add, statements
from tests.support.workspace import open_window
from ui.desktop.browse.entity_menu import EntityMenu

NAME = "Ida Quillon"
LAST_WEEK = ["Bo sails on Sundays"]


@pytest.fixture
def backup(vault):
    """Last week's, with Ida in it. One more memory has come since."""
    clock = vault.clock
    vault.clock = lambda: clock() - timedelta(days=7)
    add(vault, f"{NAME} keeps bees", NAME)
    add(vault, LAST_WEEK[0], "Bo")
    made = back_up(vault)
    vault.clock = clock
    add(vault, "The gate is green")
    return made.path


def assert_gone_after_a_restore(report):
    page = report.read_text("utf-8")
    assert [one for one in ("nowhere in this vault", NAME, "DSR-41") if one not in page] == []
    assert re.search(r"Last restore</dt><dd>\d", page)
    assert check_signature(report).ok


def test_by_command(vault, backup, tmp_path):
    folder, report = vault.folder.path, tmp_path / "gone.html"
    vault.close()

    def memlens(*arguments):
        result = run(folder, *arguments)
        assert result.code == 0, result.out
        return result.json

    assert run(folder, "audit", "--subject", NAME).code == 1
    assert memlens("forget", "--person", NAME, "--related", "--yes")["verified"]
    paths = [one["path"] for one in memlens("backups")["backups"]]
    memlens("restore", paths.index(str(backup)) + 1, "--yes")
    assert [one["statement"] for one in memlens("list")["memories"]] == LAST_WEEK
    checked = memlens("audit", "--subject", NAME, "Quillon", "--case", "DSR-41", "--report", report)
    assert (checked["ok"], checked["findings"]) == (True, [])
    assert_gone_after_a_restore(report)
    assert run(tmp_path / "no vault", "check-signature", report, passphrase=None).code == 0
    assert memlens("audit", "--report", tmp_path / "audit.html")["ok"]


def test_by_mouse(qtbot, owner_at, vault, backup, tmp_path):
    owner = owner_at(open_window(qtbot, vault, None))
    owner.go(NAME)
    owner.click_in_menu(owner.page.findChild(EntityMenu), "Forget")
    owner.click("Forget")
    assert "No copy is left in this vault" in shown_text(owner.dialog)
    owner.dialog.reject()

    last_week = owner.go("Backups").rows.by_id[str(backup)]
    owner.click_at(last_week.restore_button, last_week.restore_button.rect().center())
    owner.type(owner.dialog.secrets.passphrase, PASSPHRASE)
    owner.click("Restore")
    qtbot.waitUntil(lambda: "Your vault is restored" in shown_text(owner.window), timeout=120_000)
    owner.click("Close")
    assert statements(owner.window.workspace.session.vault) == LAST_WEEK

    assert "No problems found" in shown_text(owner.go("Privacy"))
    owner.click("Check that a name is gone")
    owner.type(owner.dialog.names, NAME)
    owner.type(owner.dialog.case, "DSR-41")
    owner.click("Look everywhere")
    owner.click("Save report")
    choose_path(owner.window, tmp_path / "gone.html")
    owner.wait()
    assert_gone_after_a_restore(tmp_path / "gone.html")

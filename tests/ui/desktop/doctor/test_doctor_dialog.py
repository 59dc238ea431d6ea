import pytest
from PySide6.QtWidgets import QLineEdit

from app.backups.making import back_up, save_backup
from app.doctor.lost_writes import has_lost_writes
from store.vault import Vault, system_clock
from tests.support.desktop import click, shown_text
from tests.support.harm import Closed
from tests.support.vaults import PASSPHRASE, add, sql, statements, summary
from tests.support.workspace import dialogs, new_window, open_window, settle
from ui.desktop.backups.restore_dialog import RestoreDialog
from ui.desktop.doctor import open_doctor, open_doctor_locked


@pytest.fixture(autouse=True)
def _one_memory(vault):
    add(vault, "Ida keeps bees", "Ida")


def checked(qtbot, vault):
    window = open_window(qtbot, vault)
    dialog = open_doctor(window, window.workspace.session)
    settle(qtbot, window)
    return window, dialog


def press(qtbot, window, dialog, text):
    click(qtbot, dialog, text)
    settle(qtbot, window)


def damaged_while_open(vault, part):
    closed = Closed(vault)
    closed.flip_in(part)
    return closed, Vault.open(closed.folder, closed.keys, system_clock, check=False)


def test_it_looks_first_and_repairs_when_asked(qtbot, vault):
    sql(vault, "DELETE FROM summary_lines")
    window, dialog = checked(qtbot, vault)
    assert dialog.verdict.heading.text() == "1 problem found"
    assert summary(vault, "Ida") == ""

    press(qtbot, window, dialog, "Repair")
    window.workspace.watcher.poll()
    settle(qtbot, window)

    assert dialogs(window) == [dialog]
    assert dialog.verdict.heading.text() == "Repaired: no damage is left"
    assert summary(vault, "Ida") == "Ida keeps bees."


def test_a_bad_page_is_repaired_with_the_vault_locked(qtbot, vault):
    closed, vault = damaged_while_open(vault, "message_search_data")
    window, dialog = checked(qtbot, vault)

    press(qtbot, window, dialog, "Lock and repair")

    qtbot.waitUntil(lambda: any(one.report for one in dialogs(window)), timeout=60_000)
    assert window.workspace is None
    assert "Nothing was lost" in shown_text(dialogs(window)[0])
    with closed.open() as repaired:
        assert statements(repaired) == ["Ida keeps bees"]


def test_lost_records_lead_to_restoring(qtbot, vault):
    back_up(vault)
    _, vault = damaged_while_open(vault, "told_apart")
    window, dialog = checked(qtbot, vault)
    press(qtbot, window, dialog, "Restore this backup")
    assert [type(one) for one in dialogs(window)] == [RestoreDialog]


def test_lost_changes_are_told_until_the_owner_has_seen_it(qtbot, vault):
    window = open_window(qtbot, vault)
    vault.folder.lost_writes.touch()
    dialog = open_doctor(window, window.workspace.session)
    settle(qtbot, window)
    assert "are lost" in shown_text(dialog)
    press(qtbot, window, dialog, "Don’t tell me again")
    assert (has_lost_writes(vault), dialog.report.ok) == (False, True)


def locked(qtbot, closed, on_restore=None):
    window = new_window(qtbot, closed.folder.path)
    return window, open_doctor_locked(window, window.jobs, closed.folder.path, on_restore)


def test_locked_it_asks_for_the_passphrase_and_hands_over_the_backup(qtbot, vault):
    backup, chosen = back_up(vault).path, []
    closed = Closed(vault)
    closed.folder.database.unlink()
    window, dialog = locked(qtbot, closed, chosen.append)
    dialog.secret.setText("not the one")
    press(qtbot, window, dialog, "Check")
    assert "wrong" in dialog.error.text()

    dialog.secret.setText(PASSPHRASE)
    press(qtbot, window, dialog, "Check")
    assert dialog.secret.text() == ""
    press(qtbot, window, dialog, "Restore this backup")

    assert chosen == [backup]


def test_lost_keys_come_back_from_a_saved_backup(qtbot, vault, tmp_path):
    saved = save_backup(vault, tmp_path / "saved")
    closed = Closed(vault)
    closed.folder.keys.unlink()
    closed.folder.spare_keys.unlink()
    window, dialog = locked(qtbot, closed)
    dialog.secret.setText(PASSPHRASE)
    press(qtbot, window, dialog, "Check")
    press(qtbot, window, dialog, "Choose a saved backup")
    [chooser] = [one for one in dialogs(window) if one is not dialog]
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(saved))
    chooser.accept()
    settle(qtbot, window)

    press(qtbot, window, dialog, "Repair")

    with closed.unlock() as vault:
        assert statements(vault) == ["Ida keeps bees"]

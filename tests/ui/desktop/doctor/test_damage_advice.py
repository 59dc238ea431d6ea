"""Errors about damage lead to a button, and name no command."""

from app.backups.making import back_up
from store.vault import Vault, system_clock
from tests.support.desktop import click, shown_text
from tests.support.harm import Closed
from tests.support.vaults import PASSPHRASE, add
from tests.support.workspace import dialogs, new_window, open_window, settle
from ui.desktop.doctor.dialog import DoctorDialog
from ui.desktop.sidebar import Screen
from ui.desktop.widgets import Dialog


def damaged(vault):
    add(vault, "Ida keeps bees")
    closed = Closed(vault)
    closed.flip_in("message_search_data")
    return closed


def window_on_damage(qtbot, vault):
    closed = damaged(vault)
    opened = Vault.open(closed.folder, closed.keys, system_clock, check=False)
    return open_window(qtbot, opened, Screen.BACKUPS)


def test_the_unlock_page_names_no_command(qtbot, vault):
    window = new_window(qtbot, damaged(vault).folder.path, passphrase=PASSPHRASE)
    settle(qtbot, window)
    said = window.entrance.page.trouble.text.text()
    assert "“Check for damage” repairs" in said
    assert "“memlens" not in said


def test_a_failed_backup_offers_the_check(qtbot, vault):
    window = window_on_damage(qtbot, vault)
    click(qtbot, window.workspace.page, "Back up now")
    settle(qtbot, window)
    assert "“memlens" not in window.toast.label.text()
    click(qtbot, window.toast, "Check for damage…")
    settle(qtbot, window)
    [doctor] = dialogs(window)
    assert not doctor.report.ok


def test_a_dialog_offers_it_for_as_long_as_the_error_shows(qtbot, vault):
    window = window_on_damage(qtbot, vault)
    dialog, opened = Dialog(window, "Saving"), window.workspace.session.vault
    dialog.open()
    dialog.run_job(window.jobs, "Saving", lambda _: back_up(opened), lambda _: None)
    settle(qtbot, window)
    click(qtbot, dialog, "Check for damage…")
    settle(qtbot, window)
    assert isinstance(dialogs(window)[-1], DoctorDialog)
    dialog.show_error("Type a name first.")
    assert "damage" not in shown_text(dialog)

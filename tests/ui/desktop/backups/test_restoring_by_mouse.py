import os
import threading

import pytest

from app.agents.registry import AgentState, list_agents
from app.backups.listing import Occasion, list_backups
from app.backups.making import back_up, save_backup
from app.backups.restoring import LAST_STAGE, restore
from app.beliefs.directory import find_entity
from app.errors import NotFoundError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.progress import Progress
from app.vault import change_passphrase, replace_recovery_key, unlock_vault, vault_exists
from tests.support.backup_clicks import (
    PATIENCE,
    ask,
    ask_to_restore,
    back_up_days_ago,
    confirm,
    finish,
    rows,
)
from tests.support.desktop import click, shown_text
from tests.support.dialogs import choose_path
from tests.support.service import DirectAgent
from tests.support.vaults import PASSPHRASE, add, decrypted_bytes, statements
from tests.support.workspace import dialogs, go, new_window, open_window, settle
from ui.desktop.entrance.forms import UnlockPage
from ui.desktop.reports.signature_dialog import SignatureDialog
from ui.desktop.sidebar import Screen

FERRY, LATER = "The ferry leaves at six", "The loft key hangs by the door"
NEW_PASSPHRASE = "seven herons count the reeds"


@pytest.fixture
def backup(vault):
    """It holds FERRY. The vault holds LATER too."""
    add(vault, FERRY)
    made = back_up_days_ago(vault, 1)
    add(vault, LATER)
    return made


def held(window):
    return set(statements(window.workspace.session.vault))


def pick_file(qtbot, window, parent, text, path):
    click(qtbot, parent, text)
    choose_path(window, path)
    settle(qtbot, window)
    [dialog] = dialogs(window)
    return dialog


def test_a_forgotten_person_is_still_gone_after_going_back(qtbot, vault):
    add(vault, FERRY)
    add(vault, "Keeps a quokka in the orangery", "Ottoline")
    DirectAgent(vault)
    back_up_days_ago(vault, 3)
    add(vault, LATER)
    forget(vault, Target(entity_ids=(find_entity(vault, "Ottoline").id,)))
    window = open_window(qtbot, vault)

    dialog = ask_to_restore(qtbot, window)
    for promise in ("goes back to last ", "stays forgotten", "is kept", "paused", "are locked"):
        assert promise in shown_text(dialog)
    told = confirm(qtbot, window, dialog, "Restore")
    assert "stays forgotten" in shown_text(told)
    restored = window.workspace.session.vault
    assert held(window) == {FERRY}
    with pytest.raises(NotFoundError):
        find_entity(restored, "Ottoline")
    assert b"quokka" not in decrypted_bytes(restored)
    assert [agent.state for agent in list_agents(restored)] == [AgentState.PAUSED]
    confirm(qtbot, window, told, "Go to Agents")
    assert window.workspace.place.screen is Screen.AGENTS

    confirm(qtbot, window, ask_to_restore(qtbot, window), "Restore")
    assert held(window) == {FERRY, LATER}


def test_a_wrong_passphrase_or_file_closes_nothing(qtbot, vault, backup, tmp_path):
    window = open_window(qtbot, vault)
    workspace = window.workspace
    dialog = ask_to_restore(qtbot, window, passphrase="not the right one")
    assert confirm(qtbot, window, dialog, "Restore") is dialog
    assert "passphrase is wrong" in dialog.error.text()
    assert dialog.secrets.passphrase.text() == ""
    confirm(qtbot, window, dialog, "Cancel")

    (notes := tmp_path / "notes.txt").write_text("Not a backup")
    dialog = pick_file(qtbot, window, workspace.page, "Restore from a file…", notes)
    dialog.secrets.passphrase.setText(PASSPHRASE)
    assert confirm(qtbot, window, dialog, "Restore") is dialog
    assert "not a Memlens backup" in dialog.error.text()
    assert window.workspace is workspace
    assert set(statements(vault)) == {FERRY, LATER}


def test_a_damaged_backup_leaves_the_vault_open_with_the_cause(qtbot, vault, backup):
    backup.path.write_bytes(os.urandom(backup.size))
    window = open_window(qtbot, vault)
    told = confirm(qtbot, window, ask_to_restore(qtbot, window), "Restore")
    assert told.title.text() == "The backup was not restored"
    assert "is damaged" in shown_text(told)
    assert held(window) == {FERRY, LATER}


@pytest.mark.parametrize("stage", ["Preparing the backup", LAST_STAGE])
def test_it_can_be_cancelled_until_its_last_stage(qtbot, vault, backup, monkeypatch, stage):
    report, go_on = Progress.report, threading.Event()

    def pause(progress, now, *counts):
        report(progress, now, *counts)
        if now == stage:
            go_on.wait(60)

    monkeypatch.setattr(Progress, "report", pause)
    window = open_window(qtbot, vault)
    click(qtbot, ask_to_restore(qtbot, window), "Restore")
    try:
        entrance = window.entrance
        qtbot.waitUntil(lambda: entrance.page.progress.stage.text() == stage, timeout=PATIENCE)
        in_time = entrance.page.progress.cancel_button.isVisible()
        if in_time:
            click(qtbot, entrance, "Cancel")
    finally:
        go_on.set()
    told = finish(qtbot, window)
    assert in_time == (stage != LAST_STAGE) == ("Cancelled" in shown_text(told))
    assert held(window) == ({FERRY, LATER} if in_time else {FERRY})


def test_a_ruined_database_is_restored_from_the_unlock_page(qtbot, vault, backup):
    back_up(vault)
    vault.close()
    vault.folder.database.write_bytes(os.urandom(backup.size))
    window = new_window(qtbot, vault.folder.path, passphrase=PASSPHRASE)
    settle(qtbot, window)
    assert "This vault is damaged" in shown_text(window.entrance)

    dialog = ask(qtbot, window, window.entrance, "Restore a backup…")
    dialog.picker.choice.setCurrentIndex(1)
    settle(qtbot, window)
    assert "yesterday" in dialog.headline.text()
    dialog.secrets.passphrase.setText(PASSPHRASE)
    confirm(qtbot, window, confirm(qtbot, window, dialog, "Restore"), "Close")
    assert held(window) == {FERRY}
    ruin = rows(go(qtbot, window, "Backups"))[-1]
    assert "damaged database" in shown_text(ruin)
    assert not ruin.restore_button.isVisible()


def test_the_doctor_leads_from_the_unlock_page_to_a_backup(qtbot, vault, backup):
    vault.close()
    vault.folder.database.write_bytes(os.urandom(backup.size))
    window = new_window(qtbot, vault.folder.path, passphrase=PASSPHRASE)
    settle(qtbot, window)
    doctor = ask(qtbot, window, window.entrance, "Check for damage…")
    doctor.secret.setText(PASSPHRASE)
    confirm(qtbot, window, doctor, "Check")
    dialog = ask(qtbot, window, doctor, "Restore this backup…")
    dialog.secrets.passphrase.setText(PASSPHRASE)
    confirm(qtbot, window, dialog, "Restore")
    assert held(window) == {FERRY}


def test_changes_lost_to_a_cut_off_log_are_brought_up_on_opening(qtbot, vault):
    vault.folder.lost_writes.touch()
    [doctor] = dialogs(open_window(qtbot, vault))
    assert doctor.title.text() == "Check for damage"


def test_quitting_during_a_restore_leaves_a_whole_vault(qtbot, vault, backup):
    window = open_window(qtbot, vault)
    click(qtbot, ask_to_restore(qtbot, window), "Restore")
    qtbot.waitUntil(lambda: window.workspace is None, timeout=PATIENCE)
    with qtbot.waitSignal(window.ended, timeout=PATIENCE):
        window.close()
    with unlock_vault(vault.folder.path, PASSPHRASE) as reopened:
        assert set(statements(reopened)) in ({FERRY}, {FERRY, LATER})


@pytest.mark.parametrize("folder", ["vault", "none yet"])
def test_a_signature_can_be_checked_without_unlocking(qtbot, vault, tmp_path, folder):
    window = new_window(qtbot, tmp_path / folder)
    dialog = ask(qtbot, window, window.entrance, "Check a receipt’s signature…")
    assert isinstance(dialog, SignatureDialog)


def test_a_files_earlier_passphrase_restores_and_leaves_the_vault_locked(qtbot, vault, tmp_path):
    add(vault, FERRY)
    saved = save_backup(vault, tmp_path / "stick.memlens-backup")
    add(vault, LATER)
    vault.close()
    change_passphrase(vault.folder.path, PASSPHRASE, NEW_PASSPHRASE)
    window = new_window(qtbot, vault.folder.path)
    dialog = ask(qtbot, window, window.entrance, "Restore from a backup…")
    assert not dialog.restore_button.isEnabled()
    pick_file(qtbot, window, dialog, "From a file…", saved)
    dialog.secrets.passphrase.setText(PASSPHRASE)
    assert confirm(qtbot, window, dialog, "Restore") is None
    assert "present passphrase" in shown_text(window.entrance)
    assert "wrong" not in shown_text(window.entrance)

    window.entrance.unlock_with(NEW_PASSPHRASE)
    settle(qtbot, window)
    assert held(window) == {FERRY}


def test_a_new_computer_needs_only_the_file_and_the_recovery_key(qtbot, vault, tmp_path):
    add(vault, FERRY)
    key = replace_recovery_key(vault.folder.path, PASSPHRASE)
    saved, home = save_backup(vault, tmp_path / "stick.memlens-backup"), tmp_path / "new"
    window = new_window(qtbot, home)
    dialog = pick_file(qtbot, window, window.entrance, "Restore from a backup…", saved)
    assert "may come back" in shown_text(dialog)
    click(qtbot, dialog, "Use the recovery key instead")
    form = dialog.secrets
    for field in (form.new_passphrase.first, form.new_passphrase.again):
        field.setText(NEW_PASSPHRASE)
    for typed in ("AAAA-BBBB", key):
        assert not vault_exists(home)
        form.recovery_key.setText(typed)
        told = confirm(qtbot, window, dialog, "Restore")
    assert "Take care" in shown_text(told)
    assert held(window) == {FERRY}
    unlock_vault(home, NEW_PASSPHRASE).close()


def test_a_new_computer_takes_later_deletions_from_the_old_ledger(qtbot, vault, tmp_path):
    add(vault, FERRY)
    add(vault, "Keeps a quokka in the orangery", "Ottoline")
    saved = save_backup(vault, tmp_path / "stick.memlens-backup")
    forget(vault, Target(entity_ids=(find_entity(vault, "Ottoline").id,)))
    window = new_window(qtbot, tmp_path / "new")
    dialog = pick_file(qtbot, window, window.entrance, "Restore from a backup…", saved)
    pick_file(qtbot, window, dialog, "Choose a later backup", vault.folder.ledger)
    dialog.secrets.passphrase.setText(PASSPHRASE)
    assert "erased again" in shown_text(confirm(qtbot, window, dialog, "Restore"))
    assert held(window) == {FERRY}


def test_a_restore_from_outside_locks_the_window_and_says_so(qtbot, vault, backup):
    window, path = open_window(qtbot, vault), vault.folder.path
    other = threading.Thread(target=lambda: restore(path, backup.path, passphrase=PASSPHRASE))
    other.start()
    qtbot.waitUntil(lambda: not other.is_alive(), timeout=PATIENCE)
    qtbot.waitUntil(lambda: "was restored" in shown_text(window.entrance), timeout=PATIENCE)
    assert window.workspace is None
    assert isinstance(window.entrance.page, UnlockPage)
    assert list_backups(path)[0].occasion is Occasion.BEFORE_RESTORE

import subprocess
import sys

import pytest
from PySide6.QtCore import Qt

from app.agents.link.caller import ask_to_lock
from app.backups.making import back_up, save_backup
from app.keys.destroying import destroy_vault
from app.keys.replacing import replace_database_key
from app.vault import vault_exists
from tests.support.backup_clicks import PATIENCE, ask, confirm, rows
from tests.support.desktop import shown_text
from tests.support.vaults import PASSPHRASE, add, statements
from tests.support.workspace import dialogs, go, open_window, settle
from ui.desktop.entrance.forms import UnlockPage
from ui.desktop.entrance.welcome import WelcomePage
from ui.desktop.sidebar import Screen

FERRY = "The ferry leaves at six"


def test_the_key_is_replaced_and_the_vault_and_its_backup_still_open(qtbot, vault):
    add(vault, FERRY)
    back_up(vault)
    old_key, window = vault.keys.database, open_window(qtbot, vault, Screen.BACKUPS)
    dialog = ask(qtbot, window, window.workspace.page, "Replace the database key…")
    for passphrase in ("", "not the right one", PASSPHRASE):
        assert statements(vault) == [FERRY]
        dialog.passphrase.setText(passphrase)
        told = confirm(qtbot, window, dialog, "Replace the key")
    assert told.title.text() == "Your vault has a new key"
    reopened = window.workspace.session.vault
    assert reopened.keys.database != old_key
    assert statements(reopened) == [FERRY]

    confirm(qtbot, window, told, "Close")
    [row] = rows(go(qtbot, window, "Backups"))
    confirm(qtbot, window, row, "Check")
    assert "Whole" in row.verdict.text()


def test_destroying_needs_the_passphrase_and_the_word(qtbot, vault, tmp_path):
    back_up(vault)
    saved = save_backup(vault, tmp_path / "stick.memlens-backup")
    window = open_window(qtbot, vault, Screen.BACKUPS)
    dialog = ask(qtbot, window, window.workspace.page, "Destroy this vault…")
    assert "1 backup" in shown_text(dialog)
    assert str(saved) in shown_text(dialog)
    dialog.passphrase.setText(PASSPHRASE)
    dialog.word.setText("destroy")
    dialog.word.setFocus()
    qtbot.keyClick(dialog.word, Qt.Key.Key_Return)
    settle(qtbot, window)
    assert dialogs(window) == []

    dialog = ask(qtbot, window, window.workspace.page, "Destroy this vault…")
    for passphrase, word in ((PASSPHRASE, "yes"), ("not it", "destroy"), (PASSPHRASE, "Destroy")):
        assert statements(vault) == []
        dialog.passphrase.setText(passphrase)
        dialog.word.setText(word)
        confirm(qtbot, window, dialog, "Destroy the vault")
    assert isinstance(window.entrance.page, WelcomePage)
    assert "Your vault is destroyed" in shown_text(window.entrance)
    assert (vault_exists(vault.folder.path), saved.exists()) == (False, True)


@pytest.mark.parametrize(
    ("deed", "page", "said"),
    [
        (replace_database_key, UnlockPage, "key was replaced"),
        (destroy_vault, WelcomePage, "was destroyed"),
    ],
)
def test_what_another_process_does_locks_the_window_and_is_said(qtbot, vault, deed, page, said):
    window = open_window(qtbot, vault)
    code = (
        f"import sys, pathlib; from {deed.__module__} import {deed.__name__} as deed; "
        "deed(pathlib.Path(sys.argv[1]), sys.argv[2])"
    )
    with subprocess.Popen([sys.executable, "-c", code, vault.folder.path, PASSPHRASE]) as other:
        qtbot.waitUntil(lambda: other.poll() is not None, timeout=PATIENCE)
    assert other.returncode == 0
    qtbot.waitUntil(lambda: said in shown_text(window.entrance), timeout=PATIENCE)
    assert window.workspace is None
    assert isinstance(window.entrance.page, page)


def test_a_plain_lock_from_outside_claims_no_more(qtbot, vault):
    window = open_window(qtbot, vault)
    ask_to_lock(vault.folder.path)
    qtbot.waitUntil(lambda: window.workspace is None, timeout=PATIENCE)
    window.entrance.watch.look()
    settle(qtbot, window)
    assert window.entrance.page.news.heading.text() == "Locked from outside this window"

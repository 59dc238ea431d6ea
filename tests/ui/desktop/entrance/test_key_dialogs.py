import pytest
from PySide6.QtCore import Qt

from app.errors import WrongPassphraseError
from app.vault import recover_vault, replace_recovery_key, unlock_vault
from tests.support.desktop import click, settle, shown_text
from tests.support.vaults import PASSPHRASE
from ui.desktop.entrance import open_change_passphrase, open_new_recovery_key

NEW_PASSPHRASE = "seven herons count the reeds"


def test_changing_the_passphrase_needs_the_current_one(qtbot, window, session, vault, reports):
    dialog = open_change_passphrase(window, session)
    assert "Older copies still open with the old" in shown_text(dialog)
    dialog.passphrase.first.setText(NEW_PASSPHRASE)
    dialog.passphrase.again.setText(NEW_PASSPHRASE)
    dialog.current.setText("not the right one")
    click(qtbot, dialog, "Change passphrase")
    settle(qtbot, session.jobs)
    assert "wrong" in dialog.error.text()
    assert dialog.current.text() == ""

    dialog.current.setText(PASSPHRASE)
    qtbot.keyClick(dialog.passphrase.again, Qt.Key.Key_Return)
    settle(qtbot, session.jobs)
    assert reports == [("Your passphrase is changed.", None)]
    unlock_vault(vault.folder.path, NEW_PASSPHRASE).close()


def test_a_new_recovery_key_cannot_be_dismissed_unkept(qtbot, window, session, vault, reports):
    old = replace_recovery_key(vault.folder.path, PASSPHRASE)
    dialog = open_new_recovery_key(window, session)
    dialog.passphrase.setText(PASSPHRASE)
    qtbot.keyClick(dialog.passphrase, Qt.Key.Key_Return)
    settle(qtbot, session.jobs)
    new = dialog.panel.key.text()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    dialog.close()
    assert dialog.isVisible()

    dialog.panel.kept.click()
    click(qtbot, dialog, "Done")
    assert len(reports) == 1
    with pytest.raises(WrongPassphraseError):
        recover_vault(vault.folder.path, old, NEW_PASSPHRASE)
    recover_vault(vault.folder.path, new, NEW_PASSPHRASE).close()


def test_the_first_empty_field_is_the_one_asked_for(qtbot, window, session):
    dialog = open_change_passphrase(window, session)
    click(qtbot, dialog, "Change passphrase")
    assert dialog.error.text() == "Type your current passphrase first."
    assert dialog.focusWidget() is dialog.current

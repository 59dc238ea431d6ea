import pytest
from PySide6.QtCore import Qt

from app.errors import StorageError, WrongPassphraseError
from store.keys import KeyFile
from tests.support.backup_clicks import ask, confirm, finish
from tests.support.desktop import shown_text
from tests.support.vaults import PASSPHRASE, add, statements
from tests.support.workspace import dialogs, open_window
from ui.desktop.sidebar import Screen

NEW = "another long passphrase"


def fill(dialog, new):
    dialog.everything.setChecked(True)
    dialog.passphrase.setText(PASSPHRASE)
    dialog.new_passphrase.first.setText(new)
    dialog.new_passphrase.again.setText(new)


def test_the_limit_is_told_first_and_one_tick_replaces_every_key(qtbot, vault):
    add(vault, "Keeps bees")
    old, window = vault.keys, open_window(qtbot, vault, Screen.BACKUPS)
    dialog = ask(qtbot, window, window.workspace.page, "Replace the database key…")
    assert "does not stop someone who has an old copy" in shown_text(dialog)
    for new, complaint in (("short", "characters"), (PASSPHRASE, "differs")):
        fill(dialog, new)
        assert complaint in confirm(qtbot, window, dialog, "Replace them all").error.text()

    fill(dialog, NEW)
    told = confirm(qtbot, window, dialog, "Replace them all")

    again = window.workspace.session.vault
    assert statements(again) == ["Keeps bees"]
    assert again.keys.master != old.master
    assert again.keys.database != old.database
    key_file = KeyFile(vault.folder.keys)
    assert key_file.unlock_with_recovery_key(told.panel.key.text()) == again.keys
    with pytest.raises(WrongPassphraseError):
        key_file.unlock(PASSPHRASE)
    told.reject()
    assert dialogs(window) == [told]
    told.panel.kept.setChecked(True)
    assert confirm(qtbot, window, told, "Done") is None


def test_the_recovery_key_is_shown_even_if_the_second_step_fails(qtbot, vault, monkeypatch):
    def fail(*_):
        raise StorageError("The disk is full. Nothing was changed.")

    monkeypatch.setattr("app.keys.replacing.replace_key", fail)
    window = open_window(qtbot, vault, Screen.BACKUPS)
    dialog = ask(qtbot, window, window.workspace.page, "Replace the database key…")
    fill(dialog, NEW)
    for field in (dialog.passphrase, dialog.new_passphrase.first, dialog.new_passphrase.again):
        assert not dialog.progress.running
        qtbot.keyClick(field, Qt.Key.Key_Return)
    told = finish(qtbot, window)
    assert told.title.text() == "The database key still needs replacing"
    assert "The disk is full. Old copies" in shown_text(told)
    keys = KeyFile(vault.folder.keys).unlock_with_recovery_key(told.panel.key.text())
    assert keys == window.workspace.session.vault.keys
    told.done(0)

import json
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QVBoxLayout

from app.errors import VaultLockedError, WrongPassphraseError
from app.vault import recover_vault, replace_recovery_key, unlock_vault, vault_exists, vault_version
from tests.support.desktop import click, settle, shown_text
from tests.support.dialogs import choose_path, delete_closed
from tests.support.vaults import PASSPHRASE
from ui.desktop.entrance import Entrance
from ui.desktop.entrance import entrance as entrance_module
from ui.desktop.entrance.forms import UnlockPage
from ui.desktop.entrance.welcome import WelcomePage

NEW_PASSPHRASE = "seven herons count the reeds"


@pytest.fixture
def opened():
    vaults = []
    yield vaults
    for vault, _ in vaults:
        vault.close()


@pytest.fixture
def entrance_at(window, session, opened):
    def make(path):
        entrance = Entrance(session.jobs, path, window)
        QVBoxLayout(window).addWidget(entrance)
        entrance.opened.connect(lambda *result: opened.append(result))
        entrance.show()
        return entrance

    return make


@pytest.fixture
def locked(entrance_at, vault):
    vault.close()
    return entrance_at(vault.folder.path)


def type_twice(fields, first, again=None):
    fields.first.setText(first)
    fields.again.setText(again or first)


def typed_text(widget):
    return "".join(field.text() for field in widget.findChildren(QLineEdit))


def create(qtbot, session, entrance, choice="Create a vault"):
    click(qtbot, entrance, choice)
    type_twice(entrance.page.passphrase, PASSPHRASE)
    click(qtbot, entrance, "Create vault")
    assert typed_text(entrance) == ""
    settle(qtbot, session.jobs)


@pytest.mark.parametrize(("choice", "wants"), [("Create a vault", False), ("Import", True)])
def test_a_new_vault_opens_only_once_its_recovery_key_is_kept(
    qtbot, session, entrance_at, opened, tmp_path, choice, wants
):
    entrance = entrance_at(tmp_path / "new")
    create(qtbot, session, entrance, choice)
    key = entrance.page.panel.key.text()
    click(qtbot, entrance, "Open my vault")
    assert opened == []

    entrance.page.panel.kept.click()
    click(qtbot, entrance, "Open my vault")
    delete_closed()

    [(vault, wants_to_import)] = opened
    assert wants_to_import is wants
    assert vault_version(vault).generation == 0
    assert key not in shown_text(entrance)
    recover_vault(tmp_path / "new", key, NEW_PASSPHRASE).close()


@pytest.mark.parametrize(
    ("first", "again", "message"),
    [("short", "short", "at least 8"), (PASSPHRASE, NEW_PASSPHRASE, "differ")],
)
def test_a_poor_or_mistyped_passphrase_creates_nothing(
    qtbot, session, entrance_at, tmp_path, first, again, message
):
    entrance = entrance_at(tmp_path / "new")
    click(qtbot, entrance, "Create a vault")
    assert str(tmp_path / "new") in shown_text(entrance)
    type_twice(entrance.page.passphrase, first, again)
    click(qtbot, entrance, "Create vault")
    settle(qtbot, session.jobs)
    assert message in entrance.page.error.text()
    assert not vault_exists(tmp_path / "new")


def test_the_recovery_key_can_be_copied_and_saved_but_not_beside_the_vault(
    qtbot, window, session, entrance_at, tmp_path
):
    entrance = entrance_at(tmp_path / "new")
    create(qtbot, session, entrance)
    key = entrance.page.panel.key.text()
    click(qtbot, entrance, "Copy")
    assert QApplication.clipboard().text() == key
    QApplication.clipboard().clear()

    for path in (tmp_path / "key.txt", tmp_path / "new" / "key.txt"):
        click(qtbot, entrance, "Save to a file")
        choose_path(window, path)
        settle(qtbot, session.jobs)
    assert key in (tmp_path / "key.txt").read_text()
    assert not (tmp_path / "new" / "key.txt").exists()
    assert "outside the vault" in shown_text(entrance)


def test_a_wrong_passphrase_is_cleared_and_the_right_one_opens(qtbot, session, locked, opened):
    for passphrase in ("not the right one", PASSPHRASE):
        assert opened == []
        qtbot.keyClicks(locked.page.passphrase, passphrase)
        qtbot.keyClick(locked.page.passphrase, Qt.Key.Key_Return)
        assert typed_text(locked) == ""
        assert locked.page.progress.running
        settle(qtbot, session.jobs)
        assert ("passphrase is wrong" in shown_text(locked)) == (passphrase != PASSPHRASE)
    assert len(opened) == 1


@pytest.mark.parametrize(
    ("change", "heading"), [({"checksum": ""}, "is damaged"), ({"format": 99}, "newer Memlens")]
)
def test_damage_and_a_newer_format_are_told_apart(qtbot, session, vault, locked, change, heading):
    keys = vault.folder.keys
    keys.write_text(json.dumps(json.loads(keys.read_text()) | change))
    locked.unlock_with(PASSPHRASE)
    settle(qtbot, session.jobs)
    assert heading in locked.page.trouble.heading.text()
    assert "wrong" not in shown_text(locked)


def test_the_recovery_key_sets_a_new_passphrase(qtbot, session, vault, locked, opened):
    key = replace_recovery_key(vault.folder.path, PASSPHRASE)
    click(qtbot, locked, "I forgot")
    type_twice(locked.page.passphrase, NEW_PASSPHRASE)
    for typed in ("AAAA-BBBB", key.lower()):
        assert opened == []
        locked.page.recovery_key.setText(typed)
        click(qtbot, locked, "Set passphrase")
        settle(qtbot, session.jobs)
    assert len(opened) == 1
    assert typed_text(locked) == ""
    unlock_vault(vault.folder.path, NEW_PASSPHRASE).close()
    with pytest.raises(WrongPassphraseError):
        unlock_vault(vault.folder.path, PASSPHRASE)


@pytest.mark.parametrize("how", ["cancel", "reset", "discard", "delete"])
def test_a_vault_that_is_no_longer_wanted_does_not_stay_open(
    qtbot, session, locked, opened, monkeypatch, how
):
    unlocked, ready = [], threading.Event()

    def watched(*arguments):
        unlocked.append(unlock_vault(*arguments))
        ready.set()
        return unlocked[0]

    monkeypatch.setattr(entrance_module, "unlock_vault", watched)
    locked.unlock_with(PASSPHRASE)
    assert ready.wait(60)
    {
        "cancel": locked.page.progress.cancel,
        "reset": locked.reset,
        "discard": session.jobs.discard_all,
        "delete": locked.deleteLater,
    }[how]()
    delete_closed()
    settle(qtbot, session.jobs)
    assert opened == []
    with pytest.raises(VaultLockedError):
        vault_version(unlocked[0])


def test_another_folder_is_taken_only_when_it_holds_a_vault(
    qtbot, window, session, vault, entrance_at, tmp_path
):
    entrance = entrance_at(tmp_path / "new")
    click(qtbot, entrance, "Open a vault in another")
    choose_path(window, tmp_path)
    settle(qtbot, session.jobs)
    assert "There is no vault in" in shown_text(entrance)
    assert entrance.vault_path == tmp_path / "new"

    click(qtbot, entrance, "Open a vault in another")
    choose_path(window, vault.folder.path)
    settle(qtbot, session.jobs)
    assert entrance.vault_path == vault.folder.path
    assert isinstance(entrance.page, UnlockPage)


def test_with_no_vault_a_given_passphrase_leaves_the_first_choices(qtbot, entrance_at, tmp_path):
    entrance = entrance_at(tmp_path / "new")
    entrance.unlock_with(PASSPHRASE)
    assert isinstance(entrance.page, WelcomePage)
    with qtbot.waitSignal(entrance.demo_requested):
        click(qtbot, entrance, "Try the demo")


def test_enter_opens_a_new_vault_only_after_the_tick(qtbot, session, entrance_at, opened, tmp_path):
    entrance = entrance_at(tmp_path / "new")
    create(qtbot, session, entrance, "Create a vault")
    kept = entrance.page.panel.kept
    entrance.activateWindow()
    qtbot.waitUntil(kept.hasFocus)
    qtbot.keyClick(kept, Qt.Key.Key_Return)
    assert opened == []
    qtbot.keyClick(kept, Qt.Key.Key_Space)
    qtbot.keyClick(kept, Qt.Key.Key_Return)
    assert len(opened) == 1

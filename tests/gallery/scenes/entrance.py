"""The first run, unlocking, and changing what unlocks."""

from app.translation import tr
from tests.support.vaults import PASSPHRASE
from ui.desktop.window.actions import Act


def first_run(stage):
    window = stage.restart(stage.folder / "new")
    yield "welcome", window
    stage.click("Import memories")
    stage.click("Create vault")
    yield "too-short", window
    _type_twice(window.entrance.page.passphrase, PASSPHRASE)
    stage.click("Create vault")
    yield "recovery-key", window
    stage.click("I have kept")
    stage.click("Open my vault")
    yield "inside", window


def locked(stage):
    window = stage.restart(stage.vault.folder.path)
    yield "unlock", window
    page = window.entrance.page
    page.progress.start(tr("Unlocking…"))
    yield "working", window
    page.progress.finish()
    stage.click("I forgot")
    yield "recover", window


def keys(stage):
    stage.trigger(Act.CHANGE_PASSPHRASE)
    stage.click("Change passphrase")
    yield "passphrase", stage.dialog()
    stage.close_dialogs()
    stage.trigger(Act.NEW_RECOVERY_KEY)
    yield "recovery", stage.dialog()
    stage.dialog().passphrase.setText(stage.content.passphrase)
    stage.click("Make a new key")
    yield "new-recovery", stage.dialog()


def _type_twice(fields, passphrase):
    fields.first.setText(passphrase)
    fields.again.setText(passphrase)

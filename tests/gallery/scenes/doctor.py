"""Checking for damage, on a sound vault and on one that will not unlock."""

from tests.support.harm import Closed
from ui.desktop.window.actions import Act


def sound(stage):
    stage.trigger(Act.DOCTOR)
    yield "checked", stage.dialog()


def damaged(stage):
    path = stage.vault.folder.path
    stage.close()
    vault = stage.content.open_copy(path.with_name("harmed"))
    Closed(vault).flip_in("message_search_data")
    window = stage.restart(vault.folder.path)
    window.entrance.unlock_with(stage.content.passphrase)
    yield "unlock", window
    stage.click("Check for damage")
    yield "asking", stage.dialog()
    stage.dialog().secret.setText(stage.content.passphrase)
    stage.click("Check")
    yield "findings", stage.dialog()

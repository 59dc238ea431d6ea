"""The whole main job in the real window. The people are invented."""

import json

from PySide6.QtCore import Qt

from tests.support.desktop import shown_text
from tests.support.dialogs import choose_path
from tests.support.vaults import PASSPHRASE, decrypted_bytes, statements
from tests.support.workspace import new_window

NOTES = [
    {"statement": "Ida hides a spare key in the harpsichord", "person": "Ida"},
    {"statement": "Ida leads the finance team", "person": "Ida"},
    {"statement": "The report launches in March", "project": "Cedar"},
]
GRAPH = [
    {"type": "entity", "name": "Bo", "entityType": "person", "observations": ["Keeps bees"]},
    {"type": "relation", "from": "Bo", "to": "Hive 2", "relationType": "tends"},
]


def written(path, rows):
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_from_first_run_to_receipt(qtbot, owner_at, tmp_path):
    window = new_window(qtbot, tmp_path / "vault")
    # Tall enough for the sidebar to name people.
    window.resize(1360, 820)
    owner = owner_at(window)

    owner.click("Import")
    owner.type(window.entrance.page.passphrase.first, PASSPHRASE)
    owner.type(window.entrance.page.passphrase.again, PASSPHRASE)
    owner.click("Create vault")
    window.entrance.page.panel.kept.click()
    owner.click("Open my vault")
    owner.click("Choose a file")
    choose_path(window, written(tmp_path / "notes.jsonl", NOTES))
    owner.wait()
    owner.click("Import 3 memories")
    vault = window.workspace.session.vault

    owner.click_in_menu(window.acts.menus["File"], "Import")
    owner.click("Choose a file")
    choose_path(window, written(tmp_path / "memory.jsonl", GRAPH))
    owner.wait()
    owner.dialog.preview.review.click()
    owner.wait()
    owner.click("Import 2")
    owner.click("Go to the inbox")
    assert len(statements(vault)) == 3
    owner.press(Qt.Key.Key_A)
    owner.click("Approve")
    assert len(statements(vault)) == 5

    owner.go("All memories")
    owner.search("lanches")
    owner.click("Did you mean")
    owner.click_row(owner.page.list, 0)
    owner.click("Edit")
    owner.type(owner.dialog.statement, "The report launches in April")
    owner.click("Save")
    assert "Was: “The report launches in March”" in shown_text(owner.page.detail)
    owner.click("Retire")
    assert statements(vault, "status:retired") == ["The report launches in April"]

    owner.go("Ida")
    assert "harpsichord" in shown_text(owner.page.summary)
    assert b"harpsichord" in decrypted_bytes(vault)
    owner.search("spare key")
    owner.click_row(owner.page.list, 0)
    owner.click("Forget…")
    owner.click("Forget 1 memory")

    assert "No copy is left in this vault" in shown_text(owner.dialog)
    assert "The other 4 memories are unchanged" in shown_text(owner.dialog)
    assert b"harpsichord" not in decrypted_bytes(vault)
    owner.click("Save receipt")
    choose_path(window, tmp_path / "receipt.json")
    owner.wait()
    pages = {
        one["place"]: one for one in json.loads((tmp_path / "receipt.json").read_text())["checks"]
    }
    assert pages["database_pages"]["before"] > pages["database_pages"]["after"] == 0
    owner.click("Done")
    assert "harpsichord" not in shown_text(window)
    assert "Ida leads the finance team." in shown_text(window)

    owner.click("Lock")
    assert "Ida" not in shown_text(window)
    owner.type(window.entrance.page.passphrase, PASSPHRASE)
    owner.click("Unlock")
    owner.go("Find a phrase…")
    owner.type(owner.dialog.phrase, "harpsichord")
    owner.click(owner.dialog.search_button.text())
    assert "nowhere" in shown_text(owner.dialog).lower()

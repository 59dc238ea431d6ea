"""The Settings screen in the real window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from app.meaning.download import delete_download, download, is_downloaded
from app.meaning.errors import ModelError
from app.meaning.loading import unload
from app.meaning.switching import turn_on
from tests.support.desktop import click
from tests.support.hub import hub  # noqa: F401
from tests.support.meaning import stored_vectors, with_meaning, without_the_extra
from tests.support.vaults import add, import_rows
from tests.support.workspace import dialogs, go, open_window, press, search, settle
from ui.desktop.theme import Mode
from ui.desktop.window.settings import Settings


def until(qtbot, condition):
    qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


def test_from_a_failed_download_to_on_and_off_again(qtbot, vault, request):
    server = request.getfixturevalue("hub")
    add(vault, "Keeps bees")
    window = open_window(qtbot, vault)
    press(qtbot, Qt.Key.Key_Comma, Qt.KeyboardModifier.ControlModifier)
    settle(qtbot, window)
    section = window.workspace.page.meaning
    assert "24 MB, from Hugging Face" in section.detail.text() and not server.requests

    server.status = 503
    section.toggle.click()
    until(qtbot, lambda: "HTTP 503" in section.notice.text.text())
    server.status = 200
    window.meaning.worker.pause(True)
    section.again.click()
    until(qtbot, lambda: "Everything can be found by meaning" in section.detail.text())
    assert stored_vectors(vault) == 1 and section.notice.isHidden()

    section.pause.click()
    add(vault, "Rows a boat")
    until(qtbot, lambda: section.reading.stage.text() == "Paused at 1 of 2")
    section.pause.click()
    until(qtbot, lambda: stored_vectors(vault) == 2)

    section.toggle.click()
    [dialog] = dialogs(window)
    dialog.findChild(QCheckBox).click()
    dialog.accept()
    until(qtbot, lambda: section.state.text() == "Off")
    assert stored_vectors(vault) == 0 and not is_downloaded()


def test_a_model_that_went_missing_is_downloaded_again_only_when_asked(qtbot, vault, request):
    server = request.getfixturevalue("hub")
    download()
    turn_on(vault)
    delete_download()
    unload()
    section = go(qtbot, open_window(qtbot, vault), "Settings").meaning
    until(qtbot, lambda: "The model is missing" in section.notice.text.text())
    assert section.again.text().startswith("Download it again") and len(server.requests) == 2
    section.again.click()
    until(qtbot, lambda: "Everything can be found by meaning" in section.detail.text())


def test_without_the_extra_it_says_how_to_get_it_and_the_rest_works(qtbot, vault, monkeypatch):
    without_the_extra(monkeypatch)
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "Settings")
    assert "pip install" in page.meaning.detail.text() and page.meaning.toggle.isHidden()

    qtbot.keyClick(page.appearance.control, Qt.Key.Key_End)
    assert Settings().appearance is Mode.DARK
    window.acts.appearances[Mode.SYSTEM].trigger()
    assert page.appearance.control.currentText() == "Same as the system"
    page.links["Passphrase"].control.click()
    [dialog] = dialogs(window)
    assert "passphrase" in dialog.title.text()
    dialog.done(0)


def test_an_empty_search_says_how_search_by_meaning_stands(qtbot, vault, tmp_path, monkeypatch):
    def said(text):
        search(qtbot, window, text)
        return window.workspace.page.empty.guidance.text()

    def fail(_):
        raise ModelError("It is gone.")

    add(vault, "Keeps bees")
    window = open_window(qtbot, vault)
    worker = window.meaning.worker
    until(qtbot, lambda: worker.reading)
    assert "Turn on search by meaning" in said("tax return")
    assert "meaning" not in said("tax")

    with_meaning(vault)
    until(qtbot, lambda: worker.reading.on and not worker.reading.waiting)
    assert "meaning" not in said("tax return")
    worker.pause(True)
    import_rows(vault, tmp_path / "a.jsonl", [{"statement": f"Hive {n} hums"} for n in range(12)])
    until(qtbot, lambda: worker.reading.waiting == 12)
    assert "12 memories and messages can only be found by their words" in said("tax")

    monkeypatch.setattr("app.meaning.worker.load_model", fail)
    until(qtbot, lambda: worker.reading.trouble)
    assert "Search by meaning is not working" in said("tax return")
    click(qtbot, window.workspace.page.empty, "Open Settings")
    assert window.workspace.page.meaning.isVisible()

import threading

import pytest
import shiboken6
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QLineEdit, QScrollArea

from ui.desktop.jobs import Jobs
from ui.desktop.theme import colour
from ui.desktop.widgets import Dialog, Label, choose_file_to_open, choose_file_to_save


def test_a_dialog_fits_its_content_then_scrolls_and_is_deleted(pane, qtbot):
    dialog = Dialog(pane, "Forget this?")
    dialog.body.addWidget(Label("word " * 60))
    dialog.open()
    bar = dialog.findChild(QScrollArea).verticalScrollBar()
    qtbot.waitUntil(lambda: bar.maximum() == 0)
    short = dialog.height()
    dialog.body.addWidget(Label("line\n" * 300))
    qtbot.waitUntil(lambda: bar.maximum() > 0 and dialog.height() > short)
    assert dialog.height() < dialog.screen().availableGeometry().height()
    dialog.reject()
    qtbot.waitUntil(lambda: not shiboken6.isValid(dialog))


def test_the_keyboard_goes_through_the_fields_and_then_the_buttons(pane, qtbot):
    pressed = []
    dialog = Dialog(pane, "Rename")
    cancel = dialog.add_button("Cancel", lambda: pressed.append("cancel"))
    dialog.add_button("Save", lambda: pressed.append("save"), default=True)
    field = QLineEdit()
    dialog.body.addWidget(field)
    dialog.open()
    qtbot.waitUntil(lambda: dialog.focusWidget() is field)
    qtbot.keyClick(field, Qt.Key.Key_Return)
    qtbot.keyClick(field, Qt.Key.Key_Tab)
    assert dialog.focusWidget() is cancel
    qtbot.keyClick(cancel, Qt.Key.Key_Return)
    assert pressed == ["save", "cancel"]


def test_escape_during_work_cancels_the_job_and_keeps_the_dialog(pane, qtbot):
    dialog, jobs, gate = Dialog(pane, "Import"), Jobs(), threading.Event()
    button = dialog.add_button("Import", dialog.accept)
    dialog.open()

    def stopped(error):
        dialog.progress.finish()
        dialog.show_error(str(error))

    job = jobs.run(lambda p: gate.wait(30) and p.report(""), print, stopped, owner=dialog)
    dialog.progress.start("Reading", job)
    dialog.progress.report("Reading", 2**40, 2**41)
    assert dialog.progress.bar.value() * 2 == dialog.progress.bar.maximum()
    assert not button.isEnabled()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    gate.set()
    jobs.wait()
    assert dialog.error.isVisible()
    assert dialog.error.text().startswith("Cancelled")
    assert button.isEnabled()


@pytest.mark.parametrize("ending", ["open", "save", "destroyed"])
def test_choosing_a_file_leaves_no_folder_in_the_settings(pane, qtbot, tmp_path, ending):
    folder = tmp_path / "private-clinic"
    folder.mkdir()
    (folder / "notes.json").touch()
    chosen = []
    if ending == "save":
        dialog = choose_file_to_save(pane, "Save", "receipt.json", chosen.append)
    else:
        dialog = choose_file_to_open(pane, "Import", chosen.append)
    dialog.setDirectory(str(folder))
    dialog.findChild(QLineEdit, "fileNameEdit").setText("new" if ending == "save" else "notes.json")
    if ending == "destroyed":
        dialog.deleteLater()
    else:
        dialog.accept()
    qtbot.waitUntil(lambda: not shiboken6.isValid(dialog))
    expected = {"open": [folder / "notes.json"], "save": [folder / "new.json"], "destroyed": []}
    assert chosen == expected[ending]
    settings = QSettings(QSettings.Scope.UserScope, "QtProject")
    assert "FileDialog/viewMode" in settings.allKeys()
    assert [key for key in settings.allKeys() if "clinic" in str(settings.value(key))] == []


def test_the_names_that_a_file_chooser_suggests_have_a_ground(pane):
    dialog = choose_file_to_open(pane, "Import", lambda _: None)
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    picture = field.completer().popup().grab().toImage()
    dialog.reject()
    assert picture.pixelColor(picture.rect().center()) == colour("control")

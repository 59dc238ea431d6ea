import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app.errors import StorageError
from tests.support.desktop import click, shown_text
from tests.support.workspace import dialogs, open_window, settle
from ui.desktop import application as start
from ui.desktop.faults import FaultDialog, FaultWatch

SECRET = "Ottoline keeps a quokka"


def fail(*_):
    try:
        {}[SECRET]
    except KeyError as error:
        raise RuntimeError(SECRET) from error


@pytest.fixture
def window(qtbot, vault):
    window = open_window(qtbot, vault)
    window.faults = FaultWatch(window)
    window.faults.refused.connect(window.toast.show_message)
    window.jobs.faulted.connect(window.faults.show)
    return window


def in_a_slot(window):
    QTimer.singleShot(0, fail)


def in_a_thread(window):
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()


def in_a_job(window):
    window.jobs.run(fail, print, lambda _: None, owner=window)


@pytest.mark.parametrize("cause", [in_a_slot, in_a_thread, in_a_job])
def test_a_fault_shows_once_with_a_report_that_quotes_nothing(qtbot, window, cause, capfd):
    with window.faults.watching():
        cause(window)
        qtbot.waitUntil(lambda: bool(dialogs(window)))
        [dialog] = dialogs(window)
        report = dialog.report.toPlainText()
        told = f"{shown_text(dialog)} {report} {capfd.readouterr().err}"
        click(qtbot, dialog, "Carry on")
        cause(window)
        settle(qtbot, window)

    assert "RuntimeError" in report and "Caused by KeyError" in report and "in fail" in report
    assert "quokka" not in told and "/" not in report
    assert dialogs(window) == []


def test_an_expected_error_is_no_fault(qtbot, window):
    def refuse():
        raise StorageError("The disk is full.")

    with window.faults.watching():
        QTimer.singleShot(0, refuse)
        qtbot.waitUntil(lambda: "The disk is full." in shown_text(window.toast))
    assert dialogs(window) == []


def test_the_report_is_copied_and_saved(qtbot, window, tmp_path):
    window.faults.show("ValueError")
    [dialog] = dialogs(window)
    click(qtbot, dialog, "Copy the report")
    dialog.save(tmp_path / "missing" / "fault.txt")
    assert "could not be saved" in dialog.error.text()

    dialog.save(tmp_path / "fault.txt")
    assert (tmp_path / "fault.txt").read_text().strip() == QApplication.clipboard().text()
    assert QApplication.clipboard().text().endswith("ValueError")
    assert dialog.error.isHidden()


def test_a_window_that_cannot_open_says_so(qapp, tmp_path, monkeypatch):
    told = []
    monkeypatch.setattr("ui.desktop.window.MainWindow", lambda *_, **__: fail())
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)

    def read_and_close():
        dialog = QApplication.activeModalWidget()
        told.append((type(dialog), shown_text(dialog)))
        dialog.accept()

    QTimer.singleShot(0, read_and_close)
    with pytest.raises(RuntimeError):
        start.run_window(tmp_path / "vault", demo=True)
    [(kind, text)] = told
    assert kind is FaultDialog and "could not open" in text

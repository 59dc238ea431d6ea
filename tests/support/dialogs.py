"""Fixtures for testing a dialog or a screen on a real vault, without the main window."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QWidget

from ui.desktop import theme
from ui.desktop.jobs import Jobs
from ui.desktop.session import Session


@pytest.fixture
def window(qapp):
    theme.install(qapp)
    widget = QWidget()
    widget.resize(900, 700)
    widget.show()
    yield widget
    for dialog in widget.findChildren(QDialog):
        dialog.done(0)
    widget.deleteLater()
    delete_closed()


@pytest.fixture
def session(window, vault):
    jobs, unseen = Jobs(), []
    jobs.failed.connect(unseen.append)
    yield Session(vault, jobs)
    jobs.discard_all()
    assert jobs.wait()
    assert unseen == []


@pytest.fixture
def reports(session):
    """Each toast's message and undo step."""
    told = []
    session.announced.connect(lambda *report: told.append(report))
    return told


def delete_closed():
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def showing(window, dialog_type):
    [found] = [one for one in window.findChildren(dialog_type) if one.isVisible()]
    return found


def choose_path(window, path):
    """Answers the open file chooser as someone typing a path would."""
    chooser = showing(window, QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()

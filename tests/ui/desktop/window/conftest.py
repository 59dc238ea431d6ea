import pytest
from PySide6.QtWidgets import QSystemTrayIcon

from tests.support.computer import keychain  # noqa: F401


class Desktop:
    """Qt's offscreen platform has no tray, so this stands in for one."""

    def __init__(self):
        self.has_tray = True
        self.messages = []


@pytest.fixture
def desktop(monkeypatch):
    made = Desktop()
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: made.has_tray)
    monkeypatch.setattr(QSystemTrayIcon, "supportsMessages", lambda _: True)
    monkeypatch.setattr(QSystemTrayIcon, "setVisible", lambda *_: None)
    monkeypatch.setattr(
        QSystemTrayIcon, "showMessage", lambda _, __, text, ___: made.messages.append(text)
    )
    return made

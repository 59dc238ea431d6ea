import pytest
from PySide6.QtCore import QSettings


@pytest.fixture(autouse=True)
def _fresh_settings():
    """A window saves its size on closing, and in a short one the sidebar names nobody."""
    stored = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "memlens", "window")
    stored.clear()
    yield
    stored.clear()

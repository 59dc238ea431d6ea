import pytest
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ui.desktop import theme


@pytest.fixture(autouse=True)
def _themed(qapp):
    theme.install(qapp)


@pytest.fixture
def pane(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    QVBoxLayout(widget)
    widget.resize(320, 400)
    widget.show()
    return widget

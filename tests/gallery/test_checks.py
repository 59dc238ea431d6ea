"""Each check notices a fault that was planted for it."""

import pytest
from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QLabel,
    QLineEdit,
    QListView,
    QMenuBar,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from tests.gallery.checks import faults_in
from tests.gallery.pseudo import PseudoTranslations
from tests.gallery.untranslated import Untranslated
from tests.support.vaults import add
from ui.desktop import theme
from ui.desktop.widgets import Button, Kind, Label, Row, RowList, Sheet, Tabs, labelled


@pytest.fixture
def form(qapp, qtbot):
    theme.install(qapp)
    widget = QWidget()
    qtbot.addWidget(widget)
    rows = RowList("Files")
    rows.set_rows([Row("Notes", "Read today", "New")])
    column = QVBoxLayout(widget)
    for part in (Tabs(["One", "Two"]), labelled("Name", QLineEdit()), QCheckBox("Keep"), rows):
        column.addWidget(part)
    for kind in (Kind.DEFAULT, Kind.PRIMARY, Kind.DANGER, Kind.LINK):
        column.addWidget(Button("Save", kind))
    widget.resize(360, 560)
    return widget


def shown(qtbot, form, *added):
    for widget in added:
        form.layout().addWidget(widget)
    with qtbot.waitExposed(form):
        form.show()
    return form


def changed(widget, **properties):
    for name, value in properties.items():
        widget.setProperty(name, value)
    return widget


class Painting(QWidget):
    def paintEvent(self, event):
        with QPainter(self) as painter:
            painter.drawText(0, 20, "Seven memories")


class Unmarked(QAbstractButton):
    def paintEvent(self, event):
        pass


def blank_rows():
    rows = QListView(accessibleName="Blanks")
    rows.setModel(QStringListModel([""], rows))
    return rows


def same_letter():
    bar = QMenuBar(nativeMenuBar=False)
    menu = bar.addMenu("View")
    menu.addAction("&People")
    menu.addAction("&Privacy")
    return bar


def same_key():
    holder = Label("Keys")
    for _ in range(2):
        QShortcut(QKeySequence("Ctrl+K"), holder)
    return holder


def piled_up():
    holder = QWidget(minimumHeight=40)
    for text in ("Under", "Over"):
        QLabel(text, holder)
    return holder


def poking_out():
    holder = QWidget(minimumHeight=40)
    QPushButton("Half", holder).move(300, 0)
    return holder


PLANTED = {
    "name: QLineEdit has no": QLineEdit,
    "name: Button has no": lambda: Button("", icon="add"),
    "name: Painting paints text": lambda: Painting(minimumHeight=30),
    "rows: a row of QListView": blank_rows,
    "shortcut: Alt+P means": same_letter,
    "shortcut: Ctrl+K means": same_key,
    "fit: QWidget is 3": lambda: QWidget(minimumHeight=3000),
    "lacks": lambda: changed(Label("Many words. " * 20), maximumHeight=24),
    "px too wide": lambda: Sheet("Wide", QWidget(minimumWidth=900)),
    "fit: the text of QLabel": lambda: QLabel("Far too many words", maximumWidth=40),
    "“Under” overlaps QLabel “Over”": piled_up,
    "“Half” is cut off by": poking_out,
    "“Approve all” is squeezed": lambda: changed(Button("Approve all"), maximumWidth=40),
    "text of QLabel “Pale” is #999999 on #ffffff, 2.85:1": lambda: QLabel(
        "Pale", styleSheet="color: #999999"
    ),
    "text of QLineEdit “Hint”": lambda: QLineEdit(
        accessibleName="Hint", placeholderText="Type", styleSheet="placeholder-text-color: #aaaaaa"
    ),
    "“Dim” under the mouse": lambda: QPushButton("Dim", styleSheet=":hover {background: #333333}"),
    "outline of QLineEdit": lambda: QLineEdit(
        accessibleName="A", styleSheet="border-color: #dddddd"
    ),
    "Tab does not reach Button “Far”": lambda: changed(
        Button("Far"), focusPolicy=Qt.FocusPolicy.NoFocus
    ),
    "Tab cannot leave QPlainTextEdit": lambda: QPlainTextEdit(accessibleName="Trap"),
    "focus does not show on Unmarked": lambda: Unmarked(text="Plain", minimumHeight=30),
}


@pytest.mark.parametrize("mode", [theme.Mode.LIGHT, theme.Mode.DARK])
def test_the_shared_parts_have_no_fault(qapp, qtbot, form, mode):
    theme.install(qapp).set_mode(mode)
    try:
        assert faults_in(shown(qtbot, form), set()) == []
    finally:
        theme.install(qapp).set_mode(theme.Mode.SYSTEM)


@pytest.mark.parametrize("expected", PLANTED)
def test_a_planted_fault_is_found(qtbot, form, expected):
    assert expected in "\n".join(faults_in(shown(qtbot, form, PLANTED[expected]()), set()))


def test_only_words_from_neither_catalogue_nor_vault_are_untranslated(qtbot, vault, tmp_path):
    add(vault, "Prefers green tea")
    sentence = PseudoTranslations().gettext("About {name}").format(name="anyone")
    holder = QWidget()
    qtbot.addWidget(holder)
    QVBoxLayout(holder)
    shown(qtbot, holder, QLabel(sentence), QLabel("Prefers green tea"), QLabel("Left behind"))
    found = list(Untranslated(vault, tmp_path).within(holder))
    assert found == ["untranslated: “Left behind” of QLabel “Left behind”"]

from dataclasses import replace

import pytest
from PySide6.QtCore import QItemSelectionModel, QPoint, Qt
from PySide6.QtWidgets import QLineEdit

from app.exchange.naming.shapes import FoundName, NameChoice
from app.vocabulary import EntityKind
from ui.desktop.exchange.name_rows import Column
from ui.desktop.exchange.name_table import NameTable

PERSON, PROJECT = EntityKind.PERSON, EntityKind.PROJECT
NAMES = (
    FoundName("You", PERSON, 12, "Lives in Ghent.", is_owner=True),
    FoundName("Bea", PERSON, 4, "Bea <b>runs</b> the choir."),
    FoundName("Beatrice Olsen", PERSON, 3, "Beatrice Olsen is the treasurer."),
    FoundName("Heron", PERSON, 2, "Heron wants a new logo."),
    FoundName("Wim", PERSON, 2, "Name: Wim", is_owner=True),
)


@pytest.fixture
def names(qtbot, qtmodeltester):
    widget = NameTable()
    qtbot.addWidget(widget)
    widget.show_names(NAMES)
    qtmodeltester.check(widget.rows)
    widget.resize(560, widget.sizeHint().height())
    widget.show()
    return widget


def select(names, *rows):
    flags = QItemSelectionModel.SelectionFlag
    names.table.clearSelection()
    for row in rows:
        names.table.selectionModel().select(names.rows.index(row, 0), flags.Select | flags.Rows)


def cells(names, column):
    return [names.rows.index(row, column).data() for row in range(names.rows.rowCount())]


def test_untouched_names_make_no_choices(names):
    assert names.choices() == ()
    assert cells(names, Column.KIND) == ["You", "Person", "Person", "Person", "You"]
    assert not names.change_button.isEnabled()


def test_a_click_on_the_tick_drops_a_name_and_another_brings_it_back(names, qtbot):
    cell = names.table.visualRect(names.rows.index(3, Column.NAME))
    tick = QPoint(cell.left() + 14, cell.center().y())
    for expected in ((NameChoice("Heron", None),), ()):
        with qtbot.waitSignal(names.changed, timeout=1000):
            qtbot.mouseClick(names.table.viewport(), Qt.MouseButton.LeftButton, pos=tick)
        assert names.choices() == expected


def test_several_rows_change_with_one_signal(names, qtbot):
    signals = []
    names.changed.connect(lambda: signals.append(names.choices()))
    select(names, 0, 1, 3)
    names.kind_actions[PROJECT].trigger()
    qtbot.keyClick(names.table, Qt.Key.Key_Space)
    assert signals == [
        (NameChoice("Bea", PROJECT), NameChoice("Heron", PROJECT)),
        (NameChoice("You", None), NameChoice("Bea", None), NameChoice("Heron", None)),
    ]


def test_two_names_become_the_fuller_one(names):
    select(names, 1, 2)
    names.join_action.trigger()
    assert names.choices() == (NameChoice("Bea", PERSON, "Beatrice Olsen"),)
    assert cells(names, Column.NAME)[1] == "Bea → Beatrice Olsen"


def test_the_owner_says_which_name_is_theirs(names):
    select(names, 1)
    names.me_action.trigger()
    select(names, 4)
    names.kind_actions[PERSON].trigger()
    assert names.choices() == (NameChoice("Bea", PERSON, "You"), NameChoice("Wim", PERSON))


@pytest.mark.parametrize(("typed", "name"), [(" Bea  Smit", "Bea Smit"), ("--", None)])
def test_renaming_by_keyboard_survives_new_counts(names, qtbot, typed, name):
    select(names, 1)
    qtbot.keyClick(names.table, Qt.Key.Key_F2)
    editor = names.table.findChild(QLineEdit)
    qtbot.keyClicks(editor, typed)
    names.show_names([replace(one, memories=1) for one in NAMES])
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: names.table.state() is names.table.State.NoState, timeout=1000)
    assert names.choices() == ((NameChoice("Bea", PERSON, name),) if name else ())


def test_a_missed_name_is_added_and_gets_its_count(names, qtbot):
    qtbot.keyClicks(names.missed, "quillpad")
    qtbot.keyClick(names.missed, Qt.Key.Key_Return)
    assert names.add_menu.isVisible()
    names.add_menu.actions()[1].trigger()
    names.add_menu.hide()
    names.show_names([FoundName("quillpad", PROJECT, 7, "quillpad has no tests."), *NAMES])
    assert names.choices() == (NameChoice("quillpad", PROJECT),)
    assert cells(names, Column.MEMORIES)[-1] == "7"


def test_showing_again_keeps_choices_selection_and_scroll(names):
    many = [FoundName(f"Name {number}", PERSON, 1, "") for number in range(40)]
    names.show_names(many)
    names.table.doItemsLayout()
    select(names, 20, 21)
    names.drop_action.trigger()
    names.table.verticalScrollBar().setValue(18)
    names.show_names(many[-2::-1])
    assert [choice.found for choice in names.choices()] == ["Name 20", "Name 21"]
    assert [one.row() for one in names.table.selectionModel().selectedRows()] == [20, 21]
    assert names.table.verticalScrollBar().value() == 18
    assert names.rows.rowCount() == 39
    names.clear()
    assert (names.choices(), names.rows.rowCount()) == ((), 0)

from datetime import date

from PySide6.QtCore import Qt

from app.beliefs.directory import find_entity
from app.beliefs.stages import close_project, reopen_project
from app.history.turns import Event
from app.vocabulary import Kind, Status
from tests.support.desktop import click, shown_text
from tests.support.vaults import add, edit, pass_time, view
from tests.support.workspace import notice_changes, open_window, press, search, settle
from ui.desktop.sidebar import Place, Screen
from ui.desktop.window.actions import Act

_LEFT = Qt.MouseButton.LeftButton


def open_timeline(qtbot, vault, name="Ida"):
    window = open_window(qtbot, vault)
    window.workspace.session.entity_requested.emit(find_entity(vault, name).id)
    page = window.workspace.page
    settle(qtbot, window)
    qtbot.mouseClick(page.tabs, _LEFT, pos=page.tabs.tabRect(2).center())
    settle(qtbot, window)
    return window, page, page.timeline.view


def events(rows):
    return [entry.event for entry in rows.entries]


def test_choosing_an_entry_shows_its_memory_and_keys_act_on_it(qtbot, qtmodeltester, vault):
    first = add(vault, "Ida works at <b>Alder</b>", "Ida")
    pass_time(vault, days=40)
    second = add(vault, "Ida works at Birch", "Ida", replaces=first, valid_from=date(2020, 1, 2))
    window, page, rows = open_timeline(qtbot, vault)
    qtmodeltester.check(rows.rows)
    assert events(rows) == [Event.REPLACED, Event.BEGAN]
    assert list(rows.rows.rows.headings) == [0, 1]
    assert rows.rowHeight(0) > rows.rowHeight(1)
    latest = rows.rows.index(0)
    assert "Replaced “Ida works at <b>Alder</b>”" in latest.data(Qt.ItemDataRole.AccessibleTextRole)
    assert "&lt;b&gt;" in latest.data(Qt.ItemDataRole.ToolTipRole)
    assert not page.search.as_of.isEnabled()

    qtbot.mouseClick(rows.viewport(), _LEFT, pos=rows.visualRect(latest).center())
    rows.setFocus()
    press(qtbot, Qt.Key.Key_Down)
    settle(qtbot, window)
    assert page.detail.reading.detail.memory.id == first
    # No time to load between the two keys.
    press(qtbot, Qt.Key.Key_Up)
    press(qtbot, Qt.Key.Key_Delete)
    settle(qtbot, window)
    assert view(vault, second).status is Status.RETIRED
    assert events(rows) == [Event.RETIRED, Event.REPLACED, Event.BEGAN]
    assert rows.chosen().event is Event.REPLACED

    window.acts[Act.UNDO].trigger()
    settle(qtbot, window)
    assert events(rows) == [Event.REPLACED, Event.BEGAN]
    assert rows.hasFocus()


def test_the_filter_and_the_search_narrow_it(qtbot, vault):
    memory_id = add(vault, "Ida rows on Sundays", "Ida")
    add(vault, "The call ran late", "Ida", kind=Kind.EPISODE)
    window, page, rows = open_timeline(qtbot, vault)
    page.timeline.filter.setCurrentText("Episodes")
    settle(qtbot, window)
    assert events(rows) == [Event.EPISODE]
    page.timeline.filter.setCurrentText("Changes")
    settle(qtbot, window)
    assert "Nothing has changed" in shown_text(page.timeline)
    click(qtbot, page.timeline, "Show 2 entries")

    search(qtbot, window, "sund")
    assert "1 match" in page.subtitle.text()
    qtbot.keyClick(page.search.field, Qt.Key.Key_Down)
    assert rows.chosen().memory_id == memory_id
    search(qtbot, window, "zebra")
    assert page.list.chosen_ids() == []
    click(qtbot, page.timeline, "Clear the search")
    settle(qtbot, window)
    assert len(rows.entries) == 2

    page.tabs.setCurrentIndex(0)
    settle(qtbot, window)
    assert (page.search.status, len(page.list.ids), rows.entries) == (Status.CURRENT, 2, [])
    assert page.list.isVisible()


def test_it_keeps_its_place_and_drops_erased_text(qtbot, vault):
    ids = [add(vault, f"Ida knows {word}", "Ida") for word in map(chr, range(0x4E00, 0x4E14))]
    window, page, rows = open_timeline(qtbot, vault)
    rows.choose(15)
    top, chosen = rows.entries[rows.rowAt(0)], rows.chosen()
    assert top != rows.entries[0]
    edit(vault, ids[0], statement="Ida knows nothing")
    notice_changes(qtbot, window)
    assert (rows.entries[rows.rowAt(0)], rows.chosen()) == (top, chosen)

    window.workspace.session.erased.emit()
    assert rows.entries == []
    assert "knows" not in shown_text(page)


def test_a_row_keeps_no_height_from_the_entry_that_was_there_before(qtbot, vault):
    add(vault, "Ida rows", "Ida")
    pass_time(vault, days=40)
    add(vault, "Ida hums", "Ida")
    window, _, rows = open_timeline(qtbot, vault)
    with_heading = rows.rowHeight(1)
    add(vault, "Ida bakes", "Ida")
    notice_changes(qtbot, window)
    assert rows.rowHeight(1) < rows.rowHeight(2) == with_heading


def test_the_page_leads_to_the_map(qtbot, vault):
    add(vault, "Ida rows", "Ida")
    window, page, _ = open_timeline(qtbot, vault)
    qtbot.mouseClick(page.map_button, _LEFT)
    settle(qtbot, window)
    assert window.workspace.place == Place(Screen.MAP, find_entity(vault, "Ida").id)


def reopened_cedar(vault):
    for unit in ("metres", "litres", "grams"):
        add(vault, f"Write in {unit}", project="Cedar", kind=Kind.CONSTRAINT)
    cedar = find_entity(vault, "Cedar").id
    close_project(vault, cedar)
    reopen_project(vault, cedar)


def test_a_closing_shows_its_memories_when_asked(qtbot, vault):
    reopened_cedar(vault)
    window, page, rows = open_timeline(qtbot, vault, "Cedar")
    shut = [Event.REOPENED, Event.CLOSED, *[Event.BEGAN] * 3]
    assert events(rows) == shut
    closing = rows.rows.index(1)
    assert "3 memories ended with it" in closing.data(Qt.ItemDataRole.AccessibleTextRole)
    qtbot.mouseClick(rows.viewport(), _LEFT, pos=rows.visualRect(closing).center())
    settle(qtbot, window)
    assert events(rows)[2:5] == [Event.ENDED] * 3
    rows.choose(2)
    assert page.list.chosen_ids() == [rows.entries[2].memory_id]
    rows.choose(1)
    qtbot.keyClick(rows, Qt.Key.Key_Return)
    settle(qtbot, window)
    assert events(rows) == shut
    search(qtbot, window, "grams")
    assert events(rows) == [Event.REINSTATED, Event.ENDED, Event.BEGAN]


def test_the_focus_goes_from_the_list_to_the_timeline_and_back(qtbot, vault):
    add(vault, "Ida rows", "Ida")
    window, page, rows = open_timeline(qtbot, vault)
    rows.setFocus()
    for tab, wanted in ((0, page.list), (2, rows)):
        qtbot.mouseClick(page.tabs, _LEFT, pos=page.tabs.tabRect(tab).center())
        settle(qtbot, window)
        assert window.focusWidget() is wanted


def test_the_smallest_window_has_room_for_four_entries(qtbot, vault):
    reopened_cedar(vault)
    window, page, rows = open_timeline(qtbot, vault, "Cedar")
    window.resize(990, 560)
    settle(qtbot, window)
    assert rows.rowViewportPosition(4) <= rows.viewport().height()
    assert not page.setting.isVisible()
    page.tabs.setCurrentIndex(0)
    assert page.setting.isVisible()

import threading

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from app.beliefs.lifecycle import retire
from app.vocabulary import Status
from tests.support.desktop import click, shown_text
from tests.support.vaults import add, import_rows, statements, view
from tests.support.workspace import choose, notice_changes, open_window, press, search, settle
from ui.desktop.memory_list import model
from ui.desktop.theme import font
from ui.desktop.widgets.text_layout import elide, with_match_in_view


def crates(vault, tmp_path, count):
    rows = [{"statement": f"Crate {number} is in the loft"} for number in range(count)]
    import_rows(vault, tmp_path / "crates.jsonl", rows)


def test_only_rows_near_the_view_are_read_and_the_cache_is_bounded(
    qtbot, vault, tmp_path, monkeypatch
):
    monkeypatch.setattr(model, "CACHED_ROWS", 150)
    crates(vault, tmp_path, 600)
    window = open_window(qtbot, vault)
    rows = window.workspace.page.list
    assert len(rows.ids) == 600
    assert len(rows.rows.cache) < 100

    for row in (200, 400, 599):
        rows.scrollTo(rows.rows.index(row))
        qtbot.waitUntil(lambda row=row: rows.rows.cached(row) is not None)
    assert len(rows.rows.cache) <= 150
    assert rows.rows.index(599).data() == view(vault, rows.ids[599]).statement


def test_the_model_obeys_qt(qtbot, qtmodeltester, vault, tmp_path):
    crates(vault, tmp_path, 5)
    window = open_window(qtbot, vault)
    qtmodeltester.check(window.workspace.page.list.rows)


def test_a_refresh_keeps_the_place_and_the_selection(qtbot, vault, tmp_path):
    crates(vault, tmp_path, 200)
    window = open_window(qtbot, vault)
    rows = window.workspace.page.list
    choose(qtbot, window, rows.ids[120])
    press(qtbot, Qt.Key.Key_Up, Qt.KeyboardModifier.ShiftModifier)
    chosen, top = rows.chosen_ids(), rows.ids[rows.rowAt(0)]
    offset = rows.rowViewportPosition(rows.rowAt(0))

    retire(vault, rows.ids[:7])
    add(vault, "A new crate")
    notice_changes(qtbot, window)

    assert len(rows.ids) == 194
    assert len(chosen) == 2
    assert rows.chosen_ids() == chosen
    assert rows.ids[rows.rowAt(0)] == top
    assert rows.rowViewportPosition(rows.rowAt(0)) == offset


def test_select_all_acts_on_rows_that_were_never_read(qtbot, vault, tmp_path):
    crates(vault, tmp_path, 300)
    window = open_window(qtbot, vault)
    page = window.workspace.page
    press(qtbot, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    assert "300 memories selected" in shown_text(page.detail)

    click(qtbot, page.detail, "Retire")
    settle(qtbot, window)
    assert statements(vault) == []
    assert window.toast.label.text().startswith("Retired 300 memories")


def test_a_mixed_selection_says_what_was_left_and_is_acted_on_once(qtbot, vault):
    old, new = add(vault, "The ferry leaves at six"), add(vault, "The bus leaves at seven")
    retire(vault, [old])
    window = open_window(qtbot, vault)
    page = window.workspace.page
    page.search.set_status(None)
    settle(qtbot, window)
    page.list.selectAll()
    release = threading.Event()
    window.jobs.run(lambda _: release.wait(60), str, owner=window)
    press(qtbot, Qt.Key.Key_Delete)
    press(qtbot, Qt.Key.Key_Delete)
    release.set()
    settle(qtbot, window)

    assert view(vault, new).status is Status.RETIRED
    assert "Left 1 memory" in window.toast.label.text()


def test_the_context_menu_offers_what_applies(qtbot, vault):
    memory_id = add(vault, "The ferry leaves at six")
    window = open_window(qtbot, vault)
    choose(qtbot, window, memory_id)
    window.workspace.page.list.customContextMenuRequested.emit(QPoint(40, 20))

    menu = QApplication.activePopupWidget()
    offered = [action.text() for action in menu.actions() if action.text()]
    menu.close()
    changes = ["Replace…", "Add exception…", "File under…", "Pin"]
    assert offered == ["Edit", "Still true", *changes, "Retire", "Export…", "Forget…"]


def test_a_match_far_into_a_statement_is_brought_into_view(qtbot, vault):
    add(vault, "Many words come first. " * 40 + "At last the quokka appears")
    window = open_window(qtbot, vault)
    search(qtbot, window, "quok")
    row = window.workspace.page.list.rows.cached(0)
    line, [(start, end)] = with_match_in_view(row.line, row.marks, font(), 400)
    assert elide(line, font(), 400)[start:end] == "quokka"

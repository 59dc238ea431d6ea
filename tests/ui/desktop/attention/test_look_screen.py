import threading

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from app.attention import comparing
from app.attention.items import Reason
from app.attention.looking import needs_a_look
from app.beliefs.directory import find_entity
from app.beliefs.lifecycle import retire
from app.errors import VaultBusyError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.vocabulary import Authority, ExceptionCase, Kind, Status
from tests.support.attention import conflict, duplicate, imported, old, retellings
from tests.support.desktop import button, click, shown_text
from tests.support.vaults import add, pass_time, statements, view
from tests.support.workspace import (
    activate,
    dialogs,
    go,
    notice_changes,
    open_window,
    press,
    settle,
)
from ui.desktop.attention.choices import Choice
from ui.desktop.attention.keys import item_of
from ui.desktop.sidebar import Screen

Key = Qt.Key


def look(qtbot, vault):
    window = open_window(qtbot, vault, Screen.LOOK)
    return window, window.workspace.page


def chosen(page):
    return [item_of(key).ids for key in page.list.chosen_keys()]


def counted(window):
    return next(one.count for one in window.workspace.sidebar.entries if one.text == "Needs a look")


def key(qtbot, window, which):
    press(qtbot, which)
    settle(qtbot, window)


def undo(qtbot, window):
    click(qtbot, window.toast, "Undo")
    settle(qtbot, window)


def notes(count):
    return [{"statement": f"Note {n}", "person": f"Person {n}"} for n in range(count)]


def test_a_conflict_shows_both_sides_as_typed(qtbot, vault):
    said = {"speaker": "Ida", "quote": "<b>Make it</b> the 15th", "authority": Authority.POLICY}
    conflict(vault, exceptions=(ExceptionCase("not in Lyon"),), **said)
    _, page = look(qtbot, vault)
    text = shown_text(page.card)
    for part in ("15 November", "29 November", "Ida said this", "<b>Make it</b>", "A policy"):
        assert part in text
    assert "Firm" not in text
    assert "Statement" not in text
    assert "Exception: not in Lyon" in text
    assert "answered with the left one" in text


def test_each_key_settles_a_conflict_and_undo_selects_it_again(qtbot, vault):
    pair, faded = conflict(vault), old(vault, 800, "The boiler is old")
    window, page = look(qtbot, vault)
    assert "told that they conflict" in shown_text(page.card)
    for which, statuses in {
        Key.Key_1: [Status.CURRENT, Status.SUPERSEDED],
        Key.Key_2: [Status.SUPERSEDED, Status.CURRENT],
        Key.Key_B: [Status.CURRENT, Status.CURRENT],
        Key.Key_Delete: [Status.RETIRED, Status.RETIRED],
    }.items():
        key(qtbot, window, which)
        assert [view(vault, id_).status for id_ in pair] == statuses
        assert (chosen(page), counted(window)) == ([(faded,)], 1)
        undo(qtbot, window)
        assert (chosen(page), counted(window)) == ([pair], 2)
        assert window.toast.label.text() == "Undid settling."


def test_both_in_different_projects(qtbot, vault):
    pair = conflict(vault)
    window, page = look(qtbot, vault)
    click(qtbot, page, "Both, in different")
    [form] = dialogs(window)
    click(qtbot, form, "Keep both")
    settle(qtbot, window)
    assert "different projects" in form.error.text()
    form.fields[0].setEditText("")
    form.fields[1].setEditText("Heron")
    click(qtbot, form, "Keep both")
    settle(qtbot, window)
    assert [view(vault, id_).as_proposal().project for id_ in pair] == [None, "Heron"]
    assert "All settled" in shown_text(page)
    undo(qtbot, window)
    assert chosen(page) == [pair]


def test_an_undone_conflict_comes_back_to_its_place(qtbot, vault):
    earlier = conflict(vault)
    add(vault, "The database is Postgres 16")
    add(vault, "The database is Postgres 17")
    window, page = look(qtbot, vault)
    before = list(page.list.keys)
    page.list.choose(1)
    settle(qtbot, window)
    assert chosen(page) == [earlier]
    click(qtbot, page, "Both, in different")
    [form] = dialogs(window)
    form.fields[1].setEditText("Heron")
    click(qtbot, form, "Keep both")
    settle(qtbot, window)
    undo(qtbot, window)
    assert (page.list.keys, chosen(page)) == (before, [earlier])


def test_an_old_memory_is_replaced_from_its_card(qtbot, vault):
    faded = old(vault, 800, "The boiler is old")
    window, page = look(qtbot, vault)
    click(qtbot, page.card, "Replace…")
    [form] = dialogs(window)
    form.statement.setPlainText("A heat pump warms the house")
    click(qtbot, form, "Replace memory")
    settle(qtbot, window)
    assert (view(vault, faded).status, page.list.keys) == (Status.SUPERSEDED, [])


def test_copies_are_announced_and_go_with_their_side(qtbot, vault, tmp_path):
    imported(vault, tmp_path, retellings(3))
    conflict(vault)
    window, page = look(qtbot, vault)
    assert "3 other memories say the same" in shown_text(page.card)
    key(qtbot, window, Key.Key_2 if page.card.reading.sides.copy_ids[0] else Key.Key_1)
    assert (statements(vault), page.list.keys) == (["The launch is on 29 November"], [])
    assert "3 copies" in window.toast.label.text()


def test_duplicates_and_names(qtbot, vault):
    first, second = duplicate(vault)
    add(vault, "Rows on Sundays", "Tomas Brandt")
    add(vault, "Cycles to work", "Thomas Brandt")
    comparing.compare_few(vault)
    window, page = look(qtbot, vault)
    click(qtbot, page, "Keep both")
    settle(qtbot, window)
    undo(qtbot, window)
    key(qtbot, window, Key.Key_2)
    assert view(vault, first).replaced_by_id == second
    assert "Cycles to work" in shown_text(page.card)
    click(qtbot, page, "Not the same")
    settle(qtbot, window)
    assert page.list.keys == []
    undo(qtbot, window)
    key(qtbot, window, Key.Key_2)
    assert find_entity(vault, "Tomas Brandt").name == "Thomas Brandt"


def test_old_memories_are_settled_one_key_each(qtbot, vault):
    ids = [old(vault, 300 - n, f"Ask {n}", f"Person {n}", kind=Kind.OPEN_LOOP) for n in range(6)]
    window, page = look(qtbot, vault)
    assert "Nothing has confirmed this for 9 months" in shown_text(page.card)
    for which in (Key.Key_T, Key.Key_N, Key.Key_D, Key.Key_Delete, Key.Key_S, Key.Key_E):
        key(qtbot, window, which)
    [form] = dialogs(window)
    form.statement.setPlainText("Ask again")
    click(qtbot, form, "Save")
    settle(qtbot, window)
    true, pinned, done, retired, later, edited = (view(vault, id_) for id_ in ids)
    assert (true.fading, true.pinned, pinned.pinned) == (False, False, True)
    assert (done.status, retired.status) == (Status.EXPIRED, Status.RETIRED)
    assert (bool(later.snoozed_until), edited.statement) == (True, "Ask again")
    assert page.list.keys == []


def test_several_are_settled_at_once_and_pairs_among_them_are_left(qtbot, vault):
    pair = conflict(vault)
    ids = [old(vault, 800, "The boiler is old"), old(vault, 400, "Ida rows")]
    window, page = look(qtbot, vault)
    press(qtbot, Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    settle(qtbot, window)
    assert not any(page.card.buttons[one].isVisible() for one in (Choice.EDIT, Choice.DONE))
    key(qtbot, window, Key.Key_Delete)
    assert [view(vault, id_).status for id_ in ids] == [Status.RETIRED] * 2
    assert chosen(page) == [pair]
    undo(qtbot, window)
    assert len(page.list.keys) == 3


def test_no_key_decides_on_a_card_that_has_not_shown(qtbot, vault):
    for n in range(3):
        old(vault, 800, "Rows", f"Person {n}")
    window, page = look(qtbot, vault)
    press(qtbot, Key.Key_T)
    page.settler.actions[Choice.CONFIRM].trigger()
    settle(qtbot, window)
    assert len(page.list.keys) == 2
    held = QKeyEvent(QEvent.Type.KeyPress, Key.Key_T, Qt.KeyboardModifier.NoModifier, "t", True)
    QApplication.sendEvent(page.list, held)
    window.workspace.sidebar.places.setFocus()
    key(qtbot, window, Key.Key_T)
    assert len(page.list.keys) == 2
    assert not any(action.autoRepeat() for action in page.settler.actions.values())


def test_buttons_keep_their_place_clear_of_the_toast_in_the_smallest_window(qtbot, vault):
    conflict(vault, quote="A long passage. " * 40, speaker="Ida")
    add(vault, "The database is Postgres 16")
    add(vault, "The database is Postgres 17")
    window, page = look(qtbot, vault)
    window.resize(window.minimumSize())
    settle(qtbot, window)

    def places():
        shown = [one for one in page.card.buttons.values() if one.isVisible()]
        return [QRect(one.mapTo(window, QPoint()), one.size()) for one in shown]

    before = places()
    key(qtbot, window, Key.Key_1)
    toast = QRect(window.toast.mapTo(window, QPoint()), window.toast.size())
    assert (len(before), places(), window.toast.isVisible()) == (5, before, True)
    assert all(window.rect().contains(one) and not one.intersects(toast) for one in before)


def test_the_window_leads_to_a_reason_and_to_a_conflict(qtbot, vault, tmp_path, monkeypatch):
    monkeypatch.setattr(comparing, "FEW", 6)
    rows = [{"statement": f"The database is Postgres {n}"} for n in (16, 17)]
    hidden = imported(vault, tmp_path, rows)
    imported(vault, tmp_path, notes(8))
    conflict(vault)
    faded = old(vault, 800, "The boiler is old")
    window = open_window(qtbot, vault)
    workspace = window.workspace
    assert counted(window) == 2
    workspace.session.look_requested.emit(Reason.FADING)
    settle(qtbot, window)
    assert chosen(workspace.page) == [(faded,)]
    assert workspace.sidebar.places.currentItem().text() == "Needs a look"
    workspace.session.settle_requested.emit(hidden[0])
    settle(qtbot, window)
    assert [set(ids) for ids in chosen(workspace.page)] == [set(hidden)]
    workspace.session.settle_requested.emit(faded)
    settle(qtbot, window)
    assert "no open conflict" in window.toast.label.text()


def test_changes_elsewhere_keep_the_selection_and_forgetting_drops_the_text(qtbot, vault):
    ids = [old(vault, 900 - n, text) for n, text in enumerate(("Ida rows", "Zebras bite", "Bo"))]
    window, page = look(qtbot, vault)
    key(qtbot, window, Key.Key_Down)
    retire(vault, ids[:1])
    conflict(vault)
    notice_changes(qtbot, window)
    assert chosen(page) == [(ids[1],)]
    page.list.repaint()
    settle(qtbot, window)
    assert "Zebras" in str(page.list.rows.cache)
    forget(vault, Target((ids[1],)))
    notice_changes(qtbot, window)
    assert "Zebras" not in shown_text(page) + str(page.list.rows.cache)
    assert chosen(page) == [(ids[2],)]


def test_only_rows_near_those_that_show_are_read(qtbot, vault, tmp_path, monkeypatch):
    monkeypatch.setattr(comparing, "FEW", 6)
    imported(vault, tmp_path, [{"statement": f"Note {n}", "kind": "episode"} for n in range(200)])
    pass_time(vault, days=800)
    _, page = look(qtbot, vault)
    assert len(page.list.keys) == 200
    assert 0 < len(page.list.rows.cache) < 100


def test_a_long_list_is_read_again_after_a_pause(qtbot, vault, monkeypatch):
    monkeypatch.setattr("ui.desktop.attention.keeper._LONG", 1)
    monkeypatch.setattr("ui.desktop.attention.keeper._PAUSE_MILLISECONDS", 50)
    ids = [old(vault, 900 - n, "Rows", f"Person {n}") for n in range(3)]
    window, page = look(qtbot, vault)
    key(qtbot, window, Key.Key_T)
    qtbot.waitUntil(lambda: counted(window) == 2, timeout=20_000)
    undo(qtbot, window)
    qtbot.waitUntil(lambda: chosen(page) == [(ids[0],)], timeout=20_000)


@pytest.fixture
def backlog(vault, tmp_path, monkeypatch):
    for module in ("app.attention.comparing", "ui.desktop.attention.backlog"):
        monkeypatch.setattr(f"{module}.FEW", 6)
    faded = old(vault, 800, "The boiler is old")
    imported(vault, tmp_path, [{"statement": f"The database is Postgres {n}"} for n in (16, 17)])
    imported(vault, tmp_path, notes(12))
    return faded


@pytest.fixture
def hold_comparing(monkeypatch):
    """From the call on, comparing waits until the event that it returns is set."""
    go_on, compare_one = threading.Event(), comparing._compare

    def hold():
        monkeypatch.setattr(comparing, "_compare", lambda *a: go_on.wait(30) and compare_one(*a))
        return go_on

    yield hold
    go_on.set()


def test_compare_now_lets_changes_pass_and_can_be_cancelled(qtbot, vault, backlog, hold_comparing):
    window, page = look(qtbot, vault)
    window.workspace.session.changed.emit()
    settle(qtbot, window)
    assert "10 memories have not been compared" in shown_text(page)
    go_on = hold_comparing()
    click(qtbot, page, "Compare now")
    press(qtbot, Key.Key_Delete)
    qtbot.waitUntil(window.toast.isVisible, timeout=20_000)
    assert view(vault, backlog).status is Status.RETIRED
    click(qtbot, page, "Cancel")
    go_on.set()
    settle(qtbot, window)
    assert "Nothing so far" in shown_text(page)
    click(qtbot, page, "Compare now")
    go(qtbot, window, "Inbox")
    assert (counted(window), needs_a_look(vault).uncompared) == (1, 0)


@pytest.mark.usefixtures("backlog")
def test_locking_stops_the_comparing(qtbot, vault, hold_comparing):
    window, page = look(qtbot, vault)
    go_on = hold_comparing()
    button(page, "Compare now").click()
    job = window.workspace.keeper.comparing_all
    window.lock()
    go_on.set()
    settle(qtbot, window)
    assert (job.cancelled, window.toast.isVisible()) == (True, False)


def test_a_busy_vault_is_passed_over_in_silence(qtbot, vault, monkeypatch):
    def busy(*_):
        raise VaultBusyError("Busy.")

    duplicate(vault)
    with monkeypatch.context() as patched:
        patched.setattr(comparing, "_store", busy)
        window, _ = look(qtbot, vault)
    assert (counted(window), window.toast.isVisible()) == (0, False)
    add(vault, "Ida rows")
    activate(qtbot, window)
    notice_changes(qtbot, window)
    assert counted(window) == 1

from PySide6.QtCore import Qt

from app.beliefs.directory import find_entity
from app.beliefs.entities import add_entity
from app.vocabulary import EntityKind
from tests.support.vaults import add, import_rows
from tests.support.workspace import dialogs, notice_changes, open_window, press, settle
from ui.desktop.sidebar import Place, Screen


def counts(window):
    return {entry.text: entry.count for entry in window.workspace.sidebar.entries}


def test_it_counts_and_lists_other_kinds_only_when_there_are_any(qtbot, vault):
    add(vault, "Likes rye", "Mira", project="Cedar")
    add(vault, "Likes spelt", review=True)
    window = open_window(qtbot, vault)
    assert [counts(window)[name] for name in ("Inbox", "All memories", "Mira", "Cedar")] == [1] * 4
    assert "Organisations" not in counts(window)

    add_entity(vault, "Aldervale", EntityKind.ORGANISATION)
    notice_changes(qtbot, window)
    assert counts(window)["Organisations"] == 1


def test_it_lists_a_few_of_many_and_the_one_that_is_open(qtbot, vault, tmp_path):
    rows = [{"statement": f"Has seat {n}", "person": f"Guest {n:03}"} for n in range(200)]
    import_rows(vault, tmp_path / "guests.jsonl", rows)
    window = open_window(qtbot, vault)
    assert sum(name.startswith("Guest") for name in counts(window)) <= 4
    # A low font fits more rows into the same height.
    window.resize(window.width(), 620)
    settle(qtbot, window)
    assert len(counts(window)) < 25
    assert "Guest 150" not in counts(window)

    window.workspace.session.entity_requested.emit(find_entity(vault, "Guest 150").id)
    assert window.workspace.sidebar.places.currentItem().text() == "Guest 150"


def test_arrows_skip_headings_and_only_enter_opens_a_dialog(qtbot, vault):
    window = open_window(qtbot, vault)
    places = window.workspace.sidebar.places
    places.setFocus()
    for _ in range(3):
        press(qtbot, Qt.Key.Key_Down)
        settle(qtbot, window)
    assert window.workspace.place == Place(Screen.DIRECTORY, EntityKind.PERSON)
    assert places.hasFocus()

    press(qtbot, Qt.Key.Key_End)
    assert dialogs(window) == []
    press(qtbot, Qt.Key.Key_Return)
    assert len(dialogs(window)) == 1


def test_a_short_window_lists_fewer_names_rather_than_hide_the_last_entry(qtbot, vault, tmp_path):
    rows = [
        {"statement": "Is in", "person": f"Guest {n}", "project": f"Site {n}"} for n in range(5)
    ]
    import_rows(vault, tmp_path / "guests.jsonl", rows)
    window = open_window(qtbot, vault)
    tall = len(counts(window))

    # Just too short, whatever the font.
    places = window.workspace.sidebar.places
    spare = places.height() - sum(map(places.sizeHintForRow, range(places.count())))
    window.setMinimumHeight(1)
    window.resize(window.width(), window.height() - spare - 10)
    settle(qtbot, window)
    assert len(counts(window)) < tall
    assert window.workspace.sidebar.places.verticalScrollBar().maximum() == 0


def test_every_place_fits_in_the_smallest_window(qtbot, vault):
    add(vault, "Likes rye", "Mira", project="Cedar")
    add_entity(vault, "Aldervale", EntityKind.ORGANISATION)
    add_entity(vault, "The van", EntityKind.THING)
    window = open_window(qtbot, vault)
    window.resize(window.minimumSize())
    window.workspace.session.entity_requested.emit(find_entity(vault, "Mira").id)
    settle(qtbot, window)
    assert {"Mira", "All people…", "Things", "Agents", "Rules", "Receipts"} <= set(counts(window))
    assert window.workspace.sidebar.places.verticalScrollBar().maximum() == 0


def test_no_room_stays_empty_while_few_names_are_listed(qtbot, vault, tmp_path):
    rows = [
        {"statement": "Is in", "person": f"Guest {n}", "project": f"Site {n}"} for n in range(5)
    ]
    import_rows(vault, tmp_path / "guests.jsonl", rows)
    add_entity(vault, "Aldervale", EntityKind.ORGANISATION)
    window = open_window(qtbot, vault)
    sidebar = window.workspace.sidebar
    places, seen = sidebar.places, set()
    window.setMinimumHeight(1)
    for height in range(560, 900, 20):
        window.resize(window.width(), height)
        settle(qtbot, window)
        named = sum(one.place.screen is Screen.ENTITY for one in sidebar.entries if one.place)
        spare = places.height() - sum(map(places.sizeHintForRow, range(places.count())))
        seen.add(named)
        if "Vault" in counts(window) and named < 5:
            assert 0 <= spare < places.sizeHintForRow(0)
    assert {1, 2, 3, 4} <= seen

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from app.attention.items import Reason
from app.attention.reasons import HEADINGS
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.history.figures import Figure, Topic
from app.vocabulary import Kind
from tests.support.desktop import click, shown_text
from tests.support.vaults import add, pass_time
from tests.support.weeks import busy_week
from tests.support.workspace import dialogs, go, notice_changes, open_window, press, settle
from ui.desktop.attention.keys import rows_of
from ui.desktop.overview.chart import WeekChart
from ui.desktop.overview.targets import Statement
from ui.desktop.overview.targets import Target as Number
from ui.desktop.sidebar import Place, Screen
from ui.desktop.widgets import Card

_Key = Qt.Key


def open_overview(qtbot, vault):
    window = open_window(qtbot, vault, screen=None)
    window.resize(1360, 820)
    settle(qtbot, window)
    return window


def numbers(window):
    found = window.workspace.page.content.findChildren(Number)
    return {one.objectName(): one for one in found if not isinstance(one, Statement)}


def follow(qtbot, window, key):
    qtbot.mouseClick(window.workspace.page.findChild(Number, key), Qt.MouseButton.LeftButton)
    settle(qtbot, window)
    return window.workspace.page


def focused():
    return QApplication.focusWidget().objectName()


@pytest.mark.parametrize("offer", ["Paste text", "Look on", "Add a memory", "Connect an agent"])
def test_an_empty_vault_opens_on_a_welcome(qtbot, vault, offer):
    window = open_overview(qtbot, vault)
    assert window.workspace.place == Place(Screen.OVERVIEW)
    assert window.workspace.sidebar.entries[0].text == "Overview"
    click(qtbot, window.workspace.page, offer)
    settle(qtbot, window)
    [dialog] = dialogs(window)
    dialog.reject()
    add(vault, "The ferry leaves at six")
    notice_changes(qtbot, window)
    assert numbers(window)[Figure(Topic.ADDED).key].count == 1


def test_every_number_leads_to_as_many_rows(qtbot, vault):
    busy_week(vault)
    window = open_overview(qtbot, vault)
    counts = {key: one.count for key, one in numbers(window).items() if one.count}
    assert {"inbox", "requests", *Topic} <= {key.split("/")[0] for key in counts}
    assert "A memory counts once" in shown_text(window.workspace.page)
    rows = {}
    for key in counts:
        page = follow(qtbot, window, key)
        rows[key] = (page.requests if key == "requests" else page.list).model().rowCount()
        go(qtbot, window, "Overview")
    assert rows == counts


def test_what_needs_a_look_leads_to_its_part_of_that_list(qtbot, vault):
    add(vault, "Takes the minutes", "Helen Achterberg")
    add(vault, "Cycles to work", "Helen Achterburg")
    for statement in ("Call the roofer", "Sort the ledgers"):
        add(vault, statement, kind=Kind.OPEN_LOOP)
    pass_time(vault, days=200)
    window = open_overview(qtbot, vault)
    counts = {key: one.count for key, one in numbers(window).items() if key.startswith("look")}
    assert counts == {"look": 3, "look/namesake": 1, "look/fading": 2}
    assert HEADINGS[Reason.NAMESAKE].lower() in numbers(window)["look/namesake"].text()
    page = follow(qtbot, window, "look/fading")
    fading = rows_of(page.list.keys, Reason.FADING)
    assert (len(fading), page.list.currentIndex().row()) == (counts["look/fading"], fading.start)
    go(qtbot, window, "Overview")
    assert len(follow(qtbot, window, "look").list.keys) == counts["look"]


def test_by_keyboard_to_a_list_and_back(qtbot, vault):
    made = busy_week(vault)
    window = open_overview(qtbot, vault)
    window.workspace.page.setFocus()
    stops = []
    while not stops or stops[-1] != Figure(Topic.ADDED).key:
        press(qtbot, _Key.Key_Tab)
        stops.append(focused())
        assert len(stops) < 12
    assert stops[:2] == ["inbox", "requests"]
    for key in (_Key.Key_Down, _Key.Key_Down, _Key.Key_Left):
        press(qtbot, key)
    bar = Figure(Topic.CORRECTED, made.today).key
    assert QApplication.focusWidget().accessibleName() == "Corrected or replaced today: 2 memories"

    add(vault, "The lift is slow")
    notice_changes(qtbot, window)
    assert focused() == bar
    press(qtbot, _Key.Key_Return)
    settle(qtbot, window)
    page = window.workspace.page
    assert page.list.ids == [made.old, made.ferry]
    assert page.head.title.text() == "Corrected or replaced today"
    press(qtbot, _Key.Key_Down)
    settle(qtbot, window)
    assert page.detail.reading.detail.memory.id == made.old
    press(qtbot, _Key.Key_Escape)
    settle(qtbot, window)
    assert focused() == bar
    press(qtbot, _Key.Key_Tab)
    assert focused().startswith(Topic.READ)


def test_it_fits_and_folds(qtbot, vault):
    busy_week(vault)
    window = open_overview(qtbot, vault)
    page = window.workspace.page
    left, right = (chart.parent() for chart in page.content.findChildren(WeekChart))
    assert (left.y(), page.verticalScrollBar().maximum()) == (right.y(), 0)
    window.resize(window.minimumSize())
    settle(qtbot, window)
    assert left.x() == right.x()
    for card in page.content.findChildren(Card):
        assert card.mapTo(page, card.rect().topRight()).x() < page.viewport().width()


def test_it_follows_questions_midnight_and_forgetting(qtbot, vault):
    made = busy_week(vault)
    window = open_overview(qtbot, vault)
    page, unanswered = window.workspace.page, Figure(Topic.UNANSWERED).key

    def texts():
        return [one.accessibleName() for one in page.content.findChildren(Statement)]

    assert {"The bus is <b>yellow</b>", "Where is the <i>stapler</i>?"} <= set(texts())
    made.scout.recalled("Who waters the ferns?")
    page.timer.timeout.emit()
    settle(qtbot, window)
    assert numbers(window)[unanswered].count == 2

    window.workspace.session.erased.emit()
    assert page.content is None
    forget(vault, Target((made.bus,)))
    notice_changes(qtbot, window)
    assert not any("yellow" in text for text in texts())
    assert numbers(window)["forgotten"].count == 1
    follow(qtbot, window, "forgotten")
    assert window.workspace.place == Place(Screen.RECEIPTS)

    page = go(qtbot, window, "Overview")
    pass_time(vault, days=7)
    page.timer.timeout.emit()
    settle(qtbot, window)
    assert "No agent read a memory" in shown_text(page)

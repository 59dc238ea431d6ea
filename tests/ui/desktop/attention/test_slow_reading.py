import threading

import pytest

from app.attention import looking
from app.beliefs.lifecycle import retire
from app.errors import CancelledError
from app.progress import Progress
from tests.support.attention import old
from tests.support.desktop import click, shown_text
from tests.support.workspace import go, open_window, settle
from ui.desktop.attention.keys import item_of
from ui.desktop.sidebar import Place, Screen


@pytest.fixture
def held(qtbot, vault, monkeypatch):
    """The screen and two old memories, while its reading waits for the event."""
    ids = [old(vault, 900, "The boiler is old"), old(vault, 800, "The roof leaks")]
    window = open_window(qtbot, vault)
    go_on, pairs = threading.Event(), looking._pairs
    monkeypatch.setattr(looking, "_pairs", lambda *a: go_on.wait(60) and pairs(*a))
    window.workspace.go(Place(Screen.LOOK))
    page = window.workspace.page
    qtbot.waitUntil(lambda: "Gathering conflicts" in shown_text(page), timeout=20_000)
    yield window, page, ids, go_on
    go_on.set()


def listed(page):
    return [item_of(key).ids[0] for key in page.list.keys]


def test_a_cancelled_reading_stays_stopped_until_it_is_asked_for(qtbot, held):
    window, page, ids, go_on = held
    click(qtbot, page, "Cancel")
    go_on.set()
    settle(qtbot, window)
    window.workspace.session.changed.emit()
    settle(qtbot, window)
    assert ("Stopped looking" in shown_text(page), listed(page)) == (True, [])
    click(qtbot, page, "Look again")
    settle(qtbot, window)
    assert (page.empty, listed(page)) == (None, ids)


def test_a_reading_from_before_a_change_is_never_shown(qtbot, vault, held):
    window, _, ids, go_on = held
    found = []
    window.workspace.keeper.found.connect(lambda one: found.append(len(one.keys)))
    retire(vault, ids[:1])
    window.workspace.session.changed.emit()
    go_on.set()
    settle(qtbot, window)
    assert set(found) == {1}
    assert listed(go(qtbot, window, "Needs a look")) == ids[1:]


def test_the_use_case_stops_between_its_stages(vault):
    old(vault, 900, "The boiler is old")
    stages = []

    def cancel_at_once(stage, *_):
        stages.append(stage)
        progress.cancel()

    progress = Progress(cancel_at_once)
    with pytest.raises(CancelledError):
        looking.needs_a_look(vault, progress)
    assert stages == ["Comparing names"]

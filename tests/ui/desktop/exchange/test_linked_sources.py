import json

import pytest

from app.exchange.sources import list_sources
from tests.support.desktop import click, shown_text
from tests.support.vaults import import_rows, statements
from tests.support.workspace import dialogs, open_window, settle
from ui.desktop.sidebar import Place, Screen

BOAT, SHED = "The <i>boat</i> is moored at the weir", "Paint for the shed arrives in spring"
KILN = "A second kiln was ordered"


def rewrite(path, *texts):
    path.write_text("".join(json.dumps({"statement": one}) + "\n" for one in texts))


@pytest.fixture
def path(vault, tmp_path):
    import_rows(vault, tmp_path / "notes.jsonl", [{"statement": BOAT}, {"statement": SHED}])
    return tmp_path / "notes.jsonl"


@pytest.fixture
def window(request, qtbot, vault, path):
    window = open_window(qtbot, vault, Screen.SOURCES)
    if getattr(request, "param", Screen.SOURCE) is Screen.SOURCE:
        window.workspace.go(Place(Screen.SOURCE, list_sources(vault)[0].id))
        settle(qtbot, window)
    return window


@pytest.fixture
def press(qtbot, window):
    def press(text):
        click(qtbot, (dialogs(window) or [window.workspace.page])[-1], text)
        settle(qtbot, window)
        return shown_text(window.workspace.page)

    return press


@pytest.mark.parametrize("window", [Screen.SOURCES, Screen.SOURCE], indirect=True)
def test_a_source_is_linked_read_again_and_unlinked(vault, window, path, press):
    assert "Last read today" in press("Keep it linked")
    assert "Nothing in it is new or changed" in press("Read again")
    assert "Last read" not in press("Unlink")
    assert list_sources(vault)[0].link is None

    press("Keep it linked")
    rewrite(path, BOAT, SHED, KILN)
    assert "1 new memory" in press("Read again")
    press("Go to the inbox")
    assert window.workspace.place.screen is Screen.INBOX
    assert statements(vault, "status:pending") == [KILN]


def test_a_source_that_cannot_be_read_says_why_until_it_can(path, press):
    press("Keep it linked")
    path.unlink()
    assert "It can’t be read" in press("Read again")
    rewrite(path, BOAT, SHED)
    assert "can’t be read" not in press("Read again")


def test_what_the_source_lost_is_shown_and_retired(vault, window, path, press):
    press("Keep it linked")
    rewrite(path, SHED)
    assert "1 memory is gone from it" in press("Read again")
    press("See and retire")
    assert [row.title for row in dialogs(window)[0].list.rows] == [BOAT]
    assert "gone from it" not in press("Retire 1 memory")
    assert statements(vault, "status:retired") == [BOAT]
    assert window.toast.undo_button.isVisible()


def test_the_cause_is_shown_and_dropped_on_an_erasure(window, path, press):
    path.unlink()
    press("Read again")
    page = window.workspace.page
    assert "notes.jsonl" in page.link.result.text.text()
    window.workspace.session.erased.emit()
    assert page.link.result.text.text() == ""

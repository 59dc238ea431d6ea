from tests.support.meaning import with_meaning
from tests.support.talks import import_talks, talk
from tests.support.workspace import open_window, settle
from ui.desktop.sidebar import Screen


def test_a_message_found_by_meaning_shows_its_closest_part_unmarked(qtbot, vault):
    filler = "The quarterly figures are in the second spreadsheet. " * 45
    terrier = "Our terrier puppy barks at the postman, and chews his leash on every walk."
    long = talk("long", "Go on", f"> {filler}{terrier}")
    import_talks(vault, long, talk("exact", "The dog is asleep"))
    window = open_window(qtbot, with_meaning(vault), Screen.CONVERSATIONS)
    screen = window.workspace.page

    qtbot.keyClicks(screen.finder.field, "dog")
    qtbot.waitUntil(lambda: not screen.finder.pause.isActive())
    settle(qtbot, window)
    exact, related = screen.list.rows
    assert exact.title[slice(*exact.marks[0])] == "dog"
    assert related.title.startswith("…Our terrier")
    assert not related.marks

    screen.list.select_row(1)
    settle(qtbot, window)
    transcript = screen.pane.transcript
    assert transcript.toPlainText()[transcript.textCursor().position() :].startswith("Our terrier")

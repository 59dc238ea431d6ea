from app.review.consent import set_consent_by_name
from app.vocabulary import Consent
from tests.support.desktop import button, click
from tests.support.forgetting import forget_saying
from tests.support.vaults import add, import_rows
from tests.support.workspace import activate, dialogs, open_window, settle
from ui.desktop.privacy.parts import FindingCard
from ui.desktop.sidebar import Screen


def cards(screen):
    return {one.finding.code: one for one in screen.findChildren(FindingCard)}


def press(qtbot, window, code, text):
    """As a reader does. Returns how far the screen was scrolled."""
    screen = window.workspace.page
    activate(qtbot, window)
    target = button(cards(screen)[code], text)
    target.setFocus()
    screen.sheet.ensureWidgetVisible(target, 0, 300)
    scrolled = screen.sheet.verticalScrollBar().value()
    click(qtbot, cards(screen)[code], text)
    settle(qtbot, window)
    qtbot.wait(30)
    return scrolled


def test_it_reads_the_file_again_says_so_and_keeps_the_place(qtbot, vault, tmp_path):
    source, kept = tmp_path / "notes.jsonl", "The ferry leaves at six"
    import_rows(vault, source, [{"statement": "The locker code is quill"}, {"statement": kept}])
    forget_saying(vault, "locker")
    window = open_window(qtbot, vault, Screen.PRIVACY)
    screen = window.workspace.page
    bar = screen.sheet.verticalScrollBar()

    scrolled = press(qtbot, window, "forgotten_in_source", "Check again")
    [dialog] = dialogs(window)
    assert "just now: gone from the vault, but still in its source" in dialog.notice.heading.text()
    assert bar.value() == scrolled > 0
    dialog.accept()

    source.write_text(f'{{"statement": "{kept}"}}\n')
    press(qtbot, window, "forgotten_in_source", "Check again")
    assert "nothing has come back" in dialogs(window)[0].notice.heading.text()
    assert "forgotten_in_source" not in cards(screen)
    assert bar.value() > 0
    assert screen.sheet.widget().minimumHeight() == 0


def test_a_row_that_goes_does_not_take_the_reader_elsewhere(qtbot, vault):
    add(vault, "Keeps bees", "Ida")
    set_consent_by_name(vault, "Ida", Consent.NOT_ASKED)
    window = open_window(qtbot, vault, Screen.PRIVACY)
    # Short enough to scroll in any font.
    window.resize(window.width(), 640)
    settle(qtbot, window)
    scrolled = press(qtbot, window, "consent_not_asked", "May be remembered")
    screen = window.workspace.page
    assert "consent_not_asked" not in cards(screen)
    assert screen.sheet.verticalScrollBar().value() == scrolled > 0

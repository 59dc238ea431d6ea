"""Steps through the Backups screen and its dialogs."""

from datetime import timedelta

from app.backups.making import back_up
from tests.support.desktop import click
from tests.support.vaults import PASSPHRASE
from tests.support.workspace import dialogs, go, settle
from ui.desktop.entrance.work_page import WorkPage

PATIENCE = 60_000


def back_up_days_ago(vault, days):
    clock = vault.clock
    vault.clock = lambda: clock() - timedelta(days=days)
    try:
        return back_up(vault)
    finally:
        vault.clock = clock


def rows(screen):
    return [*screen.rows.by_id.values(), *screen.ruin_rows.by_id.values()]


def ask(qtbot, window, parent, text):
    """Clicks, and returns the dialog that then shows."""
    click(qtbot, parent, text)
    settle(qtbot, window)
    [dialog] = dialogs(window)
    return dialog


def confirm(qtbot, window, dialog, text):
    """Clicks, and waits for all that follows. Returns the dialog that then shows, if any."""
    click(qtbot, dialog, text)
    return finish(qtbot, window)


def finish(qtbot, window):
    settle(qtbot, window)
    qtbot.waitUntil(lambda: not isinstance(window.entrance.page, WorkPage), timeout=PATIENCE)
    settle(qtbot, window)
    return next(iter(dialogs(window)), None)


def ask_to_restore(qtbot, window, row=0, passphrase=PASSPHRASE):
    dialog = ask(qtbot, window, rows(go(qtbot, window, "Backups"))[row], "Restore…")
    qtbot.keyClicks(dialog.secrets.passphrase, passphrase)
    return dialog

from datetime import date, datetime

import pytest
from PySide6.QtCore import Qt

from app.backups.keeping import BackupSettings, backup_settings, set_backup_settings
from app.backups.listing import Occasion, list_backups, saved_at
from tests.support.backup_clicks import ask, back_up_days_ago, confirm, rows
from tests.support.desktop import button, click, shown_text
from tests.support.dialogs import choose_path
from tests.support.vaults import add
from tests.support.workspace import dialogs, go, new_window, open_window, settle
from ui.desktop.backups import words
from ui.desktop.sidebar import Screen


def on_backups(qtbot, vault):
    window = open_window(qtbot, vault, Screen.BACKUPS)
    return window, window.workspace.page


def step(qtbot, window, choice, key):
    qtbot.keyClick(choice, key)
    settle(qtbot, window)


def come_due(qtbot, window):
    timer = window.presence.backups.timer
    assert timer.isActive()
    timer.timeout.emit()
    settle(qtbot, window)


@pytest.mark.parametrize(
    ("day", "said"),
    [
        (date(2030, 10, 25), "Today, 14:02"),
        (date(2030, 10, 24), "Yesterday, 14:02"),
        (date(2030, 10, 22), "Last Tuesday, 14:02"),
        (date(2030, 10, 18), "18 Oct, 14:02"),
        (date(2029, 10, 22), "22 Oct 2029, 14:02"),
        (date(2030, 10, 28), "28 Oct, 14:02"),
    ],
)
def test_dates_are_said_in_words(day, said):
    instant = datetime(day.year, day.month, day.day, 14, 2).astimezone()
    assert words.heading(instant, date(2030, 10, 25)) == said


def test_a_backup_is_made_checked_and_deleted(qtbot, vault):
    add(vault, "The ferry leaves at six")
    window, screen = on_backups(qtbot, vault)
    assert "No backup yet" in shown_text(screen)

    confirm(qtbot, window, screen, "Back up now")
    [backup], [row] = list_backups(vault.folder.path), rows(screen)
    assert "Last backup: today" in shown_text(screen)
    assert row.about.text() == f"Made by you · {round(backup.size / 1000)} kB"
    confirm(qtbot, window, row, "Check")
    assert row.verdict.text() == "✓ Whole, 1 memory"

    content = bytearray(backup.path.read_bytes())
    content[5000] ^= 1
    backup.path.write_bytes(content)
    confirm(qtbot, window, row, "Check")
    assert "This backup is damaged" in shown_text(row)
    assert "Whole" not in shown_text(row)

    question = ask(qtbot, window, row, "Delete…")
    assert "the only backup" in shown_text(question)
    qtbot.keyClick(question, Qt.Key.Key_Return)
    settle(qtbot, window)
    assert backup.path.exists()
    confirm(qtbot, window, ask(qtbot, window, row, "Delete…"), "Delete backup")
    assert (rows(screen), list_backups(vault.folder.path)) == ([], [])


def test_one_saved_elsewhere_is_explained_written_and_listed(qtbot, vault, tmp_path):
    window, screen = on_backups(qtbot, vault)
    dialog = ask(qtbot, window, screen, "Save a backup elsewhere…")
    for promise in ("encrypted", "today’s passphrase or your recovery key", "cannot reach"):
        assert promise in shown_text(dialog)
    path = tmp_path / "stick.memlens-backup"
    for chosen in (vault.folder.path / path.name, path):
        assert dialogs(window) == [dialog]
        click(qtbot, dialog, "Choose where…")
        choose_path(window, chosen)
        settle(qtbot, window)
    assert saved_at(path)
    assert not (vault.folder.path / path.name).exists()
    assert str(path) in shown_text(screen)
    assert "Moved" not in shown_text(screen)

    path.unlink()
    go(qtbot, window, "Rules")
    assert "Moved, deleted or unplugged" in shown_text(go(qtbot, window, "Backups"))


def test_a_shorter_time_asks_before_it_deletes(qtbot, vault):
    for days in (20, 3, 2, 1):
        back_up_days_ago(vault, days)
    window, screen = on_backups(qtbot, vault)
    for answer, days, left in (("Cancel", 30, 4), ("Delete 1 older backup", 14, 3)):
        step(qtbot, window, screen.schedule.days, Qt.Key.Key_Up)
        confirm(qtbot, window, *dialogs(window), answer)
        assert (backup_settings(vault).days, screen.schedule.days.chosen()) == (days, days)
        assert len(rows(screen)) == len(list_backups(vault.folder.path)) == left
        assert f"after {days} days" in screen.schedule.sentence.text()


def test_automatic_backups_follow_the_switch_and_keep_a_time_set_by_command(qtbot, vault):
    add(vault, "The ferry leaves at six")
    set_backup_settings(vault, BackupSettings(automatic=False, days=45))
    window, screen = on_backups(qtbot, vault)
    assert screen.schedule.days.currentText() == "45 days"
    come_due(qtbot, window)
    assert rows(screen) == []

    step(qtbot, window, screen.schedule.automatic, Qt.Key.Key_Up)
    assert backup_settings(vault) == BackupSettings(automatic=True, days=45)
    for _ in range(2):
        come_due(qtbot, window)
    assert [one.occasion for one in list_backups(vault.folder.path)] == [Occasion.AUTOMATIC]
    assert len(rows(screen)) == 1

    window.lock()
    assert not window.presence.backups.timer.isActive()


def test_a_failed_automatic_backup_is_told_once_and_shown_until_one_works(qtbot, vault):
    add(vault, "The ferry leaves at six")
    vault.folder.backups.rmdir()
    vault.folder.backups.touch()
    window = open_window(qtbot, vault)
    come_due(qtbot, window)
    assert "The automatic backup failed" in window.toast.label.text()
    window.toast.dismiss()
    come_due(qtbot, window)
    assert window.toast.isHidden()
    screen = go(qtbot, window, "Backups")
    assert str(vault.folder.backups) in shown_text(screen)

    vault.folder.backups.unlink()
    come_due(qtbot, window)
    assert "failed" not in shown_text(screen)
    assert len(rows(screen)) == 1


def test_an_automatic_backup_is_no_change_that_others_wait_for(qtbot, vault):
    add(vault, "The ferry leaves at six")
    window = open_window(qtbot, vault)
    window.presence.backups.timer.timeout.emit()
    assert (window.jobs.idle, window.jobs.changing) == (False, False)


def test_the_demo_backs_up_but_nothing_outlives_it(qtbot, vault, monkeypatch):
    monkeypatch.setattr("ui.desktop.window.main_window.demo_vault", lambda _: vault)
    window = new_window(qtbot, vault.folder.path.parent / "own", demo=True)
    settle(qtbot, window)
    screen = go(qtbot, window, "Backups")
    confirm(qtbot, window, screen, "Back up now")
    assert button(screen, "Check").isEnabled()
    for text in ("Restore…", "Restore from", "Save a backup", "Replace the", "Destroy"):
        assert not button(screen, text).isEnabled()
    assert not window.presence.backups.timer.isActive()

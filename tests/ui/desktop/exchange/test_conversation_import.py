import threading

import pytest

from app.conversations.views import conversation_ids, conversation_views
from app.forgetting.erase import forget
from app.forgetting.target import Target
from tests.support.computer import home, write  # noqa: F401
from tests.support.desktop import click, shown_text
from tests.support.dialogs import choose_path
from tests.support.talks import cards, import_path, import_talks, talk, texts, write_talks
from tests.support.transcripts import claude_line, lines, zipped
from tests.support.workspace import dialogs, open_window, settle
from ui.desktop.sidebar import Screen
from ui.desktop.window.actions import Act

RULE = "Always write the reports in metric units."
HEALTH = "My colleague was diagnosed with diabetes."
WORK = talk("work", RULE, "> I will.", HEALTH)


@pytest.fixture
def window(qtbot, vault):
    return open_window(qtbot, vault, Screen.SOURCES)


def importing(qtbot, window, path):
    window.workspace.start_import(path)
    settle(qtbot, window)
    return dialogs(window)[0]


def press(qtbot, window, parent, text):
    click(qtbot, parent, text)
    settle(qtbot, window)


def test_a_zip_is_previewed_imported_and_undone(qtbot, vault, window, tmp_path):
    (path := tmp_path / "chats.zip").write_bytes(zipped({"all.jsonl": lines(WORK, "{broken")}))
    dialog = importing(qtbot, window, path)
    assert "Messages\n3\nOf those, written by a person\n2" in shown_text(dialog)
    assert (conversation_ids(vault), dialog.glance.by_folder) == ([], None)
    assert dialog.glance.tabs.bar.tabText(1) == "Left out 1"
    qtbot.keyClicks(dialog.glance.project, "Cedar")
    press(qtbot, window, dialog, "Import 1 conversation")
    for words in ("stored\n3", "in the inbox\n1", "1 health detail", "1 part could not be read"):
        assert words in shown_text(dialog)
    assert cards(vault)[0].project.name == "Cedar"
    press(qtbot, window, dialog, "Go to the inbox")
    assert window.workspace.place.screen is Screen.INBOX
    assert "Imported 3 messages" in shown_text(window.toast)

    assert "removes its messages" in window.acts[Act.UNDO].text()
    window.acts[Act.UNDO].trigger()
    settle(qtbot, window)
    assert "removes 3 messages and 1 memory" in shown_text(dialogs(window)[0])
    press(qtbot, window, dialogs(window)[0], "Undo and remove")
    assert "Removed 3 messages and 1 memory" in shown_text(window.toast)
    assert conversation_ids(vault) == []


def test_a_folder_comes_in_as_it_is_when_asked(qtbot, vault, window, tmp_path):
    (folder := tmp_path / "chats").mkdir()
    write_talks(folder / "work.jsonl", WORK)
    window.workspace.page.import_button.click()
    click(qtbot, dialogs(window)[0], "Choose a folder")
    choose_path(window, folder)
    settle(qtbot, window)
    [dialog] = dialogs(window)
    dialog.glance.keep_sensitive.click()
    press(qtbot, window, dialog, "Import 1")
    assert texts(vault)["work:2"] == HEALTH
    press(qtbot, window, dialog, "Open the conversation")
    assert HEALTH in window.workspace.page.pane.transcript.toPlainText()


def test_a_cancelled_import_stores_nothing(qtbot, vault, window, tmp_path):
    dialog = importing(qtbot, window, write_talks(tmp_path / "work.jsonl", WORK))
    gate = threading.Event()
    window.jobs.run(lambda _: gate.wait(60), lambda _: None, owner=window)
    click(qtbot, dialog, "Import 1")
    click(qtbot, dialog, "Cancel")
    gate.set()
    settle(qtbot, window)
    assert dialog.import_button.isVisible()
    assert "Cancelled. Nothing was imported." in shown_text(dialog)
    assert conversation_ids(vault) == []


def test_the_forgotten_comes_back_only_when_asked(qtbot, vault, tmp_path):
    forget(vault, Target(conversation_ids=import_talks(vault, WORK).conversation_ids))
    window = open_window(qtbot, vault, Screen.SOURCES)
    dialog = importing(qtbot, window, write_talks(tmp_path / "work.jsonl", WORK))
    press(qtbot, window, dialog, "Import 1")
    assert (dialog.title.text(), conversation_ids(vault)) == ("Nothing new to import", [])
    press(qtbot, window, dialog, "Bring back")
    assert (dialog.title.text(), len(texts(vault))) == ("Imported 1 conversation", 3)


def test_sessions_are_listed_apart_by_title_and_a_few_at_a_time(qtbot, vault, tmp_path):
    import_talks(vault, WORK, talk("home", "Hello"))
    (folder := tmp_path / "sessions").mkdir()
    for n in range(25):
        line = claude_line(f"u{n}", "user", f"Look at hive {n}", sessionId=f"s{n}")
        (folder / f"s{n}.jsonl").write_bytes(lines(line))
    import_path(vault, folder)
    window = open_window(qtbot, vault, Screen.SOURCES)
    screen = window.workspace.page
    assert len(screen.rows) == 21
    press(qtbot, window, screen, "Show more (5 left)")
    assert all(f"Look at hive {n}\n" in shown_text(screen) for n in range(25))

    press(qtbot, window, screen.rows[0], "Conversations")
    listed = conversation_views(vault, window.workspace.page.list.ids)
    assert sorted(one.source_ref for one in listed) == ["home", "work"]


@pytest.mark.parametrize(("ticked", "project"), [(True, "hives"), (False, None)])
def test_claude_codes_sessions_come_in_by_folder(
    qtbot, vault, tmp_path, monkeypatch, ticked, project
):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / ".elsewhere"))
    line = claude_line("u1", "user", RULE, cwd=str(tmp_path / "hives"))
    write(tmp_path / ".elsewhere" / "projects" / "-hives" / "s1.jsonl", lines(line))
    window = open_window(qtbot, vault, Screen.CONVERSATIONS)
    press(qtbot, window, window.workspace.page, "Look on this computer")
    [dialog] = dialogs(window)
    press(qtbot, window, dialog, "Preview")
    if not ticked:
        dialog.glance.by_folder.click()
    press(qtbot, window, dialog, "Import 1")
    [view] = conversation_views(vault, conversation_ids(vault))
    assert (view.project and view.project.name) == project
    assert ("New projects\n1" in shown_text(dialog)) is ticked

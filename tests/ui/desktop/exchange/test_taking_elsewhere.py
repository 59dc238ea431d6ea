"""Exporting part of the vault, copying the brief, and what is said of other programs."""

import json

from PySide6.QtWidgets import QApplication

from app.beliefs import lifecycle
from app.review.proposal import Past, Standing
from tests.support.commands import run
from tests.support.desktop import click, shown_text
from tests.support.dialogs import choose_path, showing
from tests.support.imported import imported
from tests.support.vaults import add
from tests.support.workspace import choose, dialogs, go, open_window, search, settle
from ui.desktop.brief.copying import CopyBriefDialog
from ui.desktop.exchange.export_dialog import ExportDialog
from ui.desktop.memory_list import Command
from ui.desktop.sidebar import Screen
from ui.desktop.window.actions import Act

UNTOUCHED = "mem0’s own memory is untouched."


def opened(qtbot, window, dialog_type):
    settle(qtbot, window)
    return showing(window, dialog_type)


def saved(qtbot, window, dialog, path):
    settle(qtbot, window)
    click(qtbot, dialog, "Export…")
    choose_path(window, path)
    settle(qtbot, window)
    return path.read_text("utf-8")


def test_a_search_is_exported_without_what_is_sensitive(qtbot, vault, tmp_path):
    add(vault, "Keeps bees")
    add(vault, "Hides bees", sensitive=True)
    add(vault, "Plays the oboe")
    window = open_window(qtbot, vault)
    search(qtbot, window, "bees")
    click(qtbot, window.workspace.page, "Export these…")
    dialog = opened(qtbot, window, ExportDialog)
    assert "2 memories, including 1 that is sensitive" in shown_text(dialog)
    dialog.format.setCurrentText("CSV, for a spreadsheet")
    dialog.sensitive.click()
    text = saved(qtbot, window, dialog, tmp_path / "bees.csv")
    assert [line.split(",")[0] for line in text.splitlines()[1:]] == ["Keeps bees"]


def test_a_selection_and_a_person_are_exported(qtbot, vault, tmp_path):
    add(vault, "Keeps bees", "Ida")
    lifecycle.retire(vault, [add(vault, "Rows on Sundays", "Ida")])
    oboe = add(vault, "Plays the oboe", "Bo")
    window = open_window(qtbot, vault)

    def exported():
        text = saved(qtbot, window, opened(qtbot, window, ExportDialog), tmp_path / "some.json")
        (tmp_path / "some.json").unlink()
        return [one["statement"] for one in json.loads(text)["memories"]]

    choose(qtbot, window, oboe)
    window.workspace.page.commands.export_action.trigger()
    assert exported() == ["Plays the oboe"]
    window.acts[Act.EXPORT].trigger()
    assert len(exported()) == 3
    [entry] = [one for one in go(qtbot, window, "Ida").menu.actions() if one.text() == "Export…"]
    entry.trigger()
    assert exported() == ["Keeps bees", "Rows on Sundays"]


def test_the_dialog_says_when_nothing_is_left(qtbot, vault):
    add(vault, "Hides bees", sensitive=True)
    window = open_window(qtbot, vault)
    window.acts[Act.EXPORT].trigger()
    dialog = opened(qtbot, window, ExportDialog)
    dialog.sensitive.click()
    settle(qtbot, window)
    assert not dialog.export_button.isEnabled()
    assert "is sensitive, and is left out" in dialog.error.text()
    dialog.reject()


def test_the_brief_that_is_copied_is_the_one_shown(qtbot, vault):
    add(vault, "Likes <b>tea</b>", triggers=("kettle",))
    add(vault, "Hides bees", sensitive=True)
    add(vault, "The budget is 900", project="Cedar")
    window = open_window(qtbot, vault, Screen.OVERVIEW)
    click(qtbot, window.workspace.page, "Copy my brief…")
    dialog = opened(qtbot, window, CopyBriefDialog)
    plain = dialog.text.toPlainText()
    assert "Likes <b>tea</b>" in plain
    assert not any(word in plain for word in ("bees", "Cedar", "recall"))
    assert "“you” means me" in plain
    assert "provider" in shown_text(dialog)
    assert run(vault, "brief", "--to-paste", plain=True).out == f"{plain}\n"
    assert "bees" in run(vault, "brief", "--to-paste", "--sensitive").json["text"]

    dialog.sensitive.click()
    assert not dialog.copy_button.isEnabled()
    settle(qtbot, window)
    assert "Hides bees" in dialog.text.toPlainText()
    dialog.about.setCurrentText("Project: Cedar")
    settle(qtbot, window)
    shown = dialog.text.toPlainText()
    assert "The budget is 900" in shown
    assert "bees" not in shown
    click(qtbot, dialog, "Copy")
    assert QApplication.clipboard().text() == shown
    QApplication.clipboard().clear()


def test_the_brief_is_offered_where_one_looks_for_a_connection(qtbot, vault):
    window = open_window(qtbot, vault, Screen.AGENTS)
    click(qtbot, window.workspace.page, "Copy my brief…")
    dialog = opened(qtbot, window, CopyBriefDialog)
    assert not dialog.copy_button.isEnabled()
    dialog.reject()
    window.acts[Act.CONNECT].trigger()
    settle(qtbot, window)
    click(qtbot, dialogs(window)[0], "Copy my brief…")
    assert dialogs(window) == [opened(qtbot, window, CopyBriefDialog)]
    window.workspace.session.report_erasure()
    assert dialogs(window) == []
    window.acts[Act.COPY_BRIEF].trigger()
    opened(qtbot, window, CopyBriefDialog).reject()


def test_the_pane_the_form_and_the_toast_say_what_is_untouched(qtbot, vault):
    id_ = imported(vault, "Keeps bees")
    window = open_window(qtbot, vault)
    page = window.workspace.page
    choose(qtbot, window, id_)
    assert f"{UNTOUCHED} To change it in mem0" in shown_text(page)
    page.commands.run(Command.EDIT)
    settle(qtbot, window)
    [form] = dialogs(window)
    assert UNTOUCHED in shown_text(form)
    form.statement.setPlainText("Keeps wasps")
    click(qtbot, form, "Save")
    settle(qtbot, window)
    assert window.toast.label.text() == f"Saved the memory. {UNTOUCHED}"
    page.commands.run(Command.RETIRE)
    settle(qtbot, window)
    assert window.toast.label.text().endswith(f"still stored. {UNTOUCHED}")


def test_an_imported_past_reads_as_the_other_programs_doing(qtbot, vault):
    id_ = imported(vault, "Keeps bees", "Ida", past=Past(Standing.DELETED))
    add(vault, "Plays the oboe", "Ida")
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "Ida")
    page.tabs.setCurrentIndex(2)
    settle(qtbot, window)
    assert not page.timeline.view.grab().isNull()
    assert [one.program for one in page.timeline.view.entries] == [None, "mem0", "mem0"]
    window.workspace.session.memory_requested.emit(id_)
    settle(qtbot, window)
    history = shown_text(window.workspace.page).split("History")[1]
    assert history.strip().split("\n")[1:6:2] == [
        *("You imported it as retired", "mem0 stopped using it", "mem0 stored it")
    ]

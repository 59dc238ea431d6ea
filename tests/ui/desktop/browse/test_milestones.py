from PySide6.QtCore import Qt

from app.beliefs.directory import find_entity
from app.beliefs.stages import milestones_of
from app.review.proposal import EntityRef
from app.vocabulary import EntityKind, Kind, Status
from tests.support.desktop import click, shown_text
from tests.support.service import DirectAgent
from tests.support.vaults import add, view
from tests.support.workspace import dialogs, go, notice_changes, open_window, settle
from ui.desktop.browse.milestones import MOST_SHOWN
from ui.desktop.directory.rows import EntityModel
from ui.desktop.editors import memory_rows


def trigger(qtbot, window, menu, text):
    [action] = [one for one in menu.actions() if one.text() == text]
    action.trigger()
    menu.close()
    settle(qtbot, window)


def test_completing_ends_what_is_ticked_and_can_be_taken_back(qtbot, vault, monkeypatch):
    monkeypatch.setattr(memory_rows, "BLOCK", 2)
    tasks = ["Check the figures", "Proofread <b>it</b>", "Draw a map"]
    kept, *ending = (add(vault, task, project="Cedar", milestone="Draft") for task in tasks)
    add(vault, "Use metric", project="Cedar")
    agent = DirectAgent(vault, "Scribe")
    agent.call("save_checkpoint", thread="t", state="Half", project="Cedar", milestone="Draft")
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "Cedar")

    def choose_for_draft(text):
        click(qtbot, page.milestones, "Draft")
        trigger(qtbot, window, page.milestones.menu, text)

    choose_for_draft("Complete…")
    [form] = dialogs(window)
    assert [row.title for row in form.ending.rows] == tasks
    assert "1 checkpoint of agents’ work" in shown_text(form)
    form.ending.select_row(0)
    qtbot.keyClick(form.ending, Qt.Key.Key_Space)
    assert "2 memories stay" in shown_text(form)

    ending.append(add(vault, "Number the pages", project="Cedar", milestone="Draft"))
    notice_changes(qtbot, window)
    click(qtbot, form, "Complete and end 3 memories")
    settle(qtbot, window)
    assert {view(vault, id_).status for id_ in ending} == {Status.EXPIRED}
    assert view(vault, kept).status is Status.CURRENT
    assert window.toast.label.text() == "Completed Draft. 3 memories ended with it."
    assert window.toast.undo_button.isVisible()

    choose_for_draft("Show what ended")
    [ended] = dialogs(window)
    assert [row.title for row in ended.ended.rows] == [*tasks[1:], "Number the pages"]
    ended.reject()

    choose_for_draft("Reopen")
    assert {view(vault, id_).status for id_ in ending} == {Status.CURRENT}


def test_what_stays_is_what_the_page_then_counts(qtbot, vault):
    add(vault, "Proofread it", project="Cedar", milestone="Draft")
    add(vault, "", "Ivo", relation="leads", object=EntityRef("Cedar", EntityKind.PROJECT))
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "Cedar")
    click(qtbot, page.milestones, "Draft")
    trigger(qtbot, window, page.milestones.menu, "Complete…")
    [form] = dialogs(window)
    assert "1 memory stays" in shown_text(form)
    click(qtbot, form, "Complete and end")
    settle(qtbot, window)
    assert page.page.entity.current == 1


def test_milestones_are_added_from_the_projects_page(qtbot, vault):
    add(vault, "Use metric", project="Cedar")
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "Cedar")

    def fill_in(name, task):
        [form] = dialogs(window)
        form.statement.setPlainText(task)
        assert not form.save_button.isEnabled()
        form.more.milestone.setText(name)
        click(qtbot, form, "Add milestone")
        settle(qtbot, window)

    trigger(qtbot, window, page.menu, "Add a milestone…")
    fill_in("Draft", "Proofread it")
    click(qtbot, page.milestones, "Add…")
    fill_in("Launch", "Book a hall")
    found = milestones_of(vault, find_entity(vault, "Cedar").id)
    assert [(one.name, one.hanging) for one in found] == [("Draft", 1), ("Launch", 1)]


def test_closing_and_reopening_a_project(qtbot, vault):
    rule = add(vault, "Use metric", project="Cedar")
    decision = add(vault, "We print in colour", project="Cedar", kind=Kind.DECISION)
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "Cedar")
    assert page.milestones.isHidden()
    trigger(qtbot, window, page.menu, "Close project…")
    [form] = dialogs(window)
    click(qtbot, form, "Close and end 1 memory")
    settle(qtbot, window)
    assert page.list.ids == [decision]
    assert page.closed_chip.isVisible()

    trigger(qtbot, window, page.menu, "Reopen project")
    assert view(vault, rule).status is Status.CURRENT
    assert not page.closed_chip.isVisible()
    click(qtbot, window.toast, "Undo")
    settle(qtbot, window)
    directory = go(qtbot, window, "All projects…")
    spoken = directory.findChild(EntityModel).index(0).data(Qt.ItemDataRole.AccessibleTextRole)
    assert "closed" in spoken


def test_many_milestones_share_one_menu_and_an_erasure_drops_their_names(qtbot, vault):
    for name in "ABCDEFG":
        add(vault, f"Task {name}{name}{name}", project="Cedar", milestone=f"Stage {name}")
    window = open_window(qtbot, vault)
    row = go(qtbot, window, "Cedar").milestones
    assert len(row.buttons) == MOST_SHOWN + 1
    click(qtbot, row, "All 7")
    trigger(qtbot, window, row.menu.actions()[-1].menu(), "Complete…")
    row.menu.close()
    click(qtbot, dialogs(window)[0], "Complete and end")
    settle(qtbot, window)
    done = [one.name for one in milestones_of(vault, find_entity(vault, "Cedar").id)]
    assert done[0] == "Stage G"

    window.workspace.session.erased.emit()
    assert (row.buttons, row.menu.actions()) == ([], [])

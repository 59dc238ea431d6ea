from PySide6.QtCore import Qt

from app.beliefs.directory import directory, find_entity
from app.beliefs.entities import add_entity
from app.vocabulary import EntityKind, Status
from tests.support.desktop import click, settle, shown_text
from tests.support.vaults import add, view
from ui.desktop.editors import open_add_entity, open_merge_entity, open_reject, open_rename_entity


def entity(vault, name):
    [found] = [one for one in directory(vault).entities if one.name == name]
    return found


def test_adding_a_name_that_is_taken_says_so(qtbot, window, session, vault):
    add_entity(vault, "Cedar", EntityKind.PROJECT)
    form = open_add_entity(window, session, EntityKind.PROJECT)
    assert not form.kind.isVisible()
    form.name.setText("Cedar")
    form.aliases.setPlainText("H\n\nThe bird\n")
    click(qtbot, form, "Add")
    settle(qtbot, session.jobs)
    assert "already names" in form.error.text()

    form.name.setText("Heron")
    qtbot.keyClick(form.name, Qt.Key.Key_Return)
    settle(qtbot, session.jobs)
    assert entity(vault, "Heron").aliases == ("H", "The bird")


def test_renaming_keeps_the_old_name_and_can_change_the_kind(qtbot, window, session, vault):
    add_entity(vault, "Acme", EntityKind.PERSON)
    form = open_rename_entity(window, session, entity(vault, "Acme"))
    assert form.kind.findText("Project") == -1
    qtbot.keyClicks(form.name, "Acme Ltd")
    form.kind.choose(EntityKind.ORGANISATION)
    click(qtbot, form, "Save")
    settle(qtbot, session.jobs)
    renamed = entity(vault, "Acme Ltd")
    assert (renamed.kind, renamed.aliases) == (EntityKind.ORGANISATION, ("Acme",))


def test_merging_offers_only_what_fits_and_filters_by_any_name(qtbot, window, session, vault):
    add_entity(vault, "Cedar", EntityKind.PROJECT)
    for name, aliases in (("Ivo", ()), ("Nela", ()), ("Ivo Marsh", ("Marshy",))):
        add_entity(vault, name, EntityKind.PERSON, aliases)
    form = open_merge_entity(window, session, entity(vault, "Ivo"))
    settle(qtbot, session.jobs)
    assert [row.title for row in form.list.rows] == ["Ivo Marsh", "Nela"]
    assert "split it off again" in shown_text(form)
    assert not form.save_button.isEnabled()

    qtbot.keyClicks(form.filter, "marshy")
    qtbot.keyClick(form.filter, Qt.Key.Key_Return)
    settle(qtbot, session.jobs)
    assert find_entity(vault, "Ivo").name == "Ivo Marsh"


def test_enter_rejects_with_or_without_a_reason(qtbot, window, session, vault, reports):
    for statement, reason in (("Ivo is tired", None), ("Ivo lives in Lyon", "Out of date")):
        memory_id = add(vault, statement, review=True)
        form = open_reject(window, session, [memory_id])
        if reason:
            click(qtbot, form, reason)
        qtbot.keyClick(form.reason, Qt.Key.Key_Return)
        settle(qtbot, session.jobs)
        memory = view(vault, memory_id)
        assert (memory.status, memory.reason) == (Status.REJECTED, reason)
    assert [message for message, _ in reports] == ["Rejected 1 memory."] * 2

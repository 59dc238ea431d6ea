from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from app.beliefs.directory import find_entity
from app.beliefs.entities import add_entity
from app.search.browse import Selection, browse
from app.vocabulary import EntityKind, Kind, Status
from tests.support.desktop import click, settle
from tests.support.vaults import add, view
from ui.desktop import editors


def test_a_correction_turns_into_a_replacement_with_what_was_typed(qtbot, window, session, vault):
    old = add(vault, "The launch is on 15 May", attribute="launch", value="15 May")
    edit = editors.open_edit_memory(window, session, view(vault, old))
    edit.statement.setPlainText("The launch is on 29 May")
    edit.qualities.kind.choose(Kind.DECISION)
    click(qtbot, edit, "Replace it instead")
    click(qtbot, QApplication.activeModalWidget(), "Replace memory")
    settle(qtbot, session.jobs)

    new, old = view(vault, *browse(vault, Selection()).ids), view(vault, old)
    assert (old.status, old.statement) == (Status.SUPERSEDED, "The launch is on 15 May")
    assert (new.statement, new.value) == ("The launch is on 29 May", "29 May")
    assert (new.kind, new.replaces_id) == (Kind.DECISION, old.id)


def test_a_form_scrolls_to_what_it_unfolds_and_back_to_what_is_missing(qtbot, window, session):
    form = editors.open_add_memory(window, session)
    settle(qtbot, session.jobs)
    form.setFixedHeight(form.height())
    click(qtbot, form, "More")
    field = form.more.said_on
    qtbot.waitUntil(lambda: field.visibleRegion().contains(QPoint(1, field.height() - 1)))

    form.more.link.setFocus()
    click(qtbot, form, "Add memory")
    qtbot.waitUntil(lambda: not form.statement.visibleRegion().isEmpty())
    assert "empty" in form.error.text()
    assert form.focusWidget() is form.statement


def test_merging_finds_a_name_without_its_accents(qtbot, window, session, vault):
    for name in ("Zoë Müller", "Zed", "Mira"):
        add_entity(vault, name, EntityKind.PERSON)
    form = editors.open_merge_entity(window, session, find_entity(vault, "Zed"))
    settle(qtbot, session.jobs)
    form.filter.setText("muller zoe")
    assert [row.title for row in form.list.rows] == ["Zoë Müller"]

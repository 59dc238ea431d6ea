from dataclasses import replace
from datetime import date, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QDate, Qt

from app.beliefs.directory import directory, find_entity
from app.beliefs.editing import edit_memory
from app.beliefs.entities import add_entity
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.review.proposal import EntityRef
from app.search.browse import Selection, browse
from app.vocabulary import Authority, Certainty, EntityKind, ExceptionCase, Kind, SourceType, Status
from tests.support.desktop import click, settle
from tests.support.vaults import add, statements, view
from ui.desktop.editors import open_add_memory, open_add_relation, open_edit_memory
from ui.desktop.editors.fields import TextBox

LATE_EVENING = datetime(2024, 3, 9, 23, 30, tzinfo=timezone(timedelta(hours=-8)))
EVERYTHING = {
    "project": "Cedar",
    "kind": Kind.CONSTRAINT,
    "attribute": "deploy day",
    "value": "Tuesday",
    "exceptions": (ExceptionCase("not in frost", LATE_EVENING), ExceptionCase("hot fixes")),
    "certainty": Certainty.PROPOSED,
    "authority": Authority.POLICY,
    "source_type": SourceType.OBSERVED,
    "sensitive": True,
    "pinned": True,
    "said_at": LATE_EVENING,
    "expires": date(2900, 1, 1),
    "milestone": "Beta",
    "link": "notes/deploys.md",
    "triggers": ("deploy",),
}


@pytest.fixture
def save(qtbot, session):
    def press(form):
        qtbot.mouseClick(form.save_button, Qt.MouseButton.LeftButton)
        settle(qtbot, session.jobs)

    return press


def only_memory(vault):
    [memory_id] = browse(vault, Selection()).ids
    return view(vault, memory_id)


def test_every_field_is_stored(qtbot, window, session, vault, save, reports):
    form = open_add_memory(window, session)
    form.statement.setPlainText("Deploys are on Tuesdays")
    qtbot.keyClicks(form.about.box, "Acme")
    form.about.kind.choose(EntityKind.ORGANISATION)
    qtbot.keyClicks(form.project, "Cedar")
    form.qualities.kind.choose(Kind.DECISION)
    for text in ("dropped again", "hot fixes", ""):
        click(qtbot, form, "Add an exception")
        form.qualities.exceptions.rows[-1].text.setText(text)
    form.qualities.exceptions.rows[0].remove_button.click()
    click(qtbot, form, "More")
    more = form.more
    for field, text in ((more.attribute, "day"), (more.value, "Tue"), (more.milestone, "Beta")):
        field.setText(text)
    more.said_on.wanted.click()
    more.said_on.day.setDate(QDate(2024, 3, 9))
    more.pinned.click()
    more.quote.setPlainText("Tuesdays, please")
    save(form)

    memory = only_memory(vault)
    assert memory.subject.as_ref() == EntityRef("Acme", EntityKind.ORGANISATION)
    assert (memory.project.name, memory.kind, memory.milestone) == ("Cedar", Kind.DECISION, "Beta")
    assert memory.exceptions == (ExceptionCase("hot fixes"),)
    assert (memory.attribute, memory.value, memory.pinned) == ("day", "Tue", True)
    assert (memory.said_at, memory.expires) == (date(2024, 3, 9), None)
    assert memory.evidence[0].quote == "Tuesdays, please"
    assert reports[0][1] is not None


@pytest.mark.parametrize("relation", [{}, {"relation": "leads", "object": EntityRef("Nela")}])
def test_only_what_was_touched_changes(qtbot, window, session, vault, save, relation):
    memory_id = add(vault, "Line one\r\nline\u00a0two\u2028three", "Ivo", **EVERYTHING, **relation)
    before = view(vault, memory_id)
    form = open_edit_memory(window, session, before)
    settle(qtbot, session.jobs)
    assert form.proposal() == before.as_proposal()
    save(form)
    assert view(vault, memory_id).revision == before.revision

    form = open_edit_memory(window, session, before)
    form.more.link.setText("notes/new.md")
    save(form)
    after = view(vault, memory_id)
    assert after.as_proposal() == replace(before.as_proposal(), link="notes/new.md")
    assert after.said_at.utcoffset() == LATE_EVENING.utcoffset()


@settings(max_examples=40)
@given(st.text(st.sampled_from("a <&>\t\r\n\u00a0\u2028\u2029\ufeffé😀")))
def test_an_untouched_text_box_returns_its_text_exactly(window, text):
    assert TextBox(text, "", 2).text() == text


@pytest.mark.parametrize("names_loaded", [True, False])
def test_a_known_name_keeps_its_kind(qtbot, window, session, vault, save, names_loaded):
    add_entity(vault, "Acme", EntityKind.ORGANISATION)
    form = open_add_memory(window, session)
    if names_loaded:
        settle(qtbot, session.jobs)
    form.statement.setPlainText("They pay late")
    form.about.box.setEditText("acme")
    assert form.about.kind.isEnabled() is not names_loaded
    save(form)
    assert [one.kind for one in directory(vault).entities] == [EntityKind.ORGANISATION]
    assert only_memory(vault).subject.name == "Acme"


def test_an_error_keeps_what_was_typed(window, session, vault, save):
    form = open_add_memory(window, session)
    form.statement.setPlainText("Launch is in May")
    form.more.attribute.setText("launch")
    save(form)
    assert "give both or neither" in form.error.text()
    assert form.statement.text() == "Launch is in May"
    assert not form.keep_button.isVisible()
    assert statements(vault) == []


def test_a_secret_is_stored_only_on_request(qtbot, window, session, vault, save):
    form = open_add_memory(window, session)
    form.statement.setPlainText("The wifi password is hunter2hunter2!")
    save(form)
    assert statements(vault) == []
    click(qtbot, form, "Keep it, marked sensitive")
    settle(qtbot, session.jobs)
    assert only_memory(vault).sensitive


def test_an_edit_made_elsewhere_is_not_overwritten(window, session, vault, save):
    memory = view(vault, add(vault, "Launch is in May"))
    form = open_edit_memory(window, session, memory)
    edit_memory(vault, memory.id, replace(memory.as_proposal(), statement="Launch is in June"))
    form.statement.setPlainText("Launch is in July")
    save(form)
    assert "changed elsewhere" in form.error.text()
    assert statements(vault) == ["Launch is in June"]


def test_control_enter_saves_and_approves(qtbot, window, session, vault):
    memory = view(vault, add(vault, "Launch is in May", review=True))
    form = open_edit_memory(window, session, memory, approve=True)
    form.activateWindow()
    qtbot.waitUntil(form.isActiveWindow)
    qtbot.keyClick(form.statement, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    settle(qtbot, session.jobs)
    assert view(vault, memory.id).status is Status.CURRENT


def test_an_erasure_closes_a_form_or_only_renews_the_names_of_a_spared_one(
    qtbot, window, session, vault
):
    add(vault, "Ivo plays the oboe", "Ivo")
    exposed, spared = open_add_memory(window, session), open_add_memory(window, session)
    session.spare(spared)
    spared.about.box.setEditText("Nela")
    settle(qtbot, session.jobs)
    assert spared.about.box.itemText(0) == "Ivo"

    forget(vault, Target(entity_ids=(find_entity(vault, "Ivo").id,)))
    session.report_erasure()
    assert not exposed.isVisible()
    settle(qtbot, session.jobs)
    assert (spared.about.box.count(), spared.about.box.name()) == (0, "Nela")


def test_a_relation_reads_as_a_sentence_and_takes_the_project_at_its_end(
    qtbot, window, session, vault, save
):
    add_entity(vault, "Cedar", EntityKind.PROJECT)
    form = open_add_relation(window, session)
    settle(qtbot, session.jobs)
    form.subject.box.setEditText("Cedar")
    form.label.setText("leads")
    assert not form.save_button.isEnabled()
    form.object.box.setEditText("Ivo")
    click(qtbot, form, "Swap ends")
    assert form.sentence.text() == "Ivo leads Cedar"
    save(form)
    memory = only_memory(vault)
    assert (memory.subject.kind, memory.project) == (EntityKind.PERSON, memory.object)

    form = open_edit_memory(window, session, memory)
    form.label.setText("advises")
    save(form)
    assert statements(vault) == ["Ivo advises Cedar"]


def test_a_chosen_scope_is_not_overridden_by_a_relations_end(window, session, vault):
    add_entity(vault, "Cedar", EntityKind.PROJECT)
    form = open_add_relation(window, session, find_entity(vault, "Cedar"))
    assert form.project.name() == "Cedar"
    form.project.setEditText("")
    form.label.setText("leads")
    form.subject.box.setEditText("Ivo")
    assert form.proposal().project is None


def test_tab_goes_through_a_new_exception_where_it_stands(qtbot, window, session):
    form = open_add_memory(window, session)
    exceptions = form.qualities.exceptions
    click(qtbot, form, "Add an exception")
    [row] = exceptions.rows
    for expected in (row.text, row.until.wanted, row.remove_button, exceptions.add_button):
        assert form.focusWidget() is expected
        qtbot.keyClick(expected, Qt.Key.Key_Tab)
    assert form.focusWidget() is form.more_button


def test_anothers_health_is_refused_and_can_be_kept_anyway(qtbot, window, session, vault, save):
    form = open_add_memory(window, session)
    form.statement.setPlainText("My colleague was diagnosed with diabetes")
    save(form)
    assert "another person’s health" in form.error.text()
    click(qtbot, form, "Keep it, marked sensitive")
    settle(qtbot, session.jobs)
    assert only_memory(vault).sensitive


@pytest.mark.parametrize(
    ("statement", "told"),
    [
        ("I am allergic to nuts", "It looks sensitive, so it waits in the inbox"),
        ("The database is Postgres 17", "Added the memory. Another memory seems to say otherwise"),
        ("The database is Postgres 16", "The vault already has this memory"),
    ],
)
def test_it_says_what_became_of_a_memory(window, session, vault, save, reports, statement, told):
    add(vault, "The database is Postgres 16")
    form = open_add_memory(window, session)
    form.statement.setPlainText(statement)
    save(form)
    assert reports[-1][0].startswith(told)


def test_triggers_can_be_edited(window, session, vault, save):
    memory_id = add(vault, "Deploys are on Tuesdays", triggers=("food, drink",))
    form = open_edit_memory(window, session, view(vault, memory_id))
    assert form.proposal().triggers == ("food, drink",)
    form.more.triggers.setText(" tests/*, on request ,")
    save(form)
    assert view(vault, memory_id).triggers == ("tests/*", "on request")

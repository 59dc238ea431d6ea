from datetime import date

from PySide6.QtCore import QDate, Qt

from app.review.proposal import EntityRef
from app.search.browse import Selection, browse
from app.vocabulary import Authority, ExceptionCase, Kind, Status
from tests.support.desktop import click, settle, shown_text
from tests.support.vaults import add, pass_time, view
from ui.desktop import editors
from ui.desktop.editors.fields import PastDay
from ui.desktop.wording import today_in


def current(vault):
    [memory_id] = browse(vault, Selection()).ids
    return view(vault, memory_id)


def test_a_replacement_keeps_the_filing_and_not_what_was_said(qtbot, window, session, vault):
    cases = (ExceptionCase("in Leeds"), ExceptionCase("in Hull", date(2020, 1, 1)))
    filing = {"project": "Cedar", "kind": Kind.DECISION, "authority": Authority.POLICY}
    said = {"quote": "Make it the 15th", "speaker": "Ivo", "said_at": date(2020, 2, 3)}
    exact = {"attribute": "launch", "value": "15 May", "exceptions": cases}
    old = add(vault, "The launch is on 15 May", "Ivo", **filing, **said, **exact)
    form = editors.open_replace_memory(window, session, view(vault, old))
    click(qtbot, form, "Replace memory")
    assert "says the same" in form.error.text()

    form.statement.setPlainText("The launch is on 29 May")
    for field in (form.more.attribute, form.more.value):
        qtbot.keyClick(form.focusWidget(), Qt.Key.Key_Tab)
        assert form.focusWidget() is field
    qtbot.keyClick(form.focusWidget(), Qt.Key.Key_Tab)
    assert form.focusWidget() is form.true_from
    form.true_from.setDate(QDate(2021, 4, 5))
    click(qtbot, form, "Replace memory")
    settle(qtbot, session.jobs)

    new, old = current(vault), view(vault, old)
    assert (old.status, old.valid_until) == (Status.SUPERSEDED, date(2021, 4, 5))
    assert (new.replaces_id, new.valid_from, new.value) == (old.id, date(2021, 4, 5), "29 May")
    for name in ("subject", "project", "kind", "attribute", "authority"):
        assert getattr(new, name) == getattr(old, name)
    assert new.exceptions == cases[:1]
    assert [(one.quote, one.speaker) for one in new.evidence] == [(None, None)]
    assert new.said_at != old.said_at


def test_a_relation_is_replaced_by_changing_an_end(qtbot, window, session, vault, reports):
    old = add(vault, "", "Ivo", relation="reports to", object=EntityRef("Nela"))
    form = editors.open_replace_memory(window, session, view(vault, old))
    form.object.box.setEditText("Bo")
    click(qtbot, form, "Replace relation")
    settle(qtbot, session.jobs)
    assert (current(vault).statement, current(vault).replaces_id) == ("Ivo reports to Bo", old)
    assert reports[0][0] == "Replaced. The earlier one stays on record."


def test_a_replacement_finds_its_value_or_asks_for_it(qtbot, window, session, vault):
    old = add(vault, "The launch is on 15 May", attribute="launch date", value="15 May")
    form = editors.open_replace_memory(window, session, view(vault, old))
    assert "The new launch date" in shown_text(form)
    form.statement.setPlainText("We launch when the board has met")
    click(qtbot, form, "Replace memory")
    assert form.error.text().startswith("Give the new launch date.")
    assert form.focusWidget() is form.more.value
    form.statement.setPlainText("The launch is on 2 June")
    click(qtbot, form, "Replace memory")
    settle(qtbot, session.jobs)
    assert (current(vault).attribute, current(vault).value) == ("launch date", "2 June")


def test_days_that_cannot_be_chosen_are_dimmed(qtbot):
    qtbot.addWidget(field := PastDay(date(2027, 3, 29)))
    assert [day.day() for day in field.calendarWidget().dateTextFormat()] == [30, 31]
    assert field.maximumDate() == QDate(2027, 3, 29)


def edit_relation(qtbot, window, session, vault, words):
    memory_id = add(vault, words, "Ivo", relation="signs off", object=EntityRef("Nela"))
    form = editors.open_edit_memory(window, session, view(vault, memory_id))
    settle(qtbot, session.jobs)
    form.label.setText("pays for")
    return form


def test_own_words_follow_an_edited_relation(qtbot, window, session, vault):
    form = edit_relation(qtbot, window, session, vault, "Ivo signs off Nela each month")
    assert "have followed your change" in shown_text(form)
    click(qtbot, form, "Save")
    settle(qtbot, session.jobs)
    assert current(vault).statement == "Ivo pays for Nela each month"


def test_own_words_that_cannot_follow_are_pointed_out_first(qtbot, window, session, vault):
    form = edit_relation(qtbot, window, session, vault, "Nela needs a signature from Ivo")
    click(qtbot, form, "Save")
    settle(qtbot, session.jobs)
    assert "as it was" in form.error.text()
    assert (current(vault).relation, form.focusWidget()) == ("signs off", form.wording)
    click(qtbot, form, "Save")
    settle(qtbot, session.jobs)
    assert current(vault).relation == "pays for"


def test_a_last_day_in_the_past_is_pointed_out(qtbot, window, session, vault, reports):
    memory = view(vault, add(vault, "Use metric", exceptions=(ExceptionCase("in quotes"),)))
    edit = editors.open_edit_memory(window, session, memory)
    form = editors.open_add_exception(window, session, memory)
    for one, until in ((edit, edit.qualities.exceptions.rows[0].until), (form, form.until)):
        until.wanted.click()
        assert "has passed" not in shown_text(one)
        until.day.setDate(until.day.date().addDays(-1))
        assert "has passed" in shown_text(one)
    edit.reject()
    form.text.setText("in the appendix")
    click(qtbot, form, "Add exception")
    settle(qtbot, session.jobs)
    assert reports[0][0] == "Added the exception, which is already over."


def test_an_exception_with_a_last_day_by_the_vaults_clock(qtbot, window, session, vault):
    memory_id = add(vault, "Use metric", exceptions=(ExceptionCase("in quotes"),))
    pass_time(vault, days=500)
    form = editors.open_add_exception(window, session, view(vault, memory_id))
    assert not form.save_button.isEnabled()
    qtbot.keyClicks(form.text, "in the client edition")
    form.until.wanted.click()
    click(qtbot, form, "Add exception")
    settle(qtbot, session.jobs)
    added = ExceptionCase("in the client edition", today_in(vault))
    assert view(vault, memory_id).exceptions == (ExceptionCase("in quotes"), added)


def test_the_form_offers_the_milestones_of_its_project(qtbot, window, session, vault):
    add(vault, "Proofread it", project="Cedar", milestone="Draft")
    add(vault, "Solder it", project="Heron", milestone="Beta")
    form = editors.open_add_memory(window, session)
    field = form.more.milestone
    for project, names in (("Cedar", ["Draft"]), ("Unheard of", []), ("heron", ["Beta"])):
        form.project.setEditText(project)
        settle(qtbot, session.jobs)
        assert [field.itemText(at) for at in range(field.count())] == names
    field.setCurrentIndex(0)
    assert form.proposal().milestone == "Beta"

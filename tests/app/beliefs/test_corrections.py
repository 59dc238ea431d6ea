from datetime import timedelta

import pytest

from app.beliefs.directory import find_entity
from app.beliefs.editing import add_memory
from app.beliefs.lifecycle import expire_due, reinstate
from app.beliefs.stages import close_project
from app.forgetting.retention import overdue
from app.recall import Question, recall
from app.review.proposal import Proposal
from app.search.browse import Selection, browse
from app.vocabulary import Kind, Status
from store.days import local_day
from store.errors import InvalidInputError
from tests.support.vaults import add, edit, import_rows, pass_time, summary, view


def test_an_imported_correction_is_no_more_readable_than_what_it_replaces(vault, tmp_path):
    old = add(vault, "The bid is 80", "Ida", project="Yew", sensitive=True, kind=Kind.DECISION)
    rows = [{"statement": "The bid is 95", "replaces": old}]
    import_rows(vault, tmp_path / "fix.jsonl", rows)
    new = view(vault, browse(vault, Selection(text="95", status=None)).ids[0])
    assert (new.project.name, new.subject.name, new.kind) == ("Yew", "Ida", Kind.DECISION)
    assert new.sensitive


def test_what_was_replaced_cannot_be_replaced_again(vault):
    old = add(vault, "The fee is 5 euros")
    new = add(vault, "The fee is 6 euros", replaces=old)
    with pytest.raises(InvalidInputError, match=new):
        add(vault, "The fee is 7 euros", replaces=old)


def test_an_edit_takes_off_only_a_value_that_it_outdates(vault):
    budget = add(vault, "The budget is 400 euros", attribute="budget", value="400 euros")
    assert edit(vault, budget, statement="Our budget is 400 euros").notice is None
    assert "400 euros" in edit(vault, budget, statement="Our budget is 1400 euros").notice
    assert (view(vault, budget).attribute, view(vault, budget).value) == (None, None)


def test_a_memory_ends_on_its_day_however_late_the_vault_is_opened(vault):
    last_day = local_day(vault.clock()) + timedelta(days=3)
    shed = add(vault, "Ida rents a shed", expires=last_day)
    pass_time(vault, days=200)
    expire_due(vault)
    assert local_day(view(vault, shed).believed_until) == last_day
    assert overdue(vault, {Status.EXPIRED: 3}).ids == (shed,)


def test_adding_to_a_closed_project_says_so(vault):
    add(vault, "Use metric", project="Elm")
    close_project(vault, find_entity(vault, "Elm").id)
    assert "closed" in add_memory(vault, Proposal("Invoices go to Tor", project="Elm")).notice


def test_reinstating_what_was_replaced_makes_a_conflict_everywhere(vault):
    launch = {"project": "Cedar", "attribute": "launch date"}
    old = add(vault, "The launch is on 15 May", value="15 May", **launch)
    add(vault, "The launch is on 29 May", value="29 May", replaces=old, **launch)
    reinstate(vault, [old])
    assert recall(vault, Question("When is the launch?")).outcome == "conflict"
    assert summary(vault, "Cedar").count("another memory disagrees") == 2

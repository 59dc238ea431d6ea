from dataclasses import replace
from datetime import datetime, timedelta, timezone

import pytest

from app.beliefs.detail import memory_detail
from app.beliefs.editing import add_memory, edit_memory
from app.beliefs.lifecycle import confirm, expire_due, reinstate, retire
from app.errors import MemlensError, NotFoundError
from app.review.proposal import EntityRef, Proposal
from app.vocabulary import Action, EntityKind, Kind, Status
from tests.support.vaults import add, edit, pass_time, statements, view


def test_an_edit_keeps_the_id_and_the_earlier_wording(vault):
    memory = add(vault, "The launch is in March", project="Cedar")
    edit(vault, memory, statement="The launch is in April")
    detail = memory_detail(vault, memory[:6])
    assert [entry.action for entry in detail.history] == [Action.ADD, Action.EDIT]
    assert detail.history[1].previous_statement == "The launch is in March"
    assert detail.copies_inside == ("Search index", "Summary of Cedar", "1 earlier wording")
    assert statements(vault, "march") == []
    assert statements(vault, "april") == ["The launch is in April"]


def test_saving_without_a_change_makes_no_revision(vault):
    said_at = datetime(2026, 3, 1, 0, 30, tzinfo=timezone(timedelta(hours=13)))
    memory = add(vault, "Draft is due", "Ida", project="Cedar", milestone="Draft", said_at=said_at)
    assert edit(vault, memory).undo_step is None
    assert view(vault, memory).said_at.isoformat() == "2026-03-01T00:30:00+13:00"


def test_an_edit_of_what_has_changed_meanwhile_is_refused(vault):
    seen = view(vault, add(vault, "Likes tea"))
    edit(vault, seen.id, statement="Likes coffee")
    late = replace(seen.as_proposal(), statement="Likes cocoa")
    with pytest.raises(MemlensError, match="changed elsewhere"):
        edit_memory(vault, seen.id, late, seen_revision=seen.revision)
    assert statements(vault) == ["Likes coffee"]


def test_a_relation_spells_itself_out_and_follows_its_edit(vault):
    cedar = EntityRef("Cedar", EntityKind.PROJECT)
    done = add_memory(vault, Proposal("", EntityRef("Ida"), relation="leads", object=cedar))
    assert statements(vault) == ["Ida leads Cedar"]
    edit(vault, done.memory_ids[0], relation="reviews")
    assert statements(vault) == ["Ida reviews Cedar"]


def test_one_unknown_id_stops_the_whole_change(vault):
    with pytest.raises(NotFoundError):
        retire(vault, [add(vault, "Likes tea"), "nonsense"])
    assert statements(vault) == ["Likes tea"]


def test_confidence_fades_unless_pinned_and_the_owner_renews_it(vault):
    loop = add(vault, "Call the printer", kind=Kind.OPEN_LOOP)
    pinned = add(vault, "No nuts", pinned=True)
    pass_time(vault, days=180)
    assert view(vault, loop).confidence == pytest.approx(0.95 / 4, abs=0.001)
    assert view(vault, loop).fading
    assert view(vault, pinned).confidence == 0.95
    confirm(vault, [loop])
    assert view(vault, loop).confidence == 0.95


def test_a_memory_lasts_through_its_end_date(vault):
    memory = add(vault, "The office is shut", expires=vault.clock().astimezone().date())
    expire_due(vault)
    assert view(vault, memory).status is Status.CURRENT
    pass_time(vault, days=1, hours=2)
    expire_due(vault)
    assert view(vault, memory).status is Status.EXPIRED
    reinstate(vault, [memory])
    expire_due(vault)
    assert view(vault, memory).status is Status.CURRENT

import pytest

from app.beliefs.lifecycle import reinstate
from app.errors import MemlensError
from app.review.inbox import InboxTab, approve, inbox_counts, reject, snooze, wake
from app.search.browse import browse_inbox
from app.vocabulary import Status
from tests.support.vaults import add, pass_time, statements, view


def test_approving_a_replacement_supersedes_the_old_memory(vault):
    old = add(vault, "Ida leads finance")
    new = add(vault, "Ida leads sales", replaces=old, review=True)
    approve(vault, [new])
    assert statements(vault) == ["Ida leads sales"]
    assert view(vault, old).status is Status.SUPERSEDED


def test_both_can_be_kept(vault):
    new = add(vault, "Ida leads sales", replaces=add(vault, "Ida leads finance"), review=True)
    approve(vault, [new], keep_both=True)
    assert len(statements(vault)) == 2


def test_a_rejection_keeps_its_reason_and_can_be_taken_back(vault):
    memory = add(vault, "Likes opera", review=True)
    reject(vault, [memory], reason="That was a joke")
    assert view(vault, memory).reason == "That was a joke"
    assert browse_inbox(vault, InboxTab.REJECTED).ids == [memory]
    reinstate(vault, [memory])
    assert browse_inbox(vault).ids == [memory]


def test_a_snooze_ends_by_itself_or_on_request(vault):
    first, second = (add(vault, text, review=True) for text in ("Likes opera", "Likes jazz"))
    snooze(vault, [first], days=2)
    snooze(vault, [second], days=30)
    assert inbox_counts(vault).tabs[InboxTab.SNOOZED] == 2
    pass_time(vault, days=3)
    assert browse_inbox(vault).ids == [first]
    wake(vault, [second])
    assert set(browse_inbox(vault).ids) == {first, second}


def test_what_needs_judgement_comes_first(vault):
    flagged = add(vault, "Ida leads sales", replaces=add(vault, "Ida leads finance"), review=True)
    safe = add(vault, "Likes opera", review=True)
    listing = browse_inbox(vault)
    assert listing.ids == [flagged, safe]
    assert [(group.start, group.flagged) for group in listing.groups] == [(0, True), (1, False)]


def test_a_mixed_selection_says_what_it_left(vault):
    current, pending = add(vault, "Likes jazz"), add(vault, "Likes opera", review=True)
    done = approve(vault, [current, pending])
    assert done.memory_ids == (pending,)
    assert "1 memory" in done.notice
    with pytest.raises(MemlensError, match="Cannot approve a memory that is current"):
        approve(vault, [current])

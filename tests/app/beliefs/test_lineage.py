from app.attention.settling import keep_one
from app.beliefs.detail import memory_detail
from app.beliefs.lifecycle import reinstate
from app.beliefs.undo import undo
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.review.inbox import approve
from app.vocabulary import Status
from tests.support.vaults import add, view


def lineage(vault, memory_id):
    return [one.id for one in memory_detail(vault, memory_id).lineage]


def venue(vault, name, **fields):
    return add(vault, f"The venue is {name}", attribute="venue", value=name, **fields)


def test_each_in_a_row_of_corrections_shows_the_whole_row(vault):
    first = venue(vault, "Oslo")
    assert lineage(vault, first) == []
    second = venue(vault, "Lyon", replaces=first)
    third = venue(vault, "Turin", replaces=second)
    venue(vault, "Ghent", replaces=third, review=True)
    for one in (first, second, third):
        assert lineage(vault, one) == [first, second, third]
    detail = memory_detail(vault, second)
    assert (detail.replaces.id, detail.replaced_by.id) == (first, third)


def test_one_correction_can_succeed_several(vault):
    rivals = {venue(vault, "Oslo"), venue(vault, "Lyon")}
    last = venue(vault, "Turin", review=True)
    approve(vault, [last], replace_rivals=True)
    assert {view(vault, one).replaced_by_id for one in rivals} == {last}
    assert set(lineage(vault, last)[:-1]) == rivals
    undo(vault)
    assert [(view(vault, one).replaced_by_id, lineage(vault, one)) for one in rivals] == [
        (None, [])
    ] * 2


def test_going_back_to_an_old_one_turns_the_row_around(vault):
    old = venue(vault, "Oslo")
    new = venue(vault, "Lyon", replaces=old)
    reinstate(vault, [old])
    assert lineage(vault, old) == lineage(vault, new) == []
    keep_one(vault, old, new)
    assert lineage(vault, old) == lineage(vault, new) == [new, old]


def test_a_correction_that_the_vault_already_has_still_replaces(vault):
    old, known = venue(vault, "Oslo"), venue(vault, "Lyon")
    assert venue(vault, "Lyon", replaces=old) == known
    assert lineage(vault, known) == [old, known]


def test_forgetting_a_correction_does_not_bring_back_the_old_one(vault):
    old = venue(vault, "Oslo")
    assert forget(vault, Target((venue(vault, "Trieste", replaces=old),))).verified
    detail = memory_detail(vault, old)
    assert (detail.memory.status, detail.replaced_by) == (Status.SUPERSEDED, None)

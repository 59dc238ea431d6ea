"""The quick counts and whole lists agree with reading every memory."""

import random

import pytest

from app.beliefs.directory import directory, entity_page, find_entity
from app.beliefs.editing import add_memory
from app.beliefs.entities import merge_entities
from app.beliefs.lifecycle import retire
from app.history.figures import CHANGES, Figure
from app.history.week import memories_behind, this_week
from app.review.proposal import EntityRef, Proposal
from store.tables.listing import About, AllOf, Order, Terms
from store.vocabulary import EntityKind, Kind, Status
from tests.support.vaults import pass_time, sql

PEOPLE = [EntityRef(name) for name in ("Ida Marsh", "Tom Berg", "Noor Vale")]
PROJECTS = [EntityRef(name, EntityKind.PROJECT) for name in ("Cedar", "Birch", "Alder")]


@pytest.fixture(params=range(3))
def tangled(vault, request):
    """Over nine days, with memories that name someone twice, also through a merge."""
    chance = random.Random(request.param)
    for number in range(45):
        subject, other = chance.sample(PEOPLE + PROJECTS, 2)
        relation = chance.choice(({}, {"relation": "helps", "object": other}))
        proposal = Proposal(
            f"The {chance.choice(('ferry', 'kettle'))} is number {number}",
            subject=subject if relation or number % 5 else None,
            project=chance.choice((None, *(one.name for one in PROJECTS))),
            kind=chance.choice(list(Kind)),
            **relation,
        )
        fate = chance.choice(("stays", "stays", "waits", "retires"))
        ids = add_memory(vault, proposal, review=fate == "waits").memory_ids
        if fate == "retires":
            retire(vault, ids)
        pass_time(vault, hours=chance.randrange(10))
    for some in (PEOPLE, PROJECTS):
        merge_entities(vault, *(find_entity(vault, one.name).id for one in chance.sample(some, 2)))
    return vault


def test_the_directory_counts_as_each_page_does(tangled):
    found = directory(tangled)
    assert len(found.entities) >= 4
    assert found.entities == tuple(entity_page(tangled, one.id).entity for one in found.entities)
    by_status = sql(tangled, "SELECT status, count(*) FROM memories GROUP BY status")
    assert {status: n for status, n in found.memories.items() if n} == dict(by_status)


def test_a_whole_list_is_in_the_order_of_one_read_row_by_row(tangled):
    about = About(frozenset([directory(tangled).entities[0].id]))
    narrowed = AllOf((about, Status.CURRENT))
    with tangled.read() as tx:
        for condition in (AllOf(), Status.CURRENT, narrowed, Terms(("ferry",))):
            for order in Order:
                assert tx.listing.find(condition, order) == tx.listing.find(condition, order, 99)
            ids = [id_ for id_, _ in tx.listing.find(condition, limit=99)]
            assert ids and tx.listing.ids(condition) == ids
            assert tx.listing.ids(condition, 2) == ids[:2]
        assert len(tx.listing.ids(narrowed)) == tx.listing.count(narrowed)


def test_each_number_of_the_week_is_the_length_of_its_list(tangled):
    week = this_week(tangled)
    figures = [Figure(topic, day) for topic in CHANGES for day in (None, *week.days)]
    assert week.counts[figures[0]] > 5
    assert [week.counts[one] for one in figures] == [
        len(memories_behind(tangled, one)) for one in figures
    ]

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from app.beliefs import entities
from app.beliefs.directory import directory, entity_page
from app.beliefs.editing import add_memory
from app.beliefs.lifecycle import confirm, reinstate, retire
from app.beliefs.undo import Removal, next_removal, next_undo, undo
from app.beliefs.views import memory_views
from app.errors import MemlensError, NotFoundError
from app.review.inbox import approve, reject, snooze
from app.review.proposal import EntityRef, Proposal
from app.search.browse import Selection, browse
from app.vocabulary import Action, EntityKind
from tests.support.vaults import add, decrypted_bytes, edit, import_rows, sql, statements


def test_undoing_an_import_leaves_no_trace_of_it(vault, tmp_path):
    add(vault, "Likes tea", "Ida")
    rows = [
        {"statement": "Collects harmonicas", "person": "Bartholomew"},
        {"statement": "Likes tea", "person": "Ida", "source_ref": "xylophone-7"},
    ]
    import_rows(vault, tmp_path / "zither.jsonl", rows)
    assert next_undo(vault) is Action.IMPORT
    assert next_removal(vault) == Removal(1, "Collects harmonicas", "zither.jsonl")
    assert undo(vault).removed == 1
    assert statements(vault) == ["Likes tea"]
    pages = decrypted_bytes(vault)
    assert not any(word in pages for word in (b"harmonica", b"bartholomew", b"zither", b"xyloph"))


def test_a_step_whose_record_has_changed_since_is_refused(vault):
    memory = add(vault, "Likes tea")
    first = edit(vault, memory, statement="Likes coffee")
    edit(vault, memory, statement="Likes cocoa")
    with pytest.raises(MemlensError, match="changed since"):
        undo(vault, first.undo_step)
    assert statements(vault) == ["Likes cocoa"]


def test_there_may_be_nothing_to_undo(vault):
    with pytest.raises(NotFoundError, match="nothing to undo"):
        undo(vault)


def everything_shown(vault):
    ids = sorted(browse(vault, Selection(status=None)).ids)
    people = directory(vault).entities
    index = sql(vault, "SELECT rowid, statement, context FROM memory_search")
    return (
        [replace(memory, revision=0) for memory in memory_views(vault, ids)],
        people,
        [entity_page(vault, one.id).summary for one in people],
        index,
    )


def random_step(vault, chance, number):
    # Newest first: sorted, random ids would give each run of one seed other steps.
    ids = browse(vault, Selection(status=None)).ids
    known = [one.id for one in directory(vault).entities]
    person = EntityRef(chance.choice(["Ida", "Bo", "Cy", f"New {number}"]))
    if len(ids) < 3 or chance.random() < 0.25:
        replaces = chance.choice([None, *ids])
        proposal = Proposal(f"Fact {number}", person, chance.choice([None, "P"]), replaces=replaces)
        return add_memory(vault, proposal, review=chance.random() < 0.5)
    some = chance.sample(ids, 2)
    return chance.choice(
        [
            lambda: chance.choice([retire, reinstate, confirm, approve, reject, snooze])(
                vault, some
            ),
            lambda: edit(vault, some[0], statement=f"Edit {number}", subject=person),
            lambda: entities.rename_entity(vault, chance.choice(known), f"Name {number}"),
            lambda: entities.merge_entities(vault, chance.choice(known), chance.choice(known)),
            lambda: entities.retire_entity(vault, chance.choice(known)),
        ]
    )()


@pytest.mark.parametrize("seed", range(4))
def test_undo_walks_back_through_every_earlier_state(vault, seed):
    chance, states = random.Random(seed), []
    for number in range(25):
        before = everything_shown(vault)
        with suppress(MemlensError):
            if random_step(vault, chance, number).undo_step:
                states.append(before)
    assert len(states) > 10
    for state in reversed(states):
        undo(vault)
        assert everything_shown(vault) == state


def test_undoing_a_person_with_no_memories_leaves_no_trace_either(vault):
    entities.add_entity(vault, "Bartholomew", EntityKind.PERSON)
    assert b"bartholomew" in decrypted_bytes(vault)
    undo(vault)
    assert b"bartholomew" not in decrypted_bytes(vault)

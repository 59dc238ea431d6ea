"""A summary that is brought up to date is the one that would be made anew."""

import random
from contextlib import suppress
from datetime import date

import pytest

from app.beliefs.directory import find_entity
from app.beliefs.entities import merge_entities
from app.beliefs.lifecycle import confirm, pin, reinstate, retire, unpin
from app.beliefs.undo import undo
from app.briefs.summaries import rebuild_summaries
from store.errors import MemlensError
from store.records import ExceptionCase
from store.vocabulary import Certainty, Kind
from tests.support.vaults import add, edit, import_rows, sql

PEOPLE, PROJECTS = ("Ida Marsh", "Tom Berg"), ("Atlas", "Borealis")
LINES = "SELECT * FROM summary_lines ORDER BY entity_id, position"


def some_fields(chance, number):
    choices = {
        "kind": chance.choice(list(Kind)),
        "certainty": chance.choice(list(Certainty)),
        "sensitive": chance.random() < 0.4,
        "said_at": date(2020, 1, chance.randrange(1, 29)),
        "project": chance.choice(PROJECTS),
        "exceptions": (ExceptionCase(f"not in week {number}"),),
    }
    return dict(chance.sample(sorted(choices.items()), chance.randrange(1, 3)))


def take_a_step(vault, chance, number):
    # Half the time, one that a summary quotes.
    query = chance.choice(["SELECT memory_id FROM summary_lines", "SELECT id FROM memories"])
    rows = sql(vault, f"SELECT id FROM memories WHERE id IN ({query}) ORDER BY seq")
    [id_], values = chance.choice(rows), some_fields(chance, number)
    step = chance.choice([add, add, edit, edit, edit, retire, reinstate, pin, unpin, confirm, undo])
    if step is add:
        add(vault, f"Visited site {number}", chance.choice(PEOPLE), **values)
    elif step is edit:
        edit(vault, id_, **chance.choice([values, {"statement": f"Saw site {number}"}]))
    elif step is undo:
        undo(vault)
    else:
        step(vault, [id_])


@pytest.mark.parametrize("seed", range(2))
def test_summaries_follow_every_change(vault, tmp_path, seed):
    chance = random.Random(seed)
    rows = [
        {"statement": f"Met team {n}", "person": PEOPLE[n % 2], "project": PROJECTS[n % 3 % 2]}
        for n in range(16)
    ]
    import_rows(vault, tmp_path / "rows.jsonl", rows)
    sql(vault, "DELETE FROM undo_steps")
    for number in range(100):
        with suppress(MemlensError):
            take_a_step(vault, chance, number)
        if number == 70:
            merge_entities(vault, *(find_entity(vault, name).id for name in PROJECTS))
        kept = sql(vault, LINES)
        with vault.write() as tx:
            rebuild_summaries(tx, [entity.id for entity in tx.entities.all()])
        assert kept
        assert kept == sql(vault, LINES), number

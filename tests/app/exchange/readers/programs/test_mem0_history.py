import random
from datetime import UTC, datetime

import pytest

from app.review.proposal import Past, Standing, Wording
from store.vocabulary import SourceFormat
from tests.support.other_databases import HISTORY, database

ONE, TWO, THREE = (datetime(2026, 1, day, tzinfo=UTC) for day in (1, 2, 3))


def change(key, old, new, event, at=None):
    return (key, old, new, event, ONE.isoformat(), at and at.isoformat(), "ida")


def test_the_log_is_replayed_into_wordings_and_deletions(read):
    rows = [
        change("home", None, "Lives in Oslo", "ADD"),
        change("tea", None, "Drinks tea", "ADD"),
        change("home", "Lives in Oslo", "Lives in Bergen", "UPDATE", TWO),
        change("home", "Lives in Bergen", "Lives in Bergen", "UPDATE", THREE),
        change("tea", "Drinks tea", None, "DELETE", THREE),
        change("cat", "Has a cat", None, "DELETE"),
    ]
    messages = "CREATE TABLE messages(content); INSERT INTO messages VALUES ('a'), ('b');"
    reading = read(database(HISTORY, rows, messages))
    home, tea, cat = (item.proposal for item in reading.items)
    assert reading.format is SourceFormat.MEM0_HISTORY
    assert (home.statement, home.said_at, home.speaker) == ("Lives in Bergen", TWO, "ida")
    assert home.past == Past(wordings=(Wording("Lives in Oslo", ONE),))
    assert (tea.statement, tea.said_at) == ("Drinks tea", ONE)
    assert tea.past == Past(Standing.DELETED, THREE)
    assert (cat.statement, cat.said_at, cat.past) == ("Has a cat", None, Past(Standing.DELETED))
    assert [(one.key, one.line) for one in reading.items] == [("home", 4), ("tea", 5), ("cat", 6)]
    assert reading.counts == {"memories": 3, "changes": 6, "messages": 2}
    assert "mixed" in reading.notes[0]
    assert "2 chat messages" in reading.notes[1]


@pytest.mark.parametrize(
    "table",
    [
        "history(memory_id, prev_value, new_value, event, timestamp, is_deleted)",
        "history(memory_id, old_memory, new_value, event, updated_at, new_memory)",
        "memory_history(memory_id, previous_value, new_value, action, updated_at, created_at)",
    ],
)
def test_every_generation_is_read(read, table):
    rows = [
        ("m", None, "A", "add", None, None),
        ("m", "A", "B", "update", "2026-01-02 00:00", None),
    ]
    [item] = read(database(table, rows)).items
    assert (item.proposal.statement, item.proposal.said_at) == ("B", TWO)
    assert item.proposal.past.wordings == (Wording("A"),)


def test_bad_rows_are_reported_and_a_damaged_deletion_still_counts(read):
    rows = [
        change("a", None, "Kept", "ADD"),
        change("b", None, b"\xff", "ADD"),
        change("c", None, "Odd", "MERGE"),
        change("a", b"\xff", None, "DELETE"),
    ]
    reading = read(database(HISTORY, rows))
    assert [one.standing for one in reading.items] == [Standing.DELETED]
    assert [one.line for one in reading.problems] == [2, 3]


def test_any_sequence_of_changes_ends_as_it_did_in_mem0(read):
    chance = random.Random(9)
    for _ in range(20):
        rows, live, gone = [], {}, {}
        for number in range(40):
            key, text = chance.choice([*live, f"m{number}"]), f"Fact {number}"
            if key in live and chance.random() < 0.3:
                gone[key] = live.pop(key)
                rows.append(change(key, gone[key][-1], None, "DELETE"))
            else:
                old = live[key][-1] if key in live else None
                rows.append(change(key, old, text, "UPDATE" if old else "ADD"))
                live.setdefault(key, []).append(text)
        found = {Standing.IN_USE: {}, Standing.DELETED: {}}
        for item in read(database(HISTORY, rows)).items:
            wordings = (*(item.proposal.past or Past()).wordings, item.proposal)
            found[item.standing][item.key] = [one.statement for one in wordings]
        assert found == {Standing.IN_USE: live, Standing.DELETED: gone}

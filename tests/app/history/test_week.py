from datetime import datetime, time, timedelta

from app.beliefs.directory import find_entity
from app.beliefs.lifecycle import reinstate, retire
from app.beliefs.stages import close_project, reopen_project
from app.beliefs.undo import undo
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.history.figures import Figure, Topic
from app.history.week import calls_behind, memories_behind, this_week, week_stamp
from tests.support.service import DirectAgent
from tests.support.vaults import add, pass_time
from tests.support.weeks import busy_week


def test_changes_are_sorted_by_day_and_a_memory_counts_once(vault):
    made = busy_week(vault)
    earlier = made.today - timedelta(days=2)
    expected = {
        Figure(Topic.ADDED): [made.moved],
        Figure(Topic.APPROVED, earlier): [made.kettle],
        Figure(Topic.APPROVED, made.today): [],
        Figure(Topic.CORRECTED, earlier): [made.ferry],
        Figure(Topic.CORRECTED, made.today): [made.old, made.ferry],
        Figure(Topic.CORRECTED): [made.old, made.ferry],
        Figure(Topic.RETIRED): [made.bus],
        Figure(Topic.ENDING): [made.moved],
        Figure(Topic.READ, None, made.scout.id): [made.ferry, made.bus],
        Figure(Topic.READ, made.today): [made.ferry],
    }
    assert {figure: memories_behind(vault, figure) for figure in expected} == expected
    counts = this_week(vault).counts
    assert [counts[figure] for figure in expected] == list(map(len, expected.values()))
    assert all(Figure.from_key(figure.key) == figure for figure in counts)


def test_what_agents_read_and_did_not_find(vault):
    made = busy_week(vault)
    made.scout.call("load_checkpoint", thread="none")
    week = this_week(vault)
    assert list(week.readers.values()) == ["Scout", "Scribe"]
    assert [(one.id, week.times_read(one.id)) for one in week.most_read] == [
        (made.ferry, 4),
        (made.bus, 1),
    ]
    assert [(one.agent, one.query) for one in week.unanswered] == [
        ("Scribe", "Where is the <i>stapler</i>?")
    ]
    readings = calls_behind(vault, Figure(Topic.READINGS, None, made.ferry))
    assert [one.agent for one in readings] == ["Scout", "Scribe", "Scout", "Scout"]


def test_the_week_begins_at_midnight_six_days_ago(vault):
    today = vault.clock().astimezone().date()
    midnight = datetime.combine(today - timedelta(days=6), time()).astimezone()
    real = vault.clock
    vault.clock = lambda: midnight - timedelta(microseconds=1)
    add(vault, "The ferry leaves at six")
    vault.clock = lambda: midnight
    inside = add(vault, "The bus is yellow", expires=today + timedelta(days=8))
    vault.clock = real
    assert memories_behind(vault, Figure(Topic.ADDED, midnight.date())) == [inside]
    assert this_week(vault).counts[Figure(Topic.ADDED)] == 1
    assert memories_behind(vault, Figure(Topic.ENDING)) == []


def test_what_was_undone_is_not_counted(vault):
    memory_id = add(vault, "The ferry leaves at six")
    before = this_week(vault)
    retire(vault, [memory_id])
    assert this_week(vault) != before
    undo(vault)
    assert this_week(vault) == before


def test_what_was_forgotten_is_only_counted(vault):
    assert this_week(vault).vault_is_empty
    forget(vault, Target((add(vault, "The ferry leaves at six"),)))
    week = this_week(vault)
    assert (week.forgotten, week.counts.total(), week.vault_is_empty) == (1, 0, False)
    pass_time(vault, days=7)
    assert this_week(vault).forgotten == 0
    vault.folder.ledger.unlink()
    assert this_week(vault).forgotten is None


def test_the_stamp_differs_after_a_call_and_after_midnight(vault):
    agent = DirectAgent(vault)
    stamps = [week_stamp(vault), week_stamp(vault)]
    agent.recalled("anything")
    stamps.append(week_stamp(vault))
    pass_time(vault, days=1)
    assert len({*stamps, week_stamp(vault)}) == 3


def test_what_came_back_is_neither_added_nor_ended(vault):
    back, gone = (add(vault, f"Write in {one}", project="Cedar") for one in ("metric", "ink"))
    pass_time(vault, days=30)
    cedar = find_entity(vault, "Cedar").id
    close_project(vault, cedar)
    assert this_week(vault).counts[Figure(Topic.RETIRED)] == 2
    reopen_project(vault, cedar)
    retire(vault, [back, gone])
    reinstate(vault, [back])
    assert memories_behind(vault, Figure(Topic.ADDED)) == []
    assert memories_behind(vault, Figure(Topic.RETIRED)) == [gone]

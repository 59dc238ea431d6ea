from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.attention.settling import join, keep_one
from app.beliefs import stages
from app.beliefs.directory import find_entity
from app.beliefs.entities import merge_entities
from app.beliefs.lifecycle import confirm, expire_due, pin, reinstate, retire
from app.beliefs.undo import undo
from app.errors import NotFoundError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.history import telling
from app.history.folding import folded
from app.history.timeline import Show, timeline
from app.history.turns import Event
from app.review.inbox import approve, reject
from app.vocabulary import ExceptionCase, Kind, Status
from tests.support.service import DirectAgent
from tests.support.vaults import add, edit, pass_time, view


def read(vault, name="Ida", *args, **options):
    return timeline(vault, find_entity(vault, name).id, *args, **options)


def told(vault, name="Ida", *args, **options):
    return [
        (telling.what_happened(one), telling.what_went(one), one.state and one.state.statement)
        for one in read(vault, name, *args, **options).entries
    ]


def in_turn(vault, *employers, named=True):
    ids = [None]
    for employer in employers:
        fields = {"attribute": "employer", "value": employer} if named else {}
        ids.append(add(vault, f"Ida works at {employer} now", "Ida", replaces=ids[-1], **fields))
        pass_time(vault, days=100)
    return ids[1:]


@pytest.mark.parametrize("named", [True, False])
def test_three_employers_read_as_a_chain(vault, named):
    in_turn(vault, "Alder", "Birch Ltd", "Cobalt", named=named)
    assert told(vault) == [
        ("Replaced", "Ida works at Birch Ltd now", "Ida works at Cobalt now"),
        ("Replaced", "Ida works at Alder now", "Ida works at Birch Ltd now"),
        ("Began to be believed", None, "Ida works at Alder now"),
    ]
    found = read(vault)
    assert telling.chain_words(found, found.entries[0]) == ["Alder", "Birch Ltd", "Cobalt"]
    [last], [second], [first] = (found.belief(entry).held for entry in found.entries)
    assert (first.until, second.until, last.until) == (second.since, last.since, None)
    assert found.start == first.since


def test_a_long_chain_is_told_from_its_end(vault):
    in_turn(vault, *"ABCDEFG")
    found = read(vault)
    assert telling.chain_words(found, found.entries[0]) == ["…", *"CDEFG"]


def test_each_wording_has_its_own_span(vault):
    memory_id = add(vault, "Ida has nine days of leave", "Ida", valid_from=date(2020, 5, 1))
    pass_time(vault, days=30)
    edit(vault, memory_id, statement="Ida has six days of leave")
    found = read(vault)
    corrected, began = found.entries
    assert telling.what_went(corrected) == began.state.statement == "Ida has nine days of leave"
    assert found.belief(began).held == ((began.at, corrected.at),)
    assert found.belief(corrected).held == ((corrected.at, None),)
    assert telling.truth_words(found.belief(began)) == "true from 1 May 2020"
    assert telling.truth_words(found.belief(corrected)) is None


def test_a_whole_life_in_plain_words(vault):
    end = vault.clock().astimezone().date() + timedelta(days=3)
    memory_id = add(vault, "Ida rows", "Ida", expires=end, said_at=vault.clock().astimezone())
    assert telling.truth_words(read(vault).beliefs[memory_id]) is None
    confirm(vault, [memory_id])
    pin(vault, [memory_id])
    edit(vault, memory_id, exceptions=(ExceptionCase("in fog"),))
    edit(vault, memory_id, exceptions=())
    retire(vault, [memory_id])
    reinstate(vault, [memory_id])
    pass_time(vault, days=9)
    expire_due(vault)
    retire(vault, [memory_id])
    assert [line[:2] for line in reversed(told(vault))] == [
        ("Began to be believed", None),
        ("Narrowed", None),
        ("An exception ended", "in fog"),
        ("Retired", None),
        ("Believed again", None),
        ("Ended, as its date had passed", None),
    ]
    belief = read(vault).beliefs[memory_id]
    assert [len(belief.held), belief.held[-1].until.astimezone().date()] == [2, end]


def test_only_what_was_approved_is_a_belief(vault):
    waits, turned_down = (
        add(vault, f"Ida {does}", "Ida", review=True) for does in ("rows", "hums")
    )
    reject(vault, [turned_down])
    edit(vault, waits, statement="Ida sails")
    assert told(vault) == []
    pass_time(vault, days=2)
    approve(vault, [waits])
    assert told(vault) == [("Began to be believed", None, "Ida sails")]
    assert read(vault).entries[0].at == view(vault, waits).believed_from
    undo(vault)
    assert told(vault) == []


@settings(max_examples=8)
@given(st.lists(st.sampled_from(["edit", "flip", "replace", "undo", "undo"]), max_size=9))
def test_undo_leaves_the_timeline_as_it_was(open_new_vault, steps):
    with open_new_vault() as vault:
        memory_id = add(vault, "Ida rows", "Ida")
        before = []
        for number, step in enumerate(steps):
            found = read(vault)
            if step == "undo":
                if before:
                    undo(vault)
                    then = before.pop()
                    assert read(vault).entries == then.entries
                    assert read(vault).beliefs == then.beliefs
                continue
            before.append(found)
            if step == "edit":
                edit(vault, memory_id, statement=f"Ida rows {number} times")
            elif step == "replace" and view(vault, memory_id).status is Status.CURRENT:
                add(vault, f"Ida has boat {number}", "Ida", replaces=memory_id)
            else:
                current = view(vault, memory_id).status is Status.CURRENT
                (retire if current else reinstate)(vault, [memory_id])


def test_an_episode_stands_where_it_happened_and_the_filter_parts_them(vault):
    memory_id = add(vault, "Ida rows", "Ida")
    add(vault, "The first draft was too long", "Ida", kind=Kind.EPISODE, said_at=date(2021, 3, 4))
    retire(vault, [memory_id])
    events = {show: [one.event for one in read(vault, "Ida", show).entries] for show in Show}
    assert events == {
        Show.EVERYTHING: [Event.RETIRED, Event.BEGAN, Event.EPISODE],
        Show.CHANGES: [Event.RETIRED],
        Show.EPISODES: [Event.EPISODE],
    }
    changes = read(vault, "Ida", Show.CHANGES)
    assert (changes.start.date(), changes.left_out) == (date(2021, 3, 4), 2)


def test_a_search_finds_either_side_of_a_change(vault):
    in_turn(vault, "Alder", "Birch", "Cobalt")
    edit(vault, add(vault, "Ida plays the oboe", "Ida"), statement="Ida plays the harp")
    assert [line[2] for line in told(vault, text="birch")] == [
        "Ida works at Cobalt now",
        "Ida works at Birch now",
    ]
    assert [line[1] for line in told(vault, text="obo", typing=True)] == [
        "Ida plays the oboe",
        None,
    ]
    assert told(vault, text="oboe kind:decision") == told(vault, text="% AND ((") == []


def test_a_project_has_its_milestones_and_its_closing(vault):
    add(vault, "Check the figures", project="Cedar", kind=Kind.OPEN_LOOP, milestone="Draft")
    add(vault, "Write in metric", project="Cedar", kind=Kind.CONSTRAINT)
    cedar = find_entity(vault, "Cedar").id
    stages.complete_milestone(vault, stages.find_milestone(vault, cedar, "Draft").id)
    stages.close_project(vault, cedar)
    changes = [
        ("The project was closed", None, None),
        ("Ended when the project closed", None, "Write in metric"),
        ("Milestone completed", None, None),
        ("Ended with the milestone “Draft”", None, "Check the figures"),
    ]
    assert told(vault, "Cedar", Show.CHANGES) == changes
    assert told(vault, "Cedar", Show.CHANGES, "draft") == changes[2:]
    stages.reopen_project(vault, cedar)
    assert told(vault, "Cedar")[0][0] == "The project was reopened"
    for _ in range(2):
        undo(vault)
    assert told(vault, "Cedar", Show.CHANGES) == changes[2:]


def test_settling_and_joining_show_both_memories(vault):
    one, other = (add(vault, f"Ida sits in room {number}", "Ida") for number in (4, 5))
    keep_one(vault, one, other)
    assert told(vault)[0] == ("Replaced", "Ida sits in room 5", "Ida sits in room 4")
    join(vault, one, add(vault, "Room 4 is where Ida has her desk", "Ida"))
    assert told(vault)[0][::2] == ("Took in its duplicate", "Ida sits in room 4")


def test_a_replacement_shows_on_both_pages_and_follows_a_merge(vault):
    first = add(vault, "Ida has the key", "Ida")
    add(vault, "Bo has the key", "Bo", replaces=first)
    handed_over = ("Replaced", "Ida has the key", "Bo has the key")
    assert told(vault, "Bo") == [handed_over]
    assert told(vault) == [handed_over, ("Began to be believed", None, "Ida has the key")]
    before = told(vault)
    merge_entities(vault, find_entity(vault, "Ida").id, find_entity(vault, "Bo").id)
    assert told(vault, "Bo") == before


def test_a_forgotten_link_leaves_no_words_in_the_chain(vault):
    ids = in_turn(vault, "Alder", "Birch", "Cobalt")
    forget(vault, Target((ids[1],)))
    assert "Birch" not in repr(read(vault))
    assert sorted(line[0] for line in told(vault)) == [
        *["Began to be believed"] * 2,
        "Replaced by another memory",
    ]


def test_an_unknown_entity_is_an_error(vault):
    with pytest.raises(NotFoundError):
        timeline(vault, "b" * 16)


def heads(found):
    return [
        (telling.what_happened(one), one.milestone or one.project, telling.what_it_did(one))
        for one in found.entries
    ]


def test_what_ends_or_comes_back_together_is_one_entry(vault):
    for task in ("Check the figures", "Ask the printer"):
        add(vault, task, "Ida", project="Cedar", kind=Kind.OPEN_LOOP, milestone="Draft")
    add(vault, "Write in metric", project="Cedar", kind=Kind.CONSTRAINT)
    cedar = find_entity(vault, "Cedar").id
    draft = stages.find_milestone(vault, cedar, "Draft").id
    stages.complete_milestone(vault, draft)
    completed = ("Milestone completed", "Draft", "2 memories ended with it")
    assert heads(folded(read(vault, "Cedar", Show.CHANGES))) == [completed]
    stages.reopen_milestone(vault, draft)
    stages.close_project(vault, cedar)
    stages.reopen_project(vault, cedar)
    found = read(vault, "Cedar", Show.CHANGES)
    assert heads(folded(found)) == [
        ("The project was reopened", None, "3 memories came back"),
        ("The project was closed", None, "3 memories ended with it"),
        ("Milestone reopened", "Draft", "2 memories came back"),
        completed,
    ]
    opened = folded(found, [one.key for one in folded(found).entries]).entries
    assert [one.key for one in opened if one.nested] == [e.key for e in found.entries if e.state]
    assert heads(folded(read(vault, "Ida")))[0] == (
        "The project was reopened",
        "Cedar",
        "2 memories came back",
    )


def test_a_narrowing_leads_with_the_exception_that_it_added(vault):
    fog, ice = ExceptionCase("in fog"), ExceptionCase("on ice")
    edit(vault, add(vault, "Ida rows", "Ida", exceptions=(fog,)), exceptions=(fog, ice))
    narrowed, began = read(vault).entries
    assert telling.exception_words(narrowed) == ["new exception: on ice", "exception: in fog"]
    assert telling.exception_words(began) == ["exception: in fog"]


def test_an_agents_approved_exception_reads_as_narrowed(vault):
    rule = "Write all measurements in metric"
    add(vault, rule, project="Cedar", kind=Kind.CONSTRAINT)
    card = DirectAgent(vault).remember(rule, project="Cedar", exception="in quotations")["id"]
    approve(vault, [card])
    assert told(vault, "Cedar") == [("Narrowed", None, rule), ("Began to be believed", None, rule)]
    found = read(vault, "Cedar")
    assert telling.exception_words(found.entries[0]) == ["new exception: in quotations"]
    add(vault, "Write all measurements in inches", project="Cedar", replaces=card)
    found = read(vault, "Cedar")
    assert telling.chain_words(found, found.entries[0]) == []

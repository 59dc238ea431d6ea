from datetime import timedelta

import pytest

from app.beliefs import lifecycle
from app.beliefs.detail import memory_detail
from app.beliefs.directory import find_entity
from app.beliefs.editing import add_memory
from app.beliefs.entities import retire_entity
from app.beliefs.untouched import untouched_in_brief
from app.exchange.origins import origin_of
from app.history import telling
from app.history.figures import CHANGES, Figure, Topic
from app.history.timeline import timeline
from app.history.week import this_week
from app.review import inbox
from app.review.proposal import Past, Proposal, Standing, Wording
from app.vocabulary import SourceFormat
from tests.support.commands import run
from tests.support.imported import imported
from tests.support.vaults import add, edit

CORRECTIONS = {
    "edit": lambda vault, id_: edit(vault, id_, statement="Keeps wasps"),
    "retire": lambda vault, id_: lifecycle.retire(vault, [id_]),
    "done": lambda vault, id_: lifecycle.mark_done(vault, [id_]),
    "replace": lambda vault, id_: add_memory(vault, Proposal("Sold the hives", replaces=id_)),
    "person": lambda vault, _: retire_entity(vault, find_entity(vault, "Ida").id),
}


def programs(done):
    return [origin.program for origin in done.untouched]


def test_only_plain_files_belong_to_no_program():
    plain = {format.value for format in SourceFormat if origin_of(format) is None}
    assert plain == {
        *("jsonl", "json", "csv", "markdown", "memlens", "conversations", "openai-messages")
    }


@pytest.mark.parametrize("correct", CORRECTIONS.values(), ids=CORRECTIONS)
def test_a_correction_names_the_program_that_did_not_change(vault, correct):
    assert programs(correct(vault, imported(vault, "Keeps bees", "Ida"))) == ["mem0"]


def test_so_does_a_rejection(vault):
    assert programs(inbox.reject(vault, [imported(vault, "Keeps bees", review=True)])) == ["mem0"]


def test_nothing_is_said_of_what_corrects_no_program(vault):
    own, plain = add(vault, "Tea is at four"), imported(vault, "Rows", format=SourceFormat.CSV)
    assert programs(lifecycle.retire(vault, [own, plain])) == []
    waiting = imported(vault, "Keeps bees", review=True)
    assert programs(inbox.approve(vault, [waiting])) == []
    assert programs(lifecycle.pin(vault, [waiting])) == []


def test_several_programs_are_named_once_each(vault):
    formats = (SourceFormat.MEM0, SourceFormat.MEM0_HISTORY, SourceFormat.LETTA)
    statements = ("Keeps bees", "Plays the oboe", "Lives in Bergen")
    ids = [imported(vault, one, format=by) for one, by in zip(statements, formats, strict=True)]
    done = lifecycle.retire(vault, ids)
    assert untouched_in_brief(done.untouched) == "Nothing was changed in mem0 and Letta."


@pytest.mark.parametrize(
    "command",
    [
        ("edit", "{}", "--statement", "Keeps wasps"),
        ("retire", "{}"),
        ("reject", "{}"),
        ("add", "Sold the hives", "--replaces", "{}"),
        ("entity", "retire", "Ida"),
    ],
    ids=lambda command: command[0],
)
def test_commands_say_how_to_change_it_there(vault, command):
    id_ = imported(vault, "Keeps bees", "Ida", review=command[0] == "reject")
    result, origin = run(vault, *(one.format(id_) for one in command)), origin_of(SourceFormat.MEM0)
    assert f"{origin.untouched} {origin.how_to_change}" in result.err
    assert [one["program"] for one in result.json["other_programs"]] == ["mem0"]


@pytest.fixture
def with_a_past(vault):
    """One was reworded in mem0 this week, and one deleted there on a day that is not known."""
    earlier, later = (vault.clock() - timedelta(days=days) for days in (3, 2))
    reworded = Past(wordings=(Wording("Lives in Oslo", earlier),))
    return (
        imported(vault, "Lives in Bergen", "Ida", said_at=later, past=reworded),
        imported(vault, "Keeps bees", "Ida", said_at=earlier, past=Past(Standing.DELETED)),
    )


def test_the_history_tells_what_the_other_program_did(vault, with_a_past):
    moved, deleted = (memory_detail(vault, id_).history for id_ in with_a_past)
    assert [(one.by, one.elsewhere, one.changed, one.previous_statement) for one in moved] == [
        ("mem0", True, (), None),
        ("mem0", True, ("wording",), "Lives in Oslo"),
        ("You", False, (), None),
    ]
    assert [one.undated for one in deleted] == [False, True, False]
    shown = run(vault, "show", with_a_past[1], plain=True).out
    assert "no date  elsewhere   mem0 stopped using it" in shown
    assert "pending" not in shown
    assert "mem0’s own memory is untouched." in shown


def test_so_does_the_timeline(vault, with_a_past):
    ida = find_entity(vault, "Ida").id
    told = timeline(vault, ida)
    assert sorted((one.state.statement, telling.what_happened(one)) for one in told.entries) == [
        ("Keeps bees", "mem0 stopped using it (on or before this day)"),
        ("Keeps bees", "mem0 stored it"),
        ("Lives in Bergen", "Began to be believed"),
        ("Lives in Bergen", "mem0 reworded it from"),
        ("Lives in Oslo", "mem0 stored it"),
    ]
    assert {one.state.statement for one in told.entries if told.stands(one)} == {"Lives in Bergen"}
    assert len(timeline(vault, ida, text="oslo").entries) == 2
    entries = run(vault, "timeline", "Ida").json["entries"]
    assert {one["status"] for one in entries if one["id"] == with_a_past[1]} == {"retired"}


def test_the_past_survives_an_export(vault, open_new_vault, with_a_past, tmp_path):
    copy = open_new_vault()
    run(vault, "export", tmp_path / "some.json", *with_a_past)
    run(copy, "import", tmp_path / "some.json")
    for id_ in with_a_past:
        assert memory_detail(copy, id_).history == memory_detail(vault, id_).history


def test_the_week_counts_only_what_happened_here(vault, with_a_past):
    counts = this_week(vault).counts
    assert {topic: counts[Figure(topic)] for topic in CHANGES} == {
        **dict.fromkeys(CHANGES, 0),
        Topic.ADDED: 1,
    }

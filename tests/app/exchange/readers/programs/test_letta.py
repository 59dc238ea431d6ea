import json
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.exchange.readers.document import Document
from app.exchange.readers.formats import read_file
from app.exchange.readers.programs import letta
from app.exchange.sources import PASTED
from app.progress import Progress
from store.errors import InvalidInputError
from store.vocabulary import EntityKind, SourceFormat, SourceType

WHEN = "2026-02-03T10:00:00+00:00"


def read(content):
    text = content if isinstance(content, str) else json.dumps(content, indent=1)
    return letta.read(Document(text, Progress()), Progress())


def said(role, text, sent=None, **more):
    call = {"function": {"name": "send_message", "arguments": json.dumps({"message": sent})}}
    content = [{"type": "text", "text": text if isinstance(text, str) else json.dumps(text)}]
    calls = [call] if sent else None
    return {"role": role, "content": content, "tool_calls": calls, "created_at": WHEN, **more}


def agent(name="Tutor", blocks=(), messages=(), kind="memgpt_agent"):
    return {"name": name, "agent_type": kind, "block_ids": [*blocks], "messages": [*messages]}


def block(id_, label, value, **more):
    return {"id": id_, "label": label, "value": value, **more}


def talk(*messages, kind="memgpt_agent"):
    reading = read({"agents": [agent(messages=messages, kind=kind)], "blocks": []})
    return [(turn.by_person, turn.text) for one in reading.transcripts for turn in one.turns]


def statements(reading):
    return [item.proposal.statement for item in reading.items]


TWO_AGENTS = {
    "agents": [
        agent("Tutor", ["b0", "b1"], [said("user", "Hej"), said("assistant", "Greet.", "Hej hej")]),
        agent("Cook", ["b0", "b2", "b3"]),
    ],
    "blocks": [
        block("b0", "human", "Name: Oda\r\nTown: Tromsø"),
        block("b1", "persona", "I teach Swedish."),
        block("b2", "system/persona.md", "I plan meals."),
        block("b3", "house_rules", "# Fish\n- Buy it on Fridays", read_only=True),
    ],
    "tools": [{"name": "run", "source_code": "raise SystemExit"}],
    "created_at": WHEN,
}


def test_blocks_become_statements_and_a_shared_one_comes_once():
    reading = read(TWO_AGENTS)
    name, town, teach, plan, fish = reading.items
    assert statements(reading) == [
        *("Name: Oda", "Town: Tromsø", "I teach Swedish.", "I plan meals.", "Buy it on Fridays")
    ]
    assert [one.free_text.about_owner for one in (name, town, fish)] == [True, True, False]
    assert fish.free_text.headings == ("house rules", "Fish")
    assert [(one.proposal.subject.name, one.proposal.subject.kind) for one in (teach, plan)] == [
        *(("Tutor", EntityKind.THING), ("Cook", EntityKind.THING))
    ]
    assert (teach.free_text, teach.proposal.source_ref) == (None, "Letta Tutor, block persona")
    assert [one.proposal.speaker for one in (name, teach)] == [None, "Tutor"]
    assert teach.proposal.source_type is SourceType.OBSERVED
    assert fish.proposal.source_type is SourceType.EXPLICIT
    # The file's own date is that of the export.
    assert {one.proposal.said_at for one in reading.items} == {None}
    assert reading.counts == {"agents": 2, "blocks": 4, "user": 1, "assistant": 1}
    assert "archival memory" in reading.notes[0]


def test_an_item_has_the_lines_of_its_block():
    lines = json.dumps(TWO_AGENTS, indent=1).split("\n")
    for item in read(TWO_AGENTS).items:
        own = "".join(lines[item.line - 1 : item.last_line])
        assert item.proposal.statement in json.loads(own.rstrip(","))["value"]


def test_the_old_shape_has_times_in_utc():
    human = {"label": "human", "value": "Oda rows.", "updated_at": "2025-05-06T07:08:09"}
    hello = said("user", "Hello", created_at="2025-05-06T07:00:00")
    reading = read({"name": "Coach", "core_memory": [human], "messages": [hello]})
    assert reading.items[0].proposal.said_at == datetime(2025, 5, 6, 7, 8, 9, tzinfo=UTC)
    (transcript,) = reading.transcripts
    assert (transcript.title, transcript.path) == ("Coach", Path(PASTED))
    assert transcript.started_at == datetime(2025, 5, 6, 7, tzinfo=UTC)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_double_encoded_file(tmp_path, encoding):
    path = tmp_path / "anything.txt"
    path.write_text(json.dumps(json.dumps(TWO_AGENTS, indent=2)), encoding)
    reading, clean = read_file(path, Progress()), read(TWO_AGENTS)
    assert reading.format is SourceFormat.LETTA
    assert [one.proposal for one in reading.items] == [one.proposal for one in clean.items]
    assert {(one.line, one.last_line) for one in reading.items} == {(1, None)}
    assert reading.transcripts[0].path == path


def test_a_cut_off_double_encoded_file_is_named(tmp_path):
    path = tmp_path / "tutor.af"
    path.write_text(json.dumps(json.dumps(TWO_AGENTS))[:-30])
    with pytest.raises(InvalidInputError, match="Letta agent file, that is damaged"):
        read_file(path, Progress())


def test_only_the_persons_own_words_count_as_theirs():
    pasted = '{"type": "Feature", "message": "mine"}'
    assert talk(
        said("system", "You are a tutor."),
        said("user", {"type": "login", "last_login": "never"}),
        said("user", {"type": "heartbeat", "reason": "timer"}),
        said("user", {"type": "system_alert", "message": "A summary of earlier messages"}),
        said("user", "[Incoming message from agent with ID 'a1'] Status?"),
        said("user", {"type": "user_message", "message": "Teach me verbs", "time": "noon"}),
        said("user", "<system-reminder>It is Monday.</system-reminder>And nouns"),
        said("user", pasted),
        said("tool", {"status": "OK", "message": "Sent"}),
    ) == [(True, "Teach me verbs"), (True, "And nouns"), (True, pasted)]


def test_inner_thoughts_are_not_shown():
    messages = [said("assistant", "She seems tired."), said("assistant", "Be brief.", "Rest now.")]
    assert talk(*messages) == talk(*messages, kind=None) == [(False, "Rest now.")]


def test_newer_agents_answer_in_plain_text():
    parts = [{"type": "reasoning", "text": "Be brief."}, {"type": "text", "text": "Rest now."}]
    reply = said("assistant", "", content=parts)
    assert talk(reply, kind="letta_v1_agent") == talk(reply, kind=None) == [(False, "Rest now.")]


def test_a_sleep_time_agent_has_no_conversation():
    assert talk(said("user", "user: Hej\nassistant: Hej hej"), kind="sleeptime_agent") == []


def test_what_is_bad_is_left_out_alone_and_not_quoted():
    call = {"function": {"name": "send_message", "arguments": '{"message": "hush'}}
    messages = [
        said("assistant", "", tool_calls=[call]),
        said("user", "Hi", created_at="03/04/2026"),
    ]
    blocks = [block("b0", "human", ["hush"]), "hush", block("b1", "notes", "Oda rows.")]
    reading = read({"agents": [agent(blocks=["b0", "gone"], messages=messages)], "blocks": blocks})
    assert statements(reading) == ["Oda rows."]
    assert len(reading.problems) == 4
    assert "hush" not in str(reading.problems)
    assert [(one.text, one.said_at) for one in reading.transcripts[0].turns] == [("Hi", None)]
    assert "could be 3 April or 4 March" in reading.notes[1]


def test_a_file_cut_off_after_its_blocks_keeps_them():
    reading = read(json.dumps(TWO_AGENTS, indent=1).partition("raise")[0])
    assert statements(reading) == statements(read(TWO_AGENTS))
    assert len(reading.problems) == 1


@pytest.mark.parametrize(
    "other",
    [
        {"agents": [{"name": "Tutor"}], "blocks": []},
        {"statement": "Oda rows", "core_memory": []},
        json.dumps(json.dumps({"results": []})),
        '"{braces} are common", she said',
    ],
)
def test_other_files_are_not_taken(other):
    assert read(other) is None


WORDS = st.lists(st.text("abcæøé漢", min_size=2, max_size=6), min_size=2, max_size=5).map(" ".join)
SPELLINGS = [json.dumps, repr, lambda file: json.dumps(json.dumps(file, indent=2))]


@settings(max_examples=40)
@given(st.lists(WORDS), st.lists(st.tuples(st.booleans(), WORDS)), st.sampled_from(SPELLINGS))
def test_round_trip(facts, turns, spell):
    messages = [
        said("user", {"type": "user_message", "message": text})
        if by_person
        else said("assistant", "A thought.", text)
        for by_person, text in turns
    ]
    human = block("b", "human", "".join(f"- {fact}\n" for fact in facts))
    reading = read(spell({"agents": [agent(blocks="b", messages=messages)], "blocks": [human]}))
    assert (statements(reading), reading.problems) == (facts, [])
    assert [(t.by_person, t.text) for one in reading.transcripts for t in one.turns] == turns


def places_in(value):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        yield from places_in(value[key])


@settings(max_examples=200)
@given(st.data(), st.sampled_from([None, 7, True, [], [[]], {}, [{}], "", "\ud800\0", "{", "-"]))
def test_mutations_give_a_reading_or_a_refusal(data, odd):
    file = json.loads(json.dumps(TWO_AGENTS))
    places = list(places_in(file))
    parent, key = places[data.draw(st.integers(0, len(places) - 1))]
    parent[key] = odd
    text = json.dumps(file)
    cut = data.draw(st.integers(0, len(text)))
    for mutated in (text, text[:cut], text[:cut] + text[cut + 3 :]):
        with suppress(InvalidInputError):
            reading = read(mutated)
            assert reading is None or all(one.encode() for one in statements(reading))

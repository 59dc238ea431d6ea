import json
import random
from datetime import UTC, datetime

from app.review.proposal import EntityRef, Past, Standing
from store.errors import InvalidInputError
from store.vocabulary import SourceFormat


def day(number):
    return datetime(2026, 1, number, tzinfo=UTC)


def memory(state, **more):
    times = {"created_at": day(1).isoformat(), "updated_at": day(2).isoformat()}
    return {"id": state, "content": f"Is {state}", "state": state, **times, **more}


EXPORT = {
    "user": {"id": "7f3", "user_id": "ida", "name": None},
    "apps": [{"id": "p1", "name": "cursor"}],
    "memories": [
        memory("active", app_id="p1"),
        memory("paused", app_id=None),
        memory("archived", archived_at=day(4).isoformat()),
        memory("deleted", deleted_at="2026-01-05T00:00:00"),
    ],
    "status_history": [
        {"memory_id": "paused", "new_state": "paused", "changed_at": day(3).isoformat()}
    ],
    "export_meta": {"version": "1"},
}


def test_the_export_keeps_states_with_their_times(read):
    reading = read(json.dumps(EXPORT, indent=2))
    found = [item.proposal for item in reading.items]
    assert (reading.format, reading.counts) == (SourceFormat.OPENMEMORY, {"memories": 4})
    assert [one.past for one in found] == [
        None,
        Past(Standing.SHELVED, day(3)),
        Past(Standing.SHELVED, day(4)),
        Past(Standing.DELETED, day(5)),
    ]
    assert [one.said_at for one in found] == [day(2), day(1), day(1), day(1)]
    assert [one.speaker for one in found] == ["cursor", None, None, None]
    assert {one.subject for one in found} == {EntityRef("Ida")}


def test_the_lines_give_the_same_memories_under_the_same_keys(read):
    def essence(reading):
        return [(one.key, one.standing, one.proposal.source_ref) for one in reading.items]

    lines = read("\n".join(json.dumps(one | {"app": "claude"}) for one in EXPORT["memories"]))
    assert essence(lines) == essence(read(json.dumps(EXPORT)))
    assert [one.line for one in lines.items] == [1, 2, 3, 4]
    assert lines.items[0].proposal.speaker == "claude"
    assert lines.items[0].free_text.about_owner


def test_an_unknown_state_is_not_taken_for_active(read):
    reading = read(json.dumps([memory("ACTIVE"), memory("frozen")]))
    assert len(reading.items) == 1
    assert "“state” must be one of" in reading.problems[0].message


def test_damage_among_the_apps_costs_no_memory(read):
    reading = read(json.dumps(EXPORT, indent=2).replace('"cursor"', '"cur"sor"'))
    assert (len(reading.items), len(reading.problems)) == (4, 1)


def test_any_value_in_any_field_is_read_or_refused(read):
    chance = random.Random(8)
    outcomes = set()
    for _ in range(200):
        export = json.loads(json.dumps(EXPORT))
        for _ in range(4):
            records = export["memories"] if isinstance(export["memories"], list) else []
            target = chance.choice([export, *(one for one in records if one and one != 1)])
            target[chance.choice(list(target))] = chance.choice([None, 7, "\ud800", [1], {}, True])
        try:
            outcomes.add(bool(read(json.dumps(export)).items))
        except InvalidInputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}

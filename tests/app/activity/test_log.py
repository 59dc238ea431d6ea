from datetime import date, datetime

import pytest

from app.activity import log
from app.activity.deeds import DEEDS, KIND_WORDS, DeedKind
from app.activity.log import MEMLENS, OWNER, LogFilter, entry_numbers, read_entries
from app.beliefs.directory import find_entity
from app.beliefs.entities import merge_entities
from app.beliefs.lifecycle import retire
from app.beliefs.undo import undo
from app.briefs.files.managing import start_writing, stop_writing
from app.errors import InvalidInputError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.review.consent import set_consent_by_name
from app.vocabulary import Action, Consent
from store.ids import new_id
from tests.support.brief_files import Index
from tests.support.service import DirectAgent
from tests.support.vaults import add, edit, import_rows, sql


def told(vault, **wanted):
    return [one.sentence for one in read_entries(vault, entry_numbers(vault, LogFilter(**wanted)))]


def test_every_action_has_words_whatever_it_names(vault):
    assert set(DEEDS) == set(Action)
    assert {deed.kind for deed in DEEDS.values()} == set(DeedKind) == set(KIND_WORDS)
    memory_id = add(vault, "Likes rye", "Mira")
    named = ([], [memory_id], [find_entity(vault, "Mira").id], [new_id(), new_id()])
    with vault.write() as tx:
        for action in Action:
            for ids in named:
                tx.activity.log(vault.clock(), OWNER, action, ids)
    sentences = told(vault)
    assert len(sentences) == 1 + len(Action) * len(named)
    for sentence in sentences:
        assert sentence.startswith("You ")
        assert sentence == " ".join(sentence.split())
        assert not any(odd in sentence for odd in ("{", "_", "None", "unknown", memory_id))


def test_it_tells_which_consent_was_chosen(vault):
    for consent in (Consent.NEVER_STORE, Consent.AGREED, Consent.NOT_ASKED):
        set_consent_by_name(vault, "Mira", consent)
    choices = ("Not asked", "May be remembered", "Never store")
    assert told(vault) == [f"You marked Mira as “{one}”" for one in choices]


def test_starting_and_stopping_an_index_file_are_each_logged_once(vault, tmp_path):
    index = Index(vault, tmp_path / "cedar")
    start_writing(vault, index.project_id, index.path, budget=900)
    file_id = index.check().id
    stop_writing(vault, file_id)
    stop_writing(vault, file_id, remove=True)
    assert told(vault, kinds=(DeedKind.COPIED,)) == [
        "You deleted 1 copy outside the vault",
        "You stopped writing an INDEX.md for Cedar",
        "You started writing an INDEX.md for Cedar",
    ]


def test_it_tells_who_did_what_to_which_newest_first(vault, tmp_path):
    rye = add(vault, "Likes {rye} <b>", "Mira")
    import_rows(vault, tmp_path / "notes.jsonl", [{"statement": f"Crate {n}"} for n in "AB"])
    agent = DirectAgent(vault)
    agent.recalled("rye")
    agent.call("request_change", id=rye, action="retire", reason="She said so")
    retire(vault, [rye])
    assert told(vault) == [
        "You retired “Likes {rye} <b>”",
        "Helper asked for a change to “Likes {rye} <b>”",
        "Helper read “Likes {rye} <b>”",
        "You set what Helper may read and propose",
        "You imported 2 memories from notes.jsonl",
        "You added “Likes {rye} <b>”",
    ]


def test_words_are_looked_up_when_read(vault):
    rye = add(vault, "Likes rye")
    edit(vault, rye, statement="Likes spelt")
    assert told(vault) == ["You edited “Likes spelt”", "You added “Likes spelt”"]


def test_what_was_forgotten_is_told_apart_from_what_was_undone(vault):
    add(vault, "Likes oats")
    undo(vault)
    quokka = add(vault, "Keeps a quokka")
    retire(vault, [quokka, add(vault, "Likes rye")])
    forget(vault, Target(memory_ids=(quokka,)))
    assert told(vault) == [
        "You forgot 1 memory",
        "You retired “Likes rye” and a forgotten memory",
        "You added “Likes rye”",
        "You added a forgotten memory",
        "You undid a change to something that is no longer stored",
        "You added something that is no longer stored",
    ]


def test_a_forgotten_person_is_named_nowhere(vault):
    retire(vault, [add(vault, "Keeps a quokka", "Ottoline")])
    forget(vault, Target(entity_ids=(find_entity(vault, "Ottoline").id,)))
    assert told(vault) == [
        "You forgot 1 memory and 1 name",
        "You retired a forgotten memory",
        "You added forgotten memories or names",
    ]


def test_it_can_be_read_without_the_ledger(vault):
    forget(vault, Target(memory_ids=(add(vault, "Keeps a quokka"),)))
    vault.folder.ledger.write_bytes(b"ruined\n")
    assert told(vault) == ["You forgot 1 record", "You added something that is no longer stored"]


def test_a_person_is_followed_through_requests_and_merges(vault):
    rye = add(vault, "Likes rye", "M. Okafor", project="Cedar")
    add(vault, "Likes spelt", "Mira")
    add(vault, "Likes oats", "Tomas", project="Cedar")
    DirectAgent(vault).call("request_change", id=rye, action="retire", reason="She said so")
    short, mira, cedar = (find_entity(vault, name).id for name in ("M. Okafor", "Mira", "Cedar"))
    merge_entities(vault, short, mira)
    assert told(vault, entity_ids=(mira,)) == [
        "You merged M. Okafor into Mira",
        "Helper asked for a change to “Likes rye”",
        "You added “Likes spelt”",
        "You added “Likes rye”",
    ]
    assert told(vault, entity_ids=(mira, cedar), actor=OWNER) == ["You added “Likes rye”"]


def test_days_are_local_and_both_ends_count(vault):
    for moment in ("03-01T23:59:59.999999", "03-02T00:00", "03-03T23:59:59.999999", "03-04T00:00"):
        with vault.write() as tx:
            at = datetime.fromisoformat(f"2030-{moment}").astimezone()
            tx.activity.log(at, MEMLENS, Action.BACK_UP)
    first, last = date(2030, 3, 2), date(2030, 3, 3)
    assert list(entry_numbers(vault, LogFilter(since=first, until=last))) == [3, 2]
    with pytest.raises(InvalidInputError, match="after the last"):
        entry_numbers(vault, LogFilter(since=last, until=first))


def test_filters_and_pages_agree_with_reading_everything(demo, monkeypatch):
    monkeypatch.setattr(log, "_FOUND_AT_ONCE", 37)
    everything = read_entries(demo, entry_numbers(demo, LogFilter()))
    assert [(one.number,) for one in everything] == sql(
        demo, "SELECT seq FROM activity ORDER BY seq DESC"
    )
    for actor in log.actors(demo):
        for kind in DeedKind:
            expected = [one.number for one in everything if (one.actor, one.kind) == (actor, kind)]
            wanted = LogFilter(actor, (kind,))
            assert list(entry_numbers(demo, wanted)) == expected
            newest = [number for number in expected if number > 100][:40]
            assert list(entry_numbers(demo, wanted, above=100, limit=40)) == newest

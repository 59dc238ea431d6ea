import pytest

from app.beliefs.directory import find_entity
from app.beliefs.editing import add_memory, edit_memory
from app.beliefs.entities import add_entity, merge_entities
from app.beliefs.undo import undo
from app.errors import InvalidInputError
from app.review.consent import set_consent
from app.review.gate import GateRefusedError
from app.review.inbox import approve, inbox_counts
from app.review.proposal import Proposal
from app.review.rules import RULES, refusals_in_words, set_rule
from app.review.trial import try_sentences
from app.vocabulary import Consent, EntityKind, ExceptionCase, Flag, Rule, Setting, Status
from tests.support.service import DirectAgent
from tests.support.vaults import add, decrypted_bytes, edit, import_rows, statements, view

DIAGNOSIS = "My colleague was diagnosed with psoriasis"
ALLERGY = "I am allergic to walnuts"


def keep_out(vault, name, aliases=()):
    [person] = add_entity(vault, name, EntityKind.PERSON, aliases).entity_ids
    set_consent(vault, person, Consent.NEVER_STORE)
    return person


@pytest.mark.parametrize("rule", [rule for rule, text in RULES.items() if text.example])
def test_each_rules_example_falls_under_it_and_follows_each_setting(open_new_vault, rule):
    for setting in RULES[rule].choices:
        vault = open_new_vault()
        set_rule(vault, rule, setting)
        [trial] = try_sentences(vault, [RULES[rule].example])
        reply = DirectAgent(vault).remember(RULES[rule].example)
        expected = {Setting.REFUSE: "refused", Setting.SET_ASIDE: "set_aside"}
        assert rule in trial.rules
        assert reply["status"] == expected.get(setting, "pending")
        assert (trial.verdict is Setting.REFUSE) == (setting is Setting.REFUSE)
        assert trial.set_aside == (setting is Setting.SET_ASIDE)
        if reply["id"]:
            flags = set(view(vault, reply["id"]).flags) - {Flag.SENSITIVE, Flag.NEW_PERSON}
            assert bool(flags) == (trial.verdict is Setting.ASK)


def test_a_rule_takes_only_its_own_settings(vault):
    with pytest.raises(InvalidInputError, match="refuse or ask"):
        set_rule(vault, Rule.INSTRUCTION, Setting.ALLOW)


@pytest.mark.parametrize(
    "arguments",
    [
        {"exception": DIAGNOSIS},
        {"attribute": "note", "value": DIAGNOSIS},
        {"trigger": DIAGNOSIS},
        {"source_ref": DIAGNOSIS},
        {"person": DIAGNOSIS},
        {"project": DIAGNOSIS},
        {"link": "Jonas has psoriasis"},
    ],
    ids=lambda arguments: next(iter(arguments)),
)
def test_no_field_carries_a_diagnosis_past_the_gate(vault, arguments):
    assert (
        DirectAgent(vault).remember("The review is on Friday", **arguments)["status"] == "refused"
    )
    assert b"psoriasis" not in decrypted_bytes(vault)
    assert refusals_in_words(inbox_counts(vault).refused_this_week) == "1 health detail"


def test_a_quote_loses_only_the_refused_sentence(vault):
    reply = DirectAgent(vault).remember(
        "The review moves to Friday", quote=f"{DIAGNOSIS}. So the review moves to Friday."
    )
    assert view(vault, reply["id"]).evidence[0].quote.endswith("So the review moves to Friday.")
    assert b"psoriasis" not in decrypted_bytes(vault)


def test_a_masked_secret_waits_when_the_owner_wants_to_be_asked(vault):
    set_rule(vault, Rule.SECRET, Setting.ASK)
    reply = DirectAgent(vault).remember("The router password is Tq7!marsh-Wader92")
    assert view(vault, reply["id"]).flags == (Flag.SECRET,)
    assert b"wader92" not in decrypted_bytes(vault)


def test_what_the_owner_types_passes_the_same_gate(vault):
    with pytest.raises(GateRefusedError, match="another person’s health"):
        add(vault, DIAGNOSIS)
    waiting = view(vault, add(vault, ALLERGY))
    assert (waiting.status, waiting.flags, waiting.sensitive) == (
        Status.PENDING,
        (Flag.HEALTH,),
        True,
    )
    marked = view(vault, add(vault, "I take insulin", sensitive=True))
    [kept] = add_memory(vault, Proposal(DIAGNOSIS), keep_sensitive=True).memory_ids
    assert {(one.status, one.sensitive) for one in (marked, view(vault, kept))} == {
        (Status.CURRENT, True)
    }
    assert view(vault, add(vault, "Now running the tests")).status is Status.CURRENT


def test_an_edit_is_judged_by_what_it_brings_in(vault):
    memory = add(vault, "Lunch is at noon")
    with pytest.raises(GateRefusedError):
        edit(vault, memory, exceptions=(ExceptionCase(DIAGNOSIS),))
    assert "marked" in edit(vault, memory, statement=ALLERGY).notice
    assert view(vault, memory).sensitive
    edit(vault, memory, sensitive=False)
    assert not view(vault, memory).sensitive


def test_an_import_holds_sensitive_rows_instead_of_refusing_them(open_new_vault, tmp_path):
    rows = [{"statement": text} for text in (DIAGNOSIS, ALLERGY, "The build is healthy")]
    held, kept = open_new_vault(), open_new_vault()
    report = import_rows(held, tmp_path / "rows.jsonl", rows)
    assert (report.memories, report.pending, report.sensitive) == (3, 2, 2)
    assert statements(held) == ["The build is healthy"]
    assert import_rows(kept, tmp_path / "rows.jsonl", rows, keep_sensitive=True).pending == 0
    assert DirectAgent(kept).recalled("psoriasis") == []


@pytest.mark.parametrize(
    "arguments",
    [
        {"statement": "Owns a canoe", "person": "Ottoline Marsh"},
        {"statement": "Owns a canoe", "person": "ottoline"},
        {"statement": "Owns a canoe", "person": "O. Marsh"},
        {"statement": "The canoe belongs to OTTIE"},
        {"statement": "Ottoline has sold the canoe"},
        {"statement": "The canoe is sold", "source_ref": "Ottoline Marsh said so"},
        {"statement": "Canoes are shared", "exception": "not with Ottoline Marsh"},
    ],
)
def test_someone_marked_never_store_is_kept_out_under_every_name(vault, arguments):
    person = keep_out(vault, "Ottoline Marsh", ["Ottie"])
    [other] = add_entity(vault, "O. Marsh", EntityKind.PERSON).entity_ids
    merge_entities(vault, other, person)
    reply = DirectAgent(vault).remember(**arguments)
    assert reply["status"] == "refused"
    assert "never" not in reply["reason"]
    assert b"canoe" not in decrypted_bytes(vault)


def test_a_name_that_is_an_everyday_word_keeps_out_only_the_person(vault):
    keep_out(vault, "Will")
    agent = DirectAgent(vault)
    assert agent.remember("The team will ship on Monday")["status"] == "pending"
    assert agent.remember("The van is lent to Will")["status"] == "refused"


def test_part_of_a_name_is_kept_out_only_when_it_can_mean_no_one_else(vault):
    keep_out(vault, "Ottoline Marsh")
    add(vault, "Keeps bees", "Ottoline Berg")
    agent = DirectAgent(vault)
    for text in ("Ottoline has sold the canoe", "The path crosses the marsh", "Tom Marsh sings"):
        assert agent.remember(text)["status"] == "pending"


def test_the_owner_is_asked_once_per_person(vault):
    agent = DirectAgent(vault)
    first, second = (
        agent.remember(text, person="Jonas")["id"] for text in ("Speaks French", "Owns a canoe")
    )
    assert view(vault, second).flags == (Flag.NEW_PERSON,)
    approve(vault, [first])
    assert view(vault, second).flags == ()
    undo(vault)
    assert view(vault, second).flags == (Flag.NEW_PERSON,)
    edit_memory(vault, first, view(vault, first).as_proposal(), approve=True)
    assert view(vault, second).flags == ()
    undo(vault)
    set_consent(vault, find_entity(vault, "Jonas").id, Consent.AGREED)
    third = agent.remember("Lives in Lyon", person="Jonas")["id"]
    assert [view(vault, id_).flags for id_ in (first, second, third)] == [(), (), ()]


def test_strangers_can_be_refused_but_never_the_owner(vault):
    set_rule(vault, Rule.NEW_PERSON, Setting.REFUSE)
    agent = DirectAgent(vault)
    assert agent.remember("Speaks French", person="Jonas")["status"] == "refused"
    assert b"jonas" not in decrypted_bytes(vault)
    own = agent.remember("Speaks French", person="the user")["id"]
    assert view(vault, own).subject.name == "You"

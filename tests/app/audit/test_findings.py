import shutil

import pytest

from app.audit.auditing import Audit, audit_vault, take_survey
from app.audit.findings import Level, Question
from app.audit.overdue import erase_overdue
from app.audit.stock import KINDS
from app.backups.making import back_up
from app.beliefs.directory import find_entity
from app.beliefs.entities import merge_entities
from app.beliefs.lifecycle import retire
from app.doctor.derived import rebuild_derived
from app.errors import CancelledError
from app.forgetting.erase import forget
from app.forgetting.recheck import check_again
from app.forgetting.replay import replay_missed_erasures
from app.forgetting.retention import set_retention
from app.forgetting.target import Target
from app.progress import Progress
from app.review.consent import set_consent_by_name
from app.review.rules import set_rule
from app.selection.synthesis.setting import use_model
from app.vocabulary import Consent, Rule, Setting, Status
from store.schema import metadata
from store.vault import Vault
from tests.support.audits import fill_with_markers, findings, problems
from tests.support.service import DirectAgent
from tests.support.talks import import_talks, talk
from tests.support.vaults import add, at_stage, import_rows, pass_time, sql


def every_row(vault):
    return {name: sql(vault, f"SELECT * FROM {name}") for name in metadata.tables}


def test_an_empty_vault_has_nothing_to_say(vault):
    audit = audit_vault(vault)
    assert audit.ok
    assert audit.findings == []
    assert all(audit.answer(question) != "Not checked yet." for question in Question)


def test_an_ordinary_vault_is_ok_with_notes(vault):
    add(vault, "Ida keeps bees", "Ida")
    add(vault, "Bo sails", "Bo")
    DirectAgent(vault).recalled("bees")
    audit = audit_vault(vault)
    assert audit.ok
    assert {one.code: one.level for one in audit.findings} == {
        "consent_not_asked": Level.NOTE,
        "no_recent_backup": Level.NOTE,
    }


def test_it_is_not_ok_before_the_slow_checks_have_run(vault):
    assert not Audit(take_survey(vault), None).ok


def test_an_audit_changes_nothing_even_with_things_overdue(vault, tmp_path):
    fill_with_markers(vault, tmp_path)
    pass_time(vault, days=400)
    before = every_row(vault), vault.folder.ledger.read_bytes()
    assert "lapsed" in problems(vault)
    assert (every_row(vault), vault.folder.ledger.read_bytes()) == before


def test_it_can_be_cancelled(vault):
    with pytest.raises(CancelledError):
        audit_vault(vault, at_stage("Counting what is stored", Progress.cancel))


def test_every_table_that_can_hold_text_is_counted():
    counted = {table for _, tables, _ in KINDS.values() for table in tables}
    with_text = {
        name
        for name, table in metadata.tables.items()
        if any("erase" in column.info for column in table.columns)
    }
    # The index of names is counted among what is derived.
    assert with_text - counted == {"entity_names"}


def test_it_counts_records_and_whom_they_are_about(vault, tmp_path):
    fill_with_markers(vault, tmp_path)
    retire(vault, [add(vault, "Quill had a kayak", "Quill")])
    merge_entities(vault, find_entity(vault, "Quill").id, find_entity(vault, "Quillon").id)
    survey = take_survey(vault)
    stock = {one.kind: one.count for one in survey.stock}
    assert [stock[kind] for kind in ("memories", "messages", "checkpoints", "calls")] == [
        5,
        1,
        1,
        2,
    ]
    assert (survey.memories[Status.CURRENT], survey.memories[Status.RETIRED]) == (4, 1)
    assert [(one.name, one.memories, one.current, one.messages) for one in survey.subjects] == [
        ("Quillon", 2, 1, 1),
        ("Varnhild", 1, 1, 0),
        ("Zephyrine", 1, 1, 0),
    ]


def test_never_store_is_a_problem_until_even_retired_memories_are_forgotten(vault):
    bees = add(vault, "Ida keeps bees", "Ida")
    set_consent_by_name(vault, "Ida", Consent.NEVER_STORE)
    retire(vault, [bees])
    assert problems(vault) == ["never_store_held"]
    forget(vault, Target(findings(vault)["never_store_held"].first_fix.ids))
    assert problems(vault) == []
    assert [one.consent for one in take_survey(vault).subjects] == [Consent.NEVER_STORE]


def test_messages_by_someone_never_to_be_stored_count_too(vault):
    import_talks(vault, talk("one", ("Ida", "Hello there")))
    set_consent_by_name(vault, "Ida", Consent.NEVER_STORE)
    assert problems(vault) == ["never_store_held"]
    forget(vault, Target(entity_ids=findings(vault)["never_store_held"].first_fix.ids))
    assert problems(vault) == []


def test_sensitive_memories_are_listed_without_their_words(vault):
    add(vault, "My tamarisk is a private matter", sensitive=True)
    DirectAgent(vault).remember("I am allergic to nuts")
    found = findings(vault)["sensitive_memories"]
    assert found.count == 2
    assert "tamarisk" not in repr(found)
    assert "nuts" not in repr(found)


def test_lifted_rules_and_a_remote_model_are_noted(vault):
    set_rule(vault, Rule.GOSSIP, Setting.ALLOW)
    use_model(vault, "http://localhost:11434", "small")
    assert list(findings(vault)) == ["rules_allow"]
    use_model(vault, "https://models.invalid", "small", may_leave=True)
    assert list(findings(vault)) == ["rules_allow", "remote_model"]


def test_what_is_past_a_limit_or_has_lapsed_is_a_problem_until_it_is_erased(vault):
    retire(vault, [add(vault, "The old gate was green")])
    set_retention(vault, {Status.RETIRED: 1})
    agent = DirectAgent(vault)
    agent.remember("I am allergic to nuts")
    agent.call("save_checkpoint", thread="one", state="half way")
    import_talks(vault, talk("one", "Hello there"))
    assert problems(vault) == []
    pass_time(vault, days=100)
    found = findings(vault)
    assert (found["retention_overdue"].count, found["lapsed"].count) == (1, 3)
    assert erase_overdue(vault).verified
    assert problems(vault) == []


def test_a_memory_that_retention_holds_back_is_offered_for_forgetting(vault):
    old = add(vault, "The old gate was green")
    retire(vault, [old])
    add(vault, "Everyone agrees that the old gate was green once")
    set_retention(vault, {Status.RETIRED: 1})
    pass_time(vault, days=100)
    found = findings(vault)["retention_held_back"]
    assert (found.level, found.first_fix.ids) == (Level.NOTE, (old,))


def test_old_memories_are_due_for_a_review(vault):
    add(vault, "The gate is green")
    assert "review_due" not in findings(vault)
    pass_time(vault, days=800)
    assert findings(vault)["review_due"].count == 1


def test_a_backup_is_recent_for_a_week_or_until_something_changes(vault):
    add(vault, "The gate is green")
    back_up(vault)
    pass_time(vault, days=6)
    add(vault, "The door is red")
    assert "no_recent_backup" not in findings(vault)
    pass_time(vault, days=2)
    assert "no_recent_backup" in findings(vault)
    back_up(vault)
    pass_time(vault, days=30)
    assert "no_recent_backup" not in findings(vault)


def test_an_unfinished_erasure_is_a_problem_until_it_is_checked_again(vault):
    target = Target((add(vault, "The gate is green"),))
    receipt = forget(vault, target, at_stage("Checking the tables", Progress.cancel))
    assert problems(vault) == ["erasure_incomplete"]
    check_again(vault, receipt.id)
    assert problems(vault) == []


def test_an_erasure_that_still_finds_something_is_a_problem(vault):
    (vault.folder.path / "notes.txt").write_text("The tamarisk gate is green")
    forget(vault, Target((add(vault, "The tamarisk gate is green"),)))
    assert problems(vault) == ["erasure_failed"]


def test_a_sealed_file_without_a_receipt_is_a_problem(vault):
    vault.folder.erasures.mkdir(exist_ok=True)
    (vault.folder.erasures / "bcdf.job").write_bytes(b"sealed")
    assert problems(vault) == ["erasure_file_left"]


def test_an_older_database_that_missed_an_erasure_is_a_problem(vault, tmp_path):
    gate = add(vault, "The gate is green")
    older = shutil.copy(back_up(vault).path, tmp_path / "older.db")
    forget(vault, Target((gate,)))
    keys = vault.keys
    vault.close()
    shutil.copy(older, vault.folder.database)
    with Vault.open(vault.folder, keys, vault.clock) as again:
        assert problems(again) == ["erasure_missed"]
        replay_missed_erasures(again, Progress())
        assert problems(again) == []


def test_a_damaged_ledger_is_a_finding_and_not_an_error(vault):
    forget(vault, Target((add(vault, "The gate is green"),)))
    ledger = vault.folder.ledger
    ledger.write_bytes(b"AAAA" + ledger.read_bytes()[4:])
    assert problems(vault) == ["ledger_unreadable"]


def test_a_source_that_still_holds_what_was_forgotten_is_noted(vault, tmp_path):
    rows = [{"statement": "The tamarisk gate is green"}, {"statement": "The door is red"}]
    import_rows(vault, tmp_path / "notes.jsonl", rows)
    [(gate,)] = sql(vault, "SELECT id FROM memories WHERE statement LIKE '%gate%'")
    check_again(vault, forget(vault, Target((gate,))).id)
    assert findings(vault)["forgotten_in_source"].level is Level.NOTE


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        ("UPDATE summary_lines SET texts = '[\"Something else\"]'", "derived_stray"),
        ("DELETE FROM memory_search", "derived_missing"),
    ],
)
def test_what_is_derived_must_match_a_living_record(vault, damage, code):
    add(vault, "Ida keeps bees", "Ida")
    sql(vault, damage)
    assert problems(vault) == [code]
    rebuild_derived(vault)
    assert problems(vault) == []


def test_an_altered_log_is_a_problem(vault):
    add(vault, "The gate is green")
    add(vault, "The door is red")
    sql(vault, "UPDATE activity SET count = 7 WHERE seq = 1")
    audit = audit_vault(vault)
    assert [one.code for one in audit.problems] == ["chain_broken"]
    assert "entry 1" in audit.answer(Question.LOG)

from dataclasses import replace

import pytest

from app.agents.registry import Access, add_agent, revoke_agent
from app.beliefs.directory import directory, find_entity
from app.beliefs.entities import add_entity, merge_entities
from app.beliefs.misnamed import change_kind, dismiss_names
from app.beliefs.refiling import Filing, file_under
from app.beliefs.undo import undo
from app.errors import InvalidInputError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.review.consent import set_consent_by_name
from app.review.gate import GateRefusedError, SecretRefusedError
from app.review.proposal import EntityRef
from app.vocabulary import Consent, EntityKind
from tests.support.vaults import add, decrypted_bytes, statements, view

PERSON, PROJECT = EntityKind.PERSON, EntityKind.PROJECT


def filed(vault, memory_id):
    proposal = view(vault, memory_id).as_proposal()
    return proposal.subject and proposal.subject.name, proposal.project


def listed(vault):
    return {one.name: one.kind for one in directory(vault).entities}


def ids_of(vault, *names):
    return [find_entity(vault, name).id for name in names]


def test_filing_is_one_step_and_leaves_what_was_not_given(vault):
    first = add(vault, "Wants the logo in green", "Bea", project="Heron")
    second = add(vault, "Signs off invoices")
    done = file_under(vault, [first, second], Filing(EntityRef("Wim")))
    assert [filed(vault, id_) for id_ in done.memory_ids] == [("Wim", "Heron"), ("Wim", None)]
    assert len(statements(vault, "person:Wim")) == 2
    assert done.notice is None
    undo(vault)
    assert [filed(vault, first), filed(vault, second)] == [("Bea", "Heron"), (None, None)]
    assert "Wim" not in listed(vault)


def test_me_is_the_owner_and_filing_twice_changes_nothing(vault):
    memory = add(vault, "Cycles to work")
    file_under(vault, [memory], Filing(EntityRef("me")))
    assert filed(vault, memory) == ("You", None)
    assert file_under(vault, [memory], Filing(EntityRef("You"))).undo_step is None


def test_it_names_the_agents_that_gain_access_before_and_after(vault):
    ids = [add(vault, "The bid is 40k", project="Heron"), add(vault, "Bid by May", project="Heron")]
    ids.append(add(vault, "The margin is thin", project="Heron", sensitive=True))
    add_agent(vault, "Diary", Access(personal=True))
    add_agent(vault, "Coder", Access(projects=("Heron",), personal=True))
    revoke_agent(vault, add_agent(vault, "Gone", Access(personal=True)).id)
    preview = file_under(vault, ids, Filing(project=None), dry_run=True)
    assert preview.notice.startswith(
        "Newly readable by Diary (2 memories). Personal from now on: 3"
    )
    assert filed(vault, ids[0]) == (None, "Heron")
    assert file_under(vault, ids, Filing(project=None)).notice == preview.notice
    assert file_under(vault, ids, Filing(project="Heron")).notice == "No agent gains access."


def test_the_gate_judges_health_by_the_new_subject(vault):
    memory = add(vault, "Has asthma", "You", review=True)
    plain = add(vault, "Likes rye")
    with vault.write() as tx:
        stored = tx.memories.get([memory])[memory]
        tx.memories.revise([replace(stored, sensitive=False, revision=stored.revision + 1)])
    with pytest.raises(GateRefusedError, match="1 memory would seem"):
        file_under(vault, [plain, memory], Filing(EntityRef("Bea")))
    assert "Bea" not in listed(vault)
    file_under(vault, [plain, memory], Filing(EntityRef("Bea")), keep_sensitive=True)
    assert (view(vault, plain).sensitive, view(vault, memory).sensitive) == (False, True)


def test_nothing_is_filed_under_a_secret_or_someone_kept_out(vault):
    memory = add(vault, "Likes rye")
    set_consent_by_name(vault, "Ida Marsh", Consent.NEVER_STORE)
    for name in ("Ida Marsh", "Ida"):
        with pytest.raises(InvalidInputError, match="never store"):
            file_under(vault, [memory], Filing(EntityRef(name)))
    with pytest.raises(SecretRefusedError):
        file_under(vault, [memory], Filing(project="password: hunter2-Xq91"))
    for correct in (dismiss_names, lambda *given: change_kind(*given, EntityKind.THING)):
        with pytest.raises(InvalidInputError, match="never store"):
            correct(vault, ids_of(vault, "Ida Marsh"))


def test_a_relation_is_not_claimed_of_another_subject(vault):
    heron = EntityRef("Heron", PROJECT)
    memory = add(vault, "Bea leads Heron", "Bea", relation="leads", object=heron)
    done = file_under(vault, [memory], Filing(EntityRef("Wim")))
    assert view(vault, memory).as_proposal().relation is None
    assert done.notice == "No longer a relation on the map: 1 memory."


def test_a_person_becomes_a_project_and_back(vault):
    own, merged = add(vault, "Needs a logo", "Heron"), add(vault, "Ships in May", "Herron")
    elsewhere = add(vault, "Shares the server", "Heron", project="Cedar")
    merge_entities(vault, *ids_of(vault, "Herron", "Heron"))
    change_kind(vault, ids_of(vault, "Heron"), PROJECT)
    assert listed(vault) == {"Heron": PROJECT, "Cedar": PROJECT}
    assert [filed(vault, one) for one in (own, merged)] == [(None, "Heron")] * 2
    assert filed(vault, elsewhere) == ("Heron", "Cedar")
    done = change_kind(vault, ids_of(vault, "Heron"), EntityKind.ORGANISATION)
    assert filed(vault, own) == ("Heron", None)
    assert "Personal from now on: 2 memories" in done.notice
    undo(vault)
    undo(vault)
    assert (listed(vault)["Heron"], filed(vault, own)) == (PERSON, ("Heron", None))


def test_a_project_that_an_agent_was_given_stays_one_and_so_does_the_owner(vault):
    add(vault, "Needs a logo", "You", project="Heron")
    add_agent(vault, "Coder", Access(projects=("Heron",)))
    with pytest.raises(InvalidInputError, match="has to stay a project"):
        change_kind(vault, ids_of(vault, "Heron"), PERSON)
    with pytest.raises(InvalidInputError, match="stands for you"):
        dismiss_names(vault, ids_of(vault, "You"))


def test_what_is_no_name_leaves_the_list_and_its_memories_stay(vault):
    first = add(vault, "Rust is fast", "Rust", project="Heron")
    second = add(vault, "Keep notes short", "Bea", project="Notes")
    dismiss_names(vault, ids_of(vault, "Rust", "Notes"))
    assert set(listed(vault)) == {"Bea", "Heron"}
    assert [filed(vault, first), filed(vault, second)] == [(None, "Heron"), ("Bea", None)]
    assert len(statements(vault)) == 2
    undo(vault)
    assert (filed(vault, first), filed(vault, second)) == (("Rust", "Heron"), ("Bea", "Notes"))
    assert not any(one.retired for one in directory(vault).entities)


@pytest.mark.parametrize(
    "use", [lambda vault: add(vault, "Plays bass", "Rust"), lambda v: add_entity(v, "Rust", PERSON)]
)
def test_a_dismissed_name_can_be_used_again(vault, use):
    add(vault, "Rust is fast", "Rust")
    dismiss_names(vault, ids_of(vault, "Rust"))
    use(vault)
    assert [(one.name, one.retired) for one in directory(vault).entities] == [("Rust", False)]


def test_a_dismissed_name_can_still_be_found_and_forgotten(vault):
    memory = add(vault, "Zanzibarella is fast", "Zanzibarella")
    dismiss_names(vault, ids_of(vault, "Zanzibarella"))
    [dismissed] = directory(vault).dismissed
    forget(vault, Target(memory_ids=(memory,), entity_ids=(dismissed.id,)))
    assert b"zanzibarella" not in decrypted_bytes(vault).lower()

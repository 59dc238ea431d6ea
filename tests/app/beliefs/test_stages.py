from datetime import date
from types import SimpleNamespace

import pytest

from app.beliefs import stages
from app.beliefs.directory import entity_page, find_entity
from app.beliefs.editing import add_memory
from app.beliefs.entities import merge_entities
from app.beliefs.lifecycle import mark_done, reinstate
from app.beliefs.undo import undo
from app.errors import InvalidInputError, MemlensError, NotFoundError
from app.exchange.export import export_vault
from app.exchange.importing import ImportOptions, import_file, load_file
from app.review.inbox import approve
from app.review.proposal import Proposal
from app.search.browse import Selection, browse
from app.vocabulary import Kind, Status
from tests.support.days import go_to, listed_on
from tests.support.service import DirectAgent
from tests.support.vaults import add, edit, view


def loop(vault, statement, project="Cedar", **fields):
    return add(vault, statement, project=project, kind=Kind.OPEN_LOOP, milestone="Draft", **fields)


def current(vault):
    return set(browse(vault, Selection()).ids)


@pytest.fixture
def cedar(vault):
    go_to(vault, "2027-03-01")
    loops = [loop(vault, "Check the figures"), loop(vault, "Find a cover photo")]
    note = add(vault, "The printer needs two weeks", project="Cedar")
    lasting = {
        add(vault, "Survey A was chosen", project="Cedar", kind=Kind.DECISION),
        add(vault, "The final report", project="Cedar", link="https://example.org/report"),
        add(vault, "Credit the volunteers", project="Cedar", pinned=True),
    }
    go_to(vault, "2027-04-01")
    project = find_entity(vault, "Cedar").id
    draft = stages.find_milestone(vault, project, "draft").id
    return SimpleNamespace(id=project, draft=draft, loops=loops, note=note, lasting=lasting)


def test_completing_ends_what_was_previewed_and_reopening_brings_it_back(vault, cedar):
    before = current(vault)
    assert stages.preview_completion(vault, cedar.draft) == stages.Consequences(
        tuple(cedar.loops), staying=4, checkpoints=0
    )
    assert stages.complete_milestone(vault, cedar.draft).memory_ids == tuple(cedar.loops)
    assert current(vault) == {cedar.note, *cedar.lasting}
    assert "Check the figures" in listed_on(vault, "2027-03-31")
    with pytest.raises(MemlensError, match="complete already"):
        stages.complete_milestone(vault, cedar.draft)
    stages.reopen_milestone(vault, cedar.draft)
    assert current(vault) == before
    with pytest.raises(MemlensError, match="not complete"):
        stages.reopen_milestone(vault, cedar.draft)


def test_a_kept_memory_hangs_on_it_again_only_after_undo(vault, cedar):
    kept = cedar.loops[0]
    stages.complete_milestone(vault, cedar.draft, keep=[kept])
    assert (view(vault, kept).status, view(vault, kept).milestone) == (Status.CURRENT, None)
    undo(vault)
    assert stages.milestones_of(vault, cedar.id) == [
        stages.MilestoneView(cedar.draft, "Draft", None, hanging=2)
    ]


def test_reopening_leaves_what_ended_for_another_reason(vault, cedar):
    dated = loop(vault, "Book the studio", expires=date(2027, 4, 10))
    mark_done(vault, cedar.loops[:1])
    stages.complete_milestone(vault, cedar.draft)
    go_to(vault, "2027-05-01")
    assert stages.reopen_milestone(vault, cedar.draft).memory_ids == (cedar.loops[1],)
    assert view(vault, dated).valid_until == date(2027, 4, 10)


def test_what_arrives_for_a_completed_milestone_is_expired_and_says_so(vault, cedar):
    card = DirectAgent(vault).remember("Footnotes are numbered", project="Cedar", milestone="Draft")
    stages.complete_milestone(vault, cedar.draft)
    assert "stored as expired" in approve(vault, [card["id"]]).notice
    late = add_memory(vault, Proposal("Proofread twice", project="Cedar", milestone="Draft"))
    assert "milestone is complete" in late.notice
    arrived = {card["id"], *late.memory_ids}
    assert not arrived & current(vault)
    stages.reopen_milestone(vault, cedar.draft)
    assert arrived <= current(vault)


def test_a_reinstated_memory_is_free_of_its_completed_milestone(vault, cedar):
    stages.complete_milestone(vault, cedar.draft)
    reinstate(vault, cedar.loops[:1])
    edit(vault, cedar.loops[0], statement="Check the tables")
    assert cedar.loops[0] in current(vault)


def test_closing_spares_decisions_links_pins_and_what_is_kept(vault, cedar):
    before, kept = current(vault), cedar.loops[0]
    assert set(stages.preview_closing(vault, cedar.id).ending_ids) == {cedar.note, *cedar.loops}
    stages.close_project(vault, cedar.id, keep=[kept])
    assert current(vault) == {kept, *cedar.lasting}
    with pytest.raises(MemlensError, match="closed already"):
        stages.close_project(vault, cedar.id)
    undo(vault)
    assert (current(vault), entity_page(vault, cedar.id).entity.closed) == (before, False)


def test_reopening_a_project_leaves_what_a_milestone_has_ended_meanwhile(vault, cedar):
    stages.close_project(vault, cedar.id)
    stages.complete_milestone(vault, cedar.draft)
    assert stages.reopen_project(vault, cedar.id).memory_ids == (cedar.note,)
    assert stages.reopen_milestone(vault, cedar.draft).memory_ids == tuple(cedar.loops)


def test_undoing_back_to_an_earlier_closing_can_still_be_reopened(vault, cedar):
    before = current(vault)
    for step in (stages.close_project, stages.reopen_project, stages.close_project):
        step(vault, cedar.id)
    undo(vault)
    undo(vault)
    stages.reopen_project(vault, cedar.id)
    assert current(vault) == before


def test_a_merged_project_brings_its_milestone_and_closes_with_the_other(vault, cedar):
    add(vault, "The office is upstairs", project="Forest")
    forest = find_entity(vault, "Forest").id
    merge_entities(vault, cedar.id, forest)
    edit(vault, cedar.loops[0], statement="Check the tables")
    later = loop(vault, "Write the preface", "Forest")
    assert [(one.id, one.hanging) for one in stages.milestones_of(vault, forest)] == [
        (cedar.draft, 3)
    ]
    assert later in stages.close_project(vault, cedar.id).memory_ids
    assert current(vault) == cedar.lasting
    assert len(stages.reopen_project(vault, forest).memory_ids) == 5


def test_an_edit_keeps_a_memory_on_its_own_of_two_milestones_of_one_name(vault, cedar):
    loop(vault, "Write the preface", "Forest")
    merge_entities(vault, cedar.id, find_entity(vault, "Forest").id)
    edit(vault, cedar.loops[0], statement="Check the tables")
    assert view(vault, cedar.loops[0]).milestone_id == cedar.draft


def test_checkpoints_end_with_their_milestone_or_project(vault, cedar):
    agent = DirectAgent(vault)

    def offered():
        threads = ("draft", "upkeep")
        return [one for one in threads if agent.call("load_checkpoint", thread=one)["state"]]

    agent.call("save_checkpoint", thread="draft", state="p. 4", project="Cedar", milestone="Draft")
    agent.call("save_checkpoint", thread="draft", state="p. 5")
    agent.call("save_checkpoint", thread="upkeep", state="sorting", project="Cedar")
    assert stages.preview_completion(vault, cedar.draft).checkpoints == 1
    assert stages.preview_closing(vault, cedar.id).checkpoints == 2
    stages.complete_milestone(vault, cedar.draft)
    assert offered() == ["upkeep"]
    stages.close_project(vault, cedar.id)
    assert offered() == []
    undo(vault)
    undo(vault)
    assert offered() == ["draft", "upkeep"]


def test_both_can_be_reopened_after_an_export(vault, cedar, open_new_vault, tmp_path):
    before = current(vault)
    stages.complete_milestone(vault, cedar.draft)
    stages.close_project(vault, cedar.id)
    export_vault(vault, tmp_path / "all.json")
    copy = open_new_vault()
    go_to(copy, "2027-05-01")
    import_file(copy, load_file(tmp_path / "all.json"), ImportOptions())
    assert stages.milestones_of(copy, cedar.id) == stages.milestones_of(vault, cedar.id)
    assert current(copy) == cedar.lasting
    stages.reopen_project(copy, cedar.id)
    stages.reopen_milestone(copy, cedar.draft)
    assert current(copy) == before


def test_mistakes_are_named(vault, cedar):
    add(vault, "Keeps bees", "Ida")
    with pytest.raises(InvalidInputError, match="not a project"):
        stages.close_project(vault, find_entity(vault, "Ida").id)
    with pytest.raises(NotFoundError, match="It has: “Draft”"):
        stages.find_milestone(vault, cedar.id, "Final")
    with pytest.raises(MemlensError, match="not closed"):
        stages.reopen_project(vault, cedar.id)

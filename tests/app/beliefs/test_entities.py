import pytest

from app.beliefs.directory import directory, entity_page, find_entity
from app.beliefs.entities import (
    add_entity,
    merge_entities,
    reinstate_entity,
    rename_entity,
    retire_entity,
    unmerge_entity,
)
from app.beliefs.lifecycle import retire
from app.errors import InvalidInputError, MemlensError
from app.vocabulary import Certainty, EntityKind, ExceptionCase
from tests.support.vaults import add, edit, statements, summary, view


def counts(vault):
    return {entity.name: entity.current for entity in directory(vault).entities}


def test_a_renamed_person_answers_to_both_names(vault):
    add(vault, "Keeps bees", "Ida Voss")
    rename_entity(vault, find_entity(vault, "Ida Voss").id, "Ida Lindqvist")
    add(vault, "Plays the oboe", "Ida Voss")
    assert counts(vault) == {"Ida Lindqvist": 2}
    assert len(statements(vault, "lindqvist")) == 2


def test_a_name_that_is_taken_suggests_merging(vault):
    add_entity(vault, "Ida", EntityKind.PERSON, ["Idochka"])
    [bo] = add_entity(vault, "Bo", EntityKind.PERSON).entity_ids
    with pytest.raises(InvalidInputError, match="merge"):
        rename_entity(vault, bo, "idochka")


def test_a_merge_can_be_reversed_after_other_work(vault):
    bees = add(vault, "Keeps bees", "Sam")
    add(vault, "Plays the oboe", "Samuel Roy")
    sam, samuel = find_entity(vault, "Sam").id, find_entity(vault, "Samuel Roy").id
    merge_entities(vault, sam, samuel)
    assert counts(vault) == {"Samuel Roy": 2}
    assert "Keeps bees." in summary(vault, "Samuel Roy")
    assert len(statements(vault, "roy")) == 2
    assert [one.name for one in entity_page(vault, sam).merged] == ["Sam"]
    with pytest.raises(MemlensError, match="already"):
        merge_entities(vault, samuel, sam)
    edit(vault, bees, statement="Keeps wasps")
    unmerge_entity(vault, sam)
    assert view(vault, bees).subject.name == "Sam"
    assert (summary(vault, "Sam"), summary(vault, "Samuel Roy")) == (
        "Keeps wasps.",
        "Plays the oboe.",
    )
    assert statements(vault, "roy") == ["Plays the oboe"]


def test_a_project_merges_only_with_a_project(vault):
    add(vault, "Leads it", "Ida", project="Cedar")
    with pytest.raises(InvalidInputError, match="only be merged with another project"):
        merge_entities(vault, find_entity(vault, "Cedar").id, find_entity(vault, "Ida").id)


def test_reinstating_a_project_leaves_what_was_retired_by_itself(vault):
    retire(vault, [add(vault, "An old plan", project="Cedar")])
    add(vault, "The new plan", project="Cedar")
    cedar = find_entity(vault, "Cedar").id
    retire_entity(vault, cedar)
    assert statements(vault) == []
    reinstate_entity(vault, cedar)
    assert statements(vault) == ["The new plan"]


def test_a_summary_keeps_exceptions_and_hedges_and_leaves_out_the_sensitive(vault):
    both = (ExceptionCase("the client edition shows both"),)
    add(vault, "Use metric units", project="Cedar", exceptions=both)
    add(vault, "The ceiling is 5,000 USD", project="Cedar", certainty=Certainty.PROPOSED)
    add(vault, "The client is in debt", project="Cedar", sensitive=True)
    assert summary(vault, "Cedar") == (
        "Use metric units (exception: the client edition shows both). "
        "The ceiling is 5,000 USD (proposed, not approved)."
    )

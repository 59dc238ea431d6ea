import pytest

from app.agents.briefing import brief_as
from app.agents.folders import set_folders
from app.agents.log import agent_log
from app.agents.protocol import NotAllowedError
from app.beliefs.directory import find_entity
from app.errors import InvalidInputError, NotFoundError
from app.vocabulary import Kind
from tests.support.commands import run
from tests.support.service import DirectAgent
from tests.support.vaults import add


def test_it_is_the_brief_of_the_working_folder_and_is_logged(vault, tmp_path):
    rule = add(vault, "Use metric", project="Cedar", kind=Kind.CONSTRAINT)
    add(vault, "Heron uses Postgres", project="Heron")
    (folder := tmp_path / "cedar" / "src").mkdir(parents=True)
    set_folders(vault, find_entity(vault, "Cedar").id, [folder.parent])
    agent = DirectAgent(vault, folder=folder)
    reply = agent.call("brief", topic="units")
    assert (reply["project"], reply["memories"]) == ("Cedar", 1)
    [entry] = agent_log(vault, agent.id)
    assert (entry.what, entry.query) == ("Asked for its brief", "units")
    assert [one.id for one in entry.given] == [rule]
    assert agent.call("brief", project="")["project"] is None
    assert brief_as(vault, agent.id, "Heron").text == agent.call("brief", project="Heron")["text"]
    assert "Helper" in run(vault, "forget", rule, "--yes").out


def test_what_it_may_not_read_changes_nothing_in_its_brief(vault):
    review = {"project": "Cedar", "attribute": "review"}
    add(vault, "The review is on 12 June", value="12 June", **review)
    add(vault, "The logo is green", project="Cedar", triggers=("design",))
    agent = DirectAgent(vault, projects=("Cedar",))
    requests = ({}, {"topic": "logo colour swatch"}, {"budget": 40})
    before = [agent.call("brief", **request) for request in requests]
    assert "green" in before[1]["text"]

    add(vault, "The review is on 14 June", value="14 June", sensitive=True, **review)
    add(vault, "The logo colour swatch leaked", project="Cedar", sensitive=True, triggers=("x",))
    add(vault, "The fee is 900", project="Cedar", sensitive=True, review=True)
    add(vault, "No flights", pinned=True)
    add(vault, "Heron uses Postgres", project="Heron", review=True)
    assert [agent.call("brief", **request) for request in requests] == before

    agent.remember("The survey has twelve sites")
    assert agent.call("brief")["waiting"] == 1


def test_the_personal_brief_names_only_granted_projects(vault):
    for project in ("Cedar", "Heron", "Willow"):
        add(vault, f"{project} has begun", project=project)
    text = DirectAgent(vault, projects=("Cedar", "Heron")).call("brief")["text"]
    assert "Cedar and Heron." in text
    assert "Willow" not in text


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"budget": "many"}, InvalidInputError),
        ({"budget": 2}, InvalidInputError),
        ({"files": [{}]}, InvalidInputError),
        ({"project": "Nowhere"}, NotFoundError),
        ({"project": ""}, NotAllowedError),
    ],
)
def test_a_mistake_is_named(vault, arguments, error):
    with pytest.raises(error):
        DirectAgent(vault, all_projects=True).call("brief", **arguments)

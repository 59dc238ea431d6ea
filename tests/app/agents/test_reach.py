import subprocess

import pytest

from app.agents.folders import set_folders
from app.agents.protocol import NotAllowedError
from app.agents.registry import revoke_agent
from app.agents.sharing import share_memories, sharing_of
from app.beliefs.directory import find_entity
from app.beliefs.entities import rename_entity
from app.beliefs.undo import undo
from app.errors import InvalidInputError
from app.review.inbox import approve
from tests.support.service import DirectAgent
from tests.support.vaults import add, view


@pytest.fixture
def sites(vault, tmp_path):
    """Two projects whose folders have the same name."""
    add(vault, "The colour is grey")
    for name, colour in (("work", "blue"), ("home", "green")):
        add(vault, f"The colour is {colour}", project=name)
        (tmp_path / name / "site" / "src").mkdir(parents=True)
        set_folders(vault, find_entity(vault, name).id, [tmp_path / name / "site"])
    return tmp_path


def colours(agent, **arguments):
    return {text.split()[-1] for text in agent.recalled("colour", **arguments)}


def test_the_working_folder_chooses_the_project(vault, sites):
    agent = DirectAgent(vault, folder=sites / "work" / "site" / "src")
    assert colours(agent) == {"blue", "grey"}
    assert colours(agent, project="home") == {"green", "grey"}
    assert colours(agent, project="") == {"grey"}
    assert view(vault, agent.remember("Fonts are served locally")["id"]).project.name == "work"
    assert view(vault, agent.remember("Owns a canoe", project="")["id"]).project is None
    agent.folder = sites
    assert colours(agent) == {"blue", "green", "grey"}


def test_a_worktree_belongs_to_its_repository(vault, sites):
    git = [
        "git",
        "-C",
        sites / "work" / "site",
        "-c",
        "user.name=A",
        "-c",
        "user.email=a@example.org",
    ]
    for command in (
        ["init"],
        ["commit", "--allow-empty", "-m", "Start"],
        ["worktree", "add", sites / "elsewhere"],
    ):
        subprocess.run([*git, *command], check=True, capture_output=True)
    assert colours(DirectAgent(vault, folder=sites / "elsewhere")) == {"blue", "grey"}


def test_a_folder_never_widens_a_grant(vault, sites):
    agent = DirectAgent(vault, folder=sites / "work" / "site", projects=("home",))
    assert colours(agent) == {"green"}
    assert view(vault, agent.remember("Fonts are served locally")["id"]).project.name == "home"
    with pytest.raises(NotAllowedError, match="personal"):
        colours(agent, project="")


def test_a_folder_belongs_to_one_project(vault, sites):
    with pytest.raises(InvalidInputError, match="already belongs to work"):
        set_folders(vault, find_entity(vault, "home").id, [sites / "work" / "site"])


def test_a_grant_follows_a_rename_and_outlives_the_undo_of_its_projects_first_memory(vault):
    add(vault, "The colour is blue", project="Cedar")
    agent = DirectAgent(vault, projects=("Cedar",))
    undo(vault)
    rename_entity(vault, find_entity(vault, "Cedar").id, "Larch")
    add(vault, "The colour is red", project="Larch")
    assert colours(agent, project="Cedar") == colours(agent, project="larch") == {"red"}


def test_a_sensitive_memory_is_read_by_the_chosen_within_their_scope(vault):
    chosen, other = DirectAgent(vault, "Chosen"), DirectAgent(vault, "Other")
    trusted = DirectAgent(vault, "Trusted", personal=True, sensitive=True)
    outside = DirectAgent(vault, "Outside", projects=("Cedar",))
    card = chosen.remember("I am allergic to walnuts")["id"]
    approve(vault, [card], share_with=[chosen.id, outside.id])
    agents = (chosen, other, trusted, outside)
    reads = [bool(agent.recalled("allergic to walnuts")) for agent in agents]
    assert (
        reads == [one.may_read for one in sharing_of(vault, [card])] == [True, False, True, False]
    )
    assert other.remember("I am allergic to walnuts")["status"] == "pending"
    share_memories(vault, [card], [other.id])
    assert (chosen.recalled("walnuts"), len(other.recalled("walnuts"))) == ([], 1)
    revoke_agent(vault, other.id)
    share_memories(vault, [card], [other.id])
    assert DirectAgent(vault, "Other").recalled("walnuts") == []

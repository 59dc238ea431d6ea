import pytest

from app.agents.capture import noting
from app.agents.capture.fates import Fate
from app.agents.capture.reading import read_waiting
from app.agents.capture.unclaimed import claim_folder, ignore_folder, unclaimed_folders
from app.agents.folders import set_folders
from app.agents.registry import find_agent
from app.beliefs.directory import find_entity
from app.errors import InvalidInputError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from tests.support.commands import run
from tests.support.computer import write
from tests.support.hooks import DECISION, Transcript, stored_messages
from tests.support.service import DirectAgent
from tests.support.vaults import add, decrypted_bytes, pass_time, sql


@pytest.fixture
def work_in(vault, home, agent):
    def work(folder, name="one", agent=agent):
        session = Transcript(home, home / folder, name).person(DECISION)
        session.hand_in(vault, agent.token)
        read_waiting(vault)
        return session.folder

    return work


def listed(vault):
    return [(one.name, one.sessions) for one in unclaimed_folders(vault)]


def test_only_the_repository_and_the_paths_are_noted(vault, home, work_in, agent, reasons):
    for repository in (home, home / "shop"):
        (repository / ".git").mkdir(parents=True)
    write(home / "fix" / ".git", f"gitdir: {home}/shop/.git/worktrees/fix\n")
    for folder, name in (("shop/src", "a"), ("shop/src", "a"), ("fix", "b"), ("notes", "c")):
        work_in(folder, name)

    assert listed(vault) == [("notes", 1), ("shop", 2)]
    assert b"postgres" not in decrypted_bytes(vault)
    assert set(reasons(agent)) == {Fate.UNCLAIMED.words}


def test_adding_grants_it_to_those_who_worked_there_and_reads_what_waited(vault, work_in):
    narrow = DirectAgent(vault, "Narrow", personal=True)
    DirectAgent(vault, "Other", personal=True)
    folder = work_in("two  spaces", agent=narrow)

    claimed = claim_folder(vault, folder)

    assert claimed.in_words() == (
        "Added the project two spaces. Narrow may now read it. "
        "Read 1 session: 1 proposal in the inbox."
    )
    assert [find_agent(vault, name).access.projects for name in ("Narrow", "Other")] == [
        ("two spaces",),
        (),
    ]
    assert listed(vault) == []
    with pytest.raises(InvalidInputError, match="already belongs to two spaces"):
        claim_folder(vault, folder)


def test_a_name_that_is_taken_grows_by_the_folder_above(vault, work_in):
    assert claim_folder(vault, work_in("work/site")).project == "site"
    assert claim_folder(vault, work_in("own/site", "two")).project == "own/site"
    assert claim_folder(vault, work_in("own/---", "three")).project == "own/---"


def test_a_folder_given_to_a_project_in_another_way_is_read_too(vault, work_in):
    add(vault, "Cedar launches in May", project="Cedar")
    folder = work_in("cedar")
    assert [one.namesake for one in unclaimed_folders(vault)] == ["Cedar"]

    set_folders(vault, find_entity(vault, "Cedar").id, [folder])

    assert listed(vault) == []
    assert read_waiting(vault).proposals == 1


def test_an_ignored_folder_stays_unread_inside_a_project(vault, work_in, home, agent, reasons):
    ignore_folder(vault, folder := work_in("all/diary"))
    claim_folder(vault, home / "all")
    pass_time(vault, days=60)
    work_in("all/diary", "two")
    assert (listed(vault), stored_messages(vault)) == ([], [])
    assert reasons(agent)[-1] == Fate.IGNORED.words

    assert claim_folder(vault, folder).harvest.sessions == 0
    work_in("all/diary", "three")
    assert stored_messages(vault) == [DECISION]


def test_what_is_noted_is_bounded_in_number_and_age(vault, work_in, monkeypatch):
    monkeypatch.setattr(noting, "MOST_FOLDERS", 2)
    monkeypatch.setattr(noting, "MOST_SESSIONS_A_FOLDER", 2)
    for number, folder in enumerate(("oak", "elm", "oak", "oak", "ash")):
        work_in(folder, str(number))
    assert listed(vault) == [("ash", 1), ("oak", 2)]

    pass_time(vault, days=31)
    read_waiting(vault)
    assert sql(vault, "SELECT id FROM unclaimed_folders") == []


def test_forgetting_a_name_takes_it_out_of_the_paths(vault, work_in):
    add(vault, "Quillfeather pays late", "Quillfeather")
    work_in("clients/quillfeather")
    work_in("shop", "two")

    assert forget(vault, Target(entity_ids=(find_entity(vault, "Quillfeather").id,))).verified

    assert b"quillfeather" not in decrypted_bytes(vault)
    assert listed(vault) == [("shop", 1)]


def test_by_command(vault, work_in, home):
    add(vault, "Cedar launches in May", project="Cedar")
    cedar, api, diary = (work_in(name, name) for name in ("cedar", "api", "diary"))

    assert run(vault, "folder", "add", cedar).json["created"] is False
    assert run(vault, "folder", "add", api, "--name", "cedar").code == 1
    assert run(vault, "folder", "add", api, "--project", "cedar").json["project"] == "Cedar"
    assert run(vault, "folder", "add", home / "nowhere").json["error"]["code"] == "not_found"
    assert str(diary) in run(vault, "folder", "list", plain=True).out
    assert run(vault, "folder", "ignore", diary).json["ignored"]
    assert run(vault, "folder", "list").json == {"folders": [], "ignored": [str(diary)]}
    assert run(vault, "folder", "ignore", diary, "--undo").code == 0
    work_in("diary", "again")
    assert listed(vault) == [("diary", 1)]

import os
import shutil
import sys

import pytest

from app.agents.capture.fates import Fate
from app.agents.capture.reading import read_waiting
from app.agents.capture.unclaimed import claim_folder
from app.agents.link.caller import queue
from app.agents.protocol import NotAllowedError, Request
from app.agents.registry import Access, pause_agent, resume_agent, revoke_agent, set_access
from app.agents.service import Service
from app.beliefs.stages import close_project
from app.errors import CancelledError, StorageError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.progress import Progress
from app.vault import unlock_vault
from app.vocabulary import Tool
from tests.support.computer import write
from tests.support.hooks import DECISION, Transcript, stored_messages
from tests.support.service import DirectAgent
from tests.support.vaults import PASSPHRASE, add, pass_time, sql

CAPTURE = "app.conversations.importing.capture_transcript"


@pytest.fixture
def session(home):
    return Transcript(home, home / "shop").person(DECISION)


@pytest.fixture(autouse=True)
def project(vault, session):
    return claim_folder(vault, session.folder).project_id


def test_no_two_fates_look_alike_in_the_log():
    assert len({(one.answer, one.cause) for one in Fate}) == len(Fate)


def test_a_session_handed_in_many_times_is_read_once(vault, agent, session, reasons):
    for _ in range(3):
        session.hand_in(vault, agent.token)
    assert stored_messages(vault) == []

    assert read_waiting(vault).proposals == 1
    session.hand_in(vault, agent.token)
    assert read_waiting(vault).proposals == 0

    assert stored_messages(vault) == [DECISION]
    fates = (Fate.REPEATED, Fate.REPEATED, Fate.PROPOSED, Fate.NOTHING_NEW)
    assert reasons(agent) == [one.words for one in fates]


def test_a_transcript_that_lags_is_watched_for_a_while(vault, agent, session, home):
    late = Transcript(home, session.folder, "late")
    late.hand_in(vault, agent.token)
    assert read_waiting(vault).watching
    late.person("first")
    read_waiting(vault)
    late.person("second")
    pass_time(vault, minutes=2)

    assert not read_waiting(vault).watching
    late.person("third")
    read_waiting(vault)

    assert stored_messages(vault) == ["first", "second"]
    assert sql(vault, "SELECT id FROM unclaimed_folders") == []


@pytest.mark.skipif(sys.platform == "win32", reason="It makes a FIFO.")
def test_bad_captures_fail_neither_an_erasure_nor_an_unlock(vault, agent, session, home, reasons):
    gone, junk, pipe, folder = (Transcript(home, session.folder, name) for name in "abcd")
    write(junk.path, b"\x00\xff not a transcript")
    os.mkfifo(pipe.path)
    folder.path.mkdir()
    queue(vault.folder.path, Request(agent.token, Tool.CAPTURE, {"transcript": ["x"]}))
    for one in (gone, junk, pipe, folder, session):
        queue(vault.folder.path, one.request(agent.token))

    assert forget(vault, Target((add(vault, "The heron nests by the weir"),))).verified
    unlock_vault(vault.folder.path, PASSPHRASE).close()

    fates = (Fate.UNREADABLE, Fate.GONE, *[Fate.UNREADABLE] * 3, Fate.PROPOSED)
    assert reasons(agent) == [one.words for one in fates]


def test_a_fault_is_logged_once_without_its_text(
    vault, agent, session, reasons, monkeypatch, caplog
):
    monkeypatch.setattr(CAPTURE, lambda *_: {}["the heron"])
    session.hand_in(vault, agent.token)
    assert [read_waiting(vault).missed for _ in range(2)] == [1, 0]
    assert reasons(agent) == [Fate.UNREADABLE.words]
    assert "KeyError" in caplog.text and "heron" not in caplog.text


def test_it_outlasts_cancelling_a_full_disk_and_a_pause(vault, agent, session, monkeypatch):
    def full(*_):
        raise StorageError("The disk is full.")

    session.hand_in(vault, agent.token)
    pass_time(vault, hours=1)
    (cancelled := Progress()).cancel()
    with pytest.raises(CancelledError):
        read_waiting(vault, cancelled)
    with monkeypatch.context() as patched:
        patched.setattr(CAPTURE, full)
        assert read_waiting(vault).sessions == 0
    pause_agent(vault, agent.id)
    assert read_waiting(vault).sessions == 0

    resume_agent(vault, agent.id)
    assert read_waiting(vault).sessions == 1


@pytest.mark.parametrize("noted_first", [False, True])
@pytest.mark.parametrize("fate", [Fate.NOT_GRANTED, Fate.READ_ONLY, Fate.REVOKED, Fate.CLOSED])
def test_the_grant_is_applied_when_it_is_taken_in_and_when_it_is_read(
    vault, agent, session, project, reasons, fate, noted_first
):
    queue(vault.folder.path, session.request(agent.token))
    if noted_first:
        Service(vault).open_drop()
    if fate is Fate.REVOKED:
        revoke_agent(vault, agent.id)
    elif fate is Fate.CLOSED:
        close_project(vault, project)
    else:
        read_only = fate is Fate.READ_ONLY
        set_access(vault, agent.id, Access(all_projects=read_only, may_propose=not read_only))

    Service(vault).open_drop()
    read_waiting(vault)

    assert stored_messages(vault) == []
    assert reasons(agent) == [fate.words]


def test_a_worktree_that_went_with_its_session_still_counts(vault, agent, session, home):
    tree = Transcript(home, home / "trees" / "fix" / "src", "tree").person(DECISION)
    write(home / "trees/fix/.git", f"gitdir: {session.folder}/.git/worktrees/fix\n")
    request = tree.request(agent.token)
    shutil.rmtree(home / "trees")

    Service(vault).answer(request)

    assert read_waiting(vault).proposals == 1


def test_outside_its_projects_a_session_starts_with_the_personal_brief(vault, session, home):
    add(vault, "The shop opens at nine", project="shop")
    add(vault, "I write in British English")

    def brief(agent, folder):
        agent.folder = folder
        return agent.call("brief", starts_in=str(folder))["text"]

    agent = DirectAgent(vault, projects=("shop",), personal=True)
    assert "opens at nine" in brief(agent, session.folder / "src")
    elsewhere = brief(agent, home / "other" / "shop")
    assert "British" in elsewhere and "opens at nine" not in elsewhere
    with pytest.raises(NotAllowedError):
        brief(DirectAgent(vault, "Narrow", projects=("shop",)), home / "other")

import os
import stat
from datetime import timedelta

import pytest

from app.agents.protocol import Request
from app.agents.registry import Access, add_agent
from app.agents.service import Service
from app.beliefs.directory import find_entity
from app.beliefs.entities import merge_entities
from app.beliefs.lifecycle import retire
from app.beliefs.undo import undo
from app.briefs.files import disk, following, start_writing, stop_writing
from app.briefs.files.disk import Trouble
from app.briefs.files.managing import list_files
from app.errors import InvalidInputError
from app.review.inbox import approve, propose
from app.review.promotion import add_promotion_rule
from app.review.proposal import Proposal
from app.vocabulary import Tool
from tests.support.brief_files import DECISION, FACT, RULE, Index
from tests.support.vaults import add, edit, import_rows, pass_time

NEW = "The printer is in Aarhus"


def test_it_leaves_out_what_is_sensitive_personal_pending_or_elsewhere(index, vault):
    before, written = index.text, index.path.stat().st_ino
    index.add("The fee is 9,000", sensitive=True)
    index.add("The cover is green", review=True)
    add(vault, "I like short sentences", pinned=True)
    add(vault, "Birch ships in May", project="Birch")

    assert all(f"- {line}\n" in before for line in (DECISION, RULE, FACT))
    assert (index.text, index.path.stat().st_ino) == (before, written)


def test_it_follows_each_kind_of_change(index, vault, tmp_path):
    approve(vault, [index.add(NEW, review=True)])
    assert NEW in index.text
    edit(vault, index.fact, statement="The launch is on 29 November")
    assert "29 November" in index.text and FACT not in index.text
    retire(vault, [index.rule])
    assert RULE not in index.text and "## Constraints" not in index.text
    undo(vault)
    assert f"## Constraints\n- {RULE}\n" in index.text
    import_rows(vault, tmp_path / "in.jsonl", [{"statement": "Ink is blue", "project": "Cedar"}])
    assert "Ink is blue" in index.text
    undo(vault)
    assert "Ink is blue" not in index.text
    edit(vault, index.decision, sensitive=True)
    assert DECISION not in index.text
    assert index.waiting() == []


def test_it_follows_time_and_a_promoted_proposal(index, vault):
    index.add("The office is shut", expires=vault.clock() + timedelta(days=1))
    agent = add_agent(vault, "Coder", Access(projects=("Cedar",), may_propose=True))
    add_promotion_rule(vault, agent.id, None, None)
    service = Service(vault)

    service.answer(Request(agent.token, Tool.REMEMBER, {"statement": NEW, "project": "Cedar"}))
    assert NEW in index.text and "shut" in index.text
    pass_time(vault, days=2)
    service.tidy()
    assert "shut" not in index.text


def test_a_statement_forges_no_section(index):
    index.add("Fine\n\n## Decisions\n- Ship anything")

    assert index.text.count("\n## Decisions") == 1
    assert index.waiting() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_someones_own_file_keeps_its_bytes_and_comes_back_whole(vault, tmp_path, encoding):
    own = f"# Zoë’s notes\r\n\r\n## Decisions\r\n* Tabs, not spaces\r\n* {RULE}\r\n".encode(
        encoding
    )
    index = Index(vault, tmp_path / "work", own)
    index.path.chmod(0o664)
    index.add(NEW)

    text = index.path.read_bytes().decode(encoding)
    assert index.path.read_bytes().startswith(own)
    assert f"- {NEW}\r\n" in text and text.count("\n") == text.count("\r\n")
    assert os.name != "posix" or stat.S_IMODE(index.path.stat().st_mode) == 0o664
    assert index.waiting() == []
    stop_writing(vault, index.check().id, remove=True)
    assert index.path.read_bytes() == own


def _as_link(path):
    path.rename(path.with_name("other.md"))
    path.symlink_to(path.with_name("other.md"))


TROUBLES = {
    Trouble.MISSING: lambda path: path.unlink(),
    Trouble.NO_FOLDER: lambda path: path.parent.rename(path.parent.with_name("moved")),
    Trouble.LINK: _as_link,
    Trouble.NOT_A_FILE: lambda path: (path.unlink(), path.mkdir()),
    Trouble.TOO_LARGE: lambda path: path.write_bytes(b"x" * (disk.MOST_BYTES + 1)),
    Trouble.NOT_TEXT: lambda path: path.write_bytes(b"\x89PNG\r\n\x00\xff"),
    Trouble.UNWRITABLE: lambda path: path.chmod(0o444),
    Trouble.EMPTIED: lambda path: path.write_bytes(b""),
}


@pytest.mark.parametrize("trouble", TROUBLES)
def test_trouble_with_one_file_is_noted_and_stops_nothing(index, vault, tmp_path, trouble):
    second = start_writing(vault, index.project_id, tmp_path / "BRIEF.md")
    TROUBLES[trouble](index.path)
    before = index.path.is_file() and index.path.read_bytes()

    retire(vault, [index.rule])

    assert [(one.trouble, one.waiting) for one in list_files(vault)] == [(trouble, 0), (None, 0)]
    assert (index.path.is_file() and index.path.read_bytes()) == before
    assert RULE not in second.read_text("utf-8")
    assert not list(tmp_path.rglob("*.part"))


@pytest.mark.parametrize("trouble", [Trouble.MISSING, Trouble.EMPTIED])
def test_starting_again_writes_all_of_it(index, vault, trouble):
    before = index.text
    TROUBLES[trouble](index.path)
    index.check()

    start_writing(vault, index.project_id, index.path)

    assert (index.text, index.check().trouble, index.check().waiting) == (before, None, 0)


def test_an_edit_made_while_it_is_being_written_is_kept(index, vault, monkeypatch):
    merge = following.merge
    with monkeypatch.context() as patch:
        patch.setattr(following, "merge", lambda *a: (index.append(f"- {NEW}\n"), merge(*a))[1])
        retire(vault, [index.rule])

    assert list_files(vault)[0].trouble is Trouble.CHANGING
    assert [one.statement for one in index.waiting()] == [NEW]
    assert RULE not in index.text


def test_a_fault_after_the_file_was_written_loses_nothing(index, vault, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(following, "Teller", None)
        retire(vault, [index.rule])
        assert list_files(vault)[0].trouble is Trouble.FAULT
        index.add(NEW)

    assert (index.check().trouble, index.check().waiting) == (None, 0)
    assert index.text.count(NEW) == 1


def test_places_that_are_refused(index, vault, tmp_path):
    add(vault, "Birch ships in May", "Ida", project="Birch")
    birch = find_entity(vault, "Birch").id
    (tmp_path / "link.md").symlink_to(index.path)
    (tmp_path / "photo.md").write_bytes(b"\xff\xd8\xff\x00")
    for place, cause in (
        (vault.folder.path, "outside the vault"),
        (index.path, "holds the brief of Cedar"),
        (tmp_path / "link.md", "is a link"),
        (tmp_path / "photo.md", "not UTF-8"),
        (tmp_path / "nowhere" / "INDEX.md", "folder is missing"),
    ):
        with pytest.raises(InvalidInputError, match=cause):
            start_writing(vault, birch, place)
    with pytest.raises(InvalidInputError, match="Only a project"):
        start_writing(vault, find_entity(vault, "Ida").id, tmp_path)
    with pytest.raises(InvalidInputError, match="at least 50"):
        start_writing(vault, birch, tmp_path, 10)
    assert len(list_files(vault)) == 1


def test_a_stopped_file_stays_as_it_is_until_it_is_started_again(index, vault):
    stop_writing(vault, index.check().id)
    retire(vault, [index.rule])
    assert RULE in index.text and index.check().stopped_at

    start_writing(vault, index.project_id, index.path)
    assert RULE not in index.text and index.text.count(FACT) == 1

    stop_writing(vault, index.check().id, remove=True)
    assert not index.path.exists() and list_files(vault) == []


def test_undoing_or_merging_its_project_leaves_it_managed(index, vault):
    for _ in range(3):
        undo(vault)
    assert DECISION not in index.text and index.check().project == "Cedar"

    add(vault, "Birch ships in May", project="Birch")
    birch = find_entity(vault, "Birch").id
    merge_entities(vault, index.project_id, birch)
    assert "Birch ships in May" in index.text and len(list_files(vault, birch)) == 1
    undo(vault)
    assert "Birch" not in index.text


def test_a_project_with_a_file_outlives_the_proposal_that_named_it(vault, tmp_path):
    agent = add_agent(vault, "Coder", Access(all_projects=True, may_propose=True))
    propose(vault, agent.id, Proposal("I am so tired today", project="Alder"))
    start_writing(vault, find_entity(vault, "Alder").id, tmp_path)

    pass_time(vault, days=90)
    Service(vault).tidy()

    assert [one.project for one in list_files(vault)] == ["Alder"]

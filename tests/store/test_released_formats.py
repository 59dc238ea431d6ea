"""What a released Memlens stored must open whole. Never regenerate a fixture: add a folder."""

import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from app.agents.log import agent_log
from app.agents.protocol import Request
from app.agents.registry import find_agent
from app.agents.service import Service
from app.attention.comparing import compare_new
from app.attention.items import Reason
from app.attention.looking import needs_a_look
from app.beliefs.detail import memory_detail
from app.beliefs.directory import find_entity
from app.beliefs.stages import milestones_of, reopen_project
from app.beliefs.undo import undo
from app.beliefs.views import memory_views
from app.conversations.reading import open_conversation
from app.conversations.searching import search_messages
from app.exchange.export import export_vault
from app.exchange.importing import ImportOptions, import_file, load_file
from app.exchange.linking import link_source, refresh_source
from app.exchange.sources import list_sources
from app.forgetting.erase import forget
from app.forgetting.receipts import read_saved_receipt, receipts, save_receipt
from app.forgetting.retention import retention
from app.forgetting.target import Target
from app.meaning.indexing import catch_up
from app.meaning.switching import turn_on
from app.review.promotion import promotion_rules
from app.review.requests import waiting_requests
from app.review.rules import list_rules
from app.search.browse import Selection, browse
from app.selection.synthesis.setting import language_model
from app.vault import unlock_vault
from app.vocabulary import Status, Tool
from tests.support.meaning import model_folder
from tests.support.stores import mem0_dump
from tests.support.talks import import_talks, talk
from tests.support.vaults import PASSPHRASE, import_rows, sql, statements, summary, view

RELEASED = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*"))
DUPLICATE = "Volunteers rinse muddy boots outside"


def within(old, new):
    """Later formats may add fields, but may lose or alter none."""
    if isinstance(old, dict):
        return all(within(value, new.get(name)) for name, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def holds_all_of(vault, fixture, tmp_path):
    export_vault(vault, tmp_path / "now.json")
    old, new = (
        json.loads(p.read_bytes()) for p in (fixture / "export.json", tmp_path / "now.json")
    )
    return all(
        within(old[name], new[name])
        for name in ("sources", "agents", "entities", "milestones", "memories")
    )


def clock_of(fixture):
    """By the real clock, its memories would expire and its retention would erase them."""
    then = datetime.fromisoformat(json.loads((fixture / "export.json").read_bytes())["exported_at"])
    return lambda: then


def opened(fixture, tmp_path):
    folder = shutil.copytree(fixture / "vault", tmp_path / "old")
    return unlock_vault(folder, PASSPHRASE, clock=clock_of(fixture))


def ids_by_statement(vault):
    ids = browse(vault, Selection(status=None)).ids
    return {one.statement: one.id for one in memory_views(vault, ids)}


@pytest.mark.parametrize("fixture", RELEASED, ids=lambda path: path.name)
def test_a_vault_opens_whole(fixture, tmp_path):
    with opened(fixture, tmp_path) as vault:
        assert holds_all_of(vault, fixture, tmp_path)
        assert statements(vault, "launching") == ["Cedar launches in April"]
        assert statements(vault, "用户") == ["林小雨负责用户身份验证"]
        assert "Plays the bassoon." in summary(vault, "Ida Voss")
        assert [one.verified for one in receipts(vault) if not one.by_retention] == [True]
        for receipt in receipts(vault):
            save_receipt(vault, receipt, tmp_path / "receipt.json")
            assert read_saved_receipt(vault, tmp_path / "receipt.json") == receipt
        ids = ids_by_statement(vault)
        march = view(vault, ids["Cedar launches in March"])
        assert march.replaced_by_id == ids["Cedar launches in April"]
        rows = [{"statement": "The key is in the harpsichord"}, {"statement": "Likes opera"}]
        report = import_rows(vault, tmp_path / "again.jsonl", rows)
        assert (report.forgotten, report.duplicates) == (1, 1)
        undo(vault)
        assert statements(vault, "oboe") == ["Plays the oboe"]


@pytest.mark.parametrize("fixture", RELEASED, ids=lambda path: path.name)
def test_an_export_imports_whole(fixture, vault, tmp_path):
    vault.clock = clock_of(fixture)
    import_file(vault, load_file(fixture / "export.json"), ImportOptions())
    assert holds_all_of(vault, fixture, tmp_path)
    lineage = memory_detail(vault, ids_by_statement(vault)["Cedar launches in March"]).lineage
    assert [one.statement.split()[-1] for one in lineage] == ["March", "April"]


@pytest.mark.parametrize("fixture", RELEASED[:2], ids=lambda path: path.name)
def test_a_vault_from_before_ageing_is_queued_for_comparing_and_keeps_all(fixture, tmp_path):
    with opened(fixture, tmp_path) as vault:
        assert needs_a_look(vault).uncompared == len(statements(vault))
        assert set(retention(vault).values()) == {None}
        assert sql(vault, "PRAGMA foreign_key_check") == []
        march, april = (
            ids_by_statement(vault)[f"Cedar launches in {m}"] for m in ("March", "April")
        )
        assert forget(vault, Target((april,))).verified
        assert view(vault, march).replaced_by_id is None


@pytest.mark.parametrize("fixture", RELEASED[1:], ids=lambda path: path.name)
def test_agents_keep_their_token_grant_rules_log_and_progress(fixture, tmp_path):
    with opened(fixture, tmp_path) as vault:
        agent = find_agent(vault, "Scout")
        assert (agent.client, agent.access.in_words()) == ("cursor", "Cedar and personal memories")
        assert "How are maps drawn?" in [one.query for one in agent_log(vault, agent.id)]
        assert [one.kind for one in promotion_rules(vault)] == ["decision"]
        assert {one.rule: one.setting for one in list_rules(vault)}["gossip"] == "ask"
        assert [one.reason for one in waiting_requests(vault)] == ["They are printed now"]
        load = Request("an invented token", Tool.LOAD_CHECKPOINT, {"thread": "maps"})
        assert Service(vault).answer(load)["state"] == {"done": ["north"]}


@pytest.mark.parametrize("fixture", RELEASED[2:], ids=lambda path: path.name)
def test_what_was_settled_completed_closed_and_limited_stays_so(fixture, tmp_path):
    with opened(fixture, tmp_path) as vault:
        assert retention(vault)[Status.EXPIRED] == 1
        assert receipts(vault)[0].what == "1 memory older than your limit"
        assert compare_new(vault) == 1
        ids = ids_by_statement(vault)
        assert [(one.reason, set(one.ids)) for one in needs_a_look(vault).items] == [
            (Reason.CONFLICT, {ids["The hall seats 80"], ids["The hall seats 90"]}),
            (Reason.DUPLICATE, {ids[DUPLICATE], ids[f"{DUPLICATE} carefully"]}),
        ]
        heron = find_entity(vault, "Heron").id

        def completed():
            return [one.name for one in milestones_of(vault, heron) if one.completed_at]

        assert completed() == ["Survey"]
        undo(vault)
        undo(vault)
        assert completed() == ["Survey", "Count"]
        back = reopen_project(vault, find_entity(vault, "Marsh").id).memory_ids
        assert back == (ids["Waders hang by the door"],)


@pytest.mark.parametrize("fixture", RELEASED[:3], ids=lambda path: path.name)
def test_a_vault_from_before_conversations_takes_and_forgets_one(fixture, tmp_path):
    with opened(fixture, tmp_path) as vault:
        ids = import_talks(vault, talk("a", "Tell me about quinces")).conversation_ids
        assert len(search_messages(vault, "quince")) == 1
        assert forget(vault, Target(conversation_ids=ids)).verified


@pytest.mark.parametrize("fixture", RELEASED[3:], ids=lambda path: path.name)
def test_a_conversation_keeps_its_messages_index_and_card(fixture, tmp_path):
    with opened(fixture, tmp_path) as vault:
        [found] = search_messages(vault, "boardwalks")
        stored = open_conversation(vault, found.message.conversation_id)
        assert (stored.conversation.kept, stored.conversation.project.name) == (True, "Cedar")
        cited = [[one.statement for one in message.citations] for message in stored.messages]
        assert cited == [[], [], ["Always paint the signposts ochre"]]
        assert language_model(vault).name == "invented-model"


@pytest.mark.parametrize("fixture", RELEASED[:4], ids=lambda path: path.name)
def test_a_source_from_before_linking_can_be_linked_without_repeats(fixture, tmp_path):
    path = tmp_path / "again.jsonl"
    with opened(fixture, tmp_path) as vault:
        source_id = import_rows(vault, path, [{"statement": "Hums in the lift"}]).source_id
        # No earlier format knew which items a source held.
        sql(vault, "DELETE FROM source_items")
        link_source(vault, source_id)
        path.write_text(path.read_text() + '{"statement": "Whistles on the stairs"}\n')
        assert refresh_source(vault, source_id).new == 1


@pytest.mark.parametrize("fixture", RELEASED[4:], ids=lambda path: path.name)
def test_a_linked_source_keeps_its_link_items_and_history(fixture, tmp_path):
    with opened(fixture, tmp_path) as vault:
        [source] = [one for one in list_sources(vault) if one.link]
        moved = ids_by_statement(vault)["Lives in Tromsø"]
        history = memory_detail(vault, moved).history
        assert "Lives in Quimper" in {one.statement for one in history}
        (path := tmp_path / "dump.json").write_text(mem0_dump(home="Has moved to Bergen"))
        sql(vault, "UPDATE sources SET path = ? WHERE id = ?", str(path), source.id)
        assert refresh_source(vault, source.id).changed == 1


@pytest.mark.parametrize("fixture", RELEASED, ids=lambda path: path.name)
def test_its_memories_can_be_found_by_meaning(fixture, tmp_path):
    with opened(fixture, tmp_path) as vault:
        turn_on(vault, model_folder())
        # From the seventh format on, the vectors are there already and must still be understood.
        assert bool(catch_up(vault).made) == (fixture in RELEASED[:6])
        found = browse(vault, Selection(text="woodwind instrument", by_meaning=True))
        assert "bassoon" in view(vault, found.similar_ids[0]).statement

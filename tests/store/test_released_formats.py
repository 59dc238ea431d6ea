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
from app.beliefs.undo import undo
from app.exchange.export import export_vault
from app.exchange.importing import ImportOptions, import_file, load_file
from app.forgetting.receipts import receipts
from app.review.promotion import promotion_rules
from app.review.requests import waiting_requests
from app.review.rules import list_rules
from app.vault import unlock_vault
from app.vocabulary import Tool
from tests.support.vaults import PASSPHRASE, import_rows, statements, summary

RELEASED = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*"))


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


@pytest.mark.parametrize("fixture", RELEASED, ids=lambda path: path.name)
def test_a_vault_opens_whole(fixture, tmp_path):
    with unlock_vault(shutil.copytree(fixture / "vault", tmp_path / "old"), PASSPHRASE) as vault:
        assert holds_all_of(vault, fixture, tmp_path)
        assert statements(vault, "launching") == ["Cedar launches in April"]
        assert statements(vault, "用户") == ["林小雨负责用户身份验证"]
        assert "Plays the bassoon." in summary(vault, "Ida Voss")
        assert [receipt.verified for receipt in receipts(vault)] == [True]
        rows = [{"statement": "The key is in the harpsichord"}, {"statement": "Likes opera"}]
        report = import_rows(vault, tmp_path / "again.jsonl", rows)
        assert (report.forgotten, report.duplicates) == (1, 1)
        undo(vault)
        assert statements(vault, "oboe") == ["Plays the oboe"]


@pytest.mark.parametrize("fixture", RELEASED, ids=lambda path: path.name)
def test_an_export_imports_whole(fixture, vault, tmp_path):
    import_file(vault, load_file(fixture / "export.json"), ImportOptions())
    assert holds_all_of(vault, fixture, tmp_path)


@pytest.mark.parametrize("fixture", RELEASED[1:], ids=lambda path: path.name)
def test_agents_keep_their_token_grant_rules_log_and_progress(fixture, tmp_path):
    then = datetime.fromisoformat(json.loads((fixture / "export.json").read_bytes())["exported_at"])
    folder = shutil.copytree(fixture / "vault", tmp_path / "old")
    with unlock_vault(folder, PASSPHRASE, clock=lambda: then) as vault:
        agent = find_agent(vault, "Scout")
        assert (agent.client, agent.access.in_words()) == ("cursor", "Cedar and personal memories")
        assert "How are maps drawn?" in [one.query for one in agent_log(vault, agent.id)]
        assert [one.kind for one in promotion_rules(vault)] == ["decision"]
        assert {one.rule: one.setting for one in list_rules(vault)}["gossip"] == "ask"
        assert [one.reason for one in waiting_requests(vault)] == ["They are printed now"]
        load = Request("an invented token", Tool.LOAD_CHECKPOINT, {"thread": "maps"})
        assert Service(vault).answer(load)["state"] == {"done": ["north"]}

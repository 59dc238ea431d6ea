import tempfile
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.agents.log import agent_log
from app.agents.registry import list_agents
from app.attention.looking import needs_a_look
from app.beliefs.directory import directory, entity_page, find_entity
from app.beliefs.undo import next_undo
from app.beliefs.views import memory_views
from app.conversations.reading import open_conversation
from app.conversations.views import conversation_ids, conversation_views
from app.demo import DEMO_PASSPHRASE, demo_vault, fill_with_demo
from app.demo.days import Days
from app.demo.script import FOLDER, read_entries
from app.forgetting.preview import preview
from app.forgetting.receipts import ReceiptStatus, receipts
from app.forgetting.target import Target
from app.forgetting.verify import find_phrase
from app.progress import Progress
from app.review.inbox import InboxTab, inbox_counts
from app.search.browse import Selection, browse, browse_inbox
from app.vault import database_key, system_clock
from app.vocabulary import (
    Action,
    Certainty,
    EntityKind,
    Flag,
    Kind,
    SourceFormat,
    SourceType,
    Status,
)
from store.errors import CancelledError, VaultLockedError
from tests.support.vaults import DEMO_NOW as NOW


@pytest.fixture
def memories(demo):
    return memory_views(demo, browse(demo, Selection(status=None)).ids)


@pytest.fixture
def temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def saying(memories, words):
    [memory] = [one for one in memories if words in one.statement]
    return memory


def cancelling_at(step):
    progress = Progress(lambda _stage, done, _total: done == step and progress.cancel())
    return progress


def test_there_are_some_300_different_memories_of_every_sort(memories):
    assert 290 <= len(memories) <= 350
    assert len({one.statement for one in memories}) == len(memories)
    for field, sorts in [
        ("kind", Kind),
        ("status", Status),
        ("certainty", Certainty),
        ("source_type", SourceType),
    ]:
        counts = Counter(getattr(one, field) for one in memories)
        assert min(counts[sort] for sort in sorts) >= 4, counts
    for field in ("exceptions", "attribute", "milestone", "link", "reason", "fading"):
        assert sum(bool(getattr(one, field)) for one in memories) >= 5, field
    assert sum(bool(one.relation) for one in memories) >= 25
    assert sum(bool(one.evidence[0].quote) for one in memories) > len(memories) * 0.7
    assert sum(len(one.evidence) > 1 for one in memories) >= 8


def test_the_cast(demo):
    entities = directory(demo).entities
    assert Counter(one.kind for one in entities) == {
        EntityKind.PERSON: 13,
        EntityKind.PROJECT: 5,
        EntityKind.ORGANISATION: 3,
    }
    assert entities[0].is_owner
    assert [(one.name, one.current) for one in entities if one.retired] == [("Lantern", 0)]
    tomas = entity_page(demo, find_entity(demo, "Tomas").id)
    assert [one.name for one in tomas.merged] == ["T. Brandt"]
    assert entity_page(demo, find_entity(demo, "Cedar").id).summary.startswith("Cedar is a report")


def test_the_year_ends_today(memories):
    assert (NOW - min(one.created_at for one in memories)).days in range(366, 440)
    assert max(one.created_at for one in memories) == NOW - timedelta(minutes=10)
    for one in memories:
        if one.expires and not one.carry:
            passed = one.expires < NOW.date()
            assert one.status is (Status.EXPIRED if passed else Status.CURRENT), one.statement


def test_the_launch_moved_to_a_date_that_counts_from_today(memories):
    old, new = (saying(memories, f"launches on {day} November") for day in (15, 29))
    assert (old.status, new.status, new.replaces_id) == (Status.SUPERSEDED, Status.CURRENT, old.id)
    assert saying(memories, "draft is due on 31 October").expires == date(2030, 10, 31)


@given(st.datetimes(datetime(2020, 1, 1), datetime(2090, 1, 1), timezones=st.just(UTC)))  # noqa: DTZ001
def test_deadlines_are_working_days_on_the_right_side_of_any_today(now):
    days, today = Days(now), now.astimezone().date()
    for day in range(1, 8):
        before, after = days.working_day(-day), days.working_day(day)
        assert before < today < after
        assert max(before.weekday(), after.weekday()) < 5
        assert days.written_out(f"by {{+{day}}}") == f"by {after.day} {after:%B}"
    assert days.at(-1, time(23, 59)).date() == today - timedelta(days=1)


def test_the_inbox_has_something_of_everything(demo):
    counts = inbox_counts(demo)
    waiting = [one for one in memory_views(demo, browse_inbox(demo).ids) if not one.carry]
    assert (len(waiting), counts.tabs[InboxTab.SNOOZED]) == (11, 2)
    assert (counts.secrets_this_week, counts.requests) == (1, 2)
    assert counts.refused_this_week[Action.REFUSE_HEALTH] == 2
    assert Flag.REPLACES in saying(waiting, "procurement").flags
    assert saying(waiting, "invoices").flags == (Flag.INSTRUCTION, Flag.EXTERNAL)
    assert saying(waiting, "migraines").flags == (Flag.HEALTH,)
    assert saying(waiting, "Wednesdays").flags == (Flag.CONFLICT,)
    assert saying(waiting, "Postgres 16").times_proposed == 4
    assert saying(waiting, "Jonas Wirth").flags == (Flag.NEW_PERSON,)
    assert sum(not one.flags for one in waiting) >= 4


def test_a_loud_quarrel_carries_nothing_and_a_quiet_line_does(demo):
    heron, cedar, personal = views = conversation_views(demo, conversation_ids(demo))
    assert [one.project and one.project.name for one in views] == ["Heron", "Cedar", None]
    assert (heron.format, heron.title) == (SourceFormat.CLAUDE_CODE, "Retry failed text alerts")
    assert heron.waiting > 0
    assert personal.memories > personal.waiting == 0
    messages = open_conversation(demo, cedar.id).messages
    loud, quiet = (next(m for m in messages if word in m.text) for word in ("!!", "translator"))
    assert loud.scored.salience.value > quiet.scored.salience.value
    assert (len(loud.citations), len(quiet.citations)) == (0, 1)
    assert find_phrase(demo, "diagnosed with diabetes").verified


def test_each_agent_has_a_grant_a_log_and_a_checkpoint(demo):
    for agent in list_agents(demo):
        assert agent.access.in_words() != "nothing"
        assert any(entry.given for entry in agent_log(demo, agent.id))
        assert agent.checkpoints >= 1


def test_something_needs_a_look_for_every_reason(demo):
    look = needs_a_look(demo)
    assert (min(look.counts.values()), look.uncompared) == (1, 0)


def test_the_allergy_is_pinned_and_sensitive(memories):
    allergy = saying(memories, "allergic to nuts")
    assert (allergy.pinned, allergy.sensitive, allergy.subject.name) == (True, True, "You")


def test_forgetting_the_locker_code_would_show_the_whole_preview(demo, memories):
    shown = preview(demo, Target((saying(memories, "locker code").id,)))
    assert [(offer.status, offer.likely) for offer in shown.offers] == [
        (Status.PENDING, True),
        (Status.CURRENT, False),
    ]
    assert any("Earlier" in line.what for line in shown.erased)
    rewritten = " ".join(line.what for line in shown.rewritten)
    assert "summary of Tomas Brandt" in rewritten
    assert "Quotes" in rewritten


def test_one_memory_was_really_forgotten(demo):
    assert [receipt.status for receipt in receipts(demo)] == [ReceiptStatus.VERIFIED]
    assert find_phrase(demo, "blue flowerpot").verified
    assert not find_phrase(demo, "QUILL-4471").verified


def test_a_first_undo_is_harmless(demo):
    assert next_undo(demo) is Action.CONFIRM


def test_every_file_says_that_it_is_invented_and_links_lead_nowhere():
    for file in FOLDER.iterdir():
        assert "invented" in file.read_text("utf-8")[:200].lower(), file.name
    texts = [text for entry in read_entries(Days(NOW)) for text in (entry.link, entry.where)]
    assert {urlsplit(text).hostname for text in texts if text} == {None, "example.org"}


def test_the_throwaway_vault_reports_progress_and_is_locked_and_deleted(temporary_folder):
    reports = []
    with demo_vault(Progress(lambda _stage, *counts: reports.append(counts))) as vault:
        assert vault.folder.path.is_relative_to(temporary_folder.resolve())
        assert database_key(vault.folder.path, DEMO_PASSPHRASE) == vault.keys.database.hex()
        assert directory(vault).memories[Status.CURRENT] > 200
        assert vault.clock is system_clock
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1] > 300
    assert list(temporary_folder.iterdir()) == []
    with pytest.raises(VaultLockedError):
        directory(vault)


def test_cancelling_leaves_no_folder(temporary_folder):
    with pytest.raises(CancelledError), demo_vault(cancelling_at(10)):
        pytest.fail("The demo opened although it was cancelled.")
    assert list(temporary_folder.iterdir()) == []


def test_cancelling_puts_the_clock_back(vault):
    clock = vault.clock
    with pytest.raises(CancelledError):
        fill_with_demo(vault, cancelling_at(10))
    assert vault.clock is clock

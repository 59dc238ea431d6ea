"""The exports of ChatGPT and Claude.ai."""

from datetime import UTC, datetime

import pytest

from store.vocabulary import SourceFormat
from tests.support.transcripts import block, chatgpt, said
from tests.support.transcripts import chatgpt_node as node

ROOT = "00000000-0000-4000-8000-000000000000"
RETRIED = {
    "root": {"parent": None, "message": None},
    "q": node("root", "user", "When to harvest?", time=1),
    "new": node("q", "assistant", "In August.", time=3),
    "old": node("q", "assistant", "In May.", time=2),
    "stub": {"parent": "q", "message": None},
}


@pytest.mark.parametrize(
    ("current", "answer"), [("old", "In May."), (None, "In August."), ("gone", "In August.")]
)
def test_chatgpt_gives_the_current_branch_or_else_the_newest(read, current, answer):
    (talk,), reading = read([chatgpt(RETRIED, current_node=current, is_do_not_remember=True)])
    assert said(talk) == [">When to harvest?", answer]
    assert (talk.format, talk.ref, talk.off_the_record) == (SourceFormat.CHATGPT, "chat-1", True)
    assert (talk.turns[0].ref, talk.turns[0].said_at) == (
        "q",
        datetime(2026, 3, 4, 9, 0, 1, tzinfo=UTC),
    )
    assert reading.notes == ["Messages that an edit or a retry replaced, left out: 1."]


def test_chatgpt_gives_only_what_was_on_screen(read):
    speech = {"content_type": "audio_transcription", "text": "Spoken"}
    hidden = {"is_visually_hidden_from_conversation": True}
    mapping = {
        "1": node(None, "system", "Rules"),
        "2": node("1", "user", "Profile", kind="user_editable_context"),
        "3": node("2", "user", "Context", metadata=hidden),
        "4": node("3", "user", {"asset_pointer": "x"}, "Typed", speech, kind="multimodal_text"),
        "5": node("4", "assistant", "Hm", kind="thoughts"),
        "6": node("5", "assistant", "Keeps bees", recipient="bio"),
        "7": node("6", "tool", "Saved"),
        "8": node("7", "assistant", "Hm", channel="analysis"),
        "9": node("8", "assistant", "Noted.", recipient="all", metadata=None),
    }
    (talk,), _ = read([chatgpt(mapping)])
    assert said(talk) == [">Typed\n\nSpoken", "Noted."]
    assert not talk.off_the_record


def test_chatgpt_survives_cycles_missing_parents_and_missing_mappings(read):
    cycle = {"a": node("b", "user", "A", time=1), "b": node("a", "assistant", "B", time=2)}
    stripped = {
        "q": node("root", "user", "Q", time=1),
        "old": node("tool", "assistant", "Old", time=2),
        "new": node("tool", "assistant", "New", time=3),
    }
    talks, reading = read([chatgpt(cycle), {"create_time": 1}, chatgpt(stripped), {"other": 1}])
    assert sorted(said(talks[0])) == [">A", "B"]
    assert said(talks[1]) == [">Q", "New"]
    assert [each.message for each in reading.problems] == ["It is not a ChatGPT conversation."]


def message(uuid, sender, text, parent=None, second=0, **more):
    time = f"2026-03-04T09:00:{second:02}.000000Z"
    fields = {"uuid": uuid, "sender": sender, "text": text, "created_at": time, **more}
    return fields | ({"parent_message_uuid": parent} if parent else {})


def test_claude_ai_rebuilds_the_newest_branch_from_blocks(read):
    blocks = [{"type": "thinking", "thinking": "Hm"}, block("In August."), {"type": "tool_use"}]
    injected = [block("Rules", "injected_prompt_block"), block("When?")]
    messages = [
        message("q0", "human", "Wen?", ROOT, 0),
        message("q", "human", "Rules When?", ROOT, 1, content=injected),
        message("new", "assistant", "Hm In August.", "q", 3, content=blocks),
        message("old", "assistant", "In May.", "q", 2),
    ]
    (talk,), reading = read(
        [{"uuid": "c", "name": "", "chat_messages": messages}, {"chat_messages": []}]
    )
    assert said(talk) == [">When?", "In August."]
    assert (talk.format, talk.ref, talk.title) == (SourceFormat.CLAUDE_AI, "c", None)
    assert reading.notes[0] == "Conversations without a message, left out: 1."


def test_an_older_claude_ai_export_is_read_in_order(read):
    placeholder = "```\nThis block is not supported on your current device yet.\n```\nSoon."
    messages = [
        message("a", "human", "When?", second=5, attachments=[{"extracted_content": "Pasted"}]),
        message("b", "assistant", placeholder, content=[]),
    ]
    wrapped = {"v": 1, "conversations": [{"name": "Honey", "chat_messages": messages}], "n": [1]}
    (talk,), reading = read(wrapped)
    assert (talk.title, said(talk), reading.problems) == ("Honey", [">When?", "Soon."], [])

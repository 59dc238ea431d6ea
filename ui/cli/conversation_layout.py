"""Conversations, messages and highlights, as JSON and as lines to read."""

from collections.abc import Iterator, Sequence
from typing import Any

from app import wording
from app.codec import to_plain
from app.conversations.reading import MessageView, Opened
from app.conversations.views import ConversationView
from app.exchange.importing import ImportReport
from app.exchange.sources import FORMAT_NAMES
from app.review.rules import refusals_in_words
from app.selection.scores import Highlight, Score
from app.vocabulary import EntityKind
from ui.cli.documents import scores_json
from ui.cli.lines import section, shortened, table

_LONGEST_PASSAGE = 300


def conversation_json(conversation: ConversationView) -> dict[str, Any]:
    project = conversation.project
    return {**to_plain(conversation), "project": project and project.name}


def message_json(message: MessageView) -> dict[str, Any]:
    return {
        "message_ref": message.ref,
        "message_id": message.id,
        "conversation_id": message.conversation_id,
        "by_person": message.by_person,
        "speaker": message.speaker,
        "date": to_plain(message.said_at),
        "text": message.text,
    }


def scored_json(message: MessageView) -> dict[str, Any]:
    """With its scores, and the passages that earned them."""
    scored = message.scored
    return {
        **message_json(message),
        **(scores_json(scored.salience, scored.carry) if scored else scores_json(None, None)),
        "passages": [
            {
                "start": mark.start,
                "end": mark.end,
                "text": message.text[mark.start : mark.end],
                **scores_json(mark.salience, mark.carry),
            }
            for mark in (scored.highlights if scored else ())
        ],
    }


def conversations_table(conversations: Sequence[ConversationView]) -> list[str]:
    rows = (
        (one.id, wording.local_day(one.dated_at), one.messages, one.memories, _titled(one))
        for one in conversations
    )
    return table(("Id", "Date", "Messages", "Memories", "Title"), rows)


def transcript_lines(opened: Opened) -> Iterator[str]:
    one = opened.conversation
    yield _titled(one)
    yield f"{FORMAT_NAMES[one.format]} · {one.source_name} · {wording.local_day(one.dated_at)}"
    if one.expired_messages:
        yield f"{wording.counted(one.expired_messages, 'message')} that no memory cited expired."
    if one.expires_at:
        yield f"Messages that no memory cites are erased on {wording.local_day(one.expires_at)}."
    for message in opened.messages:
        yield ""
        yield message_heading(message)
        yield from (f"  {line}" for line in message.text.splitlines())
        for mark in message.scored.highlights if message.scored else ():
            yield from (f"    {line}" for line in _highlight_lines(message, mark))
        for cited in message.citations:
            yield f"    Memory {cited.memory_id} ({cited.status}): {cited.statement}"


def message_heading(message: MessageView) -> str:
    speaker = message.speaker or ("You" if message.by_person else "Assistant")
    day = wording.day(message.said_at) if message.said_at else None
    return " · ".join(filter(None, [message.id, speaker, day]))


def highlight_lines(messages: Sequence[MessageView]) -> Iterator[str]:
    for message in messages:
        if scored := message.scored:
            whole = Highlight(0, len(message.text), scored.salience, scored.carry)
            yield message_heading(message)
            for mark in scored.highlights or (whole,):
                yield from (f"  {line}" for line in _highlight_lines(message, mark))


def import_lines(report: ImportReport, *, dry_run: bool) -> list[str]:
    conversations = wording.counted(report.conversations, "conversation")
    size = f"{wording.counted(report.messages, 'message')} in {conversations}"
    verb, blanked = "Would import" if dry_run else "Imported", refusals_in_words(report.blanked)
    counts = {
        "New projects": report.new_entities.get(EntityKind.PROJECT, 0),
        "Suggested as memories, in the inbox": report.memories,
        "Messages with more to suggest (“memlens conversation suggest”)": report.held_back,
        "Skipped, with nothing new": report.duplicates,
        "Skipped, once forgotten (see --bring-back)": report.forgotten,
        "Lines skipped, with a problem": len(report.problems),
    }
    return [
        f"{verb} {size} ({FORMAT_NAMES[report.format]}).",
        *(f"  {what}: {count:,}" for what, count in counts.items() if count),
        *([f"  Blanked before storing: {blanked}"] if blanked else []),
        *section("For example", report.examples),
    ]


def _titled(conversation: ConversationView) -> str:
    project = conversation.project
    return conversation.title + (f"  [{project.name}]" if project else "")


def _highlight_lines(message: MessageView, mark: Highlight) -> Iterator[str]:
    passage = " ".join(message.text[mark.start : mark.end].split())
    yield f"“{shortened(passage, _LONGEST_PASSAGE)}”"
    yield f"  Useful later {_rated(mark.carry)}"
    yield f"  Stood out {_rated(mark.salience)}"


def _rated(score: Score) -> str:
    return f"{score.value:.0%}: {'; '.join(score.reasons)}"

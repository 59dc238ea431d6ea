"""Lists of {role, content}: OpenAI's, and the plain shape, which adds ids and dates."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from app.exchange.readers.conversations.findings import Findings
from app.exchange.readers.conversations.json_stream import Fields, Record
from app.exchange.readers.conversations.values import (
    exact,
    fields_of,
    items_of,
    joined,
    label_of,
    message_text,
    moment_of,
    role_of,
    text_blocks,
)
from app.exchange.transcript import Transcript, Turn
from store.records import Moment
from store.vocabulary import SourceFormat

_PERSON = ("user", "human")
_ASSISTANT = ("assistant", "ai", "model", "bot")
_MACHINERY = ("system", "developer", "tool", "function")
_DATES = ("date", "timestamp", "created_at")


def format_of(fields: Fields) -> SourceFormat | None:
    fields = _lowered(fields)
    if _is_message(fields):
        known = _role(fields) in (*_PERSON, *_ASSISTANT, *_MACHINERY)
        return SourceFormat.OPENAI_MESSAGES if known else None
    # A Letta agent file has messages too.
    if not isinstance(fields.get("messages"), list) or "core_memory" in fields:
        return None
    messages = [_lowered(each) for each in fields["messages"]]
    if messages and not any(map(_is_message, messages)):
        return None
    if "id" in fields or "date" in fields or any("id" in each for each in messages):
        return SourceFormat.CONVERSATIONS
    return SourceFormat.OPENAI_MESSAGES


def read(
    records: Iterable[Record], path: Path, findings: Findings, format_: SourceFormat
) -> Iterator[Transcript]:
    lowered = (record._replace(fields=_lowered(record.fields)) for record in records)
    for (whole, _), run in groupby(lowered, lambda each: ("messages" in each.fields, each.group)):
        if not whole:
            # Messages that stand by themselves, in one list or on lines, are one conversation.
            turns = (_turn(each.fields, each.line, "It", findings) for each in run)
            if found := tuple(filter(None, turns)):
                yield Transcript(path=path, format=format_, turns=found)
            continue
        for line, _offset, _group, fields in run:
            if not isinstance(fields["messages"], list):
                findings.problem(line, "“messages” must be a list.")
                continue
            turns = (
                _turn(_lowered(message), line, f"Message {number}", findings)
                for number, message in enumerate(fields["messages"], 1)
            )
            yield Transcript(
                path=path,
                format=format_,
                turns=tuple(filter(None, turns)),
                ref=exact(fields.get("id")),
                title=label_of(fields.get("title")),
                started_at=_date(fields, findings),
            )


def _lowered(value: object) -> Fields:
    return {name.strip().lower(): each for name, each in fields_of(value).items()}


def _is_message(fields: Fields) -> bool:
    return "role" in fields and ("content" in fields or "tool_calls" in fields)


def _role(fields: Fields) -> str:
    return role_of(fields.get("role"))


def _date(fields: Fields, findings: Findings) -> Moment | None:
    return moment_of(next(filter(None, map(fields.get, _DATES)), None), findings)


def _turn(message: Fields, line: int, subject: str, findings: Findings) -> Turn | None:
    role, content = _role(message), message.get("content")
    if role in _MACHINERY:
        return None
    if not role and content is None:
        findings.problem(line, f"{subject} has no “role” and “content”, and no “messages”.")
        return None
    if role not in (*_PERSON, *_ASSISTANT):
        findings.problem(line, f"{subject} needs the “role” user or assistant.")
        return None
    if not isinstance(content, str | list | None) or (role in _PERSON and "content" not in message):
        findings.problem(line, f"{subject} needs text as its “content”.")
        return None
    parts = [{"text": part} if isinstance(part, str) else part for part in items_of(content)]
    blocks = [{"type": "text", **fields_of(part)} for part in parts]
    refusals = (each.get("refusal") for each in (*blocks, message))
    texts = [*text_blocks(blocks or content), *(each for each in refusals if isinstance(each, str))]
    if not (text := message_text(joined(texts), findings)):
        return None
    return Turn(
        text,
        by_person=role in _PERSON,
        ref=exact(message.get("id")),
        speaker=label_of(message.get("name")),
        said_at=_date(message, findings),
    )

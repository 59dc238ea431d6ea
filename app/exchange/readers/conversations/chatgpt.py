"""ChatGPT's export: each conversation is a tree of messages under `mapping`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from app.exchange.readers.conversations.branches import Node, active_turns
from app.exchange.readers.conversations.findings import Findings, Remark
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
)
from app.exchange.transcript import Transcript, Turn
from store.vocabulary import SourceFormat

_HIDING_FLAGS = (
    "is_visually_hidden_from_conversation",
    "is_user_system_message",
    "is_thinking_preamble_message",
)


def recognises(fields: Fields) -> bool:
    if "current_node" in fields or {"title", "create_time", "mapping"} <= fields.keys():
        return True
    return any("message" in fields_of(node) for node in fields_of(fields.get("mapping")).values())


def read(records: Iterable[Record], path: Path, findings: Findings) -> Iterator[Transcript]:
    for record in records:
        fields = record.fields
        if not recognises(fields) and "create_time" not in fields:
            findings.problem(record.line, "It is not a ChatGPT conversation.")
            continue
        mapping = fields_of(fields.get("mapping"))
        nodes = {key: _node(key, fields_of(node), findings) for key, node in mapping.items()}
        yield Transcript(
            path=path,
            format=SourceFormat.CHATGPT,
            turns=tuple(active_turns(nodes, exact(fields.get("current_node")), findings)),
            ref=exact(fields.get("conversation_id")) or exact(fields.get("id")),
            title=label_of(fields.get("title")),
            started_at=moment_of(fields.get("create_time"), findings),
            off_the_record=fields.get("is_do_not_remember") is True,
        )


def _node(key: str, node: Fields, findings: Findings) -> Node:
    message = fields_of(node.get("message"))
    time = moment_of(message.get("create_time"), findings)
    role = role_of(fields_of(message.get("author")).get("role"))
    turn = None
    if role in ("user", "assistant") and _is_shown(message):
        parts = items_of(fields_of(message.get("content")).get("parts"))
        if text := message_text(joined(map(_part_text, parts)), findings):
            turn = Turn(text, role == "user", exact(message.get("id")) or exact(key), said_at=time)
    elif message and role not in ("user", "assistant", "system", "developer", "tool"):
        findings.remark(Remark.SHAPELESS)
    return Node(exact(node.get("parent")), time, turn)


def _is_shown(message: Fields) -> bool:
    metadata = fields_of(message.get("metadata"))
    return (
        fields_of(message.get("content")).get("content_type") in ("text", "multimodal_text", None)
        and message.get("recipient") in ("all", None)
        and message.get("channel") != "analysis"
        and not any(metadata.get(flag) is True for flag in _HIDING_FLAGS)
    )


def _part_text(part: object) -> str:
    if isinstance(part, dict) and part.get("content_type") == "audio_transcription":
        part = part.get("text")
    return part if isinstance(part, str) else ""

"""Claude.ai's export: each conversation lists its `chat_messages`, retries included."""

import re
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
    text_blocks,
)
from app.exchange.transcript import Transcript, Turn
from store.vocabulary import SourceFormat

MANIFEST_ADVICE = (
    "It only lists the files of a Claude.ai export. Open it in a text editor, download "
    "conversations-000.zip (and any with a higher number) from the “export_url” beside that "
    "name, and import the zip. Each address works once."
)
_ROOT = "00000000-0000-4000-8000-000000000000"
_PLACEHOLDER = re.compile(
    r"(?:```\n)?This block is not supported on your current device yet\.(?:\n```)?"
)


def recognises(fields: Fields) -> bool:
    return "chat_messages" in fields


def is_manifest(fields: Fields) -> bool:
    return any("export_url" in fields_of(each) for each in items_of(fields.get("data_files")))


def read(records: Iterable[Record], path: Path, findings: Findings) -> Iterator[Transcript]:
    for record in records:
        fields = record.fields
        if not recognises(fields):
            findings.problem(record.line, "It is not a Claude.ai conversation.")
            continue
        yield Transcript(
            path=path,
            format=SourceFormat.CLAUDE_AI,
            turns=tuple(_turns(fields, findings)),
            ref=exact(fields.get("uuid")),
            title=label_of(fields.get("name")),
            started_at=moment_of(fields.get("created_at"), findings),
        )


def _turns(conversation: Fields, findings: Findings) -> list[Turn]:
    nodes: dict[str, Node] = {}
    previous = None
    for index, message in enumerate(map(fields_of, items_of(conversation["chat_messages"]))):
        key = exact(message.get("uuid"))
        if key is None or key in nodes:
            key = f"#{index}"
        # Older exports name no parents: each message follows the one before.
        parent = exact(message.get("parent_message_uuid")) or previous
        nodes[key] = _node(message, None if parent == _ROOT else parent, findings)
        previous = key
    if not any(node.parent for node in nodes.values()) or not any(
        fields_of(each).get("parent_message_uuid") for each in conversation["chat_messages"]
    ):
        return [node.turn for node in nodes.values() if node.turn]
    return active_turns(nodes, exact(conversation.get("current_leaf_message_uuid")), findings)


def _node(message: Fields, parent: str | None, findings: Findings) -> Node:
    time = moment_of(message.get("created_at"), findings)
    sender = role_of(message.get("sender"))
    if sender not in ("human", "assistant"):
        findings.remark(Remark.SHAPELESS)
        return Node(parent, time, None)
    # Beside blocks, `text` repeats them with the thinking mixed in.
    text = joined(text_blocks(message.get("content") or message.get("text")))
    if sender == "assistant":
        text = _PLACEHOLDER.sub("", text)
    text = message_text(text, findings)
    turn = Turn(text, sender == "human", exact(message.get("uuid")), said_at=time)
    return Node(parent, time, turn if text else None)

"""Scores the public conversation sets as the product does: imported, and behind the gate.

The folder holds memora/ and longmemeval/ (conversations.jsonl and keep.jsonl, and questions.jsonl
for the second), and locomo/N/ (conversations.jsonl and questions.jsonl).
"""

import json
import tempfile
from pathlib import Path
from typing import NamedTuple

from app.conversations import reading
from app.conversations.importing import import_conversations
from app.exchange.readers.conversations import open_conversations
from app.exchange.report import ImportOptions
from app.vault import create_vault
from tests.support.vaults import PASSPHRASE


class Said(NamedTuple):
    id: str
    conversation: str
    text: str
    salience: float = 0.0
    carry: float = 0.0


def read_rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def scores_by_ref(path):
    with tempfile.TemporaryDirectory() as scratch:
        vault, _ = create_vault(Path(scratch), PASSPHRASE)
        with vault:
            import_conversations(vault, open_conversations(path), ImportOptions())
            return {
                one.ref: (one.scored.salience.value, one.scored.carry.value)
                for one in reading.scored_messages(vault)
            }


def scored_messages(folder):
    """What people wrote, oldest first. A message that the vault did not take scores nothing."""
    path = folder / "conversations.jsonl"
    scores = scores_by_ref(path)
    return [
        Said(one["id"], conversation["id"], one["content"], *scores.get(one["id"], ()))
        for conversation in sorted(read_rows(path), key=lambda row: row["date"])
        for one in conversation["messages"]
        if one["role"] == "user"
    ]


def persona_of(message):
    return message.conversation.rsplit("-", 1)[0]


def conversations_of(question):
    return {message.split(":")[0] for message in question["evidence"]}

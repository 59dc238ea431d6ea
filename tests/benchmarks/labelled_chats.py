"""Reads the public conversation sets that the selection benchmarks share.

The folder holds memora/ and longmemeval/ (conversations.jsonl and keep.jsonl, and questions.jsonl
for the second), and locomo/N/ (conversations.jsonl and questions.jsonl).
"""

import json
from typing import NamedTuple

from app.exchange.transcript import Turn
from app.selection.scoring import score_conversation


class Said(NamedTuple):
    id: str
    conversation: str
    text: str
    salience: float
    carry: float


def read_rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def scored_messages(folder):
    """What people wrote in the folder's conversations, oldest first."""
    said = []
    for conversation in sorted(read_rows(folder / "conversations.jsonl"), key=lambda c: c["date"]):
        messages = conversation["messages"]
        turns = [Turn(one["content"], by_person=one["role"] == "user") for one in messages]
        said += [
            Said(one["id"], conversation["id"], one["content"], s.salience.value, s.carry.value)
            for one, s in zip(messages, score_conversation(turns), strict=True)
            if s
        ]
    return said


def persona_of(message):
    return message.conversation.rsplit("-", 1)[0]


def conversations_of(question):
    return {message.split(":")[0] for message in question["evidence"]}

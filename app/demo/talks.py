"""Writes the demo's conversations as their programs would, and imports those files."""

import json
import tempfile
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from app.demo.script import Talk
from app.exchange.importing import ImportOptions, import_file, load_file
from app.review.inbox import approve, waiting_from
from store.vault import Vault
from store.vocabulary import SourceFormat

_BETWEEN_TURNS = timedelta(minutes=2)


def import_talk(vault: Vault, talk: Talk) -> None:
    """It has just ended."""
    began = vault.clock().astimezone() - len(talk.turns) * _BETWEEN_TURNS
    write = _claude_code if talk.format is SourceFormat.CLAUDE_CODE else _claude_ai
    name, records = write(talk, began)
    waited = set(waiting_from(vault))
    with tempfile.TemporaryDirectory(prefix="memlens-demo-") as folder:
        path = Path(folder, name)
        path.write_text("".join(json.dumps(one) + "\n" for one in records), "utf-8")
        import_file(vault, load_file(path), ImportOptions(project=talk.project))
    if talk.approve and (cards := [id_ for id_ in waiting_from(vault) if id_ not in waited]):
        approve(vault, cards)


def _id(talk: Talk, number: int | None = None) -> str:
    return str(uuid5(NAMESPACE_URL, f"{talk.title} {number}"))


def _claude_code(talk: Talk, began: datetime) -> tuple[str, list[Any]]:
    lines = [
        {
            "type": (role := "assistant" if number % 2 else "user"),
            "uuid": _id(talk, number),
            "sessionId": _id(talk),
            "timestamp": (began + number * _BETWEEN_TURNS).isoformat(),
            "message": {"role": role, "content": text},
        }
        for number, text in enumerate(talk.turns)
    ]
    title = {"type": "custom-title", "customTitle": talk.title, "sessionId": _id(talk)}
    return f"{_id(talk)}.jsonl", [*lines, title]


def _claude_ai(talk: Talk, began: datetime) -> tuple[str, list[Any]]:
    messages = [
        {
            "uuid": _id(talk, number),
            "sender": "assistant" if number % 2 else "human",
            "created_at": (began + number * _BETWEEN_TURNS).isoformat(),
            "text": text,
        }
        for number, text in enumerate(talk.turns)
    ]
    whole = {"uuid": _id(talk), "name": talk.title, "created_at": began.isoformat()}
    return "conversations.json", [[{**whole, "chat_messages": messages}]]

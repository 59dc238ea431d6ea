"""Codex's rollouts, which record most messages twice, in different encodings."""

import re
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from app.exchange.readers.conversations.findings import Findings, Remark
from app.exchange.readers.conversations.json_stream import Fields, Record
from app.exchange.readers.conversations.session import Session
from app.exchange.readers.conversations.values import (
    exact,
    fields_of,
    joined,
    message_text,
    moment_of,
    text_blocks,
    visible,
    without_elements,
)
from app.exchange.transcript import Turn

_TYPES = ("session_meta", "response_item", "event_msg", "turn_context", "compacted", "world_state")
_INJECTED = (
    *("# AGENTS.md", "<environment_context>", "<INSTRUCTIONS>", "<user_instructions>", "<skill>"),
    *("<user_shell_command>", "<recommended_plugins>", "<hook_prompt", "<turn_aborted>"),
    *("<subagent_notification>", "<user_action>", "<image>", "<image name=", "</image>"),
    "Another language model started to solve this problem",
    "Warning: apply_patch was requested via",
)
# New kinds of injected text keep appearing, each as one element with such a name.
_ELEMENT = re.compile(r"<([a-z]+[_ ][a-z_ ]{1,60}?)(?: [^>]{0,500})?>.*</\1>", re.DOTALL)
# Editors put the open files and the selection before this heading.
_REQUEST = re.compile(r"^## My request(?: for Codex)?:", re.MULTILINE)
# How many messages may stand between two copies of one.
_REACH = 200


class _Message(NamedTuple):
    by_person: bool
    text: str
    encoding: str


def recognises(fields: Fields) -> bool:
    wrapped = fields.get("type") in _TYPES and isinstance(fields.get("payload"), dict)
    return wrapped or _is_early_meta(fields) or fields.get("record_type") == "state"


def _is_early_meta(fields: Fields) -> bool:
    return {"id", "timestamp", "instructions"} <= fields.keys() and "messages" not in fields


class CodexSession(Session):
    def __init__(self, name: str, findings: Findings) -> None:
        super().__init__(name, findings)
        self._begun = False
        # What one side has said since the other spoke, with the encodings seen of each.
        self._run: deque[tuple[str, set[str]]] = deque(maxlen=_REACH)
        self._run_by_person = True

    def take(self, record: Record) -> None:
        fields = record.fields
        if not self._begun:
            self._take_meta(fields)
        message = _message(fields)
        payload = fields_of(fields.get("payload"))
        if payload.get("role") in ("user", "assistant") and payload.get("type") != "message":
            self.findings.remark(Remark.SHAPELESS)
        if self.is_subagent or not message or self._is_copy(message):
            return
        said_at = moment_of(fields.get("timestamp"), self.findings)
        if not self._begun:
            self._begun, self.started_at = True, self.started_at or said_at
        # A thread can go on in a second file, where the same offset is another message.
        ref = f"{record.offset}@{said_at.isoformat()}" if said_at else str(record.offset)
        text = message_text(message.text, self.findings)
        self.turns.append(Turn(text, message.by_person, ref, said_at=said_at))

    def continue_after(self, earlier: Iterable[Iterable[Record]]) -> None:
        messages: list[_Message] = []
        for records in earlier:
            messages = [found for record in records if (found := _message(record.fields))]
            if len({message.by_person for message in messages}) > 1:
                break
        self.turns.clear()
        self._run.clear()
        for message in messages:
            self._is_copy(message)

    def _take_meta(self, fields: Fields) -> None:
        payload = fields_of(fields.get("payload"))
        if fields.get("type") == "turn_context":
            self.folder = self.folder or exact(payload.get("cwd"))
        elif fields.get("type") == "session_meta" or _is_early_meta(fields):
            # A fork repeats its parent's meta after its own, so only the first counts.
            meta, self._begun = payload or fields, True
            self.ref = exact(meta.get("id")) or self.ref
            self.folder = exact(meta.get("cwd"))
            self.started_at = moment_of(meta.get("timestamp"), self.findings)
            sources = (*fields_of(meta.get("source")), meta.get("thread_source"))
            self.is_subagent = "subagent" in sources

    def _is_copy(self, message: _Message) -> bool:
        """Notes the message. The same words in the same encoding are a real repeat."""
        if message.by_person != self._run_by_person:
            self._run.clear()
            self._run_by_person = message.by_person
        words = "".join(visible(message.text).split())
        for known, encodings in self._run:
            if known == words and message.encoding not in encodings:
                encodings.add(message.encoding)
                return True
        self._run.append((words, {message.encoding}))
        return False


def _message(fields: Fields) -> _Message | None:
    # Early versions wrote the payloads bare.
    payload = fields_of(fields.get("payload", fields))
    kind, item = payload.get("type"), fields_of(payload.get("item"))
    is_event = fields.get("type") == "event_msg"
    if is_event and kind in ("user_message", "agent_message"):
        by_person, content, encoding = kind == "user_message", payload.get("message"), "event"
    elif kind == "item_completed" and item.get("type") in ("UserMessage", "AgentMessage"):
        by_person, content, encoding = item["type"] == "UserMessage", item.get("content"), "item"
    elif kind == "message" and payload.get("role") in ("user", "assistant"):
        by_person, content, encoding = payload["role"] == "user", payload.get("content"), "model"
    else:
        return None
    blocks = (block.strip() for block in text_blocks(content))
    if by_person:
        text = joined(_typed(block, for_model=encoding == "model") for block in blocks)
    else:
        text = without_elements(joined(blocks), ("oai-mem-citation",))
    return _Message(by_person, text, encoding) if visible(text) else None


def _typed(block: str, *, for_model: bool) -> str:
    if block.startswith("<environment_context>"):
        block = without_elements(block, ("environment_context",))
    if block.startswith(_INJECTED) or (for_model and _ELEMENT.fullmatch(block)):
        return ""
    request = _REQUEST.search(block) if block.startswith("#") else None
    return block[request.end() :] if request else block

"""What people wrote to a Letta agent, and what it showed them."""

import json
from collections.abc import Iterator
from contextlib import suppress

from app.exchange.readers.conversations.findings import Findings
from app.exchange.readers.conversations.values import (
    label_of,
    message_text,
    role_of,
    without_elements,
)
from app.exchange.readers.programs.fields import Dates, Fields
from app.exchange.readers.records import BadRecordError, list_of
from app.exchange.transcript import Turn
from app.progress import Progress
from app.translation import tr

# Letta sends these under the user's role.
_EVENTS = ("login", "heartbeat", "system_alert", "system_message")
_NOT_FROM_A_PERSON = ("[This is an automated system message", "[Incoming message from")
_INJECTED = ("system-reminder",)


def turns_of(agent: Fields, dates: Dates, findings: Findings, progress: Progress) -> Iterator[Turn]:
    kind, messages = role_of(agent.value("agent_type")), agent.children("messages")
    # It talks to nobody, and is handed another agent's conversation under the user's role.
    if "sleeptime" in kind:
        return
    # Older agents show only what they pass to send_message. Their text is inner thought.
    shows_text = kind == "lettav1agent" or not (
        kind.startswith("memgpt") or any(map(_sending_calls, messages))
    )
    for message in progress.over(tr("Reading conversations"), messages):
        role, speaker = role_of(message.value("role")), label_of(message.value("name"))
        try:
            if role == "user":
                text, named = _from_person(_text(message))
                speaker = named or speaker
            elif role in ("assistant", "approval"):
                text = _shown(message, shows_text)
            else:
                continue
        except BadRecordError as error:
            findings.problem(message.line, str(error))
            continue
        if text := message_text(text, findings):
            said_at = dates.read(message, "created_at")
            yield Turn(text, by_person=role == "user", speaker=speaker, said_at=said_at)


def _text(message: Fields) -> str:
    texts = (
        part.value("text") if isinstance(part, Fields) else part
        for part in list_of(message.value("content", "text"))
        if not isinstance(part, Fields) or role_of(part.value("type")) in ("text", "")
    )
    return "\n\n".join(text for text in texts if isinstance(text, str))


def _from_person(text: str) -> tuple[str, str | None]:
    """Their words, and their name if the envelope has it. JSON that they pasted stays whole."""
    envelope, name = _object_in(text) or Fields(), None
    if envelope.get("type") in _EVENTS:
        return "", None
    words = envelope.get("message")
    if envelope.get("type") == "user_message" and isinstance(words, str):
        text, name = words, label_of(envelope.get("name"))
    text = without_elements(text, _INJECTED)
    return "" if text.startswith(_NOT_FROM_A_PERSON) else text, name


def _sending_calls(message: Fields) -> list[Fields]:
    functions = (call.child("function") for call in message.children("tool_calls"))
    return [one for one in functions if one.value("name") == "send_message"]


def _shown(message: Fields, shows_text: bool) -> str:
    if calls := _sending_calls(message):
        return "\n\n".join(map(_sent, calls))
    return _text(message) if shows_text else ""


def _sent(call: Fields) -> str:
    arguments = _object_in(call.value("arguments"))
    text = arguments.value("message") if arguments else None
    if not isinstance(text, str):
        raise BadRecordError(tr("A reply of the agent is damaged or cut off, and was left out."))
    return text


def _object_in(value: object) -> Fields | None:
    if isinstance(value, str) and value.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            value = json.loads(value, object_pairs_hook=Fields, strict=False)
    return value if isinstance(value, Fields) else None

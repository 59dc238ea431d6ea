"""Invented records in the shapes of other programs, and a short way to read them."""

import io
import json
import zipfile

from app.exchange.readers.conversations import open_conversations
from app.progress import Progress


def lines(*records):
    return "".join(
        (each if isinstance(each, str) else json.dumps(each)) + "\n" for each in records
    ).encode()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return buffer.getvalue()


def read_all(path, bookmark=None, progress=None):
    reading = open_conversations(path).read(progress or Progress(), lambda _: bookmark)
    return list(reading), reading


def said(*transcripts):
    """Each turn's text, with > before the person's."""
    return [">" * turn.by_person + turn.text for each in transcripts for turn in each.turns]


def block(text, kind="text"):
    return {"type": kind, "text": text}


def plain(ref, *texts, date="2026-03-04"):
    messages = [{"id": f"{ref}:{n}", "role": "user", "content": t} for n, t in enumerate(texts)]
    return {"id": ref, "date": date, "messages": messages}


def claude_line(uuid, kind, content, reply=None, **more):
    return {
        "type": kind,
        "uuid": uuid,
        "sessionId": "session-1",
        "cwd": "/home/ida/apiary",
        "timestamp": "2026-03-04T09:00:00.000Z",
        "message": {"role": kind, "content": content, "id": reply},
        **more,
    }


def codex_line(kind, **payload):
    return {"timestamp": "2026-03-04T09:00:00.000Z", "type": kind, "payload": payload}


def codex_meta(**more):
    return codex_line("session_meta", **{"id": "thread-1", "cwd": "/home/ida/apiary", **more})


def codex_message(encoding, role, text):
    """The encodings are 1 for an event, 2 for a completed item and 3 for what the model saw."""
    person = role == "user"
    if encoding == 1:
        kind = "user_message" if person else "agent_message"
        return codex_line("event_msg", type=kind, message=text)
    if encoding == 2:
        kind, content = ("UserMessage", "text") if person else ("AgentMessage", "Text")
        item = {"type": kind, "content": [block(text, content)]}
        return codex_line("event_msg", type="item_completed", item=item)
    content = [block(text, "input_text" if person else "output_text")]
    return codex_line("response_item", type="message", role=role, content=content)


def chatgpt_node(parent, role, *parts, time=None, kind="text", **more):
    message = {
        "author": {"role": role},
        "create_time": time and 1_772_614_800 + time,
        "content": {"content_type": kind, "parts": list(parts)},
        **more,
    }
    return {"parent": parent, "message": message}


def chatgpt(mapping=None, ref="chat-1", **more):
    mapping = {"a": chatgpt_node(None, "user", f"In {ref}")} if mapping is None else mapping
    return {"id": ref, "title": None, "create_time": 1_772_614_800.5, "mapping": mapping, **more}

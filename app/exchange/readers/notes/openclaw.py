"""The notes of an OpenClaw workspace: curated ones, and one for each day."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from app.exchange.readers.notes.basic_memory import in_words
from app.exchange.readers.notes.note import Collector, Note, plain_name, worded
from app.review.proposal import Proposal
from store.vocabulary import SourceType

MEMORY_FILES = ("memory.md", "user.md", "dreams.md")
# These say who the agent is to be, not what it has learnt.
SETUP_FILES = ("soul.md", "identity.md", "tools.md", "heartbeat.md", "boot.md", "bootstrap.md")
_DAILY = re.compile(r"(\d{4}-\d\d-\d\d)(?:-.+)?\.md")
_TITLE = re.compile(r"\s*+# (?:MEMORY|USER|DREAMS)\.md\b")
_POINTER = re.compile(r"(?:(?:relate[sd]|links)[_ ]to )?\[\[[^\[\]]++\]\]")
_ABOUT_AGENT = re.compile(r"about (?:me|myself)|who i am", re.IGNORECASE)
_ABOUT_OWNER = re.compile(r"(?:about )?(?:the |my |your )?(?:human|user|owner)\b", re.IGNORECASE)
_FIELDS = ("title", "type", "permalink")


def day_of(name: str) -> str | None:
    daily = _DAILY.fullmatch(plain_name(name))
    return daily[1] if daily else None


def says_so(note: Note) -> bool:
    return bool(day_of(note.base) or _TITLE.match(note.text)) or note.base in MEMORY_FILES[1:]


def is_workspace_name(folder: PurePosixPath) -> bool:
    return folder.parent.name == ".openclaw" and folder.name.startswith("workspace")


def collect(into: Collector) -> None:
    note, day = into.note, day_of(into.note.base)
    common = Proposal("", source_type=SourceType.OBSERVED, speaker="OpenClaw")
    common = replace(common, said_at=into.moment(day))
    for passage in note.outline.passages:
        # They repeat the file's name, or only point to another note.
        repeats = passage.text in (f"[date] {day}", "[type] daily-note")
        if day and (repeats or _POINTER.fullmatch(passage.written)):
            continue
        owner = note.base == "user.md" or any(map(_ABOUT_OWNER.match, passage.headings))
        statement = in_words(passage, f"The note of {day}" if day else "")
        if not owner and any(map(_ABOUT_AGENT.fullmatch, passage.headings)):
            statement = f"The agent about itself: {statement}"
        into.add(passage, worded(common, statement), about_owner=owner)
    into.count_outline()
    into.ignore_other_fields(_FIELDS)

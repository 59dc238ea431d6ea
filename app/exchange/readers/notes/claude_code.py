"""The notes that Claude Code writes into its memory folders, and their index."""

import re
from dataclasses import replace
from pathlib import PurePosixPath
from posixpath import normpath
from urllib.parse import unquote

from app.exchange.readers.notes.inline import WIKI_LINK, plain
from app.exchange.readers.notes.note import Collector, Note, worded
from app.exchange.readers.notes.passages import Passage
from app.exchange.readers.notes.sentences import reads_as_rule
from app.exchange.readers.notes.shelf import Shelf
from app.review.proposal import Proposal
from store.vocabulary import Kind, SourceType

INDEX = "memory.md"
_TYPES = ("user", "feedback", "project", "reference")
_FIELDS = ("name", "description", "type", "nodetype", "originsessionid", "modified")
_POINTER = r"[*_`]{0,2}\[([^\[\]\n]*+)\]\(<?([^:()<>\n#]+\.md)(?:#[^()\s]*+)?>?\)[*_`]{0,2}"
_INDEX_ENTRY = re.compile(rf"{_POINTER}\s*+(?:[-–—:]+(.*))?", re.IGNORECASE | re.DOTALL)
_INDEX_LINE = re.compile(rf"^[ \t]*+[-*+] {_POINTER}", re.IGNORECASE | re.MULTILINE)
_WRITTEN = Proposal("", source_type=SourceType.OBSERVED, speaker="Claude Code")


def is_typed(note: Note) -> bool:
    fields = note.front.fields
    if "originsessionid" in fields or note.front.text("nodetype") == "memory":
        return True
    return _type(note) is not None and not {"title", "permalink"} & fields.keys()


def is_index(note: Note) -> bool:
    """By its name and one line that points to a note, or by having little else."""
    links = len(_INDEX_LINE.findall(note.text))
    if note.name:
        return links > 0 and note.base == INDEX
    return 2 * links > sum(1 for line in note.text.split("\n") if line.strip()[:1] not in "#")


def listed_in(index: Note) -> set[str]:
    return {_way(found[2]) for found in _INDEX_LINE.finditer(index.text)}


def _way(address: str) -> str:
    return normpath(unquote(address))


def _type(note: Note) -> str | None:
    word = (note.front.text("type") or "").lower()
    return word if word in _TYPES else None


def collect_index(into: Collector, shelf: Shelf, folder: PurePosixPath) -> None:
    """A line that points to a note repeats it, unless the note is gone."""
    links = missing = 0
    for passage in into.note.outline.passages:
        statement = passage.text
        if entry := _INDEX_ENTRY.fullmatch(passage.written):
            links += 1
            there = shelf.has(folder / _way(entry[2]))
            missing += not there
            title, hint = "" if entry[1].endswith(".md") else plain(entry[1]), plain(entry[3] or "")
            # Lines nested under the link are facts that the note may not have.
            below = passage.own_text.removeprefix(plain(passage.written)).lstrip(".: ")
            statement = ": ".join(filter(None, (title, "" if there else hint, below)))
            if there and not below:
                continue
        if statement:
            into.add(passage, worded(_WRITTEN, statement))
    into.count(index_links=links)
    if missing:
        into.remark(f"Listed notes that were not found: {missing:,}. Their lines came in instead.")


def collect(into: Collector) -> None:
    note, type_ = into.note, _type(into.note)
    session = note.front.text("originsessionid")
    common = replace(
        _WRITTEN,
        said_at=into.moment(note.front.text("modified")),
        source_ref=session and f"session {session}",
    )
    if type_ == "user":
        into.likely = ()
    passages = note.outline.passages
    if not passages and (description := note.front.text("description")):
        passages = [Passage(plain(description), *note.front.span("description"))]
    for passage in passages:
        proposal = worded(common, passage.text)
        if type_ == "feedback" and proposal.kind is not Kind.OPEN_LOOP:
            firm = reads_as_rule(passage.text) and proposal.kind is not Kind.PREFERENCE
            proposal = replace(proposal, kind=Kind.CONSTRAINT if firm else Kind.PREFERENCE)
        into.add(passage, proposal, about_owner=type_ == "user", title=note.front.text("name"))
    into.count(notes=1, wiki_links=len(WIKI_LINK.findall(note.text)))
    if type_:
        into.count(**{f"{type_}_notes": 1})
    into.ignore_other_fields(_FIELDS)


# Kept for programs written against an earlier release.
def index_target(passage: Passage) -> str | None:
    """The file that a line of MEMORY.md points to, from the folder that it is in."""
    entry = _INDEX_ENTRY.fullmatch(passage.written)
    return _way(entry[2]) if entry else None

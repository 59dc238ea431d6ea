"""The memories in an export of Claude.ai: summaries in Markdown, and memory files."""

import json
from dataclasses import replace

from app.exchange.readers.document import Document
from app.exchange.readers.notes.note import Collector, Note, worded
from app.exchange.readers.notes.sentences import standalone_parts
from app.exchange.readers.records import Record, add_problem, field_key, ignored_note, list_of
from app.exchange.reading import Reading
from app.progress import Progress
from app.review.proposal import Proposal
from store.errors import InvalidInputError
from store.vocabulary import SourceFormat, SourceType

PROJECT_REF = "Project "
UNNAMED_PROJECTS = (
    "This file gives each project’s id but not its name. Import the whole export to have the names."
)

_TELLING = frozenset({"conversationsmemory", "projectmemories", "memoryfiles"})
_WRITTEN = Proposal("", source_type=SourceType.OBSERVED, speaker="Claude.ai")


def read(document: Document, progress: Progress) -> Reading | None:
    found = document.json
    if found is None or not any(map(_is_account, found.records[:50])):
        return None
    reading = Reading(SourceFormat.CLAUDE_AI_MEMORY, problems=list(found.problems))
    reading.counts = {"account_summaries": 0, "project_memories": 0, "memory_files": 0}
    texts = _Texts(reading, document.text, progress)
    for record in found.records:
        if _is_account(record):
            texts.add_account(record)
        else:
            add_problem(reading.problems, record.line, "It holds no memories of Claude.ai.")
    names = (name for record in filter(_is_account, found.records) for name in record.fields)
    reading.notes += ignored_note(
        name for name in names if field_key(name) not in (*_TELLING, "accountuuid")
    )
    if reading.counts["project_memories"]:
        reading.notes.append(UNNAMED_PROJECTS)
    return reading


def _is_account(record: Record) -> bool:
    keys = set(map(field_key, record.fields))
    return "statement" not in keys and not _TELLING.isdisjoint(keys)


class _Texts:
    def __init__(self, reading: Reading, source: str, progress: Progress) -> None:
        self._reading, self._source, self._progress = reading, source, progress
        # How far the file has been searched, and the line there.
        self._at, self._line = 0, 1

    def add_account(self, record: Record) -> None:
        for name, value in record.fields.items():
            key = field_key(name)
            if key not in _TELLING or not value:
                continue
            self._move_to(name)
            if key == "conversationsmemory":
                self._add("account_summaries", value, "Summary", about_owner=True)
            elif key == "memoryfiles":
                for file in list_of(value):
                    self._add_file(file)
            elif isinstance(value, dict):
                for project, text in value.items():
                    self._move_to(project)
                    self._add("project_memories", text, f"{PROJECT_REF}{project}")
            else:
                self._problem("“project_memories” must give a text for each project’s id.")

    def _move_to(self, name: str) -> None:
        """Names come in the order of the file. One that is spelt otherwise there is not sought."""
        if name.isascii():
            at = self._source.find(json.dumps(name), self._at, self._at + 1_000_000)
            self._line += self._source.count("\n", self._at, max(at, self._at))
            self._at = max(at + 1, self._at)

    def _problem(self, message: str) -> None:
        add_problem(self._reading.problems, self._line, message)

    def _add_file(self, file: object) -> None:
        if not isinstance(file, dict):
            self._problem("A memory file must have a “path” and a “content”.")
            return
        names = {field_key(name): name for name in file}
        path, updated = (file.get(names.get(key)) for key in ("path", "updatedat"))
        if "content" in names:
            self._move_to(names["content"])
        self._add(
            "memory_files",
            file.get(names.get("content")),
            path if isinstance(path, str) else "Memory file",
            updated if isinstance(updated, str) else None,
        )

    def _add(
        self,
        counted_as: str,
        text: object,
        name: str,
        updated: str | None = None,
        *,
        about_owner: bool = False,
    ) -> None:
        if not isinstance(text, str):
            if text is not None:
                self._problem("A memory must be text.")
            return
        try:
            note = Note(text.replace("\r\n", "\n").strip(), self._progress, name)
            passages = note.outline.passages
        except InvalidInputError as error:
            self._problem(str(error))
            return
        into = Collector(self._reading, note)
        into.count(**{counted_as: bool(passages)})
        common = replace(_WRITTEN, said_at=into.moment(updated))
        for passage in passages:
            whole = passage.lead or "\n" in passage.text or " Why: " in passage.text
            here = replace(passage, line=self._line, last_line=self._line)
            for part in [passage.text] if whole else standalone_parts(passage.text):
                into.add(here, worded(common, part), about_owner=about_owner)

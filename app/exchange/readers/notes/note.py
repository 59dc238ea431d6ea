"""One file of notes, and how its statements become the items of a reading."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath

from app.briefs.files.draft import BEGIN, END
from app.dates import parse_moment
from app.exchange.readers.foreign import refuse_binary
from app.exchange.readers.found_file import FoundFile
from app.exchange.readers.notes.front_matter import front_matter_of
from app.exchange.readers.notes.lines import as_typed
from app.exchange.readers.notes.passages import Outline, Passage, outline_of
from app.exchange.readers.notes.sentences import kind_of
from app.exchange.readers.records import BadRecordError, add_problem, ignored_note, text_of
from app.exchange.readers.text import decode
from app.exchange.reading import FreeText, Item, Reading
from app.progress import Progress
from app.review.proposal import EntityRef, Proposal
from app.translation import tr
from store.errors import InvalidInputError
from store.records import Moment

SUFFIXES = (".md", ".markdown", ".mdc")
_BRIEF_OPENING = re.compile(r"\s*+Memlens (?:personal brief|brief for |brief: data)")
_OWN_BRIEF = tr("It is a brief that Memlens wrote from memories that it has already.")
_LONGEST_PART = 120


def printable(name: str) -> str:
    cut = name if len(name) <= _LONGEST_PART else name[:_LONGEST_PART] + "…"
    return "".join(character if character.isprintable() else " " for character in cut)


def plain_name(name: str) -> str:
    """In lower case, and without what was added after the suffix, as in AGENTS.md.bak."""
    stem, suffix, _ = name.lower().partition(".md.")
    return stem + suffix.rstrip(".")


class Note:
    """`name` is what the owner knows it by, and `file` is for Item.file."""

    def __init__(
        self, text: str, progress: Progress, name: str = "", file: str | None = None
    ) -> None:
        self.name, self.file, self.progress = name, file, progress
        self.base = plain_name(PurePosixPath(name).name)
        self.remarks: list[str] = []
        self.text = self._without_brief(as_typed(text))
        self.front = front_matter_of(self.text)

    @classmethod
    def load(cls, found: FoundFile, progress: Progress) -> "Note":
        data = found.load()
        refuse_binary(data)
        text, remarks = decode(data)
        if "\x00" in text.rstrip("\x00"):
            raise InvalidInputError(tr("It seems to be binary data, or encrypted."))
        note = cls(text.rstrip("\x00"), progress, found.way.name)
        note.remarks += remarks
        return note

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.text, self.progress)

    def parsed(self) -> "Note":
        """Raises now what reading its outline would raise later."""
        _ = self.outline
        return self

    def _without_brief(self, text: str) -> str:
        before, begun, rest = text.partition(BEGIN)
        inside, _, after = rest.partition(END)
        if _BRIEF_OPENING.match(text) or (begun and not (before + after).strip()):
            raise InvalidInputError(_OWN_BRIEF)
        if begun:
            self.remarks.append(tr("The brief that Memlens wrote into it was left out."))
        return before + "\n" * inside.count("\n") + after


class Collector:
    """Adds what one note holds to a reading, which other notes may add to as well."""

    def __init__(self, reading: Reading, note: Note, likely: tuple[EntityRef, ...] = ()) -> None:
        self.reading, self.note, self.likely = reading, note, likely
        self._where = f"“{printable(note.file)}”: " if note.file else ""
        for remark in note.remarks:
            self.remark(remark)

    def count(self, **numbers: int) -> None:
        for name, number in numbers.items():
            self.reading.counts[name] = self.reading.counts.get(name, 0) + number

    def remark(self, text: str) -> None:
        self.reading.notes.append(self._where + text)

    def problem(self, line: int, message: str) -> None:
        add_problem(self.reading.problems, line, self._where + message)

    def count_outline(self) -> None:
        self.count(headings=self.note.outline.headings, list_items=self.note.outline.list_items)

    def ignore_other_fields(self, used: Iterable[str]) -> None:
        known = set(used)
        others = (key for key, said in self.note.front.fields.items() if said and key not in known)
        self.reading.notes += [one for one in ignored_note(others) if one not in self.reading.notes]

    def moment(self, text: str | None) -> Moment | None:
        try:
            return parse_moment(text) if text else None
        except InvalidInputError as error:
            self.remark(tr("Its date was left out. {cause}", cause=printable(str(error))))
            return None

    def add(
        self,
        passage: Passage,
        proposal: Proposal,
        *,
        about_owner: bool = False,
        title: str | None = None,
        names_sought: bool = True,
    ) -> None:
        """The place in the file goes before the proposal's own source_ref."""
        try:
            text_of(proposal.statement, "statement")
        except BadRecordError:
            self.problem(passage.line, tr("It holds a damaged character. Type it again."))
            return
        titles = (title,) if title and title not in passage.headings else ()
        trail = (self.note.name, *passage.headings, proposal.source_ref)
        source_ref = " › ".join(printable(part) for part in trail if part)
        headings = tuple(map(printable, (*titles, *passage.headings)))
        self.reading.items.append(
            Item(
                passage.line,
                replace(proposal, source_ref=source_ref or None),
                passage.last_line if passage.last_line > passage.line else None,
                self.note.file,
                free_text=FreeText(headings, about_owner, self.likely) if names_sought else None,
            )
        )


def worded(proposal: Proposal, statement: str) -> Proposal:
    """With that statement, and the kind that its words show."""
    return replace(proposal, statement=statement, kind=kind_of(statement))

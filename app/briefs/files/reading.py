"""What a line that a hand wrote proposes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.briefs.brief import HEADINGS, Entry
from app.briefs.files.lines import said_in_line
from app.briefs.files.noticing import FileLine
from app.forgetting.passages import BLANK
from app.review.proposal import Proposal
from store.columns import moment_from_text
from store.records import ExceptionCase, Moment
from store.tables.brief_files import Role
from store.vocabulary import Kind
from store.words import identity, normal_form

_KINDS = {identity(heading): kind for kind, heading in HEADINGS.items()}
_HEADING = re.compile(r"\s{0,3}#{1,6}(?:\s+|$)")
_FENCE = re.compile(r"\s*(?:```|~~~)")
# Table rows, HTML and the marks that a merge conflict leaves.
_MARKUP = re.compile(r"\s*(?:\||<[/!a-zA-Z<]|>{7})")
_CHECKBOX = re.compile(r"^(?:>\s*)*(?:\[[ xX]\]\s+)?")
_EXCEPTION = re.compile(r"exception:\s*(.+?)(?:, until (\d{4}-\d\d-\d\d))?", re.IGNORECASE)
_END = re.compile(r"(?:due|until) (\d{4}-\d\d-\d\d)", re.IGNORECASE)
_FEWEST_WORDS = 2


def statements_among(lines: Sequence[FileLine]) -> Iterator[tuple[FileLine, Kind | None]]:
    """Each line with the kind that its heading gives it; None for one that states nothing."""
    kind, fenced, commented = Kind.FACT, False, False
    for line in lines:
        if line.seen.role is not Role.BY_HAND and not line.blank:
            # A fence that was never closed does not hide the rest of the file.
            fenced = commented = False
        text, hidden = line.text, fenced or commented
        if _FENCE.match(text):
            fenced, hidden = not fenced, True
        elif not fenced and ("-->" in text or text.lstrip().startswith("<!--")):
            commented = "-->" not in text
        if not hidden and (heading := _HEADING.match(text)):
            kind, hidden = (
                _KINDS.get(identity(text[heading.end() :].strip("#: \r\n")), Kind.FACT),
                True,
            )
        # What forgetting has cut is no edit.
        is_text = not (hidden or _MARKUP.match(text) or BLANK in text)
        has_words = line.seen.untold and len(normal_form(text).split()) >= _FEWEST_WORDS
        yield line, kind if is_text and has_words else None


def proposal_of(text: str, base: Proposal, shown: Entry | None) -> Proposal:
    """`base` is the memory that it rewords, which was written as `shown`, or an empty one."""
    said = _CHECKBOX.sub("", said_in_line(text))
    known = {identity(said_in_line(note)) for note in (shown.notes if shown else ())}
    as_shown = bool(shown and shown.text != shown.statement)
    statement, notes = _split_notes(said)
    if not any(identity(one) in known or _EXCEPTION.fullmatch(one) or _end(one) for one in notes):
        statement, notes = said, []
    exceptions, others, expires = [], [], base.expires
    stored = {identity(case.text): case for case in base.exceptions}
    for note in notes:
        if identity(note) in known:
            continue
        if case := _EXCEPTION.fullmatch(note):
            written = ExceptionCase(case[1], _date(case[2]))
            exceptions.append(written if case[2] else stored.get(identity(case[1]), written))
        elif end := _end(note):
            expires = end
        elif exceptions:
            # Exceptions come last, and may have semicolons of their own.
            exceptions[-1] = exceptions[-1]._replace(text=f"{exceptions[-1].text}; {note}")
        else:
            others.append(note)
    if base.subject and not base.statement.startswith(f"{base.subject.name}: "):
        statement = statement.removeprefix(f"{base.subject.name}: ")
    statement += f" ({'; '.join(others)})" if others else ""
    value = normal_form(base.value or "")
    if value and value in normal_form(base.statement) and value not in normal_form(statement):
        # An exact look-up must not go on giving the value that was just corrected.
        base = replace(base, attribute=None, value=None)
    cases = tuple(exceptions) if exceptions or as_shown else base.exceptions
    return replace(base, statement=statement, exceptions=cases, expires=expires)


def _split_notes(said: str) -> tuple[str, list[str]]:
    """The brackets that end the line, which may have brackets inside them."""
    depth = 0
    for at in reversed(range(len(said)) if said.endswith(")") else range(0)):
        depth += (said[at] == ")") - (said[at] == "(")
        if not depth and at:
            return said[:at].rstrip(), [note.strip() for note in said[at + 1 : -1].split(";")]
    return said, []


def _end(note: str) -> Moment | None:
    end = _END.fullmatch(note)
    return _date(end[1]) if end else None


def _date(text: str | None) -> Moment | None:
    try:
        return moment_from_text(text) if text else None
    except ValueError:
        return None

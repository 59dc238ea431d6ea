"""Reads a coding agent's session, from its start or from a bookmark."""

from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import IO

from app.exchange.readers.conversations import bookmarks
from app.exchange.readers.conversations.claude_code import ClaudeCodeSession
from app.exchange.readers.conversations.codex import CodexSession
from app.exchange.readers.conversations.detection import Detected
from app.exchange.readers.conversations.findings import Findings, Remark
from app.exchange.readers.conversations.json_stream import JsonStream
from app.exchange.readers.conversations.places import Place
from app.exchange.readers.conversations.session import Session
from app.exchange.readers.conversations.values import exact
from app.exchange.transcript import Bookmark, Transcript
from store.vocabulary import SourceFormat

SESSIONS: dict[SourceFormat, type[Session]] = {
    SourceFormat.CLAUDE_CODE: ClaudeCodeSession,
    SourceFormat.CODEX: CodexSession,
}


def read_session(
    path: Path, place: Place, found: Detected, findings: Findings, bookmark: Bookmark | None
) -> Transcript | None:
    name = PurePosixPath(place.inside[-1]).name if place.inside else path.name
    session = SESSIONS[found.format](exact(name.partition(".")[0]) or "session", findings)
    file = None if found.stream.wide else place.file
    resumed = False
    if file and bookmark and _still_fits(file, bookmark):
        resumed, settled = True, _resume(session, file, bookmark.offset)
    else:
        for record in found.records:
            session.take(record)
        settled = found.stream.settled
    if not session.turns and not resumed:
        # A bad line before the last, or a strange one, may be where somebody wrote.
        unfinished = found.stream.ends_in_mid_record
        if session.is_subagent:
            findings.remark(Remark.SUBAGENT)
        elif len(findings.problems) <= unfinished and not findings.remarks[Remark.SHAPELESS]:
            findings.remark(Remark.UNWRITTEN)
        return None
    return Transcript(
        path=path,
        format=found.format,
        turns=tuple(session.turns),
        ref=session.ref,
        title=session.title,
        started_at=session.started_at,
        folder=session.folder,
        bookmark=bookmarks.bookmark_at(file, settled) if file else None,
        resumed=resumed,
    )


def _still_fits(file: IO[bytes], bookmark: Bookmark) -> bool:
    position = file.tell()
    fits = bookmarks.fits(file, bookmark)
    file.seek(position)
    return fits


def _resume(session: Session, file: IO[bytes], offset: int) -> int:
    """Takes what follows the offset, and returns how far that settles the file."""
    findings = session.findings
    for record in bookmarks.records_between(file, 0, offset):
        session.take(record)
        if session.turns:
            break
    session.continue_after(bookmarks.ever_more_before(file, offset))
    findings.problems.clear()
    findings.remarks.clear()
    file.seek(offset)
    stream = JsonStream(file.read, findings, offset)
    for record in filter(None, stream):
        session.take(record)
    if findings.problems:
        before = bookmarks.lines_before(file, offset)
        findings.problems[:] = [
            replace(each, line=each.line + before) for each in findings.problems
        ]
    return stream.settled

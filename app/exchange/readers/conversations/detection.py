"""Tells a stream's format from its first records."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from app.exchange.readers.conversations import chatgpt, claude_ai, claude_code, codex, messages
from app.exchange.readers.conversations.findings import Findings
from app.exchange.readers.conversations.json_stream import Fields, JsonStream, Record
from app.exchange.readers.conversations.limits import MAX_UNKNOWN_RECORDS
from app.exchange.readers.conversations.places import Place
from app.exchange.readers.plain_fields import known_field
from app.translation import tr
from store.errors import InvalidInputError
from store.vocabulary import SourceFormat

_PROGRAMS = (
    (codex.recognises, SourceFormat.CODEX),
    (claude_code.recognises, SourceFormat.CLAUDE_CODE),
    (chatgpt.recognises, SourceFormat.CHATGPT),
    (claude_ai.recognises, SourceFormat.CLAUDE_AI),
)


class NothingToReadError(InvalidInputError):
    """The file belongs to an export, but is not where its conversations are."""


class Detected(NamedTuple):
    format: SourceFormat
    stream: JsonStream
    # From the first record on.
    records: Iterator[Record]


def detect(place: Place, findings: Findings) -> Detected | None:
    stream = JsonStream(place.read, findings)
    rest = iter(stream)
    first: list[Record | None] = []
    format_, known = None, 0
    for record in islice(rest, MAX_UNKNOWN_RECORDS):
        first.append(record)
        if record and claude_ai.is_manifest(record.fields):
            raise NothingToReadError(claude_ai.MANIFEST_ADVICE)
        if record and (found := _format_of(record.fields)):
            format_, known = format_ or found, known + 1
        # A page of notes may show a message as an example.
        if format_ and (stream.starts_as_json or 2 * known >= len(first)):
            return Detected(format_, stream, filter(None, chain(first, rest)))
    if stream.wrapped and not first and not findings.problems:
        raise NothingToReadError(tr("It holds no conversations."))
    return None


def _format_of(fields: Fields) -> SourceFormat | None:
    if any(known_field(name) == "statement" for name in fields):
        return None
    programs = (format_ for recognises, format_ in _PROGRAMS if recognises(fields))
    return next(programs, None) or messages.format_of(fields)

"""Reads the lines to try against the rules, in every encoding that importing reads."""

from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from app.exchange.readers.foreign import refuse_binary
from app.exchange.readers.text import decode
from app.translation import marked, tr
from store.errors import InvalidInputError

MOST_MEGABYTES = 16
MOST_LINES = 100_000

_MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
_GUESSED = marked(
    "The file is not UTF-8, so it was read as {encoding}. If any letters look wrong, save it as "
    "UTF-8 and try that instead."
)
_NOT_TEXT = tr("That is not plain text. Save it as plain text, with one sentence on each line.")


@dataclass(frozen=True, slots=True)
class Lines:
    # By line number, in order. Blank lines are left out.
    sentences: dict[int, str]
    # The encoding, if it was a guess.
    notes: tuple[str, ...]


def lines_of_file(path: Path) -> Lines:
    try:
        with path.open("rb") as stream:
            return lines_of(stream)
    except OSError as error:
        raise InvalidInputError(
            tr("{path} cannot be read: {strerror}.", path=path, strerror=error.strerror)
        ) from None


def lines_of(stream: BinaryIO) -> Lines:
    data = stream.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise InvalidInputError(
            tr(
                "The text is over the limit of {most_megabytes} MB. Split it.",
                most_megabytes=MOST_MEGABYTES,
            )
        )
    try:
        refuse_binary(data)
    except InvalidInputError:
        # Its advice is about importing.
        raise InvalidInputError(_NOT_TEXT) from None
    text, notes = decode(data, _GUESSED)
    # Not splitlines, which also breaks where an editor shows no new line.
    numbered = enumerate(text.rstrip("\x00").split("\n"), 1)
    sentences = {number: line.strip() for number, line in numbered if line.strip()}
    if len(sentences) > MOST_LINES:
        raise InvalidInputError(
            tr(
                "The text has {count:,} lines; the limit is {most_lines:,}. Split it.",
                count=len(sentences),
                most_lines=MOST_LINES,
            )
        )
    return Lines(sentences, tuple(notes))

"""What all readers do with a record: check its text and report on it without quoting it."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from app.exchange.readers.limits import MAX_PROBLEMS
from app.exchange.reading import Problem
from app.review.secrets import mask_secrets
from app.translation import tr
from store.errors import InvalidInputError
from store.words import UNSTORABLE

_SEPARATORS = re.compile(r"[\s_.:*\ufeff\u200b-]+")
_NAMES_SHOWN = 10
_LONGEST_NAME = 30


class Record(NamedTuple):
    """A JSON object or a CSV row, and the line where it starts."""

    line: int
    fields: dict[str, object]


class Number(str):
    """A JSON number as it was written, so that 1.10 stays 1.10."""


class BadRecordError(Exception):
    """Its message becomes a Problem. It must not quote the record, which may hold a secret."""


def add_problem(problems: list[Problem], line: int, message: str) -> None:
    problems.append(Problem(line, message))
    if len(problems) > MAX_PROBLEMS:
        raise InvalidInputError(
            tr(
                "More than {max_problems:,} parts of it cannot be read. Line {line}: {message}",
                max_problems=MAX_PROBLEMS,
                line=problems[0].line,
                message=problems[0].message,
            )
        )


def field_key(name: str) -> str:
    """The same key for said_at, said-at, saidAt and "Said at"."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", name)).lower()


def text_of(value: object, name: str) -> str | None:
    """A field's text. Null and blank mean that it is absent."""
    if value is None:
        return None
    if not isinstance(value, str):
        raise BadRecordError(tr("“{name}” must be text.", name=name))
    # Fixed-width exports pad their fields with zeros.
    text = value.rstrip("\x00").strip()
    if UNSTORABLE.search(text):
        raise BadRecordError(
            tr("“{name}” holds a damaged or zero character. Type it again.", name=name)
        )
    return str(text) or None


def required_text(value: object, name: str) -> str:
    if text := text_of(value, name):
        return text
    raise BadRecordError(tr("“{name}” is missing or empty.", name=name))


def list_of(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def ignored_note(names: Iterable[str]) -> list[str]:
    """One note for all the fields that were not used, or no note."""
    distinct = list(dict.fromkeys(names))
    if not distinct:
        return []
    shown = ", ".join(f"“{_printable(name)}”" for name in distinct[:_NAMES_SHOWN])
    if (more := len(distinct) - _NAMES_SHOWN) > 0:
        shown = tr("{fields} and {more:,} more", fields=shown, more=more)
    return [tr("Fields that Memlens does not use were ignored: {fields}.", fields=shown)]


def _printable(name: str) -> str:
    masked = mask_secrets(name[:1_000])
    cut = masked if len(masked) <= _LONGEST_NAME else masked[:_LONGEST_NAME] + "…"
    return "".join(character if character.isprintable() else " " for character in cut)

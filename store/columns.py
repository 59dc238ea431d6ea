"""Column types, and the declaration of how each column of the owner's text is erased."""

import json
from datetime import UTC, date, datetime, timedelta
from enum import Enum, StrEnum, auto
from typing import Any

from sqlalchemy import Column, Dialect, ForeignKey, Integer, LargeBinary, Text, TypeDecorator
from sqlalchemy.types import TypeEngine

from store.records import ExceptionCase, Moment

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class Erase(Enum):
    """What forgetting does when a row that stays holds the forgotten text."""

    # A memory's own wording. It goes with its row; the owner decides about mentions.
    OFFER = auto()
    # The name of something that stays. Unless the plan finds that a blank does no harm, it is kept,
    # and the receipt counts it.
    KEEP_NAME = auto()
    # The forgotten text is cut out and the rest stays.
    BLANK = auto()
    # The whole value is dropped.
    CLEAR = auto()
    # Made again from the records that stay.
    REBUILD = auto()


def moment_to_text(moment: Moment) -> str:
    return moment.isoformat()


def moment_from_text(text: str) -> Moment:
    return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)


class Instant(TypeDecorator[datetime]):
    """When Memlens did something: microseconds since 1970, UTC."""

    impl = Integer
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else (value - _EPOCH) // _MICROSECOND

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _EPOCH + timedelta(microseconds=value)


class Id(TypeDecorator[str]):
    """One id, an actor, or several ids with spaces between."""

    impl = Text
    cache_ok = True


class Digest(TypeDecorator[bytes]):
    """A hash of something other than the owner's text."""

    impl = LargeBinary
    cache_ok = True


class MomentText(TypeDecorator[Moment]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Moment | None, dialect: Dialect) -> str | None:
        return None if value is None else moment_to_text(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Moment | None:
        return None if value is None else moment_from_text(value)


class Choice(TypeDecorator[StrEnum]):
    impl = Text
    cache_ok = True

    def __init__(self, choices: type[StrEnum]) -> None:
        super().__init__()
        self.choices = choices

    def process_bind_param(self, value: StrEnum | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> StrEnum | None:
        return None if value is None else self.choices(value)


class Choices(TypeDecorator[tuple[StrEnum, ...]]):
    impl = Text
    cache_ok = True

    def __init__(self, choices: type[StrEnum]) -> None:
        super().__init__()
        self.choices = choices

    def process_bind_param(self, value: tuple[StrEnum, ...] | None, dialect: Dialect) -> str:
        return " ".join(value or ())

    def process_result_value(self, value: str | None, dialect: Dialect) -> tuple[StrEnum, ...]:
        return tuple(map(self.choices, (value or "").split()))


def _to_json(value: list[Any]) -> str:
    # Unescaped and without keys, so that the raw bytes show the owner's words and no more.
    return json.dumps(value, ensure_ascii=False) if value else ""


class Lines(TypeDecorator[tuple[str, ...]]):
    """Single-line texts as a JSON array."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: tuple[str, ...] | None, dialect: Dialect) -> str:
        return _to_json(list(value or ()))

    def process_result_value(self, value: str | None, dialect: Dialect) -> tuple[str, ...]:
        return tuple(json.loads(value)) if value else ()


class ExceptionCases(TypeDecorator[tuple[ExceptionCase, ...]]):
    """A JSON array of [text] or [text, until]."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: tuple[ExceptionCase, ...] | None, dialect: Dialect) -> str:
        return _to_json(
            [[text, moment_to_text(until)] if until else [text] for text, until in value or ()]
        )

    def process_result_value(
        self, value: str | None, dialect: Dialect
    ) -> tuple[ExceptionCase, ...]:
        cases = json.loads(value) if value else ()
        return tuple(ExceptionCase(text, *map(moment_from_text, until)) for text, *until in cases)


TEXTLESS_TYPES = (Id, Digest, MomentText, Choice, Choices)


def owner_text(
    name: str, erase: Erase, type_: type[TypeEngine[Any]] = Text, *, required: bool = False
) -> Column[Any]:
    nullable = not required and type_ not in (Lines, ExceptionCases)
    return Column(name, type_, nullable=nullable, info={"erase": erase})


def belongs_to(name: str, target: str, *, nullable: bool = False, **options: Any) -> Column[Any]:
    """The row goes when its target is erased."""
    return Column(name, Id, ForeignKey(target, ondelete="CASCADE"), nullable=nullable, **options)


def refers_to(name: str, target: str) -> Column[Any]:
    """The reference goes when its target is erased; the row stays."""
    key = ForeignKey(target, ondelete="SET NULL", deferrable=True, initially="DEFERRED")
    return Column(name, Id, key, info={"sparse_index": True})

"""Finds and masks secrets in any proposal or record, before anything is written."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar

from app.review.secrets import holds_secret, mask_secrets
from app.translation import tr
from store.errors import MemlensError
from store.records import ExceptionCase

T = TypeVar("T")


class GateRefusedError(MemlensError):
    """The owner may repeat the request with `keep_sensitive`."""

    code = "sensitive"


class SecretRefusedError(GateRefusedError):
    code = "secret"

    def __init__(self) -> None:
        super().__init__(
            tr(
                "That looks like a password, key or other secret, so it was not stored. Secrets "
                "belong in a password manager."
            )
        )


def has_secret(record: Any) -> bool:
    """In any text of a proposal or record."""
    return any(map(holds_secret, texts_of(record)))


def without_secrets(record: T) -> T:
    masked: T = _masked(record)
    return masked


def _pair(record: Any) -> str:
    """An attribute such as "password" gives away what its value is."""
    return f"{record.attribute}: {record.value}" if getattr(record, "attribute", None) else ""


@cache
def _text_fields(record_type: Any) -> list[str]:
    ids = ("id", "changed_by", "merged_into", "replaces")
    return [f.name for f in fields(record_type) if f.name not in ids and not f.name.endswith("_id")]


def texts_of(value: Any) -> Iterator[str]:
    if type(value) is str:
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from texts_of(part)
    elif not isinstance(value, str) and is_dataclass(value):
        record_type: Any = type(value)
        for name in _text_fields(record_type):
            # Most fields are texts or enums, and an import asks this of every row.
            if not (part := getattr(value, name)):
                continue
            if type(part) is str:
                yield part
            elif not isinstance(part, str):
                yield from texts_of(part)
        if pair := _pair(value):
            yield pair


def _masked(value: Any) -> Any:
    if type(value) is str:
        return mask_secrets(value)
    if isinstance(value, ExceptionCase):
        return value._replace(text=mask_secrets(value.text))
    if isinstance(value, tuple):
        return tuple(map(_masked, value))
    if is_dataclass(value) and not isinstance(value, type):
        record_type: Any = type(value)
        names = _text_fields(record_type)
        record: Any = replace(value, **{name: _masked(getattr(value, name)) for name in names})
        if holds_secret(pair := _pair(record)):
            return replace(record, value=mask_secrets(pair).partition(": ")[2])
        return record
    return value

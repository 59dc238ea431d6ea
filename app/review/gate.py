"""The privacy gate: what must not be written, checked before anything is."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar

from app.review.secrets import holds_secret, mask_secrets
from store.errors import MemlensError
from store.records import ExceptionCase

T = TypeVar("T")


class SecretRefusedError(MemlensError):
    """The owner may repeat the request with `keep_sensitive`."""

    code = "secret"

    def __init__(self) -> None:
        super().__init__(
            "That looks like a password, key or other secret, so it was not stored. "
            "Secrets belong in a password manager."
        )


def has_secret(record: Any) -> bool:
    """In any text of a proposal or record."""
    return any(holds_secret(text) for text in texts_of(record)) or _names_a_secret(record)


def without_secrets(record: T) -> T:
    masked: Any = _mapped(record, mask_secrets)
    if _names_a_secret(masked):
        masked = replace(masked, value=mask_secrets(_pair(masked)).partition(": ")[2])
    result: T = masked
    return result


def _pair(record: Any) -> str:
    return f"{record.attribute}: {record.value}"


def _names_a_secret(record: Any) -> bool:
    """An attribute such as "password" gives away what its value is."""
    return bool(getattr(record, "attribute", None)) and holds_secret(_pair(record))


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
    elif is_dataclass(value):
        record_type: Any = type(value)
        for name in _text_fields(record_type):
            if part := getattr(value, name):
                yield from texts_of(part)


def _mapped(value: Any, change: Callable[[str], str]) -> Any:
    if type(value) is str:
        return change(value)
    if isinstance(value, ExceptionCase):
        return value._replace(text=change(value.text))
    if isinstance(value, tuple):
        return tuple(_mapped(part, change) for part in value)
    if is_dataclass(value) and not isinstance(value, type):
        record_type: Any = type(value)
        names = _text_fields(record_type)
        return replace(value, **{name: _mapped(getattr(value, name), change) for name in names})
    return value

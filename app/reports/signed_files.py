"""Reads a saved receipt or report, and finds out whether its signature fits."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.exchange.readers.files import is_vault_database, load_bytes
from app.exchange.readers.text import decode
from app.reports.signing import (
    SIGNATURE_MARK,
    SUMMARY_MARK,
    is_signed_by,
    signed_bytes,
    unsigned_fields,
)
from app.translation import tr
from store.errors import InvalidInputError

MOST_MEGABYTES = 32
DEEPEST = 20

_ENDINGS = [
    re.compile(
        rf"{start}{SUMMARY_MARK}(?P<summary>\{{.*\}}){end}\n"
        rf"{start}{SIGNATURE_MARK}(?P<signature>[0-9a-f]{{128}}){end}"
    )
    for start, end in (("<!-- ", " -->"), ("", ""))
]
_UNSIGNED = tr(
    "It has no signature. Memlens signs receipts and reports that a name occurs nowhere, but not "
    "audits or reports about a person. A copy that a browser saved, or a PDF, may have lost it."
)


@dataclass(frozen=True, slots=True)
class SignedFile:
    # A JSON document, or a page's summary. None if the signature does not fit.
    fields: dict[str, Any] | None
    # Fields that stand beside the signed ones.
    unsigned: tuple[str, ...] = ()


_ALTERED = SignedFile(None)


class _RepeatedFieldError(Exception):
    """A reader would see one value, and the signature cover the other."""


def read_signed(path: Path) -> SignedFile:
    """Raises InvalidInputError if the file does not even claim to be signed."""
    try:
        text, guesses = decode(_bytes_of(path))
        if text.lstrip().startswith(("{", "[")):
            return _document(text)
        # A browser would show other letters than those that were guessed.
        return _page(text, readable=not (guesses and text.startswith("<")))
    except _RepeatedFieldError:
        return _ALTERED
    except InvalidInputError as error:
        raise InvalidInputError(
            tr("{path} cannot be checked. {error}", path=path, error=error)
        ) from None


def _bytes_of(path: Path) -> bytes:
    if is_vault_database(path):
        raise InvalidInputError(tr("It is a vault’s database, not a saved receipt or report."))
    with suppress(OSError, ValueError):
        if path.stat().st_size > MOST_MEGABYTES * 2**20:
            raise InvalidInputError(
                tr(
                    "It is larger than {most_megabytes} MB, which no report is.",
                    most_megabytes=MOST_MEGABYTES,
                )
            )
    if not (content := load_bytes(path)).strip():
        raise InvalidInputError(tr("It is empty."))
    return content


def _document(text: str) -> SignedFile:
    fields = _parsed(text)
    if not isinstance(fields, dict) or isinstance(fields.get("receipts"), list):
        raise InvalidInputError(
            tr("It is a list. Save each receipt or report in a file of its own.")
        )
    if "signature" not in fields:
        raise InvalidInputError(_UNSIGNED)
    if not _fits(fields, fields["signature"], signed_bytes(fields)):
        return _ALTERED
    return SignedFile(fields, tuple(unsigned_fields(fields)))


def _page(text: str, *, readable: bool) -> SignedFile:
    if SIGNATURE_MARK not in text and SUMMARY_MARK not in text:
        if '"signature":' in text:
            raise InvalidInputError(tr("It has other text before its JSON. Remove that text."))
        raise InvalidInputError(_UNSIGNED)
    *above, last = text.rstrip(" \t\n").rsplit("\n", 2)
    ending = "\n".join([*above[-1:], last])
    match = next(filter(None, (one.fullmatch(ending) for one in _ENDINGS)), None)
    if not (match and readable):
        return _ALTERED
    try:
        summary = _parsed(match["summary"])
    except InvalidInputError:
        return _ALTERED
    covered = "\n".join([*above, ""]).encode(errors="surrogatepass")
    return SignedFile(summary) if _fits(summary, match["signature"], covered) else _ALTERED


def _fits(fields: dict[str, Any], signature: object, content: bytes) -> bool:
    key = fields.get("public_key")
    if not (isinstance(key, str) and isinstance(signature, str)):
        return False
    return is_signed_by(key, signature, content)


def _parsed(text: str) -> Any:
    too_deep = InvalidInputError(
        tr("It is nested more than {deepest} deep, which no report is.", deepest=DEEPEST)
    )
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise InvalidInputError(
            tr(
                "It is not valid JSON at line {lineno:,}. It may be cut short or edited.",
                lineno=error.lineno,
            )
        ) from None
    except ValueError:
        raise InvalidInputError(tr("It has a number that is too long to read.")) from None
    level = [value]
    for _ in range(DEEPEST):
        holders = (one for one in level if isinstance(one, dict | list))
        level = [x for one in holders for x in (one.values() if isinstance(one, dict) else one)]
    if level:
        raise too_deep
    return value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise _RepeatedFieldError
    return fields

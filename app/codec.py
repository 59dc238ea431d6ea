"""Records to and from plain JSON values, for exports, receipts and erasure jobs."""

from datetime import date, datetime
from enum import Enum
from typing import Any, TypeVar

from cattrs import BaseValidationError, Converter, transform_error

from store.columns import moment_from_text, moment_to_text
from store.errors import InvalidInputError
from store.records import ExceptionCase, Moment

T = TypeVar("T")

_YEARS = range(1900, 3100)


def _moment(text: str, _: object = None) -> Moment:
    moment = moment_from_text(text)
    if moment.year not in _YEARS or (isinstance(moment, datetime) and moment.tzinfo is None):
        raise ValueError
    return moment


def _instant(text: str, _: object) -> datetime:
    moment = _moment(text)
    if not isinstance(moment, datetime):
        raise ValueError
    return moment


def _exactly(value: Any, wanted: type) -> Any:
    """By default anything would be turned into a string or a truth value."""
    if issubclass(wanted, Enum):
        return wanted(value)
    if type(value) is not wanted:
        raise TypeError
    return value


def _exception_case(plain: dict[str, Any], _: object) -> ExceptionCase:
    until = plain.get("until")
    return ExceptionCase(_exactly(plain["text"], str), until and _moment(until))


_converter = Converter(unstruct_collection_overrides={frozenset: sorted, tuple: list})
for _type in (str, bool, int):
    _converter.register_structure_hook(_type, _exactly)
_converter.register_structure_hook(datetime, _instant)
_converter.register_structure_hook(date | datetime | None, lambda text, _: text and _moment(text))
_converter.register_structure_hook(ExceptionCase, _exception_case)
_converter.register_unstructure_hook(date, moment_to_text)
_converter.register_unstructure_hook(
    ExceptionCase, lambda case: {"text": case.text, "until": to_plain(case.until)}
)


def to_plain(value: object) -> Any:
    return _converter.unstructure(value)


def from_plain(plain: object, record_type: type[T]) -> T:
    try:
        return _converter.structure(plain, record_type)
    except (BaseValidationError, TypeError, AttributeError) as error:
        causes = transform_error(error, path="", format_exception=_cause)
        raise InvalidInputError("; ".join(causes).replace(" @ .", ": ") + ".") from None


def _cause(error: BaseException, _: object) -> str:
    # Never the value itself: it may be a secret.
    return "A field is missing" if isinstance(error, KeyError) else "A field is not valid"

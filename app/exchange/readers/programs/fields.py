"""The fields and dates of another program's records, however they are spelled."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from app.dates import parse_moment, shows_day_first
from app.exchange.readers.records import Number, field_key, text_of
from app.review.secrets import holds_secret
from app.translation import tr, trn
from store.errors import InvalidInputError
from store.records import Moment

_SEPARATORS = dict.fromkeys(b" \t\n_.:*-")
_UNUSABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_NO_DATE = frozenset({"", "none", "null", "nan", "nat"})
# Seconds or milliseconds since 1970, from 1973 on.
_TIMESTAMP = re.compile(r"(\d{9,10}(?:\.\d+)?)|(\d{12,13})(?:\.0+)?", re.ASCII)
_ENDS_IN_ZONE = re.compile(r"(?:Z|UTC?|GMT|[+-][\d:]+)$", re.IGNORECASE)
_LONGEST_QUOTED_DATE = 40


class Fields(dict[str, object]):
    """An object or a row as it was written. Its methods take created_at for createdAt too."""

    __slots__ = ("_by_key", "last_line", "line")

    def __init__(self, pairs: Iterable[tuple[str, object]] = (), line: int = 1) -> None:
        super().__init__(pairs)
        self.line = self.last_line = line
        self._by_key: dict[str, object] | None = None

    def has(self, *names: str) -> bool:
        """Whether all are there, even as null."""
        return all(name in self or _ascii_key(name) in self._keyed() for name in names)

    def value(self, *names: str) -> object:
        """That of the first name that has one."""
        for name in names:
            found = self[name] if name in self else self._keyed().get(_ascii_key(name))
            if found is not None:
                return found
        return None

    def text(self, *names: str) -> str | None:
        """Raises BadRecordError when it is damaged or not text."""
        return text_of(self.value(*names), names[0])

    def label(self, *names: str) -> str | None:
        """An id or a name, on one line. An unusable one is absent, and costs no memory."""
        found = self.value(*names)
        text = " ".join(found.rstrip("\x00").split()) if isinstance(found, str) else ""
        return text if text and not _UNUSABLE.search(text) else None

    def child(self, *names: str) -> "Fields":
        """The object under a name, or an empty one."""
        found = self.value(*names)
        return found if isinstance(found, Fields) else Fields(line=self.line)

    def children(self, *names: str) -> "list[Fields]":
        """The objects in the list under a name."""
        found = self.value(*names)
        return [one for one in found if isinstance(one, Fields)] if isinstance(found, list) else []

    def _keyed(self) -> dict[str, object]:
        if self._by_key is None:
            self._by_key = {
                _ascii_key(name) if name.isascii() else field_key(name): value
                for name, value in self.items()
            }
        return self._by_key


def _ascii_key(name: str) -> str:
    """`field_key` for ASCII, several times faster."""
    return name.lower().translate(_SEPARATORS)


class Dates:
    """Reads one file's dates. A bad one is lost alone, and `notes` names the cause."""

    def __init__(self, written: Iterable[object] = (), *, bare_is_utc: bool = False) -> None:
        """A 25/12/2026 among `written` settles 03/04/2026. A bare time is local by default."""
        orders = {shows_day_first(one) for one in written if isinstance(one, str)} - {None}
        self._day_first = orders.pop() if len(orders) == 1 else None
        self._bare_is_utc = bare_is_utc
        self._lost = 0
        self._first_cause = ""

    def read(self, fields: Fields, *names: str) -> Moment | None:
        """The first of these fields that holds a date."""
        for name in names:
            try:
                if moment := self._parse(fields.value(name)):
                    return moment
            except InvalidInputError as error:
                self._lost += 1
                self._first_cause = self._first_cause or tr(
                    "In “{name}”, {error}", name=name, error=error
                )
                # An earlier time in its place would be a wrong one.
                return None
        return None

    def notes(self) -> list[str]:
        notes = []
        if self._day_first is not None:
            notes.append(
                tr("Dates were read with the day first.")
                if self._day_first
                else tr("Dates were read with the month first.")
            )
        if self._lost:
            notes.append(
                trn(
                    "{count} date was unclear and left out. {cause}",
                    "{count} dates were unclear and left out. {cause}",
                    self._lost,
                    cause=self._first_cause,
                )
            )
        return notes

    def _parse(self, value: object) -> Moment | None:
        if value is None:
            return None
        text = value.strip() if isinstance(value, str) else "?"
        if text.lower() in _NO_DATE or (isinstance(value, Number) and text == "0"):
            return None
        if stamp := _TIMESTAMP.fullmatch(text):
            seconds = float(stamp[1]) if stamp[1] else int(stamp[2]) / 1000
            return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)
        try:
            moment = parse_moment(text, day_first=self._day_first)
        except InvalidInputError:
            like_a_date = len(text) <= _LONGEST_QUOTED_DATE and any(map(str.isdigit, text))
            if like_a_date and text.isprintable() and not holds_secret(text):
                raise
            raise InvalidInputError(
                tr("the value is not a date. Write it like 2026-03-25.")
            ) from None
        if self._bare_is_utc and isinstance(moment, datetime) and not _ENDS_IN_ZONE.search(text):
            return moment.replace(tzinfo=UTC)
        return moment

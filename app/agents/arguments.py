"""Reads an agent's arguments, and says plainly what is wrong with one."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, TypeVar

from app.dates import parse_moment
from app.review.limits import LONGEST_DETAIL, tidy_text
from store.errors import InvalidInputError
from store.records import Moment

E = TypeVar("E", bound=StrEnum)


class Arguments:
    def __init__(self, given: Mapping[str, Any]) -> None:
        self.given = given

    def text(self, name: str, longest: int = LONGEST_DETAIL) -> str | None:
        value = self.given.get(name)
        if isinstance(value, int | float) and not isinstance(value, bool):
            value = str(value)
        if value is not None and not isinstance(value, str):
            raise InvalidInputError(f"“{name}” must be text.")
        return tidy_text(value, name, longest)

    def required(self, name: str, longest: int = LONGEST_DETAIL) -> str:
        if (value := self.text(name, longest)) is None:
            raise InvalidInputError(f"“{name}” is missing or empty.")
        return value

    def project(self) -> str | None:
        """Empty, which means personal, differs from left out."""
        return None if self.given.get("project") is None else self.text("project") or ""

    def texts(self, name: str) -> tuple[str, ...]:
        """One text or a list of them."""
        value = self.given.get(name)
        listed = value if isinstance(value, list) else [value]
        return tuple(text for one in listed if (text := Arguments({name: one}).text(name)))

    def choice(self, name: str, choices: type[E]) -> E | None:
        if (value := self.text(name)) is None:
            return None
        try:
            return choices(value.lower().replace(" ", "_").replace("-", "_"))
        except ValueError:
            raise InvalidInputError(f"“{name}” must be one of: {', '.join(choices)}.") from None

    def moment(self, name: str) -> Moment | None:
        value = self.text(name)
        return parse_moment(value) if value else None

    def number(self, name: str, default: int, most: int) -> int:
        """More than the most gives the most."""
        value = self.given.get(name)
        if value is None:
            return default
        if isinstance(value, bool) or not isinstance(value, int) or value < 1:
            raise InvalidInputError(f"“{name}” must be a whole number, 1 or more.")
        return min(value, most)

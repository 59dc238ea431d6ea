"""Reads the reference server's arguments, which mean what they do in its memory file."""

from collections.abc import Sized
from typing import NamedTuple

from app.agents.arguments import Arguments
from app.agents.protocol import LimitError
from app.exchange.readers.mcp_memory import read_entity, relation_words
from app.exchange.readers.records import BadRecordError
from app.review.limits import LONGEST_NAME, LONGEST_STATEMENT
from app.review.proposal import EntityRef
from store.errors import InvalidInputError

MOST_AT_ONCE = 200


class Relation(NamedTuple):
    start: str
    type: str
    end: str

    @property
    def words(self) -> str:
        try:
            return relation_words(self.type)
        except BadRecordError as error:
            raise InvalidInputError(str(error)) from None

    def as_json(self) -> dict[str, str]:
        return {"from": self.start, "to": self.end, "relationType": self.type}


def records(given: Arguments, name: str) -> list[Arguments]:
    items = _list(given, name)
    if not all(isinstance(item, dict) for item in items):
        raise InvalidInputError(f"“{name}” must be a list of objects.")
    return [Arguments(item) for item in items if isinstance(item, dict)]


def texts(given: Arguments, name: str) -> list[str]:
    """Empty ones are left out."""
    read = (Arguments({name: item}).text(name, LONGEST_STATEMENT) for item in _list(given, name))
    return [text for text in read if text]


def entity_ref(given: Arguments) -> EntityRef:
    name, type_ = given.required("name", LONGEST_NAME), given.text("entityType", LONGEST_NAME)
    return read_entity({"name": name, "entitytype": type_})


def relations(given: Arguments) -> list[Relation]:
    return [
        Relation(
            one.required("from", LONGEST_NAME),
            one.required("relationType", LONGEST_STATEMENT),
            one.required("to", LONGEST_NAME),
        )
        for one in records(given, "relations")
    ]


def check_count(items: Sized) -> None:
    if len(items) > MOST_AT_ONCE:
        raise LimitError(
            f"One call can hold {MOST_AT_ONCE} items, and this one has {len(items):,}. "
            "Nothing was done. Send them in parts."
        )


def _list(given: Arguments, name: str) -> list[object]:
    if not isinstance(items := given.given.get(name), list):
        raise InvalidInputError(f"“{name}” must be a list.")
    check_count(items)
    return items

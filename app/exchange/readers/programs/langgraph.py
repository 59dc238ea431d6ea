"""LangGraph's SqliteStore: JSON values under a namespace and a key."""

from itertools import pairwise

from app.exchange.readers.programs.fields import Dates, Fields
from app.exchange.readers.programs.stored_values import statements_in
from app.exchange.readers.programs.tables import Tables
from app.exchange.readers.programs.users import OWNER, person_of
from app.exchange.readers.records import BadRecordError, add_problem, ignored_note
from app.exchange.reading import FreeText, Item, Reading
from app.review.proposal import EntityRef, Proposal
from store.vocabulary import EntityKind, SourceFormat, SourceType

_COLUMNS = ("prefix", "key", "value", "created_at", "updated_at", "expires_at")
_BEFORE_A_PERSON = frozenset({"user", "users", "people", "person", "customers", "contacts"})
_BEFORE_A_PROJECT = frozenset({"project", "projects"})
# Often beside a user's id, as in ("memories", "ida"), but as well beside a topic.
_BESIDE_A_USER = frozenset({"memories", "memory", "profile", "profiles", "preferences"})
# These mean the owner as a user's id, but not as a part of any namespace.
_TOO_COMMON = frozenset({"user", "default"})
_LONGEST_PLACE = 300


def read(tables: Tables) -> Reading | None:
    if not tables.has("store", "prefix", "key", "value"):
        return None
    reading = Reading(SourceFormat.LANGGRAPH)
    dates = Dates(bare_is_utc=True)
    ignored: dict[str, None] = {}
    clues: dict[str, tuple[EntityRef | None, FreeText]] = {}
    rows = 0
    for row in tables.rows("store", *_COLUMNS):
        rows += 1
        try:
            namespace = row.text("prefix") or ""
            if namespace not in clues:
                clues[namespace] = _clues(namespace.split("."))
            reading.items += _items(row, namespace, *clues[namespace], dates, ignored)
        except BadRecordError as error:
            add_problem(reading.problems, row.line, str(error))
    reading.counts = {"memories": len(reading.items), "values": rows, "namespaces": len(clues)}
    reading.notes += ignored_note(ignored) + dates.notes()
    return reading


def _items(
    row: Fields,
    namespace: str,
    subject: EntityRef | None,
    clues: FreeText,
    dates: Dates,
    ignored: dict[str, None],
) -> list[Item]:
    place = f"{namespace}/{row.text('key') or ''}"
    statements, unused = statements_in(row.text("value") or "", place)
    ignored |= dict.fromkeys(unused)
    said_at, expires = dates.read(row, "updated_at", "created_at"), dates.read(row, "expires_at")
    items = []
    for part, statement in statements.items():
        proposal = Proposal(
            statement,
            subject=subject,
            source_type=SourceType.OBSERVED,
            said_at=said_at,
            expires=expires,
            source_ref=f"LangGraph {place[:_LONGEST_PLACE]}",
        )
        key = f"{place}#{part}" if part else place
        items.append(Item(row.line, proposal, key=key, free_text=clues))
    return items


def _clues(parts: list[str]) -> tuple[EntityRef | None, FreeText]:
    """The subject where the namespace gives one outright, and what it only suggests."""
    pairs = [(one.lower(), other) for one, other in pairwise(parts)]
    projects = tuple(
        EntityRef(name, EntityKind.PROJECT)
        for label, name in pairs
        if label in _BEFORE_A_PROJECT and person_of(name)
    )
    named = [person_of(name) for label, name in pairs if label in _BEFORE_A_PERSON]
    if person := next(filter(None, named), None):
        return person, FreeText(about_owner=person == OWNER, likely=projects)
    others = {person_of(one) for one in parts if one.lower() not in _TOO_COMMON} - {None}
    if OWNER in others or parts[-1].lower() == "user":
        return OWNER, FreeText(about_owner=True, likely=projects)
    beside_user = _BESIDE_A_USER.intersection(map(str.lower, parts))
    if beside_user and len(others) == 1 and not (projects or named):
        return None, FreeText(likely=tuple(filter(None, others)))
    return None, FreeText(likely=projects)

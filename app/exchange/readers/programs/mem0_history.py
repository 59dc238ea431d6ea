"""mem0's log of changes (history.db, or memory.db from TypeScript), replayed into memories."""

from dataclasses import dataclass, field

from app.exchange.readers.programs.fields import Dates, Fields
from app.exchange.readers.programs.tables import Tables
from app.exchange.readers.records import BadRecordError, add_problem, required_text
from app.exchange.reading import FreeText, Item, Reading
from app.review.proposal import Past, Proposal, Standing, Wording
from app.translation import tr
from app.wording import counted
from store.records import Moment
from store.vocabulary import SourceFormat, SourceType

# A table and the columns that tell it, for Python's generations and for TypeScript.
_LOGS = (
    ("history", "memory_id", "event", "old_memory"),
    ("history", "memory_id", "event", "prev_value"),
    ("memory_history", "memory_id", "action", "previous_value"),
)
_OLD = ("old_memory", "prev_value", "previous_value")
_NEW = ("new_memory", "new_value")
_EVENT = ("event", "action")
_COLUMNS = (*_OLD, *_NEW, *_EVENT, "memory_id", "created_at", "updated_at", "timestamp", "actor_id")
_USERS_MIX = tr(
    "mem0’s history does not say whose each memory is, so the memories of all its users are "
    "mixed here. It also has no expiry dates. The result of get_all(), saved as JSON, has both."
)


@dataclass(slots=True)
class _Life:
    row: int
    wordings: list[Wording] = field(default_factory=list)
    actor: str | None = None
    standing: Standing = Standing.IN_USE
    ended_at: Moment | None = None

    def reword(self, statement: str | None, written_at: Moment | None) -> None:
        # A change of metadata alone is logged as an update too.
        if statement and (not self.wordings or self.wordings[-1].statement != statement):
            self.wordings.append(Wording(statement, written_at))


def read(tables: Tables) -> Reading | None:
    table = next((shape[0] for shape in _LOGS if tables.has(*shape)), None)
    if table is None:
        return None
    reading = Reading(SourceFormat.MEM0_HISTORY, notes=[_USERS_MIX])
    dates = Dates(bare_is_utc=True)
    lives: dict[str, _Life] = {}
    changes = 0
    for row in tables.rows(table, *_COLUMNS):
        try:
            _replay(row, lives, dates)
            changes += 1
        except BadRecordError as error:
            add_problem(reading.problems, row.line, str(error))
    reading.items = [_item(key, life) for key, life in lives.items() if life.wordings]
    reading.counts = {"memories": len(reading.items), "changes": changes}
    if messages := _count_messages(tables):
        reading.counts["messages"] = messages
        held = counted(messages, "chat message")
        reading.notes.append(
            tr(
                "Its “messages” table also holds the text of {messages}. That text is not "
                "imported.",
                messages=held,
            )
        )
    reading.notes += dates.notes()
    return reading


def _count_messages(tables: Tables) -> int:
    return sum(1 for _ in tables.rows("messages")) if tables.has("messages", "content") else 0


def _replay(row: Fields, lives: dict[str, _Life], dates: Dates) -> None:
    key = required_text(row.value("memory_id"), "memory_id")
    event = (row.label(*_EVENT) or "").upper()
    if event not in ("ADD", "UPDATE", "DELETE"):
        raise BadRecordError(tr("Its event is none of ADD, UPDATE and DELETE."))
    # A deletion counts even when its copy of the text is damaged.
    old = _undamaged(row, *_OLD)
    new = None if event == "DELETE" else required_text(row.value(*_NEW), "new_memory")
    life = lives.setdefault(key, _Life(row.line))
    # On every row, created_at is when the memory was first added.
    at = dates.read(row, "created_at" if event == "ADD" else "updated_at", "timestamp")
    # It is new only where the log has a gap, and then its time is unknown.
    life.reword(old, None)
    life.reword(new, at)
    life.row, life.actor = row.line, row.label("actor_id") or life.actor
    life.standing, life.ended_at = (Standing.IN_USE, None) if new else (Standing.DELETED, at)


def _undamaged(row: Fields, *names: str) -> str | None:
    try:
        return row.text(*names)
    except BadRecordError:
        return None


def _item(key: str, life: _Life) -> Item:
    *earlier, last = life.wordings
    past = Past(life.standing, life.ended_at, tuple(earlier))
    proposal = Proposal(
        last.statement,
        source_type=SourceType.OBSERVED,
        said_at=last.written_at,
        source_ref=f"mem0 {key}",
        speaker=life.actor,
        past=None if past == Past() else past,
    )
    return Item(life.row, proposal, key=key, free_text=FreeText())

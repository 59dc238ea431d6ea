"""Finds messages by their words and meaning, within what the reader may see."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime

from app.conversations.reading import MessageView
from app.conversations.search.query import read_query
from app.recall import LONGEST_QUESTION
from app.review.limits import tidy_text
from store.days import local_day
from store.tables.conditions import Readable
from store.transaction import Transaction
from store.vault import Vault
from store.words import Span

USUAL_MESSAGES = 10
MOST_MESSAGES = 100


@dataclass(frozen=True, slots=True)
class Found:
    message: MessageView
    # Where its text has the words sought. It may have none, and be found for its meaning, its
    # date or the turns around it.
    spans: tuple[Span, ...]
    # Without any, the part that is closest in meaning, if that is known.
    closest: Span | None = None

    @property
    def places(self) -> tuple[Span, ...]:
        """Where to look, which is not always something to mark."""
        return self.spans or (self.closest or (0, 0),)


def search_messages(
    vault: Vault, query: str, project_id: str | None = None, limit: int = MOST_MESSAGES
) -> list[Found]:
    """The owner's search, best first."""
    with vault.read() as tx:
        family = frozenset(tx.entities.family_ids([project_id])) if project_id else None
        reader = Readable(family, personal=not project_id)
        return find_messages(tx, query, reader, limit, local_day(vault.clock()))


def find_messages(
    tx: Transaction, query: str, reader: Readable, limit: int, today: date | None = None
) -> list[Found]:
    # It needs numpy, which most commands and many a server never do.
    from app.conversations.search.results import results

    today = today or local_day(datetime.now(UTC))
    asked = read_query(tidy_text(query, "query", LONGEST_QUESTION) or "", today)
    if not (asked.words or asked.period.days):
        return []
    return [Found(*one) for one in results(tx, asked, reader, limit)]


def excerpt(text: str, spans: Sequence[Span], longest: int) -> str:
    """The stretch of a long text that has most of the matches."""
    if len(text) <= longest:
        return text
    starts = [start for start, _ in spans] or [0]
    lead = longest // 4
    best = max(range(len(starts)), key=lambda at: bisect(starts, starts[at] + longest - lead) - at)
    start = max(min(starts[best] - lead, len(text) - longest), 0)
    end = start + longest
    return ("…" if start else "") + text[start:end].strip() + ("…" if end < len(text) else "")

"""Makes the best of a shortlist into results, each with the place to look at."""

from collections.abc import Iterator

from app.conversations.reading import MessageView
from app.conversations.search.closest import closest_part
from app.conversations.search.query import Query
from app.conversations.search.ranking import Shortlist
from app.conversations.search.scoring import CLOSE_ENOUGH
from app.search.marks import match_spans
from store.tables.conditions import Readable
from store.transaction import Transaction
from store.words import Span


def results(
    tx: Transaction, query: Query, reader: Readable, limit: int
) -> Iterator[tuple[MessageView, tuple[Span, ...], Span | None]]:
    """A message, its matches, and without any the part that is closest in meaning."""
    shortlist = Shortlist(tx, query, reader, limit)
    for id_ in shortlist.best():
        message = shortlist.showing.shown(id_)
        spans = tuple(match_spans(message.text, query.forms))
        if spans or shortlist.vector is None:
            yield message, spans, None
        elif not shortlist.showing.is_cut(id_):
            closest = closest_part(tx, shortlist.vector, message.text, id_)
            yield message, (), closest.span if closest else None
        elif not shortlist.is_by_meaning_alone(id_):
            yield message, (), None
        else:
            # Its vectors may have been made under other rules, of what is now hidden.
            closest = closest_part(tx, shortlist.vector, message.text)
            if closest and closest.closeness >= CLOSE_ENOUGH:
                yield message, (), closest.span

"""The memories that bear on a brief's topic in other words than its own."""

from app.meaning.access import meaning_of
from app.meaning.gist import names_of, without_names
from store.records import Entity
from store.tables.pools import Pool
from store.transaction import Transaction

_CLOSE = 0.35
_MOST = 5


def close_to_topic(
    tx: Transaction, topic: str | None, project: Entity | None, pool: Pool
) -> list[int]:
    """Their `seq`s. There are none while search by meaning is off."""
    if not topic or not (meaning := meaning_of(tx)):
        return []
    gist = without_names(topic, names_of([project] if project else []))
    if (vector := meaning.query_vector(gist)) is None:
        return []
    return [seq for seq, _ in meaning.memories(vector, pool).closeness.best(_MOST, _CLOSE)]

"""A stored summary as it reads at a moment."""

from collections.abc import Sequence
from datetime import datetime

from app.beliefs.ageing import has_passed, in_force
from app.briefs.remarks import HEDGES
from app.recall.disputes import Disputes
from store.records import Memory
from store.tables.conditions import AllOf
from store.tables.pools import Pool
from store.transaction import Transaction


def summary_of(tx: Transaction, entity_id: str, now: datetime) -> str:
    """One line. It gives no rule without its exceptions, and nothing doubtful as settled."""
    lines = dict(tx.summaries.lines(entity_id))
    stored = tx.memories.get(lines)
    # An end date may have passed without having been acted on yet.
    shown = [one for one in stored.values() if not (one.expires and has_passed(one.expires, now))]
    disputes = Disputes(tx, Pool(AllOf(), now))
    around = {memory.id: disputes.around(memory, shown) for memory in shown}
    outranked = {one.id for dispute in around.values() for one in dispute.outranked}
    return " ".join(
        _sentence(texts, stored[id_], now, disputed=bool(around[id_].equals))
        for id_, texts in lines.items()
        if id_ in around and id_ not in outranked
    )


def _sentence(texts: Sequence[str], memory: Memory, now: datetime, *, disputed: bool) -> str:
    statement, *exceptions = (part.rstrip(".") for part in texts)
    holding = in_force(memory.exceptions, now)
    qualifiers = [
        *([HEDGES[memory.certainty]] if memory.certainty in HEDGES else []),
        *(["another memory disagrees"] if disputed else []),
        *(
            f"exception: {text}"
            for text, case in zip(exceptions, memory.exceptions, strict=False)
            if case in holding
        ),
    ]
    sentence = f"{statement} ({'; '.join(dict.fromkeys(qualifiers))})" if qualifiers else statement
    return sentence if sentence.endswith(("!", "?", "。")) else f"{sentence}."

"""The short summary of a person or project, made from its current memories alone."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from app.beliefs.ageing import has_passed, in_force
from app.review.limits import LONGEST_QUOTE, tidy_line
from store.records import Memory
from store.transaction import Transaction
from store.vocabulary import Certainty

SUMMARY_LENGTH = 4

_HEDGES = {
    Certainty.PROPOSED: "proposed, not approved",
    Certainty.CONSIDERED: "only considered",
    Certainty.UNVERIFIED: "not verified",
}


def rebuild_summaries(tx: Transaction, entity_ids: Collection[str]) -> None:
    if not entity_ids:
        return
    targets = {entity.id for entity in tx.entities.resolve(entity_ids).values()}
    tx.summaries.clear(targets.union(entity_ids))
    families: dict[str, set[str]] = defaultdict(set)
    for member, target in tx.entities.resolve(tx.entities.family_ids(targets)).items():
        families[target.id].add(member)
    chosen = {
        target: tx.listing.weightiest(frozenset(family), SUMMARY_LENGTH)
        for target, family in families.items()
    }
    memories = tx.memories.get(id_ for ids in chosen.values() for id_ in ids)
    for entity_id, ids in chosen.items():
        tx.summaries.add(entity_id, [(id_, _stored_texts(memories[id_])) for id_ in ids])


def summary_of(tx: Transaction, entity_id: str, now: datetime | None = None) -> str:
    """One line. A rule never appears without its exceptions, nor a proposal as settled."""
    lines = tx.summaries.lines(entity_id)
    memories = tx.memories.get(memory_id for memory_id, _ in lines)
    # An end date may have passed without having been acted on yet.
    over = {m.id for m in memories.values() if now and m.expires and has_passed(m.expires, now)}
    return " ".join(_sentence(texts, memories[id_], now) for id_, texts in lines if id_ not in over)


def _stored_texts(memory: Memory) -> tuple[str, ...]:
    # Only the owner's words are stored, so that none of ours is mistaken for a leftover.
    texts = (memory.statement, *(case.text for case in memory.exceptions))
    return tuple(tidy_line(text, "statement", LONGEST_QUOTE) or "" for text in texts)


def _sentence(texts: tuple[str, ...], memory: Memory, now: datetime | None) -> str:
    statement, *exceptions = (part.rstrip(".") for part in texts)
    holding = in_force(memory.exceptions, now) if now else memory.exceptions
    qualifiers = [
        f"exception: {text}"
        for text, case in zip(exceptions, memory.exceptions, strict=False)
        if case in holding
    ]
    if memory.certainty in _HEDGES:
        qualifiers.insert(0, _HEDGES[memory.certainty])
    sentence = f"{statement} ({'; '.join(dict.fromkeys(qualifiers))})" if qualifiers else statement
    return sentence if sentence.endswith(("!", "?", "。")) else f"{sentence}."

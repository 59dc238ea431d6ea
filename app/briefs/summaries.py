"""The short summary of a person or project, made from its current memories alone."""

from collections import defaultdict
from collections.abc import Collection

from app.review.limits import LONGEST_QUOTE, tidy_line
from store.records import Memory
from store.transaction import Transaction

SUMMARY_LENGTH = 4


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
        tx.summaries.add(entity_id, [(id_, summary_texts(memories[id_])) for id_ in ids])


def summary_texts(memory: Memory) -> tuple[str, ...]:
    # Only the owner's words are stored, so that none of ours is mistaken for a leftover.
    texts = (memory.statement, *(case.text for case in memory.exceptions))
    return tuple(tidy_line(text, "statement", LONGEST_QUOTE) or "" for text in texts)

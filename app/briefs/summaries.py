"""The short summary of a person or project, made from its current memories alone."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain

from app.review.limits import LONGEST_QUOTE, tidy_line
from store.records import Memory
from store.transaction import Transaction
from store.vocabulary import Status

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
        target: tx.summaries.weightiest_about(family, SUMMARY_LENGTH)
        for target, family in families.items()
    }
    memories = tx.memories.get(id_ for ids in chosen.values() for id_ in ids)
    for entity_id, ids in chosen.items():
        tx.summaries.add(entity_id, [(id_, summary_texts(memories[id_])) for id_ in ids])


def update_summaries(
    tx: Transaction, added: Iterable[Memory], revised: Collection[tuple[Memory, Memory]]
) -> None:
    """After these were stored. While a summary's own lines hold, only these can displace them."""
    touched: dict[str, list[str]] = defaultdict(list)
    for memory in chain(added, *revised):
        for entity_id in memory.entity_ids if memory.status is Status.CURRENT else ():
            touched[entity_id].append(memory.id)
    contenders: dict[str, list[str]] = defaultdict(list)
    for entity_id, target in tx.entities.resolve(touched).items():
        contenders[target.id] += touched[entity_id]
    weakened = {old.id for old, new in revised if not _weighs_no_less(old, new)}
    refiled = {old.id for old, new in revised if old.entity_ids != new.entity_ids}
    anew = set()
    for entity_id, ids in contenders.items():
        lines = tx.summaries.lines(entity_id)
        present = [id_ for id_, _ in lines]
        holds = len(lines) == SUMMARY_LENGTH and weakened.isdisjoint(present)
        if not holds or not refiled.isdisjoint(ids):
            anew.add(entity_id)
            continue
        chosen = tx.summaries.weightiest_among(present + ids, SUMMARY_LENGTH)
        if chosen != present or not set(present).isdisjoint(ids):
            memories = tx.memories.get(chosen)
            tx.summaries.clear([entity_id])
            tx.summaries.add(entity_id, [(id_, summary_texts(memories[id_])) for id_ in chosen])
    rebuild_summaries(tx, anew)


def _weighs_no_less(old: Memory, new: Memory) -> bool:
    return (
        _standing(new) == _standing(old)
        and new.pinned >= old.pinned
        and new.base_confidence >= old.base_confidence
    )


def _standing(memory: Memory) -> tuple[object, ...]:
    unnamed = memory.attribute is None and memory.relation is None
    dated = memory.said_at or memory.created_at
    return memory.status, memory.sensitive, memory.kind, unnamed, dated


def summary_texts(memory: Memory) -> tuple[str, ...]:
    # Only the owner's words are stored, so that none of ours is mistaken for a leftover.
    texts = (memory.statement, *(case.text for case in memory.exceptions))
    return tuple(tidy_line(text, "statement", LONGEST_QUOTE) or "" for text in texts)

"""Which memories a brief weighs. Among very many personal ones, most are only counted."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from heapq import nlargest
from itertools import chain
from typing import NamedTuple

from app.beliefs.names import OWNER_NAME, is_owner
from app.review.rivals import Comparer
from store.tables.briefing import Outline
from store.tables.conditions import Readable
from store.transaction import Transaction
from store.vocabulary import Kind
from store.words import normal_form

# Up to so many ordinary personal memories, each one is weighed.
ALL_UP_TO = 5_000
# Beyond that, so many of each kind, and as many again that have the topic's words.
MOST_EACH = 500


class Shortlist(NamedTuple):
    outlines: list[Outline]
    passed_over: Counter[Kind]


def own_ids(tx: Transaction) -> set[str]:
    owners = [one.id for one in tx.entities.named(OWNER_NAME) if is_owner(one)]
    return set(tx.entities.family_ids(owners))


def shortlist(
    tx: Transaction,
    scope: Readable,
    now: datetime,
    topic_words: Mapping[int, int],
    close: Collection[int],
) -> Shortlist:
    """`topic_words` is how many of them each memory has, and `close` those near in meaning."""
    by_kind = {kind: tx.briefing.ordinary(kind) for kind in Kind} if scope.personal else {}
    ordinary = set(chain(*by_kind.values()))
    if len(ordinary) <= ALL_UP_TO:
        return Shortlist(tx.briefing.outlines(scope, now, ordinary), Counter())
    # A project's brief has no use for what else is known of other people.
    kinds = [Kind.CONSTRAINT] if scope.project_ids else list(Kind)
    paired = chain(*((one.memory_id, one.other_memory_id) for one in tx.conflicts.open()))
    on_topic = ordinary.intersection(topic_words)
    weighed = ordinary.intersection(
        chain(
            *(by_kind[kind][:MOST_EACH] for kind in kinds),
            nlargest(MOST_EACH, on_topic, key=lambda seq: (topic_words[seq], seq)),
            close,
            tx.briefing.seqs_about(own_ids(tx)),
            tx.briefing.seqs_of(paired),
        )
    )
    outlines = tx.briefing.outlines(scope, now, weighed)
    if rivals := ordinary.intersection(_with_same_attribute(tx, outlines)) - weighed:
        weighed |= rivals
        outlines = tx.briefing.outlines(scope, now, weighed)
    counts = {kind: len(seqs) - len(weighed.intersection(seqs)) for kind, seqs in by_kind.items()}
    return Shortlist(outlines, +Counter(counts))


def _with_same_attribute(tx: Transaction, outlines: Sequence[Outline]) -> Iterator[int]:
    """So that no value is given as settled while an older memory has another."""
    plain, comparer = cache(normal_form), Comparer(tx)
    valued = [one for one in outlines if one.subject_id and not one.project_id]
    wanted = {
        (comparer.target(one.subject_id), plain(one.attribute)) for one in valued if one.attribute
    }
    for target in {target for target, _ in wanted}:
        for subject_id in comparer.family(target):
            for seq, attribute in tx.memories.attributes_of(subject_id, None):
                if (target, plain(attribute)) in wanted:
                    yield seq

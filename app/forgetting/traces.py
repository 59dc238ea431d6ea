"""What the ledger notes of an erasure, beside its tombstones, to make it again in an older copy."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from app.codec import from_plain
from app.forgetting.plan import Plan
from app.forgetting.recutting import Cut, cuts_made_by
from app.forgetting.target import all_names
from app.forgetting.tombstones import LEDGER_KIND, Tombstones
from app.review.secrets import MASK, mask_secrets
from store.job_files import JobFiles
from store.ledger import Ledger
from store.records import Memory
from store.tables.cells import Cells
from store.transaction import Transaction
from store.vault import Vault
from store.words import identity, normal_form


@dataclass(frozen=True, slots=True)
class Traces:
    # Memories and names that hold some of the text and stayed: their ids, and their marks.
    kept: frozenset[str] = frozenset()
    # A mark for each erased name or file together with each statement that went with it.
    together: frozenset[str] = frozenset()
    cuts: tuple[Cut, ...] = ()
    # Memories that stayed, as they had been filed away from an erased person or project.
    moved: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Erasure:
    id: str
    tombstones: Tombstones
    # None when a Memlens that noted none made it.
    traces: Traces | None
    # Earlier erasures, when it only made those again.
    replays: frozenset[str]


def erasures_in_ledger(vault: Vault) -> dict[str, Erasure]:
    """Oldest first."""
    entries = defaultdict(list)
    for entry in vault.ledger.entries(LEDGER_KIND):
        entries[entry["erasure"]].append(entry)
    return {
        id_: Erasure(
            id_,
            Tombstones(vault, entries=own),
            _joined([from_plain(one["traces"], Traces) for one in own if one.get("traces")]),
            frozenset(replayed for one in own for replayed in one.get("replays", ())),
        )
        for id_, own in entries.items()
    }


def missed_erasures(vault: Vault) -> list[Erasure]:
    return _not_undergone(vault, erasures_in_ledger(vault))


def erasures_left_undone(vault: Vault) -> list[Erasure]:
    """Missed, and with no job. Jobs are read first, as a running erasure is recorded meanwhile."""
    erasures, jobs = erasures_in_ledger(vault), set(JobFiles(vault).ids())
    return [one for one in _not_undergone(vault, erasures) if one.id not in jobs]


def _not_undergone(vault: Vault, erasures: dict[str, Erasure]) -> list[Erasure]:
    """A replay is not itself made again: it could take what was later brought back on purpose."""
    with vault.read() as tx:
        recorded = tx.eraser.recorded()
    return [one for id_, one in erasures.items() if id_ not in recorded and not one.replays]


def traces_of(ledger: Ledger, tx: Transaction, plan: Plan) -> Traces:
    kept = {*plan.mentions, *_lookalikes(tx, plan)} - plan.doomed.memories - plan.doomed.entities
    kept.update(kept_marks(ledger, tx, tx.memories.get(kept).values()).values())
    together = (together_mark(ledger, *pair) for pair in _went_together(tx, plan))
    moved = tx.memories.ids_once_about(plan.doomed.entities) - plan.doomed.memories
    cuts = tuple(cuts_made_by(ledger, tx, plan))
    return Traces(frozenset(kept), frozenset(together), cuts, frozenset(moved))


def kept_marks(ledger: Ledger, tx: Transaction, memories: Collection[Memory]) -> dict[str, str]:
    """By id. A kept memory is known by its mark where it has another id."""
    entities = tx.entities.get({id_ for one in memories for id_ in one.entity_ids})

    def mark(one: Memory) -> str:
        about = (entities[id_].name if id_ else "" for id_ in (one.subject_id, one.project_id))
        texts = ("kept", *map(identity, about), normal_form(mask_secrets(one.statement)))
        return ledger.fingerprint("\0".join(texts))

    return {one.id: mark(one) for one in memories}


def together_mark(ledger: Ledger, name_or_path: str, statement: str) -> str:
    """A name alone could be guessed back from its fingerprint."""
    texts = ("together", identity(name_or_path), normal_form(mask_secrets(statement)))
    return ledger.fingerprint("\0".join(texts))


def _went_together(tx: Transaction, plan: Plan) -> Iterator[tuple[str, str]]:
    names, sources = all_names(tx, plan.doomed.entities), tx.provenance.sources()
    paths = defaultdict(set)
    for evidence in plan.evidence:
        if evidence.source_id in plan.doomed.sources:
            paths[evidence.memory_id].add(sources[evidence.source_id].path)
    for memory in plan.wordings:
        about = (name for id_ in memory.entity_ids for name in names.get(id_, ()))
        yield from ((one, memory.statement) for one in (*about, *paths[memory.id]))


def _lookalikes(tx: Transaction, plan: Plan) -> Iterable[str]:
    """Records that stay, although a name or a fingerprint of the erasure may fit them."""
    ids = [one.id for one in tx.memories.worded_like(plan.messages.cut_sentences())]
    if plan.names:
        ids += [one.id for one in tx.entities.all() if normal_form(one.name) in plan.names]
    # Fingerprints leave secrets out, so that the new password's is that of the old one.
    if any(MASK in mask_secrets(one.statement) for one in plan.wordings):
        every = Cells(tx.connection).wordings()
        ids += [one.id for one in every if MASK in mask_secrets(one.statement)]
    return ids


def _joined(parts: list[Traces]) -> Traces | None:
    if not parts:
        return None
    return Traces(
        frozenset[str]().union(*(one.kept for one in parts)),
        frozenset[str]().union(*(one.together for one in parts)),
        tuple(cut for one in parts for cut in one.cuts),
        frozenset[str]().union(*(one.moved for one in parts)),
    )

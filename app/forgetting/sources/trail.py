"""What leads from an erasure to its sources. It is kept in memory only, for one sitting."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from app.exchange.sources import PASTED
from app.forgetting.passages import BLANK
from app.forgetting.plan import Plan
from app.forgetting.sources.checks import SourceCheck, SourceState
from app.review.detectors import sentences
from store.records import Source
from store.transaction import Transaction
from store.words import normal_form

OPENING_MESSAGES = 5
_FEWEST_WORDS = 4
# A shorter id, such as "12", is not one conversation's alone.
_SHORTEST_ID = 16


@dataclass(frozen=True, slots=True, repr=False)
class Trail:
    # By source id. The erasure may have removed or blanked the vault's own record of these.
    paths: Mapping[str, Path] = field(default_factory=dict)
    # The ids of those to which the owner pointed: nothing shows that it is the same file.
    pointed: frozenset[str] = frozenset()
    # In normal form. There are none once the erasure's own sitting is over.
    phrases: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    # Every wording, as it was written.
    statements: frozenset[str] = frozenset()
    # Fingerprints of the ids that other programs gave them, each with its source's id.
    slots: frozenset[tuple[str, bytes]] = frozenset()
    # The names of the notes that they came from.
    notes: frozenset[str] = frozenset()
    # What the erased conversations are known by.
    signs: frozenset[str] = frozenset()
    # Of the items that gave the memories. None if the trail is not the erasure's own.
    digests: frozenset[bytes] | None = None

    def without_words(self) -> "Trail":
        """What a later sitting has."""
        return Trail(self.paths, self.pointed)

    def pointing(self, source_id: str, path: Path) -> "Trail":
        paths = {**self.paths, source_id: path.expanduser().absolute()}
        return replace(self, paths=paths, pointed=self.pointed | {source_id})


def sources_of(tx: Transaction, plan: Plan) -> list[Source]:
    ids = plan.doomed.sources.union(one.source_id for one in plan.evidence if one.source_id)
    touched = [*plan.messages.conversation_ids, *(m.conversation_id for m, _ in plan.messages.cut)]
    ids |= {one.source_id for one in tx.conversations.get(set(touched)).values()}
    ids |= {one.source_id or "" for one in tx.entities.get(plan.doomed.entities).values()}
    return [source for source in tx.provenance.sources().values() if source.id in ids]


def first_checks(tx: Transaction, plan: Plan) -> tuple[SourceCheck, ...]:
    return tuple(
        SourceCheck(
            source_id=source.id,
            format=source.format,
            imported_at=source.imported_at,
            state=SourceState.PASTED if source.path.startswith(PASTED) else SourceState.NOT_LOOKED,
        )
        for source in sources_of(tx, plan)
    )


def trail_of(tx: Transaction, plan: Plan) -> Trail:
    paths = {source.id: path for source in sources_of(tx, plan) if (path := path_of(source))}
    signs = frozenset(conversation_signs(tx, plan))
    passages = map(normal_form, [*plan.messages.cut_sentences(), *signs])
    phrases = plan.needles.phrases.union(filter(_is_long, passages))
    refs = (one.source_ref for one in plan.evidence if one.source_id and one.source_ref)
    return Trail(
        paths,
        phrases=phrases,
        names=plan.names,
        statements=frozenset(memory.statement for memory in plan.wordings),
        slots=frozenset(one for one in tx.eraser.slots(plan.doomed) if one[0] in paths),
        notes=frozenset(PurePosixPath(ref.partition(" › ")[0]).name for ref in refs),
        signs=signs,
        digests=frozenset(tx.source_links.digests_of(plan.doomed.memories)),
    )


def path_of(source: Source) -> Path | None:
    path = Path(source.path)
    return path if path.is_absolute() and BLANK not in source.path else None


def imported_texts(tx: Transaction, plan: Plan) -> set[str]:
    """What the ledger needs a fingerprint of, to know it again in a source."""
    imported = {one.memory_id for one in plan.evidence if one.source_id}
    statements = {memory.statement for memory in plan.wordings if memory.id in imported}
    return statements.union(conversation_signs(tx, plan))


def conversation_signs(tx: Transaction, plan: Plan) -> Iterator[str]:
    """For each erased conversation its id, or else the longest of its opening sentences."""
    for conversation in tx.conversations.get(plan.messages.conversation_ids).values():
        if len(ref := conversation.source_ref or "") >= _SHORTEST_ID and BLANK not in ref:
            yield ref
            continue
        opening = tx.messages.ids_in([conversation.id])[:OPENING_MESSAGES]
        texts = [message.content for message in tx.messages.get(opening).values()]
        said = [text[start:end] for text in texts for start, end in sentences(text)]
        whole = [one for one in said if "[" not in one and len(one.split()) >= _FEWEST_WORDS]
        if whole:
            yield max(whole, key=len)


def _is_long(form: str) -> bool:
    return form.count(" ") + 1 >= _FEWEST_WORDS or len(form) >= _SHORTEST_ID

"""Sums up an import for its preview and its result."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from app import wording
from app.beliefs.change import Change
from app.exchange.gathering import Haul
from app.exchange.loading import LoadedFile
from app.exchange.reading import Reading
from app.exchange.report import (
    EXAMPLES,
    HELD_FLAGS,
    MOST_LISTED,
    Flagged,
    ImportOptions,
    ImportReport,
    StoreSummary,
)
from app.exchange.sources import PASTED
from app.review.health_meaning import MOST_IMPORTED
from app.review.intake import Verdict
from app.review.limits import LONGEST_DETAIL
from app.review.secrets import mask_secrets
from app.translation import tr
from store.vocabulary import Flag, Status
from store.words import storable

_GATE_FLAGS = HELD_FLAGS | {Flag.SECRET}
_ENDED = (Status.RETIRED, Status.EXPIRED)


def report_of(change: Change, file: LoadedFile, options: ImportOptions, haul: Haul) -> ImportReport:
    added = list(change.memories.added.values())
    held = [memory for memory in added if not _GATE_FLAGS.isdisjoint(memory.flags)]
    shown = sorted(added, key=lambda memory: memory.status in _ENDED)
    stores = tuple(map(_summary, file.readings))
    notes = (*(file.reading.notes if file.export else haul.notes), *_gate_notes(change))
    return ImportReport(
        format=max(stores, key=lambda store: store.items).format,
        memories=len(added),
        pending=haul.verdicts[Verdict.PENDING],
        masked=sum(Flag.SECRET in memory.flags for memory in held),
        duplicates=haul.verdicts[Verdict.DUPLICATE],
        forgotten=haul.verdicts[Verdict.FORGOTTEN],
        problems=tuple(haul.problems),
        notes=tuple(dict.fromkeys(notes)),
        new_entities=dict(Counter(entity.kind for entity in change.entities.added.values())),
        examples=tuple(memory.statement for memory in shown[:EXAMPLES]),
        source_id=haul.sources[0].id if len(haul.sources) == 1 else None,
        undo_step=None,
        sensitive=sum(not HELD_FLAGS.isdisjoint(memory.flags) for memory in held),
        stores=stores,
        names=haul.names,
        flagged=tuple(
            Flagged(memory.statement, tuple(flag for flag in memory.flags if flag in _GATE_FLAGS))
            for memory in held[:MOST_LISTED]
        ),
        deleted=len(haul.deleted),
        deleted_statements=tuple(
            mask_secrets(item.proposal.statement)[:LONGEST_DETAIL]
            for item in haul.deleted[:MOST_LISTED]
        ),
        deleted_left_out=0 if options.include_deleted else len(haul.deleted),
        ended=sum(memory.status in _ENDED for memory in added),
        linkable=file.can_be_linked,
        source_ids=tuple(source.id for source in haul.sources),
    )


def joined(memories: ImportReport, conversations: ImportReport) -> ImportReport:
    """For a path that holds both. Beside other programs' conversations, it goes by theirs."""
    same_source = conversations.source_id in (None, memories.source_id)
    return replace(
        memories,
        format=conversations.format,
        memories=memories.memories + conversations.memories,
        pending=memories.pending + conversations.pending,
        sensitive=memories.sensitive + conversations.sensitive,
        duplicates=memories.duplicates + conversations.duplicates,
        forgotten=memories.forgotten + conversations.forgotten,
        problems=memories.problems + conversations.problems,
        notes=memories.notes + conversations.notes,
        new_entities=dict(Counter(memories.new_entities) + Counter(conversations.new_entities)),
        examples=(memories.examples + conversations.examples)[:EXAMPLES],
        source_id=memories.source_id if same_source else None,
        conversations=conversations.conversations,
        messages=conversations.messages,
        conversation_ids=conversations.conversation_ids,
        blanked=conversations.blanked,
        held_back=conversations.held_back,
    )


def _summary(reading: Reading) -> StoreSummary:
    path = storable(reading.path) if reading.path else PASTED
    return StoreSummary(reading.format, path, len(reading.items), dict(reading.counts))


def _gate_notes(change: Change) -> Iterator[str]:
    if change.unread_by_meaning:
        yield tr(
            "Only the first {most:,} memories of a file are checked for health details by their "
            "meaning. Checked by their words alone: {memories}.",
            most=MOST_IMPORTED,
            memories=wording.memories(change.unread_by_meaning),
        )

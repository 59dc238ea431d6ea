"""What the owner's decisions in the inbox mean for the lines that a hand wrote or deleted."""

from collections.abc import Sequence
from dataclasses import replace

from app.beliefs.lifecycle import changed_since_revision
from app.briefs.files.draft import DraftLine
from app.briefs.files.noticing import OURS, FileLine, Page
from store.records import Memory
from store.tables.brief_files import HAND_EDITOR_ID, Role, SeenLine
from store.tables.conditions import Readable
from store.transaction import Transaction
from store.vocabulary import Status
from store.words import normal_form

_ENDED = (Status.RETIRED, Status.SUPERSEDED, Status.EXPIRED)


def follow_decisions(
    tx: Transaction, page: Page, draft: Sequence[DraftLine], scope: Readable
) -> None:
    """An approved line becomes Memlens's own, and goes back to the hand if that is undone."""
    memories = tx.memories.get({line.memory_id for line in page.seen if line.memory_id})
    shown = {id_ for line in draft for id_ in line.memory_ids}
    taken_over: set[str | None] = set()
    for line in page.lines:
        memory = memories.get(line.seen.memory_id or "")
        if memory is None:
            continue
        if line.seen.role in OURS:
            if memory.status is Status.PENDING and _came_by_hand(tx, memory):
                line.seen = SeenLine(Role.BY_HAND, line.seen.digest, None, memory.id)
        elif _gives_way(tx, line, memory, scope, shown=memory.id in shown):
            # With no slot, it goes as any line that is out of date does.
            line.seen = SeenLine(Role.WRITTEN, line.seen.digest, None, memory.id)
            taken_over.add(memory.id)
    slots = {line.slot for line in draft}
    current = {id_ for id_, one in memories.items() if one.status is Status.CURRENT} - taken_over

    def stays_deleted(line: SeenLine) -> bool:
        return line.memory_id in current if line.memory_id else line.slot in slots

    page.absent = [
        replace(line, role=Role.FORMER, untold=False)
        if line.role is Role.DELETED and not stays_deleted(line)
        else line
        for line in page.absent
    ]


def _came_by_hand(tx: Transaction, memory: Memory) -> bool:
    return any(one.agent_id == HAND_EDITOR_ID for one in tx.proposals.of([memory.id])[memory.id])


def _gives_way(
    tx: Transaction, line: FileLine, memory: Memory, scope: Readable, *, shown: bool
) -> bool:
    if memory.status is not Status.CURRENT:
        return memory.status in _ENDED
    if memory.sensitive or memory.project_id not in (scope.project_ids or ()):
        return True
    if line.seen.seen_revision is not None:
        return changed_since_revision(tx, memory.id, line.seen.seen_revision)
    # Where the budget has no room for it, the hand's line serves for as long as it is right.
    return shown or normal_form(memory.statement) not in normal_form(line.text)

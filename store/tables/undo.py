"""The undo stack. It holds ids and revision numbers, never text."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, select

from store.schema import undo_items, undo_steps
from store.tables.base import Tables
from store.vocabulary import Action

KEPT_STEPS = 200


class UndoItem(NamedTuple):
    record_id: str
    # None when the step created the record, and 0 for a record that has no revisions.
    revision_before: int | None
    revision_after: int
    # When a milestone had been completed, or a pair settled, before the step.
    time_before: datetime | None = None


class UndoStep(NamedTuple):
    seq: int
    action: Action


class UndoStack(Tables):
    def push(self, action: Action, items: Sequence[UndoItem]) -> int:
        inserted = undo_steps.insert().values(action=action).returning(undo_steps.c.seq)
        seq: int = self._connection.execute(inserted).scalar_one()
        self._insert_many(undo_items, ({"step": seq, **item._asdict()} for item in items))
        self._connection.execute(undo_items.delete().where(undo_items.c.step <= seq - KEPT_STEPS))
        self._connection.execute(undo_steps.delete().where(undo_steps.c.seq <= seq - KEPT_STEPS))
        return seq

    def step(self, seq: int | None = None) -> UndoStep | None:
        """The step with this number, or the latest."""
        query = select(undo_steps).order_by(undo_steps.c.seq.desc()).limit(1)
        if seq is not None:
            query = query.where(undo_steps.c.seq == seq)
        row = self._connection.execute(query).first()
        return UndoStep(*row) if row else None

    def items(self, seq: int) -> list[UndoItem]:
        query = select(*(undo_items.c[name] for name in UndoItem._fields))
        rows = self._connection.execute(query.where(undo_items.c.step == seq))
        return [UndoItem(*row) for row in rows]

    def drop(self, seq: int) -> None:
        self._connection.execute(undo_items.delete().where(undo_items.c.step == seq))
        self._connection.execute(undo_steps.delete().where(undo_steps.c.seq == seq))

    def note_restored(self, restored: Sequence[tuple[str, int, int]]) -> None:
        """Each (id, old revision, new revision) is the same state, so earlier steps still apply."""
        if restored:
            update = undo_items.update().where(
                undo_items.c.record_id == bindparam("id"),
                undo_items.c.revision_after == bindparam("old"),
            )
            self._connection.execute(
                update.values(revision_after=bindparam("new")),
                [{"id": id_, "old": old, "new": new} for id_, old, new in restored],
            )

    def clear(self) -> None:
        self._connection.execute(undo_items.delete())
        self._connection.execute(undo_steps.delete())

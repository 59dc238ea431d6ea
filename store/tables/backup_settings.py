"""How the owner wants backups kept, and what tells whether another is needed."""

from datetime import datetime

from sqlalchemy import exists, func, select

from store.schema import activity, backup_settings, conversations, counters, entities, memories
from store.tables.base import Tables
from store.vocabulary import Action


class BackupPlan(Tables):
    def get(self) -> tuple[bool, int] | None:
        """Whether backups are automatic, and for how many days they are kept."""
        row = self._connection.execute(select(backup_settings)).first()
        return (row.automatic, row.days) if row else None

    def set(self, *, automatic: bool, days: int) -> None:
        self._connection.execute(backup_settings.delete())
        self._insert(backup_settings, [{"automatic": automatic, "days": days}])

    def holds_anything(self) -> bool:
        return any(
            self._connection.execute(select(exists().select_from(table))).scalar()
            for table in (memories, entities, conversations)
        )

    def state(self) -> tuple[int, bytes | None]:
        """The same in two databases when nothing but backing up lies between them."""
        changes = self._connection.execute(select(counters.c.changes)).scalar_one()
        backing_up = activity.c.action == Action.BACK_UP
        backups = self._connection.execute(select(func.count()).where(backing_up)).scalar_one()
        last = select(activity.c.chain).where(~backing_up).order_by(activity.c.seq.desc()).limit(1)
        return changes - backups, self._connection.execute(last).scalar()

    def first_used_at(self) -> datetime | None:
        first = select(activity.c.at).order_by(activity.c.seq).limit(1)
        return self._connection.execute(first).scalar()

"""What the activity log knows that the clock or the ledger may have got wrong."""

from datetime import datetime

from sqlalchemy import ColumnElement, func, select

from store.schema import activity
from store.tables.base import Tables
from store.vocabulary import Action


class Past(Tables):
    def last_write(self, not_after: datetime | None = None) -> datetime | None:
        """The last in order, whatever the times of the others."""
        where: list[ColumnElement[bool]] = [activity.c.at <= not_after] if not_after else []
        query = select(activity.c.at).where(*where).order_by(activity.c.seq.desc()).limit(1)
        return self._connection.execute(query).scalar()

    def latest_time(self) -> datetime | None:
        return self._connection.execute(select(func.max(activity.c.at))).scalar()

    def forgotten_ids(self) -> set[str]:
        query = select(activity.c.record_ids).where(activity.c.action == Action.FORGET)
        return {id_ for ids in self._strings(query) for id_ in ids.split()}

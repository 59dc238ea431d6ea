"""SQL for what held, what was true and what was believed at a moment."""

from datetime import datetime
from typing import Any, TypeAlias

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Float,
    Table,
    Text,
    and_,
    bindparam,
    case,
    cast,
    func,
    or_,
    select,
)

from store.columns import Instant, MomentText
from store.days import local_day
from store.schema import memories, memory_revisions
from store.vocabulary import Status

When: TypeAlias = datetime | BindParameter[datetime]

# For a query that is built once, and then run with the parameters from `given_moment`.
GIVEN_MOMENT: BindParameter[datetime] = bindparam("moment", type_=Instant)
_GIVEN_DAY = bindparam("moment_day", type_=MomentText)
_GIVEN_TEXT = bindparam("moment_text", type_=Text)


def given_moment(at: datetime) -> dict[str, Any]:
    return {GIVEN_MOMENT.key: at, _GIVEN_DAY.key: local_day(at), _GIVEN_TEXT.key: at.isoformat()}


def holding(at: When, table: Table = memories) -> ColumnElement[bool]:
    """Current, and not past its end date, which may not have been acted on yet."""
    return and_(_status(table) == Status.CURRENT.value, _unexpired(at, table))


def in_effect(at: When) -> ColumnElement[bool]:
    """Holding, and neither over nor still to begin. Being said sets no later beginning."""
    start, end = memories.c.valid_from, memories.c.valid_until
    return and_(
        holding(at),
        or_(start.is_(None), start == memories.c.said_at, ~_after(start, at)),
        or_(end.is_(None), _after(end, at, whole_day=True)),
    )


def true_at(at: When, *, retired: bool = False) -> ColumnElement[bool]:
    """By what is known today. One that does not say when it began may have been true all along."""
    columns, status, unexpired = memories.c, _status(memories), _unexpired(at, memories)
    begun = case(
        (columns.valid_from.is_not(None), ~_after(columns.valid_from, at)),
        else_=or_(columns.replaces_id.is_(None), columns.believed_from <= at),
    )
    ran_out = columns.valid_until == columns.expires
    ended_later = case(
        (columns.valid_until.is_(None), columns.believed_until > at),
        (and_(ran_out, status != Status.SUPERSEDED.value), unexpired),
        else_=_after(columns.valid_until, at),
    )
    endings = [Status.SUPERSEDED, Status.EXPIRED, *([Status.RETIRED] if retired else [])]
    ended = status.in_([one.value for one in endings])
    return and_(unexpired, begun, or_(status == Status.CURRENT.value, and_(ended, ended_later)))


def dated_by(at: When) -> ColumnElement[bool]:
    """It was stored by then, says when it began, or was over before it was stored."""
    columns = memories.c
    stored_day = cast(columns.created_at, Float) / 86_400e6 + func.julianday("1970-01-01")
    over_already = func.julianday(columns.valid_until) < stored_day - 1
    return or_(columns.created_at <= at, columns.valid_from.is_not(None), over_already)


def believed_at(at: When) -> ColumnElement[bool]:
    """As the vault stood then, whatever has happened since."""
    earlier = memory_revisions.c
    then = (
        select(holding(at, memory_revisions))
        .where(earlier.id == memories.c.id, earlier.changed_at <= at)
        .order_by(earlier.revision.desc())
        .limit(1)
        .correlate(memories)
    )
    return case((memories.c.changed_at <= at, holding(at)), else_=then.scalar_subquery())


def _status(table: Table) -> ColumnElement[str]:
    # Most memories are current, so the index on the status would only mislead the planner.
    return cast(table.c.status, Text)


def _unexpired(at: When, table: Table) -> ColumnElement[bool]:
    # An end date lasts through its day.
    return or_(table.c.expires.is_(None), _after(table.c.expires, at, whole_day=True))


def _after(moment: ColumnElement[Any], at: When, *, whole_day: bool = False) -> ColumnElement[bool]:
    """Dates are days where the owner is; instants are compared whatever their offsets."""
    day = local_day(at) if isinstance(at, datetime) else _GIVEN_DAY
    text = at.isoformat() if isinstance(at, datetime) else _GIVEN_TEXT
    return case(
        (func.instr(moment, "T") > 0, func.julianday(moment) > func.julianday(text)),
        else_=moment >= day if whole_day else moment > day,
    )

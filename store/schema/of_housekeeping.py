"""The owner’s settings, and the record of what was done."""

from sqlalchemy import Boolean, Column, Integer

from store.columns import (
    Choice,
    Digest,
    Erase,
    Id,
    Instant,
    owner_text,
)
from store.schema.parts import id_column, new_table, required
from store.vocabulary import (
    Action,
    CopyKind,
    Rule,
    Setting,
    Status,
)

# One row. `changes` counts transactions and `generation` erasures; windows watch both.
counters = new_table("counters", required("changes", Integer), required("generation", Integer))


# Only the rules that the owner has changed.
rules = new_table(
    "rules", Column("rule", Choice(Rule), primary_key=True), required("setting", Choice(Setting))
)


# A status with no row is kept for ever.
retention = new_table(
    "retention",
    Column("status", Choice(Status), primary_key=True),
    required("months", Integer),
    Column("applied_at", Instant),
)


# At most one row, and none until the owner changes the defaults.
backup_settings = new_table(
    "backup_settings", required("automatic", Boolean), required("days", Integer)
)


exports = new_table(
    "exports",
    id_column(),
    owner_text("path", Erase.BLANK, required=True),
    required("exported_at", Instant),
    Column("kind", Choice(CopyKind), nullable=False, server_default="export"),
)


undo_steps = new_table(
    "undo_steps",
    Column("seq", Integer, primary_key=True),
    required("action", Choice(Action)),
    sqlite_autoincrement=True,
)


undo_items = new_table(
    "undo_items",
    Column("step", Integer, primary_key=True),
    Column("record_id", Id, primary_key=True, index=True),
    # Empty when the step created the record.
    Column("revision_before", Integer),
    required("revision_after", Integer),
    Column("time_before", Instant),
)


activity = new_table(
    "activity",
    Column("seq", Integer, primary_key=True),
    required("at", Instant),
    required("actor", Id),
    required("action", Choice(Action)),
    required("count", Integer),
    required("record_ids", Id),
    required("chain", Digest),
)


# The erasures that this database has undergone. Their receipts are in the ledger.
erasures = new_table("erasures", id_column(), required("erased_at", Instant))

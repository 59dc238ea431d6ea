"""What is known of the files that memories came from, for reading them again."""

from sqlalchemy import Boolean, Column, Integer

from store.columns import Digest, Instant, belongs_to
from store.schema.parts import new_table, required

source_links = new_table(
    "source_links",
    belongs_to("source_id", "sources.id", primary_key=True),
    required("read_at", Instant),
    # A keyed hash of the sizes and times of its files when it was last read.
    Column("mark", Digest),
    required("unreadable", Boolean),
)

# A row for each item of a source and the memory that it became. Keyed hashes stand for the text.
source_items = new_table(
    "source_items",
    Column("seq", Integer, primary_key=True),
    belongs_to("source_id", "sources.id", index=True),
    belongs_to("memory_id", "memories.id", index=True),
    required("digest", Digest),
    # Of the other program's id for it.
    Column("slot", Digest),
    required("gone", Boolean),
)

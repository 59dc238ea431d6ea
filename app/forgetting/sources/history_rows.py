"""mem0's log has a row for each change of a memory, where its item tells only of the last."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from app.exchange.readers.programs.snapshot import snapshot
from app.exchange.readers.programs.tables import open_tables
from app.exchange.reading import Item
from app.forgetting.sources.recognising import Recogniser
from app.forgetting.sources.spots import Spot, SpotKind
from app.forgetting.sources.text_file import as_obstacle
from app.progress import Progress
from store.words import storable

_TABLES = ("history", "memory_history")
_WORDINGS = ("old_memory", "prev_value", "previous_value", "new_memory", "new_value")


def earlier_rows(
    file: Path, items: Mapping[str, Item], recogniser: Recogniser, progress: Progress
) -> Iterator[Spot]:
    """`items` are the forgotten ones, by key."""
    with as_obstacle(), open_tables(snapshot(file.read_bytes(), file, progress), progress) as log:
        for table in (one for one in _TABLES if log.has(one, "memory_id")):
            for row in log.rows(table, "memory_id", *_WORDINGS):
                item = items.get(str(row["memory_id"]).strip())
                if item is None or row.line == item.line:
                    continue
                texts = (str(row[name]) for name in _WORDINGS if row.get(name))
                whole = (storable(text) for text in texts)
                if any(recogniser.covers(item, text) for text in whole):
                    yield Spot(file, SpotKind.EARLIER, row.line, key=item.key)

"""Looks in the files for statements whose fingerprints are in the ledger."""

from contextlib import suppress

from app.briefs.files.disk import FileTroubleError
from app.briefs.files.erasing import compiled_lines
from app.briefs.files.lines import said_in_line, split_lines
from app.forgetting.tombstones import Tombstones
from store.inspection.brief_files import read_brief_files
from store.vault import Vault


def files_holding_forgotten(vault: Vault, tombstones: Tombstones) -> tuple[int, str | None]:
    """How many, as after an older commit was checked out; and why one could not be read."""
    compiled: set[str] = set()
    with vault.read() as tx:
        texts, problem = read_brief_files(tx.connection)
        for file in tx.brief_files.active():
            with suppress(FileTroubleError):
                compiled.update(compiled_lines(vault, tx, file))
    found = sum(
        any(
            _is_forgotten(said_in_line(line), tombstones)
            for text in readings
            for line in set(split_lines(text)) - compiled
        )
        for readings in texts
    )
    return found, problem


def _is_forgotten(said: str, tombstones: Tombstones) -> bool:
    name, _, rest = said.partition(": ")
    whole = tombstones.covers(said, ()) or bool(rest and tombstones.covers(rest, [name]))
    return whole or bool(tombstones.spans_in(said))

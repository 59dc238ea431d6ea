"""Memories that came from another program."""

from pathlib import Path

from app.exchange.importing import ImportOptions, LoadedFile, import_file
from app.exchange.reading import Item, Reading
from app.review.proposal import EntityRef, Proposal
from app.vocabulary import SourceFormat


def imported(vault, statement, person=None, *, format=SourceFormat.MEM0, review=False, **fields):
    """Returns the id."""
    path = Path(f"/elsewhere/{format}")
    proposal = Proposal(statement, subject=person and EntityRef(person), **fields)
    reading = Reading(format, [Item(1, proposal)], path=path)
    options = ImportOptions(review=review, include_deleted=True)
    import_file(vault, LoadedFile(path, reading, None), options)
    with vault.read() as tx:
        [memory] = tx.memories.worded_like([statement])
    return memory.id

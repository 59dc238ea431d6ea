"""A linked source is read again at unlock or on request. What is new waits in the inbox."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from app.beliefs.change import changing
from app.exchange.readers.candidates import candidate_paths
from app.exchange.reading import Problem, Reading
from app.exchange.report import ImportOptions
from app.exchange.sources import can_be_linked
from app.forgetting.passages import BLANK
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError, NotFoundError
from store.records import Source
from store.tables.source_links import SourceLink
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, SourceFormat


@dataclass(frozen=True, slots=True)
class Refreshed:
    # Both kinds wait in the inbox.
    new: int
    changed: int
    # Current memories that the source no longer has.
    gone: int
    problems: tuple[Problem, ...]
    gone_ids: tuple[str, ...] = ()


def link_source(vault: Vault, source_id: str) -> None:
    with vault.write() as tx:
        source = _readable_source(tx, source_id)
        if source_id not in tx.source_links.all():
            tx.source_links.save(SourceLink(source_id=source_id, read_at=source.imported_at))
            tx.activity.note_change()


def unlink_source(vault: Vault, source_id: str) -> None:
    with vault.write() as tx:
        _source(tx, source_id)
        tx.source_links.delete(source_id)
        tx.activity.note_change()


def refresh_source(vault: Vault, source_id: str, progress: Progress | None = None) -> Refreshed:
    """It need not be linked. The owner's Undo is left alone."""
    # Here and in `_read`, so that an unlock with nothing to read loads no reader.
    from app.exchange.gathering import Rereading, gather_items

    progress = progress or Progress()
    with vault.read() as tx:
        source = _readable_source(tx, source_id)
    # Before reading, so that a change in between is noticed next time.
    mark = _mark_of(vault, source, progress)
    try:
        readings = _read(source, progress)
    except InvalidInputError:
        with vault.write() as tx:
            if link := tx.source_links.all().get(source_id):
                tx.source_links.save(replace(link, mark=mark, unreadable=True))
                tx.activity.note_change()
        raise
    with changing(vault, Action.IMPORT, progress, Actor.MEMLENS) as change:
        tx = change.tx
        # It may have been forgotten meanwhile.
        again = Rereading(_source(tx, source_id), _common_project(tx, source_id))
        with change.part(progress) as part:
            haul = gather_items(part, readings, ImportOptions(review=True), progress, again)
        haul.save_seen(change)
        if source_id in tx.source_links.all():
            tx.source_links.save(SourceLink(source_id=source_id, read_at=change.now, mark=mark))
        tx.activity.note_change()
        gone = tx.source_links.gone_memory_ids([source_id])[source_id]
    added = part.memories.added.values()
    changed = sum(memory.replaces_id is not None for memory in added)
    return Refreshed(len(added) - changed, changed, len(gone), tuple(haul.problems), tuple(gone))


def refresh_linked(vault: Vault, progress: Progress) -> None:
    """Those whose files have changed. One that cannot be read is marked, and stops nothing."""
    with vault.read() as tx:
        links = tx.source_links.all()
        sources = tx.provenance.sources() if links else {}
    for source_id, link in links.items():
        if link.mark != _mark_of(vault, sources[source_id], progress):
            with suppress(InvalidInputError, NotFoundError):
                refresh_source(vault, source_id, progress)


def _source(tx: Transaction, source_id: str) -> Source:
    if source := tx.provenance.sources().get(source_id):
        return source
    raise NotFoundError(tr("There is no imported file with that id. “memlens sources” lists them."))


def _readable_source(tx: Transaction, source_id: str) -> Source:
    source = _source(tx, source_id)
    if not can_be_linked(source, has_items=source_id in tx.source_links.with_items()):
        raise InvalidInputError(
            tr(
                "Only a file or folder of memories can be read again. For conversations or pasted "
                "text, import them again."
            )
        )
    return source


def _read(source: Source, progress: Progress) -> Sequence[Reading]:
    from app.exchange.readers.refusal import CannotImportError
    from app.exchange.readers.stores import read_stores

    if BLANK in source.path:
        raise InvalidInputError(tr("Part of its path was forgotten. Import it again to link it."))
    path = Path(source.path)
    try:
        # A folder can have other stores in it, which are sources of their own.
        readings = [one for one in read_stores(path, progress) if one.path == path]
    except CannotImportError as error:
        raise InvalidInputError(
            tr("Cannot read “{name}”. {cause}", name=error.name, cause=error.cause)
        ) from None
    if not readings or any(one.export for one in readings):
        raise InvalidInputError(
            tr("“{name}” no longer holds the memories that it did.", name=path.name)
        )
    return readings


def _mark_of(vault: Vault, source: Source, progress: Progress) -> bytes:
    path = Path(source.path)
    paths = [path, Path(f"{path}-wal")]
    with suppress(InvalidInputError, OSError, ValueError):
        if path.is_dir():
            paths = candidate_paths(path, progress)
        elif source.format is SourceFormat.INSTRUCTIONS:
            items = (item for one in _read(source, Progress()) for item in one.items)
            paths += sorted({path.parent / item.file for item in items if item.file})
    states = []
    for each in paths:
        with suppress(OSError, ValueError):
            status = each.stat()
            states.append((str(each), status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return bytes.fromhex(vault.ledger.fingerprint(ascii(states)))


def _common_project(tx: Transaction, source_id: str) -> str | None:
    memories = tx.memories.get(tx.provenance.memory_ids_from([source_id])).values()
    project_ids = {memory.project_id for memory in memories}
    only = project_ids.pop() if len(project_ids) == 1 else None
    return tx.entities.resolve([only])[only].name if only else None

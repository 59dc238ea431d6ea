"""The complete export: one JSON document that imports back without loss."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from app.codec import to_plain
from app.exchange.destination import check_destination
from app.progress import Progress
from store.files import atomic_writer
from store.records import Versioned
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor

EXPORT_FORMAT = "memlens-export"
EXPORT_VERSION = 1


def export_vault(vault: Vault, path: Path, progress: Progress | None = None) -> int:
    """Writes every memory, of every status, as plain text. Returns how many there are."""
    path = check_destination(vault, path)
    now = vault.clock()
    with atomic_writer(path) as stream, vault.read() as tx:
        ids = tx.memories.all_ids()
        entities = tx.entities.all()
        head = {"format": EXPORT_FORMAT, "version": EXPORT_VERSION, "exported_at": to_plain(now)}
        stream.write(json.dumps(head).removesuffix("}").encode())
        _write_list(stream, "sources", map(_plain, tx.provenance.sources().values()))
        _write_list(stream, "agents", map(_plain, tx.provenance.agents().values()))
        earlier = tx.entities.earlier(entity.id for entity in entities)
        _write_list(stream, "entities", _with_history(entities, earlier))
        _write_list(stream, "milestones", map(_plain, tx.provenance.milestones().values()))
        _write_list(stream, "memories", _memories(tx, ids, progress or Progress()))
        stream.write(b"}\n")
    # So that a later receipt can say that this copy is beyond its reach.
    with vault.write() as tx:
        tx.provenance.record_export(str(path).encode(errors="replace").decode(), now)
        tx.activity.log(now, Actor.OWNER, Action.EXPORT, count=len(ids))
    return len(ids)


def _memories(tx: Transaction, ids: Sequence[str], progress: Progress) -> Iterator[dict[str, Any]]:
    for batch in progress.batches("Exporting", ids):
        found, evidence = tx.memories.get(batch), tx.provenance.evidence_for(batch)
        for plain in _with_history([found[id_] for id_ in batch], tx.memories.earlier(batch)):
            # Conversations stay behind.
            cited = (replace(one, message_id=None) for one in evidence[plain["id"]])
            yield {**plain, "evidence": [_plain(one) for one in cited]}


def _with_history(
    records: Iterable[Versioned], earlier: Iterable[Versioned]
) -> Iterator[dict[str, Any]]:
    history = defaultdict(list)
    for state in earlier:
        history[state.id].append(_plain(state))
    return ({**_plain(record), "history": history[record.id]} for record in records)


def _plain(record: object) -> dict[str, Any]:
    return {name: value for name, value in to_plain(record).items() if value not in (None, [])}


def _write_list(stream: BinaryIO, name: str, records: Iterable[dict[str, Any]]) -> None:
    """One record per line."""
    stream.write(f',\n"{name}": ['.encode())
    for position, record in enumerate(records):
        stream.write((",\n" if position else "\n").encode())
        stream.write(json.dumps(record, ensure_ascii=False).encode())
    stream.write(b"\n]")

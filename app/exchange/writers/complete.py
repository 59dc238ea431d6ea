"""Our own format: one JSON document that imports back without loss."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from app.codec import to_plain
from app.exchange.writers.context import Context
from app.exchange.writers.extract import Extract
from app.review.concerns import KeptOut, without_passages
from app.review.screening import DELICATE_RULES
from app.review.secrets import mask_secrets
from store.records import Versioned, altered

EXPORT_FORMAT = "memlens-export"
EXPORT_VERSION = 1

_ENCODER = json.JSONEncoder(ensure_ascii=False)


def write(stream: BinaryIO, extract: Extract) -> None:
    context = Context(extract)
    now = to_plain(extract.now)
    head = {"format": EXPORT_FORMAT, "version": EXPORT_VERSION, "exported_at": now}
    stream.write(json.dumps(head).removesuffix("}").encode())
    _write_list(stream, "sources", map(_plain, context.sources))
    _write_list(stream, "agents", map(_plain, context.agents))
    _write_list(stream, "entities", _with_history(context.entities, context.earlier_entities))
    _write_list(stream, "milestones", map(_plain, context.milestones))
    _write_list(stream, "memories", _memories(extract, context))
    stream.write(b"}\n")


def _memories(extract: Extract, context: Context) -> Iterator[dict[str, Any]]:
    tx, kept_out = extract.tx, KeptOut(extract.tx)

    def quoted(quote: str | None) -> str | None:
        """A harmless memory can quote the passage of one that is left out."""
        if quote and not extract.options.with_sensitive:
            return without_passages(mask_secrets(quote), DELICATE_RULES, kept_out)
        return quote

    for batch in extract.batches():
        ids = [memory.id for memory in batch]
        evidence, earlier = tx.provenance.evidence_for(ids), tx.memories.earlier(ids)
        for plain in _with_history(map(context.within, batch), map(context.within, earlier)):
            # Conversations stay behind.
            cited = (
                altered(one, message_id=None, quote=quoted(one.quote))
                for one in evidence[plain["id"]]
            )
            yield {**plain, "evidence": [_plain(one) for one in cited]}


def _with_history(
    records: Iterable[Versioned], earlier: Iterable[Versioned]
) -> Iterator[dict[str, Any]]:
    history = defaultdict(list)
    for state in earlier:
        history[state.id].append(_plain(state))
    return ({**_plain(record), "history": history[record.id]} for record in records)


def _plain(record: object) -> dict[str, Any]:
    return {
        name: value for name, value in to_plain(record).items() if value is not None and value != []
    }


def _write_list(stream: BinaryIO, name: str, records: Iterable[dict[str, Any]]) -> None:
    """One record per line."""
    stream.write(f',\n"{name}": ['.encode())
    for position, record in enumerate(records):
        stream.write((",\n" if position else "\n").encode())
        stream.write(_ENCODER.encode(record).encode())
    stream.write(b"\n]")

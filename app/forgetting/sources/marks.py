"""Keyed fingerprints by which an item of a source is known again without its words."""

from collections.abc import Iterable
from pathlib import Path

from app.beliefs.names import references
from app.exchange.reading import Item
from app.forgetting.tombstones import Tombstones, lay_tombstones
from app.forgetting.turns import one_erasure_at_a_time
from app.review.secrets import mask_secrets
from store.vault import Vault
from store.words import identity


def digest_of(vault: Vault, item: Item) -> bytes:
    """As an import records it in `SeenItem.digest`."""
    return _keyed(vault, "item", _parts(item))


def slot_of(vault: Vault, item: Item) -> bytes | None:
    """As an import records it in `SeenItem.slot`."""
    return _keyed(vault, "slot", [item.key]) if item.key else None


def rewording_mark(vault: Vault, item: Item) -> bytes:
    """It serves only to look in sources, so it differs from the digest that keeps an item out."""
    return _keyed(vault, "reworded", _parts(item))


def file_mark(vault: Vault, file: Path) -> bytes:
    return _keyed(vault, "file name", [file.name])


def keep_marks(vault: Vault, erasure_id: str, marks: Iterable[bytes]) -> None:
    """So that a later look, without the words, still finds what this one did."""
    tombstones = Tombstones(vault, erasure_id)
    if unknown := [mark for mark in marks if not tombstones.buries(mark)]:
        with one_erasure_at_a_time(vault, wait_seconds=30):
            lay_tombstones(vault, erasure_id, (), (), {}, keys=unknown)


def _parts(item: Item) -> Iterable[str]:
    proposal = item.proposal
    names = (ref.name if ref else "" for ref in references(proposal).values())
    parts = (mask_secrets(proposal.statement), *names, proposal.value or "", proposal.certainty)
    return map(identity, parts)


def _keyed(vault: Vault, purpose: str, parts: Iterable[str]) -> bytes:
    text = "\0".join([purpose, *parts]).encode(errors="replace").decode()
    return bytes.fromhex(vault.ledger.fingerprint(text))

"""Keyed fingerprints by which an item of a source is known again without its words."""

from collections.abc import Iterable
from pathlib import Path

from app.exchange.fingerprints import keyed, slot_print, wording_print
from app.exchange.reading import Item
from app.forgetting.tombstones import Tombstones, lay_tombstones
from app.forgetting.turns import one_erasure_at_a_time
from store.vault import Vault


def digest_of(vault: Vault, item: Item) -> bytes:
    """As an import records it in `SeenItem.digest`."""
    return wording_print(vault.ledger, item)


def slot_of(vault: Vault, item: Item) -> bytes | None:
    """As an import records it in `SeenItem.slot`."""
    return slot_print(vault.ledger, item)


def rewording_mark(vault: Vault, item: Item) -> bytes:
    """It serves only to look in sources, so it differs from the digest that keeps an item out."""
    return wording_print(vault.ledger, item, "reworded")


def file_mark(vault: Vault, file: Path) -> bytes:
    return keyed(vault.ledger, "file name", [file.name])


def keep_marks(vault: Vault, erasure_id: str, marks: Iterable[bytes]) -> None:
    """So that a later look, without the words, still finds what this one did."""
    tombstones = Tombstones(vault, erasure_id)
    if unknown := [mark for mark in marks if not tombstones.buries(mark)]:
        with one_erasure_at_a_time(vault, wait_seconds=30):
            lay_tombstones(vault, erasure_id, (), (), {}, keys=unknown)

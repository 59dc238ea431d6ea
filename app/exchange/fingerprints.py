"""Keyed fingerprints of a source's items. Vaults and ledgers keep them, so none may change."""

from collections.abc import Iterable

from app.beliefs.names import references
from app.exchange.reading import Item
from app.review.secrets import mask_secrets
from store.ledger import Ledger
from store.words import identity, storable


def wording_print(ledger: Ledger, item: Item, purpose: str = "item") -> bytes:
    proposal = item.proposal
    names = (ref.name if ref else "" for ref in references(proposal).values())
    parts = (mask_secrets(proposal.statement), *names, proposal.value or "", proposal.certainty)
    return keyed(ledger, purpose, map(identity, parts))


def slot_print(ledger: Ledger, item: Item) -> bytes | None:
    """Of the program's own id for it."""
    return keyed(ledger, "slot", [item.key]) if item.key else None


def keyed(ledger: Ledger, purpose: str, parts: Iterable[str]) -> bytes:
    return bytes.fromhex(ledger.fingerprint(storable("\0".join([purpose, *parts]))))

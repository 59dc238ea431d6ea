"""Signed receipts. They are kept in the ledger and hold none of the forgotten text."""

import json
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from app import wording
from app.codec import from_plain, to_plain
from app.exchange.destination import check_destination
from app.forgetting.sources.checks import SourceCheck, is_about_a_source, sentences_of
from app.forgetting.verify import Check
from store.errors import NotFoundError
from store.files import write_atomically
from store.vault import Vault

_LEDGER_KIND = "receipt"
# A command prints these beside a receipt. They hold paths, so they are no part of what is signed.
SOURCE_DETAILS, SOURCE_REMOVAL = "source_details", "source_removal"


class ReceiptStatus(StrEnum):
    VERIFIED = "verified"
    INCOMPLETE = "incomplete"
    FAILED = "failed"


@dataclass(frozen=True, slots=True, kw_only=True)
class Receipt:
    id: str
    number: int
    status: ReceiptStatus
    # Why it is incomplete or failed.
    reason: str | None
    erased_at: datetime
    checked_at: datetime | None
    # How many were erased.
    memories: int
    entities: int
    sources: int
    unchanged_memories: int
    # Memories and names that still hold some of the text, because the owner kept them.
    kept_mentions: int
    checks: tuple[Check, ...]
    beyond_reach: tuple[str, ...]
    public_key: str = ""
    signature: str = ""
    # The owner's limit on keeping ended memories asked for it.
    by_retention: bool = False
    conversations: int = 0
    # They have no bearing on `status`, which is about the vault.
    source_checks: tuple[SourceCheck, ...] = ()

    @property
    def verified(self) -> bool:
        return self.status is ReceiptStatus.VERIFIED

    @property
    def headline(self) -> str:
        if self.status is ReceiptStatus.FAILED:
            return "Some of it is still in this vault"
        if self.status is ReceiptStatus.INCOMPLETE:
            return "Not proved gone yet"
        if self.kept_mentions:
            return (
                f"Gone, except for {wording.counted(self.kept_mentions, 'mention')} that you kept"
            )
        return "No copy is left in this vault"

    @property
    def what(self) -> str:
        """Such as "40 memories and 1 name"."""
        parts = [wording.memories(self.memories)]
        parts += [wording.counted(self.entities, "name")] if self.entities else []
        parts += [wording.counted(self.conversations, "conversation")] if self.conversations else []
        parts += [wording.counted(self.sources, "imported file")] if self.sources else []
        return wording.listed(parts) + (" older than your limit" if self.by_retention else "")


def receipts(vault: Vault) -> list[Receipt]:
    """Newest first, each as it last stood."""
    latest = {entry["id"]: entry for entry in vault.ledger.entries(_LEDGER_KIND)}
    return [from_plain(entry, Receipt) for entry in reversed(latest.values())]


def find_receipt(vault: Vault, id_or_number: str) -> Receipt:
    for receipt in receipts(vault):
        if id_or_number in (receipt.id, str(receipt.number)):
            return receipt
    raise NotFoundError(f"This vault has no receipt “{id_or_number}”.")


def issue(vault: Vault, receipt: Receipt) -> Receipt:
    key = Ed25519PrivateKey.from_private_bytes(vault.keys.signing)
    unsigned = replace(receipt, public_key=key.public_key().public_bytes_raw().hex())
    signed = replace(unsigned, signature=key.sign(_signed_bytes(receipt_json(unsigned))).hex())
    vault.ledger.append(_LEDGER_KIND, to_plain(signed))
    return signed


def with_source_checks(receipt: Receipt, checks: tuple[SourceCheck, ...]) -> Receipt:
    """Unsigned. The sentences about the sources take the place of the earlier ones."""
    if not checks:
        return receipt
    said = receipt.beyond_reach
    at = next((at for at, one in enumerate(said) if is_about_a_source(one)), 0)
    rest = [one for one in said if not is_about_a_source(one)]
    sentences = (*rest[:at], *sentences_of(checks), *rest[at:])
    return replace(receipt, source_checks=checks, beyond_reach=sentences)


def receipt_json(receipt: Receipt) -> dict[str, Any]:
    document = {**to_plain(receipt), "verified": receipt.verified}
    # Receipts that were signed before there were these fields must still match their signature.
    for later in ("by_retention", "conversations", "source_checks"):
        if not document[later]:
            del document[later]
    return document


def read_saved_receipt(vault: Vault, path: Path) -> Receipt:
    """The vault's own receipt of which this file is an unaltered copy."""
    try:
        document = json.loads(path.read_bytes())
        key = Ed25519PrivateKey.from_private_bytes(vault.keys.signing).public_key()
        _check_signature(key, document)
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        raise NotFoundError(f"{path} is not a receipt that was saved as JSON.") from None
    return find_receipt(vault, document["id"])


def receipt_text(receipt: Receipt) -> str:
    width = max((len(check.label) for check in receipt.checks), default=0)
    table = [f"{'Where we looked':{width}}  Before   After"] if receipt.checks else []
    table += [f"{c.label:{width}}  {c.before or 0:6,}  {c.after:6,}" for c in receipt.checks]
    erased_at = receipt.erased_at.astimezone().isoformat(" ", "seconds")
    lines = [
        f"{receipt.status.capitalize()}: {receipt.headline}",
        *([receipt.reason] if receipt.reason else []),
        f"Receipt {receipt.number} ({receipt.id}) · {receipt.what} · {erased_at}",
        "",
        *table,
        "",
        f"Other memories, all unchanged: {receipt.unchanged_memories:,}",
        "",
        "Beyond this vault’s reach:",
        *(f"- {sentence}" for sentence in receipt.beyond_reach),
    ]
    return "\n".join(lines) + "\n"


def save_receipt(vault: Vault, receipt: Receipt, path: Path) -> None:
    """As readable text when the name ends in .txt; otherwise as JSON, with its signature."""
    path = check_destination(vault, path)
    as_json = json.dumps(receipt_json(receipt), indent=2, ensure_ascii=False) + "\n"
    content = receipt_text(receipt) if path.suffix.lower() == ".txt" else as_json
    write_atomically(path, content.encode())


def _signed_bytes(document: dict[str, Any]) -> bytes:
    beside = ("signature", SOURCE_DETAILS, SOURCE_REMOVAL)
    unsigned = {name: value for name, value in document.items() if name not in beside}
    return json.dumps(unsigned, sort_keys=True, separators=(",", ":")).encode()


def _check_signature(key: Ed25519PublicKey, document: dict[str, Any]) -> None:
    try:
        key.verify(bytes.fromhex(document["signature"]), _signed_bytes(document))
    except InvalidSignature:
        raise NotFoundError("That receipt was altered, or was not signed by this vault.") from None

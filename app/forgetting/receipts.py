"""Signed receipts. They are kept in the ledger and hold none of the forgotten text."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any

from app import wording
from app.codec import from_plain, to_plain
from app.exchange.destination import check_destination
from app.forgetting.kept import RECEIPT_ENTRY, Kept, exceptions_in_words, kept_sentences
from app.forgetting.sources.checks import SourceCheck, is_about_a_source, sentences_of
from app.forgetting.verify import Check
from app.reports.signed_files import read_signed
from app.reports.signing import KIND_FIELD, public_key, signed_document
from app.reports.signing import SOURCE_DETAILS as SOURCE_DETAILS
from app.reports.signing import SOURCE_REMOVAL as SOURCE_REMOVAL
from app.translation import in_english, marked, tr
from store.errors import InvalidInputError, NotFoundError
from store.files import write_atomically
from store.vault import Vault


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
    # How many records still hold some of the text, because they were kept or are in use.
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
    # Where the kept mentions were, at the time of the erasure.
    kept_in: tuple[Kept, ...] = ()

    @property
    def verified(self) -> bool:
        return self.status is ReceiptStatus.VERIFIED

    @property
    def headline(self) -> str:
        if self.status is ReceiptStatus.FAILED:
            return marked("Some of it is still in this vault")
        if self.status is ReceiptStatus.INCOMPLETE:
            return marked("Not proved gone yet")
        if self.kept_mentions:
            return tr("Gone, except for {exceptions}", exceptions=self.exceptions)
        return marked("No copy is left in this vault")

    @property
    def exceptions(self) -> str:
        """Such as "2 mentions that you kept"; only for a receipt that has some."""
        return exceptions_in_words(self.kept_mentions, self.kept_in)

    @property
    def where_it_stays(self) -> list[str]:
        return kept_sentences(self.kept_in)

    @property
    def what(self) -> str:
        """Such as "40 memories and 1 name"."""
        return self._in_words([wording.memories(self.memories), *self._besides_memories()])

    @property
    def what_in_brief(self) -> str:
        """Without "0 memories", if anything else was erased."""
        rest = self._besides_memories()
        return self._in_words(rest) if rest and not self.memories else self.what

    def _besides_memories(self) -> list[str]:
        parts = [wording.counted(self.entities, "name")] if self.entities else []
        parts += [wording.counted(self.conversations, "conversation")] if self.conversations else []
        parts += [wording.counted(self.sources, "imported file")] if self.sources else []
        return parts

    def _in_words(self, parts: list[str]) -> str:
        what = wording.listed(parts)
        return tr("{what} older than your limit", what=what) if self.by_retention else what


def receipts(vault: Vault) -> list[Receipt]:
    """Newest first, each as it last stood."""
    latest = {entry["id"]: entry for entry in vault.ledger.entries(RECEIPT_ENTRY)}
    return [from_plain(entry, Receipt) for entry in reversed(latest.values())]


def find_receipt(vault: Vault, id_or_number: str) -> Receipt:
    for receipt in receipts(vault):
        if id_or_number in (receipt.id, str(receipt.number)):
            return receipt
    raise NotFoundError(
        tr("This vault has no receipt “{id_or_number}”.", id_or_number=id_or_number)
    )


def issue(vault: Vault, receipt: Receipt) -> Receipt:
    document = signed_document(vault, receipt_json(receipt))
    signed = replace(receipt, public_key=document["public_key"], signature=document["signature"])
    vault.ledger.append(RECEIPT_ENTRY, to_plain(signed))
    return signed


@in_english()
def with_source_checks(receipt: Receipt, checks: tuple[SourceCheck, ...]) -> Receipt:
    """Unsigned. The sentences about the sources take the place of the earlier ones."""
    if not checks:
        return receipt
    said = receipt.beyond_reach
    at = next((at for at, one in enumerate(said) if is_about_a_source(one)), 0)
    rest = [one for one in said if not is_about_a_source(one)]
    sentences = (*rest[:at], *sentences_of(checks), *rest[at:])
    return replace(receipt, source_checks=checks, beyond_reach=sentences)


@in_english()
def receipt_json(receipt: Receipt) -> dict[str, Any]:
    document = {**to_plain(receipt), "verified": receipt.verified}
    # Receipts that were signed before there were these fields must still match their signature.
    for later in ("by_retention", "conversations", "source_checks", "kept_in"):
        if not document[later]:
            del document[later]
    return document


def read_saved_receipt(vault: Vault, path: Path) -> Receipt:
    """The vault's own receipt of which this file is an unaltered copy."""
    try:
        fields = read_signed(path).fields
    except InvalidInputError:
        raise NotFoundError(
            tr("{path} is not a receipt that was saved with its signature.", path=path)
        ) from None
    if fields is None or fields["public_key"] != public_key(vault):
        raise NotFoundError(tr("That receipt was altered, or was not signed by this vault."))
    if KIND_FIELD in fields:
        raise NotFoundError(
            tr("{path} is a report, not a receipt. Try “memlens check-signature”.", path=path)
        )
    return find_receipt(vault, str(fields.get("id")))


@in_english()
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
        *(["", "Where it stays:"] if receipt.kept_in else []),
        *(f"- {sentence}" for sentence in receipt.where_it_stays),
        "",
        "Beyond this vault’s reach:",
        *(f"- {sentence}" for sentence in receipt.beyond_reach),
    ]
    return "\n".join(lines) + "\n"


def save_receipt(vault: Vault, receipt: Receipt, path: Path, case: str | None = None) -> None:
    """Signed: a page for .html, text for .txt, otherwise JSON. Only the file has the `case`."""
    # Opening a vault needs this module, but not the template engine.
    from app.reports.receipt_copies import receipt_copy

    content = receipt_copy(vault, receipt, path, case)
    write_atomically(check_destination(vault, path), content.encode())

"""A receipt as a signed file: a page to print, plain text or JSON."""

from pathlib import Path

from app.codec import to_plain
from app.forgetting.receipts import Receipt, receipt_json, receipt_text
from app.reports.cases import tidy_case
from app.reports.pages import is_page, json_text, render
from app.reports.signing import signed_document, signed_page, vault_fingerprint
from store.vault import Vault

_IN_SUMMARY = ("id", "number", "status", "erased_at")


def receipt_copy(vault: Vault, receipt: Receipt, path: Path, case: str | None) -> str:
    """In the form that the file's name asks for."""
    case = tidy_case(case)
    added = {"case": case} if case else {}
    summary = {name: to_plain(getattr(receipt, name)) for name in _IN_SUMMARY} | added
    key = vault_fingerprint(vault)
    if is_page(path):
        page = render("receipt.html", receipt=receipt, case=case, fingerprint=key)
        return signed_page(vault, page, summary, html=True)
    if path.suffix.lower() == ".txt":
        lines = [*([f"Case: {case}"] if case else []), f"Signed with the key {key}"]
        text = "\n".join([receipt_text(receipt), *lines, "", ""])
        return signed_page(vault, text, summary, html=False)
    document = receipt_json(receipt)
    return json_text(signed_document(vault, document | added) if added else document)

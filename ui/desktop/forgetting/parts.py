"""What the preview, the receipt and the list of receipts show alike."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from app.forgetting.receipts import Receipt, ReceiptStatus
from app.wording import local_day
from ui.desktop.widgets import Card, Label, Text, Tone, stacked

STATUS_CHIPS = {
    ReceiptStatus.VERIFIED: ("✓ Verified", Tone.GOOD),
    ReceiptStatus.INCOMPLETE: ("Incomplete", Tone.WARNING),
    ReceiptStatus.FAILED: ("Failed", Tone.DANGER),
}


def receipt_line(receipt: Receipt) -> str:
    when = f"{local_day(receipt.erased_at)}, {receipt.erased_at.astimezone():%H:%M}"
    return f"Receipt {receipt.number} · {receipt.what} · {when}"


def section_gap(cramped: bool) -> int:
    return 12 if cramped else 20


def section(heading: str, content: QWidget) -> QWidget:
    return stacked(Label(heading, Text.SECTION), content, spacing=4)


def beyond_reach(sentences: Sequence[str]) -> QWidget:
    return section("Beyond this vault’s reach", Card(*map(Label, sentences)))

"""What the preview, the receipt and the list of receipts show alike."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from app.forgetting.receipts import Receipt, ReceiptStatus
from app.translation import tr
from app.wording import local_day
from ui.desktop.widgets import Card, Label, Text, Tone, stacked
from ui.desktop.widgets.points import points

STATUS_CHIPS = {
    ReceiptStatus.VERIFIED: (tr("✓ Verified"), Tone.GOOD),
    ReceiptStatus.INCOMPLETE: (tr("Incomplete"), Tone.WARNING),
    ReceiptStatus.FAILED: (tr("Failed"), Tone.DANGER),
}


def receipt_line(receipt: Receipt) -> str:
    when = f"{local_day(receipt.erased_at)}, {receipt.erased_at.astimezone():%H:%M}"
    return tr(
        "Receipt {number} · {what} · {when}", number=receipt.number, what=receipt.what, when=when
    )


def section_gap(cramped: bool) -> int:
    return 12 if cramped else 20


def section(heading: str, content: QWidget) -> QWidget:
    return stacked(Label(heading, Text.SECTION), content, spacing=4)


def beyond_reach(sentences: Sequence[str]) -> QWidget:
    return section(tr("Beyond this vault’s reach"), Card(points(*sentences)))

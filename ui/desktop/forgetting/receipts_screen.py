"""Every receipt that this vault has issued."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from app.forgetting.receipts import Receipt, ReceiptStatus, receipts
from app.forgetting.sources.checks import SourceState
from app.translation import tr, translated
from ui.desktop.forgetting.parts import STATUS_CHIPS, receipt_line
from ui.desktop.forgetting.phrase_dialog import open_phrase_check
from ui.desktop.forgetting.receipt_dialog import ReceiptDialog, open_receipt
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Divider, EmptyState, Row, RowList, ScreenHeader, Tone

_STILL_IN_SOURCE = {
    ReceiptStatus.VERIFIED: tr("Verified here · still in its source"),
    ReceiptStatus.INCOMPLETE: tr("Incomplete here · still in its source"),
    ReceiptStatus.FAILED: tr("Failed here · still in its source"),
}


class ReceiptsScreen(QWidget):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self._reader = LatestOnly(session.jobs, self)
        self._receipts: list[Receipt] = []
        self.phrase_button = Button(
            tr("Is this phrase anywhere in my vault?"),
            icon="search",
            on_click=lambda: open_phrase_check(self.window(), session),
        )
        self.list = RowList(tr("Receipts"), roomy=True)
        self.empty = EmptyState(
            "receipt",
            tr("No receipts yet"),
            tr(
                "When you forget something, Memlens checks that it is gone and keeps the proof "
                "here."
            ),
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(self.list)
        self._pages.addWidget(self.empty)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        sentence = tr("Proof of each erasure. A receipt holds none of the forgotten text.")
        column.addWidget(ScreenHeader(tr("Receipts"), sentence, self.phrase_button))
        column.addWidget(Divider())
        column.addWidget(self._pages, 1)
        self.setFocusProxy(self.list)
        self.setTabOrder(self.list, self.phrase_button)
        self.list.clicked.connect(self._open)
        self.list.activated.connect(self._open)
        session.changed.connect(self._reload)
        self._reload()

    def _reload(self) -> None:
        vault = self._session.vault
        self._reader.run(lambda _: receipts(vault), self._show)

    def _show(self, found: list[Receipt]) -> None:
        if found != self._receipts:
            self._receipts = found
            self.list.set_rows([_row(one) for one in found])
            self.list.select_row(0)
        had_focus = self.hasFocus()
        # Tab gets stuck at a screen that hands the focus to something hidden.
        self.setFocusProxy(self.list if found else self.phrase_button)
        self._pages.setCurrentWidget(self.list if found else self.empty)
        if had_focus:
            self.setFocus()

    def _open(self, index: QModelIndex) -> None:
        # On some desktops one click is both `clicked` and `activated`.
        window = self.window()
        if not any(dialog.isVisible() for dialog in window.findChildren(ReceiptDialog)):
            open_receipt(window, self._session, self._receipts[index.row()])


def _row(receipt: Receipt) -> Row:
    chip, tone = STATUS_CHIPS[receipt.status]
    if any(check.state is SourceState.HOLDS for check in receipt.source_checks):
        chip = _STILL_IN_SOURCE[receipt.status]
        tone = Tone.WARNING if receipt.verified else tone
    return Row(translated(receipt.headline), receipt_line(receipt), chip, tone)

"""A receipt: where Memlens looked, and what it found before and after."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from app.forgetting.receipts import Receipt, save_receipt
from app.forgetting.recheck import Recheck, check_again
from app.forgetting.sources.checks import SourceState, is_about_a_source
from app.forgetting.sources.looking import Looked, as_on_receipt, look_in_sources
from app.forgetting.sources.report import SourceReport
from app.forgetting.sources.trail import Trail
from app.forgetting.verify import Check, Inspection
from app.translation import tr, translated, trn
from ui.desktop.forgetting.parts import (
    STATUS_CHIPS,
    beyond_reach,
    receipt_line,
    section,
    section_gap,
)
from ui.desktop.forgetting.phrase_dialog import open_phrase_check
from ui.desktop.forgetting.removal_dialog import RemovalDialog
from ui.desktop.forgetting.source_view import SourceView, source_chip
from ui.desktop.jobs import Lane, LatestOnly
from ui.desktop.reports.parts import PAGE, case_field, choose_report_file
from ui.desktop.session import Session
from ui.desktop.theme import scaled
from ui.desktop.widgets import (
    Button,
    Card,
    Chip,
    CountTable,
    Dialog,
    Kind,
    Label,
    Notice,
    Text,
    Tone,
    choose_file_to_open,
    choose_folder,
    clear_layout,
    tell,
)
from ui.desktop.widgets.keys import is_enter
from ui.desktop.wording import dotted

_WIDTH_WHEN_CRAMPED = 780
_FORMATS = {tr("Signed data (*.json)"): "json", tr("Readable text (*.txt)"): "txt"} | PAGE
_WITHOUT_TEXT = tr(
    "The vault keeps none of the forgotten words. A later check looks for the erased records, "
    "anything that points to them, unwiped space, and statements that came back word for word."
)


class ReceiptDialog(Dialog):
    def __init__(
        self,
        parent: QWidget | None,
        session: Session,
        receipt: Receipt,
        looked: Looked | None = None,
    ) -> None:
        """`looked` is what the erasure saw in the sources a moment ago."""
        super().__init__(parent, tr("Receipt"), width=640)
        if self.cramped:
            self.resize(scaled(_WIDTH_WHEN_CRAMPED), self.height())
        self._session, self.receipt = session, receipt
        self._looked = looked or Looked(receipt, (), Trail())
        self._paths = LatestOnly(session.jobs, self)
        self.status, self.source_status = Chip(), Chip()
        self.add_above_title(_in_a_row(self.status, self.source_status))
        self.sources = SourceView()
        self.sources.remove_requested.connect(self._offer_removal)
        self.sources.pointing_requested.connect(self._ask_where)
        self._line = Label("", Text.MUTED)
        self.notice = Notice()
        self._phrase_link = Button(
            tr("Search for the words yourself…"),
            Kind.LINK,
            on_click=lambda: open_phrase_check(self, session),
        )
        self.notice.body.addWidget(self._phrase_link)
        self._findings = QVBoxLayout()
        self._findings.setSpacing(5)
        self.body.setSpacing(6)
        self.body.addWidget(self._line)
        self.body.addWidget(self.notice)
        self.body.addSpacing(2 if self.cramped else 8)
        self.body.addWidget(self.sources)
        self.body.addLayout(self._findings)
        self.case = case_field(tr("Case reference (optional)"))
        self._button_row.insertWidget(0, self.case, 1)
        # Beside the buttons, where the eye is and no scrolling hides it.
        self.saved = Label("", selectable=True)
        self._footer.insertWidget(0, self.saved)
        self.saved.hide()
        self.add_button(tr("Check again"), self._check_again)
        self.add_button(tr("Save receipt…"), self._choose_file)
        self.add_button(tr("Done"), self.accept, Kind.PRIMARY, default=True).setFocus()
        session.search_requested.connect(self.accept)
        self._show_receipt()
        self._show_sources(self._looked.reports)
        if receipt.source_checks and not looked:
            self._paths.run(lambda _: as_on_receipt(session.vault, receipt), self._take_look)

    def save_to(self, path: Path) -> None:
        vault, receipt, case = self._session.vault, self.receipt, self.case.text()
        self.run_job(
            self._session.jobs,
            tr("Saving…"),
            lambda _: save_receipt(vault, receipt, path, case),
            lambda _: tell(self.saved, tr("✓ Saved to {path}", path=path)),
            cancellable=False,
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Not "Done", which would throw the reference away.
        if self.focusWidget() is self.case and is_enter(event):
            self._choose_file()
        else:
            super().keyPressEvent(event)

    def _choose_file(self) -> None:
        name = f"memlens-receipt-{self.receipt.number}"
        choose_report_file(self, tr("Save the receipt"), name, self.save_to, _FORMATS)

    def _show_receipt(self) -> None:
        receipt = self.receipt
        text, tone = STATUS_CHIPS[receipt.status]
        self.status.set_chip(text, tone)
        self.title.setText(translated(receipt.headline))
        self._show_line()
        self.notice.say(tr("Why") if receipt.reason else "", receipt.reason or "", tone)
        self._phrase_link.hide()
        self._show_findings(receipt.checks, later=False)

    def _show_line(self) -> None:
        self._line.setText(dotted(receipt_line(self.receipt), tr("signed by this vault")))

    def _show_findings(self, checks: Sequence[Check], *, later: bool) -> None:
        clear_layout(self._findings)
        folded = [one for one in checks if self.cramped and not (one.before or one.after)]
        if rows := [one for one in checks if one not in folded]:
            headings = (tr("Where we looked"), tr("Before"), tr("Now") if later else tr("After"))
            table = CountTable(headings, compact=self.cramped)
            for check in rows:
                table.add_row(
                    translated(check.label), check.before or 0, check.after, _verdict(check, later)
                )
            self._findings.addWidget(table)
        if folded:
            places = dotted(*(translated(check.label) for check in folded))
            self._findings.addWidget(
                Label(tr("None there, before or after: {places}", places=places), Text.MUTED)
            )
        if not later:
            self._findings.addWidget(Label(_the_rest(self.receipt), Text.MUTED))
        self._findings.addSpacing(section_gap(self.cramped) - self._findings.spacing())
        if stays := self.receipt.where_it_stays:
            told = Card(*(Label(sentence, selectable=True) for sentence in stays))
            self._findings.addWidget(section(tr("Where it stays"), told))
            self._findings.addSpacing(section_gap(self.cramped) - self._findings.spacing())
        self._findings.addWidget(beyond_reach(_beside_the_sources(self.receipt)))

    def _show_sources(self, reports: Sequence[SourceReport]) -> None:
        self.sources.show_reports(reports)
        self.source_status.setVisible(bool(reports))
        if reports:
            self.source_status.set_chip(*source_chip(reports))

    def _take_look(self, looked: Looked) -> None:
        self._paths.discard()
        renewed, self.receipt, self._looked = looked.receipt != self.receipt, looked.receipt, looked
        self._show_sources(looked.reports)
        if renewed:
            # What was saved before is not this receipt any more.
            tell(self.saved, "")
            self._show_line()
            self._session.changed.emit()

    def _offer_removal(self) -> None:
        dialog = RemovalDialog(self, self._session, self._looked)
        dialog.removed.connect(self._take_look)
        dialog.open()

    def _ask_where(self, source_id: str, folder: bool) -> None:
        choose = choose_folder if folder else choose_file_to_open
        choose(self, tr("Where is it now?"), lambda path: self._look_at(source_id, path))

    def _look_at(self, source_id: str, path: Path) -> None:
        vault, receipt = self._session.vault, self.receipt
        trail = self._looked.trail.pointing(source_id, path)
        self.run_job(
            self._session.jobs,
            tr("Reading the source…"),
            lambda progress: look_in_sources(vault, receipt, trail, progress),
            self._take_look,
            lane=Lane.READ,
        )

    def _check_again(self) -> None:
        vault, receipt_id, trail = self._session.vault, self.receipt.id, self._looked.trail
        self.run_job(
            self._session.jobs,
            tr("Checking…"),
            lambda progress: check_again(vault, receipt_id, progress, trail),
            self.show_recheck,
        )

    def show_recheck(self, recheck: Recheck) -> None:
        self._take_look(recheck.sources)
        self._show_receipt()
        if not recheck.searched_for_text:
            self._show_later_check(recheck.inspection)
        elif self.receipt.verified:
            searched = tr("This check searched for the forgotten words themselves.")
            self.notice.say(tr("Checked again just now"), searched, Tone.GOOD)
        else:
            self.notice.heading.setText(tr("Checked again just now"))
        held = any(one.state is SourceState.HOLDS for one in self.receipt.source_checks)
        if held and self.notice.tone is Tone.GOOD:
            heading = tr("Checked again just now: gone from the vault, but still in its source")
            self.notice.say(heading, self.notice.text.text())

    def _show_later_check(self, inspection: Inspection) -> None:
        if inspection.verified:
            self.notice.say(
                tr("Checked again just now: nothing has come back"), _WITHOUT_TEXT, Tone.GOOD
            )
        else:
            # The receipt tells how things stood then, which must not pass for how they stand now.
            found = inspection.found
            self.status.set_chip(
                tr("Found just now") if found else tr("Not confirmed"), Tone.WARNING
            )
            self.title.setText(
                tr("Some of it is in this vault now")
                if found
                else tr("This check could not be finished")
            )
            heading = inspection.problem or tr("Checked again just now: the table shows where.")
            self.notice.say(heading, _WITHOUT_TEXT)
        self._phrase_link.show()
        self._show_findings(inspection.checks, later=True)


def _in_a_row(*chips: Chip) -> QWidget:
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    for chip in chips:
        layout.addWidget(chip)
    layout.addStretch()
    return row


def _beside_the_sources(receipt: Receipt) -> list[str]:
    """The sources have a section of their own, but not on a receipt from before it existed."""
    shown = bool(receipt.source_checks)
    return [one for one in receipt.beyond_reach if not (shown and is_about_a_source(one))]


def _verdict(check: Check, later: bool) -> Chip:
    if check.after:
        return Chip(tr("Found"), Tone.WARNING) if later else Chip(tr("Still there"), Tone.DANGER)
    return Chip(tr("✓ Gone"), Tone.GOOD) if check.before else Chip(tr("None there"))


def _the_rest(receipt: Receipt) -> str:
    others = receipt.unchanged_memories
    sentence = tr("There were no other memories.")
    if others:
        sentence = trn(
            "The one other memory is unchanged.",
            "The other {count} memories are unchanged.",
            others,
        )
    if not receipt.kept_mentions:
        return sentence
    remain = tr("Some of the words remain in {places}.", places=receipt.exceptions)
    return f"{sentence} {remain}"


def open_receipt(
    parent: QWidget | None, session: Session, receipt: Receipt, looked: Looked | None = None
) -> ReceiptDialog:
    dialog = ReceiptDialog(parent, session, receipt, looked)
    dialog.open()
    return dialog

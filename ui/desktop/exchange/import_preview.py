"""What an import would bring, and the choices that change it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from app.beliefs.directory import EntityView
from app.conversations.importing import Glance
from app.exchange.importing import ImportOptions, ImportReport
from app.translation import tr, trn
from app.vocabulary import EntityKind, SourceFormat
from app.wording import counted
from ui.desktop.detail.parts import Stack, flowing
from ui.desktop.editors.name_fields import ProjectField
from ui.desktop.exchange.name_table import NameTable
from ui.desktop.exchange.preview_tabs import LEFT_OUT, NOTES, SUMMARY, PreviewTabs, scrolling
from ui.desktop.exchange.report_parts import counts_of, flagged_row, store_row
from ui.desktop.widgets import (
    Card,
    Divider,
    ElidedLabel,
    Label,
    Row,
    RowList,
    Text,
    clear_layout,
    line_height,
    set_tooltip,
    stacked,
)
from ui.desktop.wording import dotted

NAMES, SENSITIVE, DELETED, FOUND = (
    tr("People and projects"),
    tr("Sensitive"),
    tr("Deleted"),
    tr("Found in"),
)

_ABOUT_SENSITIVE = tr(
    "These wait in the inbox until you approve them. Passwords and keys are masked."
)
_ABOUT_DELETED = tr("The other program had marked these deleted, but its files still hold them.")
_ABOUT_LINKING = tr("It is read again at each unlock. What is new or changed waits in the inbox.")

_PAGE_LINES = 13
_SUMMARY_LINES = 8
_FEWEST_EXAMPLES = 3


class ImportPreview(QWidget):
    """`glance` is of the conversations that lie beside the memories."""

    options_changed = Signal()

    def __init__(self, first: ImportReport, glance: Glance | None = None) -> None:
        super().__init__()
        self._first_notes = first.notes
        self._known_projects: list[str] = []
        self._found_projects: list[str] = []
        self._conversations = glance.conversations if glance else 0
        self.review = QCheckBox(tr("Review in the inbox first"))
        self.link = QCheckBox(tr("Keep it linked for later changes"))
        self.link.setAccessibleDescription(_ABOUT_LINKING)
        set_tooltip(self.link, _ABOUT_LINKING)
        self.with_conversations = QCheckBox(
            tr(
                "Also import {conversations}",
                conversations=counted(self._conversations, "conversation"),
            )
        )
        self.bring_back = QCheckBox(tr("Bring back what I chose to forget"))
        self.keep_sensitive = QCheckBox(tr("Keep sensitive items as they are, marked sensitive"))
        self.include_deleted = QCheckBox(tr("Import them too, as retired memories"))
        self.project = ProjectField(tr("No project: they stay personal"))
        self.project.setAccessibleName(tr("Project for those that name none"))
        self.names = NameTable()
        self.flagged = RowList(tr("What looks sensitive"))
        self.deleted = RowList(tr("What the other program had marked deleted"))
        self.problems = RowList(tr("Lines that will be left out"))
        self.stores = RowList(tr("Where memories were found"))
        self.notes = Label("", selectable=True)
        self._summary = Stack(spacing=10)
        self._headings = {name: Label("", Text.KEY) for name in (SENSITIVE, DELETED, LEFT_OUT)}
        self.tabs = PreviewTabs(_PAGE_LINES)
        self._add_pages()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(6)
        column.addWidget(self.tabs)
        column.addWidget(Divider())
        self._add_options(column, first)
        self.show_report(first)
        for box in (self.review, self.keep_sensitive, self.bring_back, self.include_deleted):
            box.toggled.connect(self.options_changed)
        self.project.name_changed.connect(self.options_changed)
        self.names.changed.connect(self.options_changed)

    @property
    def conversations(self) -> int:
        """How many are to come in too."""
        return self._conversations if self.with_conversations.isChecked() else 0

    def options(self) -> ImportOptions:
        return ImportOptions(
            project=self.project.name() or None,
            review=self.review.isChecked(),
            keep_sensitive=self.keep_sensitive.isChecked(),
            bring_back=self.bring_back.isChecked(),
            names=self.names.choices(),
            include_deleted=self.include_deleted.isChecked(),
            link=self.link.isChecked(),
            with_conversations=self.with_conversations.isChecked(),
        )

    def offer_projects(self, entities: Sequence[EntityView]) -> None:
        """Those of the vault, to which those that are found here are added."""
        self._known_projects = [one.name for one in entities if one.kind is EntityKind.PROJECT]
        self.project.set_names([*self._known_projects, *self._found_projects])

    def show_report(self, report: ImportReport) -> None:
        found = [one.name for one in report.names if one.kind is EntityKind.PROJECT]
        if found != self._found_projects:
            self._found_projects = found
            self.project.set_names([*self._known_projects, *found])
        self._show_summary(report)
        self.tabs.offer(SUMMARY)
        self.names.show_names(report.names)
        self.tabs.offer(NAMES, len(report.names))
        # Keeping them empties the list, which is what the owner ticks it by.
        if not self.keep_sensitive.isChecked():
            held = max(len(report.flagged), report.sensitive, report.masked)
            rows = [flagged_row(one) for one in report.flagged]
            self._list(SENSITIVE, self.flagged, rows, held, _ABOUT_SENSITIVE)
            # The same two figures as in the summary.
            parts = {SENSITIVE: report.sensitive, tr("Secrets"): report.masked}
            self.tabs.offer(SENSITIVE, held, dotted(*(f"{w} {n:,}" for w, n in parts.items() if n)))
        rows = [
            Row(one, tr("Marked deleted, still stored there")) for one in report.deleted_statements
        ]
        self._list(DELETED, self.deleted, rows, report.deleted, _ABOUT_DELETED)
        rows = [Row(tr("Line {line}", line=one.line), one.message) for one in report.problems]
        about = trn(
            "{count} line will be left out. The rest comes in.",
            "{count} lines will be left out. The rest comes in.",
            len(rows),
        )
        self._list(LEFT_OUT, self.problems, rows, len(rows), about)
        notes = dict.fromkeys((*self._first_notes, *report.notes))
        self.notes.setText("\n\n".join(notes))
        self.tabs.offer(NOTES, len(notes))
        self.stores.set_rows([store_row(one) for one in report.stores])
        if len(report.stores) > 1:
            places = trn("Found in {count} place", "Found in {count} places", len(report.stores))
            self.tabs.offer(FOUND, text=places)
        if report.forgotten:
            self.bring_back.show()

    def _add_pages(self) -> None:
        headings = self._headings
        pages = {
            SUMMARY: scrolling(self._summary),
            NAMES: self.names,
            SENSITIVE: Stack(headings[SENSITIVE], self.flagged, flowing([self.keep_sensitive])),
            DELETED: Stack(headings[DELETED], self.deleted, flowing([self.include_deleted])),
            LEFT_OUT: Stack(headings[LEFT_OUT], self.problems),
            NOTES: scrolling(self.notes),
            FOUND: self.stores,
        }
        for name, page in pages.items():
            self.tabs.add_page(name, page)

    def _add_options(self, column: QVBoxLayout, first: ImportReport) -> None:
        project_row = QHBoxLayout(project_box := QWidget())
        project_row.setContentsMargins(3, 0, 0, 0)
        project_row.addWidget(ElidedLabel(tr("Put those with no project in")))
        project_row.addWidget(self.project, 1)
        column.addWidget(project_box)
        # An export keeps its own projects.
        project_box.setVisible(first.format is not SourceFormat.MEMLENS)
        # That which can come late is last, and so moves no other.
        offered = {
            self.review: True,
            self.link: first.linkable,
            self.with_conversations: self._conversations > 0,
            self.bring_back: first.forgotten > 0,
        }
        column.addWidget(flowing(offered, spacing=8))
        for box, is_offered in offered.items():
            box.setVisible(is_offered)

    def _show_summary(self, report: ImportReport) -> None:
        column = self._summary.column
        clear_layout(column)
        column.addWidget(counts := counts_of(report))
        if report.examples:
            # Fewer under a long table, so that the page need not scroll.
            rows = counts.sizeHint().height() // line_height(self.font())
            shown = report.examples[: max(_SUMMARY_LINES - rows, _FEWEST_EXAMPLES)]
            card = Card(*map(ElidedLabel, shown))
            column.addWidget(stacked(Label(tr("For example"), Text.SECTION), card, spacing=4))
        column.addStretch()

    def _list(self, name: str, view: RowList, rows: Sequence[Row], total: int, about: str) -> None:
        if 0 < len(rows) < total:
            about += " " + trn("The first is shown.", "The first {count} are shown.", len(rows))
        self._headings[name].setText(about)
        if rows != view.rows:
            view.set_rows(rows)
        self.tabs.offer(name, total)

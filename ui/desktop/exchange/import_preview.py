"""What an import would bring, and the choices that change it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from app.exchange.importing import ImportOptions, ImportReport
from app.vocabulary import EntityKind, SourceFormat
from app.wording import counted
from ui.desktop.editors.name_fields import ProjectField
from ui.desktop.widgets import (
    Card,
    CountTable,
    ElidedLabel,
    Label,
    Notice,
    Row,
    RowList,
    Text,
    clear_layout,
    stacked,
)

_NEW_ENTITIES = {
    EntityKind.PERSON: "New people",
    EntityKind.PROJECT: "New projects",
    EntityKind.ORGANISATION: "New organisations",
    EntityKind.THING: "New things",
}
_KEPT_NOTE = (
    "Otherwise health details, remarks about people and outside instructions wait in the inbox, "
    "and so do passwords and keys, masked."
)
_PROBLEMS_IN_VIEW = 2.5
_EXAMPLES = 3


class ImportPreview(QWidget):
    options_changed = Signal()

    def __init__(self, first: ImportReport) -> None:
        super().__init__()
        self.review = QCheckBox("Review them in the inbox first")
        self.keep_sensitive = QCheckBox("Keep sensitive items as they are, marked sensitive")
        self._kept_note = stacked(Label(_KEPT_NOTE, Text.MUTED))
        self._kept_note.setContentsMargins(27, 0, 0, 4)
        self.bring_back = QCheckBox("Bring back what I chose to forget")
        self.project = ProjectField("No project: they stay personal")
        self.project.setAccessibleName("Project for those that name none")
        self.problems = RowList("Lines that will be left out")
        self._problems_heading = Label("", Text.SECTION)
        self._problems_box = stacked(self._problems_heading, self.problems, spacing=4)
        self._counts, self._examples = QVBoxLayout(), QVBoxLayout()
        project_row = QHBoxLayout(project_box := QWidget())
        project_row.setContentsMargins(3, 0, 0, 0)
        project_row.addWidget(ElidedLabel("Put those with no project in"))
        project_row.addWidget(self.project, 1)
        boxes = (self.review, self.keep_sensitive, self.bring_back)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(12)
        column.addLayout(self._examples)
        # Above the counts, so that no option moves from under the pointer as they change.
        options = (self.review, self.keep_sensitive, self._kept_note, self.bring_back, project_box)
        column.addWidget(stacked(*options, spacing=2))
        column.addLayout(self._counts)
        column.addWidget(self._problems_box)
        if first.notes:
            column.addWidget(Notice("Good to know", "\n".join(first.notes)))
        # An export keeps its own projects.
        project_box.setVisible(first.format is not SourceFormat.MEMLENS)
        self.keep_sensitive.hide()
        self.bring_back.hide()
        for box in boxes:
            box.toggled.connect(self.options_changed)
        self.project.name_changed.connect(self.options_changed)
        self.show_report(first)

    def options(self) -> ImportOptions:
        return ImportOptions(
            project=self.project.name() or None,
            review=self.review.isChecked(),
            keep_sensitive=self.keep_sensitive.isChecked(),
            bring_back=self.bring_back.isChecked(),
        )

    def show_report(self, report: ImportReport) -> None:
        # Ticking either brings its count to nought, and it must stay to be unticked.
        offered = bool(report.masked or report.sensitive) or self.keep_sensitive.isChecked()
        self.keep_sensitive.setVisible(offered)
        self._kept_note.setVisible(offered)
        self.bring_back.setVisible(bool(report.forgotten) or self.bring_back.isChecked())
        clear_layout(self._counts)
        self._counts.addWidget(_counts(report))
        clear_layout(self._examples)
        if report.examples:
            card = Card(*map(ElidedLabel, report.examples[:_EXAMPLES]))
            self._examples.addWidget(stacked(Label("For example", Text.SECTION), card, spacing=4))
        problems = report.problems
        self.problems.set_rows([Row(f"Line {one.line}", one.message) for one in problems])
        self.problems.show_rows(min(len(problems), _PROBLEMS_IN_VIEW))
        self._problems_heading.setText(f"{counted(len(problems), 'line')} will be left out")
        self._problems_box.setVisible(bool(problems))


def _counts(report: ImportReport) -> CountTable:
    table = CountTable(compact=True)
    table.add_row("New memories", report.memories)
    rows = {
        "Of those, waiting in the inbox": report.pending,
        "Of those, health details, remarks or outside instructions": report.sensitive,
        "Of those, with a secret masked": report.masked,
        **{words: report.new_entities.get(kind, 0) for kind, words in _NEW_ENTITIES.items()},
        "Skipped: already in the vault, or repeated": report.duplicates,
        "Skipped: you chose to forget them": report.forgotten,
    }
    for words, number in rows.items():
        if number:
            table.add_row(words, number)
    return table

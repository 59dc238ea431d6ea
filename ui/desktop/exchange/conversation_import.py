"""What a file of conversations holds and the choices about it, and then what came of it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QWidget

from app.conversations.importing import Glance
from app.conversations.keeping import UNCITED_DAYS
from app.exchange.importing import ImportOptions, ImportReport
from app.exchange.reading import Problem
from app.review.rules import refusals_in_words
from app.translation import tr, trn
from app.vocabulary import EntityKind, SourceFormat
from ui.desktop.detail.parts import Stack
from ui.desktop.editors.name_fields import ProjectField
from ui.desktop.exchange.preview_tabs import LEFT_OUT, NOTES, SUMMARY, PreviewTabs, scrolling
from ui.desktop.widgets import (
    Card,
    CountTable,
    Divider,
    ElidedLabel,
    Label,
    Row,
    RowList,
    Text,
    column_in,
    indented,
    stacked,
)

_WHAT_HAPPENS = tr(
    "The most useful passages are suggested in the inbox, and become memories only if you approve. "
    "Messages that no memory rests on are erased after {uncited_days} days.",
    uncited_days=UNCITED_DAYS,
)
_KEPT_NOTE = tr("Otherwise passwords and keys are masked, and what your rules refuse is left out.")
_FOLDERS_NOTE = tr(
    "It is named after the folder. Otherwise what was said in a folder that belongs to no project "
    "is personal."
)
_WITH_FOLDERS = (SourceFormat.CLAUDE_CODE, SourceFormat.CODEX)
_PROBLEMS_IN_VIEW = 2.5
_PAGE_LINES = 8
_EXAMPLES = 3


class ConversationPreview(QWidget):
    def __init__(self, glance: Glance) -> None:
        super().__init__()
        self.project = ProjectField(tr("That of their folder, or else personal"))
        self.project.setAccessibleName(tr("Project"))
        self.keep_sensitive = QCheckBox(tr("Keep sensitive passages as they are"))
        project_row = QHBoxLayout(project_box := QWidget())
        project_row.setContentsMargins(3, 0, 0, 4)
        project_row.addWidget(ElidedLabel(tr("Project")))
        project_row.addWidget(self.project, 1)
        choices = [project_box, self.keep_sensitive, _note(_KEPT_NOTE)]
        self.by_folder: QCheckBox | None = None
        if glance.format in _WITH_FOLDERS:
            self.by_folder = box = QCheckBox(tr("Make a project of each folder that was worked in"))
            box.setChecked(True)
            box.setAccessibleDescription(_FOLDERS_NOTE)
            choices[1:1] = [box, _note(_FOLDERS_NOTE)]
            self.project.name_changed.connect(lambda: box.setEnabled(not self.project.name()))
        self.tabs = _pages(glance)
        _fill(self, self.tabs, Divider(), stacked(*choices, spacing=2))

    def options(self) -> ImportOptions:
        return ImportOptions(
            project=self.project.name() or None,
            keep_sensitive=self.keep_sensitive.isChecked(),
            by_folder=self.by_folder is not None and self.by_folder.isChecked(),
        )


class ConversationResult(QWidget):
    def __init__(self, report: ImportReport) -> None:
        super().__init__()
        counts = {
            tr("Conversations that are new or have grown"): report.conversations,
            tr("Messages stored"): report.messages,
            tr("New projects"): report.new_entities.get(EntityKind.PROJECT, 0),
            tr("Suggestions waiting in the inbox"): report.pending,
            tr("Conversations skipped: nothing new in them"): report.duplicates,
            tr("Conversations skipped: you chose to forget them"): report.forgotten,
        }
        parts: list[QWidget] = [_table(counts)]
        if report.examples:
            card = Card(*map(ElidedLabel, report.examples[:_EXAMPLES]))
            parts.append(stacked(Label(tr("For example"), Text.SECTION), card, spacing=4))
        parts += [Label(sentence, Text.KEY) for sentence in _sentences(report)]
        if report.problems:
            heading = trn(
                "{count} part could not be read",
                "{count} parts could not be read",
                len(report.problems),
            )
            rows = _problem_list(report.problems, heading)
            rows.show_rows(min(len(report.problems), _PROBLEMS_IN_VIEW))
            parts.append(stacked(Label(heading, Text.SECTION), rows, spacing=4))
        _fill(self, *parts)


def _sentences(report: ImportReport) -> list[str]:
    sentences = []
    if report.messages and not (report.pending or report.held_back):
        sentences.append(
            tr("Nothing new in them looked useful later. You can still keep any passage.")
        )
    if report.held_back:
        sentences.append(
            trn(
                "{count} more message may hold something useful, and was held back to keep the "
                "inbox short. “Suggest more” brings the next best.",
                "{count} more messages may hold something useful, and were held back to keep the "
                "inbox short. “Suggest more” brings the next best.",
                report.held_back,
            )
        )
    if blanked := refusals_in_words(report.blanked):
        sentences.append(tr("Blanked before anything was stored: {blanked}.", blanked=blanked))
    return sentences


def _note(text: str) -> QWidget:
    return indented(Label(text, Text.MUTED))


def _table(counts: dict[str, int]) -> CountTable:
    table = CountTable(compact=True)
    for words, number in counts.items():
        if number:
            table.add_row(words, number)
    return table


def _pages(glance: Glance) -> PreviewTabs:
    counts = {
        tr("Conversations"): glance.conversations,
        tr("Messages"): glance.messages,
        tr("Of those, written by a person"): glance.by_people,
    }
    summary = Stack(_table(counts), Label(_WHAT_HAPPENS, Text.KEY), spacing=10)
    summary.column.addStretch()
    tabs = PreviewTabs(_PAGE_LINES)
    tabs.add_page(SUMMARY, scrolling(summary))
    tabs.add_page(LEFT_OUT, _problem_list(glance.problems, tr("Parts that will be left out")))
    tabs.add_page(NOTES, scrolling(Label("\n".join(glance.notes), selectable=True)))
    tabs.offer(SUMMARY)
    tabs.offer(LEFT_OUT, len(glance.problems))
    tabs.offer(NOTES, len(glance.notes))
    return tabs


def _problem_list(problems: Sequence[Problem], name: str) -> RowList:
    rows = RowList(name)
    rows.set_rows([Row(tr("Line {line}", line=one.line), one.message) for one in problems])
    return rows


def _fill(widget: QWidget, *parts: QWidget) -> None:
    column = column_in(widget, 12)
    for part in parts:
        column.addWidget(part)

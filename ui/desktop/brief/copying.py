"""Copies the brief for an assistant that cannot connect, after showing exactly what it says."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QPlainTextEdit, QWidget

from app.beliefs.directory import EntityView, directory
from app.briefs.pasting import PASTING_WARNING, BriefToPaste, brief_to_paste
from app.errors import MemlensError
from app.translation import tr, trn
from app.vocabulary import EntityKind
from app.wording import counted, memories
from ui.desktop.editors.form import opened
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Dialog,
    Kind,
    Label,
    Notice,
    Text,
    copy_for_a_minute,
    labelled,
    stacked,
)
from ui.desktop.wording import sentences, shortened

_FOR_WHOM = tr("For an assistant that cannot connect, such as ChatGPT or Claude.ai on the web.")
_EMPTY = tr("There is nothing in this brief yet.")
_LONGEST_NAME = 60
# In lines of text: the box, and all else in the dialog.
_FEWEST_LINES, _MOST_LINES, _LINES_AROUND = 4, 26, 26


class CopyBriefDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, project_id: str | None = None) -> None:
        super().__init__(parent, tr("Copy my brief"), width=780)
        self._session = session
        self._reader = LatestOnly(session.jobs, self)
        self._brief: BriefToPaste | None = None
        self.about = QComboBox()
        self.about.addItem(tr("Me: the personal brief"), None)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        line = self.fontMetrics().lineSpacing()
        room = self.screen().availableSize().height() // line - _LINES_AROUND
        self.text.setFixedHeight(line * min(max(room, _FEWEST_LINES), _MOST_LINES))
        self.size_line = Label("", Text.MUTED)
        self.sensitive = QCheckBox()
        for widget in (
            Label(_FOR_WHOM, Text.KEY),
            labelled(tr("About"), self.about),
            labelled(tr("What will be copied"), self.text),
            self.size_line,
            self.sensitive,
            Notice(tr("Once pasted, it has left this computer"), PASTING_WARNING),
        ):
            self.body.addWidget(widget)
        self.sensitive.hide()
        self.add_button(tr("Cancel"), self.reject)
        self.copy_button = self.add_button(tr("Copy"), self._copy, Kind.PRIMARY, default=True)
        self.copy_button.setEnabled(False)
        self.about.currentIndexChanged.connect(self._change_subject)
        self.sensitive.toggled.connect(self._read)
        session.changed.connect(self._read)
        session.erased.connect(self._drop_text)
        vault = session.vault
        LatestOnly(session.jobs, self).run(
            lambda _: directory(vault).entities,
            lambda entities: self._offer(entities, project_id),
            self._fail,
        )

    def _offer(self, entities: Sequence[EntityView], chosen: str | None) -> None:
        projects = [one for one in entities if one.kind is EntityKind.PROJECT and one.current]
        with QSignalBlocker(self.about):
            for project in sorted(projects, key=lambda one: one.name.casefold()):
                self.about.addItem(
                    tr("Project: {name}", name=shortened(project.name, _LONGEST_NAME)), project.id
                )
            self.about.setCurrentIndex(max(self.about.findData(chosen), 0))
        self._read()

    def _change_subject(self) -> None:
        """The tick was given for other memories."""
        with QSignalBlocker(self.sensitive):
            self.sensitive.setChecked(False)
        self._read()

    def _read(self) -> None:
        vault, ticked = self._session.vault, self.sensitive.isChecked()
        id_ = self.about.currentData()
        # What shows is about to be out of date.
        self._brief = None
        self.copy_button.setEnabled(False)
        self._reader.run(
            lambda _: brief_to_paste(vault, id_, with_sensitive=ticked), self._show, self._fail
        )

    def _show(self, brief: BriefToPaste) -> None:
        self._brief = brief
        self.show_error("")
        if brief.text != self.text.toPlainText():
            self.text.setPlainText(brief.text)
        self.size_line.setText(_size_of(brief) if brief.text else self._why_empty(brief))
        self.sensitive.setText(
            trn(
                "Include {count} sensitive memory",
                "Include {count} sensitive memories",
                brief.sensitive,
            )
        )
        self.sensitive.setVisible(bool(brief.sensitive) or self.sensitive.isChecked())
        self.copy_button.setEnabled(bool(brief.text))

    def _why_empty(self, brief: BriefToPaste) -> str:
        if brief.sensitive:
            return tr("All that this brief has is sensitive.")
        return sentences(_EMPTY, tr("Choose a project above.") if self.about.count() > 1 else None)

    def _fail(self, error: MemlensError) -> None:
        self.text.clear()
        self.size_line.clear()
        self.show_error(str(error))

    def _copy(self) -> None:
        if self._brief:
            copy_for_a_minute(self._brief.text)
            self.accept()
            message = tr("Copied your brief. Paste it into a chat within a minute.")
            self._session.announced.emit(message, None)

    def _drop_text(self) -> None:
        self._reader.discard()
        self._brief = None
        self.text.clear()
        self._session.changed.disconnect(self._read)
        self._session.erased.disconnect(self._drop_text)
        self.done(0)


def open_copy_brief(
    parent: QWidget, session: Session, project_id: str | None = None
) -> CopyBriefDialog:
    return opened(CopyBriefDialog(parent, session, project_id))


def copy_brief_link(session: Session, owner: QWidget) -> Button:
    link = Button(
        tr("Copy my brief…"),
        Kind.LINK,
        icon="copy",
        on_click=lambda: open_copy_brief(owner.window(), session),
    )
    link.setObjectName("copy-brief")
    link.setToolTip(_FOR_WHOM)
    return link


def copy_brief_offer(link: Button) -> QWidget:
    """For where someone looks for a way to connect."""
    why = Label(
        tr("ChatGPT and Claude.ai on the web cannot connect. Paste your brief instead."), Text.KEY
    )
    return stacked(why, link, spacing=4)


def _size_of(brief: BriefToPaste) -> str:
    size = tr(
        "{memories}, {characters}.",
        memories=memories(len(brief.memory_ids)),
        characters=counted(len(brief.text), "character"),
    )
    more = trn("{count} more did not fit.", "{count} more did not fit.", brief.left_out)
    return sentences(size, more if brief.left_out else None)

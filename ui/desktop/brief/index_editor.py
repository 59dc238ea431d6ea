"""A plain-text editor for the file that a brief is written to."""

from PySide6.QtGui import QFontDatabase, QKeySequence, QShortcut, QTextOption
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.briefs.files.editing import Overtaken, save_edit, text_to_edit
from app.briefs.files.managing import FileView
from app.translation import tr
from ui.desktop.session import Session
from ui.desktop.theme import Font, font
from ui.desktop.widgets import Dialog, Kind, Label, Notice, Text

_WHERE_EDITS_GO = tr(
    "Your edits stay in the file. Lines that you add, reword or delete also go to the inbox, and "
    "change your memories only when you approve them there."
)


class IndexEditor(Dialog):
    def __init__(self, parent: QWidget, session: Session, file: FileView) -> None:
        super().__init__(parent, tr("Edit {name}", name=file.path.name), width=760)
        self._session, self._file = session, file
        # The file's text when the edit began.
        self._opened = ""
        self._asked_to_discard = False
        self.notice = Notice()
        self.box = QPlainTextEdit(tabChangesFocus=True, readOnly=True)
        self.box.setAccessibleName(tr("Text of {name}", name=file.path.name))
        self.box.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        face = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        face.setPointSizeF(font(Font.SMALL).pointSizeF())
        self.box.setFont(face)
        lines = 18 if self.cramped else 26
        self.box.setMinimumHeight(lines * self.box.fontMetrics().lineSpacing())
        self.body.addWidget(Label(_WHERE_EDITS_GO, Text.KEY))
        self.body.addWidget(self.notice)
        self.body.addWidget(self.box, 1)
        self.cancel_button = self.add_button(tr("Cancel"), self.reject)
        self.save_button = self.add_button(tr("Save"), self._save, Kind.PRIMARY)
        self.save_button.setEnabled(False)
        QShortcut(QKeySequence.StandardKey.Save, self, self.save_button.click)
        self.box.textChanged.connect(self._note_typing)
        self.run_job(
            session.jobs,
            tr("Reading…"),
            lambda _: text_to_edit(session.vault, file.id),
            self._begin,
        )

    @property
    def text(self) -> str:
        # toPlainText would turn no-break spaces into ordinary ones.
        return self.box.document().toRawText().replace("\u2029", "\n")

    def reject(self) -> None:
        if self.text == self._opened or self._asked_to_discard or self.progress.running:
            super().reject()
        else:
            self._asked_to_discard = True
            self.cancel_button.setText(tr("Discard my edits"))
            self.show_error(tr("Your edits are not saved yet."))

    def _begin(self, text: str) -> None:
        self._opened = text
        self.box.setPlainText(text)
        self.box.setReadOnly(False)
        self.box.setFocus()

    def _note_typing(self) -> None:
        self.save_button.setEnabled(self.text != self._opened)
        if self._asked_to_discard:
            self._asked_to_discard = False
            self.cancel_button.setText(tr("Cancel"))
            self.show_error("")

    def _save(self) -> None:
        vault, file_id, opened, text = self._session.vault, self._file.id, self._opened, self.text
        self.run_job(
            self._session.jobs,
            tr("Saving…"),
            lambda _: save_edit(vault, file_id, opened, text),
            self._after_saving,
            cancellable=False,
        )

    def _after_saving(self, overtaken: Overtaken | None) -> None:
        if overtaken is None:
            self.accept()
            self._session.report_change(tr("Saved {name}.", name=self._file.path.name))
            return
        self._opened = overtaken.on_disk
        self.box.setPlainText(overtaken.combined)
        self.notice.say(
            tr("The file changed while you were editing"),
            tr("Below are both those changes and yours. Look it over, then save again."),
        )

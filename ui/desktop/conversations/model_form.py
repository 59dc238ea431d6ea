"""Names the language model: its server's address, and which of its models."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLineEdit, QWidget

from app.errors import InvalidInputError
from app.selection.synthesis.address import KEY_VARIABLE, LONGEST_ADDRESS, Address, read_address
from app.selection.synthesis.setting import LanguageModel, models_at, use_model
from app.translation import tr, trn
from ui.desktop.editors.form import Form
from ui.desktop.jobs import Lane
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Label, Notice, Text, labelled, stacked

EXPLANATION = tr(
    "A language model can word highlights as memories. It reads only when you ask, and sees only "
    "highlights that are useful later and not sensitive. Each sentence that it writes is checked "
    "against them, and waits in the inbox."
)
_WHERE = tr(
    "Any OpenAI-compatible server. Ollama is usually at localhost:11434, and llama.cpp at "
    "localhost:8080. A key is read from the environment variable {key_variable}.",
    key_variable=KEY_VARIABLE,
)


class ModelForm(Form):
    def __init__(self, parent: QWidget, session: Session, model: LanguageModel | None) -> None:
        super().__init__(parent, session, tr("Use a language model"))
        self.address = QLineEdit(model.address.url if model else "", maxLength=LONGEST_ADDRESS + 1)
        self.address.setAccessibleName(tr("Address"))
        self.try_button = Button(tr("Try the connection"), on_click=self._try)
        self.found = Label("", Text.MUTED)
        self.name = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.name.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.name.setEditText(model.name if model else "")
        self.warning = Notice()
        self.agreed = QCheckBox(tr("Yes, let passages leave this computer"))
        self.warning.body.addSpacing(6)
        self.warning.body.addWidget(self.agreed)

        row = QWidget()
        beside = QHBoxLayout(row)
        beside.setContentsMargins(0, 0, 0, 0)
        beside.addWidget(self.address, 1)
        beside.addWidget(self.try_button)
        self.body.addWidget(Label(EXPLANATION))
        self.body.addWidget(
            stacked(labelled(tr("Address"), row), Label(_WHERE, Text.MUTED), spacing=4)
        )
        self.body.addWidget(stacked(labelled(tr("Model"), self.name), self.found, spacing=4))
        self.body.addWidget(self.warning)
        self.save_button = self.add_save_button(tr("Use this model"), self._save)

        self.address.textChanged.connect(self._follow_address)
        self.name.editTextChanged.connect(self._allow_saving)
        self.agreed.toggled.connect(self._allow_saving)
        self._follow_address()
        self.address.setFocus()

    def _place(self) -> Address | None:
        try:
            return read_address(self.address.text())
        except InvalidInputError:
            return None

    def _follow_address(self) -> None:
        place = self._place()
        warning = place.warning if place else None
        self.warning.say(tr("This is not on your computer") if warning else "", warning or "")
        # A yes is for one address.
        self.agreed.setChecked(False)
        self.found.setText(tr("Try the connection to see which models there are."))
        self.show_error("")
        self._allow_saving()

    def _allow_saving(self) -> None:
        filled = bool(self.address.text().strip() and self.name.currentText().strip())
        self.save_button.setEnabled(filled and (self.warning.isHidden() or self.agreed.isChecked()))

    def _try(self) -> None:
        address = self.address.text()
        self.run_job(
            self.session.jobs,
            tr("Trying the connection…"),
            lambda progress: models_at(address, progress),
            self._offer,
            lane=Lane.READ,
        )

    def _offer(self, names: list[str]) -> None:
        typed = self.name.currentText()
        self.name.clear()
        self.name.addItems(names)
        if typed.strip():
            self.name.setCurrentIndex(self.name.findText(typed))
            self.name.setEditText(typed)
        self.found.setText(
            trn(
                "The server answers, and lists {count} model.",
                "The server answers, and lists {count} models.",
                len(names),
            )
        )
        self.name.setFocus()

    def _save(self) -> None:
        session, agreed = self.session, self.agreed.isChecked()
        address, name = self.address.text(), self.name.currentText()

        def report(_: None) -> None:
            self.accept()
            session.report_change(tr("The language model is set up. It reads only when you ask."))

        self.run_job(
            session.jobs,
            tr("Saving…"),
            lambda _: use_model(session.vault, address, name, may_leave=agreed),
            report,
            cancellable=False,
        )

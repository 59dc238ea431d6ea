"""Sets the language model up, or asks it, and shows how far it is."""

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QSizePolicy, QWidget

from app.selection.synthesis.setting import LanguageModel
from app.translation import tr, trn
from ui.desktop.conversations.model_form import ModelForm
from ui.desktop.conversations.model_runner import runner_of
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Kind, set_tooltip

_BAR_WIDTH = 70


class ModelButton(QWidget):
    """While the model reads, the same button stops it, and so keeps the focus."""

    def __init__(self, session: Session, *, quiet: bool = False) -> None:
        """`quiet` makes it a link, for where the model is not what the screen is about."""
        super().__init__()
        self._set_up = tr("Language model…") if quiet else tr("Set up a language model…")
        self._session = session
        self._runner = runner_of(session)
        self._conversation_id: str | None = None
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(_BAR_WIDTH)
        self.bar.setAccessibleName(tr("How far the language model has read"))
        self.button = Button("", Kind.LINK if quiet else Kind.DEFAULT, on_click=self._press)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(8)
        row.addWidget(self.bar)
        row.addWidget(self.button)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setFocusProxy(self.button)
        self._runner.changed.connect(self._show)
        self._runner.progressed.connect(self._show_progress)
        self._show()

    def set_conversation(self, conversation_id: str | None) -> None:
        """None stands for all that the model has not seen."""
        self._conversation_id = conversation_id
        self._show()

    def _press(self) -> None:
        runner = self._runner
        if runner.job:
            runner.cancel()
        elif runner.model:
            runner.start(self._conversation_id)
        else:
            ModelForm(self.window(), self._session, None).open()

    def _show(self) -> None:
        job, model = self._runner.job, self._runner.model
        if job:
            text = tr("Stopping…") if job.cancelled else tr("Stop the language model")
            tip = tr("What it has found so far is kept.")
        elif model:
            text, tip = tr("Ask the language model"), self._what_it_is_shown(model)
        else:
            text, tip = self._set_up, tr("Optional: set one up to word highlights as memories.")
        self.button.setText(text)
        self.button.setAccessibleDescription(tip)
        set_tooltip(self.button, tip)
        self.button.setEnabled(self._runner.loaded)
        self.bar.setVisible(job is not None)
        if not job:
            self._show_progress(0, 0)

    def _what_it_is_shown(self, model: LanguageModel) -> str:
        name, host = model.name, model.address.host
        if model.address.on_this_computer:
            reader = tr("{model}, on this computer ({host})", model=name, host=host)
        else:
            reader = tr("{model}, on another computer ({host})", model=name, host=host)
        if self._conversation_id:
            return tr("Shows the highlights of this conversation to {model}.", model=reader)
        return trn(
            "Shows the highlights of {count} conversation that it has not seen to {model}.",
            "Shows the highlights of {count} conversations that it has not seen to {model}.",
            model.unseen,
            model=reader,
        )

    def _show_progress(self, done: int, total: int) -> None:
        # An empty bar would look as if nothing were happening.
        self.bar.setRange(0, total if done else 0)
        self.bar.setValue(done)

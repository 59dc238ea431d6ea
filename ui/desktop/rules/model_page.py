"""The language model's page on the Rules screen."""

from app.translation import tr, trn
from ui.desktop.conversations.model_button import ModelButton
from ui.desktop.conversations.model_form import EXPLANATION, ModelForm
from ui.desktop.conversations.model_runner import runner_of
from ui.desktop.rules.parts import Page, line
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Card, Label, Notice, Text, stacked


class ModelPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._runner = runner_of(session)
        self.name, self.place = Label("", Text.STRONG), Label("", Text.MUTED)
        self.ask = ModelButton(session)
        self.change = Button(tr("Change…"), on_click=self._change)
        self.off = Button(tr("Turn off"), on_click=self._turn_off)
        self.warning, self.trouble = Notice(), Notice()
        self.outcome, self.details = Label("", Text.STRONG), Label(selectable=True)
        self.last = stacked(self.outcome, self.details, spacing=2)
        card = Card()
        words = stacked(self.name, self.place, spacing=1)
        card.body.addLayout(line(words, self.ask, self.change, self.off))
        for widget in (Label(EXPLANATION), card, self.warning, self.trouble, self.last):
            self.body.addWidget(widget)
        self._runner.changed.connect(self._show)
        self._show()

    def _change(self) -> None:
        ModelForm(self.window(), self._session, self._runner.model).open()

    def _turn_off(self) -> None:
        self.ask.setFocus()
        self._runner.turn_off()

    def _show(self) -> None:
        model, last = self._runner.model, self._runner.last
        self.change.setVisible(model is not None)
        self.off.setVisible(model is not None)
        warning = model.address.warning if model else None
        self.warning.say(tr("This is not on your computer") if warning else "", warning or "")
        if model:
            unseen = trn(
                "Not read yet: {count} conversation",
                "Not read yet: {count} conversations",
                model.unseen,
            )
            self.name.setText(model.name)
            self.place.setText(f"{model.address.url}\n{unseen}")
        else:
            self.name.setText(tr("Off") if self._runner.loaded else "")
            self.place.setText(tr("Memlens suggests memories without one, and contacts nothing."))
        failure = last.failure if last else None
        self.trouble.say(tr("It did not finish") if failure else "", str(failure or ""))
        self.last.setVisible(last is not None)
        self.outcome.setText(last.headline() if last else "")
        self.details.setText("\n".join(last.details()) if last else "")

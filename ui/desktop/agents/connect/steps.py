"""The pages of the dialog that connects a program."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from app.agents.availability import restart
from app.agents.availability.restart import Availability
from app.agents.clients import hooks
from app.agents.clients.status import ClientState, ClientStatus
from app.agents.connecting import access_in_words
from app.agents.setting_up import Accepted, Outlook, Wish
from app.review import promotion
from app.translation import tr
from app.vocabulary import Client
from ui.desktop.agents.access_form import AccessForm
from ui.desktop.agents.availability import LOGIN
from ui.desktop.agents.text_box import TextBox
from ui.desktop.widgets import (
    Card,
    Label,
    Notice,
    Option,
    Row,
    RowList,
    Text,
    Tone,
    column_in,
    labelled,
    stacked,
    tell,
)

_OTHER = Row(
    tr("Another program"), tr("Any that can use an MCP server. You paste a few lines into it.")
)
_EVERY_PROPOSAL_WAITS = tr(
    "Every proposal waits in your inbox, and no agent can use it until you approve it."
)
_STATES = {
    ClientState.CONNECTED: (tr("Choose it to give it a new token"), tr("Connected"), Tone.GOOD),
    ClientState.NOT_CONNECTED: (tr("Memlens can set it up for you"), tr("Installed"), Tone.ACCENT),
    ClientState.OTHER_VAULT: (tr("It uses another vault now"), tr("Installed"), Tone.ACCENT),
    ClientState.UNREADABLE: (tr("Its settings cannot be read"), tr("Installed"), Tone.WARNING),
}


class ProgramStep(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._clients: list[Client | None] = []
        self.list = RowList(tr("Programs"))
        self.column = column = column_in(self)
        column.addWidget(
            Label(tr("Nothing is changed until you agree in the last step."), Text.KEY)
        )
        column.addWidget(self.list)
        self.list.show_rows(len(Client) + 1)
        self.setFocusProxy(self.list)

    def offer(self, statuses: Sequence[ClientStatus]) -> None:
        """Those that are installed come first, and the first that is not connected is chosen."""
        found = sorted(statuses, key=lambda one: not one.installed)
        self._clients = [*(one.client for one in found), None]
        self.list.set_rows([*map(_row, found), _OTHER])
        ready = (one for one in found if one.installed and one.state is not ClientState.CONNECTED)
        self.choose(next(ready, found[0]).client)

    def choose(self, client: Client | None) -> None:
        self.list.select_row(self._clients.index(client))

    def client(self) -> Client | None:
        return self._clients[self.list.currentIndex().row()]


def _row(status: ClientStatus) -> Row:
    if not status.installed:
        return Row(status.label, status.description)
    detail, state, tone = _STATES[status.state]
    if status.hooks is not None:
        lacks = tr("It has no hooks. Choose it to add them")
        detail = tr("Its hooks are installed. {detail}", detail=detail) if status.hooks else lacks
    return Row(status.label, detail, state, tone)


class AccessStep(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name = QLineEdit(placeholderText=tr("Such as the program’s name"))
        self.form = AccessForm()
        column = column_in(self, 14)
        column.addWidget(labelled(tr("What to call it in Memlens"), self.name))
        column.addWidget(self.form)
        column.addWidget(Label(tr("You can change this at any time, under Agents."), Text.KEY))

    def show_wish(self, wish: Wish) -> None:
        self.name.setText(wish.name)
        self.form.show_access(wish.access)

    def ask_for_name(self) -> None:
        self.name.setFocus()
        self.name.selectAll()


class OffersStep(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._has_keychain = False
        self.available = Option(restart.OFFER)
        self.promote = Option(promotion.SUGGESTED)
        self.hooks = Option(hooks.OFFER)
        self.hooks.box.setChecked(True)
        self._hooks_card = Card(self.hooks)
        self._hooks_card.hide()
        column = column_in(self)
        column.addWidget(Label(tr("Each is optional, and you can change it later."), Text.KEY))
        column.addWidget(self._hooks_card)
        column.addWidget(Card(self.available))
        column.addWidget(Card(self.promote))

    @property
    def offers_hooks(self) -> bool:
        return not self._hooks_card.isHidden()

    def offer_hooks(self, *, possible: bool, may_propose: bool) -> None:
        self._hooks_card.setVisible(possible)
        meaning = hooks.WHAT_HOOKS_DO if may_propose else hooks.ONLY_THE_BRIEF
        self.hooks.explain(f"{meaning}\n\n{_if_declined(hooks.WITHOUT_HOOKS)}")

    def offer_availability(self, state: Availability, keychain_problem: str | None) -> None:
        self._has_keychain = keychain_problem is None
        declined = _if_declined(state.description)
        if state.complete:
            _show_as_on(self.available, state.description)
        elif self._has_keychain:
            self.available.explain(f"{restart.IF_ACCEPTED}\n\n{declined}")
        else:
            self.available.box.setText(LOGIN)
            waits = tr(
                "{keychain_problem} So it cannot unlock itself, and waits for your passphrase.",
                keychain_problem=keychain_problem,
            )
            if state.login:
                _show_as_on(self.available, waits)
            else:
                self.available.explain(f"{waits}\n\n{declined}")

    def offer_promotion(self, *, may_propose: bool, promoted: bool) -> None:
        box = self.promote.box
        box.setChecked(self.promote.chosen and may_propose)
        box.setEnabled(may_propose)
        declined = _if_declined(_EVERY_PROPOSAL_WAITS)
        if not may_propose:
            self.promote.explain(tr("You chose that it may not propose anything."))
        elif promoted:
            _show_as_on(self.promote, promotion.WHAT_STILL_WAITS)
        else:
            self.promote.explain(f"{promotion.WHAT_STILL_WAITS}\n\n{declined}")

    def accepted(self) -> Accepted:
        available = self.available.chosen
        return Accepted(available and self._has_keychain, available, self.promote.chosen)


def _if_declined(effect: str) -> str:
    return tr("If you leave it off: {sentence}", sentence=effect)


def _show_as_on(option: Option, meaning: str) -> None:
    option.box.setChecked(True)
    option.box.setEnabled(False)
    option.explain(
        tr("This is on already, and can be switched off under Agents. {meaning}", meaning=meaning)
    )


class ChangeStep(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.summary = Label()
        self.problem = Notice()
        self.warnings = Notice()
        self.heading = Label("", Text.SECTION, selectable=True)
        self.change = TextBox(tr("The change to its settings"))
        self.note = Label("", Text.MUTED)
        self.hooks_heading = Label("", Text.SECTION, selectable=True)
        self.hooks_change = TextBox(tr("The change to its hooks"), most_lines=7)
        self.hooks_note = Label("", Text.MUTED)
        self._hooks = stacked(self.hooks_heading, self.hooks_change, self.hooks_note, spacing=8)
        column = column_in(self, 8)
        for widget in (self.problem, self.summary, self.warnings):
            column.addWidget(widget)
        column.addSpacing(2)
        for part in (self.heading, self.change, self.note, self._hooks):
            column.addWidget(part)

    def show_outlook(self, wish: Wish, outlook: Outlook, accepted: Accepted) -> None:
        hooking = outlook.plan and outlook.plan.hooks
        also = (
            (hooking is not None, hooking.meaning if hooking else ""),
            (accepted.promote, tr("Its ordinary proposals are kept without asking you.")),
            (accepted.login, Availability(accepted.keychain, True, "").description),
        )
        self.summary.setText(
            " ".join([access_in_words(wish.access), *(said for chosen, said in also if chosen)])
        )
        heading = tr("Memlens cannot change its settings") if outlook.problem else ""
        self.problem.say(heading, outlook.problem or "", Tone.DANGER)
        heading = tr("Before you go on") if outlook.warnings else ""
        self.warnings.say(heading, "\n".join(outlook.warnings))
        self._hooks.setVisible(bool(hooking and hooking.change))
        if hooking and hooking.change:
            self.hooks_heading.setText(tr("The hooks in {path}", path=hooking.change.file.path))
            # The lines wrap, and of a last one only the start would be tinted.
            self.hooks_change.show_change((*hooking.change.diff, " "))
            self.hooks_note.setText(hooking.change.summary)
        if plan := outlook.plan:
            self.heading.setText(tr("The change to {file}", file=plan.program.file))
            self.change.show_change(plan.change.diff)
            tell(self.note, plan.change.summary)
        else:
            self.heading.setText(tr("What to paste into its settings by hand"))
            self.change.show_text(outlook.snippet)
            tell(self.note, tr("No file is changed. The next page fills in the token, shown once."))

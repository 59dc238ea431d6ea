"""The pane beside the requests: what an agent asks for, why, and what granting it would do."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.review.requests import RequestView
from app.search.marks import changed_spans
from app.translation import tr, trn
from app.vocabulary import Action, Status
from ui.desktop import wording
from ui.desktop.detail.comparison import side
from ui.desktop.detail.frame import PaneFrame
from ui.desktop.detail.parts import chips, excerpt, flowing, headline, link, section
from ui.desktop.detail.reading import Difference
from ui.desktop.inbox.request_commands import RequestCommands
from ui.desktop.inbox.request_list import RequestList, request_tags
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Card,
    EmptyState,
    Kind,
    Label,
    Mark,
    Notice,
    Text,
    side_by_side,
)

_EFFECTS = {
    Action.RETIRE: tr("Agents no longer get it. It stays stored, and you can reinstate it."),
    Action.COMPLETE: tr("It ends today, as done. Agents no longer get it, but it stays stored."),
    Action.FORGET: tr("Every copy is erased, which cannot be undone. You see what goes first."),
}
_SEVERAL = tr(
    "“Grant” leaves out requests to forget, and those about a memory that has changed since the "
    "agent read it. “Decline” applies to all of them."
)


class RequestPane(PaneFrame):
    def __init__(self, session: Session, view: RequestList, commands: RequestCommands) -> None:
        kinds = {commands.grant: Kind.PRIMARY, commands.forget: Kind.DANGER_TEXT}
        buttons = {
            action: Button(
                action.text(),
                kinds.get(action, Kind.DEFAULT),
                key=action.shortcut().toString(),
                on_click=action.trigger,
            )
            for action in commands.actions
        }
        hint = EmptyState(
            "inbox", tr("Nothing selected"), tr("Choose a request to see what it asks for.")
        )
        super().__init__(
            tr("The selected request"), view, flowing(buttons.values()), hint, review=True
        )
        self._session, self._list = session, view
        self._loader = LatestOnly(session.jobs, self)
        self._shown_id: str | None = None
        self.buttons = buttons
        self.addActions(commands.actions)
        commands.updated.connect(self._follow_selection)

    def _follow_selection(self) -> None:
        for action, button in self.buttons.items():
            button.setVisible(action.isEnabled())
        self._loader.discard()
        match self._list.chosen():
            case []:
                self.empty(hint=bool(self._list.requests))
            case [request] if request.statement:
                old, new = request.memory.statement, request.statement
                self._loader.run(lambda _: changed_spans(old, new), partial(self._show, request))
            case [request]:
                self._show(request, ([], []))
            case several:
                heading = trn("{count} request selected", "{count} requests selected", len(several))
                self.fill([Label(heading, Text.HEADING), Label(_SEVERAL, Text.KEY)], [])

    def _show(self, request: RequestView, difference: Difference) -> None:
        memory = request.memory
        tags = [*request_tags(request), *wording.tags(memory)]
        if memory.status is not Status.CURRENT:
            tags.append(wording.STATUSES[memory.status])
        show = link(tr("Show this memory"), partial(self._session.memory_requested.emit, memory.id))
        body = [self._effect(request, difference), self._reason(request)]
        if request.stale:
            caution = tr("What it asks for may be out of date, and could undo a later correction.")
            body.insert(0, Notice(tr("This memory has changed since the agent read it"), caution))
        self.fill([chips(tags), headline(memory.statement), show], body)
        if request.id != self._shown_id:
            self.scroll_area.verticalScrollBar().setValue(0)
        self._shown_id = request.id

    def _effect(self, request: RequestView, difference: Difference) -> QWidget:
        if not request.statement:
            return section(tr("If you grant it"), Label(_EFFECTS[request.action]))
        memory, (removed, added) = request.memory, difference
        pair = side_by_side(
            side(tr("Worded now"), memory.statement, removed, Mark.REMOVED, memory.exceptions),
            side(tr("Worded from today"), request.statement, added, Mark.ADDED, memory.exceptions),
        )
        return section(tr("If you grant it"), pair)

    def _reason(self, request: RequestView) -> QWidget:
        moment = wording.when_exactly(request.requested_at.astimezone(), self._list.today)
        reason = excerpt(
            wording.quoted(request.reason) if request.reason else tr("It gave no reason.")
        )
        asker = Label(wording.dotted(request.agent, moment), Text.MUTED)
        return section(tr("Why the agent asks"), Card(reason, asker))

"""The pane beside the list: one conversation, to read and to keep passages of."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QStackedLayout, QWidget

from app.beliefs.directory import EntityView
from app.conversations.reading import Opened, draft_from, open_conversation
from app.errors import MemlensError, NotFoundError
from app.progress import Progress
from app.review.proposal import Proposal
from app.translation import tr
from ui.desktop.agents.access_form import read_projects
from ui.desktop.conversations.bar import Bar
from ui.desktop.conversations.header import Header
from ui.desktop.conversations.inspector import Inspector
from ui.desktop.conversations.page import Page, set_out
from ui.desktop.conversations.passage_form import PassageForm
from ui.desktop.conversations.transcript import Transcript
from ui.desktop.detail.parts import Stack
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Divider, EmptyState, Span, line_height
from ui.desktop.widgets.toast import FOOT
from ui.desktop.wording import today_in

_PATIENCE_MILLISECONDS = 200
# The inspector's height in lines, in a pane that is shorter than `_TALL` lines and in others.
_INSPECTOR_LINES, _TALL = (5.0, 5.6), 32
# Below this many lines the transcript needs the inspector's room.
_CRAMPED = 19


@dataclass(frozen=True, slots=True)
class Wanted:
    """The place to show once the conversation is open."""

    message_id: str
    spans: Sequence[Span]
    # They are a search's matches, rather than a memory's passage.
    found: bool = False
    # Or else they only say where to scroll to.
    marked: bool = True


class ConversationPane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._loader, self._drafter = (LatestOnly(session.jobs, self) for _ in range(2))
        self.conversation_id: str | None = None
        self.opened: Opened | None = None
        self._projects: list[EntityView] = []
        self._unfolded: set[str] = set()
        self._wanted: Wanted | None = None
        # Whether `opened` must be read again, as the vault has changed.
        self._stale = True
        self.header = Header(session)
        self.transcript = Transcript()
        self.bar = Bar(self.transcript)
        self.inspector = Inspector(session)
        self.notice = EmptyState("conversations", "")
        self._slow = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._lay_out()
        self._slow.timeout.connect(lambda: self._say(tr("Opening…")))
        self.bar.keep.triggered.connect(self._keep)
        self.bar.only.clicked.connect(self._filter)
        self.transcript.moved.connect(lambda: self.inspector.show_spot(self.transcript.spot))
        self.transcript.fold_toggled.connect(self._toggle_fold)
        self.transcript.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.transcript.customContextMenuRequested.connect(self._show_menu)
        session.changed.connect(self._reload)
        session.erased.connect(self._drop_text)

    def show_conversation(self, id_: str | None, wanted: Wanted | None = None) -> None:
        if id_ == self.conversation_id and not wanted:
            return
        if id_ != self.conversation_id:
            self.conversation_id, self._unfolded, self._stale = id_, set(), True
            self._drafter.discard()
            self._slow.start()
        self._wanted = wanted
        if wanted and wanted.found:
            self._unfolded.add(wanted.message_id)
            self.bar.only.setChecked(False)
        if id_:
            self._load()
        else:
            self._drop_text()
            self._pages.setCurrentIndex(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        line = line_height(self.font())
        self.inspector.setFixedHeight(round(line * _INSPECTOR_LINES[self.height() > _TALL * line]))
        self.inspector.setVisible(self.height() >= _CRAMPED * line)

    def _lay_out(self) -> None:
        foot = Stack(Divider(), self.bar, self.inspector, spacing=0)
        foot.setObjectName(FOOT)
        self._content = Stack(self.header, Divider(), self.transcript, foot, spacing=0)
        self._content.column.setStretchFactor(self.transcript, 1)
        self._pages = QStackedLayout(self)
        for page in (QWidget(), self.notice, self._content):
            self._pages.addWidget(page)
        self.setMinimumWidth(460)
        self.setFocusProxy(self.transcript)

    def _reload(self) -> None:
        self._stale = True
        self._load()

    def _load(self) -> None:
        if not (id_ := self.conversation_id):
            return
        vault, unfolded = self._session.vault, frozenset(self._unfolded)
        known = None if self._stale or not self.opened else (self.opened, self._projects)
        only = self.bar.only.isChecked()

        def read(_: Progress) -> tuple[Opened, list[EntityView], Page]:
            opened, projects = known or (open_conversation(vault, id_), read_projects(vault))
            page = set_out(opened, today_in(vault), unfolded, only_highlights=only)
            return opened, projects, page

        self._loader.run(read, lambda result: self._show(*result), self._show_error)

    def _show(self, opened: Opened, projects: list[EntityView], page: Page) -> None:
        self._slow.stop()
        self.opened, self._projects, self._stale = opened, projects, False
        offered = [one for one in projects if not one.retired]
        self.header.show_view(opened.conversation, offered, today_in(self._session.vault))
        self._pages.setCurrentWidget(self._content)
        # So that the transcript knows its height when it looks for the middle.
        self._content.column.activate()
        self.transcript.show_page(page)
        wanted, self._wanted = self._wanted, None
        if wanted:
            outline = wanted.found and wanted.marked
            self.transcript.reveal(wanted.message_id, wanted.spans, outline=outline)

    def _show_error(self, error: MemlensError) -> None:
        self._drop_text()
        gone = isinstance(error, NotFoundError)
        self._say(tr("It is gone") if gone else tr("It could not be read"), str(error))

    def _say(self, heading: str, guidance: str = "") -> None:
        self.notice.heading.setText(heading)
        self.notice.guidance.setText(guidance)
        self._pages.setCurrentWidget(self.notice)

    def _drop_text(self) -> None:
        self._slow.stop()
        self._loader.discard()
        self._drafter.discard()
        self.opened, self._projects = None, []
        self.header.clear()
        self.transcript.show_page(Page())

    def _filter(self) -> None:
        spot = self.transcript.spot
        self._wanted = Wanted(spot.message_id, [spot.span]) if spot else None
        self._load()

    def _toggle_fold(self, message_id: str) -> None:
        self._unfolded ^= {message_id}
        self._load()

    def _keep(self) -> None:
        if passage := self.transcript.passage():
            session = self._session

            def edit(draft: Proposal) -> None:
                PassageForm(self.window(), session, draft).open()

            self._drafter.run(
                lambda _: draft_from(session.vault, passage.message_id, passage.span),
                edit,
                lambda error: session.announced.emit(str(error), None),
            )

    def _show_menu(self, point: QPoint) -> None:
        transcript = self.transcript
        if not transcript.textCursor().hasSelection():
            transcript.setTextCursor(transcript.cursorForPosition(point))
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(self.bar.keep)
        copy = menu.addAction(tr("Copy"))
        copy.setEnabled(transcript.textCursor().hasSelection())
        copy.triggered.connect(transcript.copy)
        menu.addSeparator()
        menu.addActions([self.bar.next, self.bar.previous])
        menu.popup(transcript.viewport().mapToGlobal(point))

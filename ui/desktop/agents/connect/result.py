"""The last page: what was done, whether it works, and what to do next."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from app.agents.clients.catalogue import Program
from app.agents.clients.hooks import HooksPlan
from app.agents.connecting import Connection, ManualConnection
from app.agents.setting_up import try_agent, try_snippet
from app.translation import tr
from ui.desktop.agents.verdict import Snippet, Verdict
from ui.desktop.session import Session
from ui.desktop.widgets import Label, Notice, Text, column_in, stacked


class Result(QWidget):
    def __init__(self, session: Session, problems: Sequence[str]) -> None:
        super().__init__()
        self._session = session
        self.verdict = Verdict(session.jobs)
        self._column = column_in(self, 12)
        self._column.addWidget(self.verdict)
        if problems:
            self._column.addWidget(Notice(tr("Not everything could be done"), "\n".join(problems)))

    def show_connection(
        self, done: Connection, program: Program, hooks: HooksPlan | None = None
    ) -> None:
        then = [
            tr("Then ask it to remember something, or what it knows about one of your projects.")
        ]
        changes = [tr("Memlens was added to {file}.", file=program.file)]
        if done.backup:
            changes.append(tr("The file as it was is kept in {file}.", file=done.backup))
        if hooks and hooks.installed:
            then.append(tr("Folders that it works in show under Conversations, ready to be added."))
            changes.append(tr("Its hooks are in {file}.", file=program.hooks_file))
        heading = Label(tr("What to do next"), Text.SECTION)
        steps = Label(done.next_step, Text.STRONG), Label(" ".join(then))
        self._column.addWidget(stacked(heading, *steps, spacing=2))
        self._column.addWidget(Label(" ".join(changes), Text.MUTED, selectable=True))
        self._attempt = partial(try_agent, self._session.vault, done.agent_id, program.client)
        self.test()

    def show_snippet(self, made: ManualConnection) -> None:
        self.snippet = Snippet(made)
        self._column.insertWidget(0, self.snippet)
        self._attempt = partial(try_snippet, made)
        self.test()

    def test(self) -> None:
        self.verdict.test(self._attempt)

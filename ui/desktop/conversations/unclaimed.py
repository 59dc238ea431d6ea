"""The folders in which agents worked and which belong to no project, each with a way to add it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget
from shiboken6 import isValid

from app import wording
from app.agents.capture.unclaimed import (
    HOLDS_EVERYTHING,
    UnclaimedFolder,
    claim_folder,
    ignore_folder,
    unclaimed_folders,
)
from app.beliefs.directory import EntityView
from app.translation import tr, trn
from ui.desktop.agents.access_form import read_projects
from ui.desktop.conversations.header import menu_text
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Card,
    ElidedLabel,
    Kind,
    Label,
    LiveColumn,
    Text,
    column_in,
    in_a_row,
    set_tooltip,
    stacked,
)
from ui.desktop.wording import dotted

AT_A_TIME = 2


class UnclaimedFolders(QWidget):
    """Hidden while there are none."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._reader = LatestOnly(session.jobs, self)
        self._folders: list[UnclaimedFolder] = []
        self._projects: list[EntityView] = []
        self._first = 0
        self._short = self._unfolded = False
        self.setAccessibleName(tr("Folders that belong to no project"))
        self.heading = Label("", Text.STRONG)
        self.note = Label("", Text.MUTED)
        self.more = Button("", Kind.LINK, on_click=self._turn_page)
        self.fold = Button("", Kind.LINK, on_click=self._toggle)
        self.rows = LiveColumn[UnclaimedFolder](self._build, spacing=6)
        self._details = stacked(self.note, self.rows, spacing=10)
        column_in(self).addWidget(Card(in_a_row(self.heading, self.more, self.fold), self._details))
        self.hide()
        session.changed.connect(self.reload)
        session.erased.connect(self._drop_text)
        self.reload()

    def reload(self) -> None:
        vault = self._session.vault

        def read(_: object) -> tuple[list[UnclaimedFolder], list[EntityView]]:
            folders = unclaimed_folders(vault)
            return folders, read_projects(vault) if folders else []

        # Trouble with the vault is for the screen around this to report.
        self._reader.run(read, lambda found: self._take(*found), lambda _: None)

    def set_short(self, short: bool) -> None:
        """In a short window it is one line until it is unfolded, and then one folder at a time."""
        if short != self._short:
            self._short = short
            self._show()

    @property
    def _at_a_time(self) -> int:
        return 1 if self._short else AT_A_TIME

    def _toggle(self) -> None:
        self._unfolded = not self._unfolded
        self._show()

    def _drop_text(self) -> None:
        self._reader.discard()
        self._take([], [])

    def _take(self, folders: list[UnclaimedFolder], projects: list[EntityView]) -> None:
        self._folders = folders
        self._projects = [one for one in projects if not (one.closed or one.retired)]
        self._show()

    def _turn_page(self) -> None:
        self._first += self._at_a_time
        self._show()

    def _show(self) -> None:
        total = len(self._folders)
        self._first = self._first if self._first < total else 0
        shown = self._folders[self._first : self._first + self._at_a_time]
        self.heading.setText(
            trn(
                "{count} folder belongs to no project",
                "{count} folders belong to no project",
                total,
            )
        )
        agents = wording.listed(sorted({name for one in shown for name in one.agents}) or [""])
        self.note.setText(
            tr(
                "Nothing said there has been read. Adding a folder reads its past and future "
                "sessions, and lets {agents} read that project.",
                agents=agents,
            )
        )
        later = total - self._first - len(shown)
        self.more.setText(
            tr("Show the next {count}", count=min(later, self._at_a_time))
            if later
            else tr("Back to the first")
        )
        is_open = self._unfolded or not self._short
        self.more.setVisible(is_open and total > self._at_a_time)
        self.fold.setText(tr("Hide") if is_open else tr("Show"))
        self.fold.setVisible(self._short)
        self._details.setVisible(is_open)
        self.rows.show_items(shown)
        self.setVisible(bool(shown))

    def _build(self, folder: UnclaimedFolder) -> QWidget:
        place = ElidedLabel(
            dotted(wording.counted(folder.sessions, "session"), folder.path), Text.MUTED
        )
        warning = [Label(HOLDS_EVERYTHING, Text.ERROR)] if folder.holds_everything else []
        set_tooltip(place, folder.path)
        add = Button(
            tr("Add to {project}", project=folder.namesake)
            if folder.namesake
            else tr("Add as a project")
        )
        other, ignore = Button(tr("Add to…")), Button(tr("Ignore"))
        words = stacked(ElidedLabel(folder.name), place, spacing=0)
        row = stacked(in_a_row(words, add, other, ignore), *warning, spacing=0)
        for button in (add, other, ignore):
            button.setAccessibleName(f"{button.text()}: {folder.path}")
        menu = QMenu(other)
        menu.setAccessibleName(tr("Projects"))
        menu.aboutToShow.connect(partial(self._offer_projects, menu, row, folder))
        other.setMenu(menu)
        add.clicked.connect(lambda: self._add(row, folder, folder.namesake_id))
        ignore.clicked.connect(lambda: self._ignore(row, folder))
        return row

    def _offer_projects(self, menu: QMenu, row: QWidget, folder: UnclaimedFolder) -> None:
        menu.clear()
        choices = [(one.name, one.id) for one in self._projects]
        for text, project_id in (*choices, (tr("A new project, {name}", name=folder.name), None)):
            if choices and project_id is None:
                menu.addSeparator()
            action = menu.addAction(menu_text(text))
            action.triggered.connect(lambda _=False, id_=project_id: self._add(row, folder, id_))

    def _add(self, row: QWidget, folder: UnclaimedFolder, project_id: str | None) -> None:
        session, path = self._session, Path(folder.path)
        row.setEnabled(False)
        session.work(
            lambda progress: claim_folder(session.vault, path, project_id, progress),
            lambda claimed: session.report_change(claimed.in_words()),
            self._enable_rows,
        )

    def _ignore(self, row: QWidget, folder: UnclaimedFolder) -> None:
        session = self._session
        said = tr("Ignoring {name}. You can still add it to a project’s folders.", name=folder.name)
        row.setEnabled(False)
        session.work(
            lambda _: ignore_folder(session.vault, Path(folder.path)),
            lambda _: session.report_change(said),
            self._enable_rows,
        )

    def _enable_rows(self) -> None:
        if isValid(self):
            for row in self.rows.widgets.values():
                row.setEnabled(True)

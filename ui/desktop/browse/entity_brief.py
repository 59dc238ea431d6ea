"""The brief on a page: its tab, and what stands beside it."""

from PySide6.QtCore import QObject

from ui.desktop.brief.side import BriefSide
from ui.desktop.brief.tab import BriefTab
from ui.desktop.browse.screen import BrowseScreen


class EntityBrief(QObject):
    def __init__(self, screen: BrowseScreen) -> None:
        super().__init__(screen)
        self._session, self._panes, self._detail = screen.session, screen.panes, screen.detail
        self._shown = False
        self.tab = tab = BriefTab(screen.session, screen.list, screen.commands)
        # Made when a project's brief is first shown.
        self.side: BriefSide | None = None
        self.tab_order = (tab.budget, tab.copy_button, tab.view, tab.index_button)
        screen.column.addWidget(tab, 1)
        tab.hide()
        tab.listed.connect(screen.show_count)
        tab.view.opened.connect(screen.open_chosen)
        tab.chosen_changed.connect(self._show_side)

    def set_shown(self, shown: bool) -> None:
        self._shown = shown
        self.tab.setVisible(shown)
        self._show_side()

    def _show_side(self) -> None:
        project_id = self.tab.project_id if self._shown else None
        if project_id and self.side is None:
            self.side = BriefSide(self._session, project_id)
            self._panes.addWidget(self.side)
        chosen = bool(self.tab.chosen_id())
        side = self.side if project_id and not chosen else None
        self._panes.setCurrentWidget(side or self._detail)
        self.tab.index_button.setVisible(bool(project_id) and chosen)

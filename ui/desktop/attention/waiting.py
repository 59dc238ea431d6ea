"""What lies over the list while a large vault is read for the first time."""

from app.translation import tr
from ui.desktop.attention.keeper import Keeper
from ui.desktop.widgets import EmptyState, ProgressPanel

_PANEL_LETTERS = 50


class Waiting(EmptyState):
    def __init__(self, keeper: Keeper) -> None:
        progress = ProgressPanel()
        guidance = tr("A large vault takes a while. You can go on working meanwhile.")
        super().__init__("look", tr("Looking through your memories"), guidance, [progress])
        self._keeper, self.progress = keeper, progress
        progress.setMinimumWidth(_PANEL_LETTERS * self.fontMetrics().averageCharWidth())
        keeper.reading_changed.connect(self._follow_job)
        keeper.reading_progressed.connect(self._report)
        self._follow_job()
        if keeper.stage:
            self._report(*keeper.stage)

    def _follow_job(self) -> None:
        self.progress.start(tr("Reading…"), self._keeper.reading)

    def _report(self, stage: str, done: int, total: int) -> None:
        self.progress.report(stage, done, total)

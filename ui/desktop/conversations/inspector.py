"""Under the transcript: why a passage is marked, and the memories that rest on it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QVBoxLayout, QWidget

from app.conversations.reading import Citation
from app.forgetting.passages import BLANK
from app.translation import tr
from ui.desktop.agents.parts import Mention, memory_line
from ui.desktop.conversations.marks import BLANK_MEANING, Sample
from ui.desktop.conversations.spots import Spot
from ui.desktop.detail.parts import Stack, add_scores
from ui.desktop.session import Session
from ui.desktop.widgets import DetailsGrid, Label, Text, clear_layout
from ui.desktop.wording import LOUD, STATUSES, USEFUL, shortened

_LONGEST_STATEMENT = 300


class Inspector(QScrollArea):
    """Its height does not follow its content, so that the text never moves under the pointer."""

    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self._session = session
        self.spot: Spot | None = None
        self.setAccessibleName(tr("The chosen passage"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(20, 2, 20, 8)
        self.setWidget(content)
        self._fill(_legend())

    def show_spot(self, spot: Spot | None) -> None:
        if spot != self.spot:
            self.spot = spot
            self._fill(self._about(spot) if spot else _legend())

    def _fill(self, parts: list[QWidget]) -> None:
        clear_layout(self._column)
        stack = Stack(*parts)
        self._column.addWidget(stack)
        self._column.addStretch()
        stack.show()
        self.verticalScrollBar().setValue(0)

    def _about(self, spot: Spot) -> list[QWidget]:
        memories = [self._memory(one) for one in spot.citations]
        if not spot.highlight:
            return [Label(tr("Not a highlight, but a memory rests on it."), Text.KEY), *memories]
        grid = DetailsGrid()
        add_scores(grid, spot.highlight.carry, spot.highlight.salience)
        return [*(memories or [Label(_fate(spot), Text.KEY)]), grid]

    def _memory(self, cited: Citation) -> QWidget:
        statement = shortened(cited.statement, _LONGEST_STATEMENT)
        mention = Mention(cited.memory_id, statement, STATUSES[cited.status])
        return memory_line(self._session, mention)


def _fate(spot: Spot) -> str:
    """Of a highlight that has no card."""
    if not spot.useful:
        return tr("No memory rests on this passage.")
    if spot.held_back:
        return tr("Held back to keep the inbox short. Choose “Suggest more”, or keep it yourself.")
    return tr(
        "It has no card. Most likely no statement could be made of it, or it repeats a memory. You "
        "can keep it yourself."
    )


def _legend() -> list[QWidget]:
    grid = QGridLayout(box := QWidget())
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(16)
    grid.setVerticalSpacing(2)
    grid.setColumnStretch(1, 1)
    meanings = (
        (Sample(USEFUL, useful=True), tr("Later work may need it. The best are suggested.")),
        (Sample(LOUD, loud=True), tr("Said with force, which is no reason to keep it.")),
        (Label(BLANK), BLANK_MEANING),
    )
    for row, (sample, meaning) in enumerate(meanings):
        grid.addWidget(sample, row, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(Label(meaning, Text.KEY), row, 1)
    hint = tr("Choose a highlight to see why, or select any words to keep them as a memory.")
    return [box, Label(hint, Text.MUTED)]

"""A dialog's list of the memories that something concerns, however many they are."""

from collections.abc import Callable, Iterable, Sequence

from app.beliefs.views import MemoryView, memory_views
from app.translation import tr
from app.vault import Vault
from ui.desktop import wording
from ui.desktop.jobs import LatestOnly, OnError
from ui.desktop.session import Session
from ui.desktop.widgets import Row, RowList

# Rows are read this many at a time, so that the first ones show at once.
BLOCK = 200
_UNREAD = Row("…", "")
_LONGEST_LINE = 300


def _kind(memory: MemoryView) -> str:
    return tr("Pinned") if memory.pinned else wording.KINDS[memory.kind]


class MemoryRows(RowList):
    def __init__(
        self,
        session: Session,
        name: str,
        on_error: OnError,
        *,
        chip: Callable[[MemoryView], str] = _kind,
        checkable: bool = False,
        project_is_known: bool = True,
    ) -> None:
        super().__init__(name, checkable=checkable)
        self._vault, self._on_error = session.vault, on_error
        self._chip, self._project_is_known = chip, project_is_known
        self._reader = LatestOnly(session.jobs, self)
        self._ids: Sequence[str] = ()
        self._read: list[Row] = []
        self.hide()

    def show_memories(
        self, ids: Sequence[str], most_rows: float, ticked: Iterable[int] = ()
    ) -> None:
        """The same memories are read again, and keep their ticks."""
        if ids != self._ids:
            self._ids, self._read = ids, [_UNREAD] * len(ids)
            self.set_rows(self._read, ticked)
        self.show_rows(min(len(ids), most_rows))
        self.setVisible(bool(ids))
        self.stop_reading()
        self._read_from(0)

    def stop_reading(self) -> None:
        self._reader.discard()

    def _read_from(self, start: int) -> None:
        vault, block = self._vault, self._ids[start : start + BLOCK]
        chip, known = self._chip, self._project_is_known

        def take(rows: list[Row]) -> None:
            self._read[start : start + BLOCK] = rows
            self.viewport().update()
            self._read_from(start + BLOCK)

        if block:
            self._reader.run(lambda _: _rows_of(vault, block, chip, known), take, self._on_error)


def _rows_of(
    vault: Vault, ids: Sequence[str], chip: Callable[[MemoryView], str], project_is_known: bool
) -> list[Row]:
    today, found = wording.today_in(vault), {}
    for one in memory_views(vault, ids):
        project_id = one.project.id if one.project and project_is_known else None
        found[one.id] = Row(
            wording.shortened(one.statement, _LONGEST_LINE),
            wording.origin_line(one, today, project_id),
            chip(one),
        )
    return [found.get(id_, _UNREAD) for id_ in ids]

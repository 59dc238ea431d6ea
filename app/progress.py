"""How long work reports its progress and learns that it should stop."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TypeVar

from app.translation import for_the_owner, tr
from store.errors import CancelledError
from store.stopping import stopping_by

T = TypeVar("T")

_REPORT_EVERY = 200
_BATCH = 1000


class Progress:
    """Passes (stage, done, total) to a listener. A total of 0 means that it is unknown."""

    def __init__(self, listener: Callable[[str, int, int], None] | None = None) -> None:
        self._listener = listener
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        """Safe from any thread: the work stops at its next report."""
        self._cancelled.set()

    def stop_if_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise CancelledError(tr("Cancelled. Nothing was changed."))

    def stopping_lists(self) -> AbstractContextManager[None]:
        """Within it, cancelling also stops the one long query that lists memories."""
        return stopping_by(self.stop_if_cancelled)

    def report(self, stage: str, done: int = 0, total: int = 0) -> None:
        self.stop_if_cancelled()
        if self._listener:
            self._listener(for_the_owner(stage), done, total)

    def over(self, stage: str, items: Sequence[T]) -> Iterator[T]:
        for done, item in enumerate(items):
            if done % _REPORT_EVERY == 0:
                self.report(stage, done, len(items))
            yield item

    def batches(self, stage: str, items: Sequence[T]) -> Iterator[Sequence[T]]:
        for start in range(0, len(items), _BATCH):
            self.report(stage, start, len(items))
            yield items[start : start + _BATCH]

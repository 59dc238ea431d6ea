"""A progress bar for long work, shown only on a terminal."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NoReturn

from tqdm import tqdm

from app.progress import Progress

_COUNTED = "{desc} {percentage:3.0f}% {bar} {remaining} left"


@contextmanager
def progress_bar() -> Iterator[Progress]:
    with closing(_Bar()) as bar:
        yield Progress(bar.show if sys.stderr.isatty() else None)


@contextmanager
def cancellable() -> Iterator[Progress]:
    """Ctrl+C lets the work stop by itself and say how far it came. A second one interrupts it."""
    with progress_bar() as progress:
        interrupt = signal.getsignal(signal.SIGINT)
        if threading.current_thread() is not threading.main_thread() or not callable(interrupt):
            yield progress
            return

        def cancel(*_: object) -> None:
            signal.signal(signal.SIGINT, interrupt)
            progress.cancel()

        signal.signal(signal.SIGINT, cancel)
        try:
            yield progress
        finally:
            signal.signal(signal.SIGINT, interrupt)


class _Bar:
    def __init__(self) -> None:
        self._shown: tuple[str, int] | None = None
        self._bar: tqdm[NoReturn] | None = None

    def show(self, stage: str, done: int, total: int) -> None:
        if self._bar is None or self._shown != (stage, total):
            self.close()
            self._shown = stage, total
            self._bar = tqdm(
                desc=stage,
                total=total or None,
                bar_format=_COUNTED if total else "{desc}…",
                leave=False,
                file=sys.stderr,
            )
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

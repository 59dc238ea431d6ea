"""The longest stall of the GUI thread: python -m tests.benchmarks.window_speed [MEMORIES]

It needs a display; xvfb-run will do.
"""

import os
import sys
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.vault_speed import filled_vault
from tests.support.vaults import PASSPHRASE
from ui.desktop.application import run_window
from ui.desktop.window import MainWindow


def pause(seconds):
    loop = QEventLoop()
    QTimer.singleShot(int(seconds * 1000), loop.quit)
    loop.exec()


def longest_stall(name, window, steps, seconds_between=0.03):
    """A timer that should fire every millisecond shows how long the thread was kept busy."""
    ticks = [time.perf_counter()]
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    for step in steps:
        step()
        pause(seconds_between)
    pause(0.5)
    while not window.jobs.idle:
        pause(0.1)
    timer.stop()
    print(f"{name:40} {max(b - a for a, b in pairwise(ticks)) * 1000:6.0f} ms", flush=True)


def measure():
    [window] = [one for one in QApplication.topLevelWidgets() if isinstance(one, MainWindow)]
    try:
        while not window.workspace:
            pause(0.5)
        window.workspace.session.memories_requested.emit()
        while not window.workspace.page.list.ids:
            pause(0.5)
        page = window.workspace.page
        bar = page.list.verticalScrollBar()
        jumps = [partial(bar.setValue, bar.maximum() * n // 100) for n in range(101)]
        longest_stall("Dragging the scroll bar", window, jumps)
        down = partial(QTest.keyClick, page.list, Qt.Key.Key_PageDown)
        longest_stall("Paging down", window, [partial(page.list.choose, 0), *[down] * 50])
        longest_stall("Selecting all", window, [page.list.selectAll, page.list.clearSelection])
        keys = [partial(QTest.keyClicks, page.search.field, key) for key in "the weekly budget"]
        longest_stall("Typing a search", window, [*keys, page.search.field.clear], 0.2)
    finally:
        window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HOME=scratch, XDG_CONFIG_HOME=scratch)
        filled_vault(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 100_000).close()
        application = QApplication([])
        QTimer.singleShot(0, measure)
        run_window(Path(scratch) / "vault", passphrase=PASSPHRASE)

"""How long the GUI thread is kept from its events."""

import time
from itertools import pairwise

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, Qt, QTimer


def pause(seconds):
    # A nested loop would leave closed screens alive, and reloading after every change.
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    loop = QEventLoop()
    QTimer.singleShot(int(seconds * 1000), loop.quit)
    loop.exec()


def stall_during(window, steps, seconds_between=0.03):
    """The longest, in milliseconds, between two ticks of a timer that should fire every one."""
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
    return max(b - a for a, b in pairwise(ticks)) * 1000


def longest_stall(name, window, steps, seconds_between=0.03):
    print(f"{name:40} {stall_during(window, steps, seconds_between):6.0f} ms", flush=True)

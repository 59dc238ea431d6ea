"""The real window: from a click or key until its answer is painted, and the longest stalls."""

import time
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.beliefs.directory import directory
from app.vault import unlock_vault
from app.vocabulary import EntityKind
from tests.benchmarks.realistic import further_rows
from tests.benchmarks.stalls import pause, stall_during
from tests.support.service import DirectAgent
from tests.support.vaults import PASSPHRASE
from ui.desktop.application import run_window
from ui.desktop.backups.automatic import AutomaticBackups
from ui.desktop.memory_list import Command
from ui.desktop.window import MainWindow
from ui.desktop.window.actions import Act

_UNLOCKS, _CLICKS = 3, 7
_PATIENCE_SECONDS = 600


def moves(bench):
    with unlock_vault(bench.vault, PASSPHRASE) as vault:
        known = (one for one in directory(vault).entities if one.current)
        people = [one for one in known if one.kind is EntityKind.PERSON]
        agent = DirectAgent(vault, "Proposer")
        for row in further_rows(4 * _CLICKS, bench.size, "inbox"):
            agent.remember(row["statement"], person=row.get("person"), project=row.get("project"))
    # Spread evenly from the most known to the least.
    typical = people[:: max(len(people) // (_CLICKS + 1), 1)][1 : _CLICKS + 1]

    def script(window):
        _unlocking(bench, window)
        bench.record("open a person", [_open_person(window, one) for one in typical])
        bench.record("open the best-known person", [_open_person(window, people[0]) for _ in "abc"])
        bench.record("memories of the best-known person", [people[0].current], "")
        _approving(bench, window)
        bench.record_peak("window")

    _in_window(bench, script)


def stalls(bench):
    def script(window):
        _unlock(window)
        _settle(window)
        page = window.workspace.page
        rows, field, bar = page.list, page.search.field, page.list.verticalScrollBar()

        def record(name, steps, seconds_between=0.03):
            bench.record(f"longest stall: {name}", [stall_during(window, steps, seconds_between)])

        assert len(rows.ids) > 0.9 * bench.size
        record("scrolling", [partial(bar.setValue, bar.maximum() * n // 100) for n in range(101)])
        down = partial(QTest.keyClick, rows, Qt.Key.Key_PageDown)
        record("paging down", [partial(rows.choose, 0), *[down] * 50])
        record("selecting all", [rows.selectAll, rows.clearSelection], 0.3)
        keys = [partial(QTest.keyClicks, field, key) for key in "the sales report"]
        record("typing a search", [*keys, field.clear], 0.2)

    _in_window(bench, script)


def _unlocking(bench, window):
    timings = []
    for _ in range(_UNLOCKS):
        _lock(window)
        timings.append(_unlock(window))
    names = ("unlock to the overview", "unlock to first rows", "unlock, until all is counted")
    for name, spent in zip(names, zip(*timings, strict=True), strict=True):
        bench.record(name, spent)


def _lock(window):
    """From the overview, as a vault opens on the screen that it was left on."""
    window.acts[Act.OVERVIEW].trigger()
    _until(lambda: window.jobs.idle)
    window.lock()
    _until(lambda: window.jobs.idle)


def _unlock(window):
    """The passphrase, the overview, and at once a click on All memories."""
    start = time.perf_counter()
    window.entrance.unlock_with(PASSPHRASE)
    overview = _painted(window, start, lambda: window.workspace and window.workspace.page.content)
    # The day's backup would start before a large vault is counted, and be timed with it.
    AutomaticBackups.of(window.jobs).stop()
    window.workspace.session.memories_requested.emit()
    rows = _painted(window, start, partial(_has_rows, window))
    return overview, rows, _painted(window, start, lambda: window.jobs.idle)


def _open_person(window, person):
    session = window.workspace.session
    session.receipts_requested.emit()
    _until(lambda: window.jobs.idle)
    pause(0.05)
    start = time.perf_counter()
    session.entity_requested.emit(person.id)
    return _painted(window, start, lambda: window.workspace.page.page and _has_rows(window))


def _approving(bench, window):
    """Until the toast offers Undo; and until the list and the counts have been read again."""
    window.workspace.session.inbox_requested.emit()
    page, said, timings = window.workspace.page, [], []
    window.workspace.session.announced.connect(lambda message, _: said.append(message))
    approve = page.commands.actions[Command.APPROVE]
    _until(partial(_has_rows, window))
    for _ in range(_CLICKS):
        page.list.choose(page.list.ids.index(page.list.safe_ids()[0]))
        _settle(window)
        waiting, start = len(page.list.ids), time.perf_counter()
        said.clear()
        assert approve.isEnabled()
        approve.trigger()
        told = _painted(window, start, lambda: said)
        timings.append((told, _painted(window, start, lambda: window.jobs.idle)))
        assert said[0].startswith("Approved") and len(page.list.ids) == waiting - 1, said
    bench.record("approve, until it says so", [told for told, _ in timings])
    bench.record("approve, with the reloads", [reloaded for _, reloaded in timings])


def _has_rows(window):
    rows = window.workspace.page.list
    return rows.ids and rows.rows.cached(0)


def _settle(window):
    """The window notices its own change again at its next poll, a second later."""
    for _ in range(2):
        pause(0.6)
        _until(lambda: window.jobs.idle)


def _until(condition):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "The window never showed it."
        pause(0.002)


def _painted(window, start, condition):
    _until(condition)
    QApplication.sendPostedEvents()
    return (time.perf_counter() - start) * 1000


def _in_window(bench, script):
    application, failures = QApplication([]), []

    def run():
        [window] = [one for one in application.topLevelWidgets() if isinstance(one, MainWindow)]
        try:
            script(window)
            _lock(window)
        except Exception as failure:
            failures.append(failure)
        window.close()

    QTimer.singleShot(200, run)
    run_window(bench.vault)
    if failures:
        raise failures[0]

import threading

import pytest
import shiboken6
from PySide6.QtCore import QObject

from app.errors import CancelledError, NotFoundError
from ui.desktop.jobs import Jobs, Lane, LatestOnly


@pytest.fixture
def gate():
    return threading.Event()


@pytest.fixture
def jobs(qapp, gate):
    made = Jobs()
    yield made
    gate.set()
    assert made.wait()


@pytest.fixture
def failures(jobs):
    messages = []
    jobs.failed.connect(messages.append)
    return messages


def missing(progress):
    raise NotFoundError("No such memory.")


def test_work_runs_elsewhere_and_callbacks_come_home(jobs, qtbot):
    seen = []

    def work(progress):
        progress.report("Reading", 1, 2)
        return threading.current_thread()

    def note(*values):
        seen.append((values, threading.current_thread()))

    jobs.run(work, note, owner=jobs, on_progress=note)
    qtbot.waitUntil(lambda: jobs.idle)
    (report, _), ((worker,), _) = seen
    assert report == ("Reading", 1, 2)
    assert worker is not threading.main_thread()
    assert {thread for _, thread in seen} == {threading.main_thread()}


def test_changes_queue_in_order_while_reads_pass(jobs, gate, qtbot):
    done = []
    jobs.run(lambda _: gate.wait() and "import", done.append, owner=jobs)
    jobs.run(lambda _: "edit", done.append, owner=jobs)
    jobs.run(lambda _: "read", done.append, owner=jobs, lane=Lane.READ)
    qtbot.waitUntil(lambda: done == ["read"])
    assert not jobs.wait(0)
    gate.set()
    jobs.wait()
    assert done == ["read", "import", "edit"]


def test_cancelling_stops_running_work_and_skips_waiting_work(jobs, gate, failures):
    ran, errors = [], []
    first = jobs.run(lambda p: gate.wait() and p.report(""), ran.append, errors.append, owner=jobs)
    second = jobs.run(ran.append, ran.append, owner=jobs)
    first.cancel()
    second.cancel()
    gate.set()
    jobs.wait()
    assert (ran, failures) == ([], [])
    assert [type(error) for error in errors] == [CancelledError]


def test_a_change_that_finished_despite_cancel_is_reported_done(jobs, gate):
    done = []
    job = jobs.run(lambda _: gate.set() or "saved", done.append, owner=jobs)
    gate.wait()
    job.cancel()
    jobs.wait()
    assert done == ["saved"]


def test_a_destroyed_owner_hears_nothing_but_its_failure_is_not_lost(jobs, failures):
    owner, heard = QObject(), []
    jobs.run(lambda _: 1, heard.append, owner=owner)
    jobs.run(missing, heard.append, heard.append, owner=owner)
    shiboken6.delete(owner)
    jobs.wait()
    assert (heard, failures) == ([], ["No such memory."])


def test_discard_all_drops_every_late_result(jobs, failures):
    heard = []
    jobs.run(lambda _: "late", heard.append, owner=jobs)
    jobs.run(heard.append, heard.append, owner=jobs)
    jobs.run(missing, heard.append, owner=jobs, lane=Lane.READ)
    jobs.discard_all()
    assert jobs.wait()
    assert (heard, failures) == ([], [])


def test_an_unexpected_error_never_quotes_its_text(jobs, failures):
    jobs.run(lambda _: {}["the locker code"], print, owner=jobs)
    jobs.wait()
    (message,) = failures
    assert "KeyError" in message
    assert "test_jobs.py:" in message
    assert "locker" not in message


def test_latest_only_skips_the_superseded(jobs, gate):
    latest, ran, shown = LatestOnly(jobs, jobs), [], []
    for query in ("c", "ce", "ced"):
        latest.run(lambda _, q=query: gate.wait() and (ran.append(q) or q), shown.append)
    gate.set()
    jobs.wait()
    assert "ce" not in ran
    assert shown == ["ced"]

import threading

import pytest

from ui.desktop.jobs import Jobs
from ui.desktop.threads import mailbox


def on_another_thread(work):
    thread = threading.Thread(target=work)
    thread.start()
    thread.join(60)


def test_more_letters_than_the_socket_holds_arrive_in_order_on_the_gui_thread(qtbot):
    box, got = mailbox(), []

    def post_many():
        for number in range(5000):
            box.post(lambda number=number: got.append((number, threading.current_thread())))

    on_another_thread(post_many)
    qtbot.waitUntil(lambda: len(got) == 5000, timeout=60_000)
    assert got == [(number, threading.main_thread()) for number in range(5000)]


def test_a_letter_that_fails_does_not_hold_up_the_next(qtbot):
    got = []
    mailbox().post(lambda: 1 / 0)
    mailbox().post(lambda: got.append("next"))
    with pytest.raises(ZeroDivisionError):
        mailbox().deliver()
    qtbot.waitUntil(lambda: got == ["next"], timeout=60_000)


def test_garbage_is_collected_on_the_gui_thread_alone_also_with_no_job_running(qtbot):
    Jobs()
    threads = []

    class Cycle:
        def __del__(self):
            threads.append(threading.current_thread())

    def litter():
        cycle = Cycle()
        cycle.itself = cycle
        del cycle
        return [[] for _ in range(50_000)]

    on_another_thread(litter)
    qtbot.waitUntil(lambda: bool(threads), timeout=60_000)
    assert threads == [threading.main_thread()]

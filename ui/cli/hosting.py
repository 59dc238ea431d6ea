"""Runs a host for as long as a process lives."""

import queue
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from app.agents.link.caller import HostStatus, host_status
from app.agents.link.host import Host
from app.errors import MemlensError
from app.meaning.worker import Worker
from app.vault import Vault
from ui.cli.footprint import share_one_heap

_ENDINGS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class AlreadyServedError(MemlensError):
    code = "already_served"


def host_in_words(status: HostStatus) -> str:
    what = {"window": "the window", "serve": "“memlens serve”"}.get(status.host or "")
    return f"{what} (process {status.pid})" if what else "another Memlens"


def already_served(status: HostStatus) -> AlreadyServedError:
    return AlreadyServedError(
        f"This vault is already served by {host_in_words(status)}. “memlens lock” ends that."
    )


def serve_until_ended(vault: Vault, on_listening: Callable[[], None]) -> None:
    """Until it is asked to lock, or the process is asked to end."""
    share_one_heap()
    # Unlike an Event, this is safe to use in a signal's handler.
    ended: queue.SimpleQueue[None] = queue.SimpleQueue()
    host = Host(vault, lambda: ended.put(None), kind="serve")
    worker = Worker(vault)
    with _on_ending(lambda: ended.put(None)), ExitStack() as stack:
        stack.callback(worker.wait)
        stack.callback(host.stop)
        if not host.start():
            host.stop()
            raise already_served(host_status(vault.folder.path))
        worker.start()
        host.wait_for_drop()
        on_listening()
        while True:
            # Windows delivers Ctrl+C only between waits.
            with suppress(queue.Empty):
                return ended.get(timeout=1)


@contextmanager
def _on_ending(end: Callable[[], None]) -> Iterator[None]:
    with ExitStack() as restore:
        for number in _ENDINGS if threading.current_thread() is threading.main_thread() else ():
            # What nohup set to be ignored stays so.
            if number.name != "SIGHUP" or signal.getsignal(number) is not signal.SIG_IGN:
                restore.callback(signal.signal, number, signal.signal(number, lambda *_: end()))
        yield

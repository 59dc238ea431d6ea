"""The vault's side of the link, run by an unlocked window or by `memlens serve`."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from app.agents.capture.watch import SessionWatch
from app.agents.link import messages, signs
from app.agents.link.endpoint import Endpoint
from app.agents.link.lines import Line, Lines
from app.agents.link.messages import WRITES, Ask
from app.agents.protocol import NotAllowedError, Reply, Request
from app.agents.service import Service
from app.backups.making import back_up_in_passing
from app.faults import fault_in_brief
from app.forgetting.retention import apply_retention_daily
from app.progress import Progress
from app.review.inbox import inbox_counts
from app.vault import Vault, vault_version
from store.drop import Drop
from store.errors import MemlensError, VaultBusyError, VaultLockedError
from store.files import explained
from store.locks import file_lock
from store.page_caches import limit_caches
from store.vocabulary import Tool

_WATCH_SECONDS = 0.25
_TIDY_SECONDS = 60
_DROP_SECONDS = 10
_MOST_ANSWERS = 5
# Less than a window has, as a server runs all day.
_SERVE_CACHE_KIB = 40 * 1024
# What was queued must neither be missed nor overwrite something newer.
_AFTER_THE_DROP = (Tool.SAVE_CHECKPOINT, Tool.LOAD_CHECKPOINT, Tool.PROPOSAL_STATUS)

_log = logging.getLogger(__name__)


class Host:
    """Good for one unlocking. It calls `on_lock` at most once, stopped, on a thread of its own."""

    def __init__(
        self,
        vault: Vault,
        on_lock: Callable[[], None],
        *,
        kind: str = "window",
        service: Service | None = None,
    ) -> None:
        self._vault, self._folder = vault, vault.folder
        self._on_lock, self._kind = on_lock, kind
        self._service = service or Service(vault)
        self._lines = Lines(self._respond)
        self._endpoint: Endpoint | None = None
        self._held = ExitStack()
        self._mark: int | None = None
        self._guard = threading.RLock()
        self._stopped = threading.Event()
        self._caught_up = threading.Event()
        self._upkeep = Progress()
        if kind == "serve":
            with vault.connect() as connection:
                limit_caches(connection, _SERVE_CACHE_KIB)

    @property
    def hosting(self) -> bool:
        return self._endpoint is not None

    def start(self) -> bool:
        """False when another process hosts. This one then stands by until it is stopped: it
        locks when that one is asked to, and takes over when that one ends in any other way."""
        with self._guard:
            if self._mark is None and not self._stopped.is_set():
                with explained("create", self._folder.host_lock):
                    os.close(os.open(self._folder.host_lock, os.O_CREAT | os.O_RDONLY, 0o600))
                self._mark = signs.lock_mark(self._folder)
                _spawn(self._watch)
                self._take_over()
            return self.hosting

    def wait_for_drop(self) -> bool:
        """Waits a little for what was queued to arrive. False when it is still arriving."""
        return self._caught_up.wait(_DROP_SECONDS)

    def stop(self) -> None:
        """No reply goes out afterwards. It does not wait for work that is running."""
        self._stop()

    def connected_agents(self) -> int:
        return self._lines.agents()

    def _stop(self) -> bool:
        with self._guard:
            if self._stopped.is_set():
                return False
            self._stopped.set()
            self._upkeep.cancel()
            if self._endpoint:
                signs.withdraw_address(self._folder)
                self._endpoint.close()
                self._endpoint = None
            self._lines.cut_all()
            self._held.close()
            self._caught_up.set()
            return True

    def _lock_for(self, line: Line) -> None:
        """Whoever asked is told once serving has ended, and before the process may end."""
        self._lines.release(line)
        with self._guard:
            try:
                signs.move_lock_mark(self._folder)
            finally:
                if self._stop():
                    line.afterwards = self._on_lock

    def _asked_to_lock(self) -> bool:
        return signs.lock_mark(self._folder) not in (self._mark, None)

    def _take_over(self) -> None:
        with ExitStack() as held:
            lock = file_lock(self._folder.host_lock, shared=False, wait_seconds=0, busy="")
            try:
                held.enter_context(lock)
            except VaultBusyError:
                return
            # The last host moves the mark before it lets go, so this cannot miss a request.
            if not self._asked_to_lock():
                self._listen()
                self._held = held.pop_all()
                _spawn(self._keep_house)

    def _listen(self) -> None:
        signs.withdraw_address(self._folder)
        endpoint = Endpoint()
        _spawn(lambda: self._accept(endpoint))
        try:
            signs.publish_address(self._folder, endpoint.address)
        except BaseException:
            endpoint.close()
            raise
        if self._endpoint:
            self._endpoint.close()
        self._endpoint = endpoint

    def _accept(self, endpoint: Endpoint) -> None:
        for channel in endpoint.channels():
            with _surviving():
                self._lines.take(channel)

    def _watch(self) -> None:
        while not self._stopped.wait(_WATCH_SECONDS):
            with _surviving():
                if self._asked_to_lock():
                    if self._stop():
                        self._on_lock()
                elif not _is_open(self._vault):
                    self._stop()
                else:
                    self._stay_reachable()

    def _stay_reachable(self) -> None:
        with self._guard:
            if self._stopped.is_set():
                return
            if (endpoint := self._endpoint) is None:
                self._take_over()
            elif not endpoint.is_reachable() or not self._folder.host_address.exists():
                self._listen()

    def _keep_house(self) -> None:
        drop, seen, tidy_at = Drop(self._folder), set[Path](), 0.0
        version, sessions = None, SessionWatch(self._vault, self._upkeep)
        while not self._stopped.is_set():
            # Also later: a client that found the vault locked may finish writing only now.
            with _surviving():
                before, seen = seen, set(drop.paths())
                if seen - before:
                    self._service.open_drop()
            self._caught_up.set()
            with _surviving():
                if self._lines.agents() and version != (version := vault_version(self._vault)):
                    self._lines.disown(self._accepts)
            with _surviving():
                sessions.look()
            if time.monotonic() >= tidy_at:
                tidy_at = time.monotonic() + _TIDY_SECONDS
                with _surviving():
                    self._service.tidy()
                    apply_retention_daily(self._vault, self._upkeep)
                # A window makes its own, and shows how they went.
                if self._kind == "serve":
                    with _surviving():
                        back_up_in_passing(self._vault, self._upkeep)
            self._stopped.wait(_WATCH_SECONDS)

    def _accepts(self, token: str) -> bool:
        try:
            return bool(self._service.greet(token))
        except NotAllowedError:
            return False

    def _respond(self, line: Line, content: bytes) -> bytes:
        try:
            return messages.encode_reply(self._reply(line, messages.decode_message(content)))
        except MemlensError as error:
            return messages.encode_error(error)
        except Exception as error:
            fault = MemlensError(
                "Something went wrong inside Memlens and this could not be finished. "
                f"If you report it, please quote: {_logged(error)}."
            )
            fault.code = "unexpected"
            return messages.encode_error(fault)

    def _reply(self, line: Line, message: messages.Message) -> Reply:
        if message["ask"] == Ask.STATUS:
            waiting = inbox_counts(self._vault).waiting
            agents = self.connected_agents()
            return {"host": self._kind, "pid": os.getpid(), "agents": agents, "waiting": waiting}
        if message["ask"] == Ask.LOCK:
            self._lock_for(line)
            return {"locked": True}
        token = messages.token_in(message)
        if message["ask"] == Ask.GREET:
            line.token = None
            reply = self._service.greet(token)
        else:
            reply = self._answer(messages.request_in(message))
        line.token = token
        return reply

    def _answer(self, request: Request) -> Reply:
        if not self.wait_for_drop() and request.tool in _AFTER_THE_DROP:
            raise VaultBusyError(
                "Memlens is still taking in what was queued while it was locked. "
                "Nothing was done. Try again in a moment."
            )
        if self._stopped.is_set():
            raise VaultLockedError("The vault is locked.")
        if request.tool in WRITES:
            return self._service.answer(request)
        for _ in range(_MOST_ANSWERS):
            generation = vault_version(self._vault).generation
            reply = self._service.answer(request)
            if vault_version(self._vault).generation == generation:
                return reply
        raise VaultBusyError("The owner is erasing memories just now. Try again in a moment.")


def _spawn(work: Callable[[], None]) -> None:
    threading.Thread(target=work, name="memlens-host", daemon=True).start()


def _is_open(vault: Vault) -> bool:
    try:
        return bool(vault.keys)
    except VaultLockedError:
        return False


@contextmanager
def _surviving() -> Iterator[None]:
    """Background work is tried again later, and the expected failures pass by themselves."""
    try:
        yield
    except MemlensError:
        pass
    except Exception as error:
        _logged(error)


def _logged(error: Exception) -> str:
    described = fault_in_brief(error)
    _log.error("Serving agents met a fault: %s.", described)
    return described

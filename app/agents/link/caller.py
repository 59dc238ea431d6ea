"""The agent's side of the link. It holds a token, and never the key."""

import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from app.agents.link.channel import Channel
from app.agents.link.endpoint import connect
from app.agents.link.messages import (
    LARGEST_REPLY_BYTES,
    WRITES,
    Ask,
    decode_reply,
    encode_message,
    encode_request,
)
from app.agents.link.signs import move_lock_mark, published_address
from app.agents.protocol import TOKEN_VARIABLE, NotAllowedError, Reply, Request
from store.drop import Drop
from store.errors import MemlensError, NoVaultError, VaultBusyError, VaultLockedError
from store.folder import VaultFolder, folder_at
from store.vocabulary import Answer

# Longer than an erasure holds a large vault, and shorter than MCP clients wait.
PATIENCE_SECONDS = 45.0
_SHORT_PATIENCE_SECONDS = 15.0
_PAUSES_BEFORE_TRYING = (0, 0, 0.1, 0.4)

_LOCKED = (
    "The Memlens vault is locked, so nothing can be read from it now. This does not mean that "
    "nothing is remembered. Ask the owner to open and unlock Memlens, or to run "
    "“memlens serve --detach”, then try again."
)
_QUEUED = (
    "The vault is locked, so this is not saved yet. It is sealed in a queue and arrives when the "
    "owner next unlocks Memlens, where it is checked like any other and may still be refused. "
    "Do not send it again."
)


@dataclass(frozen=True, slots=True)
class HostStatus:
    # What agents sent while the vault was locked.
    queued: int
    # "window" or "serve". The rest is known only while there is one.
    host: str | None = None
    pid: int | None = None
    agents: int = 0
    waiting: int | None = None

    @property
    def served(self) -> bool:
        return self.host is not None


class Caller:
    """Connects when needed, so it outlives locking and unlocking. Threads take turns."""

    def __init__(self, vault_path: Path, patience: float = PATIENCE_SECONDS) -> None:
        self._folder = folder_at(vault_path)
        self._patience = patience
        self._channel: Channel | None = None
        self._turn = threading.Lock()

    def call(self, request: Request) -> Reply:
        """While the vault is locked a write is queued, and a read raises VaultLockedError."""
        _require_token(request.token)
        content = encode_request(request)
        try:
            return self.exchange(content)
        except VaultLockedError:
            if request.tool not in WRITES:
                raise VaultLockedError(_LOCKED) from None
        Drop(self._folder).leave(content)
        return {"status": Answer.QUEUED.value, "id": request.id, "reason": _QUEUED}

    def greet(self, token: str) -> Reply:
        _require_token(token)
        return self.exchange(encode_message(Ask.GREET, token=token))

    def keep_in_touch(self, token: str) -> None:
        """Greets a host that has not met this caller yet, so that it counts as connected."""
        with self._turn:
            connected = self._channel is not None and not self._channel.has_ended()
        if not connected:
            with suppress(MemlensError):
                self.greet(token)

    def exchange(self, content: bytes) -> Reply:
        """Sends it again when the link breaks: a write's id keeps it from happening twice."""
        deadline = time.monotonic() + self._patience
        if not self._turn.acquire(timeout=self._patience):
            raise _no_answer()
        try:
            for pause in _PAUSES_BEFORE_TRYING:
                # Even a sleep of no length gives the processor away.
                if pause:
                    time.sleep(pause)
                try:
                    channel = self._channel = self._channel or self._connect()
                    channel.send(content)
                    seconds = max(deadline - time.monotonic(), 0)
                    return decode_reply(channel.receive(LARGEST_REPLY_BYTES, seconds))
                except OSError:
                    self._hang_up()
                    if time.monotonic() > deadline:
                        break
            raise _no_answer()
        finally:
            self._turn.release()

    def close(self) -> None:
        if channel := self._channel:
            channel.cut()
        with self._turn:
            self._hang_up()

    def _connect(self) -> Channel:
        _require_vault(self._folder)
        if address := published_address(self._folder):
            try:
                return connect(address, self._patience)
            except (FileNotFoundError, NotADirectoryError, ConnectionRefusedError):
                pass  # Left by a host that was killed.
            except PermissionError:
                raise MemlensError(
                    f"This program is not allowed to reach the vault’s socket, {address}. "
                    "It may be running in a sandbox, or under another account."
                ) from None
        raise VaultLockedError(_LOCKED)

    def _hang_up(self) -> None:
        if self._channel:
            self._channel.close()
            self._channel = None


def queue(vault_path: Path, request: Request) -> None:
    """Seals a write in the drop, whether or not anything serves the vault."""
    _require_token(request.token)
    _require_vault(folder := folder_at(vault_path))
    Drop(folder).leave(encode_request(request))


def greet(vault_path: Path, token: str) -> Reply:
    """Who the token belongs to: {name, may_read, may_propose}."""
    with closing(Caller(vault_path, _SHORT_PATIENCE_SECONDS)) as caller:
        return caller.greet(token)


def host_status(vault_path: Path) -> HostStatus:
    try:
        reply = _ask_once(vault_path, Ask.STATUS)
    except VaultLockedError:
        reply = {}
    known = {name: reply[name] for name in ("host", "pid", "agents", "waiting") if name in reply}
    return HostStatus(Drop(folder_at(vault_path)).count(), **known)


def ask_to_lock(vault_path: Path) -> bool:
    """Locks every window and server of this vault. False when nothing was serving it."""
    try:
        _ask_once(vault_path, Ask.LOCK)
    except MemlensError as error:
        # A window that was about to take over, or a host that is out of reach, still sees this.
        move_lock_mark(folder_at(vault_path))
        if isinstance(error, VaultLockedError):
            return False
        raise
    return True


def _ask_once(vault_path: Path, ask: Ask) -> Reply:
    with closing(Caller(vault_path, _SHORT_PATIENCE_SECONDS)) as caller:
        return caller.exchange(encode_message(ask))


def _require_vault(folder: VaultFolder) -> None:
    if not folder.holds_vault():
        raise NoVaultError(f"There is no vault in {folder.path}. “memlens init” creates one.")


def _require_token(token: str) -> None:
    if not token:
        raise NotAllowedError(
            f"This agent has no token: {TOKEN_VARIABLE} is not set, so nothing was read or kept. "
            "The owner can connect it on Memlens’s Agents screen, or with “memlens connect”."
        )


def _no_answer() -> VaultBusyError:
    return VaultBusyError(
        "Memlens did not answer, so it is not known whether this was carried out. "
        "It is safe to try again in a moment."
    )

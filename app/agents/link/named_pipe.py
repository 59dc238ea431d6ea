"""The endpoint on Windows: a named pipe that belongs to this account, on this computer.

multiprocessing's listener is not used, as its pipes can be opened by every account and from the
network, and those of a Memlens that was run as administrator would turn its own agents away.
"""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from multiprocessing import connection
from typing import Any

import pywintypes
import win32api
import win32event
import win32file
import win32pipe
import win32security
import winerror

from app.agents.link.channel import Channel, NotPrivateError
from store.errors import StorageError
from store.ids import new_id

assert sys.platform == "win32"

_PIPES = r"\\.\pipe\memlens-"
_BUFFER_BYTES = 2**16
_MODE = (
    win32pipe.PIPE_TYPE_MESSAGE
    | win32pipe.PIPE_READMODE_MESSAGE
    | win32pipe.PIPE_REJECT_REMOTE_CLIENTS
)


class Endpoint:
    def __init__(self) -> None:
        self.address = _PIPES + new_id()
        self._listening = True
        try:
            with _as_os_error():
                self._closed = _new_event()
                self._vacant = self._new_instance(win32pipe.FILE_FLAG_FIRST_PIPE_INSTANCE)
        except OSError as error:
            raise StorageError(f"Could not open a pipe for agents: {error.strerror}.") from None

    def channels(self) -> Iterator[Channel]:
        """Each client that connects, until this is closed."""
        try:
            with suppress(pywintypes.error):
                while self._await_client():
                    taken, self._vacant = self._vacant, self._new_instance()
                    yield _HostChannel(connection.PipeConnection(taken.Detach()))
        finally:
            self._listening = False
            self._vacant.Close()

    def is_reachable(self) -> bool:
        return self._listening

    def close(self) -> None:
        win32event.SetEvent(self._closed)

    def _new_instance(self, flags: int = 0) -> Any:
        return win32pipe.CreateNamedPipe(
            self.address,
            win32pipe.PIPE_ACCESS_DUPLEX | win32file.FILE_FLAG_OVERLAPPED | flags,
            _MODE,
            win32pipe.PIPE_UNLIMITED_INSTANCES,
            _BUFFER_BYTES,
            _BUFFER_BYTES,
            0,
            _for_this_account_alone(),
        )

    def _await_client(self) -> bool:
        """False once this is closed."""
        arrival = pywintypes.OVERLAPPED()
        arrival.hEvent = arrived = _new_event()
        try:
            pending = win32pipe.ConnectNamedPipe(self._vacant, arrival) == winerror.ERROR_IO_PENDING
        except pywintypes.error as error:
            # This one means that a client came, and has left already.
            if error.winerror != winerror.ERROR_NO_DATA:
                raise
            pending = False
        if pending:
            win32event.WaitForMultipleObjects([self._closed, arrived], False, win32event.INFINITE)
            # Windows writes to `arrival` until the wait has ended, one way or the other.
            with suppress(pywintypes.error):
                win32file.CancelIo(self._vacant)
                win32file.GetOverlappedResult(self._vacant, arrival, True)
        return bool(win32event.WaitForSingleObject(self._closed, 0) == win32event.WAIT_TIMEOUT)


def connect(address: str, seconds: float) -> Channel:
    """It waits only while the host is taking another client, so `seconds` is not needed."""
    if not address.startswith(_PIPES):
        raise FileNotFoundError
    pipe = connection.Client(address, "AF_PIPE")
    try:
        # Any account can take the name that a killed host left, and would be sent the token.
        if _owner_of(pipe.fileno()) != _this_account():
            raise NotPrivateError(
                f"The vault’s pipe, {address}, belongs to another account, so nothing was sent "
                "to it. Ask the owner to restart Memlens."
            )
    except BaseException:
        pipe.close()
        raise
    return Channel(pipe)


def remove_socket(address: str) -> None:
    """A pipe ends with its process."""


class _HostChannel(Channel):
    def _sever(self) -> None:
        with _as_os_error():
            win32pipe.DisconnectNamedPipe(self._pipe.fileno())


def _new_event() -> Any:
    return win32event.CreateEvent(None, True, False, None)


def _for_this_account_alone() -> Any:
    account = _this_account()
    attributes = pywintypes.SECURITY_ATTRIBUTES()
    attributes.bInheritHandle = False
    attributes.SECURITY_DESCRIPTOR = (
        win32security.ConvertStringSecurityDescriptorToSecurityDescriptor(
            f"O:{account}D:P(A;;GA;;;{account})", win32security.SDDL_REVISION_1
        )
    )
    return attributes


@cache
def _this_account() -> str:
    process = win32api.GetCurrentProcess()
    with closing(win32security.OpenProcessToken(process, win32security.TOKEN_QUERY)) as token:
        account, _ = win32security.GetTokenInformation(token, win32security.TokenUser)
    return str(win32security.ConvertSidToStringSid(account))


def _owner_of(handle: int) -> str:
    with _as_os_error():
        described = win32security.GetSecurityInfo(
            handle, win32security.SE_KERNEL_OBJECT, win32security.OWNER_SECURITY_INFORMATION
        )
    owner = described.GetSecurityDescriptorOwner()
    return str(win32security.ConvertSidToStringSid(owner)) if owner else ""


@contextmanager
def _as_os_error() -> Iterator[None]:
    try:
        yield
    except pywintypes.error as error:
        raise OSError(None, error.strerror.rstrip("."), None, error.winerror) from None

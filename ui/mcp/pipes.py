"""Standard input and output without the SDK's three hand-overs to a thread for each call."""

import os
import stat
import sys
from collections.abc import AsyncIterator
from typing import Any

import anyio

_CHUNK_BYTES = 2**16


def own_streams() -> tuple[Any, ...]:
    """For the SDK's `stdio_server`. Empty where an event loop cannot wait on them."""
    if sys.platform == "win32":
        return ()
    try:
        modes = [os.fstat(descriptor).st_mode for descriptor in (0, 1, 2)]
    except OSError:
        return ()
    if not all(stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode) for mode in modes[:2]):
        return ()
    # As the SDK does, so that whatever else is printed misses the client.
    wire = os.dup(1)
    os.dup2(2, 1)
    return lines_from(0), Output(wire)


async def lines_from(descriptor: int) -> AsyncIterator[str]:
    begun = bytearray()
    while True:
        await anyio.wait_readable(descriptor)
        if not (chunk := os.read(descriptor, _CHUNK_BYTES)):
            break
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            yield (begun + end).decode(errors="replace")
            begun.clear()
        begun += rest
    if begun:
        yield begun.decode(errors="replace")


class Output:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    async def write(self, text: str) -> None:
        """Never blocks, so a client that sends before it reads is still heard."""
        rest = memoryview(text.encode())
        while rest:
            try:
                rest = rest[self._write_what_fits(rest) :]
            except BlockingIOError:
                await anyio.wait_writable(self._descriptor)

    async def flush(self) -> None:
        """Nothing is held back."""

    def _write_what_fits(self, content: memoryview) -> int:
        """In one go, as each piece wakes the client. The mode may be shared, so it is put back."""
        if sys.platform == "win32":
            raise NotImplementedError("Windows uses the SDK's streams.")
        was_blocking = os.get_blocking(self._descriptor)
        os.set_blocking(self._descriptor, False)
        try:
            return os.write(self._descriptor, content)
        finally:
            os.set_blocking(self._descriptor, was_blocking)

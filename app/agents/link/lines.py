"""The host's open connections: a thread each, and only so many."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from app.agents.link.channel import Channel, TooLongError
from app.agents.link.messages import encode_error, too_large
from app.agents.protocol import LARGEST_REQUEST_BYTES

MOST_CONNECTIONS = 64


@dataclass(eq=False, slots=True, repr=False)
class Line:
    channel: Channel
    # Set once the vault has accepted it.
    token: str | None = None
    working: bool = False
    last_heard: float = field(default_factory=time.monotonic)
    # Called once the line has closed.
    afterwards: Callable[[], None] | None = None


class Lines:
    def __init__(self, respond: Callable[[Line, bytes], bytes]) -> None:
        self._respond = respond
        self._lines: set[Line] = set()
        self._guard = threading.Lock()
        self._ended = False

    def take(self, channel: Channel) -> None:
        line = Line(channel)
        with self._guard:
            if self._ended or not self._make_room():
                channel.close()
                return
            self._lines.add(line)
        threading.Thread(target=self._serve, args=[line], name="memlens-line", daemon=True).start()

    def agents(self) -> int:
        with self._guard:
            return len({line.token for line in self._lines} - {None})

    def disown(self, is_accepted: Callable[[str], bool]) -> None:
        """So that an agent whose token has ended no longer counts as connected."""
        with self._guard:
            lines = list(self._lines)
        for line in lines:
            if (token := line.token) and not is_accepted(token):
                line.token = None

    def release(self, line: Line) -> None:
        """Leaves this one open when the rest are cut."""
        with self._guard:
            self._lines.discard(line)

    def cut_all(self) -> None:
        with self._guard:
            self._ended = True
            while self._lines:
                self._lines.pop().channel.cut()

    def _make_room(self) -> bool:
        """Strangers go first, then whoever has been quiet longest. A caller reconnects unasked."""
        if len(self._lines) < MOST_CONNECTIONS:
            return True
        idle = [line for line in self._lines if not line.working]
        if idle:
            quietest = min(idle, key=lambda line: (line.token is not None, line.last_heard))
            self._lines.remove(quietest)
            quietest.channel.cut()
        return bool(idle)

    def _serve(self, line: Line) -> None:
        try:
            while line in self._lines:
                content = line.channel.receive(LARGEST_REQUEST_BYTES)
                line.working = True
                reply = self._respond(line, content)
                line.working, line.last_heard = False, time.monotonic()
                line.channel.send(reply)
        except TooLongError:
            with suppress(OSError):
                line.channel.send(encode_error(too_large()))
        except OSError:
            pass  # The client left or stalled, or the line was cut.
        finally:
            self.release(line)
            line.channel.close()
            if line.afterwards:
                line.afterwards()

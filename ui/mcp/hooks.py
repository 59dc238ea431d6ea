"""`memlens hook`, which Claude Code runs around a session. It always ends soon, with status 0.

Status 2 would block compaction, so the arguments are read here and not by a library that uses it.
"""

import json
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from app.agents.protocol import HookEvent
from app.errors import MemlensError, VaultBusyError, VaultLockedError

PATIENCE_SECONDS = 5.0
INPUT_SECONDS = 1.0

LOCKED = "Memlens is locked, so there is no brief; its memory tools work once the owner unlocks it."
BUSY = "Memlens did not answer in time, so there is no brief; its “brief” tool can fetch one."

_LARGEST_INPUT = 2**20
_OUTPUT, _ERROR = 1, 2


def main(arguments: Sequence[str]) -> NoReturn:
    try:
        said, complaint = run(arguments)
        for descriptor, text in ((_OUTPUT, said), (_ERROR, complaint)):
            with suppress(OSError), open(descriptor, "wb", closefd=False) as stream:
                stream.write(f"{text.rstrip()}\n".encode(errors="replace") if text else b"")
    finally:
        # Not sys.exit: a thread may still be waiting for the input, the disk or the host.
        os._exit(0)


def run(arguments: Sequence[str]) -> tuple[str, str]:
    """What the agent is to be told, and what went wrong."""
    hook = _Hook(arguments)
    worker = threading.Thread(target=hook.carry_out, daemon=True)
    worker.start()
    worker.join(PATIENCE_SECONDS)
    if worker.is_alive():
        return BUSY if hook.event is HookEvent.START else "", "Memlens: this took too long."
    return hook.said, hook.complaint and f"Memlens: {hook.complaint}"


class _Hook:
    def __init__(self, arguments: Sequence[str]) -> None:
        self._words = [
            part for one in arguments for part in (one.split("=", 1) if one[:2] == "--" else [one])
        ]
        self.event = next((one for one in HookEvent if one.word in self._words), None)
        self.said = self.complaint = ""

    def carry_out(self) -> None:
        try:
            self._carry_out()
        except MemlensError as error:
            self.complaint = str(error)
            if self.event is HookEvent.START and isinstance(error, VaultLockedError):
                self.said, self.complaint = LOCKED, ""
            elif self.event is HookEvent.START and isinstance(error, VaultBusyError):
                self.said = BUSY
        except Exception as fault:
            self.complaint = f"The hook met a fault: {type(fault).__name__}."

    def _carry_out(self) -> None:
        # Not at the top: here, even a broken installation cannot fail the hook.
        from app.agents.link.hooking import find_credentials, hand_in, opening_brief

        given = _read_input()
        if self.event is None:
            self.event = next(
                (one for one in HookEvent if one == given.get("hook_event_name")), None
            )
        if self.event is None:
            raise MemlensError(f"Name the event: {', '.join(one.word for one in HookEvent)}.")
        credentials = find_credentials(self._option("--settings"), self._option("--vault"))
        folder = _path(given.get("cwd")) or Path.cwd()
        if self.event is HookEvent.START:
            self.said = opening_brief(credentials, folder, PATIENCE_SECONDS)
        elif transcript := _path(given.get("transcript_path")):
            hand_in(credentials, transcript, folder)
        else:
            raise MemlensError("The hook was given no transcript_path, so nothing was queued.")

    def _option(self, name: str) -> Path | None:
        return _path(dict(zip(self._words, self._words[1:], strict=False)).get(name))


def _path(text: object) -> Path | None:
    if not (text and isinstance(text, str)):
        return None
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111


def _read_input() -> dict[str, Any]:
    """As soon as it is whole, as the other side may never close it. Empty if it is not JSON."""
    given: dict[str, Any] = {}

    def read() -> None:
        content = b""
        with suppress(OSError):
            while len(content) < _LARGEST_INPUT and (more := os.read(0, _LARGEST_INPUT)):
                content += more
                with suppress(ValueError, RecursionError):
                    document = json.loads(content)
                    given.update(document if isinstance(document, dict) else {})
                    return

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(INPUT_SECONDS)
    return given

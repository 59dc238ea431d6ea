"""`serve --detach`: a server that outlives its terminal. Run as a module, this is that server.

The key reaches it through a pipe. Arguments and the environment can be read by other programs.
"""

import json
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from app.children import start_child
from app.errors import MemlensError
from app.progress import Progress
from app.vault import Vault, unlock_with_master_key
from ui.cli.hosting import serve_until_ended
from ui.faults import UnexpectedError


def detach(vault: Vault) -> int:
    """Returns the server's process id, once it is listening."""
    order = {"folder": str(vault.folder.path), "key": vault.keys.master.hex()}
    try:
        child = start_child("ui.cli.detaching", detached=True)
    except OSError as error:
        raise MemlensError(f"The server could not be started: {error.strerror}.") from None
    assert child.stdin and child.stdout
    try:
        with child.stdout:
            with suppress(OSError), child.stdin:
                child.stdin.write(json.dumps(order).encode())
            report = json.loads(child.stdout.readline() or "{}")
        if "pid" not in report:
            failure = MemlensError(report.get("message", "The server ended before it listened."))
            failure.code = report.get("code", failure.code)
            raise failure
    except BaseException:
        child.terminate()
        child.wait()
        raise
    threading.Thread(target=child.wait, daemon=True).start()
    return int(report["pid"])


def _report(message: dict[str, Any]) -> None:
    """Then lets go of the pipe, which nobody reads any more."""
    print(json.dumps(message), flush=True)
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _serve() -> None:
    try:
        order = json.load(sys.stdin)
        folder, key = Path(order["folder"]), bytes.fromhex(order["key"])
        with unlock_with_master_key(folder, key, Progress()) as vault:
            serve_until_ended(vault, lambda: _report({"pid": os.getpid()}))
    except Exception as error:
        told = error if isinstance(error, MemlensError) else UnexpectedError(error)
        _report({"code": told.code, "message": str(told)})


if __name__ == "__main__":
    _serve()

"""Runs one of Memlens's own modules in a process of its own, from source or from a bundle."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

# A bundle has no Python to start, so its program takes this in place of `-m`.
CHILD_OPTION = "--child"

_PACKAGES_FOLDER = Path(__file__).absolute().parents[1]


def bundled_program(*, windowed: bool = False) -> Path | None:
    """None unless this is a bundle. Only where a console would show has it a windowed twin."""
    if not getattr(sys, "frozen", False):
        return None
    running = Path(sys.executable)
    twin = running.with_stem("memlens-window")
    return twin if windowed and twin.is_file() else running.with_stem("memlens")


def start_child(
    module: str,
    *arguments: str,
    variables: Mapping[str, str] | None = None,
    detached: bool = False,
) -> "subprocess.Popen[bytes]":
    """Its input and output are pipes. Secrets go through those, as other programs can read
    arguments and variables. A `detached` child outlives its parent's terminal."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("MEMLENS_")}
    if program := bundled_program():
        command = [str(program), CHILD_OPTION]
    else:
        # The working folder or PYTHONPATH may have a "store" of its own, which must not win.
        command = [sys.executable, "-P", "-m"]
        path = (str(_PACKAGES_FOLDER), inherited.get("PYTHONPATH"))
        inherited["PYTHONPATH"] = os.pathsep.join(filter(None, path))
    return subprocess.Popen(
        [*command, module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # A traceback could quote the owner's text.
        stderr=subprocess.DEVNULL,
        env={**inherited, **(variables or {})},
        # So that it keeps no disk from being unmounted.
        cwd=_PACKAGES_FOLDER.anchor if detached else None,
        start_new_session=detached,
        creationflags=_creation_flags(detached),
    )


def _creation_flags(detached: bool) -> int:
    if sys.platform != "win32":
        return 0
    if detached:
        return subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.CREATE_NO_WINDOW

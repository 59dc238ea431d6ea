"""Starting Memlens, in the tray, when the owner logs in. Each vault has an entry of its own."""

import hashlib
import os
import plistlib
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Protocol

from app.agents.clients.catalogue import settings_folder
from app.agents.clients.installation import own_command_without_console, require_lasting_place
from app.translation import tr
from store.errors import InvalidInputError
from store.files import explained, write_atomically

_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_SWITCHES_KEY = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
_LONGEST_RUN_COMMAND = 260


class LoginEntry(Protocol):
    @property
    def place(self) -> str: ...

    def exists(self) -> bool: ...

    def add(self) -> None: ...

    def remove(self) -> None: ...


def login_entry(vault_path: Path, system: str = sys.platform) -> LoginEntry:
    folder = vault_path.expanduser().resolve()
    name = f"memlens-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:8]}"
    command = (*own_command_without_console(), "--vault", str(folder), "--tray")
    if system == "win32":
        return _RunValue(name, command)
    if system == "darwin":
        file = Path.home() / "Library" / "LaunchAgents" / f"{name}.plist"
        return _LoginFile(file, command, lambda: _launch_agent(name, command))
    file = settings_folder(system) / "autostart" / f"{name}.desktop"
    return _LoginFile(file, command, lambda: _desktop_entry(command))


@dataclass(frozen=True, slots=True)
class _LoginFile:
    path: Path
    command: Sequence[str]
    content: Callable[[], bytes]

    @property
    def place(self) -> str:
        return str(self.path)

    def exists(self) -> bool:
        """A desktop's own settings switch an entry off by adding a line to it."""
        with suppress(OSError):
            switched_off = rb"(?m)^(Hidden=true|X-GNOME-Autostart-enabled=false)"
            return not re.search(switched_off, self.path.read_bytes())
        return False

    def add(self) -> None:
        require_lasting_place()
        if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", "".join(self.command)):
            raise InvalidInputError(
                tr(
                    "The path of the vault, or of Memlens, has a character that a login entry "
                    "cannot hold. Rename the folder."
                )
            )
        with explained("create", self.path.parent):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, self.content())

    def remove(self) -> None:
        with explained("remove", self.path), suppress(FileNotFoundError, NotADirectoryError):
            self.path.unlink()


class _RunValue:
    def __init__(self, name: str, command: Sequence[str]) -> None:
        self.place = rf"HKEY_CURRENT_USER\{_RUN_KEY}\{name}"
        self._name = name
        self._line = subprocess.list2cmdline(command)
        self._registry = import_module("winreg")

    def exists(self) -> bool:
        return bool(self._value_under(_RUN_KEY)) and not self._is_switched_off()

    def add(self) -> None:
        if len(self._line) > _LONGEST_RUN_COMMAND:
            raise InvalidInputError(
                tr(
                    "Windows starts no command of over {longest_run_command} characters at login. "
                    "Move the vault, or Memlens, to a shorter path.",
                    longest_run_command=_LONGEST_RUN_COMMAND,
                )
            )
        registry = self._registry
        with (
            explained("write", Path(self.place)),
            registry.CreateKey(registry.HKEY_CURRENT_USER, _RUN_KEY) as key,
        ):
            registry.SetValueEx(key, self._name, 0, registry.REG_SZ, self._line)
        if self._is_switched_off():
            self._remove_under(_SWITCHES_KEY)

    def remove(self) -> None:
        self._remove_under(_RUN_KEY)

    def _is_switched_off(self) -> bool:
        """Settings and Task Manager leave the entry, and note an odd number under another key."""
        switch = self._value_under(_SWITCHES_KEY)
        return isinstance(switch, bytes) and any(byte % 2 for byte in switch[:1])

    def _value_under(self, path: str) -> object:
        registry = self._registry
        with suppress(OSError), registry.OpenKey(registry.HKEY_CURRENT_USER, path) as key:
            return registry.QueryValueEx(key, self._name)[0]
        return None

    def _remove_under(self, path: str) -> None:
        registry = self._registry
        with (
            explained("remove", Path(self.place)),
            suppress(FileNotFoundError),
            registry.CreateKey(registry.HKEY_CURRENT_USER, path) as key,
        ):
            registry.DeleteValue(key, self._name)


def _launch_agent(label: str, command: Sequence[str]) -> bytes:
    return plistlib.dumps(
        {
            "Label": label,
            "ProgramArguments": list(command),
            "RunAtLoad": True,
            "LimitLoadToSessionType": "Aqua",
            "ProcessType": "Interactive",
        }
    )


def _desktop_entry(command: Sequence[str]) -> bytes:
    if re.search("[=%]", command[0]):
        # Desktops look for the program before they undo its escapes, and forbid = in its path.
        command = ("/bin/sh", "-c", 'exec "$@"', "sh", *command)
    lines = [
        "[Desktop Entry]",
        "Type=Application",
        "Name=Memlens",
        "Comment=Keeps memory available to your agents",
        f"Exec={' '.join(map(_exec_argument, command))}",
        "Terminal=false",
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def _exec_argument(argument: str) -> str:
    """Escaped twice, as the specification asks: as an argument, and then as a value."""
    if not re.fullmatch(r"[\w./-]+", argument):
        argument = '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument) + '"'
    return argument.replace("\\", "\\\\").replace("%", "%%")

"""What Qt needs from a Linux system: shared libraries, a font and somewhere to draw."""

import ctypes
import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bootstrap import system_packages
from bootstrap.console import SetupError, say

_MODULES = ("Core", "Gui", "Widgets", "Svg", "Test")

_FIND_QT = """
import importlib.util, os, sys
sys.stdout.buffer.write(os.fsencode(importlib.util.find_spec("PySide6").origin))
"""

# Leaving from the handler forestalls Qt's abort, and with it a core dump or a crash reporter.
_START_QT = """
import os, sys
try:
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication
except ImportError as error:
    sys.exit(str(error))

def report(kind, context, message):
    if kind == QtMsgType.QtFatalMsg:
        os._exit(1)
    # Qt blames xcb-cursor whatever went wrong, and the libraries have been checked already.
    if kind != QtMsgType.QtInfoMsg and "xcb-cursor" not in message:
        print(message, file=sys.stderr, flush=True)

qInstallMessageHandler(report)
application = QApplication([])
os._exit(0)
"""


@dataclass(frozen=True)
class Missing:
    libraries: list[str]
    font: bool

    def __bool__(self) -> bool:
        return bool(self.libraries) or self.font

    def __str__(self) -> str:
        return ", ".join(self.libraries + (["a font"] if self.font else []))


def platforms_to_try(variables: Mapping[str, str]) -> list[str]:
    """Qt's platform plugins that could work here, best first. None, when there is no display."""
    chosen = variables.get("QT_QPA_PLATFORM", "").split(";")
    names = [name for entry in chosen if (name := entry.partition(":")[0].lower())]
    displays = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
    return [
        name for name in names or displays if name not in displays or variables.get(displays[name])
    ]


def provide(python: str, platforms: Sequence[str]) -> None:
    """See that one of `platforms` has all it needs: install what is missing, or say how to."""
    qt = _qt_folder(python)
    missing = find_missing(qt, platforms)
    if not missing:
        return
    manager = system_packages.this_systems_manager()
    packages = manager.packages(missing.libraries, font=missing.font) if manager else []
    if manager and packages and system_packages.may_install():
        say(f"Installing system packages that the window needs: {' '.join(packages)}")
        manager.install(packages)
        missing = find_missing(qt, platforms)
    if missing:
        raise SetupError(explain(missing, manager))


def explain(missing: Missing, manager: system_packages.Manager | None) -> str:
    problem = f"The window cannot run, because this system lacks {missing}."
    if manager and (packages := manager.packages(missing.libraries, font=missing.font)):
        command = manager.command_to_type(packages)
        return f"{problem}\nRun this, then try again:\n\n    {command}\n"
    return f"{problem}\nInstall what is missing with your system's package manager, then try again."


def find_missing(qt: Path, platforms: Sequence[str]) -> Missing:
    """Qt falls back from one platform to the next, so one that is complete is enough."""
    modules = [qt / "lib" / f"libQt6{name}.so.6" for name in _MODULES]
    plugins = qt / "plugins" / "platforms"
    gaps = [unresolved([*modules, plugins / f"libq{name}.so"]) for name in platforms]
    return Missing(gaps[0] if all(gaps) else [], font=not has_font())


def unresolved(binaries: Iterable[Path]) -> list[str]:
    """The shared libraries that the system's loader cannot find for these files."""
    if shutil.which("ldd") is None:
        return []
    listing = subprocess.run(
        ["ldd", *map(str, binaries)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env={**os.environ, "LC_ALL": "C"},
    )
    return sorted(set(re.findall(r"(\S+) => not found", listing.stdout.decode(errors="replace"))))


def has_font() -> bool:
    """Ask fontconfig, as Qt does. With no font, every letter is drawn as a box."""
    try:
        fontconfig = ctypes.CDLL("libfontconfig.so.1")
    except OSError:
        return False
    # Otherwise it answers from memory, and misses a font that we have just installed.
    fontconfig.FcInitReinitialize()
    # A font set begins with its number of fonts. The arguments: current settings, system fonts.
    fontconfig.FcConfigGetFonts.restype = ctypes.POINTER(ctypes.c_int)
    fonts = fontconfig.FcConfigGetFonts(None, 0)
    return bool(fonts) and bool(fonts[0] > 0)


def why_qt_cannot_start(python: str, variables: Mapping[str, str]) -> str | None:
    """Start Qt in a process of its own: only that shows whether the display will have us."""
    trial = subprocess.run(
        [python, "-I", "-c", _START_QT],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=variables,
    )
    if trial.returncode == 0:
        return None
    return trial.stderr.decode(errors="replace").strip() or "Qt found no way to draw it."


def _qt_folder(python: str) -> Path:
    found = subprocess.run(
        [python, "-I", "-c", _FIND_QT], stdin=subprocess.DEVNULL, capture_output=True
    )
    if found.returncode != 0:
        raise SetupError("Qt is missing from the environment. Delete .venv, then try again.")
    return Path(os.fsdecode(found.stdout)).parent / "Qt"

"""Whether the window can open here. Qt would answer no by aborting the process."""

import os
import platform
import sys

from app.children import start_child

_STILL_WORKS = "Every command works without the window: see “memlens --help”."

_APT = (
    "apt-get install libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libx11-xcb1 "
    "libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 "
    "libxcb-render-util0 libxcb-shape0 libxcb-xfixes0 libwayland-cursor0 fonts-dejavu-core"
)
_DNF = (
    "dnf install libglvnd-egl libglvnd-glx dbus-libs fontconfig glib2 libX11-xcb libxkbcommon-x11 "
    "xcb-util-cursor xcb-util-wm xcb-util-keysyms libwayland-cursor dejavu-sans-fonts"
)
_PACMAN = (
    "pacman -S --needed libglvnd dbus fontconfig glib2 libx11 libxkbcommon-x11 xcb-util-cursor "
    "xcb-util-wm xcb-util-keysyms wayland ttf-dejavu"
)
_COMMANDS = {"debian": _APT, "ubuntu": _APT, "fedora": _DNF, "rhel": _DNF, "arch": _PACMAN}


def window_problem() -> str | None:
    if not sys.platform.startswith("linux"):
        return None
    if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        return f"The window cannot open, because there is no display. {_STILL_WORKS}"
    # Qt's own account of loading its plugins is what names a missing library.
    variables = {"QT_DEBUG_PLUGINS": "1", "LC_ALL": "C.UTF-8"}
    with start_child("ui.desktop.display_trial", variables=variables) as trial:
        output, _ = trial.communicate()
    return _explain(output.decode(errors="replace")) if trial.returncode else None


def _explain(output: str) -> str:
    before, found, _ = output.partition(": cannot open shared object file")
    if not found:
        return (
            "The window cannot open, because Qt could not use the display. Check DISPLAY, "
            f"WAYLAND_DISPLAY and QT_QPA_PLATFORM. {_STILL_WORKS}"
        )
    library = before.split()[-1].lstrip("(")
    problem = f"The window cannot open, because this system lacks {library}."
    if command := _install_command():
        return f"{problem} Run this, then try again:\n\n    sudo {command}\n\n{_STILL_WORKS}"
    return f"{problem} Install it with your system's package manager. {_STILL_WORKS}"


def _install_command() -> str | None:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return None
    families = (release["ID"], *release.get("ID_LIKE", "").split())
    return next((_COMMANDS[family] for family in families if family in _COMMANDS), None)

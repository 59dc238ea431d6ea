"""Linux package managers: what they call Qt's libraries, and how to install with them."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bootstrap.console import run_aside

# Each library that Qt's wheels link to but do not bring: its package in Debian, then in Arch.
_PACKAGES = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libX11.so.6": ("libx11-6", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype2"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libwayland-client.so.0": ("libwayland-client0", "wayland"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "wayland"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxcb.so.1": ("libxcb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libz.so.1": ("zlib1g", "zlib"),
    "libzstd.so.1": ("libzstd1", "zstd"),
}
_DEBIAN = {library: names[0] for library, names in _PACKAGES.items()}
_ARCH = {library: names[1] for library, names in _PACKAGES.items()}


def _rpm_capability(library: str) -> str:
    """dnf and zypper find the package from the library's own name."""
    return f"{library}()(64bit)"


@dataclass(frozen=True)
class Manager:
    install_command: tuple[str, ...]
    package_of: Callable[[str], str | None]
    font_package: str
    refresh_command: tuple[str, ...] = ()

    def packages(self, libraries: Sequence[str], *, font: bool) -> list[str]:
        names = {name for library in libraries if (name := self.package_of(library))}
        return sorted(names) + ([self.font_package] if font else [])

    def command_to_type(self, packages: Sequence[str]) -> str:
        prefix = "" if _is_root() else "sudo "
        commands = (self.refresh_command, (*self.install_command, *packages))
        return " && ".join(prefix + shlex.join(command) for command in commands if command)

    def install(self, packages: Sequence[str]) -> None:
        """Try to install. Callers look again at what is missing, and trust no exit status."""
        prefix = [] if _is_root() else ["sudo", "-n"]
        prefix += ["env", "DEBIAN_FRONTEND=noninteractive"]
        if self.refresh_command:
            run_aside([*prefix, *self.refresh_command])
        run_aside([*prefix, *self.install_command, *packages])


APT = Manager(
    ("apt-get", "install", "-y", "--no-install-recommends"),
    _DEBIAN.get,
    "fonts-dejavu-core",
    refresh_command=("apt-get", "update"),
)
DNF = Manager(("dnf", "install", "-y"), _rpm_capability, "dejavu-sans-fonts")
PACMAN = Manager(("pacman", "-S", "--needed", "--noconfirm"), _ARCH.get, "ttf-dejavu")
ZYPPER = Manager(("zypper", "--non-interactive", "install"), _rpm_capability, "dejavu-fonts")

_BY_FAMILY = {
    "debian": APT,
    "ubuntu": APT,
    "fedora": DNF,
    "rhel": DNF,
    "arch": PACMAN,
    "suse": ZYPPER,
    "opensuse": ZYPPER,
}


def this_systems_manager() -> Manager | None:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return None
    families = [release["ID"], *release.get("ID_LIKE", "").split()]
    return next((_BY_FAMILY[family] for family in families if family in _BY_FAMILY), None)


def may_install() -> bool:
    """Whether packages can be installed without asking for a password."""
    if _is_root():
        return True
    if shutil.which("sudo") is None:
        return False
    trial = subprocess.run(["sudo", "-n", "true"], stdin=subprocess.DEVNULL, capture_output=True)
    return trial.returncode == 0


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0

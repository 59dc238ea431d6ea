import importlib.util
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from bootstrap import qt_support, system_packages
from bootstrap.console import SetupError
from bootstrap.environment import CHECKOUT
from bootstrap.qt_support import Missing
from bootstrap.system_packages import APT, DNF, PACMAN, ZYPPER

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lacks Qt's libraries")

QT = Path(PySide6.__file__).parent / "Qt"


@pytest.fixture
def system(tmp_path, monkeypatch):
    """A Debian whose xcb plugin lacks one library until apt-get has been asked for it."""

    class System:
        def program(self, name, body):
            (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / name).chmod(0o755)

        def log_in(self, *, root=False, sudo=False):
            monkeypatch.setattr(os, "geteuid", lambda: 0 if root else 1000)
            self.program("sudo", '[ "$1" = -n ] && shift && exec "$@"' if sudo else "exit 1")

        def apt_calls(self):
            return log.read_text().splitlines()

    log = tmp_path / "apt.log"
    log.touch()
    system = System()
    system.program("apt-get", f'echo "$*" >> "{log}"; echo chatter')
    system.program(
        "ldd",
        f'grep -q libxcb-cursor0 "{log}" && exit\n'
        'case "$*" in *libqxcb.so*) echo "\tlibxcb-cursor.so.0 => not found";; esac',
    )
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: {"ID": "debian"})
    return system


@pytest.mark.parametrize("rights", [{"root": True}, {"sudo": True}])
def test_installs_what_is_missing_when_allowed(system, rights, capfd):
    system.log_in(**rights)

    qt_support.provide(sys.executable, ["xcb"])

    assert system.apt_calls() == ["update", "install -y --no-install-recommends libxcb-cursor0"]
    assert capfd.readouterr().out == ""


def test_prints_the_command_when_not_allowed(system):
    system.log_in()

    with pytest.raises(SetupError, match=r"sudo apt-get install .* libxcb-cursor0\n"):
        qt_support.provide(sys.executable, ["xcb"])
    assert system.apt_calls() == []


def test_an_installation_that_did_not_help_is_reported(system):
    system.log_in(root=True)
    system.program("apt-get", "exit 0")

    with pytest.raises(SetupError, match=r"lacks libxcb-cursor\.so\.0"):
        qt_support.provide(sys.executable, ["xcb"])


@pytest.mark.parametrize("platforms", [["offscreen"], ["wayland", "xcb"]])
def test_installs_nothing_for_a_platform_that_is_not_needed(system, platforms):
    system.log_in(root=True)

    qt_support.provide(sys.executable, platforms)

    assert system.apt_calls() == []


def test_the_real_loader_reports_a_missing_library(tmp_path):
    core = QT / "lib/libQt6Core.so.6"
    away_from_its_neighbours = tmp_path / core.name
    away_from_its_neighbours.write_bytes(core.read_bytes().replace(b"libz.so.1", b"libY.so.1"))

    assert qt_support.unresolved([core]) == []
    assert "libY.so.1" in qt_support.unresolved([away_from_its_neighbours])


@pytest.mark.parametrize("manager", [APT, PACMAN])
def test_every_library_that_this_qt_links_to_has_a_package(manager):
    binaries = [QT / f"lib/libQt6{name}.so.6" for name in ("Core", "Gui", "DBus", "XcbQpa")]
    binaries += [QT / f"plugins/platforms/libq{name}.so" for name in ("xcb", "wayland")]
    named = re.compile(rb"(?<=\0)lib[\w.+-]+\.so\.\d+(?=\0)")
    linked = {name.decode() for path in binaries for name in named.findall(path.read_bytes())}
    # Qt brings the first two, and the rest are part of any system that runs Python.
    present = re.compile(r"lib(Qt6|icu|(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.)")

    assert "libEGL.so.1" in linked
    assert [n for n in linked if not present.match(n) and not manager.package_of(n)] == []


def test_a_missing_font_is_noticed_and_so_is_its_arrival(tmp_path):
    settings = tmp_path / "fonts.conf"
    settings.write_text(
        f"<fontconfig><dir>{tmp_path}/fonts</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    fonts = Path(importlib.util.find_spec("qtawesome").origin).with_name("fonts")
    script = (
        "import shutil, sys; from bootstrap.qt_support import has_font; "
        "print(has_font()); shutil.copytree(*sys.argv[1:]); print(has_font())"
    )
    answers = subprocess.check_output(
        [sys.executable, "-c", script, fonts, tmp_path / "fonts"],
        env={**os.environ, "PYTHONPATH": CHECKOUT / "packaging", "FONTCONFIG_FILE": settings},
    )
    assert answers.split() == [b"False", b"True"]


def test_qt_is_really_started():
    assert qt_support.why_qt_cannot_start(sys.executable, {"QT_QPA_PLATFORM": "offscreen"}) is None
    assert "nowhere" in qt_support.why_qt_cannot_start(
        sys.executable, {"QT_QPA_PLATFORM": "nowhere"}
    )


@pytest.mark.parametrize(
    ("variables", "platforms"),
    [
        ({}, []),
        ({"DISPLAY": "", "QT_QPA_PLATFORM": ""}, []),
        ({"QT_QPA_PLATFORM": "xcb", "WAYLAND_DISPLAY": "w"}, []),
        ({"DISPLAY": ":0"}, ["xcb"]),
        ({"DISPLAY": ":0", "WAYLAND_DISPLAY": "w"}, ["wayland", "xcb"]),
        ({"DISPLAY": ":0", "QT_QPA_PLATFORM": "wayland;xcb"}, ["xcb"]),
        ({"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"}, ["offscreen"]),
    ],
)
def test_platforms_follow_the_displays_and_the_callers_choice(variables, platforms):
    assert qt_support.platforms_to_try(variables) == platforms


@pytest.mark.parametrize(
    ("release", "manager", "advice"),
    [
        ({"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, APT, "libegl1 fonts-dejavu-core"),
        ({"ID": "fedora"}, DNF, "sudo dnf install -y 'libEGL.so.1()(64bit)'"),
        ({"ID": "manjaro", "ID_LIKE": "arch"}, PACMAN, "--noconfirm libglvnd ttf-dejavu"),
        ({"ID": "opensuse-leap", "ID_LIKE": "suse"}, ZYPPER, "()(64bit)' dejavu-fonts"),
        ({"ID": "nixos"}, None, "your system's package manager"),
    ],
)
def test_advice_fits_the_distribution(release, manager, advice, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)
    assert system_packages.this_systems_manager() is manager

    message = qt_support.explain(Missing(["libEGL.so.1", "libnew.so.9"], font=True), manager)

    assert "lacks libEGL.so.1, libnew.so.9, a font" in message
    assert advice in message

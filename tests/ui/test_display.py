import platform
import sys

import pytest

from ui.display import window_problem

pytestmark = pytest.mark.skipif(not sys.platform.startswith("linux"), reason="About Linux only")


def test_there_is_no_problem_when_qt_starts():
    assert window_problem() is None


def test_without_a_display_it_says_so(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert "there is no display" in window_problem()


def test_a_platform_that_cannot_start_is_reported_instead_of_aborting(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "none-such")
    assert "cannot open" in window_problem()


def test_a_missing_library_is_named_with_the_command_that_installs_it(monkeypatch, tmp_path):
    failure = "libEGL.so.1: cannot open shared object file: No such file or directory"
    (tmp_path / "PySide6.py").write_text(f"raise ImportError({failure!r})")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    release = {"ID": "linuxmint", "ID_LIKE": "ubuntu"}
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)
    problem = window_problem()
    assert "lacks libEGL.so.1" in problem
    assert "apt-get install libegl1" in problem

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.commands import environment, run

# A real window, closed as soon as it shows, in a process of its own.
_OPEN_AND_CLOSE = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from ui.launch import main

def close():
    for window in application.topLevelWidgets():
        if window.isVisible():
            print("closing", type(window).__name__, file=sys.stderr)
            window.close()

application = QApplication([])
timer = QTimer(interval=100, timeout=close)
timer.start()
main()
"""


@pytest.mark.parametrize("command", [[], ["demo"]])
def test_one_object_is_printed_when_the_window_has_closed(tmp_path, command):
    result = subprocess.run(
        [sys.executable, "-c", _OPEN_AND_CLOSE, *command, "--json"],
        cwd=Path(__file__).parents[3],
        env={**os.environ, **environment(tmp_path / "vault", passphrase=None)},
        capture_output=True,
        timeout=120,
    )
    assert (result.returncode, json.loads(result.stdout)) == (0, {"demo": bool(command)})
    assert b"closing MainWindow" in result.stderr
    assert not (tmp_path / "vault").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
@pytest.mark.parametrize("command", [[], ["demo"]])
def test_without_a_display_it_says_so(tmp_path, command):
    result = run(tmp_path, *command, DISPLAY="", WAYLAND_DISPLAY="", QT_QPA_PLATFORM="")
    assert (result.code, result.json["error"]["code"]) == (1, "no_window")
    assert "no display" in result.err


def test_a_lasting_demo_needs_no_window(tmp_path):
    made = run(tmp_path / "own", "demo", "--into", tmp_path / "demo").json
    stored = run(tmp_path / "demo", "list", "--status", "all").json["memories"]
    assert made["memories"] == len(stored) > 100
    assert not (tmp_path / "own").exists()
    assert run(tmp_path / "own", "demo", "--into", tmp_path / "demo").code == 1

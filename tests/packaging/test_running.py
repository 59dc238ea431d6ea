import shlex
import sys

import pytest

from bootstrap.console import SetupError
from bootstrap.running import opens_window, prepare_window

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Others always have a display")


@pytest.mark.parametrize(
    "line",
    [
        "",
        "demo",
        "--vault list",
        "--vault=here --passphrase-file secret",
        "--vault here demo",
        "--vault here --tray",
        "--passphrase-file --json demo",
    ],
)
def test_commands_that_open_the_window(line):
    assert opens_window(shlex.split(line))


@pytest.mark.parametrize(
    "line",
    [
        "--help",
        "--version",
        "demo --json",
        "demo --help",
        "search demo",
        "--vault demo list",
        "--vault",
        "--misspelt",
        "''",
    ],
)
def test_commands_that_do_not(line):
    assert not opens_window(shlex.split(line))


@linux_only
def test_no_display_is_explained_with_an_alternative():
    with pytest.raises(SetupError, match=r"(?s)no display.*run\.py --help"):
        prepare_window(sys.executable, {})


@linux_only
def test_a_display_that_does_not_answer_is_explained(tmp_path, monkeypatch):
    # The libraries of a real desktop are beside the point, and a test must install nothing.
    monkeypatch.setattr("bootstrap.qt_support.provide", lambda *_: None)
    variables = {"WAYLAND_DISPLAY": str(tmp_path / "gone"), "QT_QPA_PLATFORM": "wayland"}

    with pytest.raises(SetupError, match=r"(?s)cannot open on this display.*run\.py --help"):
        prepare_window(sys.executable, variables)
